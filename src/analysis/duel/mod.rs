//! Two players who have choices, and play to win.
//!
//! `positions` turns the game into a [`StochasticGame`], [`Duel`] solves that and fixes the choices,
//! and `walk` follows the chain that they leave.

mod positions;
mod walk;

use std::sync::{Arc, OnceLock};

use serde::Serialize;

use self::positions::Positions;
use super::within_limits;
use crate::error::Result;
use crate::markov::{StochasticGame, Strategy, View};
use crate::once::get_or_try;
use crate::progress::Progress;
use crate::rules::{Crowd, Departure, Game, Graph, State, Tactics};

/// How players make their choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum WayOfPlay {
    /// Each of two makes their own chance of winning, less the other's, as large as it can be.
    #[serde(rename = "to win")]
    ToWin,
    /// Each chooses as if alone, to finish in the fewest turns.
    #[serde(rename = "quickest")]
    Quickest,
}

impl WayOfPlay {
    /// `None` if there are no choices.
    pub(crate) fn of(graph: &Graph, is_a_duel: bool) -> Option<Self> {
        graph.has_choices().then_some(if is_a_duel { Self::ToWin } else { Self::Quickest })
    }
}

pub(crate) struct Duel {
    /// With the tactics that were found.
    pub crowd: Arc<Crowd>,
    positions: Positions,
    game: StochasticGame,
    strategy: Strategy,
    /// For each view, its player's chance of winning. It is needed only where there can be a draw.
    wins: OnceLock<Vec<f64>>,
}

/// What the bounds leave open must not make a certainty look like a chance.
fn tidied(chance: f64) -> f64 {
    if (chance - chance.round()).abs() < 5e-10 { chance.round().abs() } else { chance }
}

impl Duel {
    /// `graph` has the quickest choices. `None` unless two players have choices, within the limits.
    pub fn new(
        game: &Game,
        graph: &Arc<Graph>,
        players: usize,
        progress: &Progress,
    ) -> Result<Option<Self>> {
        if players != 2 || !graph.has_choices() {
            return Ok(None);
        }
        within_limits(Self::solve(Crowd::new(game, Arc::clone(graph)), progress))
    }

    fn solve(mut crowd: Crowd, progress: &Progress) -> Result<Self> {
        let stage = progress.stage("Finding how to win");
        let (positions, game) = Positions::new(&crowd, stage)?;
        let quickest =
            |number: usize| crowd.graph.choice(positions.nodes[number].state).unwrap_or(0);
        let strategy = game.best_play(quickest, stage)?;
        let mut tactics = Tactics::default();
        for number in game.nodes() {
            let node = positions.nodes[number];
            let option = strategy.choices[number].into();
            if option != quickest(number) {
                let departure = Departure { roll: node.roll(), state: node.state, option };
                tactics.departures.entry(node.position).or_default().push(departure);
            }
            if node.rolled.is_none() && !strategy.can_end[number] {
                tactics.drawn.insert(node.position);
            }
        }
        crowd.tactics = Some(tactics);
        Ok(Self { crowd: Arc::new(crowd), positions, game, strategy, wins: OnceLock::new() })
    }

    pub fn can_be_drawn(&self) -> bool {
        self.crowd.tactics.as_ref().is_some_and(|tactics| !tactics.drawn.is_empty())
    }

    fn views(&self, position: [State; 2]) -> [usize; 2] {
        let mover = View::of_mover(self.positions.number(position));
        [mover.index(), mover.other().index()]
    }

    /// The chances that the mover wins, that the other does, and of a draw, each within 1e-9.
    pub fn chances(&self, position: [State; 2], progress: &Progress) -> Result<[f64; 3]> {
        let views = self.views(position);
        let [first, second] = if self.can_be_drawn() {
            let wins = get_or_try(&self.wins, || {
                // With no choice left, a random player is like any other.
                let fixed = self.game.with_choices(&self.strategy.choices);
                fixed.chances_against_random(progress.stage("Working out the chances"))
            })?;
            views.map(|view| wins[view])
        } else {
            views.map(|view| self.strategy.values[view].midpoint(1.0))
        };
        Ok([first, second, 1.0 - first - second].map(tidied))
    }

    /// The chances of the two and the mean rounds, in a game that cannot be drawn and is neither very
    /// long nor all but decided. That is several times quicker than [`Duel::follow`].
    pub fn ending(
        &self,
        position: [State; 2],
        progress: &Progress,
    ) -> Result<Option<([f64; 2], f64)>> {
        if self.can_be_drawn() {
            return Ok(None);
        }
        let [first, second, _] = self.chances(position, progress)?;
        // The values cannot tell a tiny chance from none, but following the game can.
        if first == 0.0 || second == 0.0 {
            return Ok(None);
        }
        let chain = self.game.with_choices(&self.strategy.choices);
        let stage = progress.stage("Counting the turns");
        let turns = chain.mean_turns(self.positions.number(position), stage)?;
        // A round is two turns, but only one if the first player wins in it.
        Ok(turns.map(|turns| ([first, second], turns.midpoint(first))))
    }

    /// The mover's chance of winning after one option, with a draw counted as half a win.
    pub fn worth(
        &self,
        position: [State; 2],
        roll: Option<u32>,
        state: State,
        option: usize,
    ) -> f64 {
        let number = self.positions.number_within(position, roll, state);
        let edges = self.game.options(number).nth(option).unwrap_or_default();
        let value: f64 =
            edges.iter().map(|edge| edge.chance * self.strategy.values[edge.to.index()]).sum();
        tidied(value.midpoint(1.0))
    }

    /// The greatest chance of winning against a random player, from the first seat and from the
    /// second. `None` if that player makes games too long to follow.
    pub fn best_against_random(&self, progress: &Progress) -> Result<Option<[f64; 2]>> {
        let start = self.views([self.crowd.graph.start(); 2]);
        let stage = progress.stage("Playing against a random player");
        let chances = within_limits(self.game.chances_against_random(stage))?;
        Ok(chances.map(|chances| start.map(|view| tidied(chances[view]))))
    }
}
