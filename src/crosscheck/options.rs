//! What a simulation is asked for. These are also the flags of `simulate`, and the keys of its request.

use clap::Args;
use clap::builder::FalseyValueParser;
use serde::Deserialize;

use crate::analysis::AnalysisOptions;
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::Progress;
use crate::seed::random_seed;
use crate::summary::{DEFAULT_AT_LEAST, DEFAULT_AT_MOST};
use crate::values::{count, read_count, read_decimal};

/// How [`simulate`](crate::simulate) plays.
///
/// By default one player plays 10,000 games, `at_most` is 10 and `at_least` is 100.
#[derive(Args, Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SimulationOptions {
    /// How many games; 1e9 and 1_000_000 work too
    #[arg(long, value_name = "N", value_parser = read_count::<u64>, default_value_t = Self::GAMES)]
    #[serde(deserialize_with = "count")]
    pub games: u64,
    /// Fixes the random choices [default: a random seed, which is shown]
    #[arg(long, value_name = "S", default_value = random_seed().to_string(), hide_default_value = true)]
    #[serde(deserialize_with = "count")]
    pub seed: u64,
    /// How many threads; the result is the same [default: one for each core]
    #[arg(long, value_name = "N")]
    #[serde(deserialize_with = "count")]
    pub threads: Option<usize>,
    /// Count a game as unfinished after T turns of one player [default: no limit]
    #[arg(long, value_name = "T", value_parser = read_count::<u64>)]
    #[serde(deserialize_with = "count")]
    pub max_turns: Option<u64>,
    /// Add as many races between K players
    #[arg(long, value_name = "K")]
    #[serde(deserialize_with = "count")]
    pub players: Option<usize>,
    /// Add the length in minutes
    #[arg(long, value_name = "S", value_parser = read_decimal, allow_negative_numbers = true)]
    pub seconds_per_turn: Option<f64>,
    /// Give the chance of T turns or fewer (repeatable)
    #[arg(long, value_name = "T", value_parser = read_count::<u128>, default_values_t = [DEFAULT_AT_MOST])]
    #[serde(deserialize_with = "count")]
    pub at_most: Vec<u128>,
    /// Give the chance of T turns or more (repeatable)
    #[arg(long, value_name = "T", value_parser = read_count::<u128>, default_values_t = [DEFAULT_AT_LEAST])]
    #[serde(deserialize_with = "count")]
    pub at_least: Vec<u128>,
    /// Use no special vector instructions; the result is the same
    #[arg(long, env = "CHUTES_PORTABLE", value_parser = FalseyValueParser::new())]
    pub portable: bool,
    /// Whether a request's answer has a row for each game. The command line writes those to a file.
    #[arg(skip)]
    pub(crate) each: bool,
    /// Hears how the work is going.
    #[arg(skip)]
    #[serde(skip)]
    pub progress: Progress,
}

impl Default for SimulationOptions {
    fn default() -> Self {
        Self {
            games: Self::GAMES,
            seed: random_seed(),
            threads: None,
            max_turns: None,
            players: None,
            seconds_per_turn: None,
            at_most: vec![DEFAULT_AT_MOST],
            at_least: vec![DEFAULT_AT_LEAST],
            portable: false,
            each: false,
            progress: Progress::default(),
        }
    }
}

impl SimulationOptions {
    pub(crate) const GAMES: u64 = 10_000;

    pub(crate) fn for_analysis(&self) -> AnalysisOptions {
        AnalysisOptions {
            at_most: self.at_most.clone(),
            at_least: self.at_least.clone(),
            players: self.players,
            progress: self.progress.clone(),
            ..AnalysisOptions::default()
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let threads = self.threads.map(|threads| threads as u64);
        for (count, what, option) in [
            (Some(self.games), "game", "games"),
            (self.max_turns, "turn", "max_turns"),
            (threads, "thread", "threads"),
        ] {
            if count == Some(0) {
                return Err(
                    Error::request(format!("a simulation needs at least one {what}")).about(option)
                );
            }
        }
        limits::THREADS.check(self.threads.unwrap_or(1))?;
        self.for_analysis().check()?;
        limits::check_seconds_per_turn(self.seconds_per_turn)
    }
}
