//! The one validation of what is on a board. Things are taken one at a time, so that a reader can
//! name the line at fault.

use std::collections::BTreeMap;

use super::{Board, Colour, Grid, Jump, Special, Square};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::Phrase;
use crate::order::Order;
use crate::plain_text::{counted, quoted};

/// A board in the making. Its jumps are not yet in order, and its features are not yet listed.
pub(crate) struct Contents {
    pub(super) board: Board,
}

impl Contents {
    pub fn new(grid: Grid) -> Self {
        let board = Board {
            name: String::new(),
            description: None,
            grid,
            jumps: Vec::new(),
            special: BTreeMap::new(),
            labels: BTreeMap::new(),
            paint: BTreeMap::new(),
            rules_text: None,
            features: Vec::new(),
            places: vec![(None, None); grid.squares() as usize],
        };
        Self { board }
    }

    /// Adds a jump, and says whether it was new.
    pub fn add_jump(&mut self, jump: Jump) -> Result<bool> {
        let Jump { from, to } = jump;
        let goal = self.board.goal();
        let refuse =
            |fault: String| Err(Error::board(format!("the jump {jump} {fault}")).on_square(from));
        if from.max(to) > goal {
            let beyond = from.max(to);
            let hint = Phrase::from("if the board is larger, give its number of squares with ")
                .option("size");
            return refuse(format!("is off the board: square {beyond} is past the goal, {goal}"))
                .map_err(|error| error.with_hint(hint));
        }
        if from == goal {
            return refuse(format!("starts on the goal, square {goal}, where the game has ended"));
        }
        if from == Square::OFF_BOARD {
            return refuse("starts on square 0, where no roll lands; squares count from 1".into());
        }
        if from == to {
            return refuse(format!("ends where it starts, on square {from}; leave it out"));
        }
        if let Some(special) = self.board.special.get(&from) {
            return refuse(format!(
                "starts on square {from}, which has the action `{special}`; keep one"
            ));
        }
        match self.board.jump_from(from) {
            Some(other) if other == jump => return Ok(false),
            Some(other) => {
                return refuse(format!("starts on square {from}, as does {other}; keep one"));
            }
            None => {}
        }
        limits::JUMPS.check(self.board.jumps.len() + 1)?;
        self.board.places[from.index()].1 = Some(self.board.jumps.len() as u32);
        self.board.jumps.push(jump);
        Ok(true)
    }

    pub fn add_special(&mut self, square: Square, mut special: Special) -> Result<()> {
        // One that comes from another game has that game's start.
        special.set_start(Square::OFF_BOARD);
        let goal = self.board.goal();
        let action = quoted(&special.to_string());
        let refuse = |fault: String| {
            Err(Error::board(format!("the action {action} on square {square} {fault}"))
                .on_square(square))
        };
        if square == Square::OFF_BOARD || square >= goal {
            let last = goal.number() - 1;
            return refuse(format!("must be on a square from 1 to {last}, before the goal"));
        }
        if let Some(jump) = self.board.jump_from(square) {
            return refuse(format!("shares it with {}; keep one", jump.named()));
        }
        if let Some(other) = self.board.special.get(&square) {
            return refuse(format!("shares it with {}; keep one", quoted(&other.to_string())));
        }
        for target in special.actions().filter_map(|action| action.target(square)) {
            if !(0..=goal.number().into()).contains(&target) {
                return refuse(format!(
                    "leads to {target}, which is not a square from 0 to {goal}"
                ));
            }
            if target == i64::from(square.number()) {
                return refuse("does not move the piece".into());
            }
        }
        limits::SPECIAL_SQUARES.check(self.board.special.len() + 1)?;
        self.board.special.insert(square, special);
        Ok(())
    }

    pub fn add_label(&mut self, square: Square, label: &str) -> Result<()> {
        let refuse = |fault: &str| {
            Err(Error::board(format!("the label {} on square {square} {fault}", quoted(label)))
                .on_square(square))
        };
        if square > self.board.goal() {
            return refuse("is past the goal");
        }
        if self.board.labels.contains_key(&square) {
            return refuse("is its second; keep one");
        }
        self.board.labels.insert(square, label.to_owned());
        Ok(())
    }

    /// Labels each plain square that has no label, starting the list again when it runs out.
    pub fn spread_words(&mut self, words: &[String]) -> Result<()> {
        let is_free = |square: &Square| {
            !self.board.labels.contains_key(square)
                && !self.board.special.contains_key(square)
                && self.board.jump_from(*square).is_none()
        };
        let free: Vec<Square> =
            (1..self.board.grid.squares()).map(Square::new).filter(is_free).collect();
        if words.is_empty() {
            return Err(Error::board("the list has no words").about("word_list"));
        }
        if words.len() > free.len() {
            let fault = format!(
                "the list has {}, but the board has {}",
                counted(words.len() as u64, "word"),
                counted(free.len() as u64, "free square")
            );
            let last = self.board.goal().number() - 1;
            let is_taken = |square: &Square| (1..=last).contains(&square.number());
            let remedy = if free.is_empty() && self.board.labels.keys().any(is_taken) {
                Phrase::from(format!("to replace the labels, give squares 1..{last} an empty "))
                    .option("label")
            } else {
                Phrase::from("shorten the list, or take a larger board")
            };
            let need = "a word needs a square before the goal with no label, no action and no \
                        start of a jump; ";
            let hint = Phrase::from(need).then(remedy);
            return Err(Error::board(fault).with_hint(hint).about("word_list"));
        }
        self.board.labels.extend(free.into_iter().zip(words.iter().cloned().cycle()));
        Ok(())
    }

    /// Blank text is the same as none.
    pub fn set_rules_text(&mut self, text: Option<&str>) {
        self.board.rules_text = text.filter(|text| !text.trim().is_empty()).map(str::to_owned);
    }

    pub fn add_paint(&mut self, square: Square, colour: Colour) -> Result<()> {
        let goal = self.board.goal();
        let refuse = |fault: String| {
            Err(Error::board(format!("square {square} cannot be {colour}: {fault}"))
                .about("paint")
                .on_square(square))
        };
        if square == Square::OFF_BOARD || square > goal {
            return refuse(format!("only squares from 1 to the goal, {goal}, have colours"));
        }
        if let Some(other) = self.board.colours(square).find(|&own| own != colour && square != goal)
        {
            return refuse(format!("it is {other}, and only the goal may have several colours"));
        }
        let squares = self.board.paint.entry(colour).or_default();
        if let Err(place) = squares.binary_search(&square) {
            squares.insert(place, square);
        }
        Ok(())
    }

    pub fn into_board(self, name: String, description: Option<String>) -> Board {
        self.finished().renamed(name, description)
    }

    /// The board, under the name that it has.
    pub(super) fn finished(mut self) -> Board {
        let Board { jumps, special, features, places, .. } = &mut self.board;
        jumps.order();
        *features = jumps.iter().map(|jump| jump.from).chain(special.keys().copied()).collect();
        features.order();
        places.fill((None, None));
        for (square, place) in features.iter().zip(0..) {
            places[square.index()].0 = Some(place);
        }
        for (jump, place) in jumps.iter().zip(0..) {
            places[jump.from.index()].1 = Some(place);
        }
        self.board
    }
}
