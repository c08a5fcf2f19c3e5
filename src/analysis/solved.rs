//! A game that is solved once, by either method, and works out each figure when it is asked for.

use std::fmt;
use std::sync::{Arc, OnceLock};

use num_traits::Zero;
use serde::Serialize;

use super::extremes::Extremes;
use super::{Duel, GameChain};
use crate::board::Square;
use crate::error::{Error, Result};
use crate::limits;
use crate::markov::{
    DenseSolution, HittingTime, SMALL_VARIANCE, Scalar, Solution, SparseSolution, Wide,
    small_variance,
};
use crate::once::get_or_try;
use crate::progress::{Progress, Stage};
use crate::rules::{Crowd, Game, State};

/// The most nodes, and the most multiplications for the distribution, at which the matrix is the
/// default. Both are some tens of milliseconds, where the sparse solver takes one or two.
const ORDINARY_NODES: usize = 300;
const ORDINARY_STEPPING: f64 = 3e8;

/// How a game's chain is solved. The two methods agree to 1e-12.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, clap::ValueEnum, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// The matrix for an ordinary board, and the sparse solver for a large or a hard one.
    #[default]
    Auto,
    /// The textbook method, on the whole transition matrix.
    Matrix,
    /// An elimination that never holds the whole matrix.
    Sparse,
}

impl Method {
    /// The solution, and the method that found it.
    fn solve(self, base: &GameChain, stage: Stage) -> Result<(Box<dyn Solution>, Self)> {
        let weights = &base.chain.weights;
        if self == Self::Matrix {
            return Ok((Box::new(by_matrix(base, stage)?), Self::Matrix));
        }
        let sparse = SparseSolution::new(weights, &base.plan, stage)?;
        if self == Self::Auto
            && weights.len() <= ORDINARY_NODES
            && DenseSolution::stepping_cost(weights, &sparse) <= ORDINARY_STEPPING
            && let Some(dense) = DenseSolution::new(weights, stage)?
        {
            return Ok((Box::new(dense), Self::Matrix));
        }
        Ok((Box::new(sparse), Self::Sparse))
    }
}

pub(super) fn by_matrix(base: &GameChain, stage: Stage) -> Result<DenseSolution> {
    limits::MATRIX_STATES.check(base.chain.weights.len())?;
    DenseSolution::new(&base.chain.weights, stage)?.ok_or_else(|| {
        Error::limit(
            "the matrix method is limited to expected visits from 1e-55 to 1e55, and this game \
             has some beyond that; use the sparse method",
        )
    })
}

/// What one feature comes to in a game.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    pub uses: Wide,
    pub chance: Wide,
    /// The mean turns without it, if the goal is certain both with it and without.
    pub mean_without: Option<Wide>,
}

/// A solved game. Where [`analyze`](crate::analyze) works out every figure, this works out only
/// those that are asked for. They are for quickest play by one player, but for [`Solved::race`] and [`Solved::odds`].
///
/// ```
/// use chutes::{Game, Method, Progress, Solved};
///
/// let solved = Solved::new(&Game::builtin("classic")?, Method::Auto, &Progress::default())?;
/// assert!((solved.mean().unwrap() - 39.225122).abs() < 1e-6);
/// assert_eq!(solved.distribution()?.quantile(0.5)?, Some(32.0));
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// A figure above the range of a double is infinity, and one below it is zero.
pub struct Solved {
    pub(crate) base: GameChain,
    pub(super) solution: Box<dyn Solution>,
    pub(crate) progress: Progress,
    method: Method,
    flow: OnceLock<Vec<Wide>>,
    std_dev: OnceLock<Option<Wide>>,
    extremes: OnceLock<Extremes>,
    duel: OnceLock<Option<Duel>>,
    pub(super) known_usages: OnceLock<Vec<Usage>>,
}

impl Solved {
    /// Solves the game's chain. `progress` also watches the figures that are asked for later.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Limit`](crate::ErrorKind::Limit) if the game is too large for the method, and
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn new(game: &Game, method: Method, progress: &Progress) -> Result<Self> {
        Self::of(GameChain::new(game, progress)?, method, progress)
    }

    pub(crate) fn of(base: GameChain, method: Method, progress: &Progress) -> Result<Self> {
        // A cell of the front is a wide number, and a factor also has its place.
        progress.reserve(16.0 * base.plan.cells() as f64 + 24.0 * base.plan.factor_entries)?;
        let (solution, method) = method.solve(&base, progress.stage("Solving"))?;
        let progress = progress.clone();
        Ok(Self {
            base,
            solution,
            progress,
            method,
            flow: OnceLock::new(),
            std_dev: OnceLock::new(),
            extremes: OnceLock::new(),
            duel: OnceLock::new(),
            known_usages: OnceLock::new(),
        })
    }

    /// The game that was solved.
    pub fn game(&self) -> &Game {
        &self.base.game
    }

    /// The method that ran, which is never [`Method::Auto`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// The chance that a game ends.
    pub fn finish_probability(&self) -> f64 {
        self.finish_from(self.base.graph.start()).to_f64().min(1.0)
    }

    /// The mean turns; `None` if a game may never end.
    pub fn mean(&self) -> Option<f64> {
        self.wide_mean().map(Wide::to_f64)
    }

    /// The standard deviation of the turns; `None` if a game may never end.
    pub fn std_dev(&self) -> Option<f64> {
        self.wide_std_dev().map(Wide::to_f64)
    }

    /// The squares where a game can begin a turn and never reach the goal.
    pub fn traps(&self) -> Vec<Square> {
        self.base.graph.traps()
    }

    pub(crate) fn wide_mean(&self) -> Option<Wide> {
        self.mean_from(self.base.graph.start())
    }

    /// The mean turns still to begin, if the goal is certain.
    pub(crate) fn mean_from(&self, state: State) -> Option<Wide> {
        self.base.graph.always_finishes(state).then(|| self.turns_until_stopped(state))
    }

    /// The mean turns until the goal or a trap.
    pub(crate) fn turns_until_stopped(&self, state: State) -> Wide {
        self.base.chain.node(state).map_or(Wide::zero(), |node| self.solution.turns_left(node))
    }

    /// The mean rolls from the start until the goal or a trap.
    pub(crate) fn rolls_until_stopped(&self) -> Wide {
        let GameChain { graph, chain, .. } = &self.base;
        if graph.has_one_roll_a_turn() {
            return self.turns_until_stopped(graph.start());
        }
        let flow = self.flow();
        Wide::total(chain.nodes().map(|(node, state)| {
            let rolls = graph.steps(state).iter().filter(|step| step.event.roll().is_some());
            flow[node] * Wide::from(rolls.map(|step| step.weight).sum::<u64>() as f64)
        }))
    }

    pub(crate) fn finish_from(&self, state: State) -> Wide {
        match self.base.chain.node(state) {
            _ if self.base.graph.always_finishes(state) => Wide::from(1.0),
            Some(node) => self.solution.finish(node),
            None => Wide::zero(),
        }
    }

    /// The mean turns of the games that end, if any does.
    pub(crate) fn mean_if_finished(&self) -> Option<Wide> {
        if let Some(mean) = self.wide_mean() {
            return Some(mean);
        }
        // Each turn counts by the chance that its game goes on to finish.
        let finish = self.solution.finish(self.base.start_node()?);
        let counted = self.flow().iter().enumerate().map(|(node, &flow)| {
            let turns = self.base.chain.weights.exits(node).turns;
            flow * Wide::from(turns as f64) * self.solution.finish(node)
        });
        Some(Wide::total(counted) / finish)
    }

    pub(crate) fn wide_std_dev(&self) -> Option<Wide> {
        *self.std_dev.get_or_init(|| self.work_out_std_dev())
    }

    fn work_out_std_dev(&self) -> Option<Wide> {
        let start = self.wide_mean().and(self.base.start_node())?;
        let extremes = self.extremes();
        if extremes.fewest_turns() == extremes.most_turns {
            return Some(Wide::zero());
        }
        let variance = self.solution.variance(start, self.flow());
        if variance > Wide::from(SMALL_VARIANCE) {
            return Some(variance.sqrt());
        }
        let stage = self.progress.stage("Refining the spread");
        let refined = small_variance(&self.base.chain.weights, &self.base.plan, start, stage);
        Some(refined.ok().flatten().unwrap_or(variance).sqrt())
    }

    /// The flow through each node in a game from the start.
    pub(crate) fn flow(&self) -> &[Wide] {
        self.flow.get_or_init(|| match self.base.start_node() {
            Some(start) => self.solution.flow_from(start),
            None => vec![Wide::zero(); self.base.chain.weights.len()],
        })
    }

    /// `None` unless so many players play to win.
    pub(crate) fn duel(&self, players: usize) -> Result<Option<&Duel>> {
        if players != 2 {
            return Ok(None);
        }
        let solve = || Duel::new(self.game(), &self.base.graph, players, &self.progress);
        Ok(get_or_try(&self.duel, solve)?.as_ref())
    }

    /// So many players' game, with the choices that they make.
    pub(crate) fn crowd(&self, players: usize) -> Result<Arc<Crowd>> {
        Ok(match self.duel(players)? {
            Some(duel) => Arc::clone(&duel.crowd),
            None => Arc::new(Crowd::new(self.game(), Arc::clone(&self.base.graph))),
        })
    }

    pub(super) fn extremes(&self) -> &Extremes {
        self.extremes.get_or_init(|| Extremes::new(&self.base.graph))
    }

    /// The turns from `state`, counting one that is under way. Even a negligible tail is followed
    /// as far as the turn `horizon`.
    pub(crate) fn length_from(&self, state: State, horizon: f64) -> Result<HittingTime> {
        let Some(node) = self.base.chain.node(state) else { return Ok(HittingTime::endless()) };
        self.solution.hitting_time(node, horizon, self.progress.stage("Following the turns"))
    }

    pub(crate) fn length(&self, horizon: f64) -> Result<HittingTime> {
        let mut length = self.length_from(self.base.graph.start(), horizon)?;
        length.stays_short = length.never > 0.0 && !self.extremes().is_bounded;
        Ok(length)
    }
}

impl fmt::Debug for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solved");
        fields.field("method", &self.method).field("mean", &self.mean()).finish_non_exhaustive()
    }
}
