//! `report`.

use clap::Args;
use serde::Deserialize;

use super::context::{Command, Context};
use super::reply::Reply;
use crate::analysis::{AnalysisOptions, HeatMap};
use crate::crosscheck::Study;
use crate::draw::report_page;
use crate::error::Result;
use crate::limits;
use crate::progress::Progress;
use crate::rules::Game;
use crate::seed::random_seed;
use crate::values::{count, read_count, read_decimal};

/// What a [`report`] holds.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ReportOptions {
    /// Games to simulate; 0 shows the exact figures alone [default: 10,000, or 0 where that would be slow]
    #[arg(long, value_name = "N", value_parser = read_count::<u64>)]
    #[serde(default, deserialize_with = "count")]
    pub games: Option<u64>,
    /// Fixes the random choices [default: a random seed, which is shown]
    #[arg(long, value_name = "S")]
    #[serde(default, deserialize_with = "count")]
    pub seed: Option<u64>,
    /// About how many bins the histogram has [default: 50]
    #[arg(long, value_name = "N")]
    #[serde(default, deserialize_with = "count")]
    pub bins: Option<usize>,
    /// The number of players [default: 1]
    #[arg(long, value_name = "K")]
    #[serde(default, deserialize_with = "count")]
    pub players: Option<usize>,
    /// Replaces the title
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Add the length in minutes
    #[arg(long, value_name = "S", value_parser = read_decimal, allow_negative_numbers = true)]
    pub seconds_per_turn: Option<f64>,
    /// Hears how the work is going.
    #[arg(skip)]
    #[serde(skip)]
    pub progress: Progress,
}

impl ReportOptions {
    pub(crate) const EXTENSIONS: &[&str] = &["html", "htm"];
}

/// The board, the answers, every chart, the heat maps, the tables and the cross-check, as one
/// HTML document.
///
/// # Errors
///
/// As [`simulate`](crate::simulate).
pub fn report(game: &Game, options: &ReportOptions) -> Result<String> {
    let bins = limits::checked_bins(options.bins)?;
    let asked = AnalysisOptions {
        players: options.players.filter(|&players| players != 1),
        seconds_per_turn: options.seconds_per_turn,
        progress: options.progress.clone(),
        ..AnalysisOptions::default()
    };
    let study = Study::new(game, &asked, options.games, options.seed.unwrap_or_else(random_seed))?;
    let positions = HeatMap::frames(&study.analysis, &options.progress)?;
    Ok(report_page(&study, &positions, options.title.as_deref(), bins))
}

impl Command for ReportOptions {
    type Answer = String;

    fn run(&self, context: &mut Context) -> Result<String> {
        report(&context.game()?, &Self { progress: context.progress.clone(), ..self.clone() })
    }

    fn reply(&self, page: String, _: &mut Context) -> Result<Reply> {
        Ok(Reply::of_file(&page, Self::EXTENSIONS))
    }
}
