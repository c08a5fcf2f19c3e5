//! Pieces that meet: the joint chain of all players, followed turn by turn without its matrix.
//!
//! With n states between turns and K players, the chance of every position is an array of n^K
//! cells, with the mover's axis first. `layout` lists the moves, `turn` plays them on the
//! array, `drawn` finds the cells from which no one can win, and `chain` joins these.
//! `series` adds up the rounds, for this chain and for that of two players who play to win.

mod chain;
mod drawn;
mod layout;
mod length;
mod series;
mod turn;

pub(crate) use chain::Joint;
pub(super) use layout::NEGLIGIBLE;
pub(crate) use length::JointLength;
pub(crate) use series::JointSums;
pub(super) use series::{Flows, Walk, sum_rounds};
