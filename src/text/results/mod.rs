//! What each result says. Each makes its own [`Document`](super::Document).

pub(crate) mod analysis;
mod board_set;
#[cfg(feature = "cli")]
pub(super) mod boards;
pub(crate) mod check;
pub(crate) mod choices;
mod compared_games;
mod comparison;
mod design;
pub(crate) mod histogram;
mod import;
pub(crate) mod jumps;
pub(crate) mod race;
pub(crate) mod simulation;
mod summary;

use super::{Described, Style, json};
use crate::analysis::{Analysis, Odds, Variants};
use crate::check::Check;
use crate::crosscheck::Simulation;
use crate::design::{BoardSet, Design};
use crate::play::Play;
use crate::read::Import;
use crate::rules::Game;

macro_rules! to_text {
    ($($result:ty),*) => {$(
        impl $result {
            /// Its sentences and tables, as the command line prints them.
            pub fn to_text(&self, style: Style) -> String {
                self.document().to_text(style)
            }
        }
    )*};
}

macro_rules! to_json {
    ($($result:ty),*) => {$(
        impl $result {
            /// Its JSON, as the command line prints it.
            pub fn to_json(&self) -> String {
                json(self)
            }
        }
    )*};
}

to_text!(Analysis, Simulation, Odds, Design, Variants, Import, Game, Check, BoardSet);
to_json!(Analysis, Simulation, Odds, Design, Variants, Play, Check, BoardSet);
