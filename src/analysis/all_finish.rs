//! The game played on until everyone is home, for players who do not interact.

use std::ops::Deref;

use serde::Serialize;

use super::{Solved, chance_of_an_end};
use crate::error::Result;
use crate::markov::{HittingTime, Point, TIE, sum_of_copies};
use crate::summary::{Quantiles, Summary};

/// The sum of the players' games is followed no further, which takes some tenths of a second.
const MOST_TURNS: f64 = 300_000.0;

/// The game played on until everyone is home, by quickest play. A player who is home takes no more turns.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct AllFinish {
    /// The longest of the players' own games.
    pub rounds: Summary,
    /// The sum of their games.
    pub total_turns: Summary,
    /// Whether a figure is missing only because games are very long.
    #[serde(skip)]
    pub(crate) is_cut_short: bool,
}

/// A game's length in minutes. It derefs to the length until someone wins.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Minutes {
    /// Until someone wins.
    #[serde(flatten)]
    pub first_win: Summary,
    /// Until everyone is home, in a race of players who do not interact.
    pub all_finish: Option<Summary>,
    #[serde(skip)]
    pub(crate) seconds_each: f64,
}

impl Minutes {
    pub(crate) fn new(turns: Summary, all_finish: Option<AllFinish>, seconds_each: f64) -> Self {
        let minutes = |turns: Summary| turns.scaled(seconds_each / 60.0);
        let all_finish = all_finish.map(|all| minutes(all.total_turns));
        Self { first_win: minutes(turns), all_finish, seconds_each }
    }
}

impl Deref for Minutes {
    type Target = Summary;

    fn deref(&self) -> &Summary {
        &self.first_win
    }
}

impl AllFinish {
    /// `length` is one player's. `None` if the players interact.
    pub(super) fn new(
        solved: &Solved,
        length: &HittingTime,
        players: usize,
    ) -> Result<Option<Self>> {
        if solved.game().interacts(players) {
            return Ok(None);
        }
        let mean = solved.mean();
        let stage = solved.progress.stage("Running the race");
        let rounds =
            Quantiles::new(|level| length.quantile_of(level, |by| by.powi(players as i32)));
        // Once every game is over by some round, their sum is within so many turns.
        let last_round = rounds.iter().filter_map(|(_, round)| round).fold(0.0, f64::max);
        let last_turn = last_round * players as f64;
        let is_summed = last_turn <= MOST_TURNS && length.is_quick_to_read(last_turn);
        let total_turns = if is_summed {
            // That bound is loose, and four standard deviations past the mean are usually enough.
            let count = players as f64;
            let usual = mean.zip(solved.std_dev());
            let usual = usual.map(|(mean, spread)| count * mean + 4.0 * count.sqrt() * spread);
            let within = |turns: f64| quantiles_of_sum(length, players, turns as usize);
            let sooner = usual.filter(|&turns| turns < last_turn).map(within);
            let is_whole = |found: &Quantiles| found.iter().all(|(_, turn)| turn.is_some());
            sooner.filter(is_whole).unwrap_or_else(|| within(last_turn))
        } else {
            Quantiles::new(|_| None)
        };
        let has_mean = mean.is_some() && length.is_known();
        let still_playing = |_, point: Point| chance_of_an_end(point.later, players);
        let mean_rounds = has_mean.then(|| length.sum(still_playing, stage)).transpose()?;
        Ok(Some(Self {
            rounds: Summary::new(mean_rounds, rounds),
            total_turns: Summary::new(mean.map(|mean| mean * players as f64), total_turns),
            is_cut_short: !is_summed,
        }))
    }
}

fn quantiles_of_sum(length: &HittingTime, players: usize, last_turn: usize) -> Quantiles {
    let mut reader = length.reader();
    let alone: Vec<f64> = (0..=last_turn).map(|turn| reader.at(turn as f64).on).collect();
    let together = sum_of_copies(&alone, players);
    Quantiles::new(|level| {
        let mut by = 0.0;
        let turn = together.iter().position(|chance| {
            by += chance;
            by >= level - TIE
        });
        turn.map(|turn| turn as f64)
    })
}
