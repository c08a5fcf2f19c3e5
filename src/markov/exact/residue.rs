//! Arithmetic modulo a prime just under 2^62.

use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Sub};
use std::sync::LazyLock;

use num_traits::{One, Zero};

use crate::inlined::zip;
use crate::markov::Scalar;

const BITS: u32 = 62;
const LOW: u128 = (1 << BITS) - 1;

/// The prime 2^62 − `gap`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prime {
    gap: u32,
}

impl Prime {
    /// From the largest down. The first few, which most jobs stop within, are found once.
    pub fn all() -> impl Iterator<Item = Self> {
        static FIRST: LazyLock<Vec<Prime>> =
            LazyLock::new(|| Prime::from_gap(1).take(80).collect());
        FIRST.iter().copied().chain(Self::from_gap(FIRST[FIRST.len() - 1].gap + 2))
    }

    fn from_gap(gap: u32) -> impl Iterator<Item = Self> {
        (gap..1 << 30)
            .step_by(2)
            .map(|gap| Self { gap })
            .filter(|prime| primal_check::miller_rabin(prime.get()))
    }

    pub fn get(self) -> u64 {
        (1 << BITS) - u64::from(self.gap)
    }

    pub fn residue(self, number: u64) -> Residue {
        Residue {
            value: if number < self.get() { number } else { number % self.get() },
            gap: self.gap,
            spoilt: false,
        }
    }
}

/// A number modulo a [`Prime`]. Zero and one name no prime, and take that of whatever they meet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Residue {
    value: u64,
    gap: u32,
    /// Set once the prime has divided a pivot, which makes it useless for this chain.
    spoilt: bool,
}

impl Residue {
    pub fn value(self) -> Option<u64> {
        (!self.spoilt).then_some(self.value)
    }

    #[inline]
    fn modulus_with(self, other: Self) -> u64 {
        Prime { gap: self.gap | other.gap }.get()
    }

    /// The result of an operation with `other`, from a value below twice the modulus.
    #[inline]
    fn joined(self, other: Self, value: u64) -> Self {
        let value = value.min(value.wrapping_sub(self.modulus_with(other)));
        Self { value, gap: self.gap | other.gap, spoilt: self.spoilt | other.spoilt }
    }

    #[inline(always)]
    fn times_plus(self, other: Self, more: Self) -> Self {
        let gap = self.gap | other.gap | more.gap;
        let whole = u128::from(self.value) * u128::from(other.value) + u128::from(more.value);
        // 2^62 is `gap` modulo the prime, so the high bits fold down; twice is enough.
        let once = u128::from((whole >> BITS) as u64) * u128::from(gap) + (whole & LOW);
        let twice = (once >> BITS) as u64 * u64::from(gap) + (once & LOW) as u64;
        Self { gap, ..self }.joined(Self { spoilt: other.spoilt | more.spoilt, ..other }, twice)
    }
}

impl PartialEq for Residue {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Add for Residue {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.joined(other, self.value + other.value)
    }
}

impl Sub for Residue {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.joined(other, self.value + self.modulus_with(other) - other.value)
    }
}

impl Mul for Residue {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        self.times_plus(other, Self::zero())
    }
}

impl Div for Residue {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        if other.value <= 1 {
            return self
                .joined(Self { spoilt: other.spoilt || other.value == 0, ..other }, self.value);
        }
        // Euclid's algorithm, which is quick for the small pivots that most states have.
        let modulus = self.modulus_with(other);
        let mut remainders = (modulus, other.value);
        let mut factors = (0_i64, 1_i64);
        while remainders.1 > 1 {
            let quotient = remainders.0 / remainders.1;
            remainders = (remainders.1, remainders.0 % remainders.1);
            factors = (factors.1, factors.0 - quotient as i64 * factors.1);
        }
        let inverse = if factors.1 < 0 { factors.1 + modulus as i64 } else { factors.1 };
        self.mul(Self { value: inverse as u64, ..other })
    }
}

impl AddAssign for Residue {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl MulAssign for Residue {
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl Zero for Residue {
    fn zero() -> Self {
        Self { value: 0, gap: 0, spoilt: false }
    }

    fn is_zero(&self) -> bool {
        self.value == 0 && !self.spoilt
    }
}

impl One for Residue {
    fn one() -> Self {
        Self { value: 1, ..Self::zero() }
    }
}

impl Scalar for Residue {
    fn dead_end() -> Self {
        Self { spoilt: true, ..Self::one() }
    }

    fn add_scaled(sum: &mut [Self], weight: Self, row: &[Self]) {
        for (cell, &chance) in zip(sum, row).filter(|(_, chance)| !chance.is_zero()) {
            *cell = weight.times_plus(chance, *cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_agrees_with_128_bit_remainders() {
        for prime in Prime::all().step_by(97).take(4) {
            let p = prime.get();
            for a in [0, 1, 6, p / 3, p - 2, p - 1] {
                for b in [1, 2, 1 << 61, p - 1] {
                    let x = prime.residue(a);
                    let y = prime.residue(b);
                    assert_eq!((x * y).value(), Some((a as u128 * b as u128 % p as u128) as u64));
                    assert_eq!(x.times_plus(y, x), x * y + x);
                    assert_eq!((x + y).value(), Some((a + b) % p));
                    assert_eq!(((x / y) * y, (x - y) + y), (x, x));
                }
            }
            assert_eq!((prime.residue(5) / prime.residue(p) + Residue::one()).value(), None);
        }
    }
}
