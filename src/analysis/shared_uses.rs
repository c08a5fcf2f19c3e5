//! Each jump's uses by all players together, where they do not interact.
//!
//! A piece plays its turn t if no other has won by then. So weight where a lone piece stands before
//! each turn by that chance, add up over turns and seats, and play one turn from the sum.

use std::collections::BTreeMap;

use nalgebra::{DVector, DVectorView};

use super::{Positions, Solved, chance_of_an_end, within_limits};
use crate::error::Result;
use crate::markov::HittingTime;
use crate::order::inserted;
use crate::rules::{Graph, State, Step, as_double};

/// What is left out is less than this part of the turns.
const NEGLIGIBLE: f64 = 1e-14;
/// Turns times states: the work allowed beyond that of the one-player distribution.
const SPARE_STEPS: usize = 30_000_000;
/// What a turn costs beyond its states, counted in states.
const TURN_OVERHEAD: usize = 20;
/// A check costs about a turn, so more of them would save less than they took.
const TURNS_PER_CHECK: usize = 16;
const MOST_STEPS_IN_A_TURN: usize = 30_000_000;

/// Where a piece begins its turns in a race, summed over turns and seats.
struct Starts {
    states: Vec<State>,
    /// While another piece can still win.
    in_company: Vec<f64>,
    /// While all the others are trapped, so that the game is drawn as soon as this one is.
    last_hope: Vec<f64>,
}

/// The chances that one piece can still finish, and that it never will.
#[derive(Clone, Copy)]
struct Fate {
    free: f64,
    trapped: f64,
}

/// For each of the board's features; `None` if games are too long to follow.
pub(super) fn uses(
    solved: &Solved,
    length: &HittingTime,
    players: usize,
) -> Result<Option<Vec<f64>>> {
    let board = solved.game().board();
    if board.jumps().is_empty() {
        return Ok(Some(vec![0.0; board.features().len()]));
    }
    let graph = &solved.base.graph;
    let Some(Some(starts)) = within_limits(starts(solved, length, players))? else {
        return Ok(None);
    };
    let flows = [(&starts.in_company, false), (&starts.last_hope, true)]
        .map(|(masses, stops)| flow_in_a_turn(graph, &starts.states, masses, stops));
    let [Some(in_company), Some(last_hope)] = flows else { return Ok(None) };
    let mut uses = vec![0.0; board.features().len()];
    for state in graph.states() {
        if let Some(feature) = graph.feature_used(state, board) {
            uses[feature] += in_company[state] + last_hope[state];
        }
    }
    Ok(Some(uses))
}

fn starts(solved: &Solved, length: &HittingTime, players: usize) -> Result<Option<Starts>> {
    let graph = &solved.base.graph;
    let stage = solved.progress.stage("Counting the race's jumps");
    let positions = Positions::new(graph, stage)?;
    let mut piece = positions.start(graph.start());
    let states = &positions.states;
    let marks = |is_free: bool| {
        let marks = states.iter().map(|&state| f64::from(graph.can_finish(state) == is_free));
        DVector::from_iterator(states.len(), marks)
    };
    let [free, trapped] = [true, false].map(marks);
    let fate = |mass: &[f64]| {
        let mass = DVectorView::from(mass);
        Fate { free: free.dot(&mass), trapped: trapped.dot(&mass) }
    };
    let turns_left = |&state: &State| solved.turns_until_stopped(state).to_f64().min(1e300);
    let turns_left = DVector::from_iterator(states.len(), states.iter().map(turns_left));
    let mut in_company = vec![0.0; states.len()];
    let mut last_hope = vec![0.0; states.len()];
    let mut mass = positions.playing(&piece);
    let mut before = fate(&mass);
    for turn in 1..=2 * length.listed_turns() + SPARE_STEPS / (states.len() + TURN_OVERHEAD) {
        positions.turn(&mut piece);
        let next = positions.playing(&piece);
        let after = fate(&next);
        let weights = others_weights(before, after, players);
        let is_settled = turn % TURNS_PER_CHECK == 0
            && after.trapped == 0.0
            && has_settled(&mass, &next, after.free / before.free);
        // Once the shape has settled, the turns from here on add up to this one's terms over the
        // chance that a round has a winner, which is 1 − (1 − gone)^players.
        let gone = (piece.arrived() / before.free).min(1.0);
        let times = if is_settled { chance_of_an_end(gone, players).recip() } else { 1.0 };
        for (sums, weight) in [(&mut in_company, weights.free), (&mut last_hope, weights.trapped)] {
            if weight > 0.0 {
                for (sum, mass) in sums.iter_mut().zip(&mass) {
                    *sum += times * weight * mass;
                }
            }
        }
        let others_go_on = (after.free + after.trapped).powi(players as i32 - 1);
        let going_on = after.free * others_go_on;
        // A rare game may be long enough to matter.
        let left_out = || others_go_on * turns_left.dot(&DVectorView::from(&next[..]));
        if is_settled || (going_on < NEGLIGIBLE && left_out() < NEGLIGIBLE * turn as f64) {
            let starts = Starts { states: positions.states, in_company, last_hope };
            return Ok(times.is_finite().then_some(starts));
        }
        if turn % 256 == 0 {
            stage.report((going_on.ln() / NEGLIGIBLE.ln()).min(1.0))?;
        }
        mass = next;
        before = after;
    }
    Ok(None)
}

/// Summed over seats: the chances that no other has won and some still can, and that all are trapped.
fn others_weights(before: Fate, after: Fate, players: usize) -> Fate {
    let mut sum = Fate { free: 0.0, trapped: 0.0 };
    for seat in 0..players {
        let mut others = Fate { free: 0.0, trapped: 1.0 };
        for other in (0..players).filter(|&other| other != seat) {
            let Fate { free, trapped } = if other < seat { after } else { before };
            others = Fate {
                free: others.free * (free + trapped) + others.trapped * free,
                trapped: others.trapped * trapped,
            };
        }
        sum.free += others.free;
        sum.trapped += others.trapped;
    }
    sum
}

/// Whether a turn only scales the mass, to within rounding.
fn has_settled(before: &[f64], after: &[f64], factor: f64) -> bool {
    before.iter().zip(after).all(|(before, after)| (after - factor * before).abs() <= 4e-15 * after)
}

/// The mass that passes through each state in one turn. With `stops`, a trapped piece does not roll.
fn flow_in_a_turn(
    graph: &Graph,
    states: &[State],
    masses: &[f64],
    stops: bool,
) -> Option<Vec<f64>> {
    let mut flow = vec![0.0; graph.len()];
    let mut moving: BTreeMap<State, f64> =
        inserted(states.iter().copied().zip(masses.iter().copied()).filter(|start| start.1 > 0.0));
    let least = 1e-30 * moving.values().copied().fold(1.0, f64::min);
    let mut steps_taken = 0;
    while !moving.is_empty() {
        for (state, mass) in std::mem::take(&mut moving) {
            if mass < least.max(1e-290)
                || (stops && graph.is_resting(state) && !graph.can_finish(state))
            {
                continue;
            }
            flow[state] += mass;
            let steps = graph.steps(state);
            let total = Step::total_weight(steps);
            for step in steps.iter().filter(|step| !graph.is_between_turns(step.next())) {
                *moving.entry(step.next()).or_default() += mass * as_double(step.weight, total);
            }
            steps_taken += steps.len();
        }
        if steps_taken > MOST_STEPS_IN_A_TURN {
            return None;
        }
    }
    Some(flow)
}
