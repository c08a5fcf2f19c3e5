//! A game, solved once for every figure that is asked of it.

use std::sync::OnceLock;

use num_traits::Zero;

use super::chain::Chain;
use crate::error::Result;
use crate::limits;
use crate::markov::{Length, Plan, Scalar, Solution, Walk, Wide};
use crate::progress::Progress;
use crate::rules::{Game, State, States};

/// A game laid out for solving. This is cheap, and refuses a game that would be too costly.
pub(crate) struct Layout<'a> {
    pub game: &'a Game,
    pub states: States,
    pub chain: Chain,
    pub plan: Plan,
}

impl<'a> Layout<'a> {
    pub fn new(game: &'a Game) -> Result<Self> {
        let states = States::new(game)?;
        let chain = Chain::until_trapped(game, &states);
        let plan = affordable_plan(&chain)?;
        Ok(Self { game, states, chain, plan })
    }

    pub fn start(&self) -> State {
        self.game.rules().start.index()
    }

    pub fn solve(self, progress: &Progress) -> Model<'a> {
        let solution = Solution::in_full_range(&self.chain.weights, &self.plan, |done| {
            progress.report("Solving", done)
        });
        Model { layout: self, solution, walk: OnceLock::new(), progress: progress.clone() }
    }
}

pub(super) fn affordable_plan(chain: &Chain) -> Result<Plan> {
    let plan = Plan::complete(&chain.weights);
    limits::SOLVER_FRONT.check(plan.cells())?;
    limits::SOLVER_STEPS.check_estimate(plan.steps)?;
    limits::SOLVER_FACTORS.check_estimate(plan.factor_entries)?;
    Ok(plan)
}

pub(crate) struct Model<'a> {
    pub layout: Layout<'a>,
    pub solution: Solution<Wide>,
    walk: OnceLock<Walk>,
    pub progress: Progress,
}

impl<'a> Model<'a> {
    pub fn new(game: &'a Game, progress: &Progress) -> Result<Self> {
        Ok(Layout::new(game)?.solve(progress))
    }

    /// The mean turns still to begin, if the goal is certain.
    pub fn mean_from(&self, state: State) -> Option<Wide> {
        self.layout.states.always_finishes(state).then(|| self.turns_until_stopped(state))
    }

    pub fn mean(&self) -> Option<Wide> {
        self.mean_from(self.layout.start())
    }

    /// The mean turns until the goal or a trap.
    pub fn turns_until_stopped(&self, state: State) -> Wide {
        self.layout.chain.node(state).map_or(Wide::zero(), |node| self.solution.turns_left[node])
    }

    /// The mean rolls from the start until the goal or a trap, given [`Model::flow`].
    pub fn rolls_until_stopped(&self, flow: &[Wide]) -> Wide {
        let Layout { game, states, chain, .. } = &self.layout;
        let within_turns = (states.goal()..states.len()).filter_map(|state| chain.node(state));
        let weight = Wide::from(game.rules().die.total_weight() as f64);
        self.turns_until_stopped(self.layout.start())
            + Wide::total(within_turns.map(|node| flow[node])) * weight
    }

    pub fn finish_probability(&self) -> Wide {
        let start = self.layout.start();
        match self.layout.chain.node(start) {
            _ if self.layout.states.always_finishes(start) => Wide::from(1.0),
            Some(node) => self.solution.finish[node],
            None => Wide::zero(),
        }
    }

    /// The flow through each node in a game from the start.
    pub fn flow(&self) -> Vec<Wide> {
        let none = || vec![Wide::zero(); self.layout.chain.weights.len()];
        self.layout
            .chain
            .node(self.layout.start())
            .map_or_else(none, |node| self.solution.flow_from(node))
    }

    /// The turns from `state`, counting one that is under way. See [`Walk::length`] for `horizon`.
    pub fn length_from(&self, state: State, horizon: f64) -> Length {
        let Some(node) = self.layout.chain.node(state) else { return Length::endless() };
        let walk = self.walk.get_or_init(|| Walk::new(&self.solution));
        walk.length(&self.solution, node, horizon, |done| {
            self.progress.report("Following the turns", done)
        })
    }

    pub fn length(&self, horizon: f64) -> Length {
        self.length_from(self.layout.start(), horizon)
    }
}
