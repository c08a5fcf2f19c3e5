//! Turns the lists of a program into a board, with an account of it, or refuses.

use std::collections::HashSet;

use super::leftovers;
use super::list::{self, List};
use super::program::{BY_HAND, Program, SUMS};
use super::size::{self, Amounts};
use crate::board::{Grid, JumpKind};
use crate::error::{Error, Result};
use crate::order::Order;
use crate::plain_text::{counted, listed, shortened};
use crate::read::draft::Draft;
use crate::read::syntax::tokens::Sort;

/// Numbers up to this could be the rows and columns of the usual board.
const HIGHEST_COORDINATE: u32 = 10;
/// The most tokens that stand around bare lists.
const LONGEST_SNIPPET: usize = 80;

#[derive(Default)]
pub(super) struct Reading {
    pub draft: Draft,
    /// Whether there is code that could bear on what the jumps' numbers mean.
    pub has_code: bool,
    /// Whether the code treats the last square as one that a piece can reach.
    pub reaches_goal: bool,
    pub found: Vec<String>,
    pub skipped: Vec<(usize, String)>,
}

pub(super) fn guess(program: &Program, given: Option<Grid>) -> Result<Reading> {
    let mut lists = list::declared(program)?;
    let mut is_read = vec![false; program.tokens.len()];
    lists.iter().for_each(|list| is_read[list.span.clone()].fill(true));
    lists.extend(list::in_statements(program, &is_read)?);
    lists.iter().for_each(|list| is_read[list.span.clone()].fill(true));
    lists.order_by_key(|list| list.span.start);
    let mut unread: Vec<usize> = (0..is_read.len()).filter(|&place| !is_read[place]).collect();

    // A program may list its jumps twice, to play by and to draw.
    let mut seen = HashSet::new();
    let jumps = lists.iter().flat_map(|list| &list.draft.jumps).filter(|jump| seen.insert(jump.0));
    let names_ends = lists.iter().all(|list| list.draft.names_ends);
    let mut draft = Draft { jumps: jumps.copied().collect(), names_ends, ..Draft::default() };
    let highest = draft.highest_square().number();
    if draft.jumps.len() < 3 {
        let found = if draft.jumps.is_empty() { "no" } else { "fewer than three" };
        let cause = format!("{found} jumps were found in a known form");
        return Err(Error::board(cause).with_hint(BY_HAND));
    }
    let amounts = Amounts::of(program, &unread);
    let sizes = amounts.sizes(highest);
    let own = size::agreed(program, &sizes, highest);

    // Doubts about the jumps come first, since giving the size would not settle them.
    let known = own.clone().ok().flatten().map(|own| own.0).or(given).or(draft.assumed_grid().ok());
    let grid = known.map_or_else(|| Grid::with_squares(highest), Ok)?;
    let last = grid.squares();
    if highest <= last.isqrt().max(HIGHEST_COORDINATE) {
        let fault = "has only small numbers, which could be rows and columns";
        return Err(program.refusal(lists[0].span.start, fault));
    }
    list::check_is_one_board(program, &lists)?;
    let reaches_goal = known.is_some() && amounts.reach(last)?;
    let has_code = has_code(program, &unread);
    let mut found: Vec<String> = lists.iter().map(told).collect();
    let size_places: HashSet<usize> = sizes.iter().map(|size| size.1).collect();
    unread.retain(|place| !size_places.contains(place));
    leftovers::check(program, &lists, &unread, grid)?;
    if given.is_none()
        && let Some((grid, place)) = own?
    {
        draft.squares = Some(grid.squares());
        draft.columns = Some(grid.columns());
        found.push(format!("line {}: {last} squares", program.tokens[place].line));
    }

    let numbers =
        unread.iter().map(|&place| program.tokens[place]).filter(|token| token.value().is_some());
    let unused: HashSet<usize> = numbers.map(|token| token.line).collect();
    let skipped = (1..).zip(program.text.lines()).filter(|(number, _)| unused.contains(number));
    let skipped = skipped.map(|(number, line)| (number, shortened(line.trim(), 64))).collect();
    Ok(Reading { draft, has_code, reaches_goal, found, skipped })
}

/// Whether the text is more than a snippet, which only declares its jumps.
fn has_code(program: &Program, unread: &[usize]) -> bool {
    let does_something = |&place: &usize| {
        let token = &program.tokens[place];
        let is_lookup = token.sort == Sort::Word
            && program.is(place + 1, &["["])
            && !program.is(place + 2, &["]"]);
        let names_an_index = token.text.to_lowercase().contains("index");
        is_lookup || names_an_index || token.is(SUMS) || token.is(&["0", "for", "while"])
    };
    unread.len() > LONGEST_SNIPPET || unread.iter().any(does_something)
}

/// "lines 3 to 5: 1 chute and 1 ladder, 3→71 16→6".
fn told(list: &List) -> String {
    let jumps = &list.draft.jumps;
    let lines = match (jumps[0].1, jumps[jumps.len() - 1].1) {
        (first, last) if first == last => format!("line {first}"),
        (first, last) => format!("lines {first} to {last}"),
    };
    let jumps: Vec<String> = jumps.iter().map(|jump| jump.0.to_string()).collect();
    format!("{lines}: {}, {}", counts(&list.draft), shortened(&jumps.join(" "), 400))
}

pub(super) fn counts(draft: &Draft) -> String {
    let count = |kind| draft.jumps.iter().filter(|jump| jump.0.kind() == kind).count() as u64;
    let kinds =
        JumpKind::BOTH.into_iter().filter(|&kind| count(kind) > 0 || draft.jumps.is_empty());
    listed(kinds.map(|kind| counted(count(kind), &kind.to_string())), "and")
}
