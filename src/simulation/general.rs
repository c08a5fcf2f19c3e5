//! The kernel for every game on every processor: eight games interleaved through the table.
//!
//! A first pass only moves the pieces, with no branch that depends on a roll. A second visits the
//! few rolls that did more than end a turn.

use rand::rngs::Xoshiro256PlusPlus;

use super::dice::{LANES, Rolls, STEPS, Unit};
use super::each::Log;
use super::move_table::{Effect, Ending, MoveTable};
use super::tally::Tally;
use crate::error::Result;
use crate::simulation::report::{Report, STEPS_PER_REPORT};

/// The rolls whose events fit in one mask.
const BLOCK: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Lane {
    /// Counts down, and so also tells one game from the next.
    pub games_left: u64,
    /// The step at which the game began, put later by each roll that did not end a turn.
    origin: u64,
}

/// A unit's games, part way through.
pub(super) struct Games<'a> {
    table: &'a MoveTable,
    max_turns: u64,
    pub tally: &'a mut Tally,
    pub generator: Xoshiro256PlusPlus,
    pub step: u64,
    pub lanes: [Lane; LANES],
    pub rows: [u32; LANES],
    /// For each jump and lane, the last game that took it.
    last_taken: Vec<[u64; LANES]>,
    unreported: u64,
    pub log: Option<Log<'a>>,
}

impl<'a> Games<'a> {
    pub fn new(table: &'a MoveTable, unit: &Unit, max_turns: u64, tally: &'a mut Tally) -> Self {
        Self {
            table,
            max_turns,
            generator: unit.generator(),
            step: 0,
            lanes: std::array::from_fn(|lane| Lane {
                games_left: unit.games_in_lane(lane),
                origin: 0,
            }),
            rows: [table.start_row; LANES],
            last_taken: vec![[0; LANES]; tally.jumps.len()],
            unreported: unit.games,
            log: None,
            tally,
        }
    }

    /// Plays them all to the end. `report` hears how many more have ended.
    pub fn finish(self, report: Report) -> Result<()> {
        if self.log.is_some() { self.play::<true>(report) } else { self.play::<false>(report) }
    }

    /// It is compiled twice, so that a run without a log never looks for one.
    fn play<const LOGS: bool>(mut self, report: Report) -> Result<()> {
        let mut rolls: Rolls = [0; STEPS * LANES];
        let mut cells = [0; BLOCK];
        while self.lanes.iter().any(|lane| lane.games_left > 0) {
            self.table.dice.fill(&mut self.generator, &mut rolls);
            for block in rolls.as_chunks().0 {
                let events = self.move_pieces(block, &mut cells);
                self.record::<LOGS>(events, &cells);
                self.step += (BLOCK / LANES) as u64;
            }
            self.cut_off::<LOGS>();
            if self.step.is_multiple_of(STEPS_PER_REPORT) {
                self.report_to(report)?;
            }
        }
        self.report_to(report)
    }

    pub fn report_to(&mut self, report: Report) -> Result<()> {
        let left = self.lanes.iter().map(|lane| lane.games_left).sum();
        report(std::mem::replace(&mut self.unreported, left) - left)
    }

    /// Notes the cell of each roll, and returns a bit for each that was eventful.
    #[inline(never)]
    fn move_pieces(&mut self, rolls: &[u16; BLOCK], cells: &mut [u32; BLOCK]) -> u64 {
        let next_row = &self.table.next_row[..];
        let mut events = 0_u64;
        let mut rows = self.rows;
        let is_eventful = &self.table.is_eventful[..next_row.len()];
        for (rolls, cells) in
            rolls.as_chunks::<LANES>().0.iter().zip(cells.as_chunks_mut::<LANES>().0)
        {
            for lane in 0..LANES {
                let cell = rows[lane] + u32::from(rolls[lane]);
                cells[lane] = cell;
                rows[lane] = next_row[cell as usize];
                events = events * 2 + u64::from(is_eventful[cell as usize]);
            }
        }
        self.rows = rows;
        events.reverse_bits()
    }

    fn record<const LOGS: bool>(&mut self, mut events: u64, cells: &[u32; BLOCK]) {
        let effects = &self.table.effects[..];
        let next_jump = &self.table.next_jump[..];
        while events != 0 {
            let roll = events.trailing_zeros() as usize;
            events &= events - 1;
            let lane = roll % LANES;
            let step = self.step + (roll / LANES) as u64 + 1;
            if self.lanes[lane].games_left == 0 {
                continue;
            }
            let Effect { jump, ending } = effects[cells[roll] as usize];
            let is_in_time = step - self.lanes[lane].origin <= self.max_turns;
            let mut hop = jump.filter(|_| is_in_time);
            while let Some(jump) = hop.map(usize::from) {
                self.tally.jumps[jump].uses += 1;
                self.note_taken(lane, jump);
                if LOGS && let Some(log) = &mut self.log {
                    log.count(lane, jump);
                }
                hop = next_jump[jump];
            }
            self.lanes[lane].origin += u64::from(ending == Ending::RollAgain);
            if matches!(ending, Ending::Won | Ending::Trapped) {
                self.end_game::<LOGS>(lane, step, ending == Ending::Won && is_in_time);
            }
        }
    }

    /// Counts the lane's game as one that used the jump, unless it has been counted.
    #[inline]
    pub fn note_taken(&mut self, lane: usize, jump: usize) {
        let game = self.lanes[lane].games_left;
        let last = std::mem::replace(&mut self.last_taken[jump][lane], game);
        self.tally.jumps[jump].games_used += u64::from(last != game);
    }

    #[inline]
    pub fn end_game<const LOGS: bool>(&mut self, lane: usize, step: u64, is_won: bool) {
        let Lane { games_left, origin } = self.lanes[lane];
        if is_won {
            self.tally.turns.add(step - origin, 1);
        }
        if LOGS && let Some(log) = &mut self.log {
            log.end(lane, (step - origin).min(self.max_turns), is_won);
        }
        self.lanes[lane] = Lane { games_left: games_left - 1, origin: step };
    }

    /// Ends the games that are out of turns. Their rolls since then were not counted.
    fn cut_off<const LOGS: bool>(&mut self) {
        for lane in 0..LANES {
            if self.lanes[lane].games_left > 0
                && self.step - self.lanes[lane].origin >= self.max_turns
            {
                self.end_game::<LOGS>(lane, self.step, false);
                self.rows[lane] = self.table.start_row;
            }
        }
    }
}
