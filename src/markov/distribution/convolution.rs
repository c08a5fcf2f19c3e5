//! The distribution of a sum of independent lengths, by the fast Fourier transform.
//!
//! The transform subtracts, so each chance is right to about 1e-16 of the whole, and not of itself.
//! That is enough for a quantile.

use std::f64::consts::TAU;

use nalgebra::Complex;

use crate::inlined::zip;

/// The chances of each sum of so many copies of a length, as far as `chances` goes.
pub(crate) fn sum_of_copies(chances: &[f64], copies: usize) -> Vec<f64> {
    // This size leaves room for all the factors of a product, so that none wraps round.
    let most_factors = if copies.is_power_of_two() { 2 } else { 3 };
    let size = (most_factors * chances.len()).next_power_of_two();
    let root = |step: usize| {
        let (sin, cos) = (TAU * step as f64 / size as f64).sin_cos();
        Complex::new(cos, sin)
    };
    let roots: Vec<Complex<f64>> = (0..size / 2).map(root).collect();
    let spectrum = |chances: &[f64]| {
        let mut values: Vec<Complex<f64>> = chances.iter().map(Complex::from).collect();
        values.resize(size, Complex::ZERO);
        transformed(&values, &roots)
    };
    let one = spectrum(chances);
    let mut sum = chances.to_vec();
    for (round, bit) in (0..copies.ilog2()).rev().enumerate() {
        let mut product = if round == 0 { one.clone() } else { spectrum(&sum) };
        for (value, one) in product.iter_mut().zip(&one) {
            *value *= *value;
            if copies >> bit & 1 == 1 {
                *value *= one;
            }
            // The same transform then undoes itself.
            *value = value.conj() / size as f64;
        }
        sum = transformed(&product, &roots)[..chances.len()].iter().map(|value| value.re).collect();
    }
    sum
}

/// Cooley and Tukey's method. `roots` are the first half of the roots of unity.
fn transformed(values: &[Complex<f64>], roots: &[Complex<f64>]) -> Vec<Complex<f64>> {
    let size = values.len();
    let reversed = |place: usize| place.reverse_bits() >> (usize::BITS - size.ilog2());
    let mut values: Vec<Complex<f64>> = (0..size).map(|place| values[reversed(place)]).collect();
    for half in (0..size.ilog2()).map(|level| 1 << level) {
        let roots: Vec<_> = (0..half).map(|step| roots[step * (size / 2 / half)]).collect();
        for block in values.chunks_mut(2 * half) {
            let (evens, odds) = block.split_at_mut(half);
            for ((even, odd), &root) in zip(zip(evens, odds), &roots) {
                let turned = *odd * root;
                (*even, *odd) = (*even + turned, *even - turned);
            }
        }
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coins_sum_to_the_binomial_distribution() {
        for copies in 1..=13 {
            let sum = sum_of_copies(&[0.5, 0.5, 0.0, 0.0, 0.0], copies);
            let mut expected = 0.5_f64.powi(copies as i32);
            for (heads, chance) in sum.into_iter().enumerate() {
                assert!((chance - expected).abs() < 1e-15, "{heads} of {copies}");
                expected *= (copies as f64 - heads as f64) / (heads + 1) as f64;
            }
        }
    }
}
