//! `export`: files that other tools read.

use std::sync::Arc;

use clap::Args;
use dashu_ratio::RBig;
use serde::Deserialize;

use super::context::{Command, Context};
use super::game_options::GameOptions;
use super::reply::Reply;
use crate::analysis::{
    AnalysisOptions, Duel, GameChain, Method, Solved, TurnMatrix, analyze, best_graph, exact_turns,
    turn_matrix,
};
use crate::board::Square;
use crate::error::{Error, Result};
use crate::limits;
use crate::message::Phrase;
use crate::progress::Progress;
use crate::rules::{Crowd, Game, Graph};
use crate::text::export::{board_file, prism, prism_race, tables};
use crate::text::game::{TableOf, no_way_from};
use crate::values::count;
use crate::warning::Warning;

/// What [`export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Export {
    /// The board and its rules as TOML, which reads back as the same game.
    Board,
    /// The one-turn transition matrix as CSV.
    Matrix,
    /// The distribution of turns as CSV.
    Distribution,
    /// The figures for each jump and special square as CSV.
    Jumps,
    /// The figures for each square as CSV.
    Squares,
    /// A PRISM model in exact probabilities, with the rewards `turns` and the label `done`.
    Prism,
    /// The fundamental matrix as CSV, over the squares where a turn can begin in a game from the start.
    Fundamental,
}

impl Export {
    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Board => &["toml"],
            Self::Prism => &["pm", "prism"],
            _ => &["csv"],
        }
    }
}

/// What [`export`] writes, and how. An [`Export`] alone converts into this.
#[derive(Args, Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ExportOptions {
    /// What to write
    #[arg(hide_possible_values = true)]
    pub what: Export,
    /// For the two matrices: write fractions
    #[arg(long, conflicts_with = "players")]
    #[serde(default)]
    pub exact: bool,
    /// For prism: the game between K players
    #[arg(long, value_name = "K")]
    #[serde(default, deserialize_with = "count")]
    pub players: Option<usize>,
}

impl From<Export> for ExportOptions {
    fn from(what: Export) -> Self {
        Self { what, exact: false, players: None }
    }
}

impl Command for ExportOptions {
    type Answer = (Game, String);

    fn run(&self, context: &mut Context) -> Result<(Game, String)> {
        let original = context.original("classic")?;
        let game = context.game_from(original.clone())?;
        if self.what == Export::Board {
            context.warn_of_old_words(original, &game);
        }
        text_of(&game, *self, context).map(|content| (game, content))
    }

    fn reply(&self, (game, content): (Game, String), context: &mut Context) -> Result<Reply> {
        let extensions = self.what.extensions();
        let has_words = context.wants_words && extensions == ["csv"];
        Ok(Reply::of_file(&content, extensions).with_words(&TableOf(&game), has_words))
    }
}

/// The text of one export.
///
/// A table's counts stop where a piece is [trapped](Solved::traps), and the distribution of a very long
/// game is cut off, with a [`tail`](crate::Turns::tail) left over. [`answer`](crate::answer) warns of both.
///
/// ```
/// use chutes::{Export, Game, Progress};
///
/// let toml = chutes::export(&Game::builtin("mini")?, Export::Board, &Progress::default())?;
/// assert!(toml.contains("rows = 7"));
///
/// let mut options = chutes::ExportOptions::from(Export::Matrix);
/// options.exact = true;
/// assert!(chutes::export(&Game::builtin("mini")?, options, &Progress::default())?.contains("1/6"));
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// As [`analyze`], for all but the board, and [`ErrorKind::Request`](crate::ErrorKind::Request) for an
/// option that is not for this export.
pub fn export(
    game: &Game,
    options: impl Into<ExportOptions>,
    progress: &Progress,
) -> Result<String> {
    text_of(game, options.into(), &mut Context::new(GameOptions::default(), progress.clone()))
}

fn text_of(game: &Game, options: ExportOptions, context: &mut Context) -> Result<String> {
    let ExportOptions { what, exact, players } = options;
    let progress = &context.progress.clone();
    if players.is_some() && what != Export::Prism {
        let fault = Phrase::default().option("players").text(" is only for prism");
        let hint = "the tables are for one player alone";
        return Err(Error::request(fault).with_hint(hint).about("players"));
    }
    if exact && !matches!(what, Export::Matrix | Export::Fundamental) {
        let fault = " is for the two matrices, matrix and fundamental";
        return Err(Error::request(Phrase::default().option("exact").text(fault)).about("exact"));
    }
    let all_effects = what == Export::Jumps;
    let asked = AnalysisOptions { progress: progress.clone(), all_effects, ..Default::default() };
    Ok(match what {
        Export::Board => board_file::toml(game)?,
        Export::Matrix if exact => {
            let graph = best_graph(game, progress)?;
            warn_of_traps(&graph.traps(), context);
            let states = graph.turn_states();
            let chances = exact_turns(&graph, &states, &states, progress)?;
            tables::matrix("from", &graph.pieces(&states), &written(&chances))
        }
        Export::Matrix => {
            let matrix = matrix_of(game, what, context)?;
            tables::matrix("from", &matrix.pieces, matrix.chances.transpose().as_slice())
        }
        Export::Fundamental if exact => {
            let base = GameChain::new(game, progress)?;
            warn_of_traps(&base.graph.traps(), context);
            let pieces = base.graph.pieces(&base.transient_states());
            tables::matrix("square", &pieces, &written(&base.exact_fundamental(progress)?))
        }
        Export::Fundamental => {
            let matrix = matrix_of(game, what, context)?;
            let if_finite = |&visits: &f64| visits.is_finite().then_some(visits);
            let visits: Vec<_> = matrix.chances.transpose().iter().map(if_finite).collect();
            tables::matrix("square", &matrix.pieces, &visits)
        }
        Export::Distribution => {
            let analysis = analyze(game, &asked)?;
            warn_of_traps(&analysis.traps, context);
            context.warn(analysis.turns.if_cut_short().as_slice());
            tables::distribution(&analysis)
        }
        Export::Jumps => {
            let analysis = analyze(game, &asked)?;
            warn_of_traps(&analysis.traps, context);
            context.warn(&analysis.warnings);
            tables::jumps(&analysis)
        }
        Export::Squares => {
            let solved = Solved::new(game, Method::Auto, progress)?;
            warn_of_traps(&solved.traps(), context);
            tables::squares(&solved.squares(), &solved.visits()?, !game.rules().or_die.is_empty())
        }
        Export::Prism => match players {
            None | Some(1) => prism::model(game, &Graph::new(game)?),
            Some(players) => race_model(game, players, progress)?,
        },
    })
}

/// A table has no room to say so, and its sums are then not those of the games that finish.
fn warn_of_traps(traps: &[Square], context: &mut Context) {
    if !traps.is_empty() {
        let cause = format!(
            "{}, so a game may never finish; any counts stop once it is trapped",
            no_way_from(traps)
        );
        context.warn(&[Warning::new(cause)]);
    }
}

pub(super) fn matrix_of(game: &Game, what: Export, context: &mut Context) -> Result<TurnMatrix> {
    let matrix = if what == Export::Fundamental {
        let solved = Solved::new(game, Method::Auto, &context.progress)?;
        let pieces = solved.base.graph.pieces(&solved.base.transient_states());
        TurnMatrix { pieces, chances: solved.fundamental()?, traps: solved.traps() }
    } else {
        turn_matrix(game, &context.progress)?
    };
    warn_of_traps(&matrix.traps, context);
    Ok(matrix)
}

fn written(fractions: &[RBig]) -> Vec<String> {
    fractions.iter().map(|fraction| tables::fraction(&fraction.to_string())).collect()
}

fn race_model(game: &Game, players: usize, progress: &Progress) -> Result<String> {
    limits::check_players(players)?;
    let graph = best_graph(game, progress)?;
    let moves = limits::MOVES.check(graph.step_count() * players * players / 4);
    moves.map_err(|error| error.with_hint("use fewer players, squares or die faces"))?;
    let graph = Arc::new(graph);
    Ok(match Duel::new(game, &graph, players, progress)? {
        Some(duel) => prism_race::model(&duel.crowd, players),
        None => prism_race::model(&Crowd::new(game, graph), players),
    })
}
