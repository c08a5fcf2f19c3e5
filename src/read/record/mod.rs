//! Named fields: the rows under a table's header, or the records of a tree.
//!
//! There is a record for each jump, special square or label, or else one for every square.

mod action;

use super::draft::{Draft, half_a_jump, not_squares, several_boards};
use super::typed::one_kind;
use super::words::{self, AsJumps, Field};
use super::{number, unknown};
use crate::board::{Jump, JumpKind, Special, Square};
use crate::error::{Error, Result};
use crate::limits;
use crate::order::Order;
use crate::plain_text::{digit_runs, has_digit, quoted};
use action::Action;

/// What spreadsheets and programs write for no value.
const NO_VALUE: [&str; 8] = ["", "-", "-1", "na", "n/a", "nan", "none", "null"];
/// What a square with no jump is called.
const PLAIN_KINDS: [&str; 14] = [
    "normal", "plain", "regular", "empty", "blank", "basic", "standard", "default", "safe",
    "start", "end", "finish", "goal", "win",
];
/// Fewer records than this that count up could be jumps that happen to.
const FEWEST_SQUARES: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub name: &'a str,
    pub field: Option<Field>,
    pub text: &'a str,
}

impl<'a> Cell<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self { name, field: words::field(name), text: text.trim() }
    }

    pub fn has_value(&self) -> bool {
        let is_false = self.text.eq_ignore_ascii_case("false") && self.field.is_some();
        !is_false && !NO_VALUE.iter().any(|none| self.text.eq_ignore_ascii_case(none))
    }

    pub fn is_end(&self) -> bool {
        self.field.is_some_and(Field::is_end)
    }

    /// Whether its column holds labels or actions.
    pub fn is_for_words(&self) -> bool {
        matches!(self.field, Some(Field::Label | Field::Action)) || words::is_message(self.name)
    }

    /// Whether it says that its square does something.
    fn is_eventful(&self) -> bool {
        let is_plain =
            |word: &String| PLAIN_KINDS.contains(&word.as_str()) || words::is_place(word);
        self.has_value() && (has_digit(self.text) || !words::parts(self.text).iter().all(is_plain))
    }

    fn named_kind(&self) -> Option<JumpKind> {
        words::kind(self.text).or(words::jumps_label(self.text).flatten())
    }

    /// Whether it names its row by a kind, as `Snake 2` does.
    fn is_a_kinds_name(&self, is_first: bool) -> bool {
        let names_rows = match self.field {
            Some(field) => field == Field::RowName,
            None => {
                (is_first && words::is_unnamed(self.name))
                    || words::jumps_label(self.name).is_some()
            }
        };
        let unnumbered = || self.text.split_once(' ').filter(|name| name.1.len() < 3);
        names_rows
            && words::jumps_label(self.text).flatten().is_some()
            && words::is_plain_label(unnumbered().map_or(self.text, |name| name.0))
    }
}

pub(super) struct Record<'a> {
    pub cells: Vec<Cell<'a>>,
    pub line: usize,
    /// A sheet's heading may stand over labels and notes too, where a key holds only what it names.
    pub is_on_a_sheet: bool,
}

/// `heading` is what they are listed as.
pub(super) fn read_all(draft: &mut Draft, records: &[Record], heading: AsJumps) -> Result<()> {
    limits::SQUARES.check(records.len().saturating_sub(1))?;
    draft.names_ends = true;
    let counters = counters(records);
    let first_square = first_square(records, &counters).filter(|_| heading.flatten().is_none());
    let mut kinds = Vec::new();
    for (record, place) in records.iter().zip(0..) {
        let before = draft.jumps.len();
        let square = first_square.map(|first| first + place);
        let read = record.read(draft, square, heading, &counters);
        read.map_err(|error| error.on_line(record.line))?;
        kinds.push(draft.jumps.get(before).map(|(jump, _)| jump.kind()));
    }
    refuse_levels(records, &kinds, draft.is_import)?;
    let Some((first, last)) = first_square.zip(records.last()) else { return Ok(()) };
    draft.list_squares(first, first + records.len() as u32 - 1, last.line)
}

/// A column names several boards if it is called so, or sorts the jumps into runs that each have
/// both kinds. In another program's file, so does any whose few words part the jumps of one kind.
fn refuse_levels(records: &[Record], kinds: &[Option<JumpKind>], is_import: bool) -> Result<()> {
    let is_spare = |cell: &&Cell| match cell.field {
        None => is_import || !unknown::is_harmless(cell.name),
        Some(field) => {
            matches!(field, Field::RowName | Field::Board) || (is_import && field == Field::Label)
        }
    };
    let Some(first) = records.first() else { return Ok(()) };
    for column in first.cells.iter().filter(is_spare).take(20) {
        let mut rows = Vec::new();
        for (record, &kind) in records.iter().zip(kinds) {
            rows.extend(record.named(column.name).map(|cell| (cell.text, kind, record.line)));
        }
        if is_import {
            rows.order_by_key(|row| row.0);
        }
        let runs: Vec<_> = rows.chunk_by(|one, next| one.0 == next.0).collect();
        let with =
            |kind| runs.iter().filter(|run| run.iter().any(|row| row.1 == Some(kind))).count();
        let [chutes, ladders] = JumpKind::BOTH.map(with);
        let are_few = is_import && 2 * runs.len() <= rows.len();
        let are_boards = chutes.min(ladders) == runs.len() || (are_few && chutes.max(ladders) > 1);
        if runs.len() > 1 && (are_boards || column.field == Some(Field::Board)) {
            let evidence = format!("{} changes", quoted(column.name));
            return Err(several_boards(&evidence).on_line(runs[1][0].2));
        }
    }
    Ok(())
}

/// The fields that count the records from 0 or 1, as they are in the first.
fn counters<'a>(records: &[Record<'a>]) -> Vec<(Cell<'a>, u32)> {
    let counts = |cell: &Cell<'a>| {
        let first = number::whole(cell.text).ok().filter(|&first| first <= 1)?;
        let has_number = |(record, place): (&Record, u32)| {
            record.named(cell.name).is_some_and(|other| number::whole(other.text) == Ok(place))
        };
        records.iter().zip(first..).all(has_number).then_some((*cell, first))
    };
    records.first().map_or(Vec::new(), |first| first.cells.iter().filter_map(counts).collect())
}

/// The number of the first square, if there is a record for each.
fn first_square(records: &[Record], counters: &[(Cell, u32)]) -> Option<u32> {
    let last = records.last().filter(|_| records.len() >= FEWEST_SQUARES)?;
    let has = |field: Field| records.iter().any(|record| record.has(field));
    // Where there is a start, any other numbering only names the rows. So does a data frame's index.
    let field = if has(Field::From) || has(Field::Top) { Field::From } else { Field::RowName };
    let &(_, first) = counters.iter().rfind(|(cell, _)| cell.field == Some(field))?;
    let goal = first + records.len() as u32 - 1;
    let ends_there = last.squares(Field::To).ok()?.iter().all(|&end| end == goal || end == 0);
    // A list of words or actions may well begin at square 1, and stop short of the goal.
    let with_words = records.iter().filter(|record| record.has_words()).count();
    let is_only_words = field == Field::From
        && !has(Field::To)
        && last.has_words()
        && 2 * with_words > records.len();
    (ends_there && !is_only_words).then_some(first)
}

impl<'a> Record<'a> {
    pub fn new(mut cells: Vec<Cell<'a>>, line: usize) -> Self {
        let is_an_end = |cell: &&Cell| matches!(cell.field, Some(Field::To | Field::Top));
        let has_end =
            cells.iter().filter(is_an_end).any(|end| words::jumps_label(end.name).is_none());
        for cell in cells.iter_mut().filter(|cell| cell.field == Some(Field::Jump)) {
            cell.field = (!has_end).then_some(Field::To);
        }
        let has_jump = cells.iter().filter(is_an_end).any(Cell::has_value);
        let could_act = |cell: &Cell| matches!(cell.field, Some(Field::Action | Field::Kind));
        let is_plain = !has_jump && !cells.iter().any(|cell| could_act(cell) && cell.is_eventful());
        for (place, cell) in cells.iter_mut().enumerate() {
            if has_jump && cell.is_a_kinds_name(place == 0) {
                cell.field = Some(Field::Kind);
            } else if is_plain && cell.field == Some(Field::RowName) && is_an_action(cell.text) {
                cell.field = Some(Field::Action);
            }
        }
        // In our own table of jumps, `effect` is a figure too.
        if cells.iter().any(|cell| cell.name == "expected_uses") {
            cells.retain(|cell| cell.name != "effect");
        }
        Self { cells, line, is_on_a_sheet: false }
    }

    /// The cells that have a value.
    fn filled(&self) -> impl Iterator<Item = &Cell<'a>> {
        self.cells.iter().filter(|cell| cell.has_value())
    }

    fn named(&self, name: &str) -> Option<&Cell<'a>> {
        self.cells.iter().find(|cell| cell.name == name && cell.has_value())
    }

    fn all(&self, field: Field) -> impl Iterator<Item = &Cell<'a>> {
        self.cells.iter().filter(move |cell| cell.field == Some(field))
    }

    fn has(&self, field: Field) -> bool {
        self.all(field).next().is_some()
    }

    fn has_words(&self) -> bool {
        self.label().is_some() || self.all(Field::Action).any(Cell::is_eventful)
    }

    fn squares(&self, field: Field) -> Result<Vec<u32>> {
        let cells = self.filled().filter(|cell| cell.field == Some(field));
        cells.map(|cell| number::whole(cell.text)).collect()
    }

    /// `square` is known where there is a record for each.
    fn read(
        &self,
        draft: &mut Draft,
        square: Option<u32>,
        heading: AsJumps,
        counters: &[(Cell, u32)],
    ) -> Result<()> {
        let kind = self.kind(heading.flatten())?;
        let (start, end) = match square {
            Some(square) => (Some(square), self.end_of_square(square)?),
            None => self.ends(kind)?,
        };
        if end.is_some() && kind.is_none() {
            self.all(Field::RowName).try_for_each(|name| words::check_row_name(name.text))?;
        }
        let action = self.action(start, end)?;
        let label = self.label().filter(|_| start.is_some());
        let is_label = |cell: &Cell| label.is_some_and(|label| std::ptr::eq(label, cell));
        let is_counter = |cell: &Cell| counters.iter().any(|counter| counter.0.name == cell.name);
        for cell in self.filled().filter(|cell| !is_counter(cell) && !is_label(cell)) {
            self.check_spare(draft, cell, start, end, action.is_some())?;
            if cell.field == Some(Field::RowName) {
                draft.first_named_row.get_or_insert(self.line);
            }
        }
        let must_be_a_jump = heading.is_some() && !self.is_on_a_sheet;
        let Some(start) = start else {
            let needs_a_square = |cell: &&Cell| {
                cell.field.is_some_and(Field::is_about_a_square)
                    || (must_be_a_jump && !is_counter(cell))
            };
            let stray = self.filled().find(needs_a_square);
            let lacks_square =
                |cell: &Cell| format!("{} has no square to start on", quoted(cell.text));
            return stray.map_or(Ok(()), |cell| Err(Error::board(lacks_square(cell))));
        };
        if let Some(label) = label {
            draft.labels.push((Square::new(start), label.text.to_owned(), self.line));
        }
        let may_be_plain = match square {
            Some(_) => self.kinds_told().next().is_none(),
            None if must_be_a_jump || self.kind(None)?.is_some() => false,
            None if self.all(Field::Kind).any(|kind| kind.has_value() && !kind.is_eventful()) => {
                true
            }
            None => label.is_some() || (heading.is_none() && self.lists_squares()),
        };
        // Beside the kind `Snake`, "go back 10" gives the snake's end.
        let moved = action.as_ref().filter(|_| self.kinds_told().next().is_some());
        let end = end.or(moved.and_then(|action| action.end_from(start)));
        match (end, action) {
            (Some(end), _) => draft.add_jump(Jump::new(start, end), kind, self.line),
            (None, Some(Action::Special(special))) => draft.add_special(start, special, self.line),
            (None, Some(Action::Jump(line))) => line.add_to(draft, heading.flatten()),
            (None, None) if may_be_plain => Ok(()),
            (None, None) => Err(half_a_jump(&start.to_string())),
        }
    }

    /// In a table of words or actions a `square` may have nothing at all, but a bare `from` beside
    /// an empty `to` has lost its end.
    fn lists_squares(&self) -> bool {
        let names_a_place =
            |cell: &Cell| words::parts(cell.name).iter().any(|word| words::is_place(word));
        self.cells.iter().any(Cell::is_for_words)
            && (!self.has(Field::To) || self.all(Field::From).any(names_a_place))
    }

    /// The words to print on the square: its label, or else a message that could not be a rule.
    fn label(&self) -> Option<&Cell<'a>> {
        let is_message = |cell: &&Cell| {
            words::is_message(cell.name)
                && (is_a_sum(cell.text) || !unknown::could_matter(cell.text))
        };
        let label = self.all(Field::Label).find(|cell| !cell.text.is_empty());
        label.or_else(|| self.filled().find(is_message))
    }

    fn kinds_told(&self) -> impl Iterator<Item = JumpKind> {
        self.all(Field::Kind).chain(self.all(Field::Action)).filter_map(Cell::named_kind)
    }

    /// What the heading, the cells and the names of its ends or its number call the jump. They must agree.
    fn kind(&self, heading: Option<JumpKind>) -> Result<Option<JumpKind>> {
        let is_its_own = |cell: &&Cell| {
            (cell.is_end() && cell.text != "0") || cell.field == Some(Field::RowName)
        };
        let in_names =
            self.filled().filter(is_its_own).filter_map(|cell| words::jumps_label(cell.name)?);
        self.kinds_told().chain(in_names).try_fold(heading, |kind, own| one_kind(Some(own), kind))
    }

    fn ends(&self, kind: Option<JumpKind>) -> Result<(Option<u32>, Option<u32>)> {
        let square = |field: Field| only(&self.squares(field)?);
        let by_direction = (square(Field::From)?, square(Field::To)?);
        match (square(Field::Top)?, square(Field::Bottom)?, kind) {
            (None, None, _) => Ok(by_direction),
            _ if by_direction != (None, None) => {
                Err(Error::board("name a jump's ends either from and to, or top and bottom"))
            }
            (Some(top), Some(bottom), None) => Err(Error::board(format!(
                "top {top} and bottom {bottom} could be a chute or a ladder; add the kind, or write from and to"
            ))),
            (top, bottom, Some(JumpKind::Ladder)) => Ok((bottom, top)),
            (top, bottom, _) => Ok((top, bottom)),
        }
    }

    /// Its own number stands for no jump. So does 0, unless the square is said to be a chute.
    fn end_of_square(&self, square: u32) -> Result<Option<u32>> {
        let is_a_chute = self.kinds_told().any(|kind| kind == JumpKind::Chute);
        let mut ends = self.squares(Field::To)?;
        ends.retain(|&end| end != square && (end > 0 || is_a_chute));
        only(&ends)
    }

    /// Refuses a cell that was not read, unless it cannot matter or says again what was read.
    fn check_spare(
        &self,
        draft: &mut Draft,
        cell: &Cell,
        start: Option<u32>,
        end: Option<u32>,
        has_action: bool,
    ) -> Result<()> {
        let value = cell.text.parse::<f64>().ok().map(f64::abs);
        let length = start.map(|start| f64::from(start.abs_diff(end.unwrap_or(start))));
        let is_the_next = words::parts(cell.name).contains(&"next".into())
            && (value == Some(0.0) || value == start.map(|start| f64::from(start) + 1.0));
        let mut before = self.cells.iter().take_while(|other| !std::ptr::eq(*other, cell));
        let could_be_an_amount = has_action
            && words::plain(cell.name) == "number"
            && before.any(|other| other.field == Some(Field::Action));
        // As a tick under `Miss a turn` is.
        let is_under_an_action = || is_an_action(cell.name);
        let is_a_second_label = cell.field == Some(Field::Label) && start.is_some();
        let is_an_index =
            || std::ptr::eq(cell, &self.cells[0]) && (start.is_some() || value.is_some());
        match cell.field {
            Some(Field::Amount) if has_action || value == length => Ok(()),
            Some(Field::Amount) if end.is_none() => Err(not_squares("offsets")),
            Some(Field::Coordinate) if start.is_none() => Err(not_squares("coordinates")),
            Some(field) if field != Field::Amount && !could_be_an_amount && !is_a_second_label => {
                Ok(())
            }
            _ if is_the_next => Ok(()),
            // R and pandas leave the name of their index empty.
            None if words::is_unnamed(cell.name) && is_an_index() => Ok(()),
            _ if unknown::is_harmless(cell.name)
                || !(unknown::could_matter(cell.text) || is_under_an_action()) =>
            {
                let what = if cell.name.is_empty() { cell.text } else { cell.name };
                draft.pass_over(format!("the field {} is ignored", quoted(what)), self.line);
                Ok(())
            }
            _ if words::is_unnamed(cell.name) => Err(Error::board(format!(
                "{} stands in a column with no name, and could be a jump or a setting; put it in the table or above it",
                quoted(cell.text)
            ))),
            _ if cell.is_for_words() || could_be_an_amount || is_under_an_action() => {
                let fault =
                    format!("{} under {} could be a rule", quoted(cell.text), quoted(cell.name));
                Err(Error::board(fault)
                    .with_hint("put it in the row's one action or its one label"))
            }
            _ => {
                words::check_field(cell.name)?;
                Err(unknown::refusal("field", cell.name)
                    .with_hint("name it from, to, kind, action or label, or remove it"))
            }
        }
    }
}

/// The square that several columns give for one end.
fn only(squares: &[u32]) -> Result<Option<u32>> {
    let Some(other) = squares.iter().find(|&other| *other != squares[0]) else {
        return Ok(squares.first().copied());
    };
    let fault = format!("{} and {other} are given for the same end of one jump", squares[0]);
    Err(Error::board(fault).with_hint("give one jump a row, with one from and one to"))
}

/// Whether a name is a phrase such as `Miss a turn`. One word, such as `Wait`, may well be only a name.
fn is_an_action(name: &str) -> bool {
    name.contains([' ', '_']) && name.parse::<Special>().is_ok()
}

/// `3 x 4` or `12 - 5 = ?`, as a question for the player.
fn is_a_sum(text: &str) -> bool {
    let is_in_a_sum = |c: char| c.is_ascii_digit() || " +-−–x×*÷/=?_.,()".contains(c);
    text.chars().all(is_in_a_sum) && digit_runs(text).count() > 1
}
