//! What a drawing of the board shows beyond the board itself: a figure for each square, the traps
//! and the best choices.

use std::str::FromStr;

use super::{Analysis, Method, Positions, Solved, SquareStats, best_graph, round_for};
use crate::board::Square;
use crate::error::{Error, Result};
use crate::plain_text::quoted;
use crate::progress::Progress;
use crate::rules::{Game, Graph};

const MOST_FRAMES: u64 = 150;
/// Squares times frames, which bounds the size of a report.
const MOST_CELLS: u64 = 100_000;
/// Turns times squares times faces, which bounds the time.
const MOST_STEPS: f64 = 1e9;
const LAST_TURN: f64 = 100_000.0;

/// What to shade the squares by. It is read from `landings`, `turns-left` or `after:T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heat {
    /// The expected landings in a game.
    Landings,
    /// The expected turns left, on each square where a turn can begin.
    TurnsLeft,
    /// The chance of standing there after this many turns.
    After(u64),
}

impl FromStr for Heat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match (text, text.strip_prefix("after:").and_then(|turns| turns.parse().ok())) {
            ("landings", _) => Ok(Self::Landings),
            ("turns-left", _) => Ok(Self::TurnsLeft),
            (_, Some(turns)) => Ok(Self::After(turns)),
            _ => Err(Error::request(format!(
                "{} is not a heat map; write landings, turns-left or after:10",
                quoted(text)
            ))),
        }
    }
}

pub(crate) struct HeatMap {
    pub heat: Heat,
    /// For each square from 0; `None` is endless.
    pub values: Vec<Option<f64>>,
    /// The squares whose figure would mislead, in order.
    pub blank: Vec<Square>,
    /// Whether the figures leave out what a trapped piece goes on doing.
    pub stops_at_traps: bool,
}

/// The squares where no turn begins in a game from the start, such as the goal and the foot of a ladder.
pub(crate) fn never_stood_on(solved: &Solved) -> Vec<Square> {
    let graph = &solved.base.graph;
    let reachable = graph.reachable();
    let is_passed = |&square: &usize| square == graph.goal() || !reachable[square];
    (0..=graph.goal()).filter(is_passed).map(Square::from_index).collect()
}

impl HeatMap {
    pub fn new(game: &Game, heat: Heat, progress: &Progress) -> Result<Self> {
        if let Heat::After(turns) = heat {
            return Ok(Self::after(game, &[turns], progress)?.remove(0));
        }
        let solved = Solved::new(game, Method::Auto, progress)?;
        let has_traps = solved.mean().is_none();
        Ok(Self::by_square(heat, &solved.squares(), &never_stood_on(&solved), has_traps))
    }

    /// `passed` is from [`never_stood_on`].
    pub fn by_square(
        heat: Heat,
        squares: &[SquareStats],
        passed: &[Square],
        has_traps: bool,
    ) -> Self {
        if heat == Heat::Landings {
            let values = squares.iter().map(|stats| Some(stats.expected_landings)).collect();
            return Self { heat, values, blank: Vec::new(), stops_at_traps: has_traps };
        }
        let values = squares.iter().map(|stats| stats.turns_left).collect();
        Self { heat, values, blank: passed.to_vec(), stops_at_traps: false }
    }

    /// Where a piece stands at evenly spaced turns, until nearly every game is over.
    pub fn frames(analysis: &Analysis, progress: &Progress) -> Result<Vec<Self>> {
        let game = &analysis.game;
        let squares = game.board().goal().index() + 1;
        let affordable = MOST_STEPS / (squares * game.rules().die.faces().len()) as f64;
        let last =
            round_for(&analysis.length, 1, 0.99).clamp(20.0, LAST_TURN).min(affordable) as u64;
        let stride = last.div_ceil((MOST_CELLS / squares as u64).clamp(2, MOST_FRAMES)).max(1);
        let turns: Vec<u64> = (0..=last).step_by(stride as usize).collect();
        Self::after(game, &turns, progress)
    }

    fn after(game: &Game, turns: &[u64], progress: &Progress) -> Result<Vec<Self>> {
        let stage = progress.stage("Following the turns");
        let graph = best_graph(game, progress)?;
        let positions = Positions::new(&graph, stage)?;
        let map = |(&turns, chances): (&u64, Vec<f64>)| {
            let mut by_square = vec![0.0; graph.goal() + 1];
            for (&state, chance) in positions.states.iter().zip(chances) {
                by_square[graph.square(state).index()] += chance;
            }
            let values = by_square.into_iter().map(Some).collect();
            Self { heat: Heat::After(turns), values, blank: Vec::new(), stops_at_traps: false }
        };
        Ok(turns.iter().zip(positions.after(graph.start(), turns, stage)?).map(map).collect())
    }
}

#[derive(Default)]
pub(crate) struct BoardFacts {
    pub traps: Vec<Square>,
    /// For each square from 0, where there is a choice.
    pub best_dice: Vec<Option<usize>>,
    /// The starts of the ladders that are better not climbed.
    pub declined: Vec<Square>,
}

impl BoardFacts {
    /// `graph` has the best choices.
    pub fn of_graph(graph: &Graph) -> Self {
        let squares = (0..=graph.goal()).map(Square::from_index);
        Self {
            traps: graph.traps(),
            best_dice: (0..=graph.goal()).map(|square| graph.choice(square)).collect(),
            declined: squares.filter(|&square| graph.climbs(square) == Some(false)).collect(),
        }
    }

    pub fn of_analysis(analysis: &Analysis) -> Self {
        let declined = analysis.ladders.iter().filter(|stats| stats.worth_taking == Some(false));
        Self {
            traps: analysis.traps.clone(),
            best_dice: analysis.squares.iter().map(|stats| stats.best_die).collect(),
            declined: declined.map(|stats| stats.jump.from).collect(),
        }
    }

    pub fn best_die(&self, square: Square) -> Option<usize> {
        *self.best_dice.get(square.index())?
    }

    pub fn declines(&self, square: Square) -> bool {
        self.declined.binary_search(&square).is_ok()
    }
}
