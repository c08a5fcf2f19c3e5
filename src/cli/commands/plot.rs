use std::path::PathBuf;

use clap::Args;

use super::shared_args::StudyArgs;
use crate::Chart;
use crate::cli::failure::Outcome;
use crate::cli::game_args::GameArgs;
use crate::cli::output_file::{Destination, PICTURES};
use crate::cli::values;

/// Draw a chart
#[derive(Args)]
#[command(after_help = "Charts:
  turns       A histogram of simulated games under the exact curve
  cumulative  The chance of having finished by each turn
  chutes      How often each chute is taken
  ladders     How often each ladder is taken
  effects     The turns that each jump adds to the mean

Examples:
  chutes plot turns -o turns.png
  chutes plot cumulative --players 4 --games 0 -o finish.svg")]
pub struct Plot {
    /// What to draw
    #[arg(value_parser = values::one_of(Chart::WORDS))]
    chart: Chart,
    /// An .svg, .png or .pdf file [default: SVG on standard output, if that is redirected]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// For turns: counts of games, with the sample's own mean and median
    #[arg(long)]
    counts: bool,
    /// Replaces the title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    game: GameArgs,
}

impl Plot {
    pub fn run(self) -> Outcome {
        let destination = Destination::new(self.output.as_deref(), PICTURES)?
            .not_over(self.game.input())?
            .not_the_terminal("chart.png")?;
        let options =
            crate::StudyOptions { counts: self.counts, title: self.title, ..self.study.options() };
        destination.write_picture(&crate::plot(&self.game.game()?, self.chart, &options)?)
    }
}
