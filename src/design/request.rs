//! What a design is asked to do.

use std::time::Duration;

use crate::error::{Error, Result};
use crate::limits;
use crate::message::Phrase;
use crate::progress::Progress;
use crate::seed::random_seed;

/// What the game's mean length should be: in turns, or in rounds with several players.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// This, within [`DesignOptions::tolerance`].
    Mean(f64),
    /// As short as can be found.
    Shortest,
    /// As long as can be found.
    Longest,
    /// So many minutes for all players' turns together, at [`DesignOptions::seconds_per_turn`].
    Minutes(f64),
    /// Someone wins in time, at [`DesignOptions::seconds_per_turn`]. A new board's chance of that is at
    /// most 0.02 above the one asked for.
    Deadline {
        /// For all players' turns together.
        minutes: f64,
        /// The least chance.
        chance: f64,
    },
}

/// What the search may do to the board that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Place exactly so many of each kind on a board that has none.
    Kinds {
        /// The number of chutes.
        chutes: usize,
        /// The number of ladders.
        ladders: usize,
    },
    /// Place exactly this many jumps of either kind on a board that has none.
    Jumps(usize),
    /// Add, remove or move one end of at most this many jumps.
    Edits(usize),
}

/// A request to [`design`](crate::design()).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DesignOptions {
    /// The mean length to aim for.
    pub goal: Goal,
    /// What may be changed.
    pub scope: Scope,
    /// A number of turns or rounds, and the least chance that the game is over by then.
    pub finish_by: Option<(u64, f64)>,
    /// The default is 1.
    pub players: usize,
    /// For [`Goal::Minutes`], and for [`Design::minutes`](crate::Design::minutes).
    pub seconds_per_turn: Option<f64>,
    /// Drops the layout rules. New jumps still do not chain, and the game can always be finished.
    pub free: bool,
    /// How far the mean may be from [`Goal::Mean`] or [`Goal::Minutes`]. The default is 0.01.
    pub tolerance: f64,
    /// When to give up. The default is 10 seconds. Once a mean is met, up to a few seconds' polish of the
    /// layout is finished even past this, so that the seed alone fixes the board.
    pub time_limit: Duration,
    /// Fixes the board whenever a mean is met or the search ends in time. The default is a random one.
    pub seed: u64,
    /// Hears how the work is going.
    pub progress: Progress,
}

impl DesignOptions {
    /// The defaults for everything else.
    pub fn new(goal: Goal, scope: Scope) -> Self {
        Self {
            goal,
            scope,
            finish_by: None,
            players: 1,
            seconds_per_turn: None,
            free: false,
            tolerance: 0.01,
            time_limit: Duration::from_secs(10),
            seed: random_seed(),
            progress: Progress::default(),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        limits::check_players(self.players)?;
        limits::check_seconds_per_turn(self.seconds_per_turn)?;
        let (option, fault) = match (self.goal, self.finish_by) {
            (Goal::Minutes(_) | Goal::Deadline { .. }, _) if self.seconds_per_turn.is_none() => {
                let fault = Phrase::from("minutes need ").option("seconds_per_turn");
                return Err(Error::request(fault).about("seconds_per_turn"));
            }
            (Goal::Minutes(minutes), _)
                if self.minutes_of(1.0).is_some_and(|least| minutes < least) =>
            {
                (
                    "minutes",
                    format!("{minutes} minutes is impossible: every game takes at least 1 turn"),
                )
            }
            (Goal::Deadline { minutes, .. }, _)
                if !(minutes.is_finite() && self.turns_in(minutes) >= 1.0) =>
            {
                (
                    "deadline",
                    format!(
                        "a deadline must leave time for a turn, and be finite, not {minutes} minutes"
                    ),
                )
            }
            (Goal::Deadline { chance, .. }, _) if !(chance > 0.0 && chance < 1.0) => (
                "deadline",
                format!("a deadline's chance must be above 0 and below 1, not {chance}"),
            ),
            (Goal::Mean(mean), _) if mean < 1.0 => (
                "mean",
                format!("a mean of {mean} is impossible: every game takes at least 1 turn"),
            ),
            (Goal::Mean(mean) | Goal::Minutes(mean), _) if !mean.is_finite() => {
                ("mean", format!("the mean must be a finite number, not {mean}"))
            }
            (_, Some((0, _))) => ("finish_by", "no game is over by turn 0".into()),
            (_, Some((_, chance))) if !(chance > 0.0 && chance <= 1.0) => (
                "finish_by",
                format!("the chance of finishing must be above 0 and at most 1, not {chance}"),
            ),
            _ if !(self.tolerance >= 0.0 && self.tolerance.is_finite()) => {
                ("tolerance", format!("the tolerance must be 0 or more, not {}", self.tolerance))
            }
            _ => return Ok(()),
        };
        Err(Error::request(fault).about(option))
    }

    /// Whether a board is judged by its distribution, and not by one player's mean alone.
    pub(super) fn follows_turns(&self) -> bool {
        self.players > 1 || self.finish_by.is_some() || matches!(self.goal, Goal::Deadline { .. })
    }

    /// The whole turns that fit, by all players together.
    pub(super) fn turns_in(&self, minutes: f64) -> f64 {
        // Rounding must not cost a turn that ends on the stroke.
        self.minutes_of(1.0).map_or(0.0, |each| (minutes / each * (1.0 + 1e-12)).floor())
    }

    pub(super) fn minutes_of(&self, turns: f64) -> Option<f64> {
        self.seconds_per_turn.map(|seconds| turns * seconds / 60.0)
    }

    /// The length to meet, in the goal's own unit, if there is one.
    pub(crate) fn target(&self) -> Option<f64> {
        match self.goal {
            Goal::Mean(target) | Goal::Minutes(target) | Goal::Deadline { minutes: target, .. } => {
                Some(target)
            }
            Goal::Shortest | Goal::Longest => None,
        }
    }

    /// The number of jumps to place, or of edits to make.
    pub(super) fn changes(&self) -> usize {
        match self.scope {
            Scope::Kinds { chutes, ladders } => chutes.saturating_add(ladders),
            Scope::Jumps(count) | Scope::Edits(count) => count,
        }
    }

    /// The option that asks for the most jumps, which is the one to lower if they do not fit.
    pub(super) fn largest_count(&self) -> &'static str {
        match self.scope {
            Scope::Kinds { chutes, ladders } if chutes > ladders => "chutes",
            Scope::Kinds { .. } => "ladders",
            Scope::Jumps(_) => "jumps",
            Scope::Edits(_) => "edits",
        }
    }
}
