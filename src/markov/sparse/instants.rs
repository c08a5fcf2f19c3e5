//! The part of a chain that lies within a turn.

use super::EliminationPlan;
use super::factors::Factors;
use crate::error::Result;
use crate::markov::{Exits, Network, Scalar, Wide};
use crate::progress::Stage;

pub(super) struct Instants<T> {
    /// The instant states, in order.
    pub states: Vec<usize>,
    /// The chain between them alone. Whatever ends the turn is its goal.
    pub chain: Network<T>,
    /// `None` if no instant state leads to another.
    pub factors: Option<Factors<T>>,
}

impl<T: Scalar> Instants<T> {
    pub fn of(network: &Network<T>, stage: Stage) -> Result<Self> {
        let states: Vec<usize> =
            (0..network.len()).filter(|&state| !network.is_timed(state)).collect();
        let mut chain = Network::new();
        for &state in &states {
            let mut inner = Vec::new();
            let mut leaving = network.exits(state).goal + network.exits(state).trap;
            for &(to, weight) in network.edges(state) {
                match states.binary_search(&(to as usize)) {
                    Ok(place) => inner.push((place as u32, weight)),
                    Err(_) => leaving += weight,
                }
            }
            chain.push(inner, Exits { goal: leaving, ..Exits::none() });
        }
        let factorise = || Factors::new(&chain, &EliminationPlan::complete(&chain), stage.quiet());
        let factors = (chain.edge_count() > 0).then(factorise).transpose()?;
        Ok(Self { states, chain, factors })
    }
}

impl Instants<f64> {
    /// An elimination in doubles raises the tiniest chances. If it may have, this does it in wide numbers.
    pub fn restore_tiny_chances(&mut self, stage: Stage) -> Result<()> {
        if self.factors.as_ref().is_some_and(|factors| !factors.are_trusted()) {
            let plan = EliminationPlan::complete(&self.chain);
            let wide = Factors::new(&self.chain.map(Wide::from), &plan, stage.quiet())?;
            self.factors = Some(wide.map(Wide::to_f64));
        }
        Ok(())
    }
}
