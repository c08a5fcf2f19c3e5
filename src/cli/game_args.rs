//! The flags that choose a game.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::rule_args::RuleArgs;
use crate::cli::{input, output, progress, values};
use crate::read::Changes;
use crate::{Error, ErrorKind, Game, Jump, Setup, Square};

#[derive(Args, Clone)]
#[command(next_help_heading = "Board and rules (these override the board file)")]
pub struct GameArgs {
    /// A built-in board, a file, or - for standard input [default: classic]
    #[arg(long, value_name = "NAME|FILE|-")]
    board: Option<PathBuf>,
    /// Squares, or rows x columns
    #[arg(long, value_name = "N|RxC")]
    size: Option<String>,
    /// Add a jump from A to B (repeatable)
    #[arg(long, value_name = "A:B", value_parser = values::jump)]
    jump: Vec<Jump>,
    /// Give squares an action: miss, again, forward N, back N, to S, repeat, wait 6, hold, or by chance, as in "7:1/2 back 3" (repeatable)
    #[arg(long, value_name = "SQUARES:ACTION", value_parser = values::special)]
    special: Vec<(Vec<Square>, String)>,
    /// Remove the jump or action on A, before any is added (repeatable)
    #[arg(long, value_name = "A", value_parser = values::square, value_delimiter = ',')]
    without: Vec<Square>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl GameArgs {
    /// The game, with its warnings shown.
    pub fn game(&self) -> Outcome<Game> {
        let game = self.quietly_on("classic")?;
        output::warnings(game.warnings());
        progress::waiting("Working");
        Ok(game)
    }

    /// The file that the board comes from, if it does.
    pub fn input(&self) -> Option<&Path> {
        self.board.as_deref().and_then(file_of)
    }

    /// The game, on `default_board` if none is given.
    pub fn quietly_on(&self, default_board: &str) -> Outcome<Game> {
        self.changes().apply(setup(self.board_or(default_board))?).map_err(pointing_to_import)
    }

    pub fn board_or<'a>(&'a self, default_board: &'a str) -> &'a Path {
        self.board.as_deref().unwrap_or(Path::new(default_board))
    }

    pub fn changes(&self) -> Changes {
        let Self { size, jump, special, without, rules, .. } = self.clone();
        Changes { size, without, jumps: jump, special, rules: rules.0 }
    }
}

/// The file that a board comes from, unless it is built in.
pub fn file_of(board: &Path) -> Option<&Path> {
    Setup::builtin(&board.to_string_lossy()).is_err().then_some(board)
}

/// A built-in board wins over a file of the same name, which `./name` still reaches.
pub fn setup(board: &Path) -> Outcome<Setup> {
    let could_be_a_name =
        board.extension().is_none() && board.components().count() == 1 && board != "-";
    match Setup::builtin(&board.to_string_lossy()) {
        Ok(setup) => Ok(setup),
        Err(unknown) if could_be_a_name && !board.exists() => Err(unknown.into()),
        Err(_) => {
            let (bytes, name) = input::read(board)?;
            Setup::read(&bytes, &name).map_err(pointing_to_import)
        }
    }
}

fn pointing_to_import(error: Error) -> Failure {
    if error.kind() == ErrorKind::Board && error.names_a_file() {
        return Failure::Input(format!(
            "{error}\nFor a program, a snippet or prose, try `chutes import`, which guesses."
        ));
    }
    error.into()
}
