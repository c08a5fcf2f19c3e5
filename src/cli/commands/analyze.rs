use clap::Args;

use super::shared_args::Thresholds;
use crate::cli::failure::Outcome;
use crate::cli::game_args::GameArgs;
use crate::cli::output::{self, FormatArg};
use crate::cli::{progress, values};
use crate::{AnalysisOptions, Method};

/// The exact statistics of a game
#[derive(Args)]
#[command(after_help = "Examples:
  chutes analyze --board classic
  chutes analyze --players 3 --seconds-per-turn 10 --overshoot bounce")]
pub struct Analyze {
    #[command(flatten)]
    thresholds: Thresholds,
    /// Add each seat's chance to win, and the length of a game of K players
    #[arg(long, value_name = "K")]
    players: Option<usize>,
    /// Add the length in minutes
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seconds_per_turn: Option<f64>,
    /// Add the main figures as fractions
    #[arg(long)]
    exact: bool,
    /// The whole matrix, or the sparse solver; auto takes the matrix for an ordinary board
    #[arg(long, value_parser = values::one_of(Method::WORDS), default_value = "auto")]
    method: Method,
    /// With choices on a large board, work out each effect too, however long that takes
    #[arg(long)]
    all_effects: bool,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    game: GameArgs,
}

impl Analyze {
    pub fn run(self) -> Outcome {
        let game = self.game.game()?;
        let options = AnalysisOptions {
            at_most: self.thresholds.at_most,
            at_least: self.thresholds.at_least,
            players: self.players,
            seconds_per_turn: self.seconds_per_turn,
            exact: self.exact,
            all_effects: self.all_effects,
            method: self.method,
            progress: progress::callback(),
        };
        let analysis = crate::analyze(&game, &options)?;
        output::further_warnings(&analysis.warnings, &game);
        self.format.print(|style| analysis.to_text(style), || analysis.to_json())
    }
}
