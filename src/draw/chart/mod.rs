//! Charts of the exact figures, with simulated ones beside them.

mod axes;
mod bars;
mod check;
mod lengths;
mod variants;

use super::picture::Picture;
use super::picture::sheet::Sheet;
use crate::board::JumpKind;
use crate::crosscheck::Study;
use crate::text::game;
use crate::text::results::simulation;

const SLIDE_WIDTH: f64 = 760.0;

/// What [`plot`](crate::plot) draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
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
    /// The turns that each jump adds to the mean, from the most to the least.
    Effects,
}

/// One chart that can stand alone.
pub(crate) fn chart_picture(
    study: &Study,
    chart: Chart,
    title: Option<&str>,
    bins: usize,
    counts: bool,
) -> Picture {
    let game = &study.analysis.game;
    let mut notes = vec![game::name_and_contents(game) + ".", game::rules(game)];
    let play = match &study.simulation {
        Some(simulation) => simulation.play,
        None => study.analysis.race.as_ref().and_then(|race| race.play),
    };
    notes.extend(study.analysis.best_play.map(|_| simulation::how_choices_are_made(play).into()));
    notes.extend(simulation::source(study));
    let title = title.map(str::to_owned);
    draw(study, chart, &Paper { width: SLIDE_WIDTH, title, notes, bins, counts })
}

/// What a chart is drawn on.
pub(super) struct Paper {
    pub width: f64,
    /// Replaces the chart's own title.
    pub title: Option<String>,
    /// Said under every title.
    pub notes: Vec<String>,
    /// About how many bins a histogram has.
    pub bins: usize,
    /// Whether a histogram shows counts of games.
    pub counts: bool,
}

impl Paper {
    fn sheet(&self, title: &str, subject: Option<&str>, remark: Option<String>) -> Sheet {
        let mut notes = self.notes.clone();
        notes.extend(subject.map(str::to_owned));
        notes.extend(remark);
        Sheet::new(self.width, self.title.as_deref().unwrap_or(title), &notes)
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
