//! The arithmetic that elimination needs. Subtraction is left out on purpose.

use std::ops::Div;

use fearless_simd::{Level, dispatch};
use nalgebra::{ClosedAddAssign, ClosedMulAssign};
use num_traits::{One, Zero};

/// A number that a chain can be solved in: a double, a [`Wide`](super::Wide) or a
/// [`Residue`](super::Residue).
pub(crate) trait Scalar:
    nalgebra::Scalar
    + Copy
    + Send
    + Sync
    + Zero
    + One
    + ClosedAddAssign
    + ClosedMulAssign
    + Div<Output = Self>
{
    /// Whether nalgebra has a tuned matrix product for it.
    const HAS_FAST_PRODUCTS: bool = false;

    /// The value, kept far enough from zero that a product of two cannot underflow.
    fn floored(self) -> Self {
        self
    }

    /// The weight that stands in for a pivot of zero, which leads to the trap.
    fn dead_end() -> Self {
        Self::one()
    }

    /// Adds `weight` times `row` to `sum`, which is most of an elimination's work.
    fn add_scaled(sum: &mut [Self], weight: Self, row: &[Self]) {
        add_each(sum, weight, row);
    }

    /// The sum of some values.
    #[inline(always)]
    fn total(values: impl IntoIterator<Item = Self>) -> Self {
        let mut total = Self::zero();
        for value in values {
            total += value;
        }
        total
    }
}

/// As [`Scalar::total`], in four running sums, so that the additions need not wait for each other.
#[inline(always)]
pub(crate) fn total<T: Scalar>(cells: &[T]) -> T {
    let (fours, rest) = cells.as_chunks::<4>();
    let mut sums = [T::zero(); 4];
    for four in fours {
        sums = [sums[0] + four[0], sums[1] + four[1], sums[2] + four[2], sums[3] + four[3]];
    }
    let mut total = sums[0] + sums[1] + sums[2] + sums[3];
    for &cell in rest {
        total += cell;
    }
    total
}

#[inline(always)]
fn add_each<T: Scalar>(sum: &mut [T], weight: T, row: &[T]) {
    for place in 0..sum.len().min(row.len()) {
        sum[place] += weight * row[place];
    }
}

/// Wider vectors save less on a shorter row than it costs to choose them.
const LONG_ROW: usize = 48;
/// Raising tiny chances to this keeps zero meaning "impossible", and avoids slow subnormals.
const FLOOR: f64 = 1e-150;

impl Scalar for f64 {
    const HAS_FAST_PRODUCTS: bool = true;

    #[inline]
    fn floored(self) -> Self {
        if self > 0.0 && self < FLOOR { FLOOR } else { self }
    }

    #[inline(always)]
    fn add_scaled(sum: &mut [f64], weight: f64, row: &[f64]) {
        if row.len() < LONG_ROW { add_each(sum, weight, row) } else { add_long(sum, weight, row) }
    }
}

/// Each level of vector instructions gets its own copy. The sums are the same.
fn add_long(sum: &mut [f64], weight: f64, row: &[f64]) {
    dispatch!(Level::new(), _ => add_each(sum, weight, row));
}

/// Whether a result in doubles is so far inside their range that the floor cannot have touched it.
/// If any is not, the chain is solved again in [`Wide`](super::Wide).
pub(crate) fn is_trusted(value: f64) -> bool {
    value == 0.0 || (1e-55..1e55).contains(&value)
}
