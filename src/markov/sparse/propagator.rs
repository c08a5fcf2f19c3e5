//! Steps a chain until the rest of its [`HittingTime`] is negligible or follows a rule.

use std::sync::{Arc, OnceLock};

use nalgebra::{DMatrix, DVector, DVectorView};
use num_traits::Zero;

use super::stepper::Mass;
use super::{Factorised, Stepper};
use crate::error::Result;
use crate::markov::distribution::{
    DROPPED, LONGEST_MEAN, NEGLIGIBLE, Powers, SCALE, TURNS_PER_CHECK, Tail,
};
use crate::markov::{HittingTime, Wide};
use crate::once::get_or_try;
use crate::progress::Stage;

/// How nearly a distribution must keep its shape to count as settled.
const SETTLED: f64 = 1e-12;
/// A settled distribution's centre moves less than this part of the board between checks.
const STILL: f64 = 1e-9;

/// A chain that does not settle is stepped at least this far, and at most that far.
const FEWEST_TURNS: usize = 100_000;
const MOST_TURNS: usize = 1_500_000;
/// In edges crossed: what is always worth stepping, and what is too much.
const CHEAP_STEPPING: f64 = 1e7;
const MOST_STEPPING: f64 = 1e11;

pub(super) struct Propagator {
    stepper: Stepper<f64>,
    finish: Vec<f64>,
    /// The same, times how far along the states each is.
    finish_by_place: Vec<f64>,
    turns_left: Vec<f64>,
    trapped: Vec<Wide>,
    /// The timed states that mass can enter, and the most turns left from any of them.
    entered: Vec<usize>,
    longest_mean: f64,
    powers: OnceLock<Arc<Powers>>,
}

fn is_same_hazard(one: f64, other: f64) -> bool {
    one.max(other) <= 1.0 / LONGEST_MEAN || (one / other - 1.0).abs() < SETTLED
}

fn weighed(mass: &Mass<f64>, values: &[f64]) -> f64 {
    DVectorView::from(mass.slots.as_slice()).dot(&DVectorView::from(values)) / SCALE
}

impl Propagator {
    pub fn new(solution: &Factorised<Wide>, stage: Stage) -> Result<Self> {
        let network = &solution.network;
        let stepper = Stepper::in_full_range(&network.map(Wide::to_f64), stage)?;
        let finish = stepper.by_slot(|state| solution.finish[state].to_f64());
        let finish_by_place = stepper
            .by_slot(|state| solution.finish[state].to_f64() * state as f64 / network.len() as f64);
        let turns_left = stepper.by_slot(|state| solution.turns_left[state].to_f64().min(1e200));
        let mut is_entered = vec![false; network.len()];
        for state in 0..network.len() {
            for &(to, _) in network.edges(state) {
                is_entered[to as usize] = true;
            }
        }
        let entered: Vec<usize> = (0..network.len())
            .filter(|&state| is_entered[state] && network.is_timed(state))
            .collect();
        let longest_mean =
            entered.iter().map(|&state| solution.turns_left[state].to_f64()).fold(1.0, f64::max);
        Ok(Self {
            stepper,
            finish,
            finish_by_place,
            turns_left,
            trapped: solution.trapped(),
            entered,
            longest_mean,
            powers: OnceLock::new(),
        })
    }

    /// The turns from `start`. Even a negligible tail is followed as far as the turn `horizon`.
    pub fn hitting_time(
        &self,
        solution: &Factorised<Wide>,
        start: usize,
        horizon: f64,
        stage: Stage,
    ) -> Result<HittingTime> {
        let finish = solution.finish[start].to_f64();
        let mean = solution.turns_left[start].to_f64();
        let step_cost = (self.stepper.cost().min(solution.network.edge_count()) + 100) as f64;
        let squaring_cost =
            Powers::cost(self.entered.len(), self.longest_mean).filter(|_| mean < LONGEST_MEAN);
        let budget = if mean < LONGEST_MEAN {
            squaring_cost.map_or(MOST_STEPPING, |cost| cost / 4.0)
        } else {
            0.0
        };
        let most_turns = ((budget / step_cost) as usize).clamp(FEWEST_TURNS, MOST_TURNS);
        let mut settling_turn = (CHEAP_STEPPING / step_cost) as usize;
        let mut mass = self.stepper.start(start, SCALE);
        let mut arrivals = vec![0.0];
        let mut last_hazard = 0.0;
        let mut last_centre = 0.0;
        let mut checks = Vec::new();
        let tail = loop {
            self.step_to_next_check(&mut mass, &mut arrivals);
            let turn = arrivals.len() - 1;
            let later = weighed(&mass, &self.finish);
            checks.push(later);
            let is_negligible = || {
                later <= NEGLIGIBLE * finish
                    && weighed(&mass, &self.turns_left) <= NEGLIGIBLE * mean.min(1e200)
            };
            if later < f64::MIN_POSITIVE || (turn as f64 >= horizon && is_negligible()) {
                break Tail::Ended;
            }
            let hazard = arrivals[turn] / later;
            if turn >= settling_turn && is_same_hazard(hazard, last_hazard) {
                // The proof costs a solve, which a mass that is plainly drifting is spared.
                let centre = weighed(&mass, &self.finish_by_place) / later;
                if (centre - last_centre).abs() < STILL {
                    if let Some(hazard) = self.settled_hazard(solution, &mass, hazard) {
                        break Tail::Geometric { hazard };
                    }
                    settling_turn = turn + turn / 4;
                }
                last_centre = centre;
            }
            if turn >= most_turns && squaring_cost.is_some() {
                break self.squared_tail(solution, &mass, &arrivals, stage)?;
            }
            if turn >= most_turns {
                break Tail::Unknown;
            }
            last_hazard = hazard;
            let part_gone = (later / finish).ln() / NEGLIGIBLE.ln();
            stage.report(part_gone.max(turn as f64 / most_turns as f64))?;
        };
        Ok(HittingTime::new(&arrivals, &checks, tail, finish, self.trapped[start].to_f64()))
    }

    fn step_to_next_check(&self, mass: &mut Mass<f64>, arrivals: &mut Vec<f64>) {
        for _ in 0..TURNS_PER_CHECK {
            self.stepper.step(mass);
            arrivals.push(mass.arrived() / SCALE);
        }
        mass.drop_below(DROPPED);
        self.stepper.narrow(mass, TURNS_PER_CHECK);
    }

    /// The hazard of a mass that keeps its shape for good.
    ///
    /// Comparing two turns cannot show that when mass leaks at 1e-31 a turn. But such a mass is
    /// also proportional to its expected visits, and those are accurate at any scale.
    /// `odds` is the last turn's arrivals over what is left to finish.
    fn settled_hazard(
        &self,
        solution: &Factorised<Wide>,
        mass: &Mass<f64>,
        odds: f64,
    ) -> Option<f64> {
        let states = 0..solution.network.len();
        let now: Vec<Wide> =
            states.clone().map(|state| self.stepper.mass_in(mass, state).into()).collect();
        let flow = solution.flow(now.clone());
        let left = states
            .clone()
            .fold(Wide::zero(), |sum, state| sum + now[state] * solution.finish[state]);
        let hazard = left / solution.over_turns(&flow, &solution.finish);
        let keeps_shape = states.into_iter().all(|state| {
            let visits = flow[state] * solution.network.exits(state).turns;
            visits * hazard
                <= now[state] * Wide::from(1.0 + SETTLED) + Wide::from(DROPPED / SETTLED)
        });
        let hazard = hazard.to_f64();
        (keeps_shape && is_same_hazard(odds * (1.0 - hazard), hazard)).then_some(hazard)
    }

    fn squared_tail(
        &self,
        solution: &Factorised<Wide>,
        mass: &Mass<f64>,
        arrivals: &[f64],
        stage: Stage,
    ) -> Result<Tail> {
        let powers = get_or_try(&self.powers, || {
            let finish = self.entered.iter().map(|&state| solution.finish[state].to_f64());
            let finish = DVector::from_iterator(self.entered.len(), finish);
            Powers::new(self.one_turn(), &finish, self.longest_mean, stage).map(Arc::new)
        })?;
        Ok(Tail::squared(powers, self.entered_part(mass).map(|mass| mass / SCALE), arrivals))
    }

    fn entered_part(&self, mass: &Mass<f64>) -> impl Iterator<Item = f64> {
        self.entered.iter().map(|&state| self.stepper.mass_in(mass, state))
    }

    /// A row for each entered state: where it is a turn later, with the goal and the trap last.
    fn one_turn(&self) -> DMatrix<f64> {
        let row = |&state: &usize| {
            let mut mass = self.stepper.start(state, 1.0);
            self.stepper.step(&mut mass);
            self.entered_part(&mass).chain([mass.arrived(), mass.trapped()]).collect::<Vec<f64>>()
        };
        let count = self.entered.len();
        DMatrix::from_row_iterator(count, count + 2, self.entered.iter().flat_map(row))
    }
}
