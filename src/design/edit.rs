//! One change to a board.

use std::fmt;

use serde::Serialize;

use crate::board::{Board, Jump};
use crate::error::Result;
use crate::read::describes_a_builtin;
use crate::rules::Game;

/// A jump added, removed, or with one end moved. It displays as "remove the chute 87→24".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// The jump that was there.
    pub removed: Option<Jump>,
    /// The jump that is there now.
    pub added: Option<Jump>,
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.removed, self.added) {
            (Some(old), Some(new)) => write!(f, "change {} to {}", old.named(), new.named()),
            (Some(old), None) => write!(f, "remove {}", old.named()),
            (None, Some(new)) => write!(f, "add {}", new.named()),
            (None, None) => f.write_str("change nothing"),
        }
    }
}

pub(super) fn jumps_after(base: &Board, edits: &[Edit]) -> Vec<Jump> {
    let kept = base
        .jumps()
        .iter()
        .copied()
        .filter(|&jump| edits.iter().all(|edit| edit.removed != Some(jump)));
    kept.chain(edits.iter().filter_map(|edit| edit.added)).collect()
}

pub(super) fn game_after(base: &Game, edits: &[Edit]) -> Result<Game> {
    let board = base.board().with_jumps(jumps_after(base.board(), edits))?;
    Game::new(board, base.rules().clone())
}

/// The game with the jumps that were found, under its name. It keeps its description, unless that is of a built-in board.
pub(super) fn named(base: &Game, jumps: Vec<Jump>, name: String) -> Result<Game> {
    let own = base.board().description().filter(|text| !describes_a_builtin(text));
    let board = base.board().with_jumps(jumps)?.renamed(name, own.map(str::to_owned));
    Game::new(board, base.rules().clone())
}
