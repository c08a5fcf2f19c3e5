//! Jumps in a tree: as pairs, as a map, as records, or as an array.

use super::draft::{Draft, half_a_jump, not_squares, several_boards};
use super::tree::{Entry, Node, Value};
use super::typed::{Line, one_kind};
use super::{actions, frames, number, record, words};
use crate::board::{Jump, JumpKind};
use crate::error::Result;
use crate::limits;

/// `kind` is what the label above says that they are.
pub(super) fn read(draft: &mut Draft, node: &Node, kind: Option<JumpKind>) -> Result<()> {
    let first_special = draft.special.len();
    read_by_shape(draft, node, kind)?;
    draft.take_moves_as(kind, first_special);
    Ok(())
}

fn read_by_shape(draft: &mut Draft, node: &Node, kind: Option<JumpKind>) -> Result<()> {
    if let Some(records) = frames::records(node)? {
        return record::read_all(draft, &records, Some(kind));
    }
    match &node.value {
        _ if node.is_nothing() => Ok(()),
        _ if node.is_one_jump() => one_jump(draft, node, kind),
        _ if node.is_numeric() => Err(node.error("a list of jumps is needed here, like [[27, 5]]")),
        Value::Text { .. } => one_jump(draft, node, kind),
        Value::Map(entries) => entries.iter().try_for_each(|entry| read_entry(draft, entry, kind)),
        Value::List(items) if node.is_row() => match kind {
            Some(_) => Err(not_squares("bare or parallel lists of squares").on_line(node.line)),
            None => read_array(draft, items),
        },
        Value::List(items) => items.iter().try_for_each(|item| one_jump(draft, item, kind)),
    }
}

/// A list of two starts would otherwise pass for one jump.
pub(super) fn refuse_parallel(entry: &Entry) -> Result<()> {
    if entry.node.is_row() && words::end_named(&entry.key).is_some() {
        return Err(not_squares("parallel lists of starts and ends").on_line(entry.line));
    }
    Ok(())
}

/// `27: 5`, `snakes: …` or `first: {from: 27, to: 5}`.
pub(super) fn read_entry(draft: &mut Draft, entry: &Entry, kind: Option<JumpKind>) -> Result<()> {
    refuse_parallel(entry)?;
    under_key(draft, entry, kind).map_err(|error| error.on_line(entry.line))
}

fn under_key(
    draft: &mut Draft,
    Entry { key, line, node }: &Entry,
    kind: Option<JumpKind>,
) -> Result<()> {
    if let Some(named) = words::jumps_label(key) {
        return read(draft, node, one_kind(named, kind)?);
    }
    if !number::is_numeric(key) {
        words::check_kind(key)?;
        if node.is_one_jump() {
            return one_jump(draft, node, kind);
        }
        words::check_field(key)?;
    }
    let from = number::whole(key)?;
    // A map of every square may give nothing for those with no jump.
    let is_complete = draft.jumps.len() + 1 >= from as usize;
    let to = match node.as_text() {
        _ if node.is_nothing() && is_complete => from,
        _ if node.is_nothing() => return Err(half_a_jump(key)),
        Some(text) if actions::read_typed(draft, &format!("{from}: {text}"), *line)? => {
            return Ok(());
        }
        Some(_) => node.whole()?,
        None => {
            return Err(node.error("the square where the jump ends is needed here, as in {27: 5}"));
        }
    };
    draft.add_jump(Jump::new(from, to), kind, *line)
}

fn one_jump(draft: &mut Draft, node: &Node, kind: Option<JumpKind>) -> Result<()> {
    // A large board has thousands of plain pairs, which have no words to weigh.
    if let [from, to] = node.items()
        && let (Ok(from), Ok(to)) = (from.whole(), to.whole())
    {
        return draft.add_jump(Jump::new(from, to), kind, node.line);
    }
    let cells: Option<Vec<&str>> = node.items().iter().map(Node::as_text).collect();
    let cells =
        cells.ok_or_else(|| not_squares("coordinates and unlabelled lists").on_line(node.line))?;
    match (node.as_text(), node.entries()) {
        (Some(text), _) if actions::read_typed(draft, text, node.line)? => Ok(()),
        (Some(text), _) => {
            Line::several(text, node.line).iter().try_for_each(|line| line.add_to(draft, kind))
        }
        _ if !cells.is_empty() => Line::of_cells(&cells, node.line).add_to(draft, kind),
        _ if node.is_record() => record::read_all(draft, &[frames::record(node)?], Some(kind)),
        // The columns of a data frame that has no names. No jump starts on 0.
        (_, [from, to]) if from.key == "0" && to.key == "1" => {
            draft.add_jump(Jump::new(from.node.whole()?, to.node.whole()?), kind, node.line)
        }
        (_, [first, _, ..]) if number::is_numeric(&first.key) => {
            Err(several_boards("this list holds whole maps of jumps").on_line(node.line))
        }
        (_, entries) => entries.iter().try_for_each(|entry| read_entry(draft, entry, kind)),
    }
}

/// An array with the destination of each square.
///
/// No jump starts on the goal, so the last entry is the number of squares. That alone tells N
/// entries from square 1 apart from N + 1 from square 0.
pub(super) fn read_array(draft: &mut Draft, entries: &[Node]) -> Result<()> {
    const HINT: &str = "give each square its destination (itself if it has no jump), or list pairs";
    let Some(last) = entries.last() else { return Ok(()) };
    limits::SQUARES.check(entries.len() - 1)?;
    let count = entries.len() as u32;
    let goal = last.whole()?;
    if goal != count && goal != count - 1 {
        let goals = format!("{count} or {}, not {goal}", count - 1);
        let cause = format!("an array of {count} destinations must end with its goal, {goals}");
        return Err(last.error(&format!("{cause}, and offsets are not read")).with_hint(HINT));
    }
    let first_square = u32::from(goal == count);
    // A 0 for "no jump", or a lost entry, makes many squares seem to jump in one same way.
    let mut suspects = 0;
    for (from, entry) in (first_square..).zip(entries) {
        let to = entry.whole()?;
        if to != from {
            suspects += usize::from(to == 0 || to.abs_diff(from) == 1);
            draft.add_jump(Jump::new(from, to), None, entry.line)?;
        }
    }
    if suspects * 4 > entries.len().max(8) {
        let cause = "this array seems to have a 0 for no jump, or an entry too few or too many";
        return Err(entries[0].error(cause).with_hint(HINT));
    }
    draft.list_squares(first_square, goal, last.line)
}
