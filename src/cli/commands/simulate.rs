use std::path::PathBuf;

use clap::Args;
use clap::builder::FalseyValueParser;

use super::shared_args::{SeedArg, Thresholds};
use crate::SimulationOptions;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::game_args::GameArgs;
use crate::cli::output::{self, FormatArg};
use crate::cli::output_file::Destination;
use crate::cli::{progress, values};

/// Play many games by rolling the die, and check them against the exact figures
#[derive(Args)]
#[command(after_help = "Examples:
  chutes simulate --games 1e6 --seed 1
  chutes simulate --board mini --players 4")]
pub struct Simulate {
    /// How many games; 1e9 and 1_000_000 work too
    #[arg(long, value_name = "N", value_parser = values::count::<u64>, default_value_t = SimulationOptions::GAMES)]
    games: u64,
    #[command(flatten)]
    seed: SeedArg,
    /// How many threads; the result is the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Count a game as unfinished after T turns [default: no limit]
    #[arg(long, value_name = "T", value_parser = values::count::<u64>)]
    max_turns: Option<u64>,
    /// Add as many races between K players
    #[arg(long, value_name = "K")]
    players: Option<usize>,
    #[command(flatten)]
    thresholds: Thresholds,
    /// Write each one-player game's turns and tallies, a row each
    #[arg(long, value_name = "FILE.csv")]
    each: Option<PathBuf>,
    /// Use no special vector instructions; the result is the same
    #[arg(long, env = "CHUTES_PORTABLE", value_parser = FalseyValueParser::new())]
    portable: bool,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    game: GameArgs,
}

impl Simulate {
    pub fn run(self) -> Outcome {
        if self.each.as_deref().is_some_and(|path| path == "-") {
            return Err(Failure::Usage(
                "the summary goes to standard output, so name a file for the games".into(),
            ));
        }
        let each = Destination::new(self.each.as_deref(), &["csv"])?.not_over(self.game.input())?;
        let game = self.game.game()?;
        let options = SimulationOptions {
            games: self.games,
            seed: self.seed.get(),
            threads: self.threads,
            max_turns: self.max_turns,
            players: self.players,
            at_most: self.thresholds.at_most,
            at_least: self.thresholds.at_least,
            portable: self.portable,
            progress: progress::callback(),
        };
        let simulation = crate::simulate(&game, &options)?;
        each.stream(&|file| simulation.write_games(file, &options.progress))?;
        output::further_warnings(&simulation.warnings, &game);
        self.format.print(|style| simulation.to_text(style), || simulation.to_json())
    }
}
