//! The kernel for every game on every processor: eight games interleaved through the table.
//!
//! A first pass only moves the pieces, with no branch that depends on a roll. A second visits the
//! few rolls that did more than end a turn.

use super::dice::{LANES, Rolls, STEPS, Unit};
use super::table::{Effect, Ending, Table};
use super::tally::Tally;

/// The rolls whose events fit in one mask.
const BLOCK: usize = 64;
const CHUNKS_PER_REPORT: u64 = 1 << 14;

#[derive(Clone, Copy)]
struct Lane {
    /// Counts down, and so also tells one game from the next.
    games_left: u64,
    /// The step at which the game began, put later by each roll that did not end a turn.
    origin: u64,
}

struct Games<'a> {
    table: &'a Table,
    tally: &'a mut Tally,
    max_turns: u64,
    lanes: [Lane; LANES],
    /// For each jump and lane, the last game that took it.
    last_taken: Vec<[u64; LANES]>,
}

/// `report` hears how many more games have ended.
pub(super) fn play(
    table: &Table,
    unit: Unit,
    max_turns: u64,
    tally: &mut Tally,
    report: &dyn Fn(u64),
) {
    let lanes =
        std::array::from_fn(|lane| Lane { games_left: unit.games_in_lane(lane), origin: 0 });
    let last_taken = vec![[0; LANES]; tally.jumps.len()];
    let mut games = Games { table, tally, max_turns, lanes, last_taken };
    let (mut generator, mut rolls): (_, Rolls) = (unit.generator(), [0; STEPS * LANES]);
    let (mut rows, mut step, mut unreported) = ([table.start_row; LANES], 0, unit.games);
    loop {
        table.dice.fill(&mut generator, &mut rolls);
        for block in rolls.as_chunks().0 {
            let mut cells = [0; BLOCK];
            let events = move_pieces(table, &mut rows, block, &mut cells);
            games.record(events, &cells, step);
            step += (BLOCK / LANES) as u64;
        }
        games.cut_off(&mut rows, step);
        let left: u64 = games.lanes.iter().map(|lane| lane.games_left).sum();
        if left == 0 || step % (CHUNKS_PER_REPORT * STEPS as u64) == 0 {
            report(std::mem::replace(&mut unreported, left) - left);
        }
        if left == 0 {
            return;
        }
    }
}

/// Notes the cell of each roll, and returns a bit for each that was eventful.
#[inline(never)]
fn move_pieces(
    table: &Table,
    rows: &mut [u32; LANES],
    rolls: &[u16; BLOCK],
    cells: &mut [u32; BLOCK],
) -> u64 {
    let (next_row, mut events, mut here) = (&table.next_row[..], 0_u64, *rows);
    let is_eventful = &table.is_eventful[..next_row.len()];
    for (rolls, cells) in rolls.as_chunks::<LANES>().0.iter().zip(cells.as_chunks_mut::<LANES>().0)
    {
        for lane in 0..LANES {
            let cell = here[lane] + u32::from(rolls[lane]);
            cells[lane] = cell;
            here[lane] = next_row[cell as usize];
            events = events * 2 + u64::from(is_eventful[cell as usize]);
        }
    }
    *rows = here;
    events.reverse_bits()
}

impl Games<'_> {
    fn record(&mut self, mut events: u64, cells: &[u32; BLOCK], first_step: u64) {
        let (effects, next_jump) = (&self.table.effects[..], &self.table.next_jump[..]);
        while events != 0 {
            let roll = events.trailing_zeros() as usize;
            events &= events - 1;
            let (lane, step) =
                (&mut self.lanes[roll % LANES], first_step + (roll / LANES) as u64 + 1);
            if lane.games_left == 0 {
                continue;
            }
            let (Effect { jump, ending }, turn) =
                (effects[cells[roll] as usize], step - lane.origin);
            let is_in_time = turn <= self.max_turns;
            let mut hop = jump.filter(|_| is_in_time);
            while let Some(jump) = hop.map(usize::from) {
                let last =
                    std::mem::replace(&mut self.last_taken[jump][roll % LANES], lane.games_left);
                self.tally.jumps[jump].uses += 1;
                self.tally.jumps[jump].games_used += u64::from(last != lane.games_left);
                hop = next_jump[jump];
            }
            lane.origin += u64::from(ending == Ending::RollAgain);
            if matches!(ending, Ending::Won | Ending::Trapped) {
                if ending == Ending::Won && is_in_time {
                    self.tally.turns.add(turn, 1);
                }
                *lane = Lane { games_left: lane.games_left - 1, origin: step };
            }
        }
    }

    /// Ends the games that are out of turns. Their rolls since then were not counted.
    fn cut_off(&mut self, rows: &mut [u32; LANES], step: u64) {
        for (lane, row) in self.lanes.iter_mut().zip(rows) {
            if lane.games_left > 0 && step - lane.origin >= self.max_turns {
                (*lane, *row) =
                    (Lane { games_left: lane.games_left - 1, origin: step }, self.table.start_row);
            }
        }
    }
}
