use clap::Args;
use serde_json::{Value, json};

use crate::cli::failure::Outcome;
use crate::cli::output::FormatArg;
use crate::{Board, Game, JumpKind};

/// List the built-in boards
#[derive(Args)]
#[command(after_help = "Example:\n  chutes boards")]
pub struct Boards {
    #[command(flatten)]
    format: FormatArg,
}

fn count(board: &Board, kind: JumpKind) -> usize {
    board.jumps().iter().filter(|jump| jump.kind() == kind).count()
}

fn line(board: &Board) -> String {
    let size = format!("{}×{}", board.grid().rows(), board.grid().columns());
    let chutes = count(board, JumpKind::Chute);
    let ladders = count(board, JumpKind::Ladder);
    format!(
        "{:<10}  {size:>5}  {chutes:>6}  {ladders:>7}  {}\n",
        board.name(),
        board.description().unwrap_or_default()
    )
}

fn object(board: &Board) -> Value {
    let mut object = json!(board);
    object["chutes"] = count(board, JumpKind::Chute).into();
    object["ladders"] = count(board, JumpKind::Ladder).into();
    object
}

impl Boards {
    pub fn run(self) -> Outcome {
        let games = crate::builtin_names().map(Game::builtin).collect::<Result<Vec<_>, _>>()?;
        let boards = || games.iter().map(Game::board);
        self.format.print(
            |_| {
                "Board        Size  Chutes  Ladders\n".to_owned()
                    + &boards().map(line).collect::<String>()
            },
            || format!("{:#}", boards().map(object).collect::<Value>()),
        )
    }
}
