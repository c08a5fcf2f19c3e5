//! Counts how often each bit of a byte is set, over many vectors, with carry-save adders.

use fearless_simd::prelude::*;

use crate::inlined::zip;

/// Larger batches carry less often, but need more registers.
const BATCH_LEVELS: usize = 5;
const LEVELS: usize = 9;
/// The vectors that are added at once.
pub(super) const BATCH: usize = 1 << BATCH_LEVELS;

#[derive(Clone, Copy)]
pub(super) struct BitCounter<S: Simd> {
    /// The ones, twos, fours and so on that have not yet carried into `counts`.
    pending: [S::u8s; LEVELS],
    /// The carries of the last few batches, which go up the remaining levels together.
    carries: [S::u8s; 1 << (LEVELS - BATCH_LEVELS)],
    waiting: usize,
    counts: [u64; 8],
}

impl<S: Simd> BitCounter<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            pending: [S::u8s::splat(simd, 0); LEVELS],
            carries: [S::u8s::splat(simd, 0); _],
            waiting: 0,
            counts: [0; 8],
        }
    }

    /// Adds two vectors at one level, and returns the carry.
    #[inline(always)]
    fn carry(&mut self, level: usize, first: S::u8s, second: S::u8s) -> S::u8s {
        let pending = self.pending[level];
        let odd = first ^ second;
        self.pending[level] = pending ^ odd;
        (first & second) | (pending & odd)
    }

    #[inline(always)]
    fn carry_of_eight(&mut self, &[a, b, c, d, e, f, g, h]: &[S::u8s; 8]) -> S::u8s {
        let twos =
            [self.carry(0, a, b), self.carry(0, c, d), self.carry(0, e, f), self.carry(0, g, h)];
        let fours = [self.carry(1, twos[0], twos[1]), self.carry(1, twos[2], twos[3])];
        self.carry(2, fours[0], fours[1])
    }

    #[inline(always)]
    pub fn add(&mut self, vectors: &[S::u8s; BATCH]) {
        let mut eights = [vectors[0]; 4];
        for (eight, vectors) in zip(&mut eights, vectors.as_chunks().0) {
            *eight = self.carry_of_eight(vectors);
        }
        let sixteens = [self.carry(3, eights[0], eights[1]), self.carry(3, eights[2], eights[3])];
        self.carries[self.waiting] = self.carry(4, sixteens[0], sixteens[1]);
        self.waiting += 1;
        if self.waiting == self.carries.len() {
            for level in BATCH_LEVELS..LEVELS {
                self.waiting /= 2;
                for index in 0..self.waiting {
                    self.carries[index] =
                        self.carry(level, self.carries[2 * index], self.carries[2 * index + 1]);
                }
            }
            self.count(self.carries[0], LEVELS);
            self.waiting = 0;
        }
    }

    #[inline(always)]
    fn count(&mut self, mut vector: S::u8s, level: usize) {
        for count in self.counts.iter_mut().rev() {
            *count += u64::from(vector.cast_signed().simd_lt(0).to_bitmask().count_ones()) << level;
            vector = vector + vector;
        }
    }

    /// For each bit. It is not inlined, since it runs once.
    pub fn totals(mut self) -> [u64; 8] {
        for index in 0..self.waiting {
            self.count(self.carries[index], BATCH_LEVELS);
        }
        for (level, pending) in self.pending.into_iter().enumerate() {
            self.count(pending, level);
        }
        self.counts
    }
}
