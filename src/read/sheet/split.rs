//! Splits text into rows and cells, as RFC 4180 says, by the delimiter that makes a header of some row.

use super::header::{Header, Heading, known_names};
use super::row::{Row, without_comment, without_gaps};
use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::{has_digit, plain_digit, quoted, without_stray_marks};
use crate::read::tree::Lines;

/// Of those that split a header equally well, the first is taken.
pub(super) const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

pub(super) fn rows(text: &str) -> Result<Vec<Row>> {
    limits::SQUARES.check(text.lines().count() / 4)?;
    let mut text = with_plain_numbers(text)?;
    if text.lines().any(|line| line.split("  ").filter_map(Heading::of).count() > 1) {
        text = text.lines().map(with_tabs).collect();
    }
    let mut best = None;
    let mut most = 0;
    for delimiter in DELIMITERS.into_iter().filter(|&delimiter| text.contains(delimiter)) {
        let (rows, fault) = records(&text, delimiter);
        let names = rows.iter().map(names_in).max().unwrap_or(0);
        if names > most {
            most = names;
            best = Some(fault.map_or(Ok(rows), Err));
        }
    }
    Ok(without_gaps(best.unwrap_or_else(|| Ok(lines(&text)))?))
}

/// East Asian keyboards type full-width digits, and editors of Hebrew and Arabic leave unseen marks
/// at the ends of lines. Other scripts' digits are not changed, since labels must keep them.
fn with_plain_numbers(text: &str) -> Result<String> {
    let narrowed = |c: char| if ('０'..='９').contains(&c) { plain_digit(c) } else { c };
    let lines = text.split('\n').map(without_stray_marks);
    let text: String = Vec::from_iter(lines).join("\n").chars().map(narrowed).collect();
    if !has_digit(&text) && text.contains(|c| plain_digit(c) != c) {
        let hint = "write the squares with the digits 0 to 9";
        return Err(Error::board("all the numbers here are in other digits").with_hint(hint));
    }
    Ok(text)
}

/// Lists that are typed side by side are kept apart by runs of spaces.
fn with_tabs(line: &str) -> String {
    let cells: Vec<&str> = line.split("  ").filter(|cell| !cell.is_empty()).collect();
    let indent = if line.starts_with("    ") { "\t" } else { "" };
    format!("{indent}{}\n", cells.join("\t"))
}

/// The columns that a row names, or the headings that stand side by side in it.
fn names_in(row: &Row) -> usize {
    let headings = row.cells.iter().filter(|cell| Heading::of(cell).is_some()).count();
    known_names(row).max(if headings > 1 { headings } else { 0 })
}

pub fn csv_reader(text: &str, delimiter: char) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter as u8).buffer_capacity(256);
    builder.from_reader(text.as_bytes())
}

/// A cell typed as ` "4"` keeps its quotation marks in the parser. Words that begin with one had
/// theirs escaped, and keep them.
fn unquoted(cell: &str) -> String {
    if cell.starts_with('"') && cell.contains(char::is_alphabetic) {
        return cell.trim().to_owned();
    }
    let cell = cell.trim();
    let inside =
        ['"', '\''].into_iter().find_map(|mark| cell.strip_prefix(mark)?.strip_suffix(mark));
    inside.unwrap_or(cell).trim().to_owned()
}

/// The parser takes the rows after a stray quotation mark for one cell, so that is given as a fault.
fn records(text: &str, delimiter: char) -> (Vec<Row>, Option<Error>) {
    let lines = Lines::of(text);
    let mut reader = csv_reader(text, delimiter);
    let mut record = csv::StringRecord::new();
    let mut rows = Vec::new();
    let mut fault = None;
    let mut start = 0;
    while reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let source = text[start..end].trim_start_matches('\n');
        let line = lines.at(end - source.len());
        let is_closed = |cell: &str| source.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        if fault.is_none() && record.iter().any(|cell| cell.contains('\n') && !is_closed(cell)) {
            let first = quoted(source.lines().next().unwrap_or_default());
            let message = format!("the quotation in {first} is never closed");
            fault = Some(Error::board(message).on_line(line));
        }
        let cells = record.iter().map(unquoted).collect();
        rows.push(Row { cells, delimiter, line, is_after_gap: source.len() < end - start });
        start = end;
    }
    (rows, fault)
}

/// Each line is one cell, except from a header whose names are parted by spaces or an arrow.
fn lines(text: &str) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut is_in_table = false;
    let texts: Vec<&str> = text.lines().collect();
    for (index, &text) in texts.iter().enumerate() {
        let cells = vec![text.trim().to_owned()];
        let whole = Row { cells, delimiter: ' ', line: index + 1, is_after_gap: false };
        if !is_in_table && text.starts_with(|c: char| c.is_ascii_digit()) {
            rows.push(whole);
            continue;
        }
        let mut split = Row { cells: words(without_comment(text)), ..whole.clone() };
        // A sentence may have "from" and "to" in it, but has more other words, or no numbers below.
        let is_header = 2 * known_names(&split) > split.cells.len()
            && Header::of(&split).is_some()
            && begins_with_row(&texts[index + 1..], split.cells.len());
        if !is_header {
            split.cells.retain(|cell| !["to", "-"].contains(&cell.as_str()));
        }
        is_in_table |= is_header;
        let is_cut =
            is_header || (is_in_table && split.has_number() && !whole.text().contains([':', '=']));
        rows.push(if is_cut { split } else { whole });
    }
    rows
}

/// Whether the first line that holds anything has a number among at least so many words.
fn begins_with_row(lines: &[&str], columns: usize) -> bool {
    let Some(line) = lines.iter().find(|line| line.contains(char::is_alphanumeric)) else {
        return false;
    };
    let cells = words(line);
    !line.contains(':')
        && cells.len() >= columns
        && cells.iter().any(|cell| cell.parse::<f64>().is_ok())
}

fn words(line: &str) -> Vec<String> {
    let spaced = line.replace("->", " ").replace(['→', '\t'], " ");
    let record = csv_reader(&spaced, ' ').records().next().and_then(|record| record.ok());
    record.unwrap_or_default().iter().filter(|word| !word.is_empty()).map(unquoted).collect()
}
