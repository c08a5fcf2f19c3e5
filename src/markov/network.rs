//! A chain's transient states as sparse rows of weights.

use std::ops::Range;

use num_traits::Zero;

use super::Scalar;

/// Lists of `(index, value)`, stored end to end.
#[derive(Clone, Debug)]
pub(super) struct Rows<T> {
    starts: Vec<u32>,
    entries: Vec<(u32, T)>,
}

impl<T: Copy> Rows<T> {
    pub fn new() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }

    /// The rows that these `(row, index, value)` make, each in the order given.
    pub fn gathered(rows: usize, cells: impl Iterator<Item = (usize, u32, T)> + Clone) -> Self {
        let mut starts = vec![0_u32; rows + 1];
        // The cells come from nested iterators, which `for_each` runs far quicker than a loop does.
        cells.clone().for_each(|(row, ..)| starts[row + 1] += 1);
        for row in 0..rows {
            starts[row + 1] += starts[row];
        }
        let Some((_, index, value)) = cells.clone().next() else {
            return Self { starts, entries: Vec::new() };
        };
        let mut entries = vec![(index, value); starts[rows] as usize];
        let mut next = starts.clone();
        cells.for_each(|(row, index, value)| {
            entries[next[row] as usize] = (index, value);
            next[row] += 1;
        });
        Self { starts, entries }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = (u32, T)>) {
        self.entries.extend(row);
        self.starts.push(self.entries.len() as u32);
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[(u32, T)] {
        &self.entries[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    /// The entries of these rows, end to end.
    #[inline(always)]
    pub fn within(&self, rows: &Range<usize>) -> &[(u32, T)] {
        &self.entries[self.starts[rows.start] as usize..self.starts[rows.end] as usize]
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Rows<U> {
        let entries = self.entries.iter().map(|&(index, value)| (index, convert(value))).collect();
        Rows { starts: self.starts.clone(), entries }
    }
}

/// The sum of a sparse row's values, each times the entry of `vector` at its index.
#[inline(always)]
pub(super) fn dot<T: Scalar>(row: &[(u32, T)], vector: &[T]) -> T {
    T::total(row.iter().map(|&(index, value)| value * vector[index as usize]))
}

/// The weight that leaves the network from one state, and what a visit there costs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exits<T> {
    pub goal: T,
    pub trap: T,
    /// The turns that a visit costs, times the state's whole weight.
    pub turns: T,
}

impl<T: Zero> Exits<T> {
    pub fn none() -> Self {
        Self { goal: T::zero(), trap: T::zero(), turns: T::zero() }
    }
}

/// Transient states. An edge's chance is its weight over all the weight of its state.
///
/// Elimination runs from the last state to the first, and is quick when most edges lead to later
/// states.
#[derive(Clone, Debug)]
pub(crate) struct Network<T> {
    edges: Rows<T>,
    exits: Vec<Exits<T>>,
}

impl<T: Copy> Network<T> {
    pub fn new() -> Self {
        Self { edges: Rows::new(), exits: Vec::new() }
    }

    pub fn push(&mut self, edges: impl IntoIterator<Item = (u32, T)>, exits: Exits<T>) {
        self.edges.push(edges);
        self.exits.push(exits);
    }

    pub fn len(&self) -> usize {
        self.exits.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.entry_count()
    }

    #[inline]
    pub fn edges(&self, state: usize) -> &[(u32, T)] {
        self.edges.row(state)
    }

    #[inline]
    pub fn exits(&self, state: usize) -> Exits<T> {
        self.exits[state]
    }

    /// The same chain, with these states numbered the other way round.
    pub(super) fn reversed_within(&self, states: Range<usize>) -> Self {
        let mirrored = |state: usize| {
            if states.contains(&state) { states.start + states.end - 1 - state } else { state }
        };
        let mut reversed = Self::new();
        for state in (0..self.len()).map(mirrored) {
            let edges = self.edges(state).iter();
            reversed.push(
                edges.map(|&(to, weight)| (mirrored(to as usize) as u32, weight)),
                self.exits(state),
            );
        }
        reversed
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Network<U> {
        let convert_exits = |exits: &Exits<T>| Exits {
            goal: convert(exits.goal),
            trap: convert(exits.trap),
            turns: convert(exits.turns),
        };
        Network {
            edges: self.edges.map(&convert),
            exits: self.exits.iter().map(convert_exits).collect(),
        }
    }
}

impl<T: Copy + Zero> Network<T> {
    pub fn is_timed(&self, state: usize) -> bool {
        !self.exits[state].turns.is_zero()
    }

    /// All the weight that leaves a state or returns to it.
    pub fn weight(&self, state: usize) -> T {
        let exits = self.exits(state);
        self.edges(state).iter().fold(T::zero(), |sum, edge| sum + edge.1) + exits.goal + exits.trap
    }
}

/// A state of a group, and where it would lead instead if the group were switched off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub state: usize,
    pub instead: Target,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    State(usize),
    Goal,
    Trap,
}

/// Groups come in the order of their states, and so do the members of each.
pub(crate) type Group = Vec<Member>;
