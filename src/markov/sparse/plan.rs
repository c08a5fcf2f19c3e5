//! Where each row and column of an elimination sits in the front, found before any arithmetic.
//!
//! States go from last to first. A state needs a row of the front from when one that it leads to
//! has gone, and a column from when one that leads to it has gone, until it goes itself. Only
//! backward edges hold a column open, so the front is about as wide as the number of them that
//! pass one point.

use crate::markov::network::{Network, Rows};

/// The first columns of the front hold the exits: goal, trap and turns.
pub(super) const EXIT_COLUMNS: usize = 3;

pub(super) const STATES_PER_REPORT: usize = 64;

/// The layout and the cost of one elimination. It depends on the edges, not on their weights.
pub(crate) struct EliminationPlan {
    pub(super) keep: Vec<bool>,
    /// From here on, a state that is not kept is simply left out.
    end: usize,
    pub(super) rows: Slots,
    pub(super) columns: Slots,
    /// For each state that goes: the states still there that lead to it, with the edge's place in
    /// their row.
    pub(super) sources: Rows<u32>,
    /// A bound on the multiplications.
    pub steps: f64,
    /// For each [`STATES_PER_REPORT`] states, the steps until all of them have gone.
    pub(super) milestones: Vec<f64>,
    /// A bound on the entries of the factors.
    pub factor_entries: f64,
}

/// Places in the front, reused as states go.
pub(super) struct Slots {
    of_state: Vec<u32>,
    free: Vec<u32>,
    pub count: usize,
}

impl Slots {
    const NONE: u32 = u32::MAX;

    fn new(states: usize, reserved: usize) -> Self {
        Self { of_state: vec![Self::NONE; states], free: Vec::new(), count: reserved }
    }

    #[inline]
    fn open(&mut self, state: usize) {
        if self.of_state[state] == Self::NONE {
            self.of_state[state] = self.free.pop().unwrap_or_else(|| {
                self.count += 1;
                self.count as u32 - 1
            });
        }
    }

    fn close(&mut self, state: usize) {
        self.free.extend(self.get(state).map(|slot| slot as u32));
    }

    fn in_use(&self) -> f64 {
        (self.count - self.free.len()) as f64
    }

    #[inline]
    pub fn get(&self, state: usize) -> Option<usize> {
        Some(self.of_state[state]).filter(|&slot| slot != Self::NONE).map(|slot| slot as usize)
    }

    /// The slot of a state that the plan is known to have given one.
    #[inline]
    pub fn of(&self, state: usize) -> usize {
        self.of_state[state] as usize
    }
}

fn order(keep: &[bool]) -> impl Iterator<Item = usize> {
    (0..keep.len()).rev().filter(|&state| !keep[state])
}

impl EliminationPlan {
    /// For eliminating every state.
    pub fn complete<T: Copy>(network: &Network<T>) -> Self {
        Self::new(network, vec![false; network.len()], network.len())
    }

    /// For eliminating every state that is not kept.
    pub(super) fn keeping<T: Copy>(network: &Network<T>, keep: Vec<bool>) -> Self {
        // Last states that nothing leads to have no predecessors, and would only widen the front.
        let mut entered = 0;
        for state in 0..network.len() {
            for &(to, _) in network.edges(state) {
                entered = entered.max(to as usize + 1);
            }
        }
        Self::new(network, keep, entered)
    }

    fn new<T: Copy>(network: &Network<T>, keep: Vec<bool>, end: usize) -> Self {
        let states = network.len();
        let outlasts = |state: usize, other: usize| keep[state] || state < other;
        // Nested iterators would not be inlined here, and a plan is made for every halving.
        let mut awaited = Vec::new();
        for from in 0..states {
            for (place, &(to, _)) in network.edges(from).iter().enumerate() {
                if !keep[to as usize] && outlasts(from, to as usize) {
                    awaited.push((to, from as u32, place as u32));
                }
            }
        }
        let by_target = awaited.iter().map(|&(to, from, place)| (to as usize, from, place));
        let sources = Rows::gathered(states, by_target);
        let mut rows = Slots::new(states, 0);
        let mut columns = Slots::new(states, EXIT_COLUMNS);
        let mut steps = 0.0;
        let mut factor_entries = 0.0;
        let mut milestones = vec![0.0; states / STATES_PER_REPORT + 1];
        for state in order(&keep[..end]) {
            let targets = network.edges(state).iter().map(|edge| edge.0 as usize);
            for to in targets.filter(|&to| outlasts(to, state)) {
                columns.open(to);
            }
            for &(from, _) in sources.row(state).iter() {
                rows.open(from as usize);
            }
            let is_revisited = columns.get(state).is_some();
            let updated =
                if is_revisited { rows.in_use() } else { sources.row(state).len() as f64 };
            steps += (updated + 1.0) * columns.in_use();
            factor_entries += updated + if is_revisited { columns.in_use() } else { 0.0 };
            milestones[state / STATES_PER_REPORT] = steps;
            rows.close(state);
            columns.close(state);
        }
        Self { keep, end, rows, columns, sources, steps, milestones, factor_entries }
    }

    /// The states that go, in turn.
    pub(super) fn order(&self) -> impl Iterator<Item = usize> {
        order(&self.keep[..self.end])
    }

    /// The part of the work that is done once this state has gone, if it is one that reports.
    pub(super) fn part_done(&self, state: usize) -> Option<f64> {
        state
            .is_multiple_of(STATES_PER_REPORT)
            .then(|| self.milestones[state / STATES_PER_REPORT] / self.steps.max(1.0))
    }

    /// The size of the dense front.
    pub fn cells(&self) -> usize {
        self.rows.count * self.columns.count
    }

    /// Whether `state` is still there when `other` goes.
    #[inline]
    pub(super) fn outlasts(&self, state: usize, other: usize) -> bool {
        self.keep[state] || state < other
    }
}
