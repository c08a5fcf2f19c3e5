//! How many turns one player takes.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::range::RangeLog;
use super::{AnalysisOptions, Solved};
use crate::error::{Error, Result};
use crate::markov::{EliminationPlan, Factorised, HittingTime, Point, Wide};
use crate::plain_text::grouped;
use crate::summary::{Quantiles, whole};
use crate::warning::Warning;

/// The list of chances ends when less than this is left, or at that many entries.
const LEFT_OVER: f64 = 1e-12;
const MOST_ENTRIES: usize = 100_000;

/// The exact distribution of one player's turns.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Turns {
    /// `None` if a game may never end.
    pub mean: Option<f64>,
    /// The mean over the games that end; `None` if none does.
    pub mean_if_finished: Option<f64>,
    /// `None` if a game may never end.
    pub std_dev: Option<f64>,
    /// The fewest turns; `None` if no game ends.
    pub min: Option<u64>,
    /// The chance of a game of exactly `min` turns.
    pub min_probability: Option<f64>,
    /// The most turns; `None` if there is no most.
    pub max: Option<u64>,
    /// The quantile at 0.5.
    #[serde(serialize_with = "whole")]
    pub median: Option<f64>,
    /// The likeliest number of turns, or the smallest of several.
    #[serde(serialize_with = "whole")]
    pub mode: Option<f64>,
    /// Seven quantiles.
    pub quantiles: Quantiles,
    /// For each threshold asked for, the chance of that many turns or fewer.
    pub at_most: BTreeMap<u128, f64>,
    /// For each threshold asked for, the chance of that many or more. Endless games count.
    pub at_least: BTreeMap<u128, f64>,
    /// The chance of each number of turns from 0, until less than 1e-12 is left to finish or there
    /// are 100,000 entries.
    pub distribution: Vec<f64>,
    /// The chance of finishing later than that list.
    pub tail: f64,
}

/// The figures that a headline gives even when they are beyond the range of a double.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WideFigures {
    pub finish_probability: Wide,
    pub mean_if_finished: Option<Wide>,
    pub std_dev: Option<Wide>,
    pub min_probability: Option<Wide>,
}

impl Turns {
    pub(super) fn new(
        solved: &Solved,
        wide: &WideFigures,
        length: &HittingTime,
        options: &AnalysisOptions,
        log: &mut RangeLog,
    ) -> Self {
        let min = solved.extremes().fewest_turns();
        let max = solved.extremes().most_turns;
        let mean_if_finished = wide.mean_if_finished.map(|mean| log.narrow("the mean", mean));
        let quantiles = Quantiles::new(|level| length.quantile(level));
        let (distribution, tail) = listed(length);
        let mut at_most = BTreeMap::new();
        for &turns in &options.at_most {
            let is_certain = max.is_some_and(|max| turns >= max.into());
            let chance = if is_certain { 1.0 } else { length.at(turns as f64).by };
            if min.is_some_and(|min| turns >= min.into()) {
                log.positive(&format!("the chance of {turns} turns or fewer"), chance);
            }
            at_most.insert(turns, chance);
        }
        let mut at_least = BTreeMap::new();
        for &turns in &options.at_least {
            let is_certain = min.is_none_or(|min| turns <= min.into());
            let chance =
                if is_certain { 1.0 } else { length.survival(length.at((turns - 1) as f64)) };
            if max.is_none_or(|max| turns <= max.into()) {
                log.positive(&format!("the chance of {turns} turns or more"), chance);
            }
            at_least.insert(turns, chance);
        }
        let min_probability = wide
            .min_probability
            .map(|chance| log.narrow("the chance of the fewest turns", chance).min(1.0));
        Self {
            mean: solved.mean().and(mean_if_finished),
            mean_if_finished,
            std_dev: wide.std_dev.map(|spread| log.narrow("the standard deviation", spread)),
            min,
            min_probability,
            max,
            median: quantiles.get(0.5),
            mode: length.mode(),
            quantiles,
            at_most,
            at_least,
            distribution,
            tail,
        }
    }

    /// For whoever is given the list of chances alone.
    pub(crate) fn if_cut_short(&self) -> Option<Warning> {
        let last = grouped(self.distribution.len().saturating_sub(1) as u64);
        let cause = format!(
            "the table stops at turn {last}, and the chance of finishing later is {:.2e}",
            self.tail
        );
        (self.distribution.len() == MOST_ENTRIES).then(|| Warning::new(cause))
    }
}

impl WideFigures {
    pub(super) fn new(solved: &Solved) -> Result<Self> {
        Ok(Self {
            finish_probability: solved.finish_from(solved.base.graph.start()),
            mean_if_finished: solved.mean_if_finished(),
            std_dev: solved.wide_std_dev(),
            min_probability: chance_of_fewest_turns(solved)?,
        })
    }
}

fn chance_of_fewest_turns(solved: &Solved) -> Result<Option<Wide>> {
    let Some((quickest, start)) = solved.extremes().quickest_chain(&solved.base.graph) else {
        return Ok(None);
    };
    let plan = EliminationPlan::complete(&quickest.weights);
    let stage = solved.progress.stage("Finding the shortest game");
    Ok(Some(Factorised::in_full_range(&quickest.weights, &plan, stage)?.finish[start]))
}

fn listed(length: &HittingTime) -> (Vec<f64>, f64) {
    let mut reader = length.reader();
    let mut distribution = Vec::new();
    loop {
        let Point { on, later, .. } = reader.at(distribution.len() as f64);
        distribution.push(on);
        if later < LEFT_OVER || distribution.len() == MOST_ENTRIES {
            return (distribution, later);
        }
    }
}

/// The exact distribution of the turns that one player takes. [`Solved::distribution`] gives it.
///
/// Tiny chances keep their digits, down to 1e-307. A chance is NaN where games are too long to
/// follow that far.
///
/// ```
/// use chutes::{Game, Method, Progress, Solved};
///
/// let solved = Solved::new(&Game::builtin("classic")?, Method::Auto, &Progress::default())?;
/// let turns = solved.distribution()?;
/// assert_eq!(turns.pmf(6), 0.0);
/// assert!((turns.cdf(10) - 0.0222).abs() < 1e-4);
/// assert_eq!(turns.quantile(0.5)?, Some(32.0));
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone)]
pub struct Distribution {
    length: HittingTime,
    fewest: Option<u64>,
    most: Option<u64>,
}

impl Solved {
    /// The distribution of the turns.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn distribution(&self) -> Result<Distribution> {
        let extremes = self.extremes();
        Ok(Distribution {
            length: self.length(f64::INFINITY)?,
            fewest: extremes.fewest_turns(),
            most: extremes.most_turns,
        })
    }
}

impl Distribution {
    /// The chance that a game takes exactly this many turns.
    pub fn pmf(&self, turns: u64) -> f64 {
        self.length.at(turns as f64).on
    }

    /// The chance that a game takes this many turns or fewer.
    pub fn cdf(&self, turns: u64) -> f64 {
        let is_certain = self.most.is_some_and(|most| turns >= most);
        if is_certain { 1.0 } else { self.length.at(turns as f64).by }
    }

    /// The chance that a game takes more turns than this, or never ends.
    pub fn survival(&self, turns: u64) -> f64 {
        self.length.survival(self.length.at(turns as f64))
    }

    /// The fewest turns within which this share of games ends, or `None` if that never happens.
    /// A share within 1e-12 counts as reached, and level 0 gives the shortest game. It is a double
    /// because it can exceed any integer.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) unless `level` is from 0 to 1, and
    /// [`ErrorKind::Limit`](crate::ErrorKind::Limit) if games are too long to follow that far.
    pub fn quantile(&self, level: f64) -> Result<Option<f64>> {
        if !(0.0..=1.0).contains(&level) {
            return Err(Error::request(format!("a quantile's level is from 0 to 1, not {level}")));
        }
        if level == 0.0 || level == 1.0 {
            let turns = if level == 0.0 { self.fewest } else { self.most };
            return Ok(turns.map(|turns| turns as f64));
        }
        match self.length.quantile(level) {
            None if !self.length.is_known() && level < 1.0 - self.length.never => {
                Err(Error::limit("games on this board are too long to follow that far"))
            }
            turns => Ok(turns),
        }
    }
}

impl fmt::Debug for Distribution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Distribution");
        fields.field("fewest", &self.fewest).field("most", &self.most).finish_non_exhaustive()
    }
}
