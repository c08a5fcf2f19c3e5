//! One game, step by step.

mod game_in_progress;
mod moves;
mod outlook;
mod path;
mod position;
mod record;
mod rolling;
mod script;

pub(crate) use game_in_progress::{Loss, Regret};
pub use game_in_progress::{Play, play_solo, play_solo_with};
pub use moves::{Move, Pass, take_turn};
pub(crate) use outlook::{Forecast, Outlook, Standing};
#[cfg(feature = "cli")]
pub(crate) use path::Way;
pub(crate) use position::Position;
pub(crate) use script::{Attempt, Question};
