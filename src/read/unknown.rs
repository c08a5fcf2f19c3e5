//! Whether a key or a column that is not known may be passed over.
//!
//! It may if its name is on one short list, or if it holds only text that no rule takes. Anything
//! else could change the game. So a name that the list lacks costs a refusal, and never a wrong board.

use super::draft::{About, Draft};
use super::tree::{Entry, Node, Value};
use super::typed::Line;
use super::{actions, words};
use crate::board::{Grid, Special};
use crate::error::{Error, Result};
use crate::plain_text::quoted;
use crate::rules::{RULES, Rules};

/// `docs/board-files.md` gives the same list.
const HARMLESS: [&str; 15] = [
    "author", "color", "colour", "comment", "created", "date", "id", "image", "note", "player",
    "schema", "seed", "tag", "version", "year",
];
const SWITCHES: [&str; 8] = ["true", "false", "yes", "no", "y", "n", "on", "off"];

/// Their plurals count too, and so do `num_players` and `player_count`.
pub(super) fn is_harmless(name: &str) -> bool {
    matches!(&words::without_padding(name)[..], [word] if HARMLESS.contains(&word.trim_end_matches('s')))
}

/// Such as `author`. A `note` is harmless too, but may be about the game.
fn is_a_fact(name: &str) -> bool {
    is_harmless(name) && !["note", "comment"].iter().any(|word| name.to_lowercase().contains(word))
}

/// Whether this is a number, a size, a jump, an action, or the value of some rule.
pub(super) fn could_matter(text: &str) -> bool {
    let is_squares = |line: &Line| !line.numbers.is_empty() && line.strangers.is_empty();
    Line::several(text, 0).iter().any(is_squares)
        || is_a_rules_word(text)
        || text.parse::<Grid>().is_ok()
        || text.parse::<Special>().is_ok()
        || actions::read_typed(&mut Draft::default(), text, 0) == Ok(true)
}

/// Whether this is a value such as `bounce`, `2d6` or `true`, and not a bare number.
pub(super) fn is_a_rules_word(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let is_taken = || RULES.iter().any(|rule| (rule.read)(&mut Rules::default(), &text).is_ok());
    !text.is_empty()
        && text.parse::<f64>().is_err()
        && (SWITCHES.contains(&text.as_str()) || is_taken())
}

pub(super) fn is_only_words(name: &str, node: &Node) -> bool {
    match &node.value {
        _ if is_harmless(name) || node.is_nothing() => true,
        Value::Text { text, .. } => !could_matter(text),
        Value::List(items) => items.iter().all(|item| is_only_words(name, item)),
        Value::Map(entries) => entries
            .iter()
            .all(|entry| !could_matter(&entry.key) && is_only_words(&entry.key, &entry.node)),
    }
}

/// Whether there are pairs of squares anywhere in it.
fn could_hold_jumps(node: &Node) -> bool {
    let is_pair = |entry: &Entry| entry.key.parse::<u32>().is_ok() && entry.node.is_numeric();
    node.entries().iter().any(|entry| is_pair(entry) || could_hold_jumps(&entry.node))
        || node.items().iter().any(|item| item.is_one_jump() || could_hold_jumps(item))
        || (node.is_record() && node.numbers() >= 2)
}

pub(super) fn refusal(what: &str, name: &str) -> Error {
    Error::board(format!("the {what} {} is not known, and could change the game", quoted(name)))
}

/// `is_among_rules` says that it stands under `[rules]`, where any key is meant as a rule.
pub(super) fn key(draft: &mut Draft, entry: &Entry, is_among_rules: bool) -> Result<()> {
    let Entry { key, node, line } = entry;
    if !is_harmless(key) {
        words::check_key(key).map_err(|error| error.on_line(*line))?;
    }
    if is_harmless(key) || (!is_among_rules && is_only_words(key, node)) {
        let about = if is_a_fact(key) { About::Fact } else { About::Remark };
        draft.notice(format!("the key {} is ignored", quoted(key)), *line, about);
        return Ok(());
    }
    let refusal = refusal("key", key).on_line(*line);
    if could_hold_jumps(node) || (words::jumps_label(key).is_some() && node.numbers() > 1) {
        return Err(refusal.with_hint("if it holds this board's jumps, name it chutes, ladders or jumps, and if not, remove it"));
    }
    let hint = "give it the name of a setting or a rule, or remove it";
    draft.left_out.as_mut().ok_or(refusal.with_hint(hint))?.push((*line, key.clone()));
    draft.unread.get_or_insert_with(|| (format!("the key {} is not known", quoted(key)), *line));
    Ok(())
}

#[test]
fn the_docs_give_every_harmless_name() {
    let page = include_str!("../../docs/board-files.md");
    assert!(HARMLESS.iter().all(|name| page.contains(&format!("`{name}`"))));
}
