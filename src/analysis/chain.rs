//! The game graph as a Markov network.
//!
//! Each state of the graph is a *node*, and each step an edge. A node is timed if it begins a turn.
//! Taking a jump is a state of its own, so a jump's expected uses are the expected visits to its
//! nodes, and its chance of use is the chance of a visit. Nodes are in the order of their squares,
//! which leaves only the chutes and the like running backward.

use crate::error::Result;
use crate::limits;
use crate::markov::{EliminationPlan, Exits, Network};
use crate::order::Order;
use crate::rules::{Graph, State, Step, spread};

/// Whether a step from one state to another is lost to the trap.
type IsLost<'a> = &'a dyn Fn(State, State) -> bool;

pub(crate) struct Chain {
    pub weights: Network<u64>,
    /// Each node's state, and each state's node.
    states: Vec<State>,
    nodes: Vec<Option<u32>>,
}

impl Chain {
    /// The chain that stops as soon as a piece comes to rest where it can no longer finish.
    pub fn until_trapped(graph: &Graph) -> Self {
        Self::new(graph, &|state| graph.can_finish(state), None)
    }

    /// The chain that follows a piece even within a trap.
    pub fn everywhere(graph: &Graph) -> Self {
        Self::new(graph, &|_| true, None)
    }

    /// Holds the resting states that are `included`, and the rolls from them. A step that
    /// `is_lost`, or that leads to any other state, goes to the trap.
    pub fn new(graph: &Graph, included: &dyn Fn(State) -> bool, is_lost: Option<IsLost>) -> Self {
        let can_rest =
            |&state: &State| graph.is_resting(state) && state != graph.goal() && included(state);
        let within_the_roll = |state: State| {
            let instead = graph.moment(state).used().and_then(|_| graph.instead(state));
            let onward = graph.steps(state).iter().map(Step::next).chain(instead);
            onward.filter(|&next| !graph.is_resting(next))
        };
        let is_node = spread(graph.len(), graph.states().filter(can_rest), within_the_roll);
        Self::of_states(graph, graph.states().filter(|&state| is_node[state]).collect(), is_lost)
    }

    /// As [`Chain::until_trapped`], but with the rolls of the options that are not taken too.
    pub fn with_every_option(graph: &Graph) -> Self {
        let is_node = |&state: &State| {
            !graph.is_resting(state) || (graph.can_finish(state) && state != graph.goal())
        };
        Self::of_states(graph, graph.states().filter(is_node).collect(), None)
    }

    fn of_states(graph: &Graph, mut states: Vec<State>, is_lost: Option<IsLost>) -> Self {
        states.order_by_key(|&state| (graph.square(state), graph.is_resting(state)));
        let mut nodes = vec![None; graph.len()];
        for (&state, node) in states.iter().zip(0..) {
            nodes[state] = Some(node);
        }
        let mut weights = Network::new();
        let mut edges: Vec<(u32, u64)> = Vec::new();
        for &state in &states {
            let mut exits = Exits::none();
            for step in graph.steps(state) {
                match nodes[step.next()] {
                    _ if is_lost.is_some_and(|is_lost| is_lost(state, step.next())) => {
                        exits.trap += step.weight
                    }
                    // With a large die, hundreds of rolls in a row overshoot and stay put.
                    Some(node) => match edges.last_mut() {
                        Some((last, weight)) if *last == node => *weight += step.weight,
                        _ => edges.push((node, step.weight)),
                    },
                    None if step.next() == graph.goal() => exits.goal += step.weight,
                    None => exits.trap += step.weight,
                }
                if graph.is_between_turns(state) {
                    exits.turns += step.weight;
                }
            }
            weights.push(edges.drain(..), exits);
        }
        Self { weights, states, nodes }
    }

    /// The goal has no node, nor has a state that was left out.
    pub fn node(&self, state: State) -> Option<usize> {
        self.nodes[state].map(|node| node as usize)
    }

    /// Each node with its state.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = (usize, State)> {
        self.states.iter().copied().enumerate()
    }

    /// Refuses a chain that would take too long to eliminate.
    pub fn affordable_plan(&self) -> Result<EliminationPlan> {
        let plan = EliminationPlan::complete(&self.weights);
        limits::SOLVER_FRONT.check(plan.cells())?;
        limits::SOLVER_STEPS.check_estimate(plan.steps)?;
        limits::SOLVER_FACTORS.check_estimate(plan.factor_entries)?;
        Ok(plan)
    }
}
