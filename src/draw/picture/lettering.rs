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

/// Words to be broken into lines, at any number of sizes.
pub struct Paragraph<'a> {
    text: &'a str,
    pub is_right_to_left: bool,
    /// Where a line may end, with the mark that both sides of that break need.
    ends: Vec<(usize, Option<char>)>,
}

impl<'a> Paragraph<'a> {
    pub fn new(text: &'a str) -> Self {
        let is_right_to_left = is_right_to_left(text);
        let (level, mark) = if is_right_to_left {
            (Level::rtl(), LEFT_TO_RIGHT)
        } else {
            (Level::ltr(), RIGHT_TO_LEFT)
        };
        let levels =
            has_leftward_letters(text).then(|| ParagraphBidiInfo::new(text, Some(level)).levels);
        // Each line is ordered by itself. So where a break cuts a run that goes against its paragraph,
        // as an equation does in Hebrew, both sides need a mark of the run's direction.
        let mark_at = |end: usize| {
            let around = levels.as_ref()?.get(end - 1..=end)?;
            around.iter().all(|level| level.is_rtl() != is_right_to_left).then_some(mark)
        };
        // French has a space inside its quotation marks.
        let is_allowed = |&end: &usize| {
            end == text.len() || (!text[..end].ends_with("« ") && !text[end..].starts_with('»'))
        };
        let ends = linebreaks(text).map(|(end, _)| end).filter(is_allowed);
        Self { text, is_right_to_left, ends: ends.map(|end| (end, mark_at(end))).collect() }
    }

    /// What cannot be broken has a line to itself, however wide it is.
    pub fn lines(&self, size: f64, room: f64, breaks: Breaks) -> Vec<String> {
        let text = self.text;
        let is_taken = |&&(end, _): &&(usize, _)| {
            breaks == Breaks::WhereAllowed || end == text.len() || text[..end].ends_with(' ')
        };
        let shown = |line: &str| {
            let hyphen = if line.ends_with(SOFT_HYPHEN) { "-" } else { "" };
            line.trim().replace(SOFT_HYPHEN, "") + hyphen
        };
        let marked = |(start, first): (usize, Option<char>), (end, last): (usize, Option<char>)| {
            first.into_iter().chain(shown(&text[start..end]).chars()).chain(last).collect()
        };
        let mut lines: Vec<String> = Vec::new();
        let mut start = (0, None);
        let mut fitting = start;
        for &end in self.ends.iter().filter(is_taken) {
            if fitting != start && width(&shown(&text[start.0..end.0]), size) > room {
                lines.push(marked(start, fitting));
                start = fitting;
            }
            fitting = end;
        }
        lines.push(marked(start, fitting));
        lines.retain(|line| !line.is_empty());
        lines
    }
}

/// For a paragraph, which has no smaller size to turn to: a word wider than `room` is broken.
pub fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let lines = Paragraph::new(text).lines(size, room, Breaks::WhereAllowed);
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
