use std::io;
use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::Outcome;
use crate::cli::game_args::GameArgs;
use crate::cli::output_file::{Destination, PICTURES};
use crate::cli::{output, progress};
use crate::{Heat, PaperSize, ShowOptions};

/// Draw the board
#[derive(Args)]
#[command(after_help = "Examples:
  chutes show --board mini
  chutes show --print a4 --title \"Our Game\" -o board.pdf
  chutes show --heat after:10 -o after-ten.png")]
pub struct Show {
    /// An .svg, .png or .pdf file [default: the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Shade the squares by landings, turns-left, or the position after:T turns
    #[arg(long, value_name = "WHAT")]
    heat: Option<Heat>,
    /// Make a board to play on, which fills a sheet of a4, a3 or letter
    #[arg(long, value_name = "PAPER", conflicts_with = "heat")]
    print: Option<PaperSize>,
    /// Replaces the title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    game: GameArgs,
}

impl Show {
    pub fn run(self) -> Outcome {
        let destination =
            Destination::new(self.output.as_deref(), PICTURES)?.not_over(self.game.input())?;
        let is_picture = self.output.is_some() || self.print.is_some();
        let destination = match self.print {
            Some(_) => destination.not_the_terminal("board.pdf")?,
            None => destination,
        };
        let game = self.game.game()?;
        let options = ShowOptions {
            heat: self.heat,
            print: self.print,
            title: self.title,
            progress: progress::callback(),
        };
        if is_picture {
            return destination.write_picture(&crate::show_board(&game, &options)?);
        }
        output::print(crate::show_board_text(&game, &options, output::style_of(&io::stdout()))?)
    }
}
