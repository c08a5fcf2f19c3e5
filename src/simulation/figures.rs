//! What the tallies say, in the same terms as the exact figures.

use std::collections::BTreeMap;

use serde::Serialize;

use super::tally::{Histogram, Tally};
use crate::board::{Board, Jump, JumpKind, Special, Square};
use crate::order::inserted;
use crate::summary::{Quantiles, Summary, whole};

/// The turns that simulated games took.
///
/// Shares and quantiles are over all games, with unfinished ones counted as endless. The rest are
/// over finished games, and `None` if there are too few.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SimulatedTurns {
    /// The mean.
    pub mean: Option<f64>,
    /// The sample standard deviation.
    pub std_dev: Option<f64>,
    /// The shortest game.
    pub min: Option<u64>,
    /// How many games were that short.
    pub min_count: u64,
    /// The longest game.
    pub max: Option<u64>,
    /// The quantile at 0.5.
    #[serde(serialize_with = "whole")]
    pub median: Option<f64>,
    /// The commonest length, or the smallest of several.
    pub mode: Option<u64>,
    /// Seven quantiles.
    pub quantiles: Quantiles,
    /// For each threshold asked for, the share of games with that many turns or fewer.
    /// It is NaN if games were cut off too soon to tell.
    pub at_most: BTreeMap<u128, f64>,
    /// For each threshold asked for, the share with that many or more, or NaN likewise.
    pub at_least: BTreeMap<u128, f64>,
    /// Each length that occurred, in order, with its number of games.
    pub histogram: Vec<(u64, u64)>,
}

/// The tallies of one chute or ladder.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct SimulatedJump {
    /// Its number among its kind, from 1, by starting square.
    pub number: usize,
    /// Where it starts and ends.
    #[serde(flatten)]
    pub jump: Jump,
    /// The times it was taken, in all games.
    pub uses: u64,
    /// The games in which it was taken.
    pub games_used: u64,
    /// Its part of all uses of its kind; `None` if there were none.
    pub share: Option<f64>,
}

/// The tallies of one special square.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SimulatedSpecial {
    /// The square.
    pub square: Square,
    /// What it does.
    pub action: Special,
    /// Its uses, in all games.
    pub uses: u64,
    /// The games in which it was used.
    pub games_used: u64,
}

/// What simulated races came to. Means are over the races that were won.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SimulatedRace {
    /// The races that each seat won.
    pub wins: Vec<u64>,
    /// The races that no one won.
    pub unfinished: u64,
    /// Their length in rounds.
    pub rounds: Summary,
    /// Their length in all players' turns, the winning one included.
    pub total_turns: Summary,
    #[serde(skip)]
    pub(crate) round_counts: Vec<(u64, u64)>,
}

pub(crate) fn games_in(counts: &[(u64, u64)]) -> u64 {
    counts.iter().map(|&(_, games)| games).sum()
}

pub(crate) fn mean_of(counts: &[(u64, u64)]) -> Option<f64> {
    let total: u128 =
        counts.iter().map(|&(length, games)| u128::from(length) * u128::from(games)).sum();
    (!counts.is_empty()).then(|| total as f64 / games_in(counts) as f64)
}

pub(crate) fn summary(counts: &[(u64, u64)], games: u64) -> Summary {
    let quantiles = Quantiles::new(|level| {
        let needed = u128::from(games) * (level * 100.0).round() as u128;
        let mut so_far = 0;
        let reached = counts.iter().find(|&&(_, games)| {
            so_far += u128::from(games);
            so_far * 100 >= needed
        });
        reached.map(|&(length, _)| length as f64)
    });
    Summary::new(mean_of(counts), quantiles)
}

impl SimulatedTurns {
    pub(crate) fn new(
        turns: &Histogram,
        games: u64,
        max_turns: Option<u64>,
        at_most: &[u128],
        at_least: &[u128],
    ) -> Self {
        let histogram = turns.counts();
        let Summary { mean, median, quantiles } = summary(&histogram, games);
        let finished = games_in(&histogram);
        let squares = |mean: f64| {
            histogram
                .iter()
                .map(|&(turns, games)| (turns as f64 - mean).powi(2) * games as f64)
                .sum::<f64>()
        };
        let below = |end: u128| {
            games_in(&histogram[..histogram.partition_point(|&(turns, _)| u128::from(turns) < end)])
        };
        let cut_off_at = max_turns.filter(|_| finished < games).map_or(u128::MAX, u128::from);
        // A share is known if it only asks which games were over by this turn.
        let share = |count: u64, over_by: u128| {
            if over_by <= cut_off_at { count as f64 / games as f64 } else { f64::NAN }
        };
        Self {
            mean,
            std_dev: mean
                .filter(|_| finished > 1)
                .map(|mean| (squares(mean) / (finished - 1) as f64).sqrt()),
            min: histogram.first().map(|first| first.0),
            min_count: histogram.first().map_or(0, |first| first.1),
            max: histogram.last().map(|last| last.0),
            median,
            mode: histogram
                .iter()
                .rev()
                .max_by_key(|&&(_, games)| games)
                .map(|commonest| commonest.0),
            quantiles,
            at_most: inserted(
                at_most.iter().map(|&turns| (turns, share(below(turns.saturating_add(1)), turns))),
            ),
            at_least: inserted(
                at_least
                    .iter()
                    .map(|&turns| (turns, share(games - below(turns), turns.saturating_sub(1)))),
            ),
            histogram,
        }
    }
}

impl SimulatedJump {
    pub(crate) fn all(board: &Board, kind: JumpKind, tally: &Tally) -> Vec<Self> {
        let all_uses: u64 = board.jumps_of(kind).map(|(index, _)| tally.jumps[index].uses).sum();
        let figures = |((index, jump), number): ((usize, Jump), usize)| {
            let count = tally.jumps[index];
            let share = (all_uses > 0).then(|| count.uses as f64 / all_uses as f64);
            Self { number, jump, uses: count.uses, games_used: count.games_used, share }
        };
        board.jumps_of(kind).zip(1..).map(figures).collect()
    }
}

impl SimulatedSpecial {
    pub(crate) fn all(board: &Board, tally: &Tally) -> Vec<Self> {
        let figures = |(feature, square, action): (usize, Square, &Special)| {
            let count = tally.jumps[feature];
            Self { square, action: action.clone(), uses: count.uses, games_used: count.games_used }
        };
        board.special_features().map(figures).collect()
    }
}

impl SimulatedRace {
    pub(crate) fn new(total_turns: &Histogram, players: usize, games: u64) -> Self {
        let counts = total_turns.counts();
        let mut wins = vec![0; players];
        let mut rounds = Histogram::default();
        for &(turns, races) in &counts {
            wins[((turns - 1) % players as u64) as usize] += races;
            rounds.add(turns.div_ceil(players as u64), races);
        }
        let round_counts = rounds.counts();
        Self {
            wins,
            unfinished: games - games_in(&counts),
            rounds: summary(&round_counts, games),
            total_turns: summary(&counts, games),
            round_counts,
        }
    }
}
