//! What a record's cells say that its square does, and whether they agree.

use super::{Cell, Record};
use crate::board::{Special, Square};
use crate::error::{Error, Result};
use crate::plain_text::{digit_runs, quoted};
use crate::read::typed::Line;
use crate::read::words::{self, Field};
use crate::read::{actions, unknown};

/// Any other column of amounts holds distances.
const COULD_COUNT_TURNS: [&str; 3] = ["turns", "value", "amount"];

pub(super) enum Action {
    Special(Special),
    /// As in "ladder to 25".
    Jump(Line),
}

impl Action {
    /// Where a special square leads, if it does nothing else.
    pub fn end_from(&self, start: u32) -> Option<u32> {
        let Self::Special(special) = self else { return None };
        special.only_move()?.target(Square::new(start))?.try_into().ok()
    }
}

impl Record<'_> {
    /// What an action column, or a kind that is no jump's, says that the square does.
    pub(super) fn action(&self, start: Option<u32>, end: Option<u32>) -> Result<Option<Action>> {
        let says_more = |cell: &&Cell| end.is_none() || words::kind(cell.text).is_none();
        let kinds = self.all(Field::Kind).filter(|cell| cell.named_kind().is_none());
        let mut told = self.all(Field::Action).filter(says_more).chain(kinds);
        // A program's -1 is no action, but a person's may be a step back.
        let is_a_step =
            |cell: &Cell| self.is_on_a_sheet && cell.text == "-1" && !self.has(Field::To);
        let Some((cell, start)) =
            told.find(|cell| cell.is_eventful() || is_a_step(cell)).zip(start)
        else {
            return Ok(None);
        };
        let amounts =
            self.all(Field::Amount).filter(|amount| amount.has_value() && amount.text != "0");
        let amounts: Vec<&Cell> = amounts.collect();
        if let Some(Cell { text, name, .. }) = amounts.first()
            && !COULD_COUNT_TURNS.contains(&words::plain(name).as_str())
            && words::plain(cell.text) == "skip"
        {
            let fault = format!("{} with {text} under {}", quoted(cell.text), quoted(name));
            return Err(Error::board(format!("{fault} could be a move, or missed turns"))
                .with_hint("write forward or miss in its place"));
        }
        let amounts: Vec<&str> = amounts.iter().map(|amount| amount.text).collect();
        let special = actions::with_amount(cell.text, amounts.first().copied());
        self.check_is_only_sort(cell, special.is_ok(), end.is_some())?;
        if let Ok(special) = &special {
            let texts = [cell].into_iter().chain(told).map(|cell| cell.text);
            check_is_only_action(special, texts.collect(), &amounts)?;
        }
        if let Some(end) = end {
            return beside_a_jump(cell, special, start, end);
        }
        let typed = Line::several(&format!("{start} {}", cell.text), self.line).pop();
        let jump = typed
            .filter(|line| line.is_jump() && amounts.is_empty() && !is_signed(cell.text))
            .map(Action::Jump);
        special.map(Action::Special).or_else(|fault| jump.ok_or(fault)).map(Some)
    }

    /// Refuses a special square's action in one cell, and a jump or a rule in another.
    fn check_is_only_sort(&self, cell: &Cell, is_special: bool, has_end: bool) -> Result<()> {
        let could_matter = |other: &Cell| match other.named_kind() {
            Some(_) => !has_end,
            None => unknown::could_matter(other.text),
        };
        let is_of_another_sort = |other: &&Cell| {
            !std::ptr::eq(*other, cell)
                && other.is_eventful()
                && other.text.contains(char::is_alphabetic)
                && could_matter(other)
                && other.text.parse::<Special>().is_ok() != is_special
        };
        let other = self.all(Field::Action).find(is_of_another_sort);
        other.map_or(Ok(()), |other| Err(two_actions(cell.text, other.text)))
    }
}

/// Beside a jump's two squares, a cell may only say the same. `special` is how it reads.
fn beside_a_jump(
    cell: &Cell,
    special: Result<Special>,
    start: u32,
    end: u32,
) -> Result<Option<Action>> {
    let target = |action: crate::board::Action| action.target(Square::new(start));
    match special {
        Ok(special) if !special.actions().map(target).eq([Some(end.into())]) => Err(Error::board(
            format!("square {start} has both a jump and the action `{special}`; keep one"),
        )),
        Ok(special) => Ok(Some(Action::Special(special))),
        Err(_) if cell.field == Some(Field::Kind) => {
            let hint = "is not a kind of jump; write chute, snake or ladder";
            Err(Error::board(format!("{} {hint}", quoted(cell.text))))
        }
        Err(_) if only_tells_the_jump(cell.text, start, end) => Ok(None),
        Err(fault) => Err(fault.within(&format!("square {start} has a jump"))),
    }
}

fn only_tells_the_jump(text: &str, start: u32, end: u32) -> bool {
    let agrees = |number: u32| {
        number == start.abs_diff(end) || (!is_signed(text) && [start, end].contains(&number))
    };
    let said = words::parts(text);
    // The 2 of `Snake 2` only counts the snakes.
    let is_a_name = matches!(&said[..], [word] if words::kind(word).is_some());
    said.iter().all(|word| is_a_move(word, end > start))
        && (is_a_name || digit_runs(text).flat_map(str::parse).all(agrees))
}

/// Whether a word such as "Climb!" says no more than a jump's two squares do.
fn is_a_move(word: &str, goes_up: bool) -> bool {
    match word {
        "a" | "climb" | "go" | "jump" | "move" | "the" | "to" => true,
        "forward" => goes_up,
        "back" => !goes_up,
        _ => words::kind(word).is_some(),
    }
}

/// As `+2` is, and an arrow is not.
fn is_signed(text: &str) -> bool {
    text.starts_with(['+', '-', '–', '—']) && !text.contains('>')
}

/// Refuses cells that could be read as another action. A kind such as `miss` may repeat how it begins.
fn check_is_only_action(special: &Special, texts: Vec<&str>, amounts: &[&str]) -> Result<()> {
    let mut readings: Vec<_> = texts.iter().map(|text| text.parse()).collect();
    readings.extend(amounts.iter().map(|amount| actions::with_amount(texts[0], Some(amount))));
    let differs = |other: &Special| !format!("{special} ").starts_with(&format!("{other} "));
    let Some(other) = readings.into_iter().flatten().find(differs) else { return Ok(()) };
    Err(two_actions(&special.to_string(), &other.to_string()))
}

fn two_actions(one: &str, other: &str) -> Error {
    Error::board(format!(
        "one square is given both {} and {}; keep one",
        quoted(one),
        quoted(other)
    ))
}
