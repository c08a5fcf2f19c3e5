//! Pieces that meet: the joint chain of all players, followed turn by turn without its matrix.
//!
//! With n states between turns and K players, the chance of every position is an array of n^K
//! cells, with the mover's axis first. `layout` lists the moves, `turn` and `roll` play them on the
//! array, `drawn` finds the cells from which no one can win, and `series` adds up the rounds.

mod drawn;
mod inflow;
mod layout;
mod length;
mod roll;
mod series;
mod turn;

use std::sync::Arc;

pub(crate) use length::JointLength;
pub(crate) use series::JointSums;

use super::{Solved, round_for};
use crate::error::Result;
use crate::limits;
use crate::progress::Stage;
use crate::rules::{Crowd, State};
use drawn::Drawn;
use layout::JointLayout;

/// The joint chain of some pieces. Making it refuses one that would be too costly.
pub(crate) struct Joint {
    crowd: Arc<Crowd>,
    layout: JointLayout,
    drawn: Drawn,
    /// A guess, for the progress bar.
    rounds: f64,
}

impl Joint {
    /// The most that a figure can be out by, as a part of itself: in full, and where text rounds it.
    pub const EXACT: f64 = 5e-10;
    pub const ROUNDED: f64 = 1e-6;

    /// It covers every position that can follow from `pieces`. `most_steps` is the work allowed.
    pub fn new(
        solved: &Solved,
        crowd: Arc<Crowd>,
        pieces: &[State],
        most_steps: u64,
    ) -> Result<Self> {
        let mut layout = JointLayout::new(&crowd, pieces)?;
        // The rounds are followed until little is left, or until the tail is geometric.
        let mut rounds: f64 = 100.0;
        for start in [crowd.graph.start(), pieces[0]] {
            let alone = solved.length_from(start, 0.0)?;
            rounds = rounds
                .max(round_for(&alone, pieces.len(), 1.0 - 1e-12).min(alone.listed_turns() as f64));
        }
        if rounds * layout.steps_per_round() > most_steps as f64 {
            return Err(limits::JOINT_STEPS.refusal());
        }
        layout.prepare();
        let drawn = Drawn::find(&crowd, &layout, solved.progress.stage("Looking for draws"))?;
        Ok(Self { crowd, layout, drawn, rounds })
    }

    pub fn covers(&self, pieces: &[State]) -> bool {
        pieces.iter().all(|&state| self.layout.row(state).is_some())
    }

    /// The game from this position, whose first piece moves next.
    pub fn solve(&self, pieces: &[State], tolerance: f64, stage: Stage) -> Result<JointSums> {
        series::sum(self, pieces, tolerance, stage)
    }
}
