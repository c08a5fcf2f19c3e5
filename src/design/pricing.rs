//! The mean after changing any one jump, in constant time.
//!
//! Sending the landings on square `a` to `b` rather than `d` changes the transition matrix by rank
//! one. With `L[x, a]` the expected landings on `a` from `x` and `m` the mean turns left, the
//! formula of Sherman and Morrison gives
//!
//! ```text
//! m'[x] = m[x] + L[x, a] (m[b] − m[d]) / (1 − L[b, a] + L[d, a])
//! ```
//!
//! and `L` changes in the same way. This subtracts, so a board is always judged by a full solve.

use nalgebra::DMatrix;

use crate::analysis::GameChain;
use crate::board::{Chance, Jump, Square};
use crate::error::Result;
use crate::markov::Factorised;
use crate::progress::Progress;
use crate::rules::{Chaining, Game, Moment, Piece, Rules, ThreeInARow};

/// Below this the denominator is mostly rounding, or the change makes a trap.
const LEAST_ESCAPE: f64 = 1e-9;
/// Fewer landings than this are mostly rounding.
const LEAST_LANDINGS: f64 = 1e-9;
/// The turns that a trap counts as, which steers the search away from it.
const TRAP_TURNS: f64 = 1e5;
/// Rounding builds up by one over each update's denominator, in units of the last digit.
const MOST_DRIFT: f64 = 2e3;

#[derive(Clone)]
pub(super) struct Pricing {
    /// `L`, and then `m` as its last column.
    matrix: DMatrix<f64>,
    destinations: Vec<Square>,
    start: usize,
    drift: f64,
    always_finishes: bool,
    /// Whether the prices are the true means, and not only a guide to them.
    pub is_exact: bool,
}

impl Pricing {
    /// Prices the game as if every turn were one roll.
    pub fn new(game: &Game, progress: &Progress) -> Result<Self> {
        let rules = Rules {
            roll_again: Vec::new(),
            three_in_a_row: ThreeInARow::Play,
            ..game.rules().clone()
        };
        let plain = Game::new(game.board().clone(), rules)?;
        let base = GameChain::new(&plain, progress)?;
        let GameChain { graph, chain, plan, .. } = &base;
        let stage = progress.stage("Pricing").quiet();
        let solution = Factorised::new(chain.weights.map(|weight| weight as f64), plan, stage)?;
        let squares = graph.goal() + 1;
        let trapped = solution.trapped();
        let mut matrix = DMatrix::zeros(squares, squares + 1);
        for square in 0..graph.goal() {
            matrix[(square, squares)] = TRAP_TURNS;
            if let Some(node) = chain.node(square) {
                let mut row = base.landings(&solution.flow_from(node));
                row.push(solution.turns_left[node] + TRAP_TURNS * trapped[node]);
                matrix.row_mut(square).copy_from_slice(&row);
            }
            stage.check()?;
        }
        let board = game.board();
        let ends = graph.past_certain_steps();
        let destination = |square: Square| match graph.find(Moment::Using(Piece::on(square))) {
            Some(using) => graph.square(ends[using]),
            None => board.destination(square),
        };
        let destinations = board.squares().map(destination).collect();
        let has_traps = (0..graph.goal()).any(|square| !graph.can_finish(square));
        let follows_chains = game.rules().chain == Chaining::Follow
            && board.ends().any(|to| board.feature(to).is_some());
        // A new jump then changes more than where some landings go.
        let is_uncertain = graph.has_choices()
            || game.rules().optional_ladders
            || [game.rules().ladder_chance, game.rules().chute_chance] != [Chance::CERTAIN; 2];
        let is_exact = game.rules().roll_again.is_empty()
            && graph.has_one_roll_a_turn()
            && !has_traps
            && !follows_chains
            && !is_uncertain
            && matrix.column(squares).max() < 1e6;
        let drift = if has_traps || follows_chains || is_uncertain { MOST_DRIFT } else { 0.0 };
        let start = graph.start();
        let always_finishes = graph.always_finishes(start);
        Ok(Self { matrix, destinations, start, drift, always_finishes, is_exact })
    }

    fn column(&self, column: usize) -> &[f64] {
        &self.matrix.as_slice()[column * self.matrix.nrows()..][..self.matrix.nrows()]
    }

    fn turns_left(&self) -> &[f64] {
        self.column(self.matrix.nrows())
    }

    pub fn mean(&self) -> f64 {
        self.turns_left()[self.start]
    }

    /// Whether no piece lands here. Landings within a trap are not counted, so then it is not known.
    pub fn is_never_reached(&self, square: Square) -> bool {
        self.always_finishes && self.column(square.index())[self.start] < LEAST_LANDINGS
    }

    /// For each end that a jump from `from` could have: the change in the mean, as a fraction.
    pub fn changes(&self, from: Square) -> impl Iterator<Item = (f64, f64)> {
        let landings = self.column(from.index());
        let turns_left = self.turns_left();
        let now = self.destinations[from.index()].index();
        let uses = landings[self.start];
        let turns_now = turns_left[now];
        let returns_now = 1.0 + landings[now];
        turns_left
            .iter()
            .zip(landings)
            .map(move |(turns, returns)| (uses * (turns - turns_now), returns_now - returns))
    }

    /// The mean with this jump, or with none from its start if it ends there too. `None` if only a
    /// full solve can tell.
    pub fn mean_with(&self, jump: Jump) -> Option<f64> {
        let (change, escape) = self.changes(jump.from).nth(jump.to.index())?;
        (escape > LEAST_ESCAPE).then(|| self.mean() + change / escape)
    }

    /// The landings on a jump's start with it, over those without it.
    pub fn returns(&self, jump: Jump) -> f64 {
        let escape = self.changes(jump.from).nth(jump.to.index()).map_or(1.0, |change| change.1);
        escape.max(LEAST_ESCAPE).recip()
    }

    /// Makes the change, and says whether the result can still be trusted.
    #[must_use]
    pub fn redirect(&mut self, from: Square, to: Square) -> bool {
        let new = to.index();
        let old = self.destinations[from.index()].index();
        let escape = 1.0 - self.matrix[(new, from.index())] + self.matrix[(old, from.index())];
        self.drift += escape.max(LEAST_ESCAPE).recip() + escape.abs();
        let landings = self.matrix.column(from.index()).into_owned();
        let difference = (self.matrix.row(new) - self.matrix.row(old)).transpose();
        self.matrix.ger(1.0 / escape, &landings, &difference, 1.0);
        self.destinations[from.index()] = to;
        self.drift < MOST_DRIFT
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::super::edit::{Edit, game_after};
    use super::*;
    use crate::analysis::{Method, Solved};
    use crate::read::Setup;

    fn solved(base: &Game, removed: Option<Jump>, added: Option<Jump>) -> f64 {
        let game = game_after(base, &[Edit { removed, added }]).unwrap();
        Solved::new(&game, Method::Auto, &Progress::default()).unwrap().mean().unwrap()
    }

    #[test]
    fn prices_equal_full_solves() {
        for overshoot in ["stay", "bounce", "win"] {
            let mut setup = Setup::builtin("mini").unwrap();
            setup.rules_mut().overshoot = overshoot.parse().unwrap();
            let game = setup.build().unwrap();
            let pricing = Pricing::new(&game, &Progress::default()).unwrap();
            assert!(pricing.is_exact);
            for (from, to) in (1..42).flat_map(|from| (0..=42).step_by(3).map(move |to| (from, to)))
            {
                let jump = Jump::new(from, to);
                let old = game.board().jumps().iter().find(|jump| jump.from.number() == from);
                let expected = solved(&game, old.copied(), Some(jump).filter(|_| from != to));
                assert_relative_eq!(
                    pricing.mean_with(jump).unwrap(),
                    expected,
                    max_relative = 1e-12
                );
            }
        }
    }

    #[test]
    fn a_moved_start_is_two_updates() {
        let game = Game::builtin("classic").unwrap();
        let old = Jump::new(87, 24);
        let new = Jump::new(85, 24);
        let mut pricing = Pricing::new(&game, &Progress::default()).unwrap();
        assert!(pricing.redirect(old.from, old.from) && pricing.redirect(new.from, new.to));
        assert_relative_eq!(
            pricing.mean(),
            solved(&game, Some(old), Some(new)),
            max_relative = 1e-13
        );
    }
}
