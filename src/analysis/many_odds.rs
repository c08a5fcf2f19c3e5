//! Each seat's chance from thousands of positions at once, as a whole game's commentary needs.
//!
//! Stepping back from the goal gives, on each turn, the chance of finishing then from every state.
//! So one pass serves all the positions, where `odds` makes a pass for each piece.

use super::Solved;
use crate::error::Result;
use crate::markov::{BackwardStepper, Endings};
use crate::order::Order;
use crate::rules::State;

/// A position is left once less than this is still to be won, far below a tenth of a per cent.
const UNDECIDED: f64 = 1e-5;
/// In edges and seats visited: in all, which is some seconds, and for each position.
const MOST_STEPS: f64 = 2e10;
const MOST_STEPS_EACH: f64 = 1e8;
/// On a long board the pass may cost more: as much as following so many pieces from end to end.
/// To give up would mean following hundreds.
const MOST_CROSSINGS: f64 = 10.0;

struct Seat {
    /// `None` for a piece that is trapped.
    node: Option<u32>,
    wins: f64,
}

impl Seat {
    fn node(&self) -> Option<usize> {
        self.node.map(|node| node as usize)
    }
}

struct Position {
    place: usize,
    seats: Vec<Seat>,
    /// The chance that anyone ever wins.
    decided: f64,
}

/// For each node, the chance of finishing on this turn, and of not having finished after it.
struct Turn {
    on: Vec<f64>,
    after: Vec<f64>,
}

impl Turn {
    /// The chance of finishing on a turn, if that is now the same from every node. It then stays so.
    fn common_hazard(&self) -> Option<f64> {
        let mut hazards = self.on.iter().zip(&self.after).map(|(on, after)| on / (on + after));
        let first = hazards.next().filter(|&hazard| hazard > 0.0)?;
        hazards.all(|hazard| (hazard / first - 1.0).abs() < UNDECIDED).then_some(first)
    }
}

impl Position {
    /// Of the pieces that are not trapped.
    fn nodes(&self) -> impl Iterator<Item = usize> {
        self.seats.iter().filter_map(Seat::node)
    }

    /// `later` is room to work in, with a place for each seat.
    fn add_round(&mut self, turn: &Turn, later: &mut [f64]) {
        // The chance that every later seat is still to finish, and then that every earlier one is too.
        let mut waiting = 1.0;
        for (place, seat) in self.seats.iter().enumerate().rev() {
            later[place] = waiting;
            waiting *= seat.node().map_or(1.0, |node| turn.after[node] + turn.on[node]);
        }
        let mut passed = 1.0;
        for (place, seat) in self.seats.iter_mut().enumerate() {
            if let Some(node) = seat.node() {
                seat.wins += passed * turn.on[node] * later[place];
                passed *= turn.after[node];
            }
        }
    }

    /// From here on each seat that can finish wins in proportion to (1 − hazard)^(those before it).
    fn add_geometric_tail(&mut self, turn: &Turn, hazard: f64) {
        let playing: f64 = self.nodes().map(|node| turn.after[node]).product();
        let share = |earlier: usize| (1.0 - hazard).powi(earlier as i32);
        let total: f64 = (0..self.nodes().count()).map(share).sum();
        for (earlier, seat) in self.seats.iter_mut().filter(|seat| seat.node.is_some()).enumerate()
        {
            seat.wins += playing * share(earlier) / total;
        }
    }

    /// While a race may still be going, no seat that can finish is shown as sure to lose, nor any as sure to win.
    fn chances(&self, turn: &Turn) -> Vec<f64> {
        let rivals = self.nodes().count();
        let is_open = rivals > 1 && self.nodes().all(|node| turn.after[node] > 0.0);
        let chance = |&Seat { node, wins }: &Seat| match node {
            Some(_) if is_open => wins.clamp(f64::EPSILON, 1.0 - f64::EPSILON),
            _ if wins > self.decided - f64::EPSILON || (rivals == 1 && node.is_some()) => {
                self.decided
            }
            _ => wins,
        };
        self.seats.iter().map(chance).collect()
    }

    fn is_settled(&self) -> bool {
        self.seats.iter().map(|seat| seat.wins).sum::<f64>() + UNDECIDED > self.decided
    }
}

impl Solved {
    /// For pieces that do not interact, each list in the order of play. `None` if games are too long.
    pub(crate) fn many_odds(&self, positions: &[Vec<State>]) -> Result<Option<Vec<Vec<f64>>>> {
        let chain = &self.base.chain;
        let nodes = chain.weights.len();
        let players = positions.first().map_or(1, Vec::len) as f64;
        let edges = chain.weights.edge_count() as f64;
        let turn_cost = 2.0 * edges + 4.0 * players * positions.len() as f64;
        let most_steps = MOST_STEPS.max(MOST_CROSSINGS * nodes as f64 * edges);
        let most_turns = most_steps.min(MOST_STEPS_EACH * positions.len() as f64) / turn_cost;
        let stage = self.progress.stage("Working out the chances");
        let has_traps = (0..nodes).any(|node| chain.weights.exits(node).trap > 0);
        let stepper = BackwardStepper::new(&chain.weights, stage)?;
        let seat =
            |&state: &State| Seat { node: chain.node(state).map(|node| node as u32), wins: 0.0 };
        let position = |(place, states): (usize, &Vec<State>)| Position {
            place,
            seats: states.iter().map(seat).collect(),
            decided: states
                .iter()
                .fold(0.0, |any, &state| any + (1.0 - any) * self.finish_from(state).to_f64()),
        };
        let mut open: Vec<Position> = positions.iter().enumerate().map(position).collect();
        open.order_by_key(|position| position.nodes().max());
        let mut wins = vec![Vec::new(); positions.len()];
        let mut later = vec![0.0; players as usize];
        let mut turn = Turn { on: vec![0.0; nodes], after: vec![1.0; nodes] };
        for number in 1..=most_turns as u64 {
            stepper.step(&mut turn.on, Endings { goal: f64::from(number == 1), trap: 0.0 });
            stepper.step(&mut turn.after, Endings { goal: 0.0, trap: 1.0 });
            // On a long board most positions are still too far back for anyone to finish.
            let first_finishing = turn.on.iter().position(|&on| on > 0.0);
            let too_far = open.partition_point(|position| position.nodes().max() < first_finishing);
            for position in &mut open[too_far..] {
                position.add_round(&turn, &mut later);
            }
            if number % 16 == 0 {
                let hazard = turn.common_hazard().filter(|_| !has_traps);
                let is_done = |position: &mut Position| hazard.is_some() || position.is_settled();
                for mut settled in open.extract_if(.., is_done) {
                    if let Some(hazard) = hazard {
                        settled.add_geometric_tail(&turn, hazard);
                    }
                    wins[settled.place] = settled.chances(&turn);
                }
                let part_settled = 1.0 - open.len() as f64 / positions.len() as f64;
                stage.report((number as f64 / most_turns).max(part_settled))?;
            }
            if open.is_empty() {
                return Ok(Some(wins));
            }
        }
        Ok(None)
    }
}
