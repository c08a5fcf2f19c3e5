//! Where a new jump may go.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::edit::{Edit, jumps_after};
use crate::board::{Grid, Jump, JumpKind, Square};
use crate::order::Order;
use crate::rules::Game;

/// A shorter jump hardly shows on a board, or in a game.
const WANTED_SPAN: u32 = 3;
const SCATTER_TRIES: usize = 1000;

/// The rules for the shape of a new jump.
#[derive(Clone, Copy)]
pub(super) struct ShapeRules {
    free: bool,
    least_span: u32,
}

impl ShapeRules {
    /// From the strictest, for a search to take the first that it has room for.
    pub fn choices(free: bool) -> impl Iterator<Item = Self> {
        let strictest = if free { 1 } else { WANTED_SPAN };
        (1..=strictest).rev().map(move |least_span| Self { free, least_span })
    }

    pub fn loosest(free: bool) -> Self {
        Self { free, least_span: 1 }
    }

    /// For edits: the strictest under which a board of this size can have a jump at all.
    pub fn for_edits(base: &Game, free: bool) -> Self {
        let has_room = |&shape_rules: &Self| {
            let room = Room::new(base, &[], shape_rules);
            room.starts()
                .any(|from| base.board().squares().any(|to| room.allows(Jump { from, to })))
        };
        Self::choices(free).find(has_room).unwrap_or(Self::loosest(free))
    }
}

/// The squares that other jumps and special squares have taken, and the rules that a new one must keep.
pub(super) struct Room {
    grid: Grid,
    free: bool,
    least_span: u32,
    may_start: Vec<bool>,
    may_end: Vec<bool>,
}

impl Room {
    pub fn new(base: &Game, others: &[Jump], shape_rules: ShapeRules) -> Self {
        let ShapeRules { free, least_span } = shape_rules;
        let grid = base.board().grid();
        let goal = base.board().goal().index();
        let mut may_start = vec![true; goal + 1];
        let mut may_end = vec![true; goal + 1];
        may_start[0] = false;
        may_start[goal] = false;
        may_end[0] = free;
        may_start[base.rules().start.index()] &= free;
        for &Jump { from, to } in others {
            may_start[from.index()] = false;
            may_start[to.index()] = false;
            may_end[from.index()] = false;
            may_end[to.index()] &= free;
        }
        for (square, _) in base.board().special_squares() {
            may_start[square.index()] = false;
            may_end[square.index()] = false;
            for target in base.board().leads_to(square) {
                may_start[target.index()] = false;
            }
        }
        Self { grid, free, least_span, may_start, may_end }
    }

    /// For an edit that changes `removed`, or adds a jump. Squares that the other `edits` freed stay
    /// taken, so that any edit can be taken back.
    pub fn beside(base: &Game, edits: &[Edit], removed: Option<Jump>, rules: ShapeRules) -> Self {
        let mut others = jumps_after(base.board(), &[Edit { removed, added: None }]);
        others.extend(edits.iter().filter_map(|edit| edit.added));
        Self::new(base, &others, rules)
    }

    pub fn starts(&self) -> impl Iterator<Item = Square> {
        (0..self.may_start.len()).filter(|&square| self.may_start[square]).map(Square::from_index)
    }

    pub fn allows(&self, jump: Jump) -> bool {
        let Jump { from, to } = jump;
        let is_printable = || {
            let changes_row = self.grid.cell(from).1 != self.grid.cell(to).1;
            let span = from.number().abs_diff(to.number());
            changes_row && span >= self.least_span && span * 10 <= self.grid.squares() * 7
        };
        self.may_start[from.index()]
            && self.may_end[to.index()]
            && from != to
            && (self.free || is_printable())
    }

    /// The most jumps that an empty board could hold.
    pub fn capacity(&self) -> usize {
        match self.grid.rows() {
            _ if self.free => self.starts().count(),
            1 => 0,
            _ => self.starts().count().div_ceil(2),
        }
    }

    /// Places a jump for each of `kinds` on an empty board, if it can.
    pub fn scatter(&self, kinds: &[Option<JumpKind>], random: &mut impl Rng) -> Option<Vec<Edit>> {
        let goal = Square::new(self.grid.squares());
        let jumps = (0..SCATTER_TRIES).find_map(|_| {
            let mut squares: Vec<Square> = self.starts().collect();
            let jumps = if self.free {
                loose_jumps(&mut squares, goal, kinds, random)?
            } else {
                paired_jumps(&mut squares, goal, kinds, random)
            };
            jumps.iter().all(|&jump| self.allows(jump)).then_some(jumps)
        })?;
        Some(jumps.into_iter().map(|jump| Edit { removed: None, added: Some(jump) }).collect())
    }
}

/// Any starts, each with any end that is not a start.
fn loose_jumps(
    squares: &mut [Square],
    goal: Square,
    kinds: &[Option<JumpKind>],
    random: &mut impl Rng,
) -> Option<Vec<Jump>> {
    squares.shuffle(random);
    let (starts, rest) = squares.split_at(kinds.len());
    let jump = |(&from, &kind): (&Square, &Option<JumpKind>)| {
        let all = rest.iter().chain([&Square::OFF_BOARD, &goal]).map(|&to| Jump { from, to });
        all.filter(|jump| kind.is_none_or(|kind| jump.kind() == kind))
            .collect::<Vec<_>>()
            .choose(random)
            .copied()
    };
    starts.iter().zip(kinds).map(jump).collect()
}

/// Pairs the lower half of some squares with the upper half, which fits even a crowded board.
fn paired_jumps(
    squares: &mut Vec<Square>,
    goal: Square,
    kinds: &[Option<JumpKind>],
    random: &mut impl Rng,
) -> Vec<Jump> {
    squares.push(goal);
    squares.shuffle(random);
    squares.truncate(2 * kinds.len());
    squares.order();
    let (low, high) = squares.split_at(kinds.len());
    let mut pairs: Vec<(Square, Square)> = low.iter().copied().zip(high.iter().copied()).collect();
    pairs.shuffle(random);
    // Ladders come last among the kinds, and only a ladder can touch the goal.
    pairs.order_by_key(|pair| pair.1 == goal);
    let jump = |((low, high), kind): ((Square, Square), &Option<JumpKind>)| {
        let goes_up =
            kind.map_or_else(|| high == goal || random.random(), |kind| kind == JumpKind::Ladder);
        if goes_up { Jump { from: low, to: high } } else { Jump { from: high, to: low } }
    };
    pairs.into_iter().zip(kinds).map(jump).collect()
}
