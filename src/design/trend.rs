//! What a new jump would do to a race's length and to the chance of a late finish, to first order.
//!
//! With S(t) the chance that one piece is still going after turn t, and K players, the mean rounds
//! are Σ S(t)^K, and the chance of going past turn T is S(T)^K. Let λ[t, a] be the landings on `a` in
//! turn t, and W[t, b] what a piece that rests on `b` after it adds to either figure. Then
//!
//! ```text
//! the change from a jump a→b ≈ Σ λ[t, a] (W[t, b] − W[t, a])
//! ```
//!
//! One pass forward gives λ, and one back gives W. It is only a guide: a full solve judges a board.

use nalgebra::DMatrix;

use super::judge::Figures;
use super::request::DesignOptions;
use crate::analysis::GameChain;
use crate::board::Jump;
use crate::error::Result;
use crate::markov::{BackwardStepper, Endings, Stepper};
use crate::progress::{Progress, Stage};
use crate::rules::{Game, Step, as_double};

/// The passes stop where this part of the races is left.
const LEFT_OVER: f64 = 1e-6;
/// In turns times edges. Beyond this, steps without a guide get further in the same time.
const MOST_STEPS: usize = 10_000_000;

/// Each matrix has a row for each turn from 1, and a column for each square.
pub(super) struct Trend {
    landings: DMatrix<f64>,
    rounds: Measure,
    lateness: Option<Measure>,
}

struct Measure {
    now: f64,
    worth: DMatrix<f64>,
}

impl Trend {
    /// `None` if games are too long, or may not end.
    pub fn new(game: &Game, options: &DesignOptions, progress: &Progress) -> Result<Option<Self>> {
        let base = GameChain::new(game, progress)?;
        let stage = progress.stage("").quiet();
        let players = options.players as i32;
        let deadline = options.finish_by.map(|(turn, _)| turn as usize);
        let Some((landings, going)) = forward(&base, players, stage)? else { return Ok(None) };
        let backward_stepper = BackwardStepper::new(&base.chain.weights, stage)?;
        let measure = |counts: &dyn Fn(usize) -> bool| {
            let mut now = 0.0;
            let mut slopes = vec![0.0; going.len()];
            for turn in (0..going.len()).filter(|&turn| counts(turn)) {
                now += going[turn].powi(players);
                slopes[turn] = f64::from(players) * going[turn].powi(players - 1);
            }
            Measure { now, worth: backward(&base, &backward_stepper, &slopes[1..]) }
        };
        let lateness = deadline.map(|deadline| measure(&|turn| turn == deadline));
        Ok(Some(Self { landings, rounds: measure(&|_| true), lateness }))
    }

    /// With this jump from a plain square, or with none. `returns` scales its landings, for the
    /// way that it brings a piece back to its start more often or less.
    pub fn figures(&self, added: Option<Jump>, returns: f64, options: &DesignOptions) -> Figures {
        let change = |measure: &Measure| {
            let Some(Jump { from, to }) = added else { return 0.0 };
            let worth = |square: usize| {
                self.landings.column(from.index()).dot(&measure.worth.column(square))
            };
            returns * (worth(to.index()) - worth(from.index()))
        };
        // Taken as a factor, a change cannot make a figure negative.
        let changed =
            |measure: &Measure| measure.now * (change(measure) / measure.now.max(LEFT_OVER)).exp();
        let rounds = changed(&self.rounds);
        let players = options.players as f64;
        let mut figures = Figures::new(rounds, players * rounds - (players - 1.0) / 2.0, options);
        figures.finish_chance = self.lateness.as_ref().map(|lateness| 1.0 - changed(lateness));
        figures
    }
}

/// The landings of each turn's first roll, and S(t) from t = 0.
fn forward(
    base: &GameChain,
    players: i32,
    stage: Stage,
) -> Result<Option<(DMatrix<f64>, Vec<f64>)>> {
    let GameChain { graph, chain, .. } = base;
    let Some(start) = base.start_node().filter(|_| graph.always_finishes(graph.start())) else {
        return Ok(None);
    };
    let timed: Vec<(usize, usize)> =
        chain.nodes().filter(|&(_, state)| graph.is_between_turns(state)).collect();
    let mut first_rolls = Vec::new();
    for &(node, state) in &timed {
        let total = Step::total_weight(graph.steps(state));
        let landing = |step: &Step| {
            Some((node, step.event.landing()?.index(), as_double(step.weight, total)))
        };
        first_rolls.extend(graph.steps(state).iter().filter_map(landing));
    }
    let stepper = Stepper::new(&chain.weights.map(|weight| weight as f64), stage)?;
    let squares = graph.goal() + 1;
    let mut mass = stepper.start(start, 1.0);
    let mut landings = Vec::new();
    let mut going = vec![1.0_f64];
    while going[going.len() - 1].powi(players) > LEFT_OVER {
        stage.check()?;
        if going.len() * chain.weights.edge_count().max(squares) > MOST_STEPS {
            return Ok(None);
        }
        let turn = landings.len();
        landings.resize(turn + squares, 0.0);
        for &(node, square, chance) in &first_rolls {
            landings[turn + square] += chance * stepper.mass_in(&mass, node);
        }
        stepper.step(&mut mass);
        mass.drop_below(1e-100);
        going.push(timed.iter().map(|&(node, _)| stepper.mass_in(&mass, node)).sum());
    }
    Ok(Some((DMatrix::from_row_slice(going.len() - 1, squares, &landings), going)))
}

/// W, where a piece that is still going after turn t + 1 adds `slopes[t]`.
fn backward(base: &GameChain, backward_stepper: &BackwardStepper, slopes: &[f64]) -> DMatrix<f64> {
    let mut worth = DMatrix::zeros(slopes.len(), base.graph.goal() + 1);
    let mut values = vec![0.0; base.chain.weights.len()];
    let last = slopes.iter().rposition(|&slope| slope > 0.0).map_or(0, |turn| turn + 1);
    for turn in (0..last).rev() {
        backward_stepper.step(&mut values, Endings { goal: 0.0, trap: 0.0 });
        for value in values.iter_mut() {
            *value += slopes[turn];
        }
        for square in 0..base.graph.goal() {
            worth[(turn, square)] = base.chain.node(square).map_or(0.0, |node| values[node]);
        }
    }
    worth
}
