//! Everything that can follow one roll, until the piece is at rest.

use std::collections::HashMap;
use std::ops::{AddAssign, Mul};

use dashu_ratio::RBig;

use super::{Graph, Plan, State, Step};
use crate::board::Square;

/// The states of one roll. Each comes before all that it leads to, since a roll has no loop.
pub(crate) struct RollPaths<'a> {
    graph: &'a Graph,
    plan: Plan<'a>,
    roll: Option<u32>,
    states: Vec<State>,
    places: HashMap<State, usize>,
}

impl<'a> RollPaths<'a> {
    pub fn after(graph: &'a Graph, first: &Step) -> Self {
        Self::planned(graph, first, Plan::default())
    }

    pub fn planned(graph: &'a Graph, first: &Step, plan: Plan<'a>) -> Self {
        let mut paths = Self {
            graph,
            plan,
            roll: first.event.roll(),
            states: Vec::new(),
            places: HashMap::new(),
        };
        let mut waiting = vec![first.next()];
        while let Some(&state) = waiting.last() {
            let is_new = |next: &State| !paths.places.contains_key(next);
            match paths.steps(state).iter().map(Step::next).find(is_new) {
                Some(next) => waiting.push(next),
                None => {
                    paths.places.insert(state, 0);
                    paths.states.extend(waiting.pop());
                }
            }
        }
        paths.states.reverse();
        paths.places.extend(paths.states.iter().copied().zip(0..));
        paths
    }

    fn steps(&self, state: State) -> &'a [Step] {
        if self.graph.is_resting(state) {
            &[]
        } else {
            self.graph.option(state, self.plan.option(self.roll, state))
        }
    }

    /// The steps from a state, each as the place that it leads to and its chance.
    fn onward<T>(
        &self,
        state: State,
        ratio: fn(u64, u64) -> T,
    ) -> impl Iterator<Item = (usize, T)> {
        let steps = self.steps(state);
        let total = Step::total_weight(steps);
        steps.iter().map(move |step| (self.places[&step.next()], ratio(step.weight, total)))
    }

    /// The chance of coming to each state. `ratio` makes a number from two weights.
    fn chances<T: Clone + AddAssign + Mul<Output = T>>(&self, ratio: fn(u64, u64) -> T) -> Vec<T> {
        let mut chances = vec![ratio(0, 1); self.states.len()];
        chances[0] = ratio(1, 1);
        for (place, &state) in self.states.iter().enumerate() {
            for (next, chance) in self.onward(state, ratio) {
                let passed_on = chances[place].clone() * chance;
                chances[next] += passed_on;
            }
        }
        chances
    }

    /// The expected uses of one square's jump or action.
    pub fn uses_of(&self, square: Square) -> RBig {
        let all = self.states.iter().zip(self.chances(as_fraction));
        let using = all.filter(|&(&state, _)| self.graph.moment(state).used() == Some(square));
        using.fold(RBig::ZERO, |sum, (_, chance)| sum + chance)
    }

    /// The squares whose jumps or actions it may use.
    pub fn used(&self) -> impl Iterator<Item = Square> {
        self.states.iter().filter_map(|&state| self.graph.moment(state).used())
    }

    /// Where the piece can come to rest, each with its chance.
    pub fn ends<T: Clone + AddAssign + Mul<Output = T>>(
        &self,
        ratio: fn(u64, u64) -> T,
    ) -> Vec<(State, T)> {
        let all = self.states.iter().copied().zip(self.chances(ratio));
        all.filter(|&(state, _)| self.graph.is_resting(state)).collect()
    }

    /// For each state, the chance that a roll passes through it and then rests on `end`.
    pub fn on_the_way_to(&self, end: State) -> impl Iterator<Item = (State, f64)> {
        let mut to_end = vec![0.0; self.states.len()];
        to_end[self.places[&end]] = 1.0;
        for (place, &state) in self.states.iter().enumerate().rev() {
            for (next, chance) in self.onward(state, as_double) {
                to_end[place] += chance * to_end[next];
            }
        }
        let both =
            self.chances(as_double).into_iter().zip(to_end).map(|(there, onward)| there * onward);
        self.states.iter().copied().zip(both)
    }
}

pub(crate) fn as_double(weight: u64, total: u64) -> f64 {
    weight as f64 / total as f64
}

pub(crate) fn as_fraction(weight: u64, total: u64) -> RBig {
    RBig::from(weight) / RBig::from(total)
}
