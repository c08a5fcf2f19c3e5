use std::io;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args};

use super::shared_args::SeedArg;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::game_args::GameArgs;
use crate::cli::interrupt::Interrupt;
use crate::cli::output_file::Destination;
use crate::cli::{output, progress, values};
use crate::{DesignOptions, Export, Goal, Scope};

/// Find a board that plays the way you want
#[derive(Args)]
#[command(
    group(ArgGroup::new("goal").required(true).args(["mean", "minutes", "shortest", "longest"])),
    group(ArgGroup::new("scope").required(true).multiple(true).args(["chutes", "ladders", "jumps", "edits"])),
    override_usage = "chutes design <--mean <X>|--minutes <M>|--shortest|--longest> [OPTIONS]
       <--chutes <N> --ladders <N>|--jumps <N>|--edits <K>>",
    after_help = "Examples:
  chutes design --size 8x8 --chutes 6 --ladders 7 --mean 23.5 -o mine.toml
  chutes design --edits 2 --minutes 10 --seconds-per-turn 12 --players 3
  chutes design --board classic --edits 1 --shortest --players 3"
)]
pub struct Design {
    /// Aim for this mean number of turns (rounds, with --players)
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    mean: Option<f64>,
    /// Aim for a game of this many minutes on average, for all players together
    #[arg(long, value_name = "M", allow_negative_numbers = true, requires = "seconds_per_turn")]
    minutes: Option<f64>,
    /// How long one player's turn takes
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seconds_per_turn: Option<f64>,
    /// Aim for the shortest game
    #[arg(long)]
    shortest: bool,
    /// Aim for the longest game
    #[arg(long)]
    longest: bool,
    /// Also ask that the game be over by turn T with chance P or more
    #[arg(long, value_name = "T:P", value_parser = values::finish_by)]
    finish_by: Option<(u64, f64)>,
    /// Place this many chutes on a blank board
    #[arg(long, value_name = "N")]
    chutes: Option<usize>,
    /// Place this many ladders on a blank board
    #[arg(long, value_name = "N")]
    ladders: Option<usize>,
    /// Place this many jumps of either kind on a blank board
    #[arg(long, value_name = "N", conflicts_with_all = ["chutes", "ladders"])]
    jumps: Option<usize>,
    /// Add, remove or move one end of at most K jumps of the board
    #[arg(long, value_name = "K", conflicts_with_all = ["chutes", "ladders", "jumps"])]
    edits: Option<usize>,
    /// The number of players
    #[arg(long, value_name = "K", default_value_t = 1)]
    players: usize,
    /// Drop the layout rules
    #[arg(long)]
    free: bool,
    /// How far the mean may be from --mean or --minutes
    #[arg(long, value_name = "E", default_value_t = DesignOptions::TOLERANCE, allow_negative_numbers = true)]
    tolerance: f64,
    /// When to give up
    #[arg(long, value_name = "S", value_parser = values::seconds, default_value = DesignOptions::SECONDS.to_string())]
    seconds: Duration,
    #[command(flatten)]
    seed: SeedArg,
    /// The .toml file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
}

impl Design {
    fn options(&self) -> Outcome<DesignOptions> {
        let goal = Goal::one_of(self.mean, self.minutes, self.shortest, self.longest)?;
        let scope = Scope::one_of(self.chutes, self.ladders, self.jumps, self.edits)?;
        let mut options = DesignOptions::new(goal, scope);
        options.seconds_per_turn = self.seconds_per_turn;
        options.finish_by = self.finish_by;
        options.players = self.players;
        options.free = self.free;
        options.tolerance = self.tolerance;
        options.time_limit = self.seconds;
        options.seed = self.seed.get();
        Ok(options)
    }

    pub fn run(self) -> Outcome {
        let destination = Destination::new(self.output.as_deref(), &["toml"])?;
        let mut options = self.options()?;
        let base = self.game.quietly_on(options.scope.usual_board())?;
        let interrupt = Interrupt::catch();
        output::warnings(base.warnings());

        options.progress = progress::callback().cancel_when(interrupt.question());
        let design = crate::design(&base, &options)?;
        let board = crate::export(&design.game, Export::Board, &options.progress)?;
        let written = destination.write(&board);
        if written.is_err() && self.output.is_some() {
            // The search is not lost with the file.
            output::print(&board)?;
        }
        output::remark(&design.to_text(output::style_of(&io::stderr())));
        written?;
        if design.was_cancelled {
            return Err(Failure::Interrupted);
        }
        if design.meets_target { Ok(()) } else { Err(Failure::MissedTarget) }
    }
}
