//! Moves a value back by one turn: from what each state is worth after a turn, what each is worth
//! before it. Where [`Stepper`](super::Stepper) follows one start, this serves every start at once.

use super::instants::Instants;
use super::stencil::convolve;
use crate::error::Result;
use crate::inlined::zip;
use crate::markov::Network;
use crate::markov::network::dot;
use crate::progress::Stage;

/// What it is worth to leave the network.
#[derive(Clone, Copy)]
pub(crate) struct Endings {
    pub goal: f64,
    pub trap: f64,
}

pub(crate) struct BackwardStepper {
    network: Network<f64>,
    timed_states: Vec<usize>,
    /// Where the first edge of each timed state leads. The edges of a *regular* state lead to its own
    /// landing and those of the next few, by `stencil`, so that all of them are one convolution.
    landings: Vec<usize>,
    stencil: Vec<(usize, f64)>,
    irregular_states: Vec<usize>,
    instants: Instants<f64>,
    instant_weights: Vec<f64>,
}

impl BackwardStepper {
    pub fn new(weights: &Network<u64>, stage: Stage) -> Result<Self> {
        let network = weights.map(|weight| weight as f64);
        let timed_states: Vec<usize> =
            (0..network.len()).filter(|&state| network.is_timed(state)).collect();
        let instants = Instants::of(&network, stage)?;
        let landing =
            |&state: &usize| network.edges(state).first().map_or(state, |edge| edge.0 as usize);
        let landings: Vec<usize> = timed_states.iter().map(landing).collect();
        let chances_of = |state: usize| {
            let weight = network.exits(state).turns;
            network.edges(state).iter().map(move |edge| edge.1 / weight)
        };
        let chances: Vec<f64> = timed_states
            .get(timed_states.len() / 3)
            .into_iter()
            .flat_map(|&state| chances_of(state))
            .collect();
        let is_regular = |place: usize, state: usize| {
            let exits = network.exits(state);
            let targets = network.edges(state).iter().map(|edge| edge.0 as usize);
            exits.goal + exits.trap == 0.0
                && chances_of(state).eq(chances.iter().copied())
                && targets.eq(landings[place..].iter().copied().take(chances.len()))
        };
        let irregular = timed_states
            .iter()
            .copied()
            .enumerate()
            .filter(|&(place, state)| !is_regular(place, state));
        let irregular_states = irregular.map(|(_, state)| state).collect();
        let instant_weights = instants.states.iter().map(|&state| network.weight(state)).collect();
        // A stencil reaches back, so a state's sum comes out at the last of its landings.
        let stencil = chances.into_iter().rev().enumerate().collect();
        Ok(Self {
            network,
            timed_states,
            landings,
            stencil,
            irregular_states,
            instants,
            instant_weights,
        })
    }

    /// Only the timed states' values are read. For an instant state, the turn is the rest of one.
    pub fn step(&self, values: &mut [f64], endings: Endings) {
        self.finish_the_turn(values, endings);
        let landed: Vec<f64> = self.landings.iter().map(|&state| values[state]).collect();
        let reach = self.stencil.len().saturating_sub(1);
        let mut sums = vec![0.0; landed.len() + reach];
        convolve(&self.stencil, &landed, &mut sums, reach.min(landed.len())..landed.len());
        let mean = |&state: &usize| {
            self.weighted(state, values, endings) / self.network.exits(state).turns
        };
        let irregular: Vec<f64> = self.irregular_states.iter().map(mean).collect();
        for (states, means) in
            [(&self.timed_states, &sums[reach..]), (&self.irregular_states, &irregular[..])]
        {
            for (&state, &mean) in zip(states, means) {
                // Products of these must not be subnormal, which is a hundred times slower.
                values[state] = if mean < 1e-40 { 0.0 } else { mean };
            }
        }
    }

    /// The value of each way out of a state, times its weight.
    #[inline(always)]
    fn weighted(&self, state: usize, values: &[f64], endings: Endings) -> f64 {
        let exits = self.network.exits(state);
        dot(self.network.edges(state), values)
            + exits.goal * endings.goal
            + exits.trap * endings.trap
    }

    /// Gives the instant states their values, from those of the timed ones.
    fn finish_the_turn(&self, values: &mut [f64], endings: Endings) {
        let Instants { states, chain, factors } = &self.instants;
        let Some(factors) = factors else {
            for (&state, weight) in states.iter().zip(&self.instant_weights) {
                values[state] = self.weighted(state, values, endings) / weight;
            }
            return;
        };
        for &state in states {
            values[state] = 0.0;
        }
        let totals = factors.totals(chain, |place| self.weighted(states[place], values, endings));
        for (&state, total) in states.iter().zip(totals) {
            values[state] = total;
        }
    }
}
