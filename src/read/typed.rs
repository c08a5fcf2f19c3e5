//! One jump typed on one line: `4 -> 25`, `Snake: 27 to 5`, `4,0;25,0`.

use super::draft::{Draft, half_a_jump};
use super::{number, words};
use crate::board::{Jump, JumpKind};
use crate::error::{Error, Result};
use crate::plain_text::quoted;

/// The last two are Word's bullet, and the unseen mark that follows an emoji.
const SEPARATORS: &str = ",，、;；|:：=>-–—()[]\"'“”‘’*•#\u{f0b7}\u{fe0f}";
/// The last is Word's, from its symbol font.
pub(super) const ARROWS: [char; 8] = ['→', '⇒', '➔', '⟶', '➡', '➜', '➝', '\u{f0e0}'];
/// Words that may stand in a jump without changing it. `from` must come before the start, and
/// `to` between the squares.
const FILLERS: [&str; 7] = ["from", "to", "square", "goes", "at", "a", "the"];

/// A line as its numbers and words.
pub(super) struct Line {
    pub text: String,
    pub number: usize,
    pub numbers: Vec<String>,
    pub kinds: Vec<JumpKind>,
    /// The words that are neither kinds nor fillers.
    pub strangers: Vec<String>,
    /// In "22 down 3", the last number could be a length.
    may_give_a_length: bool,
}

/// The text with a space for each separator.
fn spaced(text: &str) -> String {
    // Between semicolons or tabs, a comma in a number is a decimal comma.
    let is_a_number = |cell: &&str| number::is_numeric(cell.trim_matches([' ', '"']));
    let decimal_commas = text.split([';', '\t']).filter(is_a_number).count() >= 2;
    let mut spaced = String::new();
    for chunk in text.split_inclusive(char::is_whitespace) {
        let is_a_date = number::is_a_whole_date(chunk.trim().trim_matches([',', ';', '"']));
        let chars: Vec<char> = chunk.chars().collect();
        let is_digit = |index: usize| chars.get(index).is_some_and(char::is_ascii_digit);
        let separates = |index: usize| match chars[index] {
            _ if is_a_date => false,
            ',' => !(decimal_commas && is_digit(index.wrapping_sub(1)) && is_digit(index + 1)),
            '-' if is_digit(index + 1) => index > 0 && chars[index - 1].is_alphanumeric(),
            '.' => !is_digit(index + 1),
            c => SEPARATORS.contains(c) || ARROWS.contains(&c),
        };
        spaced.extend((0..chars.len()).map(|at| if separates(at) { ' ' } else { chars[at] }));
    }
    spaced
}

fn has_arrow(text: &str) -> bool {
    text.contains('>') || text.contains(ARROWS)
}

impl Line {
    fn new(text: &str, number: usize) -> Self {
        let spaced = spaced(text);
        let cells: Vec<&str> = spaced.split_whitespace().collect();
        let line = Self::of_cells(&cells, number);
        let may_give_a_length = line.may_give_a_length && !has_arrow(text);
        Self { text: text.to_owned(), may_give_a_length, ..line }
    }

    /// The jumps of `Ladders: 1-38, 4-14`, or of `1. 4 -> 25`; or else the line as it is.
    pub fn several(text: &str, number: usize) -> Vec<Self> {
        let has_joint = |piece: &str| {
            piece.contains(['-', '–', ':']) || has_arrow(piece) || piece.contains(" to ")
        };
        let pieces = || {
            let parts = text.split([',', ';', '&']).flat_map(|part| part.split(" and "));
            parts.filter(|piece| !piece.trim().is_empty())
        };
        if pieces().nth(1).is_some() && pieces().all(has_joint) {
            let mut jumps: Vec<Self> = pieces().map(|piece| Self::new(piece, number)).collect();
            for index in 1..jumps.len() {
                if jumps[index].kinds.is_empty() {
                    jumps[index].kinds = jumps[index - 1].kinds.clone();
                }
            }
            if jumps.iter().all(Self::is_jump) {
                return jumps;
            }
        }
        let unnumbered = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        let item = unnumbered.strip_prefix(". ").or(unnumbered.strip_prefix(") "));
        let numbered = item.map(|item| Self::new(item, number)).filter(Self::is_jump);
        vec![numbered.unwrap_or_else(|| Self::new(text, number))]
    }

    /// Whether its one strange word is a first cell, as a row's name is and "Ages 3-6" is not.
    pub fn has_row_name(&self) -> bool {
        let [name] = &self.strangers[..] else { return false };
        let rest = self.text.trim_start().trim_start_matches('"').strip_prefix(name.as_str());
        rest.is_some_and(|rest| rest.starts_with([',', ';', '\t', '"']))
            && words::field(name).is_none()
    }

    pub fn of_cells(cells: &[&str], number: usize) -> Self {
        let number_count = cells.iter().filter(|cell| number::is_numeric(cell)).count();
        let mut numbers = Vec::new();
        let mut kinds = Vec::new();
        let mut strangers = Vec::new();
        let mut may_give_a_length = false;
        for &cell in cells {
            let is_any = |words: &[&str]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
            let is_between = numbers.len() + 1 == number_count && !numbers.is_empty();
            // In "25 from 4", the start comes second.
            let is_out_of_order =
                (is_any(&["to"]) && numbers.is_empty()) || (is_any(&["from"]) && is_between);
            if is_between && is_any(&["up", "down", "climb", "to"]) {
                may_give_a_length = !is_any(&["to"]);
            }
            if number::is_numeric(cell) {
                numbers.push(cell.to_owned());
            } else if let Some(kind) = words::kind(cell) {
                kinds.push(kind);
            } else if is_between && is_any(&["climb"]) {
                kinds.push(JumpKind::Ladder);
            } else if !is_any(&FILLERS) || is_out_of_order {
                strangers.push(cell.to_owned());
            }
        }
        kinds.dedup();
        Self { text: cells.join(", "), number, numbers, kinds, strangers, may_give_a_length }
    }

    pub fn is_jump(&self) -> bool {
        self.numbers.len() == 2 && self.strangers.is_empty()
    }

    pub fn is_only_numbers(&self) -> bool {
        self.kinds.is_empty() && self.strangers.is_empty()
    }

    /// `heading` is the kind that the jump is listed under.
    pub fn add_to(&self, draft: &mut Draft, heading: Option<JumpKind>) -> Result<()> {
        let (jump, kind) = self.jump(heading).map_err(|error| error.on_line(self.number))?;
        draft.names_ends |= self.text.contains("to") || has_arrow(&self.text);
        draft.add_jump(jump, kind, self.number)
    }

    fn jump(&self, heading: Option<JumpKind>) -> Result<(Jump, Option<JumpKind>)> {
        let mut cells = self.text.split([',', ';', '\t']);
        cells.find_map(|cell| number::damage(cell.trim())).map_or(Ok(()), Err)?;
        self.strangers.iter().take(4).try_for_each(|word| words::check_kind(word))?;
        let refuse = |fault: String| Err(Error::board(format!("{} {fault}", quoted(&self.text))));
        match (&self.numbers[..], self.strangers.first()) {
            (_, Some(word)) => refuse(format!(
                "is not a jump, because of {}; write one like 27 -> 5, with nothing else on its line, or put # before a note",
                quoted(word)
            )),
            ([from, to], _) if self.may_give_a_length => refuse(format!(
                "could end on {to}, or move {to} squares; write its start and its end, like {from} -> {to}"
            )),
            ([from, to], _) if self.kinds.len() <= 1 => Ok((
                Jump::new(number::whole(from)?, number::whole(to)?),
                one_kind(self.kinds.first().copied(), heading)?,
            )),
            ([] | [_], _) => Err(half_a_jump(&self.text)),
            ([_, _], _) => refuse("is called both a chute and a ladder".into()),
            (numbers, _) => refuse(format!(
                "has {} numbers; give one jump at a time as its start and end squares, or add a header with from and to",
                numbers.len()
            )),
        }
    }
}

/// The kind that a jump gives itself, which must not contradict the heading above it.
pub(super) fn one_kind(
    own: Option<JumpKind>,
    heading: Option<JumpKind>,
) -> Result<Option<JumpKind>> {
    match own.zip(heading) {
        Some((own, heading)) if own != heading => {
            Err(Error::board(format!("a {own} is listed among the {heading}s")))
        }
        _ => Ok(own.or(heading)),
    }
}
