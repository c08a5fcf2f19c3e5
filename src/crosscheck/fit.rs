//! How well some games fit the exact figures. The cross-check and `check` both judge by these tests.
//!
//! A *histogram* lists each length that occurred, in order, with its games. A *curve* lists rising
//! turns, each with the exact chance that a game has finished by then.

use super::bounds;
use crate::analysis::Rounds;
use crate::simulation::games_in;

/// A curve has no more points than this.
const MOST_CHECKPOINTS: f64 = 4096.0;

/// A figure of some games, beside its exact value.
pub(crate) struct Fit {
    pub seen: f64,
    pub exact: f64,
    /// An upper bound on the chance of so large a difference.
    pub p_value: f64,
}

/// The curve at evenly spaced turns, up to the limit or to where next to no game is left.
pub(crate) fn even_curve(rounds: Rounds, max_turns: Option<u64>) -> Vec<(f64, f64)> {
    let end = match rounds {
        Rounds::Independent(length, _) => {
            let next_to_none = 1e-12 * length.at(0.0).later;
            let last_known = length.listed_turns() as f64;
            length.first_turn(|point| point.later <= next_to_none).unwrap_or(last_known)
        }
        Rounds::Joint(_) => rounds.round_for(1.0 - 1e-9),
    };
    let end = end.min(max_turns.map_or(f64::MAX, |turns| turns as f64)).max(1.0);
    let stride = (end / MOST_CHECKPOINTS).max(1.0).log2().ceil().exp2();
    let checkpoint = |index: u32| (f64::from(index) * stride).min(end);
    let turns: Vec<f64> = (1..=(end / stride).ceil() as u32).map(checkpoint).collect();
    rounds.won_by(&turns)
}

impl Fit {
    /// Up to `cut_off` of the exact chance may belong to games that were cut off first.
    pub fn of_share(count: u64, games: u64, exact: f64, cut_off: f64) -> Self {
        let p_value = bounds::binomial(count, games, exact - cut_off, exact);
        Self { seen: count as f64 / games as f64, exact, p_value }
    }

    /// The turn of the curve at which the share of all `games` that have finished is furthest from it.
    pub fn of_largest_gap(
        histogram: &[(u64, u64)],
        games: u64,
        curve: &[(f64, f64)],
    ) -> (f64, Self) {
        let mut counts = histogram.iter().peekable();
        let mut so_far = 0;
        let mut worst = (0.0, 0.0, 0.0);
        for &(turn, exact) in curve {
            while let Some((_, more)) = counts.next_if(|count| count.0 as f64 <= turn) {
                so_far += more;
            }
            let seen = so_far as f64 / games as f64;
            if (seen - exact).abs() > f64::abs(worst.1 - worst.2) {
                worst = (turn, seen, exact);
            }
        }
        let (turn, seen, exact) = worst;
        (turn, Self { seen, exact, p_value: bounds::largest_gap((seen - exact).abs(), games) })
    }

    /// The mean of the games that finish, which they do with chance `in_time`. Each length is rounded
    /// up to a turn of the curve, or down to its last.
    pub fn of_mean(histogram: &[(u64, u64)], curve: &[(f64, f64)], in_time: f64) -> Self {
        let last = curve.len() - 1;
        let rounded = |turns: u64| curve[curve[..last].partition_point(|at| at.0 < turns as f64)].0;
        let games = games_in(histogram);
        let total: f64 =
            histogram.iter().map(|&(turns, count)| rounded(turns) * count as f64).sum();
        let seen = total / games as f64;

        let mut chances = Vec::new();
        let mut before = 0.0;
        for (place, &(turn, by)) in curve.iter().enumerate() {
            let by = if place == last { in_time } else { by };
            chances.push((turn, (by - before).max(0.0)));
            before = by;
        }
        let exact = chances.iter().map(|(turn, chance)| turn * chance).sum::<f64>() / in_time;
        Self { seen, exact, p_value: bounds::mean(seen, games, &chances) }
    }
}
