//! Many different boards that all play as asked.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::Serialize;

use super::task::{Others, likeness};
use super::{Design, DesignOptions, Scope, design_unlike};
use crate::analysis::{Analysis, AnalysisOptions, analyze};
use crate::board::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::parallel;
use crate::rules::Game;

/// The answer of [`design_set`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BoardSet {
    /// Those that were found. Each is named as its file is, from `board-01`.
    pub boards: Vec<Design>,
    /// How many were asked for.
    pub count: usize,
    /// Whether all of them were found.
    pub meets_target: bool,
    /// Whether the search was cancelled.
    pub was_cancelled: bool,
    /// The seed of the whole set.
    pub seed: u64,
    /// Each board's figures for one player.
    #[serde(skip)]
    pub(crate) analyses: Vec<Analysis>,
    /// The best that was found for the first board that missed the target.
    #[serde(skip)]
    pub(crate) missed: Option<Box<Design>>,
    /// The fewest edits that could make two boards unlike, if fewer were allowed.
    #[serde(skip)]
    pub(crate) edits_needed: Option<usize>,
}

impl BoardSet {
    /// The names of a whole set's boards, which sort in their order.
    pub(crate) fn names(count: usize) -> Result<Vec<String>> {
        if count == 0 {
            return Err(Error::request("a set needs at least one board").about("count"));
        }
        limits::SET_BOARDS.check(count).map_err(|error| error.about("count"))?;
        let width = count.to_string().len().max(2);
        Ok((1..=count).map(|number| format!("board-{number:0width$}")).collect())
    }
}

/// Searches for `count` boards that each meet the target, of which no two share more than half of
/// their jumps. It stops at the first that it cannot find within the time limit.
///
/// ```
/// use chutes::{DesignOptions, Game, Goal, Scope};
///
/// let options = DesignOptions::new(Goal::Mean(30.0), Scope::Jumps(4));
/// let set = chutes::design_set(&Game::builtin("blank")?, &options, 2)?;
/// assert_eq!(set.boards[1].game.board().name(), "board-02");
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// As [`design`](crate::design()). Too few boards are not an error: see [`BoardSet::meets_target`].
pub fn design_set(base: &Game, options: &DesignOptions, count: usize) -> Result<BoardSet> {
    let names = BoardSet::names(count)?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(options.seed);
    let seeds: Vec<u64> = (0..count).map(|_| random.random::<u32>().into()).collect();
    // Two boards must change half of the jumps between them.
    let quarter = base.board().jumps().len().div_ceil(4);
    let edits_needed =
        matches!(options.scope, Scope::Edits(edits) if edits < quarter).then_some(quarter);
    let possible = if edits_needed.is_some() { 1 } else { count };
    // A shortest or a longest game takes whichever edits serve it best.
    let to_replace = if possible > 1 && options.target().is_some() { quarter } else { 0 };
    let search = |seed: u64, taken: &[Board]| {
        let progress = options.progress.silenced();
        design_unlike(
            base,
            &DesignOptions { seed, progress, ..options.clone() },
            Others { taken, to_replace },
        )
    };
    // A first try ignores the other boards, so that the number of threads changes nothing.
    let first_tries = seeds
        .chunks(rayon::current_num_threads())
        .flat_map(|seeds| parallel::map(seeds, |&seed| search(seed, &[])));
    let stage = options.progress.stage("Finding boards");
    _ = stage.report(0.0);
    let mut taken = Vec::new();
    let mut boards: Vec<Design> = Vec::new();
    let mut missed = None;
    for (first_try, name) in first_tries.zip(names).take(possible) {
        let found = first_try.and_then(|first| {
            let is_a_twin = first.meets_target && likeness(first.game.board().jumps(), &taken) > 0;
            if is_a_twin { search(first.seed, &taken) } else { Ok(first) }
        });
        let mut found = match found {
            Ok(found) if found.meets_target && !found.was_cancelled => found,
            Err(error) if boards.is_empty() && error.kind() != ErrorKind::Cancelled => {
                return Err(error);
            }
            found => {
                missed = found.ok().map(Box::new);
                break;
            }
        };
        found.game = super::edit::named(base, found.game.board().jumps().to_vec(), name)?;
        taken.push(found.game.board().clone());
        boards.push(found);
        _ = stage.report(boards.len() as f64 / count as f64);
    }
    // A set that was cancelled still gets its key, so these solves must not stop.
    let alone = AnalysisOptions::default();
    Ok(BoardSet {
        analyses: parallel::try_map(&boards, |found| analyze(&found.game, &alone))?,
        meets_target: boards.len() == count,
        was_cancelled: boards.len() < count && options.progress.is_cancelled(),
        boards,
        missed,
        edits_needed,
        count,
        seed: options.seed,
    })
}
