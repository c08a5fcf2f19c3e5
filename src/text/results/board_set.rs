//! What `design` says about a set of boards, and the set's files.

use crate::analysis::{Analysis, JumpStats};
use crate::design::{BoardSet, Design, Scope};
use crate::error::Result;
use crate::markov::TIE;
use crate::plain_text::{counted, listed};
use crate::text::export::board_file;
use crate::text::export::tables::csv;
use crate::text::numbers::figure;
use crate::text::{Block, Described, Document, game};

impl Described for BoardSet {
    fn document(&self) -> Document {
        let asked = counted(self.count as u64, "board");
        let lead = match self.boards.len() {
            _ if self.meets_target => format!("Found {asked}."),
            0 => format!("Found none of the {asked} that were asked for."),
            found => format!("Found only {found} of the {asked} that were asked for."),
        };
        let mut blocks = vec![Block::Lead(lead)];
        if let [first, _, ..] = &self.boards[..] {
            let means = || self.boards.iter().map(|found| found.mean);
            let unit = match first.request.players {
                1 => "turns".into(),
                players => format!(
                    "rounds until one of {players} players wins. In the key, that is `rounds`, \
                     and `mean` is one player's turns"
                ),
            };
            blocks.push(Block::Text(format!(
                "Each meets the target, and no two share more than half of their jumps. Their \
                 means are from {} to {} {unit}.",
                figure(means().fold(f64::MAX, f64::min), 3),
                figure(means().fold(0.0, f64::max), 3),
            )));
        }
        blocks.extend(self.boards.iter().take(1).flat_map(Design::caveats));
        if self.was_cancelled {
            blocks.push(Block::Text("The search was stopped.".into()));
        } else if let Some(missed) = &self.missed
            && missed.deadline_chance.is_some()
        {
            blocks.push(Block::Text("The best board for the next one missed the target.".into()));
            blocks.extend(missed.beside_the_target());
        } else if let Some(edits) = self.edits_needed
            && !self.meets_target
            && !self.boards.is_empty()
        {
            blocks.push(Block::Text(format!(
                "No two may share more than half of their jumps, so allow at least {edits} edits."
            )));
        } else if !self.meets_target {
            let is_edited = |found: &Design| matches!(found.request.scope, Scope::Edits(_));
            let advice = if self.boards.iter().any(is_edited) {
                "No two may share more than half of their jumps, so allow more edits or more seconds."
            } else {
                "More jumps, a wider tolerance or more seconds may find more."
            };
            blocks.push(Block::Text(advice.into()));
        }
        blocks.push(Block::Gap);
        blocks.extend(self.boards.first().map(|first| Block::Note(game::rules(&first.game))));
        blocks.push(Block::Note(format!("Seed {}.", self.seed)));
        Document::of(blocks)
    }
}

impl BoardSet {
    pub(crate) const KEY: &str = "key.csv";

    pub(crate) fn file_name(board: &str) -> String {
        format!("{board}.toml")
    }

    /// The name and the text of each board's file, and then of `key.csv`. An empty set has none.
    ///
    /// # Errors
    /// If a board's file would be too large to open again.
    pub fn files(&self) -> Result<Vec<(String, String)>> {
        let board = |found: &Design| {
            Ok((Self::file_name(found.game.board().name()), board_file::toml(&found.game)?))
        };
        let key = (!self.boards.is_empty()).then(|| (Self::KEY.to_owned(), self.key()));
        self.boards.iter().map(board).chain(key.map(Ok)).collect()
    }

    fn key(&self) -> String {
        let row = |(found, analysis): (&Design, &Analysis)| {
            let turns = &analysis.turns;
            let whole = |turns: Option<f64>| turns.map(|turns| turns.to_string());
            let busiest = |jumps: &[JumpStats]| {
                let most = jumps.iter().map(|stats| stats.expected_uses).fold(0.0, f64::max);
                let tied = jumps.iter().filter(|stats| stats.expected_uses >= most * (1.0 - TIE));
                listed(tied.map(|stats| stats.jump.from), "or")
            };
            let uses =
                |jumps: &[JumpStats]| jumps.iter().fold(0.0, |all, one| all + one.expected_uses);
            (
                (
                    Self::file_name(found.game.board().name()),
                    turns.mean,
                    whole(turns.median),
                    turns.min,
                ),
                (turns.std_dev, whole(turns.mode), whole(turns.quantiles.get(0.95))),
                (uses(&analysis.chutes), uses(&analysis.ladders)),
                (busiest(&analysis.chutes), busiest(&analysis.ladders)),
                ((found.request.players > 1).then_some(found.mean), found.minutes),
                (found.finish_chance, found.deadline_chance),
            )
        };
        let header = (
            ["file", "mean", "median", "min"],
            ["std_dev", "mode", "percentile_95"],
            ["chutes_taken", "ladders_taken"],
            ["busiest_chute", "busiest_ladder"],
            ["rounds", "minutes"],
            ["finish_chance", "deadline_chance"],
        );
        csv(header, self.boards.iter().zip(&self.analyses).map(row))
    }
}
