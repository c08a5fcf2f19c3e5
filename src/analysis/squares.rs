//! The figures for each square.

use serde::Serialize;

use super::Solved;
use super::range::RangeLog;
use crate::board::Square;
use crate::error::Result;
use crate::markov::{Group, Member, Target, Wide};

/// The exact figures for one square.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct SquareStats {
    /// The square.
    pub square: Square,
    /// The mean times in a game that a roll arrives here, before any jump.
    pub expected_landings: f64,
    /// The mean turns for a piece that begins a turn here; `None` if it may never finish.
    pub turns_left: Option<f64>,
    /// The best die for a turn's first roll: 0 for the first die, 1 for the first other die, and so
    /// on; `None` where there is no choice or no roll.
    pub best_die: Option<usize>,
}

/// The turns that begin on one square in a game from the start, passed turns included.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Visits {
    /// The square.
    pub square: Square,
    /// Their mean number; `None` on a trap, where a game is followed no further.
    pub expected_visits: Option<f64>,
    /// The chance that there is any; `None` on a trap.
    pub visit_probability: Option<f64>,
}

impl Solved {
    /// The figures for each square, from 0.
    pub fn squares(&self) -> Vec<SquareStats> {
        self.square_stats(&mut RangeLog::default())
    }

    pub(super) fn square_stats(&self, log: &mut RangeLog) -> Vec<SquareStats> {
        let stats = |(square, landings): (Square, Wide)| SquareStats {
            square,
            best_die: self.base.graph.choice(square.index()),
            expected_landings: log.narrow("a square's expected landings", landings),
            turns_left: self
                .mean_from(square.index())
                .map(|mean| log.narrow("a square's turns left", mean)),
        };
        self.game().board().squares().zip(self.base.landings(self.flow())).map(stats).collect()
    }

    /// The visits to each square, from 0. No turn begins on the goal.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn visits(&self) -> Result<Vec<Visits>> {
        let graph = &self.base.graph;
        let unvisited =
            |square| Visits { square, expected_visits: Some(0.0), visit_probability: Some(0.0) };
        let mut all: Vec<Visits> = self.game().board().squares().map(unvisited).collect();
        if let Some(start) = self.base.start_node() {
            let mut groups = vec![Group::new(); all.len()];
            for (node, state) in self.base.chain.nodes() {
                if graph.is_between_turns(state) {
                    groups[graph.square(state).index()]
                        .push(Member { state: node, instead: Target::Trap });
                }
            }
            let (squares, groups) = self.used_among(groups);
            let stage = self.progress.stage("Counting the visits");
            let figures = self.censor_to_each(start, &groups, false, stage)?;
            for ((square, group), figures) in squares.into_iter().zip(&groups).zip(figures) {
                all[square].expected_visits = Some(self.visits_to(group).to_f64());
                all[square].visit_probability = Some(figures.visited.to_f64().min(1.0));
            }
        }
        for square in self.traps() {
            all[square.index()] = Visits { square, expected_visits: None, visit_probability: None };
        }
        Ok(all)
    }
}
