//! Measures words and breaks them into lines. The viewer may choose the font, so widths are guesses
//! for a wide one.

use textwrap::core::display_width;
use unicode_bidi::{
    BidiClass, Direction, Level, ParagraphBidiInfo, bidi_class, get_base_direction,
};
use unicode_linebreak::linebreaks;

use crate::plain_text::{LEFT_TO_RIGHT, RIGHT_TO_LEFT, has_leftward_letters};

/// Regular type is this much narrower than bold.
pub const REGULAR: f64 = 0.89;
/// Marks where a word may be broken, and shows only if it is.
const SOFT_HYPHEN: char = '\u{ad}';

/// Of bold text.
pub fn width(text: &str, size: f64) -> f64 {
    let of_letter = |letter: char| match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '’' => 0.36,
        'f' | 'r' | 't' | '!' | '-' | '(' | ')' => 0.48,
        'c' | 's' | 'z' => 0.6,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' | '—' => 1.05,
        'a'..='z' | '0'..='9' => 0.7,
        'A'..='Z' => 0.8,
        'æ' | 'œ' | 'ж' | 'ф' | 'ш' | 'щ' | 'ы' | 'ю' | 'љ' | 'њ' | 'ω' | 'ώ' => 1.05,
        'Æ' | 'Œ' | 'Ж' | 'М' | 'Ф' | 'Ш' | 'Щ' | 'Ы' | 'Ю' | 'Љ' | 'Њ' | 'Μ' => 1.25,
        SOFT_HYPHEN => 0.0,
        _ => match display_width(letter.encode_utf8(&mut [0; 4])) {
            0 => 0.0,
            1 => of_other_letter(letter),
            _ => 1.15,
        },
    };
    text.chars().map(of_letter).sum::<f64>() * size
}

/// By Unicode's blocks.
fn of_other_letter(letter: char) -> f64 {
    match letter {
        // Hebrew and Arabic.
        '\u{590}'..='\u{6ff}' => 0.7,
        // Devanagari to Gujarati, and Thai.
        '\u{900}'..='\u{aff}' | '\u{e00}'..='\u{e7f}' => 0.76,
        // Tamil to Sinhala, and Myanmar.
        '\u{b80}'..='\u{dff}' | '\u{1000}'..='\u{109f}' => 1.15,
        _ if letter.is_lowercase() => 0.76,
        _ => 0.9,
    }
}

/// From one line to the next, over the size. Scripts from Arabic to Myanmar, and Khmer and
/// Vietnamese, stack marks above and below their letters.
pub fn leading(text: &str) -> f64 {
    let is_tall = |letter| matches!(letter, '\u{600}'..='\u{109f}' | '\u{1780}'..='\u{1eff}');
    if text.contains(is_tall) { 1.45 } else { 1.15 }
}

/// By most of its words, since a sentence may well begin with a name from another script, and in a tie by
/// the first. A sum has no words, and goes the way of its digits.
pub fn is_right_to_left(text: &str) -> bool {
    let lean = |word| match get_base_direction(word) {
        Direction::Rtl => Some(1),
        Direction::Ltr => Some(-1),
        Direction::Mixed => None,
    };
    // In every script, a sum has Latin letters for its numbers, and an x may be its only sign.
    let is_a_sum = text.contains(['+', '−', '×', '÷', '=']);
    let is_a_word = |word: &&str| {
        let letters = word.matches(|c: char| c.is_alphabetic() && !"xyz".contains(c)).count();
        letters > usize::from(is_a_sum && word.is_ascii())
    };
    let mut leans = text.split_whitespace().filter(is_a_word).filter_map(lean);
    match leans.next() {
        Some(first) => (first + leans.sum::<i64>(), first) > (0, 0),
        None => text.chars().any(|digit| bidi_class(digit) == BidiClass::AN),
    }
}

/// The size at which one line fills `room`, or `largest` if that is less.
pub fn size_to_fit(text: &str, room: f64, largest: f64) -> f64 {
    (room / width(text, 1.0) * 10.0).floor().min(largest * 10.0) / 10.0
}

#[derive(Clone, Copy, PartialEq)]
pub enum Breaks {
    AtSpaces,
    /// By Unicode's rules: also after a hyphen, or between Chinese characters.
    WhereAllowed,
}

/// What cannot be broken has a line to itself, however wide it is.
pub fn lines(text: &str, size: f64, room: f64, breaks: Breaks) -> Vec<String> {
    let is_taken = |&end: &usize| {
        let (before, after) = text.split_at(end);
        // French has a space inside its quotation marks.
        let is_allowed = !before.ends_with("« ") && !after.starts_with('»');
        after.is_empty()
            || (is_allowed && (breaks == Breaks::WhereAllowed || before.ends_with(' ')))
    };
    let shown = |line: &str| {
        let hyphen = if line.ends_with(SOFT_HYPHEN) { "-" } else { "" };
        line.trim().replace(SOFT_HYPHEN, "") + hyphen
    };
    // The marks have no width, so only a finished line needs them.
    let mark_at = marks_for_breaks(text);
    let finished = |start: usize, end: usize| {
        let mut line = String::from_iter(mark_at(start)) + &shown(&text[start..end]);
        line.extend(mark_at(end));
        line
    };
    let mut lines = Vec::new();
    let mut start = 0;
    let mut fitting = 0;
    for end in linebreaks(text).map(|(end, _)| end).filter(is_taken) {
        if fitting > start && width(&shown(&text[start..end]), size) > room {
            lines.push(finished(start, fitting));
            start = fitting;
        }
        fitting = end;
    }
    lines.push(finished(start, text.len()));
    lines.retain(|line| !line.is_empty());
    lines
}

/// Each line is ordered by itself. So where a break cuts a run that goes against its paragraph, as an
/// equation does in Hebrew, both sides need a mark of the run's direction.
fn marks_for_breaks(text: &str) -> impl Fn(usize) -> Option<char> {
    let may_be_mixed = has_leftward_letters(text);
    let is_leftward = may_be_mixed && is_right_to_left(text);
    let level = if is_leftward { Level::rtl() } else { Level::ltr() };
    let levels = may_be_mixed.then(|| ParagraphBidiInfo::new(text, Some(level)).levels);
    move |place| {
        let around = levels.as_ref()?.get(place.checked_sub(1)?..=place)?;
        let mark = if is_leftward { LEFT_TO_RIGHT } else { RIGHT_TO_LEFT };
        around.iter().all(|level| level.is_rtl() != is_leftward).then_some(mark)
    }
}

/// For a paragraph, which has no smaller size to turn to: a word wider than `room` is broken.
pub fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let lines = lines(text, size, room, Breaks::WhereAllowed);
    lines.iter().flat_map(|line| broken(line, size, room)).collect()
}

fn broken(word: &str, size: f64, room: f64) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut piece = String::new();
    for letter in word.chars() {
        if !piece.is_empty() && width(&format!("{piece}{letter}"), size) > room {
            pieces.push(std::mem::take(&mut piece));
        }
        piece.push(letter);
    }
    pieces.push(piece);
    pieces
}
