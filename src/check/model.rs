//! What the games of one program should be like, and how well a file fits that.

use serde::Serialize;

use super::Slip;
use super::games::{Games, Uses};
use crate::analysis::{Method, Solved};
use crate::board::{Board, JumpKind, Square};
use crate::crosscheck::{Checkpoints, bounds};
use crate::error::Result;
use crate::markov::{HittingTime, Point};
use crate::order::Order;
use crate::progress::Progress;
use crate::rules::Game;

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
        let lengths = games.histogram().zip(&self.points);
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
        let share = |test: Test, count: u64, exact: f64| Misfit {
            test,
            seen: count as f64 / games.count() as f64,
            exact,
            p_value: bounds::binomial(count, games.count(), exact, exact),
        };
        let mut tests = Vec::new();
        // A file with no unfinished game may have left them out.
        if games.unfinished > 0 {
            tests.push(share(Test::Finished, games.finished, self.in_time));
        }
        if games.finished > 0 {
            tests.extend([self.mean(), self.largest_gap(), self.largest_heap()]);
        }
        let each = level * part_for(0, games) / tests.len() as f64;
        tests.retain(|test| test.p_value < each);
        let columns = games.uses.iter().zip(&self.uses).map(|(column, &chance)| {
            let test = Test::Used { column: column.name.clone(), square: column.square };
            share(test, column.games, chance)
        });
        tests.extend(columns.filter(|test| test.p_value < level * part_for(1, games)));
        tests.order_by(|a, b| a.p_value.total_cmp(&b.p_value));
        tests
    }

    fn mean(&self) -> Misfit {
        let Self { model, games, .. } = *self;
        let cut_off = games.cut_off().map(|turns| model.played(turns));
        let checkpoints = Checkpoints::new(&model.length, cut_off);
        let chances = checkpoints.chances(self.in_time);
        let rounded = games.mean_of(|turns| checkpoints.rounded(model.played(turns)));
        let in_time =
            || chances.iter().map(|(turns, chance)| turns * chance).sum::<f64>() / self.in_time;
        let exact = model.solved.mean().filter(|_| cut_off.is_none()).unwrap_or_else(in_time);
        Misfit {
            test: Test::Mean,
            seen: games.mean_of(|turns| turns as f64),
            exact: exact + model.miscount(),
            p_value: bounds::mean(rounded, games.finished, &chances),
        }
    }

    fn largest_gap(&self) -> Misfit {
        let all = self.games.finished;
        let mut so_far = 0;
        let mut largest = (0, 0.0_f64, 0.0_f64);
        for ((turns, count), point) in self.games.histogram().zip(&self.points) {
            let before = (turns.saturating_sub(1), so_far as f64 / all as f64, point.by - point.on);
            so_far += count;
            for gap in [before, (turns, so_far as f64 / all as f64, point.by)] {
                if (gap.1 - gap.2).abs() > (largest.1 - largest.2).abs() {
                    largest = gap;
                }
            }
        }
        let (turns, seen, exact) = largest;
        let p_value = bounds::largest_gap((seen - exact).abs(), all);
        Misfit { test: Test::AtMost { turns }, seen, exact, p_value }
    }

    /// Too many games of one length, as a cap on the turns or a stray number makes. Every length is
    /// tried, so each has only its part of the level.
    fn largest_heap(&self) -> Misfit {
        let all = self.games.finished;
        let heap = |((turns, count), point): ((u64, u64), &Point)| Misfit {
            test: Test::Exactly { turns },
            seen: count as f64 / all as f64,
            exact: point.on,
            p_value: bounds::binomial_at_least(count, all, point.on) / any_length(turns),
        };
        let heaps = self.games.histogram().zip(&self.points).map(heap);
        heaps.min_by(|a, b| a.p_value.total_cmp(&b.p_value)).expect("some game finished")
    }
}
