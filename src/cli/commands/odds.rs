use clap::Args;

use crate::Square;
use crate::cli::failure::Outcome;
use crate::cli::game_args::GameArgs;
use crate::cli::output::{self, FormatArg};
use crate::cli::{progress, values};

/// Each player's exact chance to win from a game in progress
#[derive(Args)]
#[command(after_help = "Example:\n  chutes odds --at 65,81")]
pub struct Odds {
    /// Each player's square; the first listed moves next
    #[arg(long, required = true, value_name = "SQUARES", value_delimiter = ',', value_parser = values::square)]
    at: Vec<Square>,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    game: GameArgs,
}

impl Odds {
    pub fn run(self) -> Outcome {
        let game = self.game.game()?;
        let odds = crate::odds(&game, &self.at, &progress::callback())?;
        output::further_warnings(&odds.warnings, &game);
        self.format.print(|style| odds.to_text(style), || odds.to_json())
    }
}
