//! A row that is, as a whole, a setting or a special square.

use super::row::Row;
use crate::board::Grid;
use crate::error::{Error, Result};
use crate::plain_text::has_digit;
use crate::read::draft::Draft;
use crate::read::number::is_numeric;
use crate::read::tree::{Entry, Node};
use crate::read::typed::Line;
use crate::read::word_list::BULLETS;
use crate::read::words::{self, Field, Setting};
use crate::read::{actions, settings, unknown};

/// These are words for people, and change nothing in the game.
pub(super) const TEXTS: [Setting; 4] =
    [Setting::Name, Setting::Description, Setting::RulesText, Setting::Format];

/// Reads a row such as `size: 100`, `Die,d8` or `22 go back 3`, and says whether it was one.
pub(super) fn read(draft: &mut Draft, row: &Row, is_among_rules: bool) -> Result<bool> {
    let text = row.text();
    if !text.contains(char::is_alphabetic) && !text.contains('×') {
        return Ok(false);
    }
    if actions::read_typed(draft, &text, row.line)? {
        return Ok(true);
    }
    let size = text.trim_end_matches(" squares");
    if size.parse::<Grid>().is_ok() && !draft.has_size() {
        return settings::read(draft, &named("size", size, row), is_among_rules);
    }
    if let Some((entry, mark)) = entry(row) {
        // Excel reads the delimiter from a first line `sep=;`.
        if entry.key == "sep" && mark == '=' {
            return Ok(true);
        }
        // "Goal: practise counting" is a title.
        let needs_number =
            words::loose_setting(&entry.key).is_some() || words::plain(&entry.key) == "start";
        let is_words =
            entry.node.as_text().is_some_and(|value| value.starts_with(char::is_alphabetic));
        let is_a_pupils =
            words::setting(&entry.key) == Some(Setting::Name) && row.has_a_blank_to_fill();
        if entry.node.is_nothing() || is_a_pupils || (needs_number && is_words && mark == ':') {
            return Ok(false);
        }
        if settings::read(draft, &entry, is_among_rules)? {
            return Ok(true);
        }
        if mark == ':' && actions::read_before_squares(draft, &entry)? {
            return Ok(true);
        }
        if is_a_key(&entry, mark) || is_among_rules {
            if is_a_branch(&text) && !unknown::is_harmless(&entry.key) {
                return Err(row.refusal("seems to be a line of a program"));
            }
            return unknown::key(draft, &entry, is_among_rules).map(|()| true);
        }
    }
    // With only a space after its name, a setting must have a value that it takes.
    for (end, _) in text.match_indices(' ').take(3) {
        let entry = named(&text[..end], &text[end..], row);
        let is_text = words::setting(&entry.key).is_some_and(|setting| TEXTS.contains(&setting));
        if !is_text && settings::read(&mut Draft::default(), &entry, true) == Ok(true) {
            return settings::read(draft, &entry, is_among_rules);
        }
        if entry.node.is_numeric() && words::jumps_label(&entry.key).is_none() {
            words::check_key(&entry.key).map_err(|error| error.on_line(row.line))?;
        }
    }
    Ok(false)
}

/// As `if p = 4 then p = 25` is.
fn is_a_branch(text: &str) -> bool {
    let has_if = words::parts(text).iter().any(|word| word.ends_with("if"));
    has_if && has_digit(text) && text.matches('=').count() > 1
}

/// As [`read`], but only a known name and its value, such as `Size: 120`.
pub(super) fn read_named(draft: &mut Draft, row: &Row) -> Result<bool> {
    let is_named = entry(row).is_some_and(|(entry, _)| words::setting(&entry.key).is_some());
    Ok(is_named && read(draft, row, false)?)
}

/// As `start: 4` does.
pub(super) fn names_an_end(row: &Row) -> bool {
    entry(row).is_some_and(|(entry, _)| words::end_named(&entry.key).is_some())
}

pub(super) fn could_be_an_end(row: &Row) -> Error {
    let refusal = row.refusal("could be a setting, or an end of this heading's jump");
    refusal.with_hint("write a jump like 4 -> 25, or move the setting up")
}

/// Under words such as "The big snake", `Start: 87` need not be the game's, as `Start: 1` is.
pub(super) fn refuse_a_jumps_start(above: &Row, row: &Row) -> Result<()> {
    let is_a_late_start = |(Entry { key, node, .. }, _)| {
        words::field(&key) == Some(Field::From) && node.whole().is_ok_and(|square| square > 1)
    };
    let names_a_kind = |text: &str| {
        let is_a_title = words::parts(text).iter().any(|word| word == "game" || word == "board");
        !is_a_title && !has_digit(text) && words::jumps_label(text).flatten().is_some()
    };
    if !row.is_after_gap && entry(row).is_some_and(is_a_late_start) && names_a_kind(&above.text()) {
        return Err(could_be_an_end(row));
    }
    Ok(())
}

/// Whether these are words such as "If you roll:" or "Card, Action".
pub(super) fn could_head_rolls(row: &Row) -> bool {
    const WORDS: [&str; 7] = ["roll", "throw", "spin", "spinner", "die", "dice", "card"];
    words::parts(&row.text()).iter().any(|word| WORDS.contains(&word.trim_end_matches('s')))
}

/// Under `Rules` or under words about rolls, the 6 of `6: roll again` may be no square.
pub(super) fn refuse_a_roll(row: &Row) -> Result<()> {
    let text = row.text();
    let unbulleted = text.trim_start_matches(is_bullet_or_space);
    let first = unbulleted.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    let could_be_a_roll = first.parse::<u32>().is_ok_and(|number| number <= 6);
    if could_be_a_roll && actions::read_typed(&mut Draft::default(), &text, row.line)? {
        let hint =
            "put the heading Special squares above a square, and write a rule like `roll_again: 6`";
        return Err(row.refusal("could be about a square, or a roll or a card").with_hint(hint));
    }
    Ok(())
}

/// What stands on each side of the first colon or delimiter, and that mark.
pub(super) fn entry(row: &Row) -> Option<(Entry, char)> {
    let text = row.text();
    let (end, mark) = text.char_indices().find(|&(_, c)| ":=,;|\t".contains(c))?;
    Some((named(&text[..end], &text[end..], row), mark))
}

fn named(key: &str, value: &str, row: &Row) -> Entry {
    let value = value.trim_matches(|c: char| c.is_whitespace() || ":=,;|\"[]".contains(c));
    // Markdown's bold may close after the colon, as in `**Size:** 100`.
    let value = value.trim_start_matches("** ");
    let key = key.trim_matches(is_bullet_or_space).trim_matches([' ', '"']);
    let square = value.strip_prefix("Square ").or(value.strip_prefix("square "));
    let is_meant = |square: &&str| match words::plain(key).as_str() {
        // A higher one could be a jump's.
        "start" => ["0", "1"].contains(square),
        "finish" | "goal" => is_numeric(square),
        _ => false,
    };
    Entry::new(key, Node::text(square.filter(is_meant).unwrap_or(value), false, row.line))
}

pub(super) fn is_bullet_or_space(c: char) -> bool {
    c.is_whitespace() || BULLETS.iter().any(|bullet| bullet.starts_with(c))
}

pub(super) fn is_a_name(key: &str) -> bool {
    key.starts_with(char::is_alphabetic)
        && key.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c))
}

/// Whether an unknown name is written as a key is, and not as "Class: 3" is in a title.
fn is_a_key(Entry { key, node, .. }: &Entry, mark: char) -> bool {
    let value = node.as_text().unwrap_or_default();
    let is_misspelt = || words::check_key(key).is_err() && unknown::could_matter(value);
    let is_jump = Line::several(value, 0).iter().all(Line::is_jump);
    if !is_a_name(key) || is_jump || words::kind(key).is_some() {
        return false;
    }
    let is_a_count = node.is_numeric() && unknown::is_harmless(key);
    mark == '='
        || is_a_count
        || (mark == ':' && key.contains('_'))
        || unknown::is_a_rules_word(value)
        || is_misspelt()
}
