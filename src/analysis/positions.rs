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
        let stepper = Stepper::in_full_range(&chain.weights.map(|weight| weight as f64), stage)?;
        Ok(Self { chain, stepper, states: graph.turn_states(), goal: graph.goal() })
    }

    /// The chance of each state between turns, after each of some `turns` in rising order.
    pub fn after(&self, from: State, turns: &[u64], stage: Stage) -> Result<Vec<Vec<f64>>> {
        let last = turns.last().copied().unwrap_or(0);
        let edges = self.chain.weights.edge_count() + 100;
        limits::HEAT_STEPS.check_estimate(last as f64 * edges as f64)?;
        let mut mass = self.start(from);
        let mut finished = 0.0;
        let mut frames = Vec::new();
        for turn in 0..=last {
            if turn > 0 {
                self.turn(&mut mass);
                finished += mass.arrived();
            }
            if turn == turns[frames.len()] {
                let mut chances = self.playing(&mass);
                chances[self.goal] = finished.min(1.0);
                frames.push(chances);
            }
            if turn % TURNS_PER_REPORT == 0 {
                stage.report(turn as f64 / last.max(1) as f64)?;
            }
        }
        Ok(frames)
    }

    /// A piece that begins a turn before the goal.
    pub fn start(&self, from: State) -> Mass<f64> {
        let node = self.chain.node(from).expect("the chain has every resting state but the goal");
        self.stepper.start(node, 1.0)
    }

    pub fn turn(&self, mass: &mut Mass<f64>) {
        self.stepper.step(mass);
        mass.drop_below(1e-290);
    }

    /// The chance of each state between turns, with 0 for the goal.
    pub fn playing(&self, mass: &Mass<f64>) -> Vec<f64> {
        let chance = |&state: &State| {
            self.chain.node(state).map_or(0.0, |node| self.stepper.mass_in(mass, node).min(1.0))
        };
        self.states.iter().map(chance).collect()
    }
}
