//! Absorbing Markov chains. Nothing here knows about boards or dice.
//!
//! A [`Network`] holds the transient states. Each has weighted edges to others, and *exits* to the
//! goal and to a trap. A visit to a *timed* state costs one turn; an *instant* state costs none.
//!
//! Everything is solved by the elimination of Grassmann, Taksar and Heyman (1985), in which a
//! pivot is the sum of the weight that leaves a state. No step subtracts, so every result keeps
//! its relative accuracy however nearly singular the system is.

mod cells;
mod elimination;
mod factors;
mod fractions;
mod groups;
mod length;
mod network;
mod plan;
mod powers;
mod residue;
mod scalar;
mod solution;
mod stepper;
mod tail_sum;
mod walk;
mod wide;

pub(crate) use fractions::{PRIME_BITS, fractions};
pub(crate) use groups::{Group, GroupFigures, Member, group_figures};
pub(crate) use length::{Length, Point, TIE};
pub(crate) use network::{Exits, Network};
pub(crate) use plan::Plan;
pub(crate) use residue::{Prime, Residue};
pub(crate) use scalar::{Scalar, is_trusted};
pub(crate) use solution::Solution;
pub(crate) use stepper::Stepper;
pub(crate) use tail_sum::tail_sum;
pub(crate) use walk::Walk;
pub(crate) use wide::Wide;
