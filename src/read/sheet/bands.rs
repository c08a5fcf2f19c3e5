//! Puts tables that stand side by side one after another.

use super::header::{Heading, known_names};
use super::row::{Row, without_gaps};
use crate::error::Result;
use crate::plain_text::has_digit;
use crate::read::words::{self, Field};

/// The sheet as parts that can each be read from top to bottom. The first begins with the title.
pub(super) fn parts(rows: Vec<Row>) -> Result<Vec<Vec<Row>>> {
    let mut parts = vec![Vec::new()];
    let mut rest = &rows[..];
    while let Some(row) = rest.first() {
        let last = parts.len() - 1;
        let (cuts, head) = cuts(rest)?;
        if cuts.is_empty() {
            parts[last].push(row.clone());
            rest = &rest[1..];
            continue;
        }
        let ends_them = |row: &Row| {
            (row.is_after_gap && !row.cells.iter().any(|cell| has_digit(cell)))
                || !(row.has_number() || header_cuts(row).is_empty())
                || has_headings(row)
        };
        let length = head + rest[head..].iter().position(ends_them).unwrap_or(rest.len() - head);
        let edges: Vec<usize> = [0].into_iter().chain(cuts).chain([usize::MAX]).collect();
        let mut bands = edges.windows(2).map(|edges| band(&rest[..length], edges[0], edges[1]));
        parts[last].extend(bands.next().unwrap_or_default());
        parts.extend(bands);
        parts.push(Vec::new());
        rest = &rest[length..];
    }
    Ok(parts)
}

fn band(rows: &[Row], left: usize, right: usize) -> Vec<Row> {
    let cut = |row: &Row| Row {
        cells: row.cells.iter().take(right).skip(left).cloned().collect(),
        ..*row
    };
    without_gaps(rows.iter().map(cut).collect())
}

/// The columns where further tables begin, if any do in the first row, and the rows that head them.
fn cuts(rows: &[Row]) -> Result<(Vec<usize>, usize)> {
    let row = &rows[0];
    if known_names(row) > 0 {
        let cuts = header_cuts(row);
        return Ok((if cuts.is_empty() { cut_for_lower_table(rows) } else { cuts }, 1));
    }
    if !has_headings(row) {
        return Ok((Vec::new(), 1));
    }
    // A heading may stand over any column of its table, so a header says better where that begins.
    let below = rows.get(1).map(header_cuts).unwrap_or_default();
    if !below.is_empty() {
        return Ok((below, 2));
    }
    let columns: Vec<usize> =
        (0..row.cells.len()).filter(|&column| !row.cells[column].is_empty()).collect();
    if columns.windows(2).any(|pair| pair[0] + 1 == pair[1])
        && rows.get(1).is_some_and(Row::has_number)
    {
        return Err(row
            .refusal("seems to head a column for each kind; give one jump a row, as from and to"));
    }
    Ok((columns[1..].to_vec(), 1))
}

/// Where the next header shares a row with this table's jumps, the two tables are side by side.
fn cut_for_lower_table(rows: &[Row]) -> Vec<usize> {
    let first_name = |row: &Row| row.cells.iter().position(|cell| words::field(cell).is_some());
    let lower = rows[1..].iter().find(|row| known_names(row) > 0).filter(|row| row.has_number());
    let right = lower.and_then(|lower| first_name(lower).max(first_name(&rows[0])));
    let is_clear = |row: &Row, column: usize| row.cells.get(column).is_none_or(String::is_empty);
    let has_margin = |&right: &usize| {
        right > 0
            && is_clear(&rows[0], right - 1)
            && lower.is_some_and(|row| is_clear(row, right - 1))
    };
    right.filter(has_margin).into_iter().collect()
}

/// Whether a heading has other words beside it. One "Ladder" would more likely begin a damaged row.
fn has_headings(row: &Row) -> bool {
    let filled = || row.cells.iter().filter(|cell| !cell.is_empty());
    let is_heading = |cell: &&String| Heading::of(cell).is_some();
    let is_plural = |cell: &String| words::parts(cell).iter().any(|word| word.ends_with('s'));
    let is_words = |cell: &String| is_heading(&cell) || !has_digit(cell);
    row.delimiter != ' '
        && filled().count() > 1
        && filled().all(is_words)
        && filled().filter(is_heading).any(is_plural)
}

/// A table is over once its ends are named, if an empty column follows or another table does.
fn header_cuts(row: &Row) -> Vec<usize> {
    if known_names(row) == 0 {
        return Vec::new();
    }
    let fields: Vec<Option<Field>> = row.cells.iter().map(|cell| words::field(cell)).collect();
    if let Some(cuts) = cuts_between_copies(row, &fields) {
        return cuts;
    }
    let mut cuts = Vec::new();
    let mut left = 0;
    for column in 1..fields.len() {
        let (so_far, rest) = fields[left..].split_at(column - left);
        if row.cells[column].is_empty() || !names_a_table(so_far) {
            continue;
        }
        let is_after_gap = row.cells[column - 1].is_empty();
        let is_repeated = row.cells[left..column].contains(&row.cells[column]);
        let numbers_a_kind = words::jumps_label(&row.cells[column]).is_some();
        let begins_table = names_a_table(rest)
            && (is_after_gap
                || is_repeated
                || numbers_a_kind
                || rest[0].is_some_and(Field::is_end));
        let is_margin =
            is_after_gap && rest.iter().all(|field| !field.is_some_and(Field::is_about_a_square));
        if begins_table || is_margin {
            cuts.push(column);
            left = column;
        }
    }
    cuts
}

/// A header that repeats itself shows which table a column such as `Snake No` belongs to.
fn cuts_between_copies(row: &Row, fields: &[Option<Field>]) -> Option<Vec<usize>> {
    let left = row.cells.iter().position(|cell| !cell.is_empty())?;
    let right = row.cells.iter().rposition(|cell| !cell.is_empty())?;
    let fields = &fields[left..=right];
    let repeats = |&width: &usize| {
        let first = &fields[..width];
        names_a_table(first) && fields.chunks(width).all(|table| table == first)
    };
    let width = (2..=fields.len() / 2).find(repeats)?;
    Some((left + width..right).step_by(width).collect())
}

fn names_a_table(fields: &[Option<Field>]) -> bool {
    let has = |field: Field| fields.contains(&Some(field));
    (has(Field::From) && [Field::To, Field::Action, Field::Label].into_iter().any(has))
        || (has(Field::Top) && has(Field::Bottom))
}
