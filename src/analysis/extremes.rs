//! The shortest and the longest game, found on the graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::chain::Chain;
use crate::rules::{Graph, State, Step, components};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    turns: u64,
    rolls: u64,
}

/// The last step of the cheapest way from the start to a state.
#[derive(Clone, Copy)]
struct Way {
    cost: Cost,
    from: Option<State>,
    roll: Option<u32>,
}

pub(super) struct Extremes {
    ways: Vec<Option<Way>>,
    goal: State,
    /// `None` if there is no most.
    pub most_turns: Option<u64>,
    /// Whether some game is the longest of those that end.
    pub is_bounded: bool,
}

fn turns_begun(graph: &Graph, state: State) -> u64 {
    u64::from(graph.is_between_turns(state))
}

impl Extremes {
    pub fn new(graph: &Graph) -> Self {
        let ways = cheapest_ways(graph);
        let most = most_turns(graph, |state| ways[state].is_some() && graph.can_finish(state));
        let most_turns = most.filter(|_| graph.always_finishes(graph.start()));
        Self { ways, goal: graph.goal(), most_turns, is_bounded: most.is_some() }
    }

    fn turns_to(&self, state: State) -> Option<u64> {
        self.ways[state].map(|way| way.cost.turns)
    }

    pub fn fewest_turns(&self) -> Option<u64> {
        self.turns_to(self.goal)
    }

    /// The rolls of a game of fewest turns, then fewest rolls.
    pub fn shortest_rolls(&self) -> Option<Vec<u32>> {
        let last = self.ways[self.goal]?;
        let way_back = std::iter::successors(Some(last), |way| self.ways[way.from?]);
        let mut rolls: Vec<u32> = way_back.filter_map(|way| way.roll).collect();
        rolls.reverse();
        Some(rolls)
    }

    /// The chain in which any step that loses a turn goes to the trap. Its chance of finishing is
    /// the chance of a game of fewest turns. It comes with the start's node, if any game ends.
    pub fn quickest_chain(&self, graph: &Graph) -> Option<(Chain, usize)> {
        let loses_a_turn = |from: State, to: State| {
            let turns = self.turns_to(from).map(|turns| turns + turns_begun(graph, from));
            turns != self.turns_to(to)
        };
        let matters = |state: State| self.ways[state].is_some() && graph.can_finish(state);
        let chain = Chain::new(graph, &matters, Some(&loses_a_turn));
        chain.node(graph.start()).map(|start| (chain, start))
    }
}

/// Dijkstra's algorithm.
fn cheapest_ways(graph: &Graph) -> Vec<Option<Way>> {
    let free = Cost { turns: 0, rolls: 0 };
    let mut ways = vec![None; graph.len()];
    ways[graph.start()] = Some(Way { cost: free, from: None, roll: None });
    let mut waiting = BinaryHeap::from([Reverse((free, graph.start()))]);
    while let Some(Reverse((cost, resting))) = waiting.pop() {
        // A roll is followed to its end before the next, so that of equal rolls the lowest wins.
        let steps_from = |state: State, cost: Cost| {
            graph.steps(state).iter().rev().map(move |step| (state, cost, step))
        };
        let mut steps: Vec<(State, Cost, &Step)> = steps_from(resting, cost).collect();
        while let Some((from, cost, step)) = steps.pop() {
            let roll = step.event.roll();
            let cost = Cost {
                turns: cost.turns + turns_begun(graph, from),
                rolls: cost.rolls + u64::from(roll.is_some()),
            };
            if ways[step.next()].is_some_and(|known: Way| known.cost <= cost) {
                continue;
            }
            ways[step.next()] = Some(Way { cost, from: Some(from), roll });
            if graph.is_resting(step.next()) {
                waiting.push(Reverse((cost, step.next())));
            } else {
                steps.extend(steps_from(step.next(), cost));
            }
        }
    }
    ways
}

fn most_turns(graph: &Graph, matters: impl Fn(State) -> bool) -> Option<u64> {
    let onward = |state: State| {
        let steps = if matters(state) { graph.steps(state) } else { &[] };
        steps.iter().map(Step::next)
    };
    let can_idle =
        |state: State| graph.is_between_turns(state) && onward(state).any(|next| next == state);
    if graph.states().any(can_idle) {
        return None;
    }
    let mut most = vec![0; graph.len()];
    // Components come goal first. A cycle within one turn costs nothing; any other has no end.
    for component in components(graph.len(), onward) {
        if component.len() > 1 && component.iter().any(|&state| graph.is_between_turns(state)) {
            return None;
        }
        let mut longest = 0;
        for &state in &component {
            for next in onward(state) {
                longest = longest.max(most[next] + turns_begun(graph, state));
            }
        }
        for state in component {
            most[state] = longest;
        }
    }
    Some(most[graph.start()])
}
