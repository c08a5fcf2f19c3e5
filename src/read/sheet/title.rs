//! The words around the jumps: a title above them, and notes below.
//!
//! What they say does not matter, but for a size. They are refused only for a shape or a place that
//! could make them a jump, a header, a heading or a setting.

use super::header::Header;
use super::row::Row;
use super::{list, setting};
use crate::board::Jump;
use crate::error::{Error, Result};
use crate::plain_text::{digit_runs, has_digit};
use crate::read::draft::{Draft, fault};
use crate::read::tree::Entry;
use crate::read::typed::{ARROWS, Line};
use crate::read::words::{self, Field};
use crate::read::{number, size, unknown};

/// What stands between the two squares of a typed jump. A dash is in many a title too.
const JOINTS: [&str; 4] = ["to", "->", "→", "-"];
/// What a title or a note may give a number, as in `Week: 2`. `docs/board-files.md` gives the same list.
const OF_SCHOOL: [&str; 26] = [
    "activity",
    "age",
    "chapter",
    "children",
    "class",
    "copies",
    "day",
    "form",
    "grade",
    "group",
    "lesson",
    "level",
    "minute",
    "page",
    "period",
    "pupil",
    "room",
    "set",
    "sheet",
    "student",
    "team",
    "term",
    "time",
    "unit",
    "week",
    "worksheet",
];
const DICE: [&str; 3] = ["die", "dice", "spinner"];
const COULD_BE_A_JUMP: &str = "could be a jump; put it among the others, or put # before it";

/// `separator` parts the squares of the typed list below, if there is one.
pub(super) fn read(draft: &mut Draft, rows: &[Row], separator: &str) -> Result<()> {
    doubt_jumps(draft, rows, separator);
    for row in rows {
        check_is_only_words(draft, row)?;
        let text = row.whole_text().replace('\t', " ");
        draft.take_title_sizes(&text, row.line);
        if draft.title.is_none() && text.contains(char::is_alphabetic) && !row.has_a_blank_to_fill()
        {
            draft.title = Some(row.as_a_phrase().trim_matches('"').to_owned());
        }
        draft.pass_over(format!("{} is taken as a title", row.quoted()), row.line);
    }
    Ok(())
}

/// `is_above_header` says that a table with no heading follows.
pub(super) fn read_note(
    draft: &mut Draft,
    rows: &[Row],
    is_above_header: bool,
    separator: &str,
) -> Result<()> {
    let Some(first) = rows.first() else { return Ok(()) };
    if !is_words(first, separator) {
        let refusal = first.refusal("stands apart from any table, and is not understood");
        return Err(refusal.with_hint("put it in one, or put # before it"));
    }
    let is_numbers = |row: &Row| !is_words(row, separator) && !number::is_a_whole_date(&row.text());
    let numbered = rows.iter().position(is_numbers);
    if numbered.is_some() || is_above_header {
        return Err(unknown_heading(&rows[numbered.unwrap_or(rows.len()) - 1]));
    }
    doubt_jumps(draft, rows, "");
    for row in rows {
        check_is_only_words(draft, row)?;
        draft.doubt_sizes_in(&row.whole_text(), row.line);
        draft.pass_over(format!("{} is taken as a note", row.quoted()), row.line);
    }
    Ok(())
}

/// Whether a row is words, and is not shaped like the jumps, whose squares `separator` parts.
pub(super) fn is_words(row: &Row, separator: &str) -> bool {
    let text = row.text();
    let could_be_a_jump = |line: &Line| {
        let is_misspelt = || line.strangers.iter().any(|word| words::check_kind(word).is_err());
        let names_a_kind = (line.kinds.len() == 1 && !pairs(&text, &JOINTS).is_empty())
            || (line.strangers.len() == 1 && is_misspelt());
        !line.numbers.is_empty()
            && (line.strangers.is_empty() || (line.numbers.len() >= 2 && names_a_kind))
    };
    let pieces = pieces(row, separator);
    let is_cut_alike = pieces.len() == 2 || (pieces.len() > 2 && !separator.trim().is_empty());
    // "Updated" may have a date beside it, but the date beside "Ladder" was typed as `4-25`.
    let may_be_dated = words::jumps_label(&text).is_none();
    let is_damaged = |piece: &String| {
        number::damage(piece).is_some() && !(may_be_dated && number::is_a_whole_date(piece))
    };
    text.contains(char::is_alphabetic)
        && !pieces.iter().any(is_damaged)
        && number::damage(&text).is_none()
        && !(is_cut_alike && pieces.iter().any(|piece| number::is_numeric(piece)))
        && !Line::several(&text, row.line).iter().any(could_be_a_jump)
}

/// The numbers in a text that one of these joins.
fn pairs(text: &str, joints: &[&str]) -> Vec<Jump> {
    let numbers: Vec<&str> = digit_runs(text).collect();
    let from_first = text.trim_start_matches(|c: char| !c.is_ascii_digit());
    let gaps = from_first.split(|c: char| c.is_ascii_digit()).filter(|gap| !gap.is_empty());
    let pair = |(ends, gap): (&[&str], &str)| {
        let gap = gap.replace(ARROWS, "→").replace('\u{fe0f}', "");
        let is_joined = gap.split_whitespace().any(|word| joints.contains(&word));
        is_joined.then_some(Jump::new(ends[0].parse().ok()?, ends[1].parse().ok()?))
    };
    numbers.windows(2).zip(gaps).filter_map(pair).collect()
}

/// If the board has no ladders, "Kindness: 4 to 25" is one. Likewise for chutes.
fn doubt_jumps(draft: &mut Draft, rows: &[Row], separator: &str) {
    // One dash is a range of ages or classes, unless the jumps are written with dashes too.
    let with_dashes = rows.iter().filter(|row| !pairs(&row.text(), &["-"]).is_empty()).count();
    let dash = if with_dashes > 1 { "-" } else { "" };
    let joints = [&JOINTS[..3], &[dash, separator.trim()]].concat();
    for row in rows {
        for kind in pairs(&row.text(), &joints).into_iter().map(|pair| pair.kind()) {
            if draft.jump_doubts.iter().all(|doubt| doubt.0 != kind) {
                draft.jump_doubts.push((kind, row.refusal(COULD_BE_A_JUMP)));
            }
        }
    }
}

/// The row as it would be cut if it were one of the jumps.
fn pieces(row: &Row, separator: &str) -> Vec<String> {
    let text = row.text();
    let is_one_cell =
        text.starts_with('"') && text.ends_with('"') && text.matches('"').count() == 2;
    let pieces: Vec<&str> = match separator.trim_matches(' ') {
        _ if row.delimiter != ' ' && separator.starts_with(row.delimiter) => {
            row.cells.iter().map(String::as_str).collect()
        }
        _ if is_one_cell => vec![&text],
        "" => text.split_whitespace().collect(),
        word if word.contains(char::is_alphabetic) => text.split(separator).collect(),
        mark => text.split(mark).collect(),
    };
    let bare = pieces.into_iter().map(|piece| piece.trim_matches([' ', '"']));
    bare.filter(|piece| !piece.is_empty()).map(str::to_owned).collect()
}

/// A title has no numbers in the cells where the rows below have their squares.
pub(super) fn check_above_table(rows: &[Row], header: &Header) -> Result<()> {
    let has_squares = |row: &&Row| {
        let ends = header.end_columns().filter_map(|column| row.cells.get(column));
        ends.filter(|cell| number::is_numeric(cell)).count() >= 2 || is_typed_jump(row, "")
    };
    rows.iter().find(has_squares).map_or(Ok(()), |row| Err(row.refusal(COULD_BE_A_JUMP)))
}

/// `12-03` is more likely a date, unless the jumps below are written that way.
fn is_typed_jump(row: &Row, separator: &str) -> bool {
    let text = row.text();
    let has_arrow = !pairs(&text, &JOINTS[..3]).is_empty();
    let is_one = |line: &Line| {
        line.is_jump() || (has_arrow && line.kinds.len() == 1 && line.numbers.len() >= 2)
    };
    Line::several(&text, row.line).iter().all(is_one)
        && (separator.trim() == "-" || !number::could_be_a_date(&text))
}

/// With no heading between them, a title must not be cut as the jumps are: it could be their header.
pub(super) fn check_above_list(rows: &[Row], list: &[Row], has_heading: bool) -> Result<()> {
    let separator = list::separator(list);
    match rows.iter().position(|row| is_typed_jump(row, &separator)) {
        Some(0) => return Err(rows[0].refusal(COULD_BE_A_JUMP)),
        Some(place) => return Err(unknown_heading(&rows[place - 1])),
        None => {}
    }
    let Some(first) = list.first().filter(|_| !has_heading) else { return Ok(()) };
    let is_spaced = separator.trim().is_empty();
    for row in rows {
        let pieces = pieces(row, &separator);
        let is_cut_alike = if is_spaced {
            pieces.len() == self::pieces(first, &separator).len()
        } else {
            pieces.len() >= 2 || row.indent() > first.indent()
        };
        let is_last = row.line == rows[rows.len() - 1].line;
        let is_adjacent = is_last && !(is_spaced && first.is_after_gap);
        let cells = if is_spaced { 1 } else { pieces.len() };
        let has_square = pieces.iter().take(cells).any(|piece| number::is_numeric(piece));
        let is_damaged = pieces.iter().any(|piece| number::is_spreadsheet_error(piece))
            || (separator.trim() == ":" && row.text() == number::A_TIME);
        if is_damaged || (is_cut_alike && has_square) || begins_as_a_jump(row) {
            let damage = pieces.iter().chain([&row.text()]).find_map(|piece| number::damage(piece));
            let refusal = row.refusal("could be a damaged jump; correct it, or put # before it");
            return Err(damage.unwrap_or(refusal).on_line(row.line));
        }
        let could_be_header =
            is_cut_alike && is_adjacent && !separator.contains(char::is_alphabetic);
        if could_be_header || reorders_columns(row) {
            let slip = pieces.iter().try_for_each(|name| words::check_field(name));
            slip.map_err(|error| error.on_line(row.line))?;
            return Err(row.refusal("could be a header, and is not understood; name the columns from and to, or put # before a title"));
        }
        if is_last && (row.text().ends_with(':') || words::check_kind(&row.text()).is_err()) {
            return Err(unknown_heading(row));
        }
    }
    Ok(())
}

fn unknown_heading(row: &Row) -> Error {
    let slip = words::check_kind(&row.text()).err().map(|error| error.on_line(row.line));
    let hint = "write Ladders, Chutes or Special squares, or put # before it";
    slip.unwrap_or(row.refusal("is not a known heading, and has numbers under it").with_hint(hint))
}

/// "25 from 4" does, and "12 March 2024" does not.
fn begins_as_a_jump(row: &Row) -> bool {
    let text = row.text();
    let is_short = |line: &Line| {
        line.numbers.len() == 2 && line.numbers.iter().all(|number| number.len() <= 3)
    };
    text.starts_with(|c: char| c.is_ascii_digit())
        && Line::several(&text, row.line).iter().all(is_short)
}

/// Whether its words name a few columns, other than a start and then an end.
pub(super) fn reorders_columns(row: &Row) -> bool {
    let fields: Option<Vec<Field>> =
        words::parts(&row.whole_text()).iter().map(|name| words::field(name)).collect();
    let mut fields = fields.filter(|fields| fields.len() <= 3).unwrap_or_default();
    fields.retain(|field| !matches!(field, Field::Kind | Field::RowName));
    let is_a_jump = || Line::several(&row.whole_text(), row.line).iter().all(Line::is_jump);
    fields.len() >= 2 && fields != [Field::From, Field::To] && !is_a_jump()
}

/// Refuses code, and a setting that is not known. Any other number can only cast doubt on the size.
fn check_is_only_words(draft: &mut Draft, row: &Row) -> Result<()> {
    let text = row.text();
    // A program may have a list of jumps in it, and others that it makes by itself.
    if text.ends_with(['{', '}']) || ["==", ");", "()"].iter().any(|mark| text.contains(mark)) {
        return Err(fault(row.line, "this seems to be a program, and not a board file"));
    }
    let is_of_school = |word: &String| {
        [word, word.trim_end_matches('s')].iter().any(|word| OF_SCHOOL.contains(word))
    };
    let said = words::without_padding(&text);
    if !text.contains(char::is_alphabetic) || said.last().is_some_and(is_of_school) {
        return Ok(());
    }
    // "Board: 12" may give a side.
    let is_of_the_board = said.iter().all(|word| word.starts_with("dim"));
    let names_a_square = said.iter().any(|word| word == "square");
    for number in digit_runs(&text).flat_map(str::parse) {
        if is_of_the_board || (number > 100 && (size::is_usual(number) || names_a_square)) {
            draft.doubt_number(&text, number, row.line);
        }
    }
    if setting::entry(row).is_some_and(|(entry, _)| could_be_a_setting(&entry, &said)) {
        let hint = "write it as one that is known, like `die: d4`, or put # before it";
        return Err(row.refusal("could be a setting").with_hint(hint));
    }
    Ok(())
}

/// `said` has the words of its whole line.
fn could_be_a_setting(Entry { key, node, .. }: &Entry, said: &[String]) -> bool {
    let value = node.as_text().unwrap_or_default();
    let has_unknown_name = setting::is_a_name(key)
        && !has_digit(key)
        && !said.is_empty()
        && !unknown::is_harmless(key);
    // "Counting: 1-20" is a title, and "Spinner: 1-4" is not.
    let is_a_topic =
        !pairs(value, &JOINTS).is_empty() && !said.iter().any(|word| DICE.contains(&word.as_str()));
    // A spreadsheet makes a date of that `1-4`.
    let is_a_dated_die =
        DICE.contains(&words::plain(key).as_str()) && number::is_a_whole_date(value);
    let could_be_one = has_unknown_name
        && !is_a_topic
        && size::in_words(value).is_empty()
        && unknown::could_matter(value)
        && !number::could_be_a_year(value);
    could_be_one || is_a_dated_die
}

#[test]
fn the_docs_give_all_that_a_title_may_number() {
    let page = include_str!("../../../docs/board-files.md");
    assert!(OF_SCHOOL.iter().all(|name| page.contains(&format!("`{name}`"))));
}
