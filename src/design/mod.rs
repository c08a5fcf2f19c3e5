//! The search for a board that plays as asked.

mod candidates;
mod clock;
mod edit;
mod judge;
mod looks;
mod other_ends;
mod placement;
mod pricing;
mod ranking;
mod request;
mod search;
mod set;
mod single_edit;
mod start;
mod task;
mod trend;
mod unlike;

use serde::Serialize;

pub use edit::Edit;
pub(crate) use other_ends::{End, means_by_other_end};
pub use request::{DesignOptions, Goal, Scope};
pub use set::{BoardSet, design_set};

use clock::Clock;
use judge::Best;
use task::Task;

use crate::analysis::{GameChain, Method, Solved};
use crate::board::changed_name;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::message::Phrase;
use crate::order::Order;
use crate::plain_text::counted;
use crate::progress::Progress;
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
    /// The seed of the search.
    pub seed: u64,
    #[serde(skip)]
    pub(crate) request: DesignOptions,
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
    // A game that is past a limit is refused for that, and not for want of a board.
    let edges = match GameChain::new(base, &clock.until_up()) {
        Ok(base) => base.chain.weights.edge_count(),
        // Every solve of the search will stop at once too.
        Err(error) if error.kind() == ErrorKind::Cancelled => 0,
        Err(error) => return Err(error),
    };
    let is_new = !matches!(options.scope, Scope::Edits(_));
    if is_new {
        check_room(base, options)?;
    }
    let before = judge::Figures::of(base, &[], options, &clock.until_up());
    let task = Task { base, edges, before };
    let (mut best, is_complete) = task.search(options, &clock)?;
    let ran_out_of_time = !is_complete && clock.is_up() && !Best::settles(&best, options);
    if !is_new {
        task.spare_edits(options, &mut best)?;
    }
    let was_cancelled = options.progress.is_cancelled();
    let best = best.ok_or_else(|| {
        if was_cancelled {
            return Error::cancelled();
        }
        let none = "no board that can always be finished under these rules was found";
        if clock.is_up() {
            Error::request(format!("{none} in the time allowed"))
                .with_hint(Phrase::from("allow more with ").option("seconds"))
        } else if base.board().has_hold() {
            let hint =
                Phrase::from("a lone piece never leaves a hold square, so remove those with ");
            Error::request(none).with_hint(hint.option("without"))
        } else {
            Error::request(none)
        }
    })?;
    let mut edits: Vec<Edit> =
        best.edits.into_iter().filter(|&edit| edit != Edit::default()).collect();
    edits.order();
    let name = match base.board().name() {
        _ if is_new => "designed".to_owned(),
        name if edits.is_empty() => name.to_owned(),
        name => changed_name(name),
    };
    let game = edit::game_after(base, &edits, &name)?;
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
        seed: options.seed,
        request: options.clone(),
    })
}

fn check_room(base: &Game, options: &DesignOptions) -> Result<()> {
    if !base.board().jumps().is_empty() {
        return Err(Error::request("this board already has jumps").with_hint(
            Phrase::from("change them with ").option("edits").text(", or start from a blank board"),
        ));
    }
    let asked = options.changes();
    let room =
        placement::Room::new(base, [], placement::ShapeRules::loosest(options.free)).capacity();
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
