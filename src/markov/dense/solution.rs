//! The textbook method's answers.

use std::sync::{Arc, OnceLock};

use nalgebra::{DMatrix, DVector};

use super::censored::{Censored, Place};
use super::textbook::{AbsorbingChain, chance_of_any};
use crate::error::Result;
use crate::markov::distribution::{
    DROPPED, FEWEST_ARRIVALS, NEGLIGIBLE, Powers, SCALE, TURNS_PER_CHECK, Tail,
};
use crate::markov::solution::LONG_GAME;
use crate::markov::{Group, HittingTime, Network, Solution, Wide, is_trusted};
use crate::once::get_or_try;
use crate::progress::Stage;

/// Past this many multiplications, squaring takes over from stepping. Stepping is a little more
/// accurate, and squaring far quicker.
const MOST_STEPPING: f64 = 1e9;
const MOST_TURNS: usize = 100_000;

/// The columns of R.
const GOAL: usize = 0;
const TRAP: usize = 1;

pub(crate) struct DenseSolution {
    /// One step between the network's states, then the goal, then the trap if there is one.
    steps: DMatrix<f64>,
    weights: Vec<f64>,
    /// The same with the instant states hidden, so that one step is one turn.
    turns: Censored,
    chain: AbsorbingChain,
    /// From each timed state: the mean turns, the chance of each ending, and the expected visits
    /// to each instant state.
    means: DVector<f64>,
    endings: DMatrix<f64>,
    instant_visits: DMatrix<f64>,
    powers: OnceLock<Arc<Powers>>,
}

fn step_matrix(network: &Network<f64>) -> DMatrix<f64> {
    let states = network.len();
    let has_trap = (0..states).any(|state| network.exits(state).trap > 0.0);
    let size = states + 1 + usize::from(has_trap);
    let mut steps = DMatrix::identity(size, size);
    for state in 0..states {
        let mut row = steps.row_mut(state);
        row[state] = 0.0;
        for &(to, weight) in network.edges(state) {
            row[to as usize] += weight;
        }
        row[states + GOAL] = network.exits(state).goal;
        if has_trap {
            row[states + TRAP] = network.exits(state).trap;
        }
        row /= network.weight(state);
    }
    steps
}

impl DenseSolution {
    /// `None` if some figure is too near the end of a double's range to be trusted.
    pub fn new(weights: &Network<u64>, stage: Stage) -> Result<Option<Self>> {
        let network = weights.map(|weight| weight as f64);
        let states = network.len();
        let steps = step_matrix(&network);
        let turns =
            Censored::new(&steps, |state| state >= states || network.is_timed(state), stage)?;
        let timed = (0..states).filter(|&state| network.is_timed(state)).count();
        let chain = AbsorbingChain::new(&turns.p, timed, stage)?;
        let instant_visits = chain.expected_counts(&turns.visits_between.rows(0, timed).into());
        let solution = Self {
            weights: (0..states).map(|state| network.weight(state)).collect(),
            means: chain.mean_steps(),
            endings: chain.absorption(),
            powers: OnceLock::new(),
            steps,
            turns,
            chain,
            instant_visits,
        };
        let figures = [&solution.chain.n, &solution.endings, &solution.instant_visits];
        let is_sound = figures.into_iter().flatten().all(|&figure| is_trusted(figure));
        Ok(is_sound.then_some(solution))
    }

    pub fn textbook(&self) -> &AbsorbingChain {
        &self.chain
    }

    /// A timed state's row and column in its matrices.
    pub fn row_of(&self, state: usize) -> usize {
        self.turns.number(state)
    }

    fn timed(&self) -> usize {
        self.means.len()
    }

    /// The most turns left from any state.
    fn longest_mean(&self) -> f64 {
        self.means.iter().copied().fold(1.0, f64::max)
    }

    /// About how many multiplications the distribution would take, going by another solution.
    pub fn stepping_cost(weights: &Network<u64>, solved: &impl Solution) -> f64 {
        let timed = || (0..weights.len()).filter(|&state| weights.is_timed(state));
        let longest_mean =
            timed().map(|state| solved.turns_left(state).to_f64()).fold(1.0, f64::max);
        -NEGLIGIBLE.ln() * longest_mean * timed().count().pow(2) as f64
    }

    /// The chance of ending in the goal or the trap, from any state.
    fn ending(&self, state: usize, ending: usize) -> f64 {
        if ending >= self.endings.ncols() {
            return 0.0;
        }
        let next = self.turns.next_kept(state);
        next.rows(0, self.timed()).dot(&self.endings.column(ending)) + next[self.timed() + ending]
    }

    /// The chance of a visit to one instant state.
    fn visit_chance(&self, start: usize, state: usize) -> f64 {
        let instant = self.turns.number(state);
        let visits = self.instant_visits.column(instant);
        let this_turn = self.turns.visits_within[(instant, instant)];
        let later_turns = self.turns.next_kept(state).rows(0, self.timed()).dot(&visits);
        chance_of_any(visits[self.turns.number(start)], this_turn + later_turns)
    }

    /// The chance of a visit to each group: that of being absorbed there, if its states absorbed.
    fn chances_of_absorption(
        &self,
        start: usize,
        groups: &[Group],
        stage: Stage,
    ) -> Result<Vec<f64>> {
        let states = self.weights.len();
        let mut is_watched: Vec<bool> =
            (0..self.steps.nrows()).map(|state| state >= states).collect();
        is_watched[start] = true;
        for member in groups.iter().flatten() {
            is_watched[member.state] = true;
        }
        // Leaving out every other state first makes each group's own solve small.
        let watched = Censored::new(&self.steps, |state| is_watched[state], stage)?;
        let chance = |group: &Group| {
            let members: Vec<usize> =
                group.iter().map(|member| watched.number(member.state)).collect();
            let absorbs =
                |number: usize| members.contains(&number) || number >= watched.number(states);
            let stopped = Censored::new(&watched.p, absorbs, stage)?;
            Ok(stopped.next_kept(watched.number(start)).rows(0, members.len()).sum())
        };
        groups.iter().map(chance).collect()
    }

    fn squared_tail(&self, mass: &DVector<f64>, arrivals: &[f64], stage: Stage) -> Result<Tail> {
        if Powers::cost(self.timed(), self.longest_mean()).is_none() {
            return Ok(Tail::Unknown);
        }
        let powers = get_or_try(&self.powers, || {
            let one_turn = self.turns.p.rows(0, self.timed()).into();
            let finish = self.endings.column(GOAL).into();
            Powers::new(one_turn, &finish, self.longest_mean(), stage).map(Arc::new)
        })?;
        Ok(Tail::squared(powers, mass.iter().map(|mass| mass / SCALE), arrivals))
    }
}

impl Solution for DenseSolution {
    fn turns_left(&self, state: usize) -> Wide {
        Wide::from(match self.turns.places[state] {
            Place::Kept(timed) => self.means[timed],
            Place::Hidden(_) => self.turns.next_kept(state).rows(0, self.timed()).dot(&self.means),
        })
    }

    fn finish(&self, state: usize) -> Wide {
        let can_be_trapped = self.ending(state, TRAP) > 0.0;
        Wide::from(if can_be_trapped { self.ending(state, GOAL) } else { 1.0 })
    }

    /// The start must be timed. Its row of N holds the visits.
    fn flow_from(&self, start: usize) -> Vec<Wide> {
        let start = self.turns.number(start);
        let visits = self.turns.places.iter().map(|&place| match place {
            Place::Kept(timed) => self.chain.n[(start, timed)],
            Place::Hidden(instant) => self.instant_visits[(start, instant)],
        });
        self.weights
            .iter()
            .zip(visits)
            .map(|(weight, visits)| Wide::from(visits / weight))
            .collect()
    }

    fn variance(&self, start: usize, _: &[Wide]) -> Wide {
        let start = self.turns.number(start);
        let mean = self.means[start];
        Wide::from(if mean > LONG_GAME {
            2.0 * self.chain.triangular_moment()[start] - mean - mean * mean
        } else {
            self.chain.variance_of_steps()[start]
        })
    }

    fn hitting_time(&self, start: usize, horizon: f64, stage: Stage) -> Result<HittingTime> {
        let finish = self.finish(start).to_f64();
        let mean = self.turns_left(start).to_f64();
        let affordable = MOST_STEPPING / self.chain.q.len() as f64;
        let most_turns = (affordable as usize).clamp(FEWEST_ARRIVALS, MOST_TURNS);

        let after_one_turn = self.turns.next_kept(start);
        let mut arrivals = vec![0.0, after_one_turn[self.timed() + GOAL]];
        let mut mass = after_one_turn.rows(0, self.timed()) * SCALE;
        let mut checks = Vec::new();
        let tail = loop {
            for _ in 0..TURNS_PER_CHECK {
                arrivals.push(self.chain.step(&mut mass) / SCALE);
            }
            mass.apply(|mass| *mass = if *mass < DROPPED { 0.0 } else { *mass });
            let turn = arrivals.len() - 1;
            let later = self.endings.column(GOAL).dot(&mass) / SCALE;
            checks.push(later);
            let is_negligible =
                later <= NEGLIGIBLE * finish && self.means.dot(&mass) / SCALE <= NEGLIGIBLE * mean;
            if later < f64::MIN_POSITIVE || (is_negligible && turn as f64 >= horizon) {
                break Tail::Ended;
            }
            if turn >= most_turns {
                break self.squared_tail(&mass, &arrivals, stage)?;
            }
            let part_gone = (later / finish).ln() / NEGLIGIBLE.ln();
            stage.report(part_gone.max(turn as f64 / most_turns as f64))?;
        };
        Ok(HittingTime::new(&arrivals, &checks, tail, finish, self.ending(start, TRAP)))
    }

    fn visit_chances(
        &self,
        start: usize,
        groups: &[Group],
        stage: Stage,
    ) -> Result<Option<Vec<Wide>>> {
        let chances = if groups.iter().all(|group| group.len() == 1) {
            groups.iter().map(|group| self.visit_chance(start, group[0].state)).collect()
        } else {
            self.chances_of_absorption(start, groups, stage)?
        };
        Ok(Some(chances.into_iter().map(Wide::from).collect()))
    }
}
