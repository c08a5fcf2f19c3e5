//! P-values that are upper bounds at any sample size, so that few games raise no more false alarms
//! than many.

use libm::erfc;

/// Exact figures are allowed to be off by this part.
const SLACK: f64 = 1e-9;

/// A bound on P(X ≤ `count`) for a binomial X, from Zubkov and Serov (2013). It is within one
/// count of the true tail.
pub(super) fn binomial_at_most(count: u64, trials: u64, chance: f64) -> f64 {
    let chance = chance * (1.0 - SLACK);
    if count >= trials || chance <= 0.0 {
        return 1.0;
    }
    // The bound's own end case is the exact tail.
    if count + 1 == trials {
        return -(trials as f64 * chance.ln()).exp_m1();
    }
    let seen = (count + 1) as f64;
    let trials = trials as f64;
    let term = |seen: f64, expected: f64| {
        if seen > 0.0 { seen * ((seen - expected) / expected).ln_1p() } else { 0.0 }
    };
    let divergence = term(seen, trials * chance) + term(trials - seen, trials * (1.0 - chance));
    0.5 * erfc(divergence.max(0.0).sqrt().copysign(trials * chance - seen))
}

pub(crate) fn binomial_at_least(count: u64, trials: u64, chance: f64) -> f64 {
    // Going by the chance of a miss would lose a tiny chance to rounding.
    match count {
        0 => return 1.0,
        _ if chance <= 0.0 => return 0.0,
        1 => return -(trials as f64 * (-(chance * (1.0 + SLACK)).min(1.0)).ln_1p()).exp_m1(),
        _ => {}
    }
    trials.checked_sub(count).map_or(0.0, |misses| binomial_at_most(misses, trials, 1.0 - chance))
}

pub(super) fn two_sided(lower_tail: f64, upper_tail: f64) -> f64 {
    (2.0 * lower_tail.min(upper_tail)).min(1.0)
}

/// For a count whose chance is known to lie from `least` to `most`.
pub(super) fn binomial(count: u64, trials: u64, least: f64, most: f64) -> f64 {
    two_sided(binomial_at_most(count, trials, least), binomial_at_least(count, trials, most))
}

/// For the largest gap between a sample's distribution function and the true one: the inequality
/// of Dvoretzky, Kiefer and Wolfowitz, with Massart's constant.
pub(super) fn largest_gap(gap: f64, trials: u64) -> f64 {
    (2.0 * (-2.0 * trials as f64 * (gap - SLACK).max(0.0).powi(2)).exp()).min(1.0)
}

/// Chernoff's bound for a sample mean. `values` lists each value with its chance, to any scale.
pub(super) fn mean(sample_mean: f64, trials: u64, values: &[(f64, f64)]) -> f64 {
    let total: f64 = values.iter().map(|&(_, chance)| chance).sum();
    let true_mean = values.iter().map(|&(value, chance)| value * chance).sum::<f64>() / total;
    if (sample_mean - true_mean).abs() <= SLACK * true_mean {
        return 1.0;
    }
    let side = (sample_mean - true_mean).signum();
    // Any tilt gives a valid bound, so a rough search for the best is enough.
    let log_bound = |tilt: f64| {
        let tilted = values
            .iter()
            .filter(|value| value.1 > 0.0)
            .map(|&(value, chance)| chance * (side * tilt * (value - sample_mean)).exp_m1());
        trials as f64 * (tilted.sum::<f64>() / total).max(-1.0).ln_1p()
    };
    let mut low = (1e-10 / true_mean).ln();
    let mut high = 10_f64.ln();
    for _ in 0..40 {
        let third = (high - low) / 3.0;
        if log_bound((low + third).exp()) <= log_bound((high - third).exp()) {
            high -= third
        } else {
            low += third
        }
    }
    (2.0 * log_bound(low.exp()).exp()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_binomial_bound_lies_between_the_true_tail_and_the_next() {
        for (trials, chance) in [(50, 0.3), (50, 0.002), (200, 0.97), (1000, 0.5)] {
            let log_factorial = |count: u64| libm::lgamma(count as f64 + 1.0);
            let exactly = |count: u64| {
                let ways =
                    log_factorial(trials) - log_factorial(count) - log_factorial(trials - count);
                (ways
                    + count as f64 * f64::ln(chance)
                    + (trials - count) as f64 * f64::ln_1p(-chance))
                .exp()
            };
            let at_most = |count: u64| (0..=count).map(exactly).sum::<f64>();
            for count in 0..trials {
                let bound = binomial_at_most(count, trials, chance);
                assert!(bound >= at_most(count) * (1.0 - 1e-8), "{count} of {trials}");
                assert!(bound <= at_most(count + 1) * (1.0 + 1e-4) + 1e-300, "{count} of {trials}");
            }
        }
    }

    #[test]
    fn one_sighting_of_what_cannot_happen_fails() {
        assert_eq!(binomial(1, 10_000, 0.0, 0.0), 0.0);
        approx::assert_relative_eq!(
            binomial(1, 100, 1e-20, 1e-20),
            2e-18,
            max_relative = 1e-6,
            epsilon = 0.0
        );
        assert!(binomial(9_999, 10_000, 1.0, 1.0) < 1e-4);
    }

    #[test]
    fn the_mean_bound_is_chernoffs_for_a_coin() {
        // 70 heads in 100: twice exp(-100 × the divergence of 0.7 from 0.5).
        let divergence = 0.7 * 1.4_f64.ln() + 0.3 * 0.6_f64.ln();
        approx::assert_relative_eq!(
            mean(1.7, 100, &[(1.0, 0.5), (2.0, 0.5)]),
            2.0 * (-100.0 * divergence).exp(),
            max_relative = 1e-6
        );
    }
}
