//! The flags that choose a game.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use chutes::{Chaining, Game, Grid, Jump, Overshoot, Setup, Square, ThreeInARow};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::failure::{Failure, Outcome};
use crate::values::{self, Rolls};
use crate::{output, progress};

#[derive(Args)]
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
    /// Remove the jump that starts on A, before any is added (repeatable)
    #[arg(long, value_name = "A", value_parser = values::square, value_delimiter = ',')]
    without: Vec<Square>,
    /// Where pieces begin [default: 0, off the board]
    #[arg(long, value_name = "S", value_parser = values::square)]
    start: Option<Square>,
    /// d15, 2d6, faces 1,2,3,5,7, or weights 1:0.32,2:1/3,3:2 [default: d6]
    #[arg(long, value_name = "SPEC", allow_hyphen_values = true)]
    die: Option<String>,
    /// What a roll past the goal does [default: stay]
    #[arg(long, value_name = "RULE", value_parser = one_of::<Overshoot>(&["stay", "bounce", "win"]))]
    overshoot: Option<Overshoot>,
    /// Whether a jump that ends on another's start goes on [default: once]
    #[arg(long, value_name = "RULE", value_parser = one_of::<Chaining>(&["once", "follow"]))]
    chain: Option<Chaining>,
    /// Rolls that grant another roll in the same turn [default: none]
    #[arg(long, value_name = "ROLLS", value_parser = values::rolls_or("none"))]
    roll_again: Option<Rolls>,
    /// What the third such roll in one turn does [default: play]
    #[arg(long, value_name = "RULE", value_parser = one_of::<ThreeInARow>(&["play", "void", "undo", "restart"]))]
    three_in_a_row: Option<ThreeInARow>,
    /// The only rolls that move a piece on square 0 [default: any]
    #[arg(long, value_name = "ROLLS", value_parser = values::rolls_or("any"))]
    enter_on: Option<Rolls>,
}

fn one_of<T>(words: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = chutes::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(words).try_map(|word| word.parse::<T>())
}

impl GameArgs {
    /// The game, with its warnings shown.
    pub fn game(&self) -> Outcome<Game> {
        self.game_on("classic")
    }

    pub fn game_on(&self, default_board: &str) -> Outcome<Game> {
        let mut setup = setup(self.board.as_deref().unwrap_or(Path::new(default_board)))?;
        if let Some(size) = &self.size {
            setup.set_grid(size.parse::<Grid>()?);
        }
        self.without.iter().try_for_each(|&from| setup.remove_jump(from))?;
        self.jump.iter().for_each(|&jump| setup.add_jump(jump));
        let rules = setup.rules_mut();
        if let Some(die) = &self.die {
            rules.die = die.parse()?;
        }
        rules.start = self.start.unwrap_or(rules.start);
        rules.overshoot = self.overshoot.unwrap_or(rules.overshoot);
        rules.chain = self.chain.unwrap_or(rules.chain);
        rules.three_in_a_row = self.three_in_a_row.unwrap_or(rules.three_in_a_row);
        for (rolls, given) in
            [(&mut rules.roll_again, &self.roll_again), (&mut rules.enter_on, &self.enter_on)]
        {
            given.iter().for_each(|given| rolls.clone_from(&given.0));
        }
        let game = setup.build()?;
        game.warnings().iter().for_each(|warning| output::warning(warning));
        progress::waiting("Working");
        Ok(game)
    }
}

/// A built-in board wins over a file of the same name, which `./name` still reaches.
fn setup(board: &Path) -> Outcome<Setup> {
    let name = board.to_string_lossy();
    if name == "-" {
        if io::stdin().is_terminal() {
            output::remark("Type the board, then press Ctrl-D.\n");
        }
        return read(io::stdin(), "standard input");
    }
    let builtin = Setup::builtin(&name);
    let could_be_a_name = board.extension().is_none() && board.components().count() == 1;
    match (builtin, File::open(board)) {
        (Ok(setup), _) => Ok(setup),
        (Err(_), Ok(file)) => read(file, &name),
        (Err(unknown), Err(error))
            if could_be_a_name && error.kind() == io::ErrorKind::NotFound =>
        {
            Err(unknown.into())
        }
        (Err(_), Err(error)) => Err(unreadable(&name, &error)),
    }
}

fn read(source: impl Read, name: &str) -> Outcome<Setup> {
    let mut bytes = Vec::new();
    source
        .take(Setup::MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(name, &error))?;
    Ok(Setup::read(&bytes, name)?)
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::Input(format!("cannot read {name:?}: {error}"))
}
