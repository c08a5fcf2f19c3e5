//! What the games of one program should be like, and how well a file fits that.

use serde::Serialize;

use super::Slip;
use super::games::{Games, Uses};
use crate::analysis::{Method, Rounds, Solved};
use crate::board::{Board, JumpKind, Square};
use crate::crosscheck::bounds;
use crate::crosscheck::fit::{Fit, even_curve};
use crate::error::Result;
use crate::markov::{HittingTime, Point};
use crate::order::Order;
use crate::progress::Progress;
use crate::rules::Game;
use crate::simulation::mean_of;

/// A right program, or one with a slip.
pub(crate) struct Model {
    pub slip: Option<Slip>,
    pub solved: Solved,
    /// Of the turns that it plays, which it may then miscount.
    pub length: HittingTime,
}

/// One way in which games are unlike those of the right program.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Misfit {
    #[serde(flatten)]
    pub test: Test,
    pub seen: f64,
    pub exact: f64,
    /// An upper bound on the chance of so large a difference, before allowing for the other tests.
    pub p_value: f64,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "test", rename_all = "snake_case")]
pub(crate) enum Test {
    /// The share of games that finished.
    Finished,
    Mean,
    /// The share that took so many turns or fewer.
    AtMost {
        turns: u64,
    },
    /// The share that took just so many.
    Exactly {
        turns: u64,
    },
    /// The share that used a square's jump or action.
    Used {
        column: String,
        square: Square,
    },
}

impl Model {
    pub fn new(right: &Game, slip: Option<Slip>, progress: &Progress) -> Result<Self> {
        let game = slip.map_or_else(|| Ok(right.clone()), |slip| slip.applied_to(right))?;
        let solved = Solved::new(&game, Method::Sparse, &progress.silenced())?;
        Ok(Self { slip, length: solved.length(f64::INFINITY)?, solved })
    }

    /// What it adds to each game's turns.
    pub fn miscount(&self) -> f64 {
        if let Some(Slip::Count(by)) = self.slip { by.into() } else { 0.0 }
    }

    /// The turns of a game that it reports as so many.
    fn played(&self, reported: u64) -> u64 {
        (reported as f64 - self.miscount()) as u64
    }

    /// The chance of finishing before any cut-off.
    pub fn in_time(&self, cut_off: Option<u64>) -> f64 {
        let by = |turns: u64| self.length.at(self.played(turns) as f64).by;
        cut_off.map_or(self.solved.finish_probability(), by)
    }

    /// What it expects of a file. `board` is the right one, to which the file's columns refer.
    pub(super) fn expecting<'a>(&'a self, games: &'a Games, board: &Board) -> Result<Expected<'a>> {
        let in_time = self.in_time(games.cut_off());
        let share = |chance: f64| if chance == 0.0 { 0.0 } else { (chance / in_time).min(1.0) };
        let mut reader = self.length.reader();
        let point = |&turns: &u64| {
            let Point { on, by, later } = reader.at(self.played(turns) as f64);
            Point { on: share(on), by: share(by), later }
        };
        let points = games.lengths.keys().map(point).collect();
        let mut chances = Vec::new();
        if !games.uses.is_empty() {
            for kind in JumpKind::BOTH {
                let jumps = self.solved.jumps(kind)?;
                chances.extend(jumps.iter().map(|stats| (stats.jump.from, stats.use_probability)));
            }
            let special = self.solved.special_squares()?;
            chances.extend(special.iter().map(|stats| (stats.square, stats.use_probability)));
        }
        let chance_of_use = |square: Square| {
            let own = match self.slip.zip(board.jump_from(square)) {
                Some((slip, jump)) => slip.makes_of(jump, board).map(|jump| jump.from),
                None => Some(square),
            };
            chances.iter().find(|chance| Some(chance.0) == own).map_or(0.0, |chance| chance.1)
        };
        let uses = games.uses.iter().map(|column| chance_of_use(column.square)).collect();
        Ok(Expected { model: self, games, in_time, points, uses })
    }
}

/// One model's chances for what one file holds.
pub(super) struct Expected<'a> {
    pub model: &'a Model,
    games: &'a Games,
    in_time: f64,
    /// For each length in the file, among the games that finish in time.
    pub points: Vec<Point>,
    /// For each column of uses, the chance of any.
    uses: Vec<f64>,
}

/// The part of the false alarms that is allowed to the turns (view 0), or to each column of uses.
/// That of the turns is fixed, so that more columns never hide a slip.
pub(super) fn part_for(view: usize, games: &Games) -> f64 {
    if view == 0 { 0.75 } else { 0.25 / games.uses.len() as f64 }
}

/// A heavy-tailed distribution, which finds no length very surprising.
fn any_length(turns: u64) -> f64 {
    1.0 / ((turns as f64 + 1.0) * (turns as f64 + 2.0))
}

impl Expected<'_> {
    /// False if games are too long to follow as far as the file goes.
    pub fn is_known(&self) -> bool {
        !self.in_time.is_nan() && self.points.iter().all(|point| !point.on.is_nan())
    }

    /// The logarithm of the chance of the turns, and then of each column of uses. A part `stray` of
    /// the games is taken to come from anywhere.
    pub fn log_likelihoods(&self, stray: f64) -> Vec<f64> {
        let games = self.games;
        let term = |count: u64, chance: f64, otherwise: f64| {
            let mixed = (1.0 - stray) * chance + stray * otherwise;
            if count == 0 { 0.0 } else { count as f64 * mixed.ln() }
        };
        let lengths = games.histogram().into_iter().zip(&self.points);
        let turns = lengths.map(|((turns, count), point)| term(count, point.on, any_length(turns)));
        let column = |(column, &chance): (&Uses, &f64)| {
            term(column.games, chance, 0.5) + term(games.count() - column.games, 1.0 - chance, 0.5)
        };
        [turns.sum()].into_iter().chain(games.uses.iter().zip(&self.uses).map(column)).collect()
    }

    /// The tests that the games fail, the worst first. This model's own games fail any with a
    /// chance below `level`.
    pub fn misfits(&self, level: f64) -> Vec<Misfit> {
        let games = self.games;
        let share = |count: u64, exact: f64| Fit::of_share(count, games.count(), exact, 0.0);
        let mut tests = Vec::new();
        // A file with no unfinished game may have left them out.
        if games.unfinished > 0 {
            tests.push((Test::Finished, share(games.finished, self.in_time)));
        }
        let histogram = games.histogram();
        if let Some(seen) = mean_of(&histogram) {
            tests.push((Test::Mean, Fit { seen, ..self.mean(&histogram) }));
            tests.extend([self.largest_gap(&histogram), self.largest_heap(&histogram)]);
        }
        let each = level * part_for(0, games) / tests.len() as f64;
        tests.retain(|(_, fit)| fit.p_value < each);
        let columns = games.uses.iter().zip(&self.uses).map(|(column, &chance)| {
            let test = Test::Used { column: column.name.clone(), square: column.square };
            let seen = column.games as f64 / games.count() as f64;
            (test, Fit { seen, ..share(self.nearest_users(column, chance), chance) })
        });
        tests.extend(columns.filter(|(_, fit)| fit.p_value < level * part_for(1, games)));
        tests.order_by(|a, b| a.1.p_value.total_cmp(&b.1.p_value));
        let misfit = |(test, Fit { seen, exact, p_value })| Misfit { test, seen, exact, p_value };
        tests.into_iter().map(misfit).collect()
    }

    /// Any game that was cut off might still have used the jump, so the count that fits best is taken.
    fn nearest_users(&self, column: &Uses, chance: f64) -> u64 {
        let expected = (chance * self.games.count() as f64).round() as u64;
        expected.clamp(column.games, column.games + self.games.unfinished)
    }

    fn mean(&self, histogram: &[(u64, u64)]) -> Fit {
        let model = self.model;
        let cut_off = self.games.cut_off().map(|turns| model.played(turns));
        let curve = even_curve(Rounds::Independent(&model.length, 1), cut_off);
        let played = histogram.iter().map(|&(turns, games)| (model.played(turns), games));
        let rounded = Fit::of_mean(&played.collect::<Vec<_>>(), &curve, self.in_time);
        let exact = model.solved.mean().filter(|_| cut_off.is_none()).unwrap_or(rounded.exact);
        Fit { exact: exact + model.miscount(), ..rounded }
    }

    /// The gap is largest at one of the file's lengths, or just before one.
    fn largest_gap(&self, histogram: &[(u64, u64)]) -> (Test, Fit) {
        let mut curve = Vec::new();
        for (&(turns, _), point) in histogram.iter().zip(&self.points) {
            curve.extend([(turns as f64 - 1.0, point.by - point.on), (turns as f64, point.by)]);
        }
        let (turns, fit) = Fit::of_largest_gap(histogram, self.games.finished, &curve);
        (Test::AtMost { turns: turns as u64 }, fit)
    }

    /// Too many games of one length, as a cap on the turns or a stray number makes. Every length is
    /// tried, so each has only its part of the level.
    fn largest_heap(&self, histogram: &[(u64, u64)]) -> (Test, Fit) {
        let all = self.games.finished;
        let heaps = histogram.iter().zip(&self.points).map(|(&(turns, count), point)| {
            let p_value = bounds::binomial_at_least(count, all, point.on) / any_length(turns);
            let fit = Fit { seen: count as f64 / all as f64, exact: point.on, p_value };
            (Test::Exactly { turns }, fit)
        });
        heaps.min_by(|a, b| a.1.p_value.total_cmp(&b.1.p_value)).expect("some game finished")
    }
}
