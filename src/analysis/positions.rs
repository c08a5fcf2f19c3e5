//! Where a piece stands after one turn, or after many.

use super::chain::Chain;
use crate::error::Result;
use crate::limits;
use crate::markov::{Mass, Stepper};
use crate::progress::Stage;
use crate::rules::{Graph, State};

const TURNS_PER_REPORT: u64 = 1024;

/// Follows a piece everywhere, traps included.
pub(super) struct Positions {
    chain: Chain,
    stepper: Stepper<f64>,
    /// The states between turns.
    pub states: Vec<State>,
    goal: State,
}

impl Positions {
    pub fn new(graph: &Graph, stage: Stage) -> Result<Self> {
        let chain = Chain::everywhere(graph);
        if !graph.has_one_roll_a_turn() {
            chain.affordable_plan()?;
        }
        let stepper = Stepper::new(&chain.weights.map(|weight| weight as f64), stage)?;
        Ok(Self { chain, stepper, states: graph.turn_states(), goal: graph.goal() })
    }

    /// The chance of each state between turns, after each of some `turns` in rising order.
    pub fn after(&self, from: State, turns: &[u64], stage: Stage) -> Result<Vec<Vec<f64>>> {
        let last = turns.last().copied().unwrap_or(0);
        let edges = self.chain.weights.edge_count() + 100;
        limits::HEAT_STEPS.check_estimate(last as f64 * edges as f64)?;
        let mut walk = self.walk(from);
        let mut finished = f64::from(from == self.goal);
        let mut frames = Vec::new();
        for turn in 0..=last {
            if turn > 0 {
                walk.turn();
                finished += walk.arrived();
            }
            if turn == turns[frames.len()] {
                let mut chances = walk.playing();
                chances[self.goal] = finished.min(1.0);
                frames.push(chances);
            }
            if turn % TURNS_PER_REPORT == 0 {
                stage.report(turn as f64 / last.max(1) as f64)?;
            }
        }
        Ok(frames)
    }

    pub(super) fn walk(&self, from: State) -> Walk<'_> {
        let mass = self.chain.node(from).map(|node| self.stepper.start(node, 1.0));
        Walk { positions: self, mass }
    }
}

/// One piece, a turn at a time.
pub(super) struct Walk<'a> {
    positions: &'a Positions,
    /// `None` for a piece that begins on the goal.
    mass: Option<Mass<f64>>,
}

impl Walk<'_> {
    pub fn turn(&mut self) {
        if let Some(mass) = &mut self.mass {
            self.positions.stepper.step(mass);
            mass.drop_below(1e-290);
        }
    }

    /// The chance of having won on the last turn.
    pub fn arrived(&self) -> f64 {
        self.mass.as_ref().map_or(0.0, Mass::arrived)
    }

    /// The chance of each state between turns, with 0 for the goal.
    pub fn playing(&self) -> Vec<f64> {
        let Positions { chain, stepper, states, .. } = self.positions;
        let Some(mass) = &self.mass else { return vec![0.0; states.len()] };
        let chance = |&state: &State| {
            chain.node(state).map_or(0.0, |node| stepper.mass_in(mass, node).min(1.0))
        };
        states.iter().map(chance).collect()
    }
}
