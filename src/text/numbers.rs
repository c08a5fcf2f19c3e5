//! Figures for people to read. None shows more digits than are known to be right.

use crate::markov::Wide;
use crate::plain_text::grouped;

pub(crate) const MISSING: &str = "–";

/// An exact half goes up, as it does by hand, whichever way the arithmetic's last bits fell.
pub(crate) fn rounded(value: f64, decimals: usize) -> String {
    format!("{:.decimals$}", value * (1.0 + 1e-13))
}

fn fixed(value: f64, decimals: usize) -> String {
    let text = rounded(value.abs(), decimals);
    let (units, rest) = text.split_at(text.find('.').unwrap_or(text.len()));
    format!("{}{}{rest}", if value < 0.0 { "-" } else { "" }, grouped(units.parse().unwrap_or(0)))
}

/// So many decimals, or scientific form where they would show too much or nothing.
pub(crate) fn figure(value: f64, decimals: usize) -> String {
    match value.abs() {
        _ if value.is_nan() => MISSING.into(),
        f64::INFINITY => if value > 0.0 { ">1e308" } else { "<-1e308" }.into(),
        0.0 => "0".into(),
        1e6.. => format!("{value:.3e}"),
        size if size < 0.5 * 0.1_f64.powi(decimals as i32) => format!("{value:.1e}"),
        size => fixed(value, decimals.min(9 - size.max(1.0).log10() as usize)),
    }
}

/// A headline figure, to about nine digits.
pub(crate) fn precise(value: Wide) -> String {
    match value.to_f64() {
        _ if !value.fits_f64() => format!("about {value}"),
        large @ 1e9.. => format!("{large:.9e}"),
        value => fixed(value, 6.min(9 - value.max(1.0).log10() as usize)),
    }
}

pub(crate) fn signed(value: f64, decimals: usize) -> String {
    let sign = if value > 0.0 && value.is_finite() { "+" } else { "" };
    format!("{sign}{}", figure(value, decimals))
}

/// A number of turns or rounds.
pub(crate) fn whole(turns: f64) -> String {
    if turns < 1e8 { grouped(turns as u64) } else { format!("{turns:.6e}") }
}

/// "1 turn", "32 turns".
pub(crate) fn so_many(turns: f64, unit: &str) -> String {
    format!("{} {unit}{}", whole(turns), if turns == 1.0 { "" } else { "s" })
}

/// A percentage, or the bare chance in scientific form where that is tiny.
pub(crate) fn percent(chance: f64, decimals: usize) -> String {
    let last_digit = 0.1_f64.powi(decimals as i32 + 2);
    match chance {
        _ if chance.is_nan() => MISSING.into(),
        0.0 => "0%".into(),
        1.0 => "100%".into(),
        _ if chance < last_digit => format!("{chance:.decimals$e}", decimals = decimals.min(2)),
        _ if chance >= 1.0 - last_digit / 2.0 - 1e-12 => {
            format!(">{:.decimals$}%", 100.0 * (1.0 - last_digit))
        }
        _ => rounded(100.0 * chance, decimals) + "%",
    }
}

pub(crate) fn wide_percent(chance: Wide) -> String {
    if chance.fits_f64() { percent(chance.to_f64().min(1.0), 2) } else { chance.to_string() }
}

/// A round number, such as a tick's, with no needless digits.
pub(crate) fn compact(value: f64) -> String {
    let tidy: f64 = format!("{value:.8e}").parse().unwrap_or(value);
    match tidy.abs() {
        0.0 => "0".into(),
        ..1e-3 | 1e7.. => format!("{tidy:e}"),
        1e3.. if tidy.fract() == 0.0 => fixed(tidy, 0),
        _ => tidy.to_string(),
    }
}

/// The least of 1, 2, 5, 10, 20, … times a power of ten that is at least `rough`.
pub(crate) fn round_step(rough: f64) -> f64 {
    let power = 10_f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|first| first * power)
        .find(|&step| step >= rough * (1.0 - 1e-9))
        .unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_turns_a_chance_into_a_certainty() {
        assert_eq!(
            [0.0, 4.04e-36, 0.48276, 0.999999, 1.0].map(|chance| percent(chance, 2)),
            ["0%", "4.04e-36", "48.28%", ">99.99%", "100%"]
        );
    }

    #[test]
    fn an_exact_half_goes_up_though_the_arithmetic_fell_short() {
        let sixteenths = [5.0 / 16.0, f64::next_down(5.0 / 16.0), -5.0 / 16.0];
        assert_eq!(sixteenths.map(|value| figure(value, 3)), ["0.313", "0.313", "-0.313"]);
        assert_eq!([1.0 / 32.0, 0.99995].map(|chance| percent(chance, 2)), ["3.13%", ">99.99%"]);
    }

    #[test]
    fn figures_keep_to_their_right_digits() {
        assert_eq!(
            [0.461, -1234.5, 3e-9, 4.7e11].map(|value| figure(value, 2)),
            ["0.46", "-1,234.50", "3.0e-9", "4.700e11"]
        );
        assert_eq!(
            [39.2251223, 123456.7891234, 3385331888953.0].map(|value| precise(value.into())),
            ["39.225122", "123,456.7891", "3.385331889e12"]
        );
        assert_eq!([0.1 + 0.2, 2500.0, 2e31].map(compact), ["0.3", "2,500", "2e31"]);
    }
}
