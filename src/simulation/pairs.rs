//! A head start for the table kernel on small tables: two rolls at each look-up.
//!
//! It plays the same games. It cannot stop a lane at its last game, so it hands over while every
//! lane still has some to play.

use super::dice::{Dice, LANES, Packing, STEPS};
use super::games::Games;
use super::move_table::{Ending, Move, MoveTable};
use super::report::{Report, STEPS_PER_REPORT};
use super::tally::Histogram;
use crate::error::Result;
use crate::inlined::zip;

/// Any 16-bit index is then in bounds.
const CELLS: usize = 1 << 16;
/// Beyond this the table no longer fits the nearest caches.
const MOST_CELLS: usize = 1 << 13;
const MOST_FEATURES: usize = 32;
/// The lanes and the pairs of steps whose endings fit one mask.
const BLOCK_LANES: usize = 4;
const BLOCK_PAIRS: usize = 16;
const BLOCK: usize = BLOCK_LANES * BLOCK_PAIRS;

// A cell holds the next row in its low 16 bits, and then a bit for each feature that it uses. The
// rest is set only where a game ends.
const USED_SHIFT: u32 = 16;
/// One more than the feature that the second roll uses, where that roll begins a new game.
const CARRIED_SHIFT: u32 = 48;
const ENDS_ON_SECOND: u64 = 1 << 61;
const WON: u64 = 1 << 62;
const ENDS: u64 = 1 << 63;

pub(super) struct Pairs<'a> {
    table: &'a MoveTable,
    packing: Packing,
    /// A row for each state, and a column for each pair of rolls.
    cells: Box<[u64; CELLS]>,
}

/// Where some lanes are, and the cells of their present games, joined by OR.
#[derive(Clone, Copy)]
struct Pieces {
    rows: [u16; BLOCK_LANES],
    used: [u64; BLOCK_LANES],
}

fn zeros<T: Copy + Default>() -> Box<[T; CELLS]> {
    vec![T::default(); CELLS].try_into().ok().expect("it has that length")
}

/// The two cells of the table that make up each cell of pairs, in order.
fn halves(table: &MoveTable, columns: u16) -> impl Iterator<Item = [usize; 2]> {
    (0..table.effects.len()).flat_map(move |first| {
        (0..columns).map(move |column| [first, table.cell_after(first, column)])
    })
}

impl<'a> Pairs<'a> {
    /// `None` unless the table is small, and each roll is a turn that uses at most one feature.
    pub fn new(table: &'a MoveTable, features: usize) -> Option<Self> {
        let Dice::Shared(die) = &table.dice else { return None };
        let packing = die.packing()?;
        let is_plain = table.effects.iter().all(|effect| {
            effect.ending != Ending::GoesOn && table.features_used(effect).count() <= 1
        });
        let cells = table.effects.len() * usize::from(packing.total);
        if !is_plain || cells > MOST_CELLS || features > MOST_FEATURES {
            return None;
        }
        let feature = |cell: usize| table.features_used(&table.effects[cell]).next();
        let used = |cell: usize| feature(cell).map_or(0, |place| 1 << USED_SHIFT << place);
        let carried = |cell: usize| feature(cell).map_or(0, |place| place as u64 + 1);
        let ends = |ending: Ending| if ending == Ending::Won { ENDS | WON } else { ENDS };
        let mut cells = zeros();
        for (cell, [first, second]) in cells.iter_mut().zip(halves(table, packing.total)) {
            let rest = match [first, second].map(|cell| table.effects[cell].ending) {
                [Ending::Turn, Ending::Turn] => used(second),
                [Ending::Turn, ending] => used(second) | ends(ending) | ENDS_ON_SECOND,
                [ending, Ending::Turn] => ends(ending) | carried(second) << CARRIED_SHIFT,
                _ => return None,
            };
            let next_row = table.cell_after(second, 0) as u64 * u64::from(packing.total);
            *cell = next_row | used(first) | rest;
        }
        Some(Self { table, packing, cells })
    }

    /// Plays games that have not begun, for as long as no lane can run out of them.
    pub fn play(&self, games: &mut Games, lengths: &mut Histogram, report: Report) -> Result<()> {
        let has_room =
            |games: &Games| games.lanes.iter().all(|lane| lane.games_left > STEPS as u64 / 2);
        if !has_room(games) {
            return Ok(());
        }
        let start = self.table.rows[self.table.start] as u16 * self.packing.total;
        let mut all = [Pieces { rows: [start; _], used: [0; _] }; LANES / BLOCK_LANES];
        let mut carried = [0_u32; LANES];
        let mut counts = zeros();
        // For each eight features, the games that used each set of them.
        let mut sets = [[0_u64; 256]; MOST_FEATURES / 8];
        let mut trace = [0; BLOCK];
        let mut steps = 0;
        let mut unreported = 0;
        while has_room(games) {
            let pairs = self.packing.pairs(&mut games.generator);
            for pairs in pairs.as_chunks::<{ BLOCK_PAIRS * LANES }>().0 {
                for (place, pieces) in all.iter_mut().enumerate() {
                    let first_lane = place * BLOCK_LANES;
                    let mut endings =
                        self.play_block(&pairs[first_lane..], pieces, &mut counts, &mut trace);
                    unreported += u64::from(endings.count_ones());
                    while endings != 0 {
                        let place = endings.trailing_zeros() as usize;
                        endings &= endings - 1;
                        let game = trace[place];
                        let lane = (first_lane + place % BLOCK_LANES) % LANES;
                        let next_game = (1_u64 << ((game >> CARRIED_SHIFT) % 64) >> 1) as u32;
                        let used = (game >> USED_SHIFT) as u32
                            | std::mem::replace(&mut carried[lane], next_game);
                        for (games, &set) in zip(&mut sets, &used.to_le_bytes()) {
                            games[usize::from(set)] += 1;
                        }
                        let in_pair = 1 + u64::from(game & ENDS_ON_SECOND != 0);
                        let turn = steps + 2 * (place / BLOCK_LANES) as u64 + in_pair;
                        let lane = &mut games.lanes[lane];
                        let won = u64::from(game & WON != 0);
                        lengths.add((turn - lane.origin) * won, won);
                        lane.origin = turn;
                        lane.games_left -= 1;
                    }
                }
                steps += 2 * BLOCK_PAIRS as u64;
            }
            if steps.is_multiple_of(STEPS_PER_REPORT) {
                self.add_uses(&mut counts, games);
                report(std::mem::take(&mut unreported))?;
            }
        }
        self.add_uses(&mut counts, games);
        for (feature, usage) in games.usages.iter_mut().enumerate().take(MOST_FEATURES) {
            let with_it = |(set, _): &(usize, &u64)| set >> (feature % 8) & 1 == 1;
            let sets = sets[feature / 8].iter().enumerate().filter(with_it);
            usage.count.games_used += sets.map(|(_, games)| games).sum::<u64>();
        }
        for (lane, carried) in carried.into_iter().enumerate() {
            let Pieces { rows, used } = all[lane / BLOCK_LANES];
            let row = rows[lane % BLOCK_LANES] / self.packing.total;
            let used = (used[lane % BLOCK_LANES] >> USED_SHIFT) as u32 | carried;
            games.lanes[lane].turns = steps;
            games.moves[STEPS][lane] = Move::to_row(row.into());
            for feature in (0..MOST_FEATURES).filter(|feature| used >> feature & 1 == 1) {
                games.usages[feature].note_game(lane, games.lanes[lane].games_left);
            }
        }
        report(unreported)
    }

    /// Leaves each game's cells so far in `trace`, and gives a bit for each place there that ends one.
    #[inline(never)]
    fn play_block(
        &self,
        pairs: &[u16],
        pieces: &mut Pieces,
        counts: &mut [u32; CELLS],
        trace: &mut [u64; BLOCK],
    ) -> u64 {
        let cells = &*self.cells;
        let pairs = &pairs[..(BLOCK_PAIRS - 1) * LANES + BLOCK_LANES];
        let Pieces { mut rows, mut used } = *pieces;
        let mut endings = 0_u64;
        for pair in 0..BLOCK_PAIRS {
            for lane in 0..BLOCK_LANES {
                let index = usize::from(rows[lane].wrapping_add(pairs[pair * LANES + lane]));
                let cell = cells[index];
                counts[index] = counts[index].wrapping_add(1);
                trace[pair * BLOCK_LANES + lane] = used[lane] | cell;
                let ones_if_ended = (cell as i64 >> 63) as u64;
                rows[lane] = cell as u16;
                used[lane] = (used[lane] | cell) & !ones_if_ended;
                endings = (endings << 1).wrapping_sub(ones_if_ended);
            }
        }
        *pieces = Pieces { rows, used };
        endings.reverse_bits()
    }

    /// Turns the visits to each cell into uses, before they can overflow.
    fn add_uses(&self, counts: &mut [u32; CELLS], games: &mut Games) {
        for (count, cells) in counts.iter_mut().zip(halves(self.table, self.packing.total)) {
            let visits = u64::from(std::mem::take(count));
            for cell in cells {
                for feature in self.table.features_used(&self.table.effects[cell]) {
                    games.usages[feature].count.uses += visits;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::dice::Unit;
    use super::super::table_kernel::TableKernel;
    use super::super::tally::Tally;
    use super::*;
    use crate::rules::{Game, Graph};

    #[test]
    fn a_head_start_changes_no_count() {
        for game in [
            r#"{"board": "classic"}"#,
            r#"{"size": 200, "rules": {"overshoot": "bounce"}}"#,
            r#"{"special": {"19": "miss 3"}}"#,
            r#"{"board": "blank", "size": 12, "jumps": [[1, 5], [3, 11]], "rules": {"die": "1,2:3"}}"#,
            // A piece on 9 is trapped.
            r#"{"board": "blank", "size": 10, "jumps": [[4, 1]], "rules": {"die": "2,3"}}"#,
        ] {
            let game = Game::from_json(game).unwrap();
            let table = MoveTable::of_one_piece(&game, &Graph::new(&game).unwrap());
            let features = game.board().features().len();
            let units = [(0, 77), (1, 5003), (2, 20_000)]
                .map(|(stream, games)| Unit::new(1, stream, games));
            let tally = |pairs| {
                let mut tally = Tally::new(features);
                let kernel = TableKernel { table: &table, pairs, max_turns: u64::MAX, limit: None };
                kernel.play(&units, &mut tally, None, &|_| Ok(())).unwrap();
                tally
            };
            let pairs = Pairs::new(&table, features).unwrap();
            assert_eq!(tally(Some(&pairs)), tally(None));
        }
    }
}
