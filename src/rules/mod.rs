//! The die, the house rules, the one function that plays a roll, and the states it reaches.

mod die;
mod die_spec;
mod game;
mod house;
mod roll;
mod states;

pub use die::Die;
pub use game::Game;
pub use house::{Chaining, Overshoot, Rules, ThreeInARow};
pub(crate) use roll::{Outcome, Piece};
pub(crate) use states::{State, States};
