//! Moves a distribution on by one turn.
//!
//! Most timed states receive mass in the same pattern from the states just before them. That is the
//! *stencil*, and only the other states gather their mass edge by edge. Mass that enters instant
//! states flows through them within the turn.

use super::gather::{Gather, Sums};
use super::instants::Instants;
use super::stencil::{PADDING, commonest_stencil, convolve, stencil_source};
use super::window::{Reaches, Window};
use crate::error::Result;
use crate::markov::network::Rows;
use crate::markov::{Network, Scalar};
use crate::progress::Stage;

/// A distribution between turns.
#[derive(Clone, Debug)]
pub(crate) struct Mass<T> {
    /// Padding for the stencil, the timed states, then what the last turn sent to the goal and trap.
    pub(super) slots: Vec<T>,
    spare: Vec<T>,
    instants: Vec<T>,
    /// Room to work in, for the inflow and the outflow.
    sums: [Sums<T>; 2],
    window: Window,
}

impl<T: Copy> Mass<T> {
    /// The mass that reached the goal on the last turn.
    pub fn arrived(&self) -> T {
        self.slots[self.slots.len() - 2]
    }

    pub(super) fn trapped(&self) -> T {
        self.slots[self.slots.len() - 1]
    }
}

impl Mass<f64> {
    /// Keeps clear of subnormal numbers, which are a hundred times slower.
    pub fn drop_below(&mut self, least: f64) {
        for mass in self.slots.iter_mut() {
            *mass = if *mass < least { 0.0 } else { *mass };
        }
    }
}

#[derive(Clone, Copy)]
enum Place {
    Slot(usize),
    Instant(usize),
}

pub(crate) struct Stepper<T> {
    places: Vec<Place>,
    slots: usize,
    /// How far back each tap reaches, and its chance.
    stencil: Vec<(usize, T)>,
    /// For each slot and then each instant state, the slots that feed it, unless the stencil does.
    inflow: Gather<T>,
    /// For each slot, itself if the stencil does not feed it.
    irregular_slots: Rows<()>,
    /// For each instant state, itself and the slot at which the stencil gives its inflow, if any does.
    instant_sources: Rows<u32>,
    instants: Instants<T>,
    reaches: Reaches,
    /// For each slot, the instant states that lead to it, with the edges' weights.
    outflow: Gather<T>,
}

impl Stepper<f64> {
    /// As [`Stepper::new`], but right for chances as small as a double can hold.
    pub fn in_full_range(network: &Network<f64>, stage: Stage) -> Result<Self> {
        let mut stepper = Self::new(network, stage)?;
        stepper.instants.restore_tiny_chances(stage)?;
        Ok(stepper)
    }
}

impl<T: Scalar> Stepper<T> {
    pub fn new(network: &Network<T>, stage: Stage) -> Result<Self> {
        let mut slots = PADDING;
        let mut instant_count = 0;
        let next = |count: &mut usize| std::mem::replace(count, *count + 1);
        let place = |state: usize| {
            if network.is_timed(state) {
                Place::Slot(next(&mut slots))
            } else {
                Place::Instant(next(&mut instant_count))
            }
        };
        let places: Vec<Place> = (0..network.len()).map(place).collect();
        let goal = slots;
        let trap = slots + 1;
        let slots = slots + 2;

        let moves = |state: usize| {
            let exits = network.exits(state);
            let edges =
                network.edges(state).iter().map(|&(to, weight)| (places[to as usize], weight));
            let ends = [(Place::Slot(goal), exits.goal), (Place::Slot(trap), exits.trap)];
            edges.chain(ends).filter(|(_, weight)| !weight.is_zero())
        };
        let instants = Instants::of(network, stage)?;
        let mut timed = Vec::new();
        let mut outflow = Vec::new();
        for (state, &place) in places.iter().enumerate() {
            match place {
                Place::Slot(from) => timed.push((state, from as u32)),
                Place::Instant(from) => {
                    // A flow through the factors is already divided by its state's weight.
                    let total =
                        if instants.factors.is_some() { T::one() } else { network.weight(state) };
                    outflow.extend(moves(state).filter_map(|(to, weight)| match to {
                        Place::Slot(to) => Some((to, from as u32, weight / total)),
                        Place::Instant(_) => None,
                    }));
                }
            }
        }
        let feeds = timed.iter().flat_map(|&(state, from)| {
            let total = network.exits(state).turns;
            moves(state).map(move |(to, weight)| match to {
                Place::Slot(to) => (to, from, weight / total),
                Place::Instant(to) => (slots + to, from, weight / total),
            })
        });
        let inflow = Rows::gathered(slots + instant_count, feeds);
        let stencil = commonest_stencil(&inflow, goal);
        let source =
            |row: usize| stencil_source(&stencil, inflow.row(row)).filter(|&slot| slot < goal);
        let is_regular = |row: usize| source(row).is_some_and(|slot| slot == row || row >= slots);
        let mut irregular_slots = Rows::new();
        for slot in 0..slots {
            irregular_slots.push((!is_regular(slot)).then_some((slot as u32, ())));
        }
        let mut instant_sources = Rows::new();
        for instant in 0..instant_count {
            instant_sources.push(source(slots + instant).map(|slot| (instant as u32, slot as u32)));
        }
        let reaches = Reaches::new(
            goal,
            instant_count,
            &inflow,
            outflow.iter().map(|&(to, from, _)| (from as usize, to)),
        );
        let irregular_row = |row: usize| if is_regular(row) { &[] } else { inflow.row(row) };
        let inflow = Gather::new((0..slots + instant_count).map(irregular_row));
        let outflow = Rows::gathered(slots, outflow.into_iter());
        let outflow = Gather::new((0..slots).map(|slot| outflow.row(slot)));
        Ok(Self {
            places,
            slots,
            stencil,
            inflow,
            irregular_slots,
            instant_sources,
            instants,
            reaches,
            outflow,
        })
    }

    /// All of `amount` in one state. From an instant state, the first step is the rest of a turn.
    pub fn start(&self, state: usize, amount: T) -> Mass<T> {
        let zeros = |len: usize| vec![T::zero(); len];
        let mut mass = Mass {
            slots: zeros(self.slots),
            spare: zeros(self.slots),
            instants: zeros(self.instants.states.len()),
            sums: Default::default(),
            window: self.everywhere(),
        };
        match self.places[state] {
            Place::Slot(slot) => mass.slots[slot] = amount,
            Place::Instant(instant) => mass.instants[instant] = amount,
        }
        mass
    }

    pub fn step(&self, mass: &mut Mass<T>) {
        let Mass {
            slots: before,
            spare: after,
            instants,
            sums: [inflow_sums, outflow_sums],
            window,
        } = mass;
        // The goal and the trap are in every window.
        let live_slots = [window.slots.clone(), self.slots - 2..self.slots];
        self.inflow.prepare(before, window.slots.clone(), inflow_sums);
        convolve(&self.stencil, before, after, window.slots.clone());
        for &(instant, slot) in self.instant_sources.within(&window.instants) {
            instants[instant as usize] += after[slot as usize];
        }
        let rows = self.slots + window.instants.start..self.slots + window.instants.end;
        self.inflow.add_rows(&rows, before, inflow_sums, &mut instants[window.instants.clone()]);
        for slots in &live_slots {
            for &(slot, ()) in self.irregular_slots.within(slots) {
                after[slot as usize] = T::zero();
            }
            self.inflow.add_rows(slots, before, inflow_sums, &mut after[slots.clone()]);
        }
        if let Some(factors) = &self.instants.factors {
            factors.flow(&self.instants.chain, instants);
        }
        self.outflow.prepare(instants, window.instants.clone(), outflow_sums);
        for slots in &live_slots {
            self.outflow.add_rows(slots, instants, outflow_sums, &mut after[slots.clone()]);
        }
        instants[window.instants.clone()].fill(T::zero());
        std::mem::swap(before, after);
    }

    fn everywhere(&self) -> Window {
        Window { slots: PADDING..self.slots - 2, instants: 0..self.instants.states.len() }
    }

    /// Spares the next so many steps, and no more, the states that the mass cannot reach in them.
    /// On a long board, or late in a long game, that is most of them.
    pub fn narrow(&self, mass: &mut Mass<T>, turns: usize) {
        if self.instants.factors.is_some() {
            return;
        }
        let timed = &mass.slots[..self.slots - 2];
        let first = timed.iter().position(|mass| !mass.is_zero());
        let last = timed.iter().rposition(|mass| !mass.is_zero());
        let Some((first, last)) = first.zip(last) else { return };
        // The stencil gives an instant state's inflow at a slot that may lie a little further on.
        let mut window = self.reaches.within(first..last + 1, turns);
        window.slots.end = (window.slots.end + PADDING).min(timed.len());
        if window != mass.window {
            mass.spare.fill(T::zero());
            mass.sums = Default::default();
            mass.window = window;
        }
    }

    /// About how many edges one step crosses.
    pub fn cost(&self) -> usize {
        self.slots * self.stencil.len()
            + self.inflow.cost()
            + self.outflow.cost()
            + self.instants.chain.edge_count()
    }

    /// The mass in a state; an instant state holds none between turns.
    pub fn mass_in(&self, mass: &Mass<T>, state: usize) -> T {
        self.slot(state).map_or(T::zero(), |slot| mass.slots[slot])
    }

    pub(super) fn slot(&self, state: usize) -> Option<usize> {
        match self.places[state] {
            Place::Slot(slot) => Some(slot),
            Place::Instant(_) => None,
        }
    }

    /// A value for each timed state, laid out like [`Mass::slots`].
    pub(super) fn by_slot(&self, value: impl Fn(usize) -> T) -> Vec<T> {
        let mut values = vec![T::zero(); self.slots];
        for state in 0..self.places.len() {
            if let Some(slot) = self.slot(state) {
                values[slot] = value(state);
            }
        }
        values
    }
}
