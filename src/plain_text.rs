//! Keeps users' text from acting as anything but text.

use std::collections::{HashMap, HashSet};

use unicode_bidi::{BidiClass, bidi_class};

/// Unseen letters that have only a direction.
pub(crate) const LEFT_TO_RIGHT: char = '\u{200e}';
pub(crate) const RIGHT_TO_LEFT: char = '\u{200f}';
/// The embedding and the isolate that begin a part which is set from the left.
const FROM_THE_LEFT: [char; 2] = ['\u{202a}', '\u{2066}'];
/// Each script's ten digits stand in a row: wide ones, Arabic, Persian, and those of South and South-East Asia.
const ZEROS: &str = "０\u{660}\u{6f0}०০੦૦୦௦౦೦൦๐໐၀០";

/// Control codes, line breaks, direction overrides, and the two characters that XML forbids.
fn is_active(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text on one line, with every active character spelt out as an escape.
pub(crate) fn one_line(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_active(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// Pasted words as they are to be printed: with one space for each run of spaces and line breaks,
/// and without the marks that set a direction, since each line is given its own. Among words that
/// are read from the right, a part that is set from the left stays so.
pub(crate) fn run_on(text: &str) -> String {
    let is_a_gap = |c: char| c == ' ' || (c.is_whitespace() && is_active(c));
    let words: Vec<&str> = text.split(is_a_gap).filter(|word| !word.is_empty()).collect();
    let sets_direction = |c: char| is_active(c) && ('\u{202a}'..='\u{2069}').contains(&c);
    let joined = words.join(" ");
    let is_mixed = has_leftward_letters(text);
    let mut kept = String::new();
    for part in joined.split(sets_direction) {
        let is_set_from_the_left = joined[..offset_of(part, &joined)].ends_with(FROM_THE_LEFT);
        // A plain mark at each end does the same, and reaches no further.
        let mark = (is_mixed && is_set_from_the_left && !has_leftward_letters(part))
            .then_some(LEFT_TO_RIGHT);
        kept.extend(mark.into_iter().chain(part.chars()).chain(mark));
    }
    one_line(&kept)
}

pub(crate) fn has_leftward_letters(text: &str) -> bool {
    !text.is_ascii() && text.contains(|c| matches!(bidi_class(c), BidiClass::R | BidiClass::AL))
}

/// Without the unseen marks that an editor leaves at its ends. A pair that keeps a sum in order stays.
pub(crate) fn without_stray_marks(text: &str) -> &str {
    let has_a_pair = has_leftward_letters(text) && text.matches(LEFT_TO_RIGHT).count() > 1;
    text.trim_matches(|c| c == RIGHT_TO_LEFT || (c == LEFT_TO_RIGHT && !has_a_pair))
}

/// A digit of any script as one of ours. Anything else is itself.
pub(crate) fn plain_digit(c: char) -> char {
    let after = |zero: char| char::from_digit((c as u32).wrapping_sub(zero as u32), 10);
    ZEROS.chars().find_map(after).unwrap_or(c)
}

pub(crate) fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Every run of digits in a text.
pub(crate) fn digit_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty())
}

/// `part` is a slice of `text`.
pub(crate) fn offset_of(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub(crate) fn has_a_lone_quotation_mark(text: &str) -> bool {
    text.bytes().filter(|&byte| byte == b'"').count() % 2 == 1
}

/// Whether its commas part cells. Those of a phrase have a space after them.
pub(crate) fn has_commas_between_cells(line: &str) -> bool {
    line.contains(',') && !line.contains(", ")
}

/// As [`one_line`], cut to `most` characters.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let safe = one_line(text);
    if safe.chars().count() <= most {
        return safe;
    }
    safe.chars().take(most.saturating_sub(1)).chain(['…']).collect()
}

pub(crate) fn as_title(text: &str) -> String {
    shortened(&run_on(text), 120)
}

/// A name for an English sentence. One that is read from the right ends in an unseen mark, or it
/// would carry off the numbers and names that follow it.
pub(crate) fn embedded(name: &str, most: usize) -> String {
    let name = shortened(&run_on(name), most);
    if has_leftward_letters(&name) { format!("{name}{LEFT_TO_RIGHT}") } else { name }
}

/// Each text [`shortened`], so that those that differ still do. They keep their starts if that is
/// enough, or else their ends, or else they are numbered.
pub(crate) fn told_apart(texts: &[&str], most: usize) -> Vec<String> {
    let mut numbers = HashMap::new();
    for text in texts {
        let next = numbers.len() + 1;
        numbers.entry(*text).or_insert(next);
    }
    let start = |text: &&str| shortened(text, most);
    let end = |text: &&str| {
        let backwards: String = one_line(text).chars().rev().collect();
        shortened(&backwards, most).chars().rev().collect()
    };
    let are_apart = |cut: &Vec<String>| cut.iter().collect::<HashSet<_>>().len() == numbers.len();
    let numbered = |text: &&str| match start(text) {
        cut if cut.ends_with('…') => format!("{cut} ({})", numbers[text]),
        whole => whole,
    };
    let cuts = [texts.iter().map(start).collect(), texts.iter().map(end).collect()];
    cuts.into_iter().find(are_apart).unwrap_or_else(|| texts.iter().map(numbered).collect())
}

/// A short quotation for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text.trim(), 48))
}

/// "1, 2 and 3".
pub(crate) fn listed<T: ToString>(items: impl IntoIterator<Item = T>, last_joint: &str) -> String {
    let mut texts = Vec::new();
    for item in items {
        texts.push(item.to_string());
    }
    joined(&texts, last_joint)
}

fn joined(items: &[String], last_joint: &str) -> String {
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {last_joint} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    // Georgian has capitals only for whole words.
    if text.starts_with(|letter| ('ა'..='ჿ').contains(&letter)) {
        return text.into();
    }
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "1,234,567".
pub(crate) fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "1 turn", "2 turns".
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// JSON with the active characters that it allows raw written as `\u` escapes, which TOML reads too.
pub(crate) fn with_unicode_escapes(json: String) -> String {
    let needs_escape = |c: char| c > '~' && (is_active(c) || c == '\u{feff}');
    if json.is_ascii() && !json.contains('\x7f') {
        return json;
    }
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        if needs_escape(c) {
            safe.push_str(&format!("\\u{:04x}", u32::from(c)))
        } else {
            safe.push(c)
        }
    }
    safe
}
