//! Counts the lengths of games that the vector kernel keeps in bytes.

use fearless_simd::prelude::*;

use super::bit_counter::BATCH;
use crate::simulation::tally::Histogram;

/// The most bytes in a vector.
pub(super) const WIDEST: usize = 64;
/// What is taken off the age of a game that would soon overflow its byte.
const SET_ASIDE: u8 = 128;
/// The least age that might overflow in another batch.
const OLD: u8 = (BATCH as u8).wrapping_neg();

pub(super) struct Lengths {
    /// By length. Slot 0 takes the counts that stand for no game.
    short: [u64; 256],
    /// The turns set aside in each lane, and a bit for each lane that has some.
    set_aside: [u64; WIDEST],
    long_lanes: u64,
}

impl Lengths {
    pub fn new() -> Self {
        Self { short: [0; 256], set_aside: [0; WIDEST], long_lanes: 0 }
    }

    /// Each vector holds a length for each lane whose game ended, and 0 for the others.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, endings: &[S::u8s], histogram: &mut Histogram) {
        // The second half stays 0, for the lane that is found when none is left.
        let mut lengths = [0; 2 * WIDEST];
        for &ending in endings {
            let mut ended = ending.simd_ne(0).to_bitmask();
            ending.store_slice(&mut lengths[..S::u8s::LEN]);
            while let long @ 1.. = ended & self.long_lanes {
                let lane = long.trailing_zeros() as usize;
                histogram
                    .add(std::mem::take(&mut self.set_aside[lane]) + u64::from(lengths[lane]), 1);
                ended ^= 1 << lane;
                self.long_lanes ^= 1 << lane;
            }
            // Counting a few whether or not there are so many avoids a branch that cannot be predicted.
            while ended != 0 {
                for _ in 0..2 + S::u8s::LEN / 8 {
                    self.short[usize::from(lengths[ended.trailing_zeros() as usize])] += 1;
                    ended &= ended.wrapping_sub(1);
                }
            }
        }
    }

    /// The games' ages, with room for another batch.
    #[inline(always)]
    pub fn make_room<S: Simd>(&mut self, ages: S::u8s) -> S::u8s {
        let is_old = ages.simd_ge(OLD);
        let old = is_old.to_bitmask();
        if old != 0 {
            self.long_lanes |= old;
            for (lane, turns) in self.set_aside.iter_mut().enumerate() {
                *turns += (old >> lane & 1) * u64::from(SET_ASIDE);
            }
        }
        is_old.select(ages - SET_ASIDE, ages)
    }

    pub fn finish(self, histogram: &mut Histogram) {
        for (length, games) in (0..).zip(self.short).skip(1) {
            histogram.add(length, games);
        }
    }
}
