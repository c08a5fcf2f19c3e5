//! A list of jumps in a program, and whether several make one board.

use std::collections::HashSet;
use std::ops::Range;

use super::program::Program;
use crate::board::{Jump, JumpKind};
use crate::error::Result;
use crate::order::Order;
use crate::read::draft::Draft;
use crate::read::syntax::tokens::{Sort, Token};
use crate::read::words;

/// Other names for a list of both kinds.
const EITHER_KIND: [&str; 6] = ["board", "move", "link", "shortcut", "goesto", "endposition"];
/// What a program's name for a list may say, beside what a key may.
const FILLERS: [&str; 8] = ["add", "put", "set", "get", "create", "insert", "arr", "pos"];

pub(super) struct List {
    pub draft: Draft,
    /// Its tokens, from its name on.
    pub span: Range<usize>,
}

impl List {
    pub fn jumps_of(&self, kind: JumpKind) -> HashSet<Jump> {
        self.draft.jumps.iter().map(|jump| jump.0).filter(|jump| jump.kind() == kind).collect()
    }
}

/// The part of a name that says "jumps" and no more. `self.snakes.put` has one, and `snake_lengths` none.
pub(super) fn jumps_name<'a>(token: &Token<'a>) -> Option<&'a str> {
    let is_plain = |part: &&str| {
        let mut said = words::parts(part);
        said.retain(|word| !FILLERS.contains(&word.as_str()));
        words::jumps_label(part).is_some() && words::is_plain_label(&said.concat())
    };
    let is_either = EITHER_KIND.contains(&words::plain(token.name()).trim_end_matches('s'));
    let mut parts = token.text.trim_matches(['"', '\'']).split('.');
    parts.rfind(is_plain).or(is_either.then(|| token.name()))
}

/// One board has one list of chutes and one of ladders. They may be one list, and may be repeated.
pub(super) fn check_is_one_board(program: &Program, lists: &[List]) -> Result<()> {
    let several = |one: &List, other: &List, fault: &str| {
        let fault = format!("begins a list {fault} that on {}", program.shown(one.span.start));
        let refusal = program.refusal(other.span.start, &fault);
        Err(refusal.with_hint("if the file holds several boards, keep one"))
    };
    let mut halves = Vec::new();
    for kind in JumpKind::BOTH {
        let mut of_kind = lists.iter().filter(|list| !list.jumps_of(kind).is_empty());
        let Some(first) = of_kind.next() else {
            let fault = format!("gives jumps, but no {kind}s were found");
            return Err(program.refusal(lists[0].span.start, &fault));
        };
        let expected = first.jumps_of(kind);
        if let Some(other) = of_kind.find(|other| other.jumps_of(kind) != expected) {
            return several(first, other, &format!("with other {kind}s than"));
        }
        halves.push(first);
    }
    halves.order_by_key(|list| list.span.start);
    // Two levels differ in some word, such as `else` or `"hard"`, and two halves of a board do not.
    let earlier = &program.tokens[..halves[0].span.end];
    let familiar: HashSet<&str> = earlier.iter().map(|token| token.text).collect();
    let is_new = |token: &Token| {
        let is_known = token.sort == Sort::Word
            && (familiar.contains(token.text) || token.is(&["return", "break", "default", "as"]));
        let names_jumps = words::jumps_label(token.text).is_some();
        token.text == "else" || (token.sort != Sort::Mark && !is_known && !names_jumps)
    };
    match program.tokens.get(halves[0].span.end..halves[1].span.start) {
        Some(gap) if gap.iter().any(is_new) => several(halves[0], halves[1], "set apart from"),
        _ => Ok(()),
    }
}
