//! The rows under a header, as records.

use super::header::Header;
use super::row::{Row, without_comment};
use super::setting;
use crate::error::Result;
use crate::plain_text::plain_digit;
use crate::read::draft::{Draft, fault, not_squares};
use crate::read::number;
use crate::read::record::{self, Cell, Record};
use crate::read::words::{self, AsJumps, Field};

/// The first words of a row that only sums up the others.
const FOOTERS: [&str; 6] = ["total", "totals", "sum", "count", "average", "mean"];

/// Whether a row has a square under the header's ends, and no words.
pub(super) fn fits(header: &Header, row: &Row) -> bool {
    let mut ends = header.end_columns().filter_map(|column| row.cells.get(column));
    let is_square = |cell: &String| number::is_numeric(without_comment(cell));
    let is_set_aside = row.cells[0].starts_with("# ") || row.cells[0].starts_with("//");
    !is_set_aside
        && row.has_number()
        && ends.all(|cell| is_square(cell) || !Cell::new("to", cell).has_value())
}

/// `heading` is what the table is listed as.
pub(super) fn read(
    draft: &mut Draft,
    header: &Header,
    rows: &[Row],
    heading: AsJumps,
) -> Result<()> {
    let columns: Vec<Cell> = header.names.iter().map(|name| Cell::new(name, "")).collect();
    check_names(header, &columns)?;
    // Among rows that are numbered 1, 2, 4, a `#3` has been commented out. Elsewhere it is a label.
    let are_numbered = columns[0].field == Some(Field::Kind)
        || rows.iter().any(|row| number::is_numeric(&row.cells[0]));
    let rows: Vec<&Row> = rows.iter().filter(|row| !(are_numbered && row.is_comment())).collect();
    let skipped = usize::from(lacks_row_names(header, &rows));
    let mut records = Vec::new();
    for row in rows {
        let texts = &row.cells[skipped..];
        if row.delimiter == ' ' && row.cells.len() > 1 && texts.len() < columns.len().min(3) {
            return Err(row.refusal(
                "has too few cells for the header, and spaces cannot show which is empty",
            ));
        }
        let mut cells = Vec::new();
        for column in 0..columns.len().max(texts.len()) {
            let named = columns.get(column).copied().unwrap_or(Cell::new("", ""));
            let mut text = texts.get(column).map_or("", String::as_str);
            let is_set_apart = cells.last().is_some_and(|left: &Cell| left.text.is_empty());
            let is_in_margin = named.name.is_empty() && is_set_apart;
            let alone = || Row { cells: vec![text.to_owned()], ..*row };
            if named.is_end() || named.field == Some(Field::Kind) {
                text = without_comment(text).trim();
            } else if is_in_margin && setting::read_named(draft, &alone())? {
                text = "";
            }
            cells.push(Cell { text, ..named });
        }
        let record = Record { is_on_a_sheet: true, ..Record::new(cells, row.line) };
        let first_word = record.cells.iter().find(|cell| !cell.text.is_empty());
        let is_a_footer = |cell: &Cell| {
            cell.field != Some(Field::Label) && FOOTERS.contains(&words::plain(cell.text).as_str())
        };
        let is_filled = |cell: &Cell| cell.is_end() && cell.has_value();
        let has_digit =
            row.whole_text().contains(|c: char| plain_digit(c).is_ascii_digit() || c == '#');
        if first_word.is_some_and(is_a_footer) {
            if ends(&record).count() >= 2 && !adds_up(&record, &records) {
                return Err(row.refusal("could be a jump, or a total that does not add up"));
            }
            draft.pass_over(format!("{} is taken as a total", row.quoted()), row.line);
        } else if record.cells.iter().any(is_filled) && !has_digit {
            return Err(
                row.refusal("is in the table, and has no square; put an empty row above a note")
            );
        } else {
            records.push(record);
        }
    }
    // Of tables side by side, only the first has the word "Total" before its sums.
    if let [above @ .., last] = &records[..]
        && above.len() >= 2
        && adds_up(last, above)
    {
        let doubt = "this could be a jump, or the sums of those above; remove it, or move it up";
        return Err(fault(last.line, doubt));
    }
    record::read_all(draft, &records, heading)
}

fn check_names(header: &Header, columns: &[Cell]) -> Result<()> {
    let has = |field: Field| columns.iter().any(|column| column.field == Some(field));
    let says_something = has(Field::To)
        || has(Field::Jump)
        || columns.iter().any(Cell::is_for_words)
        || (has(Field::Kind) && has(Field::From));
    let refusal = if says_something || (has(Field::Top) && has(Field::Bottom)) {
        return Ok(());
    } else if has(Field::Amount) {
        not_squares("offsets")
    } else if has(Field::Coordinate) {
        not_squares("coordinates")
    } else {
        let mut unknown = columns.iter().filter(|column| column.field.is_none());
        let slip = unknown.find_map(|column| words::check_field(column.name).err());
        slip.unwrap_or_else(|| {
            header.row.refusal("names only half a jump; name both ends, as from and to")
        })
    };
    Err(refusal.on_line(header.row.line))
}

/// R and pandas can leave their column of row names out of the header.
fn lacks_row_names(header: &Header, rows: &[&Row]) -> bool {
    let has_one_more = |row: &&Row| {
        row.cells.len() == header.row.cells.len() + 1
            && row.cells.last().is_some_and(|last| !last.is_empty())
    };
    let names: Vec<Option<u32>> =
        rows.iter().map(|row| number::whole(&row.cells[0]).ok()).collect();
    let are_numbered = names.iter().zip(1..).all(|(&name, place)| name == Some(place));
    // A frame that is printed with spaces may be some rows of a larger one.
    let are_picked = header.row.delimiter == ' ' && names.is_sorted();
    let ends_are_numbers =
        |row: &&Row| header.end_columns().all(|column| number::is_numeric(&row.cells[column + 1]));
    rows.len() > 1
        && rows.iter().all(|row| has_one_more(row) && ends_are_numbers(row))
        && (are_numbered || are_picked || names.iter().all(Option::is_none))
}

/// A record's squares, each with its column.
fn ends(record: &Record) -> impl Iterator<Item = (usize, u32)> {
    let cells = record.cells.iter().enumerate().filter(|(_, cell)| cell.is_end());
    cells.filter_map(|(column, cell)| Some((column, number::whole(cell.text).ok()?)))
}

/// Whether a record has two squares or more, and each is the sum of its column.
fn adds_up(record: &Record, above: &[Record]) -> bool {
    let is_sum = |(column, square): (usize, u32)| {
        let squares =
            above.iter().filter_map(|row| number::whole(row.cells.get(column)?.text).ok());
        squares.map(u64::from).sum::<u64>() == u64::from(square)
    };
    ends(record).count() >= 2 && ends(record).all(is_sum)
}
