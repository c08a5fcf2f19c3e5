//! The search for a board that plays as asked.

mod candidates;
mod clock;
mod edit;
mod judge;
mod layout;
mod looks;
mod other_ends;
mod placement;
mod pricing;
mod request;
mod search;
mod set;
mod single_edit;
mod task;
mod trend;

use serde::Serialize;

pub use edit::Edit;
pub(crate) use other_ends::{End, means_by_other_end};
pub use request::{DesignOptions, Goal, Scope};
pub use set::{BoardSet, design_set};

use clock::Clock;
use judge::Figures;
use placement::{Room, ShapeRules};
use task::{Others, Task};

use crate::analysis::{GameChain, Method, Solved};
use crate::board::{Square, changed_name, unchanged_name};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::message::Phrase;
use crate::order::Order;
use crate::plain_text::counted;
use crate::progress::Progress;
use crate::read::builtin_names;
use crate::rules::Game;

/// The answer of [`design`]. Its figures come from a full solve of its game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Design {
    /// The best board found, with the rules that it was designed for.
    #[serde(flatten)]
    pub game: Game,
    /// What was done to the board that was given.
    pub edits: Vec<Edit>,
    /// The mean turns, or rounds with several players.
    pub mean: f64,
    /// The same for the board that was given; `None` if it cannot always be finished.
    pub mean_before: Option<f64>,
    /// The mean minutes, if [`DesignOptions::seconds_per_turn`] is set.
    pub minutes: Option<f64>,
    /// The same until everyone is home.
    pub all_finish_minutes: Option<f64>,
    /// The chance of being over in time, if [`DesignOptions::finish_by`] is set.
    pub finish_chance: Option<f64>,
    /// The chance that someone wins in time, for a [`Goal::Deadline`].
    pub deadline_chance: Option<f64>,
    /// Whether the mean is within its tolerance and the chance is high enough.
    pub meets_target: bool,
    /// Whether the time limit ended the search, so that more time might find a better board.
    pub ran_out_of_time: bool,
    /// Whether the search was cancelled, so that this is only the best board so far.
    pub was_cancelled: bool,
    /// The number of players that the figures are for.
    pub players: usize,
    /// The seed of the search.
    pub seed: u64,
    #[serde(skip)]
    pub(crate) request: DesignOptions,
    /// Those of the board that was given.
    #[serde(skip)]
    pub(crate) traps_before: Vec<Square>,
}

/// Searches for a board that plays as asked, starting from `base` and keeping its size and rules.
///
/// A missed target is not an error: see [`Design::meets_target`].
///
/// ```
/// use chutes::{DesignOptions, Game, Goal, Scope};
///
/// let options = DesignOptions::new(Goal::Shortest, Scope::Edits(1));
/// let design = chutes::design(&Game::builtin("mini")?, &options)?;
/// assert!(design.mean < design.mean_before.unwrap());
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Request`](crate::ErrorKind::Request) for what cannot be done at all, and
/// [`ErrorKind::Limit`](crate::ErrorKind::Limit) for too large a board. A cancelled search gives the
/// best board so far, or [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled) if it had none.
pub fn design(base: &Game, options: &DesignOptions) -> Result<Design> {
    design_unlike(base, options, Others::default())
}

/// As [`design`], for one board of a set.
fn design_unlike(base: &Game, options: &DesignOptions, others: Others) -> Result<Design> {
    options.check()?;
    if base.interacts(options.players) {
        let cure = if base.board().has_hold() {
            Phrase::from("remove the hold squares with ").option("without")
        } else {
            "design for one player or for pieces that share".into()
        };
        return Err(Error::request(
            "these players interact, and a search cannot afford their joint game for each board",
        )
        .with_hint(cure));
    }
    limits::DESIGN_SQUARES.check(base.board().goal().index())?;
    let clock = Clock::start(options);
    let progress = clock.until_up();
    // A game that is past a limit is refused for that, and not for want of a board.
    let (edges, traps_before) = match GameChain::new(base, &progress) {
        Ok(base) => (base.chain.weights.edge_count(), base.graph.traps()),
        // Every solve of the search will stop at once too.
        Err(error) if error.kind() == ErrorKind::Cancelled => (0, Vec::new()),
        Err(error) => return Err(error),
    };
    let is_new = !matches!(options.scope, Scope::Edits(_));
    if is_new {
        check_room(base, options)?;
    }
    let before = Figures::of(base, &[], options, &progress);
    let mut task = Task { base, edges, before, options, others, clock, progress, best: None };
    let is_complete = search(&mut task)?;
    let ran_out_of_time = !is_complete && task.clock.is_up() && !task.is_settled();
    if !is_new && others.to_replace == 0 {
        spare_edits(&mut task)?;
    }
    let was_cancelled = options.progress.is_cancelled();
    let best = task.best.ok_or_else(|| {
        if was_cancelled {
            return Error::cancelled();
        }
        let none = "no board that can always be finished under these rules was found";
        // A general search always runs to its limit on such a board, but time is not what it lacks.
        if base.board().has_hold() {
            let hint =
                Phrase::from("a lone piece never leaves a hold square, so remove those with ");
            Error::request(none).with_hint(hint.option("without"))
        } else if task.clock.is_up() {
            Error::request(format!("{none} in the time allowed"))
                .with_hint(Phrase::from("allow more with ").option("seconds"))
        } else {
            Error::request(none)
        }
    })?;
    let mut edits = best.edits;
    edits.order();
    let name = match base.board().name() {
        name if is_new && builtin_names().any(|known| known == unchanged_name(name)) => {
            "designed".to_owned()
        }
        name if is_new || edits.is_empty() => name.to_owned(),
        name => changed_name(name),
    };
    let game = edit::named(base, edit::jumps_after(base.board(), &edits), name)?;
    // A search that was cancelled still gives its best board, so this last solve must not stop.
    let alone = Solved::new(&game, Method::Sparse, &Progress::default())?.mean();
    Ok(Design {
        game,
        all_finish_minutes: alone
            .and_then(|turns| options.minutes_of(turns * options.players as f64)),
        edits,
        mean: best.figures.rounds,
        mean_before: before.map(|figures| figures.rounds),
        minutes: options.minutes_of(best.figures.total_turns),
        finish_chance: best.figures.finish_chance,
        deadline_chance: best.figures.deadline_chance,
        meets_target: best.figures.meets(options),
        ran_out_of_time: ran_out_of_time && !was_cancelled,
        was_cancelled,
        players: options.players,
        seed: options.seed,
        request: options.clone(),
        traps_before,
    })
}

/// Chooses the search for a task, and says whether it was complete.
fn search(task: &mut Task) -> Result<bool> {
    if let (Scope::Edits(_), Some(figures)) = (task.options.scope, task.before) {
        task.offer(&[], figures, None);
    }
    let searched = match task.options.scope {
        _ if task.is_settled() && task.others.to_replace == 0 => Ok(true),
        Scope::Edits(1) => single_edit::search(task),
        _ => search::search(task),
    };
    match searched {
        Err(error) if error.kind() == ErrorKind::Cancelled => Ok(false),
        searched => searched,
    }
}

/// Once a target is met, tries one edit, and then halves the gap between too few and enough.
fn spare_edits(task: &mut Task) -> Result<()> {
    let mut too_few = 0;
    while task.is_settled()
        && !task.options.progress.is_cancelled()
        && let Some(best) = &task.best
        && best.edits.len() > too_few + 1
    {
        let count = if too_few == 0 { 1 } else { too_few.midpoint(best.edits.len()) };
        let options = &DesignOptions { scope: Scope::Edits(count), ..task.options.clone() };
        let steps = search::polish_steps(task, count, best.figures.rounds);
        let clock = Clock::counting(options, 2 * steps);
        let mut fewer = Task { options, progress: clock.until_up(), clock, best: None, ..*task };
        search(&mut fewer)?;
        if fewer.is_settled() {
            task.best = fewer.best;
        } else {
            too_few = count;
        }
    }
    Ok(())
}

fn check_room(base: &Game, options: &DesignOptions) -> Result<()> {
    if !base.board().jumps().is_empty() {
        return Err(Error::request("this board already has jumps").with_hint(
            Phrase::from("change them with ").option("edits").text(", or start from a blank board"),
        ));
    }
    let asked = options.changes();
    let room = Room::new(base, &[], ShapeRules::loosest(options.free)).capacity();
    if asked > room {
        let rule = if options.free {
            "each needs a square to start on"
        } else {
            "each needs two squares of its own, in different rows"
        };
        return Err(Error::request(format!(
            "{} do not fit: {rule}, so this board has room for {room}",
            counted(asked as u64, "jump")
        ))
        .about(options.largest_count()));
    }
    Ok(())
}
