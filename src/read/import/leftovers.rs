//! Accounts for all that was not read. If any of it could be a jump, the file is not understood.
//!
//! The lists of words here say what is harmless, so a word that is missing costs only a refusal.
//! Those for rows are the other way round: a row's name, such as `end`, has too many innocent uses.

use std::collections::{HashMap, HashSet};

use super::list::{BRANCHES, List, jumps_name};
use super::program::{Program, REACH, SUMS};
use crate::board::{Grid, JumpKind};
use crate::error::Result;
use crate::plain_text::digit_runs;
use crate::read::syntax::literal;
use crate::read::syntax::tokens::{ASSIGNMENTS, CLOSERS, COLONS, OPENERS, Sort, Token};
use crate::read::words;

/// Numbers up to this are all over any program, as a die's faces and the players are.
const HIGHEST_FACE: u32 = 6;
/// A number after one of these is about the screen or the clock.
const NOT_SQUARES: [&str; 13] = [
    "x", "y", "width", "height", "font", "color", "rgb", "draw", "plt", "bins", "sleep", "seed",
    "print",
];
/// The calls that may take a die's faces as a range that stops short of its end, as `randint(1, 7)` does.
const ROLLING: [&str; 8] =
    ["integers", "rand", "random", "randint", "randrange", "range", "arange", "next"];
/// How the methods begin that leave a list as it is.
const READING: [&str; 12] = [
    "get", "tryget", "contains", "has", "includes", "find", "count", "foreach", "item", "key",
    "value", "size",
];

const UPDATES: [&str; 10] = ["+=", "-=", "*=", "/=", "//=", "**=", "%=", "|=", "&=", "^="];
/// Calls that change the row that they are given, and methods that change their own.
const REORDERING: [&str; 3] = ["shuffle", "sort", "reverse"];
const RESIZING: [&str; 9] =
    ["add", "append", "extend", "insert", "pop", "push", "remove", "set", "splice"];

/// `unread` are the places that no list and no size has.
pub(super) fn check(program: &Program, lists: &[List], unread: &[usize], grid: Grid) -> Result<()> {
    let total = lists.iter().map(|list| list.draft.jumps.len() as u32).sum();
    let mut counts = HashSet::from([total, grid.rows(), grid.columns()]);
    for list in lists {
        counts.extend(JumpKind::BOTH.map(|kind| list.jumps_of(kind).len() as u32));
    }
    let could_be_square = |value: u32| {
        (HIGHEST_FACE + 1..grid.squares()).contains(&value) && !counts.contains(&value)
    };
    // Each name that a list has, with where its first jump is.
    let mut names = HashMap::new();
    for place in lists.iter().flat_map(|list| list.span.clone()).rev() {
        names.extend(jumps_name(&program.tokens[place]).map(|name| (name, place)));
    }
    // Each row's name, with where its list ends.
    let mut rows = HashMap::new();
    for list in lists {
        rows.extend(list.rows.iter().map(|&row| (row, list.span.end)));
    }
    // The names that may be given a list's numbers, as by `for start, end in snakes.items()`.
    let uses = unread.iter().filter(|&&place| jumps_name(&program.tokens[place]).is_some());
    let keys: HashSet<&str> = uses.clone().filter_map(|&place| looked_up(program, place)).collect();
    let before_uses = uses.flat_map(|&place| receivers(program.line_before(place)));
    let takers: HashSet<&str> =
        before_uses.filter(|token| token.sort == Sort::Word).map(|token| token.text).collect();
    for &place in unread {
        let token = &program.tokens[place];
        let owner = token.text.split('.').next().unwrap_or_default();
        if takers.contains(owner) && token.value().is_none() && is_added(program, place, &keys) {
            let fault = "seems to move by a jump's number, as by its length";
            return Err(program.refusal(place, fault));
        }
        let is_data = token.value().is_some()
            || token.sort == Sort::OpenComment
            || (token.sort == Sort::Quoted && !token.text.contains(char::is_alphabetic));
        let mut values = digit_runs(token.text).flat_map(str::parse);
        // As in `{5: 100}`, where neither number would be doubted alone.
        let is_key = token.value() > Some(1)
            && program.is(place + 1, COLONS)
            && program.tokens.get(place + 2).and_then(Token::value) > Some(HIGHEST_FACE);
        let is_harmless = || is_for_the_screen(program, place) || bounds_a_roll(program, place);
        let is_small = matches!(token.value(), Some(1..=HIGHEST_FACE));
        let is_a_start =
            is_key || (is_small && lists.iter().any(|list| begins_a_branch(program, place, list)));
        if is_data && (is_a_start || values.any(could_be_square)) && !is_harmless() {
            return Err(program.refusal(place, "could hold a jump or another die, and is not read"));
        }
        let start = jumps_name(token).and_then(|name| names.get(name));
        let row =
            token.text.split('.').find(|part| rows.get(part).is_some_and(|&end| end <= place));
        if start.is_some_and(|&start| changes_list(program, place, start))
            || row.is_some_and(|row| changes_row(program, place, row))
        {
            return Err(program.refusal(place, "seems to change jumps, and code is not run"));
        }
    }
    Ok(())
}

/// Of a line's first tokens, those that may be given what follows.
fn receivers<'p, 'a>(line: &'p [Token<'a>]) -> &'p [Token<'a>] {
    if line.iter().any(|token| token.is(&["for", "foreach"])) {
        return line;
    }
    &line[..line.iter().rposition(|token| token.is(ASSIGNMENTS)).unwrap_or(0)]
}

/// The `p` of `snakes[p]` or `snakes.find(p)`.
fn looked_up<'a>(program: &Program<'a>, place: usize) -> Option<&'a str> {
    Some(program.tokens.get(place + 2)?.text).filter(|_| program.is(place + 1, &["[", "("]))
}

/// As the 2 of `case 2: return GOAL` does, beside branches that are jumps.
fn begins_a_branch(program: &Program, place: usize, list: &List) -> bool {
    let is_alike = || match program.line_before(place) {
        [.., name, sign] if sign.is(&["==", "==="]) => list.subject == Some(name.text),
        [.., word] => word.text == "case" && program.is(list.span.start, &["case"]),
        [] => false,
    };
    // The branch's own bracket is left out. Any other head begins a new function or `switch`.
    let mut between =
        if place < list.span.start { place + 2..list.span.start } else { list.span.end..place };
    let is_a_head = |at| program.is(at, &[")"]) && program.is(at + 1, &["{", ":", "->"]);
    between.len() < REACH && is_alike() && !between.any(is_a_head)
}

/// As in `p += n` or `p = p - n`, or in `return p - n` where `p` is among the lists' `keys`.
fn is_added(program: &Program, place: usize, keys: &HashSet<&str>) -> bool {
    match program.line_before(place) {
        [.., set, mark, old, sign] if mark.is(ASSIGNMENTS) => set.text == old.text && sign.is(SUMS),
        [start @ .., old, sign] if sign.is(&["+", "-"]) => {
            let is_returned = start.iter().any(|token| token.text == "return");
            is_returned && keys.contains(old.text) && !keys.contains(program.tokens[place].text)
        }
        _ => program.follows(place, &["+=", "-="]),
    }
}

fn bounds_a_roll(program: &Program, place: usize) -> bool {
    let call = match program.line_before(place) {
        [.., call, open] if open.is(&["("]) => call,
        [.., call, open, low, _] if open.is(&["("]) && low.value() == Some(1) => call,
        _ => return false,
    };
    program.tokens[place].value() == Some(HIGHEST_FACE + 1)
        && words::parts(call.text).iter().any(|word| ROLLING.contains(&word.as_str()))
}

fn is_for_the_screen(program: &Program, place: usize) -> bool {
    let statement =
        program.line_before(place).iter().rev().take_while(|token| !token.is(&[";", "{"]));
    let mut names = statement.flat_map(|token| words::parts(token.text));
    // A piece may be called `x` too.
    let is_tested = program.follows(place, &["==", "===", "case"])
        || matches!(program.line_before(place), [first, _, sign, ..] if first.is(BRANCHES) && sign.text == "in");
    !is_tested && names.any(|name| NOT_SQUARES.contains(&name.as_str()))
}

/// The `[i` of `ends[i]`: what follows a name, up to the bracket that closes it.
fn key_after<'p, 'a>(program: &'p Program<'a>, place: usize) -> Option<&'p [Token<'a>]> {
    let after = &program.tokens[place + 1..];
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += i32::from(token.is(OPENERS)) - i32::from(token.is(CLOSERS));
        depth <= 0 && token.is(CLOSERS)
    };
    Some(&after[..after.iter().take(REACH).position(closes)?])
}

/// Whether the name here, or an item of it, is deleted or worked on in place, as by `*=` or `++`.
fn is_updated(program: &Program, place: usize) -> bool {
    let key = key_after(program, place).filter(|_| program.is(place + 1, &["[", "("]));
    let rest = &program.tokens[place + 1 + key.map_or(0, |key| key.len() + 1)..];
    let marks = rest.iter().take(3).take_while(|token| token.sort == Sort::Mark);
    let sign: String = marks.map(|token| token.text).collect();
    let begins = |signs: &[&str]| signs.iter().any(|one| sign.starts_with(one));
    // After a whole list, `++` joins it to another and `--` begins a remark.
    let is_stepped = key.is_some() && begins(&["++", "--"]);
    program.follows(place, &["del", "delete"]) || begins(&UPDATES) || is_stepped
}

/// Whether this use of a row of starts or of ends sets it, sets one of its numbers, or moves them.
fn changes_row(program: &Program, place: usize, row: &str) -> bool {
    let name = program.tokens[place].name();
    let before = program.line_before(place);
    let count = |mark| before.iter().filter(|token| token.text == mark).count();
    match (before, &program.tokens[place + 1..]) {
        _ if name != row => REORDERING.contains(&name) || RESIZING.contains(&name),
        ([.., call, open], _) if open.text == "(" && REORDERING.contains(&call.name()) => true,
        // As in `print(p, end = " ")`.
        _ if count("(") > count(")") => false,
        _ if is_updated(program, place) => true,
        (_, [open, ..]) if open.is(&["[", "("]) => key_after(program, place)
            .is_some_and(|key| program.is(place + key.len() + 2, ASSIGNMENTS)),
        (_, [mark, copy, ..]) if mark.is(ASSIGNMENTS) && copy.name() == row => {
            !program.ends_value(place + 3) || program.is(place + 3, &[","])
        }
        (_, [mark, call, _, copy, ..]) if mark.is(ASSIGNMENTS) && copy.name() == row => {
            !(literal::is_container(call.name()) && program.ends_value(place + 6))
        }
        _ => program.is(place + 1, ASSIGNMENTS),
    }
}

/// Whether this use of a list's name changes the list, or works with what it looks up there.
fn changes_list(program: &Program, place: usize, start: usize) -> bool {
    let name = &program.tokens[place];
    let after = &program.tokens[place + 1..];
    let key = key_after(program, place).unwrap_or_default();
    let past_key = place + key.len() + 2;
    let is_reading = READING.iter().any(|start| name.name().to_lowercase().starts_with(start))
        || ["at", "end"].contains(&name.name());
    let is_declared = program.is_declared(place);
    // A sum with a string makes a message.
    let adds = |sign: usize, other: usize| {
        program.is(sign, SUMS) && program.tokens.get(other).is_none_or(|it| it.sort != Sort::Quoted)
    };
    let is_in_sum =
        adds(place.wrapping_sub(1), place.wrapping_sub(2)) || adds(past_key, past_key + 1);
    // `snakes(k, 2)` is MATLAB's look-up, unless the list was made by calls such as `snake(27, 5)`.
    let is_called =
        program.is(start + 1, &["("]) && !program.is(start + 3, &[")"]) && key.len() > 1;
    let is_shift = |two: &[Token]| two[0].is(SUMS) && two[1].value().is_some();
    let is_copied = after.get(1).and_then(jumps_name) == jumps_name(name);
    match after.first().map_or("", |next| next.text) {
        // Before the list is made, the bare name may be a counter's.
        next if is_updated(program, place) && (place > start || next == "[") => true,
        "(" if !is_reading && (is_called || jumps_name(name) != Some(name.name())) => !is_declared,
        // An array is first filled with "no jump".
        "(" | "[" if program.is(past_key, ASSIGNMENTS) => {
            let is_one_square =
                !is_declared && matches!(key, [_, square] if square.value() > Some(0));
            is_one_square || place > start || !program.is(start + 1, &["["])
        }
        "(" | "[" => !is_declared && (is_in_sum || key.windows(2).any(is_shift)),
        "=" | ":=" | "<-" => place > start && !(is_copied && program.ends_value(place + 3)),
        _ => false,
    }
}
