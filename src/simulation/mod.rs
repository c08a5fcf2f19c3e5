//! Many games, played by rolling the die under the rules.
//!
//! Whatever its rules, a game is first made into a `MoveTable`, from state and roll to state. Three
//! loops read that: `table_kernel` plays any table, with a head start from `pairs` on a small one,
//! `lanes` plays the same games more quickly on small boards, and `races` moves several pieces
//! in turn.
//!
//! Nothing here imports `markov` or `analysis`: a simulator that did would check nothing.

mod dice;
mod each;
mod figures;
mod games;
mod lanes;
mod move_table;
mod pairs;
mod races;
mod report;
mod simulator;
mod table_kernel;
mod tally;
mod two_pieces;

pub use figures::{SimulatedJump, SimulatedRace, SimulatedSpecial, SimulatedTurns};
pub(crate) use figures::{games_in, mean_of, summary};
pub(crate) use simulator::Simulator;
