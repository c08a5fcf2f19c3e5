use std::io;
use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::Outcome;
use crate::cli::game_args::GameArgs;
use crate::cli::output_file::Destination;
use crate::cli::{output, progress, values};
use crate::present::{Export as What, export_as_asked};

const CSV: &[&str] = &["csv"];

/// Write the board or its figures for other tools
#[derive(Args)]
#[command(after_help = "What:
  board         The board and its rules (.toml)
  matrix        The one-turn transition matrix (.csv)
  fundamental   The expected visits from each square to each (.csv)
  distribution  The chance of each number of turns (.csv)
  jumps         The figures for each jump (.csv)
  squares       The figures for each square (.csv)
  prism         A model for PRISM or Storm (.pm or .prism)

Examples:
  chutes export board --board mini -o mini.toml
  chutes export matrix -o matrix.csv")]
pub struct Export {
    /// What to write
    #[arg(value_parser = values::one_of(What::WORDS))]
    what: What,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// For the two matrices: write fractions
    #[arg(long, conflicts_with = "players")]
    exact: bool,
    /// For prism: the game between K players
    #[arg(long, value_name = "K")]
    players: Option<usize>,
    #[command(flatten)]
    game: GameArgs,
}

impl Export {
    pub fn run(self) -> Outcome {
        let extensions: &[&str] = match self.what {
            What::Board => &["toml"],
            What::Prism => &["pm", "prism"],
            _ => CSV,
        };
        let input = self.game.input().filter(|_| self.what != What::Board);
        let destination = Destination::new(self.output.as_deref(), extensions)?.not_over(input)?;
        let game = self.game.game()?;
        destination.write(export_as_asked(
            &game,
            self.what,
            self.exact,
            self.players,
            &progress::callback(),
        )?)?;
        // CSV has no comments, so the rules in force are stated beside it.
        if extensions == CSV {
            output::remark(&game.to_text(output::style_of(&io::stderr())));
        }
        Ok(())
    }
}
