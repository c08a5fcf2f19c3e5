//! Charts of the exact figures, with simulated ones beside them.

mod axes;
mod bars;
mod lengths;

use super::content::game;
use super::picture::Picture;
use super::picture::sheet::Sheet;
use super::study::{Study, StudyOptions};
use crate::board::JumpKind;
use crate::error::Result;
use crate::rules::Game;

const SLIDE_WIDTH: f64 = 760.0;

/// What [`plot`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chart {
    /// A histogram of simulated games under the exact curve: in turns, or rounds with several players.
    Turns,
    /// The chance of having finished by each turn, for each number of players.
    Cumulative,
    /// Each chute's share of all chute uses.
    Chutes,
    /// Each ladder's share of all ladder uses.
    Ladders,
    /// The turns that each jump adds to the mean.
    Effects,
}

/// Draws one chart.
///
/// ```
/// use chutes::{Chart, Game, StudyOptions};
///
/// let picture = chutes::plot(&Game::builtin("classic")?, Chart::Chutes, &StudyOptions::default())?;
/// assert!(picture.svg().contains("1: 16→6"));
/// # Ok::<(), chutes::Error>(())
/// ```
pub fn plot(game: &Game, chart: Chart, options: &StudyOptions) -> Result<Picture> {
    let games = if chart == Chart::Effects { Some(0) } else { options.games };
    let study = Study::new(game, &StudyOptions { games, ..options.clone() })?;
    let mut notes =
        vec![format!("{}: {}.", game::name(game), game::contents(game)), game::rules(game)];
    notes.extend(study.source.clone());
    Ok(draw(&study, chart, &Paper { width: SLIDE_WIDTH, notes }))
}

/// What a chart is drawn on.
pub(super) struct Paper {
    pub width: f64,
    /// Said under every title.
    pub notes: Vec<String>,
}

impl Paper {
    fn sheet(&self, title: &str, more: Option<String>) -> Sheet {
        Sheet::new(self.width, title, &self.notes.iter().cloned().chain(more).collect::<Vec<_>>())
    }
}

pub(super) fn draw(study: &Study, chart: Chart, paper: &Paper) -> Picture {
    match chart {
        Chart::Turns => lengths::turns(study, paper),
        Chart::Cumulative => lengths::cumulative(study, paper),
        Chart::Chutes => bars::shares(study, JumpKind::Chute, paper),
        Chart::Ladders => bars::shares(study, JumpKind::Ladder, paper),
        Chart::Effects => bars::effects(&study.analysis, paper),
    }
}
