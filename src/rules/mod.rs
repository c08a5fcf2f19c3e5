//! What a game is: the die, the table of rules, what a roll does, and the graph that follows.

mod checks;
mod crowd;
mod die;
mod draws;
mod game;
mod graph;
mod house_rules;
mod moment;
mod phrases;
mod reach;
mod roll;
mod roll_paths;
mod table;
mod tactics;
mod values;

pub(crate) use crowd::{Crowd, Meeting, RollEnd};
pub use die::{Die, Face};
pub(crate) use die::{DieKind, decimal_comma};
pub(crate) use draws::{DrawSearch, Prospect, Prospects};
pub use game::Game;
pub(crate) use graph::{Graph, State, Step, pick};
pub use house_rules::Rules;
pub(crate) use moment::{Event, Moment, Outcome, Piece};
pub(crate) use phrases::{is_ever_off, verb};
pub(crate) use reach::{Sources, components, sources, spread};
pub(crate) use roll_paths::{RollPaths, as_double, as_fraction};
pub(crate) use table::{RULES, Rule, Shape};
pub(crate) use tactics::{Departure, Plan, Tactics};
pub use values::{Chaining, OnMeet, Overshoot, ThreeInARow};
pub(crate) use values::{read_rolls, read_square};
