//! Scores a board by a full solve.

use super::edit::{Edit, game_after};
use super::request::{DesignOptions, Goal, Scope};
use crate::analysis::{Method, RaceSums, Solved, chance_of_an_end};
use crate::markov::{HittingTime, TIE};
use crate::progress::Progress;
use crate::rules::{Game, Graph};

/// How far above a deadline's chance a new board's may be. The search aims for the middle.
const DEADLINE_SLACK: f64 = 0.02;

impl Scope {
    /// Whether a board meets its deadline with too much to spare. An edited one may.
    pub(crate) fn is_too_quick(self, chance: f64, wanted: f64) -> bool {
        !matches!(self, Self::Edits(_)) && chance > wanted + DEADLINE_SLACK
    }
}

/// What a board achieves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figures {
    /// In the goal's unit: minutes if those were asked for, and otherwise rounds. For a deadline, it is
    /// not a mean, but the deadline that the board would just suit.
    pub mean: f64,
    pub rounds: f64,
    pub total_turns: f64,
    pub finish_chance: Option<f64>,
    pub deadline_chance: Option<f64>,
    /// The new jumps that no piece can come to.
    pub unreached: usize,
}

impl Figures {
    /// `None` if the game cannot always be finished, its figures cannot be worked out, or the job is cancelled.
    pub fn of(
        base: &Game,
        edits: &[Edit],
        options: &DesignOptions,
        progress: &Progress,
    ) -> Option<Self> {
        let game = game_after(base, edits).ok()?;
        let progress = progress.silenced();
        // The search solves thousands of boards, and the sparse solver is the quicker.
        let solved = Solved::new(&game, Method::Sparse, &progress).ok()?;
        let mut figures = Self::alone(solved.mean()?, options);
        if options.follows_turns() {
            let length = solved.length(0.0).ok()?;
            if options.players > 1 {
                let race = RaceSums::new(&[&length], &vec![0; options.players], progress.stage(""))
                    .ok()?;
                figures = Self::new(race.rounds, race.total_turns, options);
            }
            figures.finish_chance = options
                .finish_by
                .map(|(turn, _)| chance_of_an_end(length.at(turn as f64).by, options.players));
            if let Goal::Deadline { minutes, chance } = options.goal {
                let turns = options.turns_in(minutes);
                let aim = (chance + DEADLINE_SLACK / 2.0).min(chance.midpoint(1.0));
                figures.mean = minutes * turns_for(&length, options.players, aim)? / turns;
                figures.deadline_chance = Some(won_by(&length, options.players, turns));
            }
        }
        figures.unreached = unreached(&solved.base.graph, edits);
        (figures.mean.is_finite() && !figures.finish_chance.is_some_and(f64::is_nan))
            .then_some(figures)
    }

    pub fn new(rounds: f64, total_turns: f64, options: &DesignOptions) -> Self {
        let minutes =
            options.minutes_of(total_turns).filter(|_| matches!(options.goal, Goal::Minutes(_)));
        Self {
            mean: minutes.unwrap_or(rounds),
            rounds,
            total_turns,
            finish_chance: None,
            deadline_chance: None,
            unreached: 0,
        }
    }

    /// Of one player's mean turns.
    pub fn alone(turns: f64, options: &DesignOptions) -> Self {
        Self::new(turns, turns, options)
    }

    /// How far the chance of finishing in time falls short.
    pub fn shortfall(self, options: &DesignOptions) -> f64 {
        options
            .finish_by
            .zip(self.finish_chance)
            .map_or(0.0, |((_, wanted), chance)| (wanted - TIE - chance).max(0.0))
    }

    /// Both misses as one figure. Any board that finishes in time beats a shorter or longer one
    /// that does not.
    pub fn miss(self, options: &DesignOptions) -> f64 {
        let shortfall = self.shortfall(options);
        match options.target() {
            Some(_) => distance(self.mean, options.goal) + 3.0 * shortfall,
            None if shortfall > 0.0 => 1e3 + 10.0 * shortfall,
            None => distance(self.mean, options.goal),
        }
    }

    pub fn meets(self, options: &DesignOptions) -> bool {
        let is_near = match options.goal {
            Goal::Mean(wanted) | Goal::Minutes(wanted) => {
                (self.mean - wanted).abs() <= options.tolerance
            }
            Goal::Deadline { chance: wanted, .. } => self.deadline_chance.is_some_and(|chance| {
                chance >= wanted - TIE && !options.scope.is_too_quick(chance, wanted)
            }),
            Goal::Shortest | Goal::Longest => true,
        };
        is_near && self.shortfall(options) == 0.0
    }
}

fn unreached(graph: &Graph, edits: &[Edit]) -> usize {
    let is_reached = graph.reachable();
    let reached = graph.states().filter(|&state| is_reached[state]);
    let used: Vec<_> = reached.filter_map(|state| graph.moment(state).used()).collect();
    edits.iter().filter_map(|edit| edit.added).filter(|jump| !used.contains(&jump.from)).count()
}

/// How far a mean is from the goal, as a part of it. Lower is better.
pub(super) fn distance(mean: f64, goal: Goal) -> f64 {
    match goal {
        Goal::Mean(wanted) | Goal::Minutes(wanted) | Goal::Deadline { minutes: wanted, .. } => {
            ((mean - wanted).abs() / mean.min(wanted)).ln_1p()
        }
        Goal::Shortest => mean.ln(),
        Goal::Longest => -mean.ln(),
    }
}

/// The chance that someone has won within so many turns of all players together.
fn won_by(length: &HittingTime, players: usize, turns: f64) -> f64 {
    let rounds = (turns / players as f64).floor();
    let ahead = (turns % players as f64) as usize;
    let earlier = chance_of_an_end(length.at(rounds + 1.0).by, ahead);
    earlier + (1.0 - earlier) * chance_of_an_end(length.at(rounds).by, players - ahead)
}

/// The turns in which that chance comes to `chance`, as if it rose evenly within a turn.
fn turns_for(length: &HittingTime, players: usize, chance: f64) -> Option<f64> {
    let round = length.first_turn(|point| chance_of_an_end(point.by, players) >= chance)?;
    let turns = (1..=players).map(|seat| (round - 1.0) * players as f64 + seat as f64);
    let (turn, by) =
        turns.map(|turn| (turn, won_by(length, players, turn))).find(|&(_, by)| by >= chance)?;
    Some(turn - (by - chance) / (by - won_by(length, players, turn - 1.0)))
}
