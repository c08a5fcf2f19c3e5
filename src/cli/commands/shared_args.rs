//! Flags that several commands take.

use clap::Args;

use crate::StudyOptions;
use crate::cli::{progress, values};
use crate::seed::random_seed;
use crate::summary::{DEFAULT_AT_LEAST, DEFAULT_AT_MOST};

#[derive(Args)]
pub struct Thresholds {
    /// Give the chance of T turns or fewer (repeatable)
    #[arg(long, value_name = "T", value_parser = values::count::<u128>, default_values_t = [DEFAULT_AT_MOST])]
    pub at_most: Vec<u128>,
    /// Give the chance of T turns or more (repeatable)
    #[arg(long, value_name = "T", value_parser = values::count::<u128>, default_values_t = [DEFAULT_AT_LEAST])]
    pub at_least: Vec<u128>,
}

#[derive(Args)]
pub struct SeedArg {
    /// Fixes the random choices [default: a random seed, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedArg {
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or_else(random_seed)
    }
}

#[derive(Args)]
pub struct StudyArgs {
    /// Games to simulate; 0 shows the exact figures alone [default: 10,000, or 0 where that would be slow]
    #[arg(long, value_name = "N", value_parser = values::count::<u64>)]
    games: Option<u64>,
    #[command(flatten)]
    seed: SeedArg,
    /// About how many bins the histogram has
    #[arg(long, value_name = "N", default_value_t = StudyOptions::BINS)]
    bins: usize,
    /// The number of players
    #[arg(long, value_name = "K", default_value_t = 1)]
    players: usize,
}

impl StudyArgs {
    pub fn options(&self) -> StudyOptions {
        StudyOptions {
            games: self.games,
            seed: self.seed.get(),
            bins: self.bins,
            counts: false,
            players: self.players,
            seconds_per_turn: None,
            title: None,
            progress: progress::callback(),
        }
    }
}
