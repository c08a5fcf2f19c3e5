//! Any game as a table from state and roll to state.
//!
//! Each state in which a piece rests, or in which chance decides, has a *row*. So a missed turn is a
//! row whose cells are all alike, and a ladder that may fail is a row within a turn.

use std::num::NonZeroU32;

use dashu_int::ops::Gcd;

use super::dice::{Dice, OwnDice, SharedDie};
use crate::rules::{Game, Graph, State};

/// Rows with unlike chances share a die of up to so many tickets, in a table of up to so many cells.
/// Past that, a wide table loses more in the caches than a shared die gains.
const MOST_TICKETS: u64 = 64;
const MOST_CELLS: u64 = 1 << 20;
/// Under the game's own die, a missed turn repeats its one cell for each face. This bounds that memory.
const MOST_REPEATED_CELLS: usize = 1 << 22;

/// What a roll means for the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Turn,
    /// The same turn has another roll, or another chance within this one.
    GoesOn,
    Won,
    Trapped,
}

impl Ending {
    #[inline]
    pub fn is_final(self) -> bool {
        matches!(self, Self::Won | Self::Trapped)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Effect {
    pub next: u32,
    pub ending: Ending,
    /// The place of the step that was taken, among those of its state.
    pub step: u16,
    pub first_use: Use,
}

/// One use of a jump or an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Use {
    feature: u32,
    /// Among the table's `uses`, the one that is certain to follow.
    next: Option<NonZeroU32>,
}

impl Use {
    pub const NONE: Self = Self { feature: u32::MAX, next: None };
}

/// What can happen in one state, with weights. It is empty if the state needs no row.
pub(super) type Row = Vec<(u64, Effect)>;

/// As much of a cell as every roll needs: the next row, and three flags in the top bits. Once a game is
/// over, the next row is that of the start.
#[derive(Clone, Copy, Default)]
pub(super) struct Move(u32);

impl Move {
    pub const ENDS_TURN: u8 = 1;
    /// It uses a feature, or ends the game.
    pub const IS_EVENTFUL: u8 = 2;
    const ENDS_GAME: u8 = 4;
    const FLAGS_SHIFT: u32 = 29;

    pub fn to_row(row: u32) -> Self {
        Self(row)
    }

    #[inline]
    pub fn flags(self) -> u8 {
        (self.0 >> Self::FLAGS_SHIFT) as u8
    }

    #[inline]
    pub fn only_ends_turn(self) -> bool {
        self.flags() & (Self::ENDS_TURN | Self::ENDS_GAME) == Self::ENDS_TURN
    }

    /// A cell of the next row. Masking with the table's last cell drops the flags, and also spares
    /// a check of bounds.
    #[inline]
    pub fn next_cell(self, column: u16, last_cell: usize) -> usize {
        (self.0 + u32::from(column)) as usize & last_cell
    }
}

/// A *cell* is a state's row plus a roll's column, and indexes `moves` and `effects`.
pub(super) struct MoveTable {
    /// Its length is rounded up to a power of two.
    pub moves: Vec<Move>,
    pub effects: Vec<Effect>,
    /// For each state.
    pub rows: Vec<u32>,
    pub start: State,
    pub dice: Dice,
    uses: Vec<Use>,
}

impl MoveTable {
    /// The game of a lone piece, which makes the graph's choices. Its states are the graph's.
    pub fn of_one_piece(game: &Game, graph: &Graph) -> Self {
        let (stops, uses) = stops_and_uses(game, graph);
        let ending = |stop: State| match stop {
            _ if stop == graph.goal() => Ending::Won,
            _ if graph.is_resting(stop) && !graph.can_finish(stop) => Ending::Trapped,
            _ if graph.is_between_turns(stop) => Ending::Turn,
            _ => Ending::GoesOn,
        };
        let row = |state: State| {
            let steps = graph.steps(state).iter().zip(0..).filter(|_| stops[state].0 == state);
            let cells = steps.map(|(taken, step)| {
                let (stop, first_use) = stops[taken.next()];
                (taken.weight, Effect { next: stop as u32, ending: ending(stop), step, first_use })
            });
            cells.collect()
        };
        Self { uses, ..Self::new(&graph.states().map(row).collect::<Vec<Row>>(), graph.start()) }
    }

    /// There is a row for each state.
    pub fn new(state_rows: &[Row], start: State) -> Self {
        let shared = shared_die(state_rows);
        let mut own = OwnDice::default();
        let mut rows = Vec::new();
        let mut effects = Vec::new();
        for row in state_rows {
            rows.push(effects.len() as u32);
            match &shared {
                _ if row.is_empty() => {}
                Some(die) => effects.extend(die.outcomes(weights(row)).map(|step| row[step].1)),
                None => {
                    own.push_row(weights(row));
                    effects.extend(row.iter().map(|&(_, effect)| effect));
                }
            }
        }
        let move_of = |effect: &Effect| {
            let is_over = effect.ending.is_final();
            let next_row = rows[if is_over { start } else { effect.next as State }];
            let flags = (u8::from(effect.ending != Ending::GoesOn) * Move::ENDS_TURN)
                | (u8::from(is_over || effect.first_use != Use::NONE) * Move::IS_EVENTFUL)
                | (u8::from(is_over) * Move::ENDS_GAME);
            Move(next_row | u32::from(flags) << Move::FLAGS_SHIFT)
        };
        let mut moves: Vec<Move> = effects.iter().map(move_of).collect();
        moves.resize(moves.len().next_power_of_two(), Move::default());
        let dice = shared.map_or(Dice::Own(own), Dice::Shared);
        Self { moves, effects, rows, start, dice, uses: Vec::new() }
    }

    pub fn start_move(&self) -> Move {
        Move::to_row(self.rows[self.start])
    }

    pub fn cell_after(&self, cell: usize, column: u16) -> usize {
        self.moves[cell].next_cell(column, self.moves.len() - 1)
    }

    /// The places among the board's features of the jumps and actions that a roll uses.
    pub fn features_used(&self, effect: &Effect) -> impl Iterator<Item = usize> {
        self.features_or_none(effect).filter(|_| effect.first_use != Use::NONE)
    }

    /// The same, except that a roll with no use has one place, which is past all features.
    #[inline(always)]
    pub fn features_or_none(&self, effect: &Effect) -> impl Iterator<Item = usize> {
        let next = |used: &Use| used.next.map(|next| self.uses[next.get() as usize]);
        std::iter::successors(Some(effect.first_use), next).map(|used| used.feature as usize)
    }
}

/// For each state: the first from there on that has a row, and the first use on the way there. The
/// second list holds the uses that follow others.
fn stops_and_uses(game: &Game, graph: &Graph) -> (Vec<(State, Use)>, Vec<Use>) {
    let mut stops: Vec<Option<(State, Use)>> = vec![None; graph.len()];
    let mut uses = vec![Use::NONE];
    let mut waiting: Vec<State> = graph.states().collect();
    while let Some(&state) = waiting.last() {
        let (stop, mut first_use) = match graph.steps(state) {
            [only] if !graph.is_resting(state) => match stops[only.next()] {
                Some(onward) => onward,
                None => {
                    waiting.push(only.next());
                    continue;
                }
            },
            _ => (state, Use::NONE),
        };
        if let Some(feature) = graph.feature_used(state, game.board()) {
            let next = NonZeroU32::new(uses.len() as u32).filter(|_| first_use != Use::NONE);
            uses.extend(next.map(|_| first_use));
            first_use = Use { feature: feature as u32, next };
        }
        stops[state] = Some((stop, first_use));
        waiting.pop();
    }
    (stops.into_iter().flatten().collect(), uses)
}

/// A lone step is certain, whatever its weight.
fn weights(row: &Row) -> impl Iterator<Item = u64> + Clone {
    row.iter().map(|&(weight, _)| if row.len() == 1 { 1 } else { weight })
}

/// One die that can settle every row: the game's own, if nothing else is left to chance, or else a
/// small fair one whose tickets divide evenly in each row.
fn shared_die(rows: &[Row]) -> Option<SharedDie> {
    let mut chances = rows.iter().filter(|row| row.len() > 1).map(weights);
    let first: Vec<u64> = chances.clone().next().map_or(vec![1], Iterator::collect);
    let repeated_cells = rows.iter().filter(|row| row.len() == 1).count() * (first.len() - 1);
    let is_one_die = chances.clone().all(|chance| chance.eq(first.iter().copied()));
    if is_one_die && repeated_cells <= MOST_REPEATED_CELLS {
        return Some(SharedDie::new(&first));
    }
    let most = MOST_TICKETS.min(MOST_CELLS / rows.len() as u64);
    let tickets = chances.try_fold(1, |tickets: u64, chance| {
        let total: u64 = chance.sum();
        Some(tickets / tickets.gcd(total) * total).filter(|&tickets| tickets <= most)
    })?;
    Some(SharedDie::new(&vec![1; tickets as usize]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_missed_turns_under_a_large_die_take_one_cell_each() {
        let to = |next| Effect { next, ending: Ending::Turn, step: 0, first_use: Use::NONE };
        let mut rows = vec![vec![(1, to(0))]; 5_000];
        rows[0] = (0..1_000).map(|face| (1, to(face))).collect();
        assert_eq!(MoveTable::new(&rows, 0).effects.len(), 1_000 + 4_999);
    }
}
