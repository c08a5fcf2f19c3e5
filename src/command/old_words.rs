//! A board's own words, which stay when a flag or a design changes what they tell of.

use super::context::Context;
use crate::board::{Board, Square};
use crate::message::Phrase;
use crate::plain_text::quoted;
use crate::read::Setup;
use crate::rules::Game;
use crate::warning::Warning;

impl Context<'_> {
    /// For a game that is about to be printed or saved.
    pub(super) fn warn_of_old_words(&mut self, mut original: Setup, after: &Game) {
        // The rules beside a board that is written out are its own.
        if !self.game.is_read() {
            original.rules_mut().clone_from(after.rules());
        }
        self.game.forget_words_that_are_given(&mut original);
        let before = original.build().or_else(|_| {
            // The file may have no size of its own.
            original.set_grid(after.board().grid());
            original.build()
        });
        self.warn(&before.map_or(Vec::new(), |before| after.old_words(&before)));
    }
}

impl Game {
    /// Warns of labels and printed rules that are as they were in `before`, though what they tell of is not.
    pub fn old_words(&self, before: &Self) -> Vec<Warning> {
        let labels = old_labels(before.board(), self.board());
        old_rules_text(before, self).into_iter().chain(labels).collect()
    }
}

fn old_rules_text(before: &Game, after: &Game) -> Option<Warning> {
    after.board().rules_text().filter(|&text| before.board().rules_text() == Some(text))?;
    let is_changed = before.rules() != after.rules()
        || before.board().special_squares().ne(after.board().special_squares());
    let text = "the board keeps its own words for its rules, though you have changed those";
    let hint = Phrase::from("reword them with ").option("rules_text").text(", or leave that blank");
    is_changed.then(|| Warning::new(text).with_hint(hint).about("rules_text"))
}

fn old_labels(before: &Board, after: &Board) -> Vec<Warning> {
    let is_old = |&(square, label): &(Square, &str)| {
        // A word on a plain square tells of nothing.
        before.feature(square).is_some()
            && before.label(square) == Some(label)
            && (before.jump_from(square) != after.jump_from(square)
                || before.special(square) != after.special(square))
    };
    Warning::first_few(after.labels().filter(is_old).map(|(square, label)| {
        let label = quoted(label);
        let text =
            format!("square {square} keeps its label {label}, though what it does has changed");
        let hint = Phrase::from("reword or clear it with ").option("label");
        Warning::new(text).with_hint(hint).on_square(square)
    }))
}
