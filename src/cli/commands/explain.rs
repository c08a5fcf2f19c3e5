use clap::Args;

use crate::Markup;
use crate::cli::failure::Outcome;
use crate::cli::game_args::GameArgs;
use crate::cli::{output, progress, values};

/// Work a board through as a textbook would
#[derive(Args)]
#[command(after_help = "Examples:
  chutes explain --board tiny
  chutes explain --board tiny --format latex")]
pub struct Explain {
    /// What to write
    #[arg(long, value_parser = values::one_of(Markup::WORDS), default_value = "text")]
    format: Markup,
    #[command(flatten)]
    game: GameArgs,
}

impl Explain {
    pub fn run(self) -> Outcome {
        output::print(crate::explain(&self.game.game()?, self.format, &progress::callback())?)
    }
}
