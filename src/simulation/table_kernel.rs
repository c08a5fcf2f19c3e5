//! The kernel for every table on every processor: many games interleaved.
//!
//! A first pass only moves the pieces. A second visits the few rolls that used a feature or ended a
//! game. Neither takes a branch on what was rolled, since no processor can predict that.

use std::hint::select_unpredictable;

use rand::rngs::Xoshiro256PlusPlus;

use super::dice::{Dice, LANES, STEPS, Unit};
use super::each::Log;
use super::games::{Games, Usage};
use super::move_table::{Effect, Ending, Move, MoveTable};
use super::pairs::Pairs;
use super::report::{Report, STEPS_PER_REPORT};
use super::tally::{Histogram, Tally};
use crate::error::Result;
use crate::inlined::{array_of, zip};
use crate::limits::Limit;

/// More units at once hide the wait for a large table, but crowd the nearest cache.
const UNITS_AT_ONCE: usize = 4;
/// The rolls whose events fit in one mask.
const BLOCK: usize = 64;
/// The lowest bit of each lane's byte.
const LOW_BITS: u64 = u64::from_le_bytes([1; LANES]);
/// Multiplying by this gathers those bits into the top byte.
const GATHER: u64 = 0x0102_0408_1020_4080;

/// A roll that used a feature or ended a game.
struct Event {
    effect: Effect,
    /// Its place in its block, which tells its lane.
    roll: u8,
    /// Those that its lane had ended within the present steps.
    turns_before: u8,
}

pub(super) struct TableKernel<'a> {
    pub table: &'a MoveTable,
    /// Only for games that are neither cut off nor logged.
    pub pairs: Option<&'a Pairs<'a>>,
    /// A game is cut off after so many turns.
    pub max_turns: u64,
    /// A game of more turns than this allows ends the whole job.
    pub limit: Option<Limit>,
}

impl TableKernel<'_> {
    /// Plays the units' games to the end, and returns about how many rolls they took. A log can
    /// follow only one unit.
    pub fn play(
        &self,
        units: &[Unit],
        tally: &mut Tally,
        mut log: Option<Log>,
        report: Report,
    ) -> Result<u64> {
        let mut rolled = 0;
        let mut events = Vec::new();
        for units in units.chunks(UNITS_AT_ONCE) {
            let begin = |unit| Games::new(unit, self.table.start_move(), tally.jumps.len());
            let mut all: Vec<Games> = units.iter().map(begin).collect();
            if let Some(pairs) = self.pairs {
                all.iter_mut().try_for_each(|games| pairs.play(games, &mut tally.turns, report))?;
            }
            let mut unreported: u64 =
                all.iter().flat_map(Games::under_way).map(|lane| lane.games_left).sum();
            let mut steps = 0_u64;
            while unreported > 0 {
                rolled += (STEPS * all.iter().flat_map(Games::under_way).count()) as u64;
                self.roll_and_move(&mut all);
                for games in &mut all {
                    self.record(games, &mut events, &mut tally.turns, log.as_mut());
                    self.cut_off(games, log.as_mut());
                }
                steps += STEPS as u64;
                let lanes = || all.iter().flat_map(Games::under_way);
                if lanes().next().is_none() || steps.is_multiple_of(STEPS_PER_REPORT) {
                    let left = lanes().map(|lane| lane.games_left).sum();
                    report(std::mem::replace(&mut unreported, left) - left)?;
                    let longest = lanes().map(|lane| lane.turns - lane.origin).max().unwrap_or(0);
                    self.limit.map_or(Ok(()), |limit| limit.check_estimate(longest as f64))?;
                }
            }
            for games in all {
                tally.add_uses(games.usages.iter().map(|usage| usage.count));
            }
        }
        Ok(rolled)
    }

    fn roll_and_move(&self, all: &mut [Games]) {
        for games in all.iter_mut() {
            games.moves[0] = games.moves[STEPS];
            self.table.dice.roll_ahead(&mut games.generator, &mut games.rolls);
        }
        match &self.table.dice {
            Dice::Shared(_) => self.move_pieces(all, |_, _, _| {}),
            Dice::Own(dice) => {
                self.move_pieces(all, |row, roll, generator| *roll = dice.roll(row, generator));
            }
        }
    }

    /// `roll_late` may make each roll, once its row is known.
    #[inline(never)]
    fn move_pieces(
        &self,
        all: &mut [Games],
        roll_late: impl Fn(usize, &mut u16, &mut Xoshiro256PlusPlus),
    ) {
        let last_cell = self.table.moves.len() - 1;
        let table = &self.table.moves[..=last_cell];
        for step in 0..STEPS {
            for Games { generator, rolls, moves, .. } in all.iter_mut() {
                for lane in 0..LANES {
                    let before = moves[step][lane];
                    let roll = &mut rolls[step * LANES + lane];
                    roll_late(before.next_cell(0, last_cell), roll, generator);
                    moves[step + 1][lane] = table[before.next_cell(*roll, last_cell)];
                }
            }
        }
    }

    /// Lists the eventful rolls, and returns each lane's turns. In a loop of their own, the look-ups
    /// in a large table all wait for memory together.
    #[inline(never)]
    fn find_events(
        &self,
        Games { rolls, moves, .. }: &Games,
        events: &mut Vec<Event>,
    ) -> [u8; LANES] {
        let last_cell = self.table.moves.len() - 1;
        let moves = moves.as_flattened();
        // Each lane has a byte of a word, so that all eight count their turns with one addition.
        let mut turns = 0_u64;
        for block in 0..rolls.len() / BLOCK {
            let moves = &moves[block * BLOCK..][..LANES + BLOCK];
            let flags: [u8; BLOCK] = array_of(|roll| moves[LANES + roll].flags());
            let mut turns_before = [0; BLOCK];
            let mut eventful = 0;
            for (step, flags) in flags.as_chunks().0.iter().enumerate() {
                let flagged = |flag: u8| (u64::from_le_bytes(*flags) / u64::from(flag)) & LOW_BITS;
                turns_before.as_chunks_mut().0[step] = turns.to_le_bytes();
                turns += flagged(Move::ENDS_TURN);
                eventful |= flagged(Move::IS_EVENTFUL).wrapping_mul(GATHER) >> 56 << (step * LANES);
            }
            while eventful != 0 {
                let roll = eventful.trailing_zeros() as usize;
                eventful &= eventful - 1;
                let cell = moves[roll].next_cell(rolls[block * BLOCK + roll], last_cell);
                let effect = self.table.effects[cell];
                events.push(Event { effect, roll: roll as u8, turns_before: turns_before[roll] });
            }
        }
        turns.to_le_bytes()
    }

    /// `events` is room to work in.
    #[inline(never)]
    fn record(
        &self,
        games: &mut Games,
        events: &mut Vec<Event>,
        lengths: &mut Histogram,
        mut log: Option<&mut Log>,
    ) {
        events.clear();
        let turns = self.find_events(games, events);
        for Event { effect, roll, turns_before } in &*events {
            let place = usize::from(*roll) % LANES;
            let lane = &mut games.lanes[place];
            if lane.games_left == 0 {
                continue;
            }
            let turn = lane.turns + u64::from(*turns_before) + 1;
            let length = turn - lane.origin;
            let is_in_time = length <= self.max_turns;
            if is_in_time {
                self.count_uses(effect, place, lane.games_left, &mut games.usages);
            }
            let is_won = effect.ending == Ending::Won && is_in_time;
            lengths.add(length * u64::from(is_won), u64::from(is_won));
            lane.origin = select_unpredictable(effect.ending.is_final(), turn, lane.origin);
            lane.games_left -= u64::from(effect.ending.is_final());
            if let Some(log) = &mut log {
                for feature in self.table.features_used(effect).filter(|_| is_in_time) {
                    log.count(place, feature);
                }
                if effect.ending.is_final() {
                    log.end(place, length.min(self.max_turns), is_won);
                }
            }
        }
        for (lane, more) in zip(&mut games.lanes, &turns) {
            lane.turns += u64::from(*more);
        }
    }

    #[inline(always)]
    fn count_uses(&self, effect: &Effect, lane: usize, game: u64, usages: &mut [Usage]) {
        let spare = usages.len() - 1;
        for feature in self.table.features_or_none(effect) {
            let usage = &mut usages[feature.min(spare)];
            usage.count.uses += 1;
            usage.note_game(lane, game);
        }
    }

    /// Ends the games that are out of turns. Their rolls since then were not counted.
    fn cut_off(&self, games: &mut Games, mut log: Option<&mut Log>) {
        for (place, lane) in games.lanes.iter_mut().enumerate() {
            if lane.games_left > 0 && lane.turns - lane.origin >= self.max_turns {
                lane.games_left -= 1;
                lane.origin = lane.turns;
                games.moves[STEPS][place] = self.table.start_move();
                if let Some(log) = &mut log {
                    log.end(place, self.max_turns, false);
                }
            }
        }
    }
}
