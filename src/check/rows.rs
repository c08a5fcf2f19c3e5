//! Cuts a file of games into rows of cells, whether it is a table, a printed list or a loop's output.
//!
//! The form is judged by the middle line, since titles and totals stand at the ends.

use csv::StringRecord;

use super::sentences::{
    self, after_a_name, are_alike, has_a_word_for_turns, is_a_class_list, numbers_in,
};
use crate::plain_text::{
    has_a_lone_quotation_mark, has_commas_between_cells, has_digit, offset_of,
};
use crate::read::record_values;

/// Of those that cut a number out of the middle line, the first is taken.
const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];
/// A longer line holds many games.
const LONGEST_RECORD: usize = 100_000;
const ITEMS_TO_SHOW_A_SHAPE: usize = 200;

pub(super) struct Row {
    /// From 1.
    pub line: usize,
    pub cells: StringRecord,
}

impl Row {
    /// In how many of these columns it has a number.
    pub fn numbers_among(&self, columns: &[usize]) -> usize {
        columns.iter().filter_map(|&column| number(self.cells.get(column)?)).count()
    }
}

pub(super) fn numbers_under(rows: &[Row], column: usize) -> Vec<f64> {
    rows.iter().filter_map(|row| number(row.cells.get(column)?)).collect()
}

pub(super) enum Form<'a> {
    /// `[23, 45]`, on any number of lines from this one, as Python and R print a list.
    /// The last number is of the items in a row, which is more than 1 in a matrix.
    List(&'a str, usize, usize),
    /// Cells between delimiters.
    Delimited(char),
    /// Cells between spaces, as many as this.
    Spaced(usize),
    /// Numbers among words, which are the same on each line as on this one.
    Sentences(&'a str),
    /// The same, each after a name of its own, as in `Amy: 32 turns`.
    Named(&'a str),
    /// JSON's objects or Python's dicts with these keys, one to a line.
    Records(Vec<String>),
}

impl<'a> Form<'a> {
    /// With the cells of a typical row. `None` if there is no number at all.
    pub fn of(text: &'a str) -> Option<(Self, StringRecord)> {
        let numbered: Vec<&str> =
            text.lines().filter(|line| has_digit(without_r_index(line))).collect();
        let middle = without_r_index(numbered.get(numbered.len() / 2)?);
        if let Some(list) = list_in(text, &numbered) {
            let line = 1 + text[..offset_of(list, text)].matches('\n').count();
            let width = width_of_matrix(list).unwrap_or(1);
            return Some((Self::List(list, line, width), vec!["1"; width].into()));
        }
        let is_a_record = middle.trim_start().starts_with('{');
        let record = if is_a_record { record_on(middle) } else { Vec::new() };
        if record.iter().any(|(key, _)| has_a_word_for_turns(key) && !has_digit(key)) {
            let (keys, values): (Vec<_>, Vec<_>) = record.into_iter().unzip();
            return Some((Self::Records(keys), values.into()));
        }
        let is_number = |cell: &str| number(cell).is_some();
        let names_turns = has_a_word_for_turns(middle);
        let is_parted_otherwise = names_turns
            || middle.contains(": ")
            || middle.contains('=')
            || middle.split_whitespace().filter_map(number).count() > 1;
        let mut above = text.lines().take_while(|line| !has_digit(line));
        let is_csv = above.any(has_commas_between_cells);
        let is_decimal = is_parted_otherwise && !is_csv && has_decimal_commas(middle);
        let cuts = |&mark: &char| {
            middle.contains(mark)
                && middle.split(mark).any(is_number)
                && !(mark == ',' && is_decimal)
        };
        let is_sentence = names_turns || !middle.split_whitespace().next().is_some_and(is_number);
        let form = match DELIMITERS.into_iter().find(cuts).filter(|_| !is_a_record) {
            Some(delimiter) => Self::Delimited(delimiter),
            None if names_turns && is_a_class_list(middle, &numbered) => {
                Self::Named(after_a_name(middle)?)
            }
            None if is_sentence => Self::Sentences(middle),
            None => Self::Spaced(middle.split_whitespace().count()),
        };
        let typical = form.rows(middle).next()?.cells;
        Some((form, typical))
    }

    /// The rows that hold anything. A sentence that is unlike the rest has no cells.
    pub fn rows(&self, text: &'a str) -> Box<dyn Iterator<Item = Row> + 'a> {
        let lines = |text: &'a str, first: usize| {
            let lines = text.lines().map(without_r_index).zip(first..);
            lines.filter(|(line, _)| !line.trim().is_empty() && !is_ruled(line))
        };
        match *self {
            Self::List(list, first, width) => {
                let commas_are_decimal = is_parted_without_commas(list);
                let items = lines(list, first).flat_map(move |(text, line)| {
                    items_on(text, commas_are_decimal).map(move |item| (item, line))
                });
                // A label must not shift a matrix's columns.
                let mut items = items.skip_while(move |item| width > 1 && number(item.0).is_none());
                Box::new(std::iter::from_fn(move || {
                    let (first, line) = items.next()?;
                    let rest = items.by_ref().take(width - 1).map(|item| item.0);
                    Some(Row { line, cells: [first].into_iter().chain(rest).collect() })
                }))
            }
            Self::Spaced(width) => Box::new(lines(text, 1).map(move |(text, line)| Row {
                line,
                cells: spaced_cells(text.trim_start_matches('#'), width),
            })),
            Self::Sentences(typical) => Box::new(lines(text, 1).map(move |(text, line)| {
                let is_alike = are_alike(text, typical);
                Row { line, cells: numbers_in(text).filter(|_| is_alike).collect() }
            })),
            Self::Named(typical) => Box::new(lines(text, 1).map(move |(text, line)| {
                let rest = after_a_name(text).filter(|rest| are_alike(rest, typical));
                Row { line, cells: rest.into_iter().flat_map(numbers_in).collect() }
            })),
            Self::Records(ref keys) => {
                let keys = keys.clone();
                Box::new(lines(text, 1).map(move |(text, line)| {
                    let record = record_on(text);
                    let value = |key: &String| record.iter().find(|entry| entry.0 == *key);
                    let cells = keys.iter().map(|key| value(key).map_or("", |entry| &entry.1));
                    Row { line, cells: cells.collect() }
                }))
            }
            Self::Delimited(delimiter) => Box::new(records(text, delimiter)),
        }
    }

    /// Whether the text has a second list that could be the games.
    pub fn is_one_of_several(&self, text: &str) -> bool {
        match self {
            Self::List(list, ..) => has_rival(list, text),
            Self::Spaced(1) => r_vector(text).is_some(),
            _ => false,
        }
    }

    /// What a row calls each of its numbers: `turns=34`, `Turns: 34`, or `34 turns`.
    pub fn names(&self) -> Option<Vec<String>> {
        match self {
            Self::Sentences(typical) | Self::Named(typical) => Some(sentences::names(typical)),
            Self::Records(keys) => {
                keys.iter().map(|key| key.rsplit('.').next().map(str::to_owned)).collect()
            }
            _ => None,
        }
    }
}

fn record_on(line: &str) -> Vec<(String, String)> {
    if line.len() > LONGEST_RECORD {
        return Vec::new();
    }
    record_values(line.trim().trim_end_matches(','))
}

/// Whether some words have a comma inside, and all those are numbers, as in `Mean: 35,81`.
fn has_decimal_commas(line: &str) -> bool {
    let words = line.split([' ', '=', ':']);
    let without_units = words.map(|word| word.trim_end_matches(|c: char| !c.is_ascii_digit()));
    let mut with_commas = without_units.filter(|word| word.contains(',')).peekable();
    with_commas.peek().is_some() && with_commas.all(is_one_number)
}

/// With any comma as its point.
fn is_one_number(word: &str) -> bool {
    number(&word.replace(',', ".")).is_some()
}

/// A line with words past the last column is a header whose names have spaces in them, if wider
/// gaps part them. Otherwise it is a remark, and has no cells.
fn spaced_cells(line: &str, width: usize) -> StringRecord {
    let cells: StringRecord = line.split_whitespace().collect();
    if !cells.iter().skip(width).any(|cell| cell.contains(char::is_alphabetic)) {
        return cells;
    }
    let names = line.split("  ").map(str::trim).filter(|name| !name.is_empty());
    Some(names.collect()).filter(|names: &StringRecord| names.len() == width).unwrap_or_default()
}

/// A JSON or Python list of records, with each on a line of its own. Any other text stays as it is.
pub(super) fn with_a_line_for_each_record(text: String) -> String {
    let inside = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    match inside.filter(|inside| inside.trim_start().starts_with('{')) {
        Some(records) => records.replace('\n', " ").replace("},", "}\n"),
        None => text,
    }
}

fn records(text: &str, delimiter: char) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter as u8);
    // One stray quotation mark would make a single cell of all the rows after it.
    builder.quoting(!has_a_lone_quotation_mark(text));
    let rows = builder.from_reader(text.as_bytes()).into_records().flatten().map(|cells| {
        // A record's place is where the last one ended, which is before any empty lines.
        let (byte, line) = cells.position().map_or((0, 1), |place| (place.byte(), place.line()));
        let empty = text.bytes().skip(byte as usize).take_while(|&byte| byte == b'\n').count();
        Row { line: line as usize + empty, cells }
    });
    rows.filter(|row| row.cells.as_slice().contains(char::is_alphanumeric))
}

/// The part of the text that is one list of numbers, if most of its digits are in one.
fn list_in<'a>(text: &'a str, numbered: &[&'a str]) -> Option<&'a str> {
    let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
    let half = digits(text) / 2;
    let holds_most = |part: &&str| 2 * part.len() > half && digits(part) > half;
    let is_nested = |part: &str| {
        let is_a_call = |(place, _): (usize, &str)| part[..place].ends_with(char::is_alphanumeric);
        part.contains(['[', '{']) || !part.match_indices('(').all(is_a_call)
    };
    let is_flat = |part: &&str| !is_nested(part) && !part.contains([':', '=']);
    let bracketed = |marks: (char, char)| insides(text, marks).filter(holds_most).find(is_flat);
    // A table of one game has a header that is as wide, and a list with no brackets may be wrapped.
    let is_alone = |line: &&str| {
        let line = without_r_index(line);
        let width = items(line).count();
        let alike = text.lines().filter(|other| {
            let count = items(other).count();
            let are_whole = || items(other).all(|item| whole(item).is_some());
            count >= width || (count > width.div_ceil(10) && are_whole())
        });
        let numbers = numbers_listed(line);
        numbers > 2 && 2 * numbers > width && alike.count() == 1 && !is_nested(line)
    };
    let with_its_end = |line: &'a str| {
        let rest = &text[offset_of(line, text)..];
        let are_games = |next: &str| items(next).all(|item| whole(item).is_some());
        let goes_on = line.ends_with(',') && rest.lines().nth(1).is_some_and(are_games);
        &rest[..rest.split_inclusive('\n').take(1 + usize::from(goes_on)).map(str::len).sum()]
    };
    let one_line = || numbered.iter().copied().find(holds_most).filter(is_alone).map(with_its_end);
    let vector = r_vector(text).filter(holds_most);
    vector.or_else(|| bracketed(('[', ']'))).or_else(|| bracketed(('(', ')'))).or_else(one_line)
}

/// A matrix shows its rows by `;`, as Julia's and MATLAB's `[26 3; 41 5]` does, or by their numbers.
fn width_of_matrix(list: &str) -> Option<usize> {
    let commas_are_decimal = is_parted_without_commas(list);
    let rows = list.split(';').filter(|row| has_digit(row)).take(ITEMS_TO_SHOW_A_SHAPE);
    let widths: Vec<usize> = rows.map(|row| items_on(row, commas_are_decimal).count()).collect();
    if widths.len() > 1 && widths.iter().all(|&width| width == widths[0]) {
        return Some(widths[0]);
    }
    let items = list.lines().flat_map(|line| items_on(without_r_index(line), commas_are_decimal));
    let numbers: Vec<f64> = items.filter_map(number).take(ITEMS_TO_SHOW_A_SHAPE).collect();
    let first = numbers.first().filter(|&&first| first <= 1.0)?;
    (2..=numbers.len() / 3).find(|&width| {
        let mut firsts = numbers.iter().step_by(width).zip(0..);
        firsts.all(|(&number, row)| number == first + f64::from(row))
    })
}

/// R begins each line with the place of its first item, which is always 1 in a loop's output.
fn r_vector(text: &str) -> Option<&str> {
    let text = &text[text.find("[1]")?..];
    let goes_on = |line: &&str| {
        (1..line.len()).contains(&without_r_index(line).len()) && !line.contains("[1]")
    };
    let start = text[..offset_of(text.lines().find(goes_on)?, text)].rfind("[1]")?;
    let last = text.lines().rfind(goes_on)?;
    Some(&text[start..offset_of(last, text) + last.len()])
}

fn insides(text: &str, (open, close): (char, char)) -> impl Iterator<Item = &str> {
    text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

/// Whether another list than this one is long enough to be the games.
fn has_rival(list: &str, text: &str) -> bool {
    let length = items(list).take(ITEMS_TO_SHOW_A_SHAPE).count();
    let least = (length / 2).clamp(2, 8).max(length / 4);
    let is_other = |other: &&str| !std::ptr::eq(*other, list);
    let first_lines = text.lines().filter_map(|line| line.trim_start().strip_prefix("[1] "));
    // A mean or a range, which R prints as a vector too, has fewer numbers.
    first_lines.filter(|line| numbers_listed(line) > 2).count() > 1
        || insides(text, ('[', ']')).filter(is_other).any(|other| numbers_listed(other) > least)
}

/// As under a table's header. One dash may stand for a game with no result.
fn is_ruled(line: &str) -> bool {
    line.chars().all(|c| "-= ".contains(c)) && line.trim().len() > 3
}

fn parts(list: &str) -> impl Iterator<Item = &str> {
    let parts = list.split(|c: char| c.is_whitespace() || (c != ',' && DELIMITERS.contains(&c)));
    parts.map(|part| part.trim_matches(','))
}

/// Whether something else parts the numbers, as in `26,0; 9,0`, so that a comma within one is decimal.
fn is_parted_without_commas(list: &str) -> bool {
    let numbers = parts(list).filter(|part| part.starts_with(|c: char| c.is_ascii_digit()));
    numbers.take(2).filter(|part| is_one_number(part)).count() == 2
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    items_on(list, is_parted_without_commas(list))
}

fn numbers_listed(list: &str) -> usize {
    items(list).filter_map(number).count()
}

fn items_on(line: &str, commas_are_decimal: bool) -> impl Iterator<Item = &str> {
    let items = parts(line).flat_map(move |part| {
        let is_whole = commas_are_decimal && part.contains(',') && is_one_number(part);
        part.split(move |c| c == ',' && !is_whole)
    });
    // NumPy prints `np.int64(23)`, and R writes `23L`.
    let bare = items.map(|item| item.split_once('(').map_or(item, |call| call.1));
    bare.map(|item| item.trim_end_matches('L')).filter(|item| !item.is_empty())
}

/// What follows R's `[26] `, which a notebook may print as a comment. `[[26]]` has a line to itself.
fn without_r_index(line: &str) -> &str {
    let is_index = |index: &str| index.parse::<u64>().is_ok();
    if line.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]")).is_some_and(is_index) {
        return "";
    }
    let printed = line.trim_start_matches([' ', '\t', '#', '>']);
    let parts = printed.strip_prefix('[').and_then(|rest| rest.split_once("] "));
    parts.filter(|(index, _)| is_index(index)).map_or(line, |(_, rest)| rest)
}

pub(super) fn bare(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || "\"'[]()".contains(c))
}

/// A decimal comma will do, unless it could part thousands.
pub(super) fn number(cell: &str) -> Option<f64> {
    let cell = bare(cell);
    let is_decimal = cell.split_once(',').is_some_and(|(_, fraction)| fraction.len() != 3);
    let number = if is_decimal { cell.replace(',', ".").parse() } else { cell.parse() };
    number.ok().filter(|number: &f64| number.is_finite())
}

/// A count, which may be written as `34.0` or `3.4e+01`.
pub(super) fn whole(cell: &str) -> Option<u64> {
    let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..1e15).contains(number);
    let short = cell.parse::<u32>().ok().map(u64::from);
    short.or_else(|| number(cell).filter(is_whole).map(|number| number as u64))
}
