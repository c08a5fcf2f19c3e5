//! A game as JSON.

use serde::{Serialize, Serializer};

use super::{Move, Pass, Play};
use crate::analysis::WayOfPlay;
use crate::board::{JumpKind, Square};
use crate::rules::Game;
use crate::warning::Warning;

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    game: &'a Game,
    seed: u64,
    turns: u64,
    winner: Option<usize>,
    play: Option<WayOfPlay>,
    chute_tally: Vec<u64>,
    ladder_tally: Vec<u64>,
    special_tally: Vec<u64>,
    move_log: Vec<Square>,
    moves: &'a [Move],
    passes: &'a [Pass],
    warnings: &'a [Warning],
}

impl Serialize for Play {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let record = Record {
            game: self.game(),
            seed: self.seed(),
            turns: self.turns(),
            winner: self.winner(),
            play: WayOfPlay::of(&self.crowd.graph, self.duel.is_some()),
            chute_tally: self.tally(JumpKind::Chute),
            ladder_tally: self.tally(JumpKind::Ladder),
            move_log: self.moves().iter().map(|played| played.to).collect(),
            moves: self.moves(),
            passes: self.passes(),
            special_tally: self.special_tally(),
            warnings: self.game().warnings(),
        };
        record.serialize(serializer)
    }
}
