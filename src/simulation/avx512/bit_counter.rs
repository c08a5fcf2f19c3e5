//! Counts how often each bit of a byte is set, over many vectors, with carry-save adders.

use std::arch::x86_64::*;

const BATCH_LEVELS: usize = 5;
const LEVELS: usize = 9;
/// The vectors that are added at once.
pub(super) const BATCH: usize = 1 << BATCH_LEVELS;

#[derive(Clone, Copy)]
pub(super) struct BitCounter {
    /// The ones, twos, fours and so on that have not yet carried into `counts`.
    pending: [__m512i; LEVELS],
    /// The carries of the last few batches, which go up the remaining levels together.
    carries: [__m512i; 1 << (LEVELS - BATCH_LEVELS)],
    waiting: usize,
    counts: [u64; 8],
}

impl BitCounter {
    #[target_feature(enable = "avx512bw")]
    pub fn new() -> Self {
        Self {
            pending: [_mm512_setzero_si512(); LEVELS],
            carries: [_mm512_setzero_si512(); _],
            waiting: 0,
            counts: [0; 8],
        }
    }

    /// Adds two vectors at one level, and returns the carry.
    #[inline]
    #[target_feature(enable = "avx512bw")]
    fn carry(&mut self, level: usize, first: __m512i, second: __m512i) -> __m512i {
        const MAJORITY: i32 = 0xe8;
        const XOR_OF_THREE: i32 = 0x96;
        let pending = self.pending[level];
        self.pending[level] = _mm512_ternarylogic_epi64::<XOR_OF_THREE>(pending, first, second);
        _mm512_ternarylogic_epi64::<MAJORITY>(pending, first, second)
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    fn carry_of_eight(&mut self, vectors: &[__m512i; 8]) -> __m512i {
        let [a, b, c, d, e, f, g, h] = *vectors;
        let twos =
            [self.carry(0, a, b), self.carry(0, c, d), self.carry(0, e, f), self.carry(0, g, h)];
        let fours = [self.carry(1, twos[0], twos[1]), self.carry(1, twos[2], twos[3])];
        self.carry(2, fours[0], fours[1])
    }

    #[inline]
    #[target_feature(enable = "avx512bw,popcnt")]
    pub fn add(&mut self, vectors: &[__m512i; BATCH]) {
        let mut eights = [_mm512_setzero_si512(); 4];
        for (eight, vectors) in eights.iter_mut().zip(vectors.as_chunks().0) {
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

    #[inline]
    #[target_feature(enable = "avx512bw,popcnt")]
    fn count(&mut self, vector: __m512i, level: usize) {
        for (bit, count) in self.counts.iter_mut().enumerate() {
            *count += u64::from(
                _mm512_test_epi8_mask(vector, _mm512_set1_epi8((1_u8 << bit) as i8)).count_ones(),
            ) << level;
        }
    }

    #[target_feature(enable = "avx512bw,popcnt")]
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
