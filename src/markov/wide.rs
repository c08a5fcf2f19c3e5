//! Non-negative numbers with a double's precision and practically unlimited range.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, MulAssign};

use num_traits::{One, Zero};

use super::Scalar;

const BAND_BITS: i32 = 512;
const BAND: f64 = f64::from_bits((1023 + BAND_BITS as u64) << 52);
const HALF_BAND: f64 = f64::from_bits((1023 + BAND_BITS as u64 / 2) << 52);

/// `value` × 2^(512 × `band`), with `value` from 2^-256 to 2^256. Most sums stay within one band,
/// so they cost little more than a double's. The fields are in the order that compares rightly.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Wide {
    band: i32,
    value: f64,
}

impl Wide {
    const ZERO: Self = Self { band: i32::MIN / 4, value: 0.0 };

    #[inline]
    fn new(value: f64, band: i32) -> Self {
        if value >= HALF_BAND {
            Self { value: value / BAND, band: band + 1 }
        } else if value >= 1.0 / HALF_BAND {
            Self { value, band }
        } else if value > 0.0 {
            Self { value: value * BAND, band: band - 1 }
        } else {
            Self::ZERO
        }
    }

    /// The nearest double: infinity above its range, and zero below its normal range.
    #[inline]
    pub fn to_f64(self) -> f64 {
        let scale = if self.band < 0 { 1.0 / BAND } else { BAND };
        let mut value = self.value;
        for _ in 0..self.band.unsigned_abs().min(4) {
            value *= scale;
        }
        if value < f64::MIN_POSITIVE { 0.0 } else { value }
    }

    pub fn fits_f64(self) -> bool {
        self.is_zero() || self.to_f64().is_normal()
    }

    pub fn sqrt(self) -> Self {
        let odd = if self.band % 2 == 0 { 1.0 } else { HALF_BAND };
        Self::new(self.value.sqrt() * odd, self.band.div_euclid(2))
    }
}

impl From<f64> for Wide {
    #[inline]
    fn from(value: f64) -> Self {
        let once = Self::new(value, 0);
        Self::new(once.value, once.band)
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let (high, low) = if self.band >= other.band { (self, other) } else { (other, self) };
        match high.band - low.band {
            0 => Self::new(high.value + low.value, high.band),
            1 => Self::new(high.value + low.value / BAND, high.band),
            _ => high,
        }
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.value * other.value, self.band + other.band)
    }
}

impl Div for Wide {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        Self::new(self.value / other.value, self.band - other.band)
    }
}

impl AddAssign for Wide {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl MulAssign for Wide {
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl Zero for Wide {
    fn zero() -> Self {
        Self::ZERO
    }

    fn is_zero(&self) -> bool {
        self.value == 0.0
    }
}

impl One for Wide {
    fn one() -> Self {
        Self { band: 0, value: 1.0 }
    }
}

impl Scalar for Wide {
    /// A product is seldom in a higher band than its cell, and otherwise needs no branch.
    fn add_scaled(sum: &mut [Self], weight: Self, row: &[Self]) {
        // Two bands down, even the largest product is lost beside the smallest cell.
        let factors = [weight.value, weight.value / BAND, 0.0];
        for (cell, &chance) in sum.iter_mut().zip(row) {
            let bands_down = cell.band - weight.band - chance.band;
            let value = cell.value + factors[(bands_down as u32).min(2) as usize] * chance.value;
            if bands_down >= 0 && value < HALF_BAND {
                cell.value = value;
            } else {
                *cell += weight * chance;
            }
        }
    }
}

/// Three significant digits, as in `3.14e412`.
impl fmt::Display for Wide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_zero() {
            return f.write_str("0");
        }
        let log = self.value.log10() + f64::from(self.band) * BAND.log10();
        let exponent = (log - 9.995_f64.log10()).floor() + 1.0;
        write!(f, "{:.2}e{exponent}", 10_f64.powf(log - exponent))
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;

    #[test]
    fn arithmetic_goes_on_past_the_range_of_a_double() {
        let [big, small] = [3e300, 2e-300].map(Wide::from);
        assert_eq!((big * big + big).to_string(), "9.00e600");
        assert_eq!((small * small / big).to_string(), "1.33e-900");
        assert_relative_eq!((big * big).sqrt().to_f64(), 3e300, max_relative = 1e-15);
        assert_relative_eq!((big * small + Wide::one()).to_f64(), 7.0, max_relative = 1e-15);
        assert_eq!(((big * big).to_f64(), (small * small).to_f64()), (f64::INFINITY, 0.0));
        assert!(Wide::zero() < small * small && small * small < small && small < big);
        assert_eq!(Wide::from(9.999).to_string(), "1.00e1");
    }

    #[test]
    fn a_whole_row_adds_as_its_cells_do() {
        let sizes = [0.0, 1e-300, 2e-154, 1e-77, 3e-20, 1.0, 1e77, 2e77, 7e230].map(Wide::from);
        let row: Vec<Wide> = sizes.iter().flat_map(|&one| sizes.map(|other| one * other)).collect();
        for &weight in &row {
            for &cell in &row {
                let mut sum = vec![cell; row.len()];
                Wide::add_scaled(&mut sum, weight, &row);
                assert!(sum.iter().zip(&row).all(|(&sum, &chance)| sum == cell + weight * chance));
            }
        }
    }
}
