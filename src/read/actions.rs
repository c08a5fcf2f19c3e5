//! Special squares, labels and paint, in each way that they are written.

use super::draft::{Draft, fault};
use super::tree::{Entry, Node};
use super::typed::Line;
use super::{number, words};
use crate::board::{Action, Colour, Special, Square, read_squares};
use crate::error::{Error, Result};
use crate::limits;
use crate::plain_text::{digit_runs, has_digit, quoted};

/// Of two dice.
const HIGHEST_ROLL: u32 = 12;
/// After a square's number, these show that an action is meant.
const ACTION_WORDS: &[&str] =
    &["again", "back", "forward", "go", "lose", "miss", "skip", "turn", "turns", "wait"];

/// `special`, `Special squares` or `actions`.
pub(super) fn is_heading(name: &str) -> bool {
    let name = words::plain(name);
    let rest = name.strip_prefix("special").or(name.strip_prefix("action"));
    rest.is_some_and(|rest| ["", "s"].contains(&rest) || words::is_place(rest))
}

/// Whether a list or a map is empty or numbers some square, as `["roll", "move"]` does not.
pub(super) fn could_list_squares(node: &Node) -> bool {
    fn is_numbered(node: &Node) -> bool {
        node.as_text().is_some_and(|text| has_digit(text) && !text.starts_with('#'))
            || node.items().iter().any(is_numbered)
            || node.entries().iter().any(|entry| has_digit(&entry.key) || is_numbered(&entry.node))
    }
    let is_empty = node.items().is_empty() && node.entries().is_empty();
    node.as_text().is_none() && !node.is_row() && (is_empty || is_numbered(node))
}

fn squares(text: &str) -> Result<Vec<u32>> {
    let squares = read_squares(text, |square| number::whole(square).map(Square::new))?;
    Ok(squares.into_iter().map(Square::number).collect())
}

/// Numbers and ranges, as the items of a list or as one text.
fn squares_in(nodes: &[Node]) -> Result<Vec<u32>> {
    let mut all = Vec::new();
    for node in nodes {
        match node.as_text().filter(|text| text.contains("..") || text.contains(',')) {
            Some(text) => all.extend(squares(text)?),
            None => all.push(node.whole()?),
        }
        limits::LISTED_SQUARES.check(all.len())?;
    }
    Ok(all)
}

fn add(draft: &mut Draft, squares: &[u32], special: &Special, line: usize) -> Result<()> {
    squares.iter().try_for_each(|&square| draft.add_special(square, special.clone(), line))
}

pub(super) fn read_entry(draft: &mut Draft, Entry { key, node, line }: &Entry) -> Result<()> {
    let hint =
        || node.error(&format!("write the action of {} as text, like \"miss\"", quoted(key)));
    let text = node.as_text().ok_or_else(hint)?;
    add(draft, &squares(key)?, &text.parse()?, *line)
}

/// The words before a text's first number and the rest, if those words only say "on square".
fn introduced(text: &str) -> Option<(Vec<String>, &str)> {
    let (before, numbered) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let before = words::parts(before);
    before.iter().all(|word| word == "on" || words::is_place(word)).then_some((before, numbered))
}

/// Reads `22 go back 3`, `Square 19: miss a turn` or `5, 9: repeat`, and says whether it was one.
pub(super) fn read_typed(draft: &mut Draft, text: &str, line: usize) -> Result<bool> {
    let Some((_, numbered)) = introduced(text) else { return Ok(false) };
    let is_in_list = |c: char| c.is_ascii_digit() || c == ',' || c == ' ';
    let length = numbered.replace("..", ",,").find(|c| !is_in_list(c)).unwrap_or(numbered.len());
    let mut list = &numbered[..length];
    // In `30 1/3 forward 4`, the last number belongs to the action.
    if numbered[length..].starts_with(['/', '%']) {
        list = list.trim_end_matches(|c: char| c.is_ascii_digit());
    }
    let is_a_jump = || Line::several(text, line).iter().all(|line| line.strangers.is_empty());
    let squares = squares(list.trim_end_matches([',', ' '])).ok();
    let Some(squares) = squares.filter(|_| !is_a_jump()) else { return Ok(false) };
    let after = &numbered[list.len()..];
    let point = after.strip_prefix(". ").or(after.strip_prefix(") "));
    match point {
        Some(point) if point.parse::<Special>().is_ok() => {
            let doubt = format!("{} could be a square, or a point in a list", quoted(text));
            return Err(
                fault(line, doubt).with_hint(format!("for a square, write `{list}: {point}`"))
            );
        }
        Some(point) if list.len() == 1 && point.starts_with(char::is_alphabetic) => {
            return Ok(false);
        }
        _ => {}
    }
    let is_a_joint = |c: char| c.is_whitespace() || ":=->–→;,|\"".contains(c);
    let action = point.unwrap_or(after).trim_matches(is_a_joint);
    // A spreadsheet may have the action's number in a cell of its own.
    let special = match action.split_once([',', ';', '\t']) {
        Some((words, amount)) if number::is_numeric(amount) && !has_digit(words) => {
            with_amount(words, Some(amount.trim()))
        }
        _ => action.parse(),
    };
    let said = words::parts(action);
    let is_meant = said.iter().any(|word| ACTION_WORDS.contains(&word.as_str()))
        && (said.len() > 1 || said[0] == "wait")
        && words::jumps_label(action).is_none();
    if special.is_err() && !is_meant {
        return Ok(false);
    }
    let added = special.and_then(|special| add(draft, &squares, &special, line));
    added.map(|()| true).map_err(|error| error.on_line(line))
}

/// Reads `Miss a turn: 12 and 50`, and says whether it was one.
pub(super) fn read_before_squares(draft: &mut Draft, entry: &Entry) -> Result<bool> {
    let Entry { key, node, line } = entry;
    let text = node.as_text().unwrap_or_default().trim_end_matches('.');
    let Some((before, list)) = introduced(text) else { return Ok(false) };
    let is_a_list = has_digit(list)
        && list.replace(" and ", ",").chars().all(|c| c.is_ascii_digit() || " ,&".contains(c));
    let Some(special) = key.parse::<Special>().ok().filter(|_| is_a_list) else { return Ok(false) };
    let squares: Vec<u32> = digit_runs(text).map(number::whole).collect::<Result<_>>()?;
    if squares.iter().all(|&square| square <= HIGHEST_ROLL)
        && !before.iter().any(|word| words::is_place(word))
    {
        let doubt = format!("{} could name a square, a roll or an amount", quoted(text));
        return Err(fault(*line, doubt).with_hint("for a square, put `square` before it"));
    }
    add(draft, &squares, &special, *line).map(|()| true)
}

/// An action whose number may stand apart, as `back` and `3` do.
pub(super) fn with_amount(action: &str, amount: Option<&str>) -> Result<Special> {
    let Some(amount) = amount.filter(|amount| !digit_runs(action).eq([*amount])) else {
        return action.parse();
    };
    let amount = number::whole(amount)?;
    if words::plain(action) == "wait" {
        return Err(Error::board(format!(
            "{} with {amount} could be `miss {amount}`, which loses turns, or `wait {amount}`, which waits for that roll; write one of those",
            quoted(action)
        )));
    }
    // In "wait a turn", the number goes before the unit, without which it would be a roll.
    let in_turns =
        action.rsplit_once([' ', '_']).filter(|end| words::plain(end.1).starts_with("turn"));
    let (verb, unit) = in_turns.unwrap_or((action, ""));
    format!("{verb} {amount} {unit}").trim_end().parse()
}

/// Reads `miss_turn = [8]` or `go_back = {22 = 3}`, and says whether it was one.
pub(super) fn read_named(draft: &mut Draft, Entry { key, node, line }: &Entry) -> Result<bool> {
    let mut name = words::parts(key);
    name.retain(|word| !words::is_place(word));
    name.extend(digit_runs(key).map(str::to_owned));
    let name = name.join(" ");
    let each = |entry: &Entry| {
        let special: Special = with_amount(&name, Some(entry.node.as_text()?)).ok()?;
        Some((squares(&entry.key).ok()?, special, entry.line))
    };
    let by_square: Vec<_> =
        node.entries().iter().map(each).collect::<Option<_>>().unwrap_or_default();
    for (squares, special, line) in &by_square {
        add(draft, squares, special, *line)?;
    }
    let names_squares = words::parts(key).iter().any(|word| words::is_place(word));
    let listed = if names_squares && node.is_numeric() { node.one_or_many() } else { node.items() };
    let (Ok(special), Ok(squares)) = (name.parse::<Special>(), squares_in(listed)) else {
        return Ok(!by_square.is_empty());
    };
    // `extra_turn = [6]` is as likely to name a roll.
    let could_be_rolls = !names_squares
        && special.actions().eq([Action::Again])
        && squares.iter().all(|&square| square <= 6);
    if squares.is_empty() || could_be_rolls {
        return Ok(!by_square.is_empty());
    }
    add(draft, &squares, &special, *line).map(|()| true)
}

pub(super) fn read_labels(draft: &mut Draft, node: &Node) -> Result<()> {
    for Entry { key, node, line } in node.entries().iter().filter(|entry| !entry.node.is_nothing())
    {
        let (Ok(squares), Some(label)) = (squares(key), node.as_text()) else {
            let hint = "stands among the labels, and is not a square with its words";
            return Err(fault(*line, format!("{} {hint}", quoted(key))));
        };
        let labelled = |square| (Square::new(square), label.to_owned(), *line);
        draft.labels.extend(squares.into_iter().map(labelled));
        limits::LISTED_SQUARES.check(draft.labels.len())?;
    }
    Ok(())
}

pub(super) fn read_paint(draft: &mut Draft, node: &Node) -> Result<()> {
    for Entry { key, node, line } in node.entries() {
        let painted =
            key.parse::<Colour>().and_then(|colour| Ok((colour, squares_in(node.one_or_many())?)));
        let (colour, squares) = painted.map_err(|error| error.on_line(*line))?;
        draft.paint.extend(squares.into_iter().map(|square| (Square::new(square), colour, *line)));
        limits::LISTED_SQUARES.check(draft.paint.len())?;
    }
    Ok(())
}
