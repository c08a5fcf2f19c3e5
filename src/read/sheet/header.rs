//! The rows that say what stands below them: a heading, and a header that names a table's columns.

use super::row::{Row, without_comment};
use crate::board::JumpKind;
use crate::plain_text::has_digit;
use crate::read::words::{self, Field};
use crate::read::{actions, number};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    /// Their kind if it is given, and their number.
    Jumps(Option<JumpKind>, Option<u32>),
    Rules,
    /// Special squares, labels or settings.
    NoJumps,
}

impl Heading {
    /// Reads "Ladders", "The snakes:", "1. Ladders (move up)", and "Ladders: 4" with its count.
    pub fn of(text: &str) -> Option<Self> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || ",;|\"*[]=-".contains(c));
        let (label, rest) = text.split_once([':', '(']).unwrap_or((text, ""));
        let rest = rest.trim_matches([' ', ')', ':', '*']);
        // Any higher number, or one before a single `Snake`, is more likely its square.
        let is_numbered = label.trim().ends_with(['s', 'S']) && !has_digit(rest);
        let unnumbered = || label.strip_prefix(['1', '2', '3'])?.strip_prefix(['.', ')']);
        let label = unnumbered().filter(|_| is_numbered).unwrap_or(label);
        if label.len() > 40 || label.contains(|c: char| c.is_ascii_digit() || ",;\t".contains(c)) {
            return None;
        }
        if rest.is_empty() {
            match words::plain(label).as_str() {
                "rules" | "houserules" => return Some(Self::Rules),
                "labels" | "words" | "settings" => return Some(Self::NoJumps),
                _ if actions::is_heading(label) => return Some(Self::NoJumps),
                _ => {}
            }
        }
        let kind = words::jumps_label(label).filter(|_| words::is_plain_label(label))?;
        let is_about_ends = |word: &String| {
            word == "go"
                || words::kind(word).is_some()
                || words::field(word).is_some_and(Field::is_end)
        };
        if let Ok(count) = number::whole(rest)
            && (kind.is_some() || !number::could_be_a_year(rest))
        {
            return label.trim().ends_with(['s', 'S']).then_some(Self::Jumps(kind, Some(count)));
        }
        // Without a colon, "Snakes and Ladders" is a title.
        let is_a_title =
            (words::parts(label).len() > 1 && !text.ends_with(':')) || !rest.is_empty();
        // After a colon these are a remark, and alone `move` could be a length.
        let gives_the_way =
            text.contains('(') && ["move up", "move down", "climb up"].contains(&rest);
        let says_more =
            has_digit(rest) || !(gives_the_way || words::parts(rest).iter().all(is_about_ends));
        (!says_more && (kind.is_some() || !is_a_title)).then_some(Self::Jumps(kind, None))
    }
}

/// Whether this is a bare "Ladders", which no program and no YAML would have on a line.
pub(super) fn stands_alone(text: &str) -> bool {
    text.chars().all(char::is_alphabetic)
        && matches!(Heading::of(text), Some(Heading::Jumps(Some(_), _)))
}

/// The names that pandas and R give to two columns that have none. The last two are for a named series.
const UNNAMED: [[&str; 2]; 5] = [["0", "1"], ["V1", "V2"], ["X1", "X2"], ["", "0"], ["", "x"]];
const MOST_COLUMNS: usize = 200;

pub(super) struct Header {
    pub names: Vec<String>,
    pub row: Row,
}

impl Header {
    /// The header that this row is, if it names a jump's end and one more field, and has no numbers.
    pub fn of(row: &Row) -> Option<Self> {
        let names = names(row);
        let has_values = names.iter().any(|name| number::is_numeric(name));
        (known_names(row) > 0 && !has_values).then(|| Self { names, row: row.clone() })
    }

    /// The columns that hold a jump's ends.
    pub fn end_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.names.len())
            .filter(|&column| words::field(&self.names[column]).is_some_and(Field::is_end))
    }
}

fn names(row: &Row) -> Vec<String> {
    let mut names = row.cells.clone();
    if let Some(last) = names.last_mut().filter(|last| !last.ends_with('#')) {
        *last = without_comment(last).trim().to_owned();
    }
    while names.last().is_some_and(String::is_empty) {
        names.pop();
    }
    // No jump starts on square 0, but the first of an array's lines may.
    let values = &names[usize::from(names.len() == 3 && names[0].is_empty())..];
    if row.line == 1 && UNNAMED.iter().any(|unnamed| values == unnamed) {
        names.splice(names.len() - 2.., ["from".to_owned(), "to".to_owned()]);
    }
    names
}

/// What a column holds, by its name in a header.
pub(super) fn field_named(name: &str) -> Option<Field> {
    words::field(name).or(words::is_message(name).then_some(Field::Label))
}

/// How many of a row's cells name fields, or 0 if that is too few for a header.
pub(super) fn known_names(row: &Row) -> usize {
    let is_code =
        |cell: &String| cell.contains(['{', '=', '(', '[']) && !cell.ends_with([']', ')']);
    let has_words = || row.cells.iter().any(|cell| cell.contains(char::is_alphabetic));
    if !(2..=MOST_COLUMNS).contains(&row.cells.len())
        || (row.line > 1 && !has_words())
        || row.is_comment()
    {
        return 0;
    }
    let fields: Vec<Field> = names(row).iter().filter_map(|name| field_named(name)).collect();
    // `ladders,snakes` is two headings, and `ladder,4,25` is a jump.
    let has_start =
        fields.iter().any(|field| matches!(field, Field::From | Field::Top | Field::RowName));
    let has_end =
        |&field: &Field| field.is_end() || matches!(field, Field::Jump | Field::Coordinate);
    let is_header = fields.len() >= 2 && has_start && fields.iter().any(has_end);
    if is_header && !row.cells.iter().any(is_code) { fields.len() } else { 0 }
}
