//! The one validation of what is on a board. Things are taken one at a time, so that a reader can
//! name the line at fault.

use std::collections::{BTreeMap, BTreeSet};

use super::{Board, Colour, Grid, Jump, Special, Square};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::Phrase;
use crate::order::Order;
use crate::plain_text::{counted, quoted};

pub(crate) struct Contents {
    grid: Grid,
    ends: BTreeMap<Square, Square>,
    special: BTreeMap<Square, Special>,
    labels: BTreeMap<Square, String>,
    paint: BTreeSet<(Square, Colour)>,
    rules_text: Option<String>,
}

impl Contents {
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            ends: BTreeMap::new(),
            special: BTreeMap::new(),
            labels: BTreeMap::new(),
            paint: BTreeSet::new(),
            rules_text: None,
        }
    }

    /// A board's words and paint, and its jumps and actions on the squares that are kept.
    pub(super) fn of(board: &Board, keeps: impl Fn(Square) -> bool) -> Result<Self> {
        let mut contents = Self {
            labels: board.labels.clone(),
            special: board.special.clone(),
            rules_text: board.rules_text.clone(),
            ..Self::new(board.grid)
        };
        for (colour, squares) in board.paint() {
            contents.paint.extend(squares.iter().map(|&square| (square, colour)));
        }
        contents.special.retain(|&square, _| keeps(square));
        for &jump in board.jumps.iter().filter(|jump| keeps(jump.from)) {
            contents.add_jump(jump)?;
        }
        Ok(contents)
    }

    fn goal(&self) -> Square {
        Square::new(self.grid.squares())
    }

    /// Adds a jump, and says whether it was new.
    pub fn add_jump(&mut self, jump: Jump) -> Result<bool> {
        let Jump { from, to } = jump;
        let goal = self.goal();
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
        if let Some(special) = self.special.get(&from) {
            return refuse(format!(
                "starts on square {from}, which has the action `{special}`; keep one"
            ));
        }
        match self.ends.get(&from) {
            Some(&end) if end == to => return Ok(false),
            Some(end) => {
                return refuse(format!("starts on square {from}, as does {from}→{end}; keep one"));
            }
            None => {}
        }
        limits::JUMPS.check(self.ends.len() + 1)?;
        self.ends.insert(from, to);
        Ok(true)
    }

    pub fn add_special(&mut self, square: Square, special: Special) -> Result<()> {
        let goal = self.goal();
        let action = quoted(&special.to_string());
        let refuse = |fault: String| {
            Err(Error::board(format!("the action {action} on square {square} {fault}"))
                .on_square(square))
        };
        if square == Square::OFF_BOARD || square >= goal {
            return refuse(format!(
                "must be on a square from 1 to {}, before the goal",
                goal.number() - 1
            ));
        }
        if let Some(&to) = self.ends.get(&square) {
            return refuse(format!(
                "shares it with {}; keep one",
                Jump { from: square, to }.named()
            ));
        }
        if let Some(other) = self.special.get(&square) {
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
        limits::SPECIAL_SQUARES.check(self.special.len() + 1)?;
        self.special.insert(square, special);
        Ok(())
    }

    pub fn add_label(&mut self, square: Square, label: &str) -> Result<()> {
        let refuse = |fault: &str| {
            Err(Error::board(format!("the label {} on square {square} {fault}", quoted(label)))
                .on_square(square))
        };
        if square > self.goal() {
            return refuse("is past the goal");
        }
        match self.labels.insert(square, label.to_owned()) {
            Some(_) => refuse("is its second; keep one"),
            None => Ok(()),
        }
    }

    /// Labels each plain square that has no label, starting the list again when it runs out.
    pub fn spread_words(&mut self, words: &[String]) -> Result<()> {
        let is_free = |square: &Square| {
            !self.labels.contains_key(square)
                && !self.special.contains_key(square)
                && !self.ends.contains_key(square)
        };
        let free: Vec<Square> = (1..self.grid.squares()).map(Square::new).filter(is_free).collect();
        if words.is_empty() {
            return Err(Error::board("the list has no words").about("word_list"));
        }
        if words.len() > free.len() {
            let fault = format!(
                "the list has {}, but the board has {}",
                counted(words.len() as u64, "word"),
                counted(free.len() as u64, "free square")
            );
            let hint = "a word needs a square before the goal with no label, no action and no \
                        start of a jump; shorten the list, or take a larger board";
            return Err(Error::board(fault).with_hint(hint).about("word_list"));
        }
        self.labels.extend(free.into_iter().zip(words.iter().cloned().cycle()));
        Ok(())
    }

    /// Blank text is the same as none.
    pub fn set_rules_text(&mut self, text: Option<&str>) {
        self.rules_text = text.filter(|text| !text.trim().is_empty()).map(str::to_owned);
    }

    pub fn add_paint(&mut self, square: Square, colour: Colour) -> Result<()> {
        let goal = self.goal();
        let refuse = |fault: String| {
            Err(Error::board(format!("square {square} cannot be {colour}: {fault}"))
                .about("paint")
                .on_square(square))
        };
        if square == Square::OFF_BOARD || square > goal {
            return refuse(format!("only squares from 1 to the goal, {goal}, have colours"));
        }
        let mut own = self.paint.range((square, Colour(0))..=(square, Colour(u8::MAX)));
        if let Some((_, other)) = own.find(|own| own.1 != colour && square != goal) {
            return refuse(format!("it is {other}, and only the goal may have several colours"));
        }
        self.paint.insert((square, colour));
        Ok(())
    }

    pub fn into_board(self, name: String, description: Option<String>) -> Board {
        let Self { grid, ends, special, labels, paint: painted, rules_text } = self;
        let mut paint: BTreeMap<Colour, Vec<Square>> = BTreeMap::new();
        for (square, colour) in painted {
            paint.entry(colour).or_default().push(square);
        }
        let jumps: Vec<Jump> = ends.into_iter().map(|(from, to)| Jump { from, to }).collect();
        let mut features: Vec<Square> =
            jumps.iter().map(|jump| jump.from).chain(special.keys().copied()).collect();
        features.order();
        let mut places = vec![(None, None); grid.squares() as usize];
        for (square, place) in features.iter().zip(0..) {
            places[square.index()].0 = Some(place);
        }
        for (jump, place) in jumps.iter().zip(0..) {
            places[jump.from.index()].1 = Some(place);
        }
        Board {
            name,
            description,
            grid,
            jumps,
            special,
            labels,
            paint,
            rules_text,
            features,
            places,
        }
    }
}
