//! Several of rand's xoshiro256++ generators in step, giving the rolls that `Packing` defines.

use fearless_simd::prelude::*;

use crate::inlined::zip;
use crate::simulation::dice::{LANES, Packing, Unit};

#[derive(Clone, Copy)]
pub(super) struct VectorDice<S: Simd> {
    state: [S::u64s; 4],
    total: S::u16s,
    total_squared: S::u16s,
    rejected_below: S::u16s,
}

#[inline(always)]
fn rotated<S: Simd>(words: S::u64s, bits: u32) -> S::u64s {
    (words << bits) | (words >> (64 - bits))
}

/// Of the products of two vectors of words.
#[inline(always)]
fn high_halves<S: Simd>(left: S::u16s, right: S::u16s) -> S::u16s {
    S::u16s::from_fn(
        left.token(),
        #[inline(always)]
        |word| ((u32::from(left[word]) * u32::from(right[word])) >> 16) as u16,
    )
}

impl<S: Simd> VectorDice<S> {
    pub fn new(simd: S, units: &[Unit], packing: Packing) -> Self {
        // Spare lanes copy a real generator, since one of all zeros would reject for ever.
        let state =
            |word: usize| S::u64s::from_fn(simd, |unit| units[unit % units.len()].state[word]);
        Self {
            state: [0, 1, 2, 3].map(state),
            total: S::u16s::splat(simd, packing.total),
            total_squared: S::u16s::splat(simd, packing.total * packing.total),
            rejected_below: S::u16s::splat(simd, packing.rejected_below),
        }
    }

    #[inline(always)]
    fn draw(&mut self) -> S::u64s {
        let [a, b, c, d] = self.state;
        self.state = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), rotated::<S>(b ^ d, 45)];
        rotated::<S>(a + d, 23) + a
    }

    /// For each generator, whether none of its four 16-bit words would bias the dice.
    #[inline(always)]
    fn are_fair(&self, draws: S::u64s) -> S::mask64s {
        let remainders = draws.bitcast::<S::u16s>() * self.total_squared;
        self.rejected_below.saturating_sub(remainders).bitcast::<S::u64s>().simd_eq(0)
    }

    #[inline(always)]
    fn words(&mut self) -> S::u16s {
        let mut draws = self.draw();
        let mut are_fair = self.are_fair(draws);
        while are_fair.any_false() {
            std::hint::cold_path();
            // Only the generators with a rejected word draw again.
            let before = self.state;
            draws = are_fair.select(draws, self.draw());
            for (after, &before) in zip(&mut self.state, &before) {
                *after = are_fair.select(before, *after);
            }
            are_fair = self.are_fair(draws);
        }
        draws.bitcast()
    }

    /// A ticket in each byte, for each of two steps. See [`lane_of`] for their order.
    #[inline(always)]
    pub fn tickets(&mut self) -> [S::u8s; 2] {
        let even = self.words();
        let odd = self.words();
        [self.merged(even, odd), self.merged(even * self.total, odd * self.total)]
    }

    #[inline(always)]
    fn merged(&self, even: S::u16s, odd: S::u16s) -> S::u8s {
        // If the compiler sees that the total never changes, it widens it once and for all, and
        // then misses that `high_halves` is one instruction. A shift of 16-bit words does the same.
        let total = std::hint::black_box(self.total);
        let even: S::u64s = high_halves::<S>(even, total).bitcast();
        let odd: S::u64s = high_halves::<S>(odd, total).bitcast();
        (even | (odd << 8)).bitcast()
    }
}

/// The lane of its unit that a byte of the vector plays: even bytes come from the first draw.
pub(super) fn lane_of(byte: usize) -> usize {
    byte % 2 * LANES / 2 + byte % LANES / 2
}
