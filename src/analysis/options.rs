//! What an analysis is asked for. These are also the flags of `analyze`, and the keys of its request.

use clap::Args;
use serde::Deserialize;

use super::Method;
use crate::error::Result;
use crate::limits;
use crate::progress::Progress;
use crate::summary::{DEFAULT_AT_LEAST, DEFAULT_AT_MOST};
use crate::values::{count, read_count, read_decimal};

/// What [`analyze`](crate::analyze) works out beyond the standard figures.
///
/// By default it is for one player, `at_most` is 10 and `at_least` is 100.
#[derive(Args, Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AnalysisOptions {
    /// Give the chance of T turns or fewer (repeatable)
    #[arg(long, value_name = "T", value_parser = read_count::<u128>, default_values_t = [DEFAULT_AT_MOST])]
    #[serde(deserialize_with = "count")]
    pub at_most: Vec<u128>,
    /// Give the chance of T turns or more (repeatable)
    #[arg(long, value_name = "T", value_parser = read_count::<u128>, default_values_t = [DEFAULT_AT_LEAST])]
    #[serde(deserialize_with = "count")]
    pub at_least: Vec<u128>,
    /// Add each seat's chance to win, and the length of a game of K players
    #[arg(long, value_name = "K")]
    #[serde(deserialize_with = "count")]
    pub players: Option<usize>,
    /// Add the length in minutes
    #[arg(long, value_name = "S", value_parser = read_decimal, allow_negative_numbers = true)]
    pub seconds_per_turn: Option<f64>,
    /// Add the main figures as fractions
    #[arg(long)]
    pub exact: bool,
    /// The solver: matrix, sparse, or auto, which takes the matrix for an ordinary board
    #[arg(long, default_value = "auto", hide_possible_values = true)]
    pub method: Method,
    /// With choices on a large board, work out each effect too, however long that takes
    #[arg(long)]
    pub all_effects: bool,
    /// Hears how the work is going.
    #[arg(skip)]
    #[serde(skip)]
    pub progress: Progress,
}

impl Default for AnalysisOptions {
    fn default() -> Self {
        Self {
            at_most: vec![DEFAULT_AT_MOST],
            at_least: vec![DEFAULT_AT_LEAST],
            players: None,
            seconds_per_turn: None,
            exact: false,
            method: Method::Auto,
            all_effects: false,
            progress: Progress::default(),
        }
    }
}

impl AnalysisOptions {
    pub(crate) fn check(&self) -> Result<()> {
        limits::THRESHOLDS.check(self.at_most.len().max(self.at_least.len()))?;
        self.players.map_or(Ok(()), limits::check_players)?;
        limits::check_seconds_per_turn(self.seconds_per_turn)
    }

    pub(super) fn horizon(&self) -> f64 {
        self.at_most.iter().chain(&self.at_least).max().map_or(0.0, |&turns| turns as f64)
    }
}
