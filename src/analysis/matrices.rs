//! Whole matrices, in doubles or in fractions: the chances of one turn, and the expected visits.

use dashu_ratio::RBig;
use nalgebra::DMatrix;

use super::chain::Chain;
use super::exact::modulo;
use super::{GameChain, Positions, Solved, best_graph};
use crate::board::Square;
use crate::error::Result;
use crate::limits;
use crate::markov::{Exits, PRIME_BITS, Stepper, Wide, recover};
use crate::progress::Progress;
use crate::rules::{Game, Graph, Piece, State};

/// The chance of going from square `i` to square `j` in one turn, at row `i` and column `j`.
///
/// It covers squares 0 to the goal, and the goal is absorbing. Where turns can be missed, more rows
/// and columns follow, by square and then by the turns owed. Any choices are the best.
///
/// ```
/// let matrix = chutes::transition_matrix(&chutes::Game::builtin("classic")?)?;
/// assert_eq!(matrix.shape(), (101, 101));
/// assert_eq!(matrix[(0, 38)], 1.0 / 6.0);
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Limit`](crate::ErrorKind::Limit) past 2,500 squares.
pub fn transition_matrix(game: &Game) -> Result<DMatrix<f64>> {
    Ok(turn_matrix(game, &Progress::default())?.chances)
}

/// A matrix whose rows and columns are both the same states between turns.
pub(crate) struct TurnMatrix {
    pub pieces: Vec<Piece>,
    pub chances: DMatrix<f64>,
    pub traps: Vec<Square>,
}

/// A cell of a full matrix, as a number and in the copies of its text.
const BYTES_A_WRITTEN_CELL: f64 = 100.0;

pub(crate) fn turn_matrix(game: &Game, progress: &Progress) -> Result<TurnMatrix> {
    limits::MATRIX_SQUARES.check(game.board().goal().index())?;
    let graph = best_graph(game, progress)?;
    let states = graph.turn_states();
    limits::MATRIX_SQUARES.check(states.len() - 1)?;
    progress.reserve(BYTES_A_WRITTEN_CELL * states.len().pow(2) as f64)?;
    let stage = progress.stage("Building the matrix");
    let positions = Positions::new(&graph, stage)?;
    // The goal keeps its row of this.
    let mut chances = DMatrix::identity(states.len(), states.len());
    for (row, &state) in states.iter().enumerate().filter(|&(_, &state)| state != graph.goal()) {
        let after_one = positions.after(state, &[1], stage.quiet())?;
        chances.row_mut(row).copy_from_slice(&after_one[0]);
        stage.report(row as f64 / states.len() as f64)?;
    }
    Ok(TurnMatrix { pieces: graph.pieces(&states), chances, traps: graph.traps() })
}

impl GameChain {
    /// Where a turn can begin in a game from the start that can still end, in the matrices' order.
    pub fn transient_states(&self) -> Vec<State> {
        let reachable = self.graph.reachable();
        let mut states = self.graph.turn_states();
        states.retain(|&state| reachable[state] && self.chain.node(state).is_some());
        states
    }

    pub fn transient_nodes(&self) -> Vec<usize> {
        self.transient_states().into_iter().filter_map(|state| self.chain.node(state)).collect()
    }

    /// N in fractions, row by row.
    pub fn exact_fundamental(&self, progress: &Progress) -> Result<Vec<RBig>> {
        self.exact_visits(&self.transient_nodes(), progress)
    }

    /// The expected visits to each of these nodes from each transient state, row by row.
    pub fn exact_visits(&self, columns: &[usize], progress: &Progress) -> Result<Vec<RBig>> {
        let nodes = self.transient_nodes();
        let primes = affordable_primes(&self.chain, nodes.len(), |_| true)?;
        recover(progress.stage("Fractions: the fundamental matrix"), primes, &|prime, stage| {
            let solution = self.solve_modulo(prime, stage)?;
            let mut visits = Vec::new();
            for &from in &nodes {
                let flow = solution.flow_from(from);
                visits.extend(columns.iter().map(|&to| flow[to] * solution.network.weight(to)));
            }
            Ok(visits)
        })
    }
}

/// About how many primes a matrix needs, if the nodes that are `eliminated` make its denominators.
fn affordable_primes(
    chain: &Chain,
    side: usize,
    eliminated: fn(&Exits<u64>) -> bool,
) -> Result<f64> {
    limits::EXACT_MATRIX_STATES.check(side)?;
    let nodes = (0..chain.weights.len()).filter(|&node| eliminated(&chain.weights.exits(node)));
    let bits: f64 = nodes.map(|node| (chain.weights.weight(node) as f64).log2()).sum();
    limits::EXACT_STEPS.check_estimate((side as f64 * bits).powi(2))?;
    Ok(4.0 + 2.0 * bits / PRIME_BITS)
}

/// The chances of one turn from each of `rows` to each of `columns`, in fractions, row by row.
pub(crate) fn exact_turns(
    graph: &Graph,
    rows: &[State],
    columns: &[State],
    progress: &Progress,
) -> Result<Vec<RBig>> {
    let chain = Chain::everywhere(graph);
    let primes = affordable_primes(&chain, rows.len(), |exits| exits.turns == 0)?;
    recover(progress.stage("Fractions: the matrix"), primes, &|prime, stage| {
        let stepper = Stepper::new(&modulo(&chain.weights, prime), stage)?;
        let mut chances = Vec::new();
        for &from in rows {
            let Some(node) = chain.node(from) else {
                chances.extend(columns.iter().map(|&to| prime.residue(u64::from(to == from))));
                continue;
            };
            let mut mass = stepper.start(node, prime.residue(1));
            stepper.step(&mut mass);
            let chance = |&to: &State| {
                chain.node(to).map_or(mass.arrived(), |to| stepper.mass_in(&mass, to))
            };
            chances.extend(columns.iter().map(chance));
        }
        Ok(chances)
    })
}

impl Solved {
    /// N, over [`GameChain::transient_states`].
    pub(crate) fn fundamental(&self) -> Result<DMatrix<f64>> {
        let nodes = self.base.transient_nodes();
        limits::MATRIX_SQUARES.check(nodes.len())?;
        self.progress.reserve(BYTES_A_WRITTEN_CELL * nodes.len().pow(2) as f64)?;
        let weight = |node: usize| Wide::from(self.base.chain.weights.weight(node) as f64);
        let mut visits = DMatrix::zeros(nodes.len(), nodes.len());
        for (row, &from) in nodes.iter().enumerate() {
            let flow = self.solution.flow_from(from);
            for (column, &to) in nodes.iter().enumerate() {
                visits[(row, column)] = (flow[to] * weight(to)).to_f64();
            }
            self.progress.stage("Building the matrix").report(row as f64 / nodes.len() as f64)?;
        }
        Ok(visits)
    }
}
