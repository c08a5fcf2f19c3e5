//! The one schema that every tree is read by: which keys a board has.

use std::collections::HashSet;

use super::draft::{Draft, not_squares, several_boards};
use super::tree::{Entry, Node, Value};
use super::words::{self, Field, Setting};
use super::{actions, frames, jump_list, number, record, settings, unknown};
use crate::board::JumpKind;
use crate::error::{Error, Result};
use crate::plain_text::quoted;

const WRAPPERS: [&str; 5] = ["board", "boards", "game", "config", "settings"];

pub(super) fn read(draft: &mut Draft, tree: &Node) -> Result<()> {
    if tree.entries().iter().any(|entry| entry.key == "nbformat") {
        return Err(Error::board("this is a notebook, and not a board file"));
    }
    board(draft, tree)
}

/// The entries of a map that has a board's keys, and is not one jump or a map of jumps.
fn board_entries(node: &Node) -> Option<&[Entry]> {
    let Value::Map(entries) = &node.value else { return None };
    let has = |field: Field| node.field(field).is_some_and(Node::is_numeric);
    // Beside a list of jumps, `start` and `end` are the board's own.
    let is_a_list =
        |entry: &Entry| words::jumps_label(&entry.key).is_some() && entry.node.as_text().is_none();
    let lists_jumps = entries.iter().any(is_a_list);
    let is_record = !lists_jumps && ((has(Field::From) && has(Field::To)) || has(Field::Top));
    (!is_record && !entries.iter().all(|entry| number::is_numeric(&entry.key))).then_some(entries)
}

fn is_whole_board(node: &Node) -> bool {
    let holds_jumps =
        |entry: &Entry| words::jumps_label(&entry.key).is_some() && !entry.node.is_one_jump();
    board_entries(node).is_some_and(|entries| entries.iter().any(holds_jumps))
}

fn board(draft: &mut Draft, node: &Node) -> Result<()> {
    match node.items() {
        [only] if is_whole_board(only) => return board(draft, only),
        [first, second, ..] if is_whole_board(first) => return Err(second_board(second)),
        _ if let Some(records) = frames::records(node)? => {
            return record::read_all(draft, &records, None);
        }
        _ => {}
    }
    match board_entries(node) {
        // One value under a label of any name, as in `data = {4: 25}`.
        Some([only]) if is_a_wrapper(only) => {
            if actions::read_named(draft, only)? {
                return Ok(());
            }
            check_not_squares(only)?;
            // pandas calls each record of its XML a `row`.
            if only.key != "row" {
                words::check_key(&only.key).map_err(|error| error.on_line(only.line))?;
            }
            board(draft, &only.node)
        }
        Some(entries) => keys(draft, entries, false),
        None => jump_list::read(draft, node, None),
    }
}

fn is_a_wrapper(entry: &Entry) -> bool {
    let is_named = words::jumps_label(&entry.key).is_some() || unknown::is_harmless(&entry.key);
    !is_named && entry.node.as_text().is_none() && matches!(role(entry), Role::Unknown | Role::Jump)
}

fn second_board(node: &Node) -> Error {
    several_boards("a second board begins").on_line(node.line)
}

/// Under `board`, a `start` and an `end` are the board's own, and each item of a list may be a board.
fn inner_board(draft: &mut Draft, node: &Node) -> Result<()> {
    let is_a_list =
        |entry: &Entry| words::kind(&entry.key).is_some() && entry.node.as_text().is_none();
    let is_a_square = |entry: &Entry| words::field(&entry.key).is_some() && entry.node.is_numeric();
    let is_a_board = |item: &&Node| {
        item.entries().iter().any(is_a_list) && !item.entries().iter().any(is_a_square)
    };
    if let Some(second) = node.items().iter().filter(is_a_board).nth(1) {
        return Err(second_board(second));
    }
    let is_start = |entry: &Entry| words::plain(&entry.key) == "start" && entry.node.is_numeric();
    let has_start = node.entries().iter().any(is_start);
    if has_start { keys(draft, node.entries(), false) } else { board(draft, node) }
}

fn check_not_squares(entry: &Entry) -> Result<()> {
    if words::is_offsets_label(&entry.key) && entry.node.numbers() > 1 {
        return Err(not_squares("offsets and coordinates").on_line(entry.line));
    }
    jump_list::refuse_parallel(entry)
}

/// What a key of a board is for.
enum Role {
    Setting,
    /// `27: 5`.
    Jump,
    Rules,
    /// More of the board's keys, or all its jumps.
    Board,
    /// A record for each square.
    Squares,
    Jumps(Option<JumpKind>),
    Special,
    Labels,
    Paint,
    Unknown,
}

/// A key without its case, its punctuation and any number at its end.
fn label(key: &str) -> String {
    words::plain(key).trim_end_matches(|c: char| c.is_ascii_digit()).to_owned()
}

fn role(entry: &Entry) -> Role {
    let Entry { key, node, .. } = entry;
    let label = label(key);
    let is_collection = node.as_text().is_none();
    let maps_squares = || node.items().is_empty() && actions::could_list_squares(node);
    let is_numbered = |entry: &Entry| entry.key.starts_with(|c: char| c.is_ascii_digit());
    let names_squares =
        ["square", "tile", "cell", "space", "field"].contains(&label.trim_end_matches('s'));
    let holds_jumps = (is_collection && words::is_plain_label(key))
        || words::kind(key).is_some()
        || label == "jumps";
    if names_squares && node.one_or_many().iter().any(|item| !item.entries().is_empty()) {
        Role::Squares
    } else if words::setting(key).is_some() {
        Role::Setting
    } else if number::is_numeric(key) {
        Role::Jump
    } else if actions::is_heading(key) && actions::could_list_squares(node) {
        Role::Special
    } else if label == "labels" && maps_squares() && node.entries().iter().take(1).all(is_numbered)
    {
        Role::Labels
    } else if label == "paint" && maps_squares() {
        Role::Paint
    } else if label == "rules" {
        Role::Rules
    } else if is_collection && WRAPPERS.contains(&label.as_str()) {
        Role::Board
    } else {
        words::jumps_label(key).filter(|_| holds_jumps).map_or(Role::Unknown, Role::Jumps)
    }
}

fn keys(draft: &mut Draft, entries: &[Entry], is_among_rules: bool) -> Result<()> {
    // A newer format may have keys that would otherwise be refused first.
    let (formats, others): (Vec<&Entry>, Vec<&Entry>) =
        entries.iter().partition(|entry| words::setting(&entry.key) == Some(Setting::Format));
    let mut labels = HashSet::new();
    for entry in formats.into_iter().chain(others) {
        let role = role(entry);
        if matches!(role, Role::Board | Role::Jumps(_)) && !labels.insert(label(&entry.key)) {
            let evidence = format!("{} comes a second time", quoted(&entry.key));
            return Err(several_boards(&evidence).on_line(entry.line));
        }
        key(draft, entry, role, is_among_rules).map_err(|error| error.on_line(entry.line))?;
    }
    Ok(())
}

fn key(draft: &mut Draft, entry: &Entry, role: Role, is_among_rules: bool) -> Result<()> {
    let node = &entry.node;
    match role {
        Role::Setting | Role::Unknown if settings::read(draft, entry, is_among_rules)? => Ok(()),
        Role::Special => special(draft, node),
        Role::Labels => actions::read_labels(draft, node),
        Role::Paint => actions::read_paint(draft, node),
        Role::Jump => jump_list::read_entry(draft, entry, None),
        Role::Rules => rules(draft, node),
        Role::Board => inner_board(draft, node),
        Role::Squares => squares(draft, node),
        Role::Jumps(kind) => jump_list::read(draft, node, kind),
        Role::Unknown if actions::read_named(draft, entry)? => Ok(()),
        Role::Setting | Role::Unknown => {
            check_not_squares(entry).and_then(|()| unknown::key(draft, entry, is_among_rules))
        }
    }
}

/// What stands under `special`: a map, records or typed lines.
fn special(draft: &mut Draft, node: &Node) -> Result<()> {
    if let Some(records) = frames::records(node)? {
        return record::read_all(draft, &records, None);
    }
    for entry in node.entries() {
        if !actions::read_named(draft, entry)? {
            actions::read_entry(draft, entry).map_err(|error| error.on_line(entry.line))?;
        }
    }
    for item in node.items() {
        if !actions::read_typed(draft, item.as_text().unwrap_or_default(), item.line)? {
            return Err(item.error("a special square is needed here, like \"19: miss\""));
        }
    }
    Ok(())
}

fn squares(draft: &mut Draft, node: &Node) -> Result<()> {
    // XML wraps the list once more, as in `<squares><square …/></squares>`.
    let (list, heading) = match node.entries() {
        [only] => (&only.node, words::jumps_label(&only.key)),
        _ => (node, None),
    };
    let unnumbered = || node.error("each square's record needs its number, as `square` or `id`");
    record::read_all(draft, &frames::records(list)?.ok_or_else(unnumbered)?, heading)
}

fn rules(draft: &mut Draft, node: &Node) -> Result<()> {
    match &node.value {
        // Keys written after TOML's `[rules]` fall under it, so a board's other keys are read here too.
        Value::Map(entries) => keys(draft, entries, true),
        Value::List(items) if items.is_empty() => Ok(()),
        _ if node.is_nothing() => Ok(()),
        _ => Err(node.error("rules must be a table of keys, like overshoot = \"bounce\"")),
    }
}
