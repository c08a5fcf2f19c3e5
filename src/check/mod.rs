//! Whether someone's simulated games could come from a game, and if not, which slip explains them.
//!
//! `rows`, `columns` and `games` read a file. The right program and each `slip` is a `model` with an
//! exact distribution. A model is ruled out if the games fit it badly, or if another is far likelier.

mod columns;
mod figures;
mod games;
mod model;
mod rows;
mod sentences;
mod slip;
mod tally;

use std::sync::Arc;

use serde::Serialize;

use games::Games;
use model::{Expected, part_for};
pub(crate) use model::{Misfit, Model, Test};
pub use slip::Slip;

use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::order::Order;
use crate::parallel;
use crate::plain_text::counted;
use crate::progress::Progress;
use crate::rules::Game;
use crate::simulation::mean_of;
use crate::warning::Warning;

/// Half is spent on the tests of fit, and half on the rivals.
const FALSE_ALARM_RATE: f64 = 0.001;
/// Suspects fit alike unless one makes the games this many times as likely as the other does.
const CLEAR_LEAD: f64 = 20.0;
/// About what a solved game takes.
const BYTES_A_MOVE: f64 = 300.0;

/// The answer of [`check`].
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The right game.
    #[serde(flatten)]
    pub game: Game,
    /// Its mean turns; `None` if it may never end.
    pub mean: Option<f64>,
    /// The most that the chance can be of saying that a file of right games differs.
    pub false_alarm_rate: f64,
    /// The slips that were tried.
    pub slips: Vec<Slip>,
    /// In the order given.
    pub files: Vec<CheckedFile>,
    /// What was assumed or left out.
    pub warnings: Vec<Warning>,
    /// The right program's, and then each slip's.
    #[serde(skip)]
    pub(crate) models: Arc<Vec<Model>>,
}

/// Whether games could come from the right program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// They could.
    Agrees,
    /// They fit it badly, or a slip is far likelier.
    Differs,
}

/// What one file's games show.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct CheckedFile {
    /// Its name.
    pub file: String,
    /// How many games it has.
    pub games: u64,
    /// The mean turns of those that finished.
    pub mean: Option<f64>,
    /// `None` if it could not be read.
    pub verdict: Option<Verdict>,
    /// If the games differ, the slips that fit them, the likeliest first.
    pub suspects: Vec<Slip>,
    /// How many of the first suspects fit about equally well.
    pub alike: usize,
    /// If the games agree, the slips that fit them too, the likeliest first.
    pub not_ruled_out: Vec<Slip>,
    /// The games that cannot happen, if there are any.
    pub impossible: Option<Impossible>,
    /// The tests of the right game that it fails.
    pub(crate) misfits: Vec<Misfit>,
    /// The heading of the turns, if there were other numbers.
    pub turns_column: Option<String>,
    /// The columns of jumps that were used.
    pub jump_columns: Vec<String>,
    /// What was left out, in sentences.
    pub notes: Vec<String>,
    /// Why it could not be read.
    pub error: Option<Error>,
    #[serde(skip)]
    pub(crate) histogram: Vec<(u64, u64)>,
    #[serde(skip)]
    pub(crate) cut_off: Option<u64>,
}

/// The first game of a length that the right game never has, or has with a chance below 1e-300.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Impossible {
    /// Its place among the games, from 1.
    pub game: u64,
    /// Its line in the file, from 1.
    pub row: usize,
    /// Its length.
    pub turns: u64,
    /// How many impossible games there are in all.
    pub count: u64,
}

/// Checks files of one-player games, each given as its name and its content.
///
/// A file has a row for each game, or just lists their turns. One that cannot be read has an
/// [`error`](CheckedFile::error), and does not stop the rest.
///
/// ```
/// use chutes::{Game, Progress, Verdict};
///
/// let file = ("mine.txt".to_owned(), Ok(b"31\n6\n54\n".to_vec()));
/// let check = chutes::check(&Game::builtin("classic")?, [file], &Progress::default())?;
/// assert_eq!(check.files[0].verdict, Some(Verdict::Differs));
/// assert_eq!(check.files[0].impossible.unwrap().row, 2);
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Request`](crate::ErrorKind::Request) for no files, and as [`Solved::new`](crate::Solved::new).
pub fn check(
    game: &Game,
    files: impl IntoIterator<Item = (String, Result<Vec<u8>>), IntoIter: ExactSizeIterator>,
    progress: &Progress,
) -> Result<Check> {
    let files = files.into_iter();
    let total = files.len();
    if total == 0 {
        return Err(Error::request("there is no file of games to check").about("files"));
    }
    let mut warnings = game.warnings().to_vec();
    let models = models_of(game, &mut warnings, progress)?;
    let stage = progress.stage("Checking the games");
    let mut checked = Vec::new();
    for (file, content) in files {
        stage.report(checked.len() as f64 / total as f64)?;
        let games = content.and_then(|bytes| Games::read(&bytes, game.board(), stage));
        checked.push(match games.and_then(|games| judge(games, game, &models)) {
            Ok(judged) => CheckedFile { file, ..judged },
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => {
                // A file that could not be opened is named already.
                let error =
                    if error.kind() == ErrorKind::File { error } else { error.in_file(&file) };
                CheckedFile { file, error: Some(error), ..CheckedFile::default() }
            }
        });
    }
    Ok(Check {
        game: game.clone(),
        mean: models[0].solved.mean(),
        false_alarm_rate: FALSE_ALARM_RATE,
        slips: models.iter().filter_map(|model| model.slip).collect(),
        files: checked,
        warnings,
        models: Arc::new(models),
    })
}

fn models_of(game: &Game, warnings: &mut Vec<Warning>, progress: &Progress) -> Result<Vec<Model>> {
    let stage = progress.stage("Solving each slip");
    stage.report(0.0)?;
    let right = Model::new(game, None, progress)?;
    let mut slips = Slip::all_for(game);
    let moves = right.solved.base.graph.step_count();
    if !limits::SLIP_MOVES.allows((moves * game.board().jumps().len()) as f64) {
        slips.retain(|slip| !matches!(slip, Slip::Without(_)));
        let limit = limits::SLIP_MOVES;
        warnings
            .push(Warning::new(format!("the lack of one jump is not tried: it is past {limit}")));
    }
    progress.reserve(BYTES_A_MOVE * (moves * slips.len()) as f64)?;
    let solve = |slip: Slip| Model::new(game, Some(slip), progress).ok();
    let mut models = vec![right];
    models.extend(parallel::map(slips, solve).into_iter().flatten());
    // A slip that makes no game is left out, but not one whose solving was stopped.
    stage.report(1.0)?;
    Ok(models)
}

fn judge(mut games: Games, game: &Game, models: &[Model]) -> Result<CheckedFile> {
    if !games.uses.is_empty() && models[0].solved.mean().is_none() {
        games.uses.clear();
        games.notes.push("The jumps' columns are not used, since not every game finishes.".into());
    }
    if games.unfinished > 0 {
        let when = games.cut_off().map(|turns| format!(" within {}", counted(turns, "turn")));
        let unfinished = counted(games.unfinished, "game");
        let note = format!(
            "The mean leaves out {unfinished} that did not finish{}.",
            when.unwrap_or_default()
        );
        games.notes.push(note);
    }
    let expected = models.iter().map(|model| model.expecting(&games, game.board()));
    let mut expected: Vec<Expected> = expected.collect::<Result<_>>()?;
    if !expected[0].is_known() {
        return Err(Error::limit("games on this board are too long to follow that far"));
    }
    expected.retain(Expected::is_known);

    // As a rival, a model allows for a stray game, or one typing error would leave it no say.
    let stray = 0.1 / games.count() as f64;
    let as_rival: Vec<Vec<f64>> = expected.iter().map(|one| one.log_likelihoods(stray)).collect();
    // A game that was cut off leaves each column's count open, and so its likelihood too.
    let views = if games.unfinished > 0 { 1 } else { 1 + games.uses.len() };
    let best_of = |view: usize| as_rival.iter().map(|logs| logs[view]).fold(f64::MIN, f64::max);
    let best: Vec<f64> = (0..views).map(best_of).collect();
    // By Markov's inequality, a rival is k times as likely as the truth with chance at most 1/k.
    let level = FALSE_ALARM_RATE / 2.0;
    let far = |view: usize| (expected.len() as f64 / (level * part_for(view, &games))).ln();
    let is_outdone = |logs: &[f64]| (0..views).any(|view| best[view] - logs[view] > far(view));
    let weight_if_it_stands = |one: &Expected| {
        let logs = one.log_likelihoods(0.0);
        (!is_outdone(&logs) && one.misfits(level).is_empty())
            .then(|| logs[..views].iter().sum::<f64>())
    };
    let agrees = weight_if_it_stands(&expected[0]).is_some();
    if let Some(doubt) = games.of_another_board.clone()
        && agrees
    {
        return Err(doubt);
    }
    let standing =
        parallel::map(&expected[1..], |one| one.model.slip.zip(weight_if_it_stands(one)));
    let mut standing: Vec<(Slip, f64)> = standing.into_iter().flatten().collect();
    standing.order_by(|a, b| b.1.total_cmp(&a.1));
    let alike = standing.iter().filter(|slip| standing[0].1 - slip.1 < CLEAR_LEAD.ln()).count();
    let standing = standing.into_iter().map(|(slip, _)| slip).collect();

    let histogram = games.histogram();
    let file = CheckedFile {
        games: games.count(),
        mean: mean_of(&histogram),
        impossible: impossible(&games, &expected[0]),
        misfits: expected[0].misfits(level),
        turns_column: games.column.clone(),
        jump_columns: games.uses.iter().map(|column| column.name.clone()).collect(),
        notes: games.notes.clone(),
        histogram,
        cut_off: games.cut_off(),
        ..CheckedFile::default()
    };
    Ok(if agrees {
        CheckedFile { verdict: Some(Verdict::Agrees), not_ruled_out: standing, ..file }
    } else {
        CheckedFile { verdict: Some(Verdict::Differs), suspects: standing, alike, ..file }
    })
}

fn impossible(games: &Games, right: &Expected) -> Option<Impossible> {
    let lengths = || games.lengths.iter().zip(&right.points).filter(|(_, point)| point.on == 0.0);
    let ((&turns, length), _) = lengths().min_by_key(|((_, length), _)| length.first)?;
    let (game, row) = length.first;
    Some(Impossible {
        game,
        row,
        turns,
        count: lengths().map(|((_, length), _)| length.games).sum(),
    })
}
