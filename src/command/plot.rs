//! `plot`.

use clap::Args;
use serde::Deserialize;

use super::context::{Command, Context};
use super::reply::{PictureFormat, Reply};
use crate::analysis::AnalysisOptions;
use crate::crosscheck::Study;
use crate::draw::{Chart, Picture, chart_picture};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::Phrase;
use crate::progress::Progress;
use crate::rules::Game;
use crate::seed::random_seed;
use crate::values::{count, read_count};
use crate::warning::Warning;

/// What [`plot`] draws.
#[derive(Args, Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PlotOptions {
    /// What to draw
    #[arg(hide_possible_values = true)]
    pub chart: Chart,
    /// For turns: counts of games, with the sample's own mean and median
    #[arg(long)]
    #[serde(default)]
    pub counts: bool,
    /// Games to simulate; 0 shows the exact figures alone [default: 10,000, or 0 where that would be slow]
    #[arg(long, value_name = "N", value_parser = read_count::<u64>)]
    #[serde(default, deserialize_with = "count")]
    pub games: Option<u64>,
    /// Fixes the random choices [default: a random seed, which is shown]
    #[arg(long, value_name = "S")]
    #[serde(default, deserialize_with = "count")]
    pub seed: Option<u64>,
    /// About how many bins the histogram has [default: 50]
    #[arg(long, value_name = "N")]
    #[serde(default, deserialize_with = "count")]
    pub bins: Option<usize>,
    /// The number of players [default: 1]
    #[arg(long, value_name = "K")]
    #[serde(default, deserialize_with = "count")]
    pub players: Option<usize>,
    /// Replaces the title
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// A font for PNG and PDF, which is tried before the built-in one and the machine's
    #[cfg(feature = "png")]
    #[arg(long, value_name = "FILE", value_parser = super::parsing::font_file())]
    pub font: Option<crate::draw::Font>,
    #[arg(skip)]
    #[serde(default)]
    format: PictureFormat,
    /// Hears how the work is going.
    #[arg(skip)]
    #[serde(skip)]
    pub progress: Progress,
}

impl PlotOptions {
    /// The defaults for everything else.
    pub fn new(chart: Chart) -> Self {
        Self {
            chart,
            counts: false,
            games: None,
            seed: None,
            bins: None,
            players: None,
            title: None,
            #[cfg(feature = "png")]
            font: None,
            format: PictureFormat::Svg,
            progress: Progress::default(),
        }
    }

    fn has_several_players(&self) -> bool {
        self.players.is_some_and(|players| players > 1)
    }

    /// The simulator counts only a lone player's jumps.
    fn shows_simulated_games(&self) -> bool {
        match self.chart {
            Chart::Turns | Chart::Cumulative => true,
            Chart::Chutes | Chart::Ladders => !self.has_several_players(),
            Chart::Effects => false,
        }
    }
}

/// Draws one chart.
///
/// ```
/// use chutes::{Chart, Game, PlotOptions};
///
/// let picture = chutes::plot(&Game::builtin("classic")?, &PlotOptions::new(Chart::Chutes))?;
/// assert!(picture.svg().contains("1: 16→6"));
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// As [`simulate`](crate::simulate).
pub fn plot(game: &Game, options: &PlotOptions) -> Result<Picture> {
    let &PlotOptions { chart, counts, .. } = options;
    if counts && chart != Chart::Turns {
        return Err(Error::request("only the chart of turns can show counts").about("counts"));
    }
    let bins = limits::checked_bins(options.bins)?;
    options.players.map(limits::check_players).transpose()?;
    let asked = AnalysisOptions {
        // Effects are always for one player alone.
        players: options.players.filter(|&players| players != 1 && chart != Chart::Effects),
        all_effects: chart == Chart::Effects,
        progress: options.progress.clone(),
        ..AnalysisOptions::default()
    };
    let games = if options.shows_simulated_games() { options.games } else { Some(0) };
    let study = Study::new(game, &asked, games, options.seed.unwrap_or_else(random_seed))?;
    if counts && study.simulation.is_none() {
        let hint = Phrase::from("ask for some with ").option("games");
        return Err(Error::request("counts need simulated games").with_hint(hint));
    }
    let picture = chart_picture(&study, chart, options.title.as_deref(), bins, counts);
    #[cfg(feature = "png")]
    let picture = picture.with_font(options.font.clone());
    Ok(picture)
}

impl Command for PlotOptions {
    type Answer = Picture;

    fn run(&self, context: &mut Context) -> Result<Picture> {
        let options = [
            ("games", self.games.is_some_and(|games| games > 0) && !self.shows_simulated_games()),
            ("bins", self.bins.is_some() && (self.chart != Chart::Turns || self.games == Some(0))),
            ("players", self.has_several_players() && self.chart == Chart::Effects),
        ];
        for (option, _) in options.into_iter().filter(|&(_, is_unused)| is_unused) {
            let text = Phrase::default().option(option).text(" has no effect on this chart");
            context.warn(&[Warning::new(text).about(option)]);
        }
        plot(&context.game()?, &Self { progress: context.progress.clone(), ..self.clone() })
    }

    fn reply(&self, picture: Picture, context: &mut Context) -> Result<Reply> {
        Reply::of_picture(&picture, self.format, &context.progress)
    }
}
