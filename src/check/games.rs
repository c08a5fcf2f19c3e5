//! Reads a file of games, and keeps only what the tests need.

use std::collections::BTreeMap;

use super::columns::{Columns, count, has_turns, names_in_header};
use super::figures;
use super::rows::{Form, Row, bare, number, whole, with_a_line_for_each_record};
use crate::board::{Board, Square};
use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::{counted, has_digit, listed, quoted};
use crate::progress::Stage;
use crate::read::table_as_text;
use crate::simulation::summary;

/// The columns are told apart by so many rows.
const SAMPLE: usize = 200;
/// More rows than this are no title or summary, but games that are written in another way.
const MOST_LEFT_OUT: u64 = 50;
/// After fewer games, one may be as long as all before it by chance.
const GAMES_TO_SHOW_A_TOTAL: u64 = 12;
/// Of fewer games, the first or the last may well have as many turns as there are others.
const GAMES_TO_SHOW_A_COUNT: u64 = 200;
const MOST_TITLES: usize = 5;
/// With more numbers it is many games in some other form, such as pandas's JSON by columns.
const MOST_IN_A_LONE_SENTENCE: usize = 4;
const ROWS_PER_CHECK: u64 = 1 << 16;
/// How R ends a table or a vector that it prints only the start of.
const CUT_SHORT: [&str; 2] = [" more rows", "max.print"];
const SOME_LEFT_OUT: &str = "the games were printed with some left out, so save them to a file";

/// The games of one length.
#[derive(Clone, Copy)]
pub(super) struct Length {
    pub games: u64,
    /// The place among all games, and the line, of the first of them. Both count from 1.
    pub first: (u64, usize),
}

/// A column that counts the uses of a square's jump or action.
pub(super) struct Uses {
    pub name: String,
    pub square: Square,
    /// The games with any.
    pub games: u64,
}

#[derive(Default)]
pub(super) struct Games {
    /// Those that finished, by their turns.
    pub lengths: BTreeMap<u64, Length>,
    pub finished: u64,
    pub unfinished: u64,
    longest_unfinished: u64,
    total_turns: u64,
    pub uses: Vec<Uses>,
    /// The heading of the turns, if there were other numbers.
    pub column: Option<String>,
    /// Why the games cannot be said to agree, whatever their turns.
    pub of_another_board: Option<Error>,
    /// What was left out.
    pub notes: Vec<String>,
}

impl Games {
    pub fn read(bytes: &[u8], board: &Board, stage: Stage) -> Result<Self> {
        limits::GAMES_BYTES.check(bytes.len())?;
        let text = with_a_line_for_each_record(table_as_text(bytes)?);
        let none = || {
            Error::board("there are no games here")
                .with_hint("write each game's turns as a whole number, on a line of its own")
        };
        if CUT_SHORT.iter().any(|mark| text.contains(mark)) {
            return Err(Error::board(SOME_LEFT_OUT));
        }
        let (form, typical) = Form::of(&text).ok_or_else(none)?;
        if form.is_one_of_several(&text) {
            return Err(Error::board("there are several lists here")
                .with_hint("keep only the one with each game's turns"));
        }
        let numeric: Vec<usize> =
            (0..typical.len()).filter(|&column| number(&typical[column]).is_some()).collect();
        let is_one_long_sentence = matches!(form, Form::Sentences(line) if line == text.trim())
            && numeric.len() > MOST_IN_A_LONE_SENTENCE;
        if numeric.is_empty() || is_one_long_sentence {
            return Err(none());
        }
        let numbers_in = |row: &Row| row.numbers_among(&numeric);
        let is_list = matches!(form, Form::List(..));
        let are_records = matches!(form, Form::Records(_));
        let header = if is_list || are_records { None } else { header_of(&form, &text, &numeric) };
        // A file that several runs were added to has the header for each.
        let heads = |header: &Row, row: &Row| {
            row.line == header.line || (row.cells == header.cells && numbers_in(row) == 0)
        };
        let below = || form.rows(&text).filter(|row| !header.iter().any(|one| heads(one, row)));
        let labelled = if is_list { Vec::new() } else { figures::labelled(&text) };
        // Figures may also stand beside the games, in columns of their own.
        let is_labelled = |row: &Row| {
            let first_number = || row.cells.iter().position(|cell| number(cell).is_some());
            labelled.contains(&row.line)
                && first_number().is_none_or(|column| numeric.contains(&column))
        };
        let first_line = header.as_ref().map_or(0, |header| header.line);
        let could_be_a_game = |row: &Row| {
            // A record may leave out the jumps that its game did not use.
            let fewest = if are_records { 1 } else { numeric.len() };
            numbers_in(row) >= fewest && row.line > first_line && !is_labelled(row)
        };
        let sample: Vec<Row> = below().filter(could_be_a_game).take(SAMPLE).collect();
        if labelled.len() > sample.len() {
            return Err(none());
        }
        let mut names = match (form.names(), &header) {
            (None, Some(header)) => names_in_header(header, &sample, &form, &text)?,
            (names, _) => names.unwrap_or_default(),
        };
        names.resize(typical.len(), String::new());
        let mut columns = Columns::new(names, &numeric, &sample, board)?;
        columns.has_blank_uses |= are_records;

        let line_of = |line: usize| {
            quoted(text.lines().nth(line - 1).unwrap_or_default().replace('\t', " ").as_str())
        };
        let cells_of = |row: &Row| quoted(&Vec::from_iter(&row.cells).join(" "));
        let shown = |row: &Row| if is_list { cells_of(row) } else { line_of(row.line) };
        let mut games = Self::with_columns(&columns, numeric.len());
        games.of_another_board = columns.of_another_board(board);
        let mut left_out = 0;
        let mut first_left_out = None;
        let mut after_a_game: Option<Row> = None;
        let mut uses = Vec::new();
        let mut footer =
            if columns.numbering.is_empty() { figures::set_apart(&text) } else { None };
        let mut is_summary = false;
        for row in below() {
            if let Some(first) = footer.take_if(|first| row.line >= *first) {
                let rows = below().skip_while(|row| row.line < first);
                let numbers = rows.filter_map(|row| number(row.cells.get(columns.turns)?));
                is_summary = games.are_summed_up_by(&numbers.collect::<Vec<_>>());
            }
            // A row that has a game's number is one, whatever stands beside it.
            let is_a_figure = columns.numbering.is_empty() && is_labelled(&row);
            let is_no_game = is_summary || is_a_figure || row.line < first_line;
            if is_no_game || games.add(&row, &columns, &mut uses).is_none() {
                left_out += 1;
                first_left_out.get_or_insert_with(|| (shown(&row), row.line));
                if games.count() > 0 {
                    after_a_game.get_or_insert(row);
                }
            } else if let Some(stray) = after_a_game {
                return Err(not_a_game(&shown(&stray)).on_line(stray.line));
            } else if games.count().is_multiple_of(ROWS_PER_CHECK) {
                stage.check()?;
            }
        }
        if games.count() <= left_out / 2 || games.count() == 0 {
            return Err(none());
        }
        if let Some((first, line)) = first_left_out {
            if left_out > MOST_LEFT_OUT {
                let fault = format!("{left_out} rows are unlike the games, beginning with {first}");
                let hint = "write every game alike, and remove the rest";
                return Err(Error::board(fault).with_hint(hint).on_line(line));
            }
            let rest =
                if left_out > 1 { format!(" and {} more", left_out - 1) } else { String::new() };
            games.notes.push(format!("Left out, as not a game: {first}{rest}."));
        }
        if numeric.len() == 1 || columns.has_blank_uses {
            games.leave_out_their_number();
        }
        Ok(games)
    }

    /// Whether most of these numbers are figures of the games so far, and so are not more games.
    fn are_summed_up_by(&self, numbers: &[f64]) -> bool {
        let histogram = self.histogram();
        let [least, most] =
            [histogram.first(), histogram.last()].map(|end| end.map_or(0.0, |end| end.0 as f64));
        let median = summary(&histogram, self.finished).median.unwrap_or(0.0);
        let (count, total) = (self.count() as f64, self.total_turns as f64);
        let figures = [least, median, most, count, total, total / count];
        let is_a_figure = |number: &&f64| {
            number.fract() != 0.0 || figures.iter().any(|figure| (figure - *number).abs() < 1.0)
        };
        2 * numbers.iter().filter(is_a_figure).count() > numbers.len()
    }

    /// A program may print how many games it played, before them or after them.
    fn leave_out_their_number(&mut self) {
        let others = self.count() - 1;
        let Some(&Length { games: 1, first: (place, _) }) = self.lengths.get(&others) else {
            return;
        };
        if others < GAMES_TO_SHOW_A_COUNT || ![1, self.count()].contains(&place) {
            return;
        }
        self.lengths.remove(&others);
        self.finished -= 1;
        for length in self.lengths.values_mut() {
            length.first.0 -= u64::from(length.first.0 > place);
        }
        self.notes.push(format!("Left out, as the number of games: `{others}`."));
    }

    fn with_columns(columns: &Columns, with_numbers: usize) -> Self {
        let uses = |&(column, square): &(usize, Square)| Uses {
            name: columns.names[column].clone(),
            square,
            games: 0,
        };
        let strangers = &columns.strangers;
        let note = (!strangers.is_empty()).then(|| {
            format!(
                "Not used, as empty or unlike this board's jumps: {}, such as {}.",
                counted(strangers.len() as u64, "column"),
                listed(strangers.iter().take(2).map(|name| quoted(name)), "and")
            )
        });
        let name = &columns.names[columns.turns];
        Self {
            uses: columns.uses.iter().map(uses).collect(),
            column: (with_numbers > 1 && !name.is_empty()).then(|| name.clone()),
            notes: note.into_iter().collect(),
            ..Self::default()
        }
    }

    /// `None` if the row is not a game, and then nothing is added. `uses` is only room to work in.
    fn add(&mut self, row: &Row, columns: &Columns, uses: &mut Vec<u64>) -> Option<()> {
        let cell = row.cells.get(columns.turns)?;
        // A pupil may add the unit.
        let turns =
            whole(cell).or_else(|| whole(cell.to_lowercase().trim_end().strip_suffix("turns")?))?;
        let is_a_total =
            turns > 0 && turns == self.total_turns && self.count() >= GAMES_TO_SHOW_A_TOTAL;
        if is_a_total || (columns.has_numbered_labels && !has_digit(&row.cells[0])) {
            return None;
        }
        let is_finished = columns.is_finished(row)?;
        for &column in &columns.numbering {
            whole(row.cells.get(column)?)?;
        }
        uses.clear();
        for &(column, _) in &columns.uses {
            let cell = row.cells.get(column).unwrap_or_default();
            let is_unused = columns.has_blank_uses && ["", "NA"].contains(&bare(cell));
            uses.push(if is_unused { 0 } else { count(cell)? });
        }
        for (column, &mut times) in self.uses.iter_mut().zip(uses) {
            column.games += u64::from(times > 0);
        }
        self.total_turns = self.total_turns.saturating_add(turns);
        if is_finished {
            let first = (self.count() + 1, row.line);
            self.lengths.entry(turns).or_insert(Length { games: 0, first }).games += 1;
            self.finished += 1;
        } else {
            self.unfinished += 1;
            self.longest_unfinished = self.longest_unfinished.max(turns);
        }
        Some(())
    }

    pub fn count(&self) -> u64 {
        self.finished + self.unfinished
    }

    /// The turn at which games were cut off, if it looks as if they were.
    pub fn cut_off(&self) -> Option<u64> {
        let longest = self.lengths.keys().last().copied().unwrap_or(0);
        (self.unfinished > 0 && self.longest_unfinished >= longest)
            .then_some(self.longest_unfinished)
    }

    /// Each length with its games, from the shortest.
    pub fn histogram(&self) -> Vec<(u64, u64)> {
        self.lengths.iter().map(|(&turns, length)| (turns, length.games)).collect()
    }
}

/// The last row above the games that has no number where they have one.
fn header_of(form: &Form, text: &str, numeric: &[usize]) -> Option<Row> {
    let above = form.rows(text).take_while(|row| {
        row.numbers_among(numeric) < numeric.len() || (row.line == 1 && is_header_of_pandas(row))
    });
    let last =
        above.filter(|row| row.numbers_among(numeric) == 0 || is_header_of_pandas(row)).last();

    // One that names the turns is the header, though a title above it has a number there.
    let names_turns = |row: &Row| {
        let names: Vec<String> = row.cells.iter().map(|cell| bare(cell).to_owned()).collect();
        let is_headed = |&column: &usize| names.get(column).is_some_and(|name| !name.is_empty());
        row.numbers_among(numeric) == 0
            && numeric.iter().all(is_headed)
            && has_turns(&names, numeric)
    };
    let has_words = |row: &Row| row.cells.as_slice().contains(char::is_alphabetic);
    let Some(named) = form.rows(text).take(MOST_TITLES).take_while(has_words).find(names_turns)
    else {
        return last.filter(|row| !row.cells.is_empty());
    };
    let is_a_second_row =
        |row: &Row| row.line > named.line && has_words(row) && !has_digit(row.cells.as_slice());
    Some(last.filter(is_a_second_row).unwrap_or(named))
}

fn not_a_game(row: &str) -> Error {
    let error = Error::board(format!("{row} stands among the games, but is not one"));
    error.with_hint(if row.contains("..") {
        SOME_LEFT_OUT
    } else {
        "each needs its turns, and any jumps, as whole numbers that are written like the rest"
    })
}

/// pandas heads columns that have no names with their numbers, from 0.
fn is_header_of_pandas(row: &Row) -> bool {
    let cells = row.cells.iter().skip_while(|cell| cell.is_empty());
    !row.cells.is_empty()
        && cells.zip(0..).all(|(cell, place): (&str, u32)| cell == place.to_string())
}
