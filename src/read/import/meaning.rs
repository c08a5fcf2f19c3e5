//! Whether a file's numbers mean what they seem to: starts and ends, on a board that counts from 1.
//!
//! Bare lists are taken at their word. Where code or a remark could give them another meaning,
//! something must rule that meaning out.

use std::collections::HashSet;

use super::guess::Reading;
use super::program::refusal;
use super::size::FROM_ZERO;
use crate::board::{Board, Grid, Jump, JumpKind, Square};
use crate::error::Result;
use crate::order::Order;
use crate::plain_text::digit_runs;
use crate::read::draft::Draft;
use crate::read::size::{in_doubt, is_usual};
use crate::read::syntax::tokens::{Slashes, Sort, Token, tokens};
use crate::read::words;

/// These show squares from 0 even in a title or a key.
const OF_ZERO: [&str; 7] =
    ["zero", "0based", "0index", "from0", "base0", "indices", "firstsquare0"];
/// What a comment may say beside the names of jumps and ends, and leave their numbers as they seem.
const OF_LAYOUT: [&str; 18] = [
    "for", "each", "with", "is", "point", "a", "one", "per", "row", "line", "of", "our", "key",
    "value", "go", "up", "down", "x",
];
const AS_FROM_ZERO: &str = "begins jumps that could be numbered from 0: the file has other code or remarks, and none plainly shows a piece on the goal";
const AS_LENGTHS: &str = "begins jumps whose second number could be an end or its length: the file has other code or remarks, and both would fit";

/// Another program's 101 may count square 0, and its 99 may be the last of 100 that are numbered from 0.
pub(super) fn check_size(draft: &Draft, is_foreign: bool) -> Result<()> {
    let from_0 = draft.array_squares.filter(|array| array.first == 0).map(|array| array.goal);
    let Some(squares) = draft.squares.or(from_0).filter(|&squares| squares > 10) else {
        return Ok(());
    };
    let could_be_last = is_foreign || squares % 10 == 9 || draft.squares.is_none();
    if !is_usual(squares) && (is_usual(squares - 1) || (could_be_last && is_usual(squares + 1))) {
        let doubt = format!("these {squares} squares could count square 0, or be numbered from 0");
        return Err(in_doubt(doubt, draft.highest_square()));
    }
    Ok(())
}

/// The usual size, unless another number in the file, even in a comment, could be the size or a side.
pub(super) fn assumed_size(draft: &Draft, text: &str) -> Result<Grid> {
    let mut draft = draft.clone();
    let mut explained = HashSet::from([101]);
    for (jump, _) in &draft.jumps {
        explained.extend([jump.from.number(), jump.to.number()]);
    }
    for (text, line) in text.lines().zip(1..) {
        let numbers = digit_runs(text).flat_map(str::parse);
        for number in numbers.filter(|number| !explained.contains(number)) {
            draft.doubt_number(text, number, line);
        }
    }
    draft.assumed_grid()
}

/// `is_foreign` says that the text is a program's, whose comments may explain it.
pub(super) fn check(reading: &Reading, board: &Board, text: &str, is_foreign: bool) -> Result<()> {
    let draft = &reading.draft;
    let goal = board.goal();
    let refuse =
        |line: Option<usize>, fault| line.map_or(Ok(()), |line| Err(refusal(text, line, fault)));
    let has_more = reading.has_code || tokens(text, Slashes::Comment).iter().any(says_more);
    let first_line = draft.jumps.first().map(|jump| jump.1);
    let is_array = draft.array_squares.is_some();
    refuse(
        second_board(draft).filter(|_| !is_array),
        "stands apart, so there may be several boards",
    )?;

    if board.jumps().iter().all(|jump| jump.to != goal) && !is_array {
        let said = text.lines().position(|line| speaks_of_zero(line, goal)).map(|index| index + 1);
        let to_zero = draft.jumps.iter().find(|(jump, _)| jump.to == Square::OFF_BOARD);
        refuse(said.or(to_zero.map(|jump| jump.1)), FROM_ZERO)?;
        let is_in_doubt = has_more && is_foreign && !reading.reaches_goal;
        refuse(first_line.filter(|_| is_in_doubt), AS_FROM_ZERO)?;
    }

    // On nearly every board, some ladder would pass the goal if its second number were its length.
    let mut ladders = board.jumps().iter().filter(|jump| jump.kind() == JumpKind::Ladder);
    let all_fit = ladders.all(|jump| jump.from.index() + jump.to.index() <= goal.index());
    let is_in_doubt = (has_more || draft.has_remarks()) && all_fit;
    refuse(first_line.filter(|_| is_in_doubt && !is_array && !draft.names_ends), AS_LENGTHS)
}

fn says_more(token: &Token) -> bool {
    let is_plain = |word: &String| {
        words::is_plain_label(word)
            || words::end_named(word).is_some()
            || OF_LAYOUT.contains(&word.as_str())
    };
    let has_zero = || digit_runs(token.text).any(|digits| digits == "0");
    token.sort == Sort::Comment && (has_zero() || !words::parts(token.text).iter().all(is_plain))
}

fn speaks_of_zero(line: &str, goal: Square) -> bool {
    let has = |value: u32| digit_runs(line).any(|digits| digits.parse() == Ok(value));
    let line = words::plain(line).replace("zeros", "").replace("00", "");
    OF_ZERO.iter().any(|sign| line.contains(sign)) || (has(0) && has(goal.number() - 1))
}

/// The line of a jump after an unusual gap, with both kinds of jump on each side of it.
fn second_board(draft: &Draft) -> Option<usize> {
    let gap = |pair: &[(Jump, usize)]| pair[1].1.abs_diff(pair[0].1);
    let mut gaps: Vec<usize> = draft.jumps.windows(2).map(gap).collect();
    gaps.order();
    let usual = gaps.get(gaps.len() / 2)?.max(&1);
    let kinds: Vec<JumpKind> = draft.jumps.iter().map(|jump| jump.0.kind()).collect();
    let first_change = kinds.windows(2).position(|pair| pair[0] != pair[1])?;
    let last_change = kinds.windows(2).rposition(|pair| pair[0] != pair[1])?;
    let mut between = draft.jumps.get(first_change + 1..=last_change)?.windows(2);
    between.find(|pair| gap(pair) > *usual).map(|pair| pair[1].1)
}
