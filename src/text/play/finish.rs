//! How a game ended, in words that suit a child.

use serde_json::Value;

use super::narration::Narrator;
use crate::board::{JumpKind, Square};
use crate::plain_text::{counted, grouped, shortened};
use crate::play::Play;
use crate::text::write::block_list;
use crate::text::{Block, Table};

impl Narrator {
    /// How the game ended, and the tallies.
    pub fn ending(&self, play: &Play, slower: Option<f64>) -> Vec<Block> {
        let mut blocks = verdict(self, play, slower);
        blocks.push(Block::Gap);
        blocks.extend(tallies(self, play));
        blocks
    }

    /// The same as data.
    pub fn closing_blocks(&self, play: &Play, slower: Option<f64>) -> Value {
        block_list(&self.ending(play, slower)).into()
    }
}

/// `slower` is the share of games that take longer.
pub(super) fn verdict(narrator: &Narrator, play: &Play, slower: Option<f64>) -> Vec<Block> {
    let turns = play.turns();
    let rolls = play.moves().len() as u64;
    let length = if turns == rolls {
        counted(turns, "move")
    } else {
        format!("{} ({})", counted(turns, "turn"), counted(rolls, "roll"))
    };
    let lead = match play.winner().map(|winner| narrator.name(winner)) {
        None if play.is_stuck() => format!("No one can win. Stopped after {length}."),
        None => format!("Stopped after {length}."),
        Some(None) => format!("You win in {length}!"),
        Some(Some(name)) => format!("{name} wins in {}!", counted(play.round_of(turns), "turn")),
    };
    let mut blocks = vec![Block::Lead(lead)];
    blocks.extend(slower.map(luck).map(Block::Text));
    blocks
}

fn luck(slower: f64) -> String {
    let in_a_hundred = (100.0 * slower).round() as u64;
    match in_a_hundred {
        100.. => "That was amazingly quick! Almost every game takes longer.".into(),
        65.. => format!("That was quick! {in_a_hundred} games in 100 take longer."),
        35.. => "That is about as long as most games take.".into(),
        _ => "That was a long way round, and you kept going. Well done!".into(),
    }
}

/// What each player did, and how often each jump was taken.
fn tallies(narrator: &Narrator, play: &Play) -> Vec<Block> {
    let row = |(seat, square): (usize, Square)| {
        let rolls = play.moves().iter().filter(|played| played.player == seat).count();
        let jumps = play.jumps_by_seat[seat - 1];
        let name = shortened(narrator.name(seat).unwrap_or("You"), 14);
        let rolls = grouped(rolls as u64);
        [name, square.to_string(), rolls, grouped(jumps.ladders), grouped(jumps.chutes)]
    };
    let rows = (1..).zip(play.positions()).map(row);
    let mut blocks =
        vec![Block::Table(Table::new(["", "Square", "Rolls", "Ladders", "Chutes"], rows))];
    for (kind, heading) in
        [(JumpKind::Ladder, "Ladders climbed"), (JumpKind::Chute, "Chutes slid down")]
    {
        let mut told = Vec::new();
        for ((_, jump), times) in play.game().board().jumps_of(kind).zip(play.tally(kind)) {
            match times {
                0 => {}
                1 => told.push(jump.to_string()),
                _ => told.push(format!("{jump} ×{times}")),
            }
        }
        if !told.is_empty() {
            blocks.push(Block::Text(format!("{heading}: {}.", told.join(", "))));
        }
    }
    blocks
}
