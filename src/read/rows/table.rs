//! Rows under a header that names their columns, split as RFC 4180 says.

use super::comments::{SPREADSHEET_ERRORS, without_comment};
use super::header::{Header, SPACES, reader, split};
use crate::board::JumpKind;
use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::quoted;
use crate::read::draft::{Draft, several_boards};
use crate::read::record::{self, Cell, Record};
use crate::read::words::{self, Field};
use crate::read::{leftovers, number};

/// The first words of a row that only sums up the others.
const FOOTERS: [&str; 6] = ["total", "totals", "sum", "count", "average", "mean"];

struct Row {
    cells: Vec<String>,
    text: String,
    line: usize,
}

pub(super) struct Table {
    header: Header,
    rows: Vec<Row>,
    /// The bytes of text that its rows take.
    pub length: usize,
}

impl Table {
    /// Takes the rows of `text`, which begins on `line`, up to the next heading.
    pub fn below(
        header: Header,
        text: &str,
        mut line: usize,
        is_heading: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let mut table = Self { header, rows: Vec::new(), length: 0 };
        while table.length < text.len() {
            let rest = &text[table.length..];
            let row = table.first_row(rest).map_err(|error| error.on_line(line))?;
            if is_heading(row) {
                break;
            }
            if !row.contains(|c: char| c.is_ascii_digit())
                && Header::recognise(row, line).is_some_and(|header| {
                    header.names.iter().filter(|name| record::is_field(name)).count() >= 2
                })
            {
                return Err(several_boards("a second header begins").on_line(line));
            }
            if row.contains(char::is_alphanumeric) {
                limits::SQUARES.check(table.rows.len() / 2)?;
                table.rows.push(Row {
                    cells: split(row, table.header.delimiter),
                    text: row.to_owned(),
                    line,
                });
            }
            line += row.matches('\n').count() + 1;
            table.length += rest.len().min(row.len() + 1);
        }
        Ok(table)
    }

    /// One record. A quoted cell may run over several lines, but only if it is properly closed: a
    /// lenient parser would take the rows after a stray quotation mark for part of it.
    fn first_row<'a>(&self, text: &'a str) -> Result<&'a str> {
        let line = text.split('\n').next().unwrap_or(text);
        if !line.contains('"') || line.starts_with("# ") || line.starts_with("//") {
            return Ok(line);
        }
        let mut reader = reader(text, self.header.delimiter);
        let record = reader.records().next().and_then(|record| record.ok()).unwrap_or_default();
        let row = text.get(..reader.position().byte() as usize).unwrap_or(line);
        let is_closed = |cell: &str| row.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        if record.iter().any(|cell| cell.contains('\n') && !is_closed(cell)) {
            return Err(Error::board(format!("the quotation in {} is never closed", quoted(line))));
        }
        Ok(row.strip_suffix('\n').unwrap_or(row))
    }

    /// `heading` is the kind that the table stands under.
    pub fn read(&self, draft: &mut Draft, heading: Option<JumpKind>) -> Result<()> {
        let names = &self.header.names;
        let blank: Vec<Cell> = names.iter().map(|name| Cell::new(name, "")).collect();
        let rows: Vec<&Row> =
            self.rows.iter().filter(|row| !self.is_comment(row, &blank)).collect();
        let mut cells: Vec<Vec<&str>> = rows.iter().map(|row| self.cells(row, &blank)).collect();
        if self.lacks_row_names(&cells) {
            for cells in cells.iter_mut() {
                cells.remove(0);
            }
        }
        let mut records = Vec::new();
        for (row, texts) in rows.into_iter().zip(cells) {
            let text_of = |index: usize| texts.get(index).copied().unwrap_or_default();
            let cells = blank
                .iter()
                .enumerate()
                .map(|(index, cell)| Cell { text: text_of(index), ..*cell });
            let record = Record { cells: cells.collect(), line: row.line };
            let lacks_an_end = record.cells.iter().any(|cell| is_end(cell) && cell.text.is_empty());
            if FOOTERS.contains(&words::plain(text_of(0)).as_str())
                && !could_be_a_jump(&record, &records)
            {
                draft.ignore("", &row.text, row.line);
            } else if lacks_an_end
                && !texts
                    .iter()
                    .any(|text| number::is_numeric(text) || SPREADSHEET_ERRORS.contains(text))
            {
                leftovers::note(draft, &row.text, row.line)?;
            } else {
                self.check_width(row, &texts, &blank).map_err(|error| error.on_line(row.line))?;
                records.push(record);
            }
        }
        record::read_all(draft, &records, heading).map_err(|error| {
            // A header that names no jump is at fault itself, unless each row is a square.
            let header = Record { cells: blank.clone(), line: self.header.line };
            match header.ends() {
                Err(fault) if fault.says_the_same_as(&error) => fault.on_line(header.line),
                _ => error,
            }
        })
    }

    fn check_width(&self, row: &Row, cells: &[&str], blank: &[Cell]) -> Result<()> {
        let text = quoted(&row.text);
        if cells
            .first()
            .is_some_and(|first| words::setting(first).or(words::loose_setting(first)).is_some())
            && is_end(&blank[0])
        {
            return Err(Error::board(format!("{text} is a setting; put it above the header")));
        }
        let names = blank.len();
        let is_short = self.header.delimiter == SPACES && (2..names.min(3)).contains(&cells.len());
        if cells.len() > names || is_short {
            return Err(Error::board(format!(
                "{text} has {} cells, but the header names {names}",
                cells.len()
            )));
        }
        Ok(())
    }

    /// A row that begins with `#` is a comment, unless that is how the first column labels its rows.
    fn is_comment(&self, row: &Row, blank: &[Cell]) -> bool {
        let text = row.text.trim_start();
        if without_comment(text).contains(char::is_alphanumeric) {
            return false;
        }
        let ends = || blank.iter().zip(&row.cells).filter(|(cell, _)| is_end(cell));
        let is_whole = ends().count() >= 2 && ends().all(|(_, text)| number::is_numeric(text));
        let is_in_a_label = begins_with_labels(blank);
        let has_room = text.starts_with("# ") || text.starts_with("//");
        // Among rows that are numbered 1, 2, 4, a `#3` has been commented out.
        let first_is_number =
            |other: &Row| other.cells.first().is_some_and(|first| number::is_numeric(first));
        let is_set_apart = || self.rows.iter().take(20).any(first_is_number);
        let is_like_the_rest =
            || self.rows.iter().take(20).all(|other| other.text.starts_with('#'));
        let is_a_row = is_whole
            && is_in_a_label
            && if has_room { is_like_the_rest() } else { !is_set_apart() };
        // A `#` in a later cell, after an empty first one, is only text.
        !is_a_row && text.starts_with(['#', '/'])
    }

    /// A row's cells, without any comment after the last that matters.
    fn cells<'a>(&self, row: &'a Row, blank: &[Cell]) -> Vec<&'a str> {
        let mut cells: Vec<&str> = row.cells.iter().map(String::as_str).collect();
        if self.header.delimiter == SPACES {
            cells.retain(|cell| !["to", "-"].contains(cell));
        }
        let last_read = blank
            .iter()
            .rposition(|cell| is_end(cell) || cell.field == Some(Field::Kind))
            .unwrap_or(0);
        let has_comment = |&index: &usize| without_comment(cells[index]).len() < cells[index].len();
        if let Some(index) = (last_read..cells.len()).find(has_comment) {
            cells[index] = without_comment(cells[index]).trim();
            cells.truncate(index + 1);
        }
        while cells.len() > blank.len() && cells.last() == Some(&"") {
            cells.pop();
        }
        cells
    }

    /// R and pandas can leave their column of row names out of the header.
    fn lacks_row_names(&self, rows: &[Vec<&str>]) -> bool {
        let has_one_more = rows.iter().all(|cells| cells.len() == self.header.names.len() + 1);
        // R quotes the row names and not the numbers.
        let is_quoted_alone = |row: &Row| {
            row.text.starts_with('"')
                && row.cells.iter().skip(1).any(|cell| {
                    number::is_numeric(cell) && !row.text.contains(&format!("\"{cell}\""))
                })
        };
        let is_marked = self.header.may_lack_row_names
            && (self.header.delimiter == SPACES || self.rows.iter().all(is_quoted_alone));
        let is_a_name = |(cells, place): (&Vec<&str>, u32)| {
            !number::is_numeric(cells[0]) || number::whole(cells[0]) == Ok(place)
        };
        let is_plain_from_the_rows = || {
            (rows.len() > 1 || self.header.may_lack_row_names)
                && rows.iter().zip(1..).all(is_a_name)
        };
        has_one_more && (is_marked || is_plain_from_the_rows())
    }
}

fn is_end(cell: &Cell) -> bool {
    matches!(cell.field, Some(Field::From | Field::To | Field::Top | Field::Bottom))
}

/// Whether a row has two squares that do not sum up, count or average those above.
fn could_be_a_jump(footer: &Record, above: &[Record]) -> bool {
    let is_a_square = |(column, cell): (usize, &Cell)| {
        let sum: u64 = above
            .iter()
            .filter_map(|record| number::whole(record.cells[column].text).ok())
            .map(u64::from)
            .sum();
        let count = above.len() as u64;
        number::whole(cell.text).map(u64::from).is_ok_and(|value| {
            value != sum && value != count && (value * count).abs_diff(sum) >= count
        })
    };
    footer
        .cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| is_end(cell))
        .filter(|&cell| is_a_square(cell))
        .count()
        >= 2
}

/// Whether the first column may hold any text, and is neither a square nor a kind.
fn begins_with_labels(blank: &[Cell]) -> bool {
    !is_end(&blank[0]) && blank[0].field != Some(Field::Kind)
}
