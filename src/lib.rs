//! Exact answers about Chutes (Snakes) and Ladders.

mod analysis;
mod board;
mod crosscheck;
mod design;
mod error;
mod simulation;
mod limits;
mod markov;
mod plain_text;
mod play;
mod progress;
mod read;
mod rules;
mod summary;
mod warning;

pub use analysis::*;
pub use board::*;
pub use error::*;
pub use play::*;
pub use progress::*;
pub use read::*;
pub use rules::*;
pub use summary::*;
pub use warning::*;
pub use crosscheck::*; pub use simulation::*;
pub use design::*;
