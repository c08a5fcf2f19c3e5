//! Typed lists, a jump a line, and arrays with no brackets.

use std::collections::HashMap;

use super::row::Row;
use super::split::DELIMITERS;
use crate::board::{Jump, JumpKind};
use crate::error::Result;
use crate::plain_text::quoted;
use crate::read::draft::{Draft, fault, several_boards};
use crate::read::tree::Node;
use crate::read::typed::Line;
use crate::read::{jump_list, number, size, words};

const MOST_PLAYERS_OR_ROWS: usize = 12;
const SHORTEST_COLUMN: usize = 4;

/// Where a list with no heading begins: at the first row that has numbers, and no words but its name.
pub(super) fn start(rows: &[Row]) -> usize {
    let is_numbers = |line: &Line| {
        (line.strangers.is_empty() && !line.numbers.is_empty())
            || (line.has_row_name() && line.numbers.len() == 2)
    };
    rows.iter()
        .position(|row| Line::several(&row.text(), row.line).iter().all(is_numbers))
        .unwrap_or(rows.len())
}

/// What parts the squares of a list's first jump: a comma, `-`, ` to `, or a space.
pub(super) fn separator(rows: &[Row]) -> String {
    let of_row = |row: &Row| {
        let text = row.text();
        let jump =
            Line::several(&text, row.line).into_iter().find(|line| line.numbers.len() >= 2)?;
        let text = &jump.text;
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| text.contains(delimiter));
        let is_digit = |c: char| c.is_ascii_digit();
        let numbered = text.trim_end_matches(|c| !is_digit(c));
        let between = numbered.trim_end_matches(is_digit).rsplit(is_digit).next()?;
        Some(delimiter.map_or(between.to_owned(), String::from))
    };
    rows.iter().find_map(of_row).unwrap_or_else(|| ",".into())
}

/// Gives the count that the list begins with, and its line. `kind` is what its heading calls the jumps.
pub(super) fn read(
    draft: &mut Draft,
    rows: &[Row],
    kind: Option<JumpKind>,
) -> Result<Option<(u32, usize)>> {
    if let [first, rest @ ..] = rows
        && kind.is_none()
        && number::could_be_a_date(&first.text())
        && !rest.is_empty()
        && separator(rest).trim() != "-"
    {
        return Err(first.refusal(
            "could be a date or a jump; write it as the other jumps are, or put # before it",
        ));
    }
    let mut lines = lines_of(rows);
    if kind.is_none() && is_array(&lines) {
        let mut entries = Vec::new();
        for line in &lines {
            entries.extend(line.numbers.iter().map(|text| Node::text(text, false, line.number)));
        }
        return jump_list::read_array(draft, &entries).map(|()| None);
    }
    let mut count = None;
    let is_a_count = |line: &Line| line.is_only_numbers() && line.numbers.len() == 1;
    if lines.first().is_some_and(is_a_count) {
        let first = lines.remove(0);
        let number =
            number::whole(&first.numbers[0]).map_err(|error| error.on_line(first.number))?;
        count = Some((number, first.number));
        if let Some(second) = lines.iter().find(|line| is_a_count(line)) {
            let doubt = format!("{} is a second count, or half a jump", quoted(&second.text));
            let hint = "put the headings Snakes and Ladders in place of the counts";
            return Err(fault(second.number, doubt).with_hint(hint));
        }
    }
    drop_row_names(&mut lines, kind)?;
    let before = draft.jumps.len();
    for line in &lines {
        line.add_to(draft, kind)?;
    }
    if kind.is_none() && count.is_none() && lines.first().is_some_and(Line::is_only_numbers) {
        let is_unlike = rows.len() > 2 && separator(rows).trim() != separator(&rows[1..]).trim();
        refuse_pair_of_counts(draft, before, is_unlike)?;
    }
    Ok(count)
}

/// Another program's input may also begin with its players, its rows or its size.
fn refuse_pair_of_counts(draft: &Draft, before: usize, is_unlike: bool) -> Result<()> {
    let Some((&(first, line), rest)) = draft.jumps[before..].split_first() else { return Ok(()) };
    let count = |kind: JumpKind| rest.iter().filter(|(jump, _)| jump.kind() == kind).count() as u32;
    let [chutes, ladders] = JumpKind::BOTH.map(count);
    let are_counts = [Jump::new(chutes, ladders), Jump::new(ladders, chutes)].contains(&first);
    let ends = rest.iter().map(|(jump, _)| jump.from.max(jump.to).number());
    let Some(highest) = ends.max() else { return Ok(()) };
    let low = first.from.min(first.to).number();
    let high = first.from.max(first.to).number();
    let could_be_size = highest <= high && (size::is_usual(high) || first.to.index() == rest.len());
    let could_be_counts = high as usize <= rest.len().max(MOST_PLAYERS_OR_ROWS);
    // A short ladder from square 1 is common, and so only one to 100 or beyond is doubted.
    let is_a_range = could_be_size && first.from.number() == 1 && high >= 100;
    // They would be the sides of a nearly square board, with the highest square in its top two rows.
    let would_fit = low.checked_sub(highest.div_ceil(high.max(1))).is_some_and(|spare| spare < 2);
    let are_sides = high - low <= low / 2 && would_fit && !draft.has_size() && !draft.names_ends;
    let is_anothers = draft.is_import && (could_be_counts || could_be_size || is_unlike);
    if are_counts || is_a_range || are_sides || is_anothers {
        let doubt = format!("{first} could be a jump, or give counts or the size");
        return Err(fault(line, doubt).with_hint("remove it, or put the header from,to above it"));
    }
    Ok(())
}

pub(super) fn begins_with_array(rows: &[Row]) -> bool {
    is_array(&lines_of(&rows[..rows.len().min(SHORTEST_COLUMN)]))
}

fn lines_of(rows: &[Row]) -> Vec<Line> {
    rows.iter().flat_map(|row| Line::several(&row.text(), row.line)).collect()
}

/// Long rows of numbers, or one long column.
fn is_array(lines: &[Line]) -> bool {
    let is_column =
        lines.len() >= SHORTEST_COLUMN && lines.iter().all(|line| line.numbers.len() == 1);
    lines.iter().all(Line::is_only_numbers)
        && (is_column || lines.first().is_some_and(|line| line.numbers.len() > 4))
}

/// Drops a first column that only names the rows: every row has one word, or counts on by one.
fn drop_row_names(lines: &mut [Line], heading: Option<JumpKind>) -> Result<()> {
    if lines.len() < 2 {
        return Ok(());
    }
    if lines.iter().all(|line| line.has_row_name() && line.numbers.len() == 2) {
        let mut kinds = HashMap::new();
        let mut all_go_up = true;
        for line in lines.iter_mut() {
            let name = line.strangers.remove(0);
            let checked = words::check_kind(&name).and(words::check_row_name(&name));
            checked.map_err(|error| error.on_line(line.number))?;
            // A word that is both a chute's and a ladder's names no row and no kind.
            let goes_up =
                number::whole(&line.numbers[0]).ok() < number::whole(&line.numbers[1]).ok();
            all_go_up &= goes_up;
            if *kinds.entry(name.to_lowercase()).or_insert(goes_up) != goes_up && kinds.len() > 1 {
                return Err(several_boards("the first column sorts the jumps").on_line(line.number));
            }
        }
        let names_kinds = heading.is_none() && (2..lines.len()).contains(&kinds.len());
        if names_kinds && all_go_up {
            let doubt = "the first column has several kinds of jump, but all of them go up";
            let hint = "give each jump's start first, or else remove that column";
            return Err(fault(lines[0].number, doubt).with_hint(hint));
        }
        return Ok(());
    }
    let row = |line: &Line| match &line.numbers[..] {
        [name, from, to] => {
            Some([name, from, to].map(|text| number::whole(text).unwrap_or(u32::MAX)))
        }
        _ => None,
    };
    let Some(rows) = lines.iter().map(row).collect::<Option<Vec<_>>>() else { return Ok(()) };
    let counts_on = |index: usize| {
        let starts_again = rows[index][0] == 1 && lines[index].kinds != lines[index - 1].kinds;
        rows[index][0].wrapping_sub(1) == rows[index - 1][0] || starts_again
    };
    let could_be_lengths = rows.iter().all(|row| row[0].abs_diff(row[1]) == row[2]);
    if rows[0][0] <= 1 && (1..rows.len()).all(counts_on) && !could_be_lengths {
        for line in lines.iter_mut() {
            line.numbers.remove(0);
        }
    }
    Ok(())
}
