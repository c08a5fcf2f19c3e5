//! The keys that have one value: the name, the size and the rules.

use super::draft::{About, Draft, not_squares, several_boards};
use super::tree::{Entry, Node, Value};
use super::words::Setting;
use super::{number, words};
use crate::board::{Grid, Roll, rolls_of};
use crate::error::{Error, Result};
use crate::plain_text::quoted;
use crate::rules::{Rule, Shape, decimal_comma};

/// The newest version of the board file.
const FORMAT: u32 = 3;

/// Reads a key that has one value, and says whether it was one.
pub(super) fn read(draft: &mut Draft, entry: &Entry, is_among_rules: bool) -> Result<bool> {
    let Entry { key, node, .. } = entry;
    // No board is this many squares wide, but many are this many pixels.
    let is_a_side = words::parts(key).iter().any(|word| word == "width" || word == "height");
    let is_in_pixels = is_a_side && node.whole().is_ok_and(|side| side > 60);
    let loose = || words::loose_setting(key).filter(|_| node.whole().is_ok());
    let Some(setting) = words::setting(key).or_else(loose).filter(|_| !is_in_pixels) else {
        return Ok(false);
    };
    if !node.is_nothing() {
        set(draft, setting, key, node).map_err(|error| error.on_line(node.line))?;
        draft.settings.push((setting, node.line));
    }
    let unusual = rolls_of(&draft.rules.roll_again).filter_map(Roll::pips).find(|&roll| roll != 6);
    match unusual.filter(|_| !is_among_rules && Some(setting) == words::setting("roll_again")) {
        Some(roll) => Err(node.error(&format!(
            "{} could name a roll of {roll} or square {roll}; for a roll, put it under [rules], \
             and if square {roll} is meant, write {roll} = \"again\" under [special]",
            quoted(key)
        ))),
        None => Ok(true),
    }
}

fn set(draft: &mut Draft, setting: Setting, key: &str, node: &Node) -> Result<()> {
    // R writes each single value as a list of one.
    let single = if let [only] = node.items() { only } else { node };
    let is_a_list = || Error::board(format!("{} takes one value, not a list", quoted(key)));
    let text = single.as_text().ok_or_else(is_a_list);
    let is_start = Some(setting) == words::setting("start");
    let is_same_start = is_start && single.whole() == Ok(draft.rules.start.number());
    match setting {
        Setting::Squares => {
            // As in `10x10 (100 squares)`.
            for size in text?.trim_end_matches(')').split('(') {
                set_size(draft, key, size.trim().trim_end_matches("squares"))?;
            }
        }
        Setting::Rows => agree(&mut draft.rows, key, single.whole()?)?,
        Setting::Columns => agree(&mut draft.columns, key, single.whole()?)?,
        _ if let Some(earlier) = draft.line_of(&[setting]).filter(|_| !is_same_start) => {
            let evidence = format!("{} gives again what line {earlier} gave", quoted(key));
            return Err(several_boards(&evidence));
        }
        Setting::Format => check_format(single.whole()?)?,
        Setting::Name => {
            let name = text?;
            draft.take_title_sizes(name, node.line);
            draft.name = Some(name.to_owned());
        }
        Setting::Description => draft.description = Some(text?.to_owned()),
        // One text, or a list with a text for each point.
        Setting::RulesText => {
            let lines: Option<Vec<&str>> = node.one_or_many().iter().map(Node::as_text).collect();
            let lines = lines.ok_or_else(|| Error::board("rules_text must be text"))?;
            draft.rules_text = Some(lines.join("\n"));
        }
        Setting::Rule(rule) => {
            let mut value = rule_text(rule, node)?.map_or(text.map(str::to_owned), Ok)?;
            // Releases before 2.0 wrote such dice, and what they stored must open.
            if matches!(rule.shape, Shape::Die | Shape::Dice)
                && draft.line_of(&[Setting::Format]).is_some()
                && let Some(weight) = value.split(';').find_map(decimal_comma)
            {
                let reading = format!("{} is read as a weight and then a face", quoted(&weight));
                draft.notice(
                    format!("{reading}; write one weight with a point"),
                    node.line,
                    About::Value,
                );
                value = value.replace(',', ", ");
            }
            (rule.read)(&mut draft.rules, &value)?;
        }
    }
    Ok(())
}

fn set_size(draft: &mut Draft, key: &str, size: &str) -> Result<()> {
    if size.contains(['x', 'X', '×']) {
        let grid: Grid = size.parse().map_err(|error: Error| Error::board(error.to_string()))?;
        agree(&mut draft.rows, key, grid.rows())?;
        return agree(&mut draft.columns, key, grid.columns());
    }
    let squares = number::whole(size)?;
    // `grid_size: 10` beside 100 squares is the side.
    draft.squares.take_if(|side| side.checked_pow(2) == Some(squares));
    let known = draft.squares.filter(|&known| squares.checked_pow(2) == Some(known));
    agree(&mut draft.squares, key, known.unwrap_or(squares))
}

/// Several names may give one measure, as `tiles` and `end` do.
fn agree(measure: &mut Option<u32>, key: &str, value: u32) -> Result<()> {
    let known = *measure.get_or_insert(value);
    if known == value {
        return Ok(());
    }
    let key = quoted(key);
    Err(Error::board(format!("{key} gives {value}, where the file also gives {known}; keep one")))
}

fn check_format(format: u32) -> Result<()> {
    match format {
        0 => Err(Error::board("there is no format 0; the first is 1")),
        1..=FORMAT => Ok(()),
        _ => Err(Error::board(format!(
            "format {format} is newer than this program, which reads up to {FORMAT}"
        ))),
    }
}

/// A rule's value as its flag would have it, unless that is one word.
fn rule_text(rule: &Rule, node: &Node) -> Result<Option<String>> {
    let mut parts = Vec::new();
    match (rule.shape, &node.value) {
        (Shape::Square, Value::Text { .. }) => parts.push(node.whole()?.to_string()),
        (Shape::Square, _) => return Err(not_squares("parallel lists of starts and ends")),
        (Shape::Rolls, _) => parts.push(rolls(node)?),
        (Shape::Die, _) => parts.push(die(node)?),
        (Shape::Dice, _) => parts = node.one_or_many().iter().map(die).collect::<Result<_>>()?,
        (Shape::Openings, Value::Map(entries)) => {
            for entry in entries {
                parts.push(format!("{}:{}", entry.key, rolls(&entry.node)?));
            }
        }
        (Shape::Openings, _) => {
            let refusal = || Error::rules("write the opening like { 9 = [26, 53] }");
            for item in node.one_or_many() {
                parts.push(item.as_text().ok_or_else(refusal)?.to_owned());
            }
        }
        _ => return Ok(None),
    }
    Ok(Some(parts.join(";")))
}

fn die(node: &Node) -> Result<String> {
    let faces = match &node.value {
        Value::Text { text, is_quoted: true } => return Ok(text.clone()),
        Value::Text { text, .. } if node.is_numeric() && !text.contains(',') => {
            return Err(Error::rules(format!(
                "a die of {text} could give the number of faces, the number of dice, or the one face; write \"d{text}\", \"{text}d6\" or \"{text}:1\""
            )));
        }
        Value::Text { text, .. } => text.clone(),
        Value::List(_) => rolls(node)?,
        Value::Map(_) => {
            return Err(Error::rules("write the die as text, like \"d6\" or \"1:0.5,2:0.5\""));
        }
    };
    match faces.strip_prefix("1,").and_then(|last| last.trim().parse::<u32>().ok()) {
        Some(last @ 3..) => Err(Error::rules(format!(
            "a die of 1 and {last} could roll from 1 to {last}, or only those two; write \"d{last}\" or \"1:1,{last}:1\""
        ))),
        _ => Ok(faces),
    }
}

/// Rolls, faces or squares. The rule itself reads those that are words or ranges.
fn rolls(node: &Node) -> Result<String> {
    let mut rolls = Vec::new();
    for item in node.one_or_many() {
        let text = item
            .as_text()
            .ok_or_else(|| Error::rules("a list of rolls is needed here, like [1, 6]"))?;
        for roll in text.split(',') {
            let is_a_number = number::is_numeric(roll);
            rolls.push(if is_a_number {
                number::whole(roll)?.to_string()
            } else {
                roll.to_owned()
            });
        }
    }
    Ok(rolls.join(","))
}
