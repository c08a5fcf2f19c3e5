//! The list of the built-in boards.

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::board::{Board, JumpKind};
use crate::error::Result;
use crate::read::builtin_names;
use crate::rules::Game;
use crate::text::document::{Block, Described, Document, Layout, Table};

pub(crate) struct BuiltInBoards(Vec<Game>);

impl BuiltInBoards {
    pub fn new() -> Result<Self> {
        builtin_names().map(Game::builtin).collect::<Result<_>>().map(Self)
    }
}

impl Serialize for BuiltInBoards {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let object = |board: &Board| {
            let mut object = json!(board);
            for kind in JumpKind::BOTH {
                object[format!("{kind}s")] = board.jumps_of(kind).count().into();
            }
            object
        };
        serializer.collect_seq(self.0.iter().map(Game::board).map(object))
    }
}

impl Described for BuiltInBoards {
    fn document(&self) -> Document {
        let row = |board: &Board| {
            [
                board.name().to_owned(),
                format!("{}×{}", board.grid().rows(), board.grid().columns()),
                board.jumps_of(JumpKind::Chute).count().to_string(),
                board.jumps_of(JumpKind::Ladder).count().to_string(),
                board.description().unwrap_or_default().to_owned(),
            ]
        };
        let headers = ["Board", "Size", "Chutes", "Ladders", ""];
        let table = Table::new(headers, self.0.iter().map(Game::board).map(row));
        Document::of([Block::Table(Table { layout: Layout::WithRemarks, ..table })])
    }
}
