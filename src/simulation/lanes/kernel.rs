//! A game in each byte of a vector. It plays the same games as the portable kernels.
//!
//! Each code of the [`ByteBoard`] has one bit in one of up to four *planes*, so that the uses of all
//! jumps are counted together, and so are the games that used them.

use fearless_simd::prelude::*;

use super::bit_counter::{BATCH, BitCounter};
use super::byte_board::{AGAIN, ByteBoard, ENDS_TURN, SUMS};
use super::lengths::{Lengths, WIDEST};
use super::vector_dice::{VectorDice, lane_of};
use crate::error::Result;
use crate::inlined::{array_of, zip};
use crate::simulation::dice::{LANES, Unit};
use crate::simulation::report::{Report, STEPS_PER_REPORT};
use crate::simulation::tally::Tally;

/// A short table has this many entries, repeated across the vector.
const SHORT: usize = 16;

pub(super) struct Job<'a> {
    pub board: &'a ByteBoard,
    pub units: &'a [Unit],
    pub tally: &'a mut Tally,
    pub report: Report<'a>,
}

#[inline(always)]
pub(super) fn play<S: Simd>(simd: S, Job { board, units, tally, report }: Job) -> Result<()> {
    for units in units.chunks(S::u8s::LEN / LANES) {
        let job = Job { board, units, tally, report };
        match (board.meanings.len(), board.fewest_steps) {
            (..=24, 4..) if board.is_plain() => play_with::<S, 3, 4, true>(simd, job)?,
            (_, 4..) => play_with::<S, 4, 4, false>(simd, job)?,
            _ => play_with::<S, 4, 1, false>(simd, job)?,
        }
    }
    Ok(())
}

/// No game is shorter than `GROUP` steps, which is 1 or 4, so a lane ends at most one in so many.
/// A `PLAIN` game is spared the work of bounces, missed turns and second rolls.
#[inline(always)]
fn play_with<S: Simd, const PLANES: usize, const GROUP: usize, const PLAIN: bool>(
    simd: S,
    Job { board, units, tally, report }: Job,
) -> Result<()> {
    let zero = S::u8s::splat(simd, 0);
    let quota = |lane: usize| {
        units.get(lane / LANES).map_or(0, |unit| unit.games_in_lane(lane_of(lane)) as u16)
    };
    let mut games_left: [u16; WIDEST] = std::array::from_fn(quota);
    let mut unreported: u64 = units.iter().map(|unit| unit.games).sum();
    let tables = Tables::new(simd, board);
    let mut dice = VectorDice::new(simd, units, board.packing);
    let mut games = Games::<S, PLANES, PLAIN> {
        squares: zero + board.start,
        owed: zero,
        ages: zero,
        left: zero,
        taken: [zero; PLANES],
    };
    let mut trace = Trace {
        tickets: [zero; BATCH],
        uses: [[zero; BATCH]; PLANES],
        used: [[zero; BATCH]; PLANES],
        lengths: [zero; BATCH],
    };
    let mut uses = [BitCounter::new(simd); PLANES];
    let mut games_used = [BitCounter::new(simd); PLANES];
    let mut lengths = Lengths::new();
    let mut step = 0_u64;
    while unreported > 0 {
        // A stretch has fewer than 255 steps, so a byte can stand in for a lane's count.
        let allowed: [u8; WIDEST] = array_of(|lane| games_left[lane].min(255) as u8);
        games.left = S::u8s::from_slice(simd, &allowed[..S::u8s::LEN]);
        for batch in 0..GROUP {
            games.play_batch::<GROUP>(&tables, &mut dice, batch, &mut trace);
            for (counter, uses) in zip(&mut uses, &trace.uses) {
                counter.add(uses);
            }
            lengths.add::<S>(&trace.lengths[..BATCH / GROUP], &mut tally.turns);
            games.ages = lengths.make_room::<S>(games.ages);
        }
        for (counter, used) in zip(&mut games_used, &trace.used) {
            counter.add(used);
        }
        for lane in 0..S::u8s::LEN {
            games_left[lane] -= u16::from(allowed[lane] - games.left[lane]);
        }
        step += (GROUP * BATCH) as u64;
        if games.left.simd_eq(0).all_true() || step.is_multiple_of(STEPS_PER_REPORT) {
            let left = games_left.iter().map(|&left| u64::from(left)).sum();
            report(std::mem::replace(&mut unreported, left) - left)?;
        }
    }
    lengths.finish(&mut tally.turns);
    let uses = uses.map(BitCounter::totals);
    let games_used = games_used.map(BitCounter::totals);
    for (code, meaning) in board.meanings.iter().enumerate() {
        if let Some(count) = meaning.feature.map(|feature| &mut tally.jumps[feature]) {
            count.uses += uses[code / 8][code % 8];
            count.games_used += games_used[code / 8][code % 8];
        }
    }
    Ok(())
}

struct Tables<S: Simd> {
    /// These two are by ticket.
    rolls: S::u8s,
    again: S::u8s,
    /// By sum. Wide vectors need only the first few.
    codes: [S::u8s; SUMS / SHORT],
    /// These two are for the first and the second half of the codes.
    shifts: [S::u8s; 2],
    misses: [S::u8s; 2],
    /// For the two planes of either half.
    bits: [S::u8s; 2],
    last_moving_sum: S::i8s,
    mirror: S::u8s,
}

impl<S: Simd> Tables<S> {
    /// It is not inlined, since it runs once.
    fn new(simd: S, board: &ByteBoard) -> Self {
        let short = |entry: &dyn Fn(usize) -> u8| S::u8s::from_fn(simd, |byte| entry(byte % SHORT));
        let meaning = |code: usize| board.meanings.get(code).copied().unwrap_or_default();
        Self {
            rolls: short(&|ticket| board.rolls[ticket]),
            again: short(&|ticket| board.again[ticket]),
            codes: std::array::from_fn(|part| {
                S::u8s::from_fn(simd, |byte| board.codes[(part * S::u8s::LEN + byte) % SUMS])
            }),
            shifts: [0, SHORT].map(|first| short(&|code| meaning(first + code).shift)),
            misses: [0, SHORT].map(|first| short(&|code| meaning(first + code).misses)),
            bits: [0, 1].map(|plane| short(&|code| u8::from(code / 8 == plane) << (code % 8))),
            last_moving_sum: S::i8s::splat(simd, board.last_moving_sum as i8),
            mirror: S::u8s::splat(simd, board.mirror),
        }
    }

    /// A look-up spans two vectors, so narrow ones need several.
    #[inline(always)]
    fn codes_of(&self, sums: S::u8s) -> S::u8s {
        let span = 2 * S::u8s::LEN;
        let within = sums & (span - 1) as u8;
        let mut codes = self.codes[0].concat_swizzle_dyn(self.codes[1], within);
        for part in 1..SUMS / span {
            let found = self.codes[2 * part].concat_swizzle_dyn(self.codes[2 * part + 1], within);
            codes = sums.cast_signed().simd_gt((part * span - 1) as i8).select(found, codes);
        }
        codes
    }
}

struct Trace<S: Simd, const PLANES: usize> {
    /// For each step of a batch, the rolls.
    tickets: [S::u8s; BATCH],
    /// For each step of a batch, the jumps that were taken.
    uses: [[S::u8s; BATCH]; PLANES],
    /// For each group of steps of a stretch, the jumps of any game that ended.
    used: [[S::u8s; BATCH]; PLANES],
    /// For each group of steps of a batch, the length of any game that ended.
    lengths: [S::u8s; BATCH],
}

#[derive(Clone, Copy)]
struct Games<S: Simd, const PLANES: usize, const PLAIN: bool> {
    squares: S::u8s,
    /// The turns that each piece has still to miss.
    owed: S::u8s,
    /// The turns of each lane's game so far, less any that `Lengths` has set aside.
    ages: S::u8s,
    /// The games that each lane has still to play.
    left: S::u8s,
    /// The jumps that each lane's game has taken so far.
    taken: [S::u8s; PLANES],
}

/// The games that ended within a group of steps.
#[derive(Clone, Copy)]
struct Endings<S: Simd, const PLANES: usize> {
    lengths: S::u8s,
    used: [S::u8s; PLANES],
}

impl<S: Simd, const PLANES: usize, const PLAIN: bool> Games<S, PLANES, PLAIN> {
    /// A *stretch* is `GROUP` batches, and this is one of them.
    #[inline(always)]
    fn play_batch<const GROUP: usize>(
        &mut self,
        tables: &Tables<S>,
        dice: &mut VectorDice<S>,
        batch: usize,
        trace: &mut Trace<S, PLANES>,
    ) {
        // The rolls are made first, since they and the moves together need more registers than AVX2 has.
        let mut rolling = *dice;
        for pair in trace.tickets.as_chunks_mut().0 {
            *pair = rolling.tickets();
        }
        *dice = rolling;
        let zero = S::u8s::splat(self.left.token(), 0);
        for group in 0..BATCH / GROUP {
            let mut endings = Endings { lengths: zero, used: [zero; PLANES] };
            // As a loop, which the compiler does not unroll, these take a tenth longer.
            let first = group * GROUP;
            self.step(tables, first, trace, &mut endings);
            if GROUP == 4 {
                self.step(tables, first + 1, trace, &mut endings);
                self.step(tables, first + 2, trace, &mut endings);
                self.step(tables, first + 3, trace, &mut endings);
            }
            trace.lengths[group] = endings.lengths;
            for (trace, &used) in zip(&mut trace.used, &endings.used) {
                trace[batch * (BATCH / GROUP) + group] = used;
            }
        }
    }

    /// Plays one roll in each lane, as `ByteBoard::step` does.
    #[inline(always)]
    fn step(
        &mut self,
        tables: &Tables<S>,
        step: usize,
        trace: &mut Trace<S, PLANES>,
        endings: &mut Endings<S, PLANES>,
    ) {
        let tickets = trace.tickets[step];
        let zero = S::u8s::splat(tickets.token(), 0);
        let rolls = tables.rolls.swizzle_dyn_within_blocks(tickets);
        let mut sums = self.squares + rolls;
        let mut is_idle = self.left.simd_eq(0);
        if !PLAIN {
            sums = sums.min(tables.mirror - sums);
            is_idle |= self.owed.cast_signed().simd_gt(0);
        }
        // Nothing happens on a sum of 0, so that serves a lane with no games left or a turn to miss.
        let sums = is_idle.select(zero, sums);
        let codes = tables.codes_of(sums);
        let entries = codes & (SHORT as u8 - 1);
        let is_in_first = (codes & SHORT as u8).simd_eq(0);
        let shifts = is_in_first.select(
            tables.shifts[0].swizzle_dyn_within_blocks(entries),
            tables.shifts[1].swizzle_dyn_within_blocks(entries),
        );
        let mut stays = sums.cast_signed().simd_gt(tables.last_moving_sum);
        let mut ages = self.ages + 1;
        if !PLAIN {
            stays |= is_idle;
            let misses = is_in_first.select(
                tables.misses[0].swizzle_dyn_within_blocks(entries),
                tables.misses[1].swizzle_dyn_within_blocks(entries),
            );
            self.owed = self.owed.saturating_sub(zero + 1) | misses;
            let flags = codes | tables.again.swizzle_dyn_within_blocks(tickets);
            ages = (flags & (AGAIN | ENDS_TURN)).simd_eq(AGAIN).select(self.ages, ages);
        }
        self.squares = stays.select(self.squares, sums) + shifts;

        // All ones, which is −1, where the game is won.
        let won = codes.cast_signed().simd_lt(0).to_vector().cast_unsigned();
        self.left += won;
        endings.lengths |= won & ages;
        self.ages = !won & ages;

        for plane in 0..PLANES {
            let bits = tables.bits[plane % 2].swizzle_dyn_within_blocks(entries);
            let uses = if plane < 2 {
                is_in_first.select(bits, zero)
            } else {
                is_in_first.select(zero, bits)
            };
            trace.uses[plane][step] = uses;
            let taken = self.taken[plane] | uses;
            endings.used[plane] |= won & taken;
            self.taken[plane] = !won & taken;
        }
    }
}
