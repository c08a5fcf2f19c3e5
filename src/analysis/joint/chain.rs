//! The joint chain of pieces whose choices do not depend on each other.

use std::sync::Arc;

use super::drawn::Drawn;
use super::layout::JointLayout;
use super::series::{Flows, JointSums, Walk, sum_rounds};
use super::turn::Mass;
use crate::analysis::{Solved, round_for};
use crate::error::Result;
use crate::limits;
use crate::progress::Stage;
use crate::rules::{Crowd, RollPaths, State};

/// The joint chain of some pieces. Making it refuses one that would be too costly.
pub(crate) struct Joint {
    crowd: Arc<Crowd>,
    layout: JointLayout,
    drawn: Drawn,
    most_rounds: f64,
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
        let most_rounds = most_steps as f64 / layout.steps_per_round();
        if rounds > most_rounds {
            return Err(limits::JOINT_STEPS.refusal());
        }
        solved.progress.reserve(8.0 * layout.cells)?;
        layout.prepare();
        let drawn = Drawn::find(&crowd, &layout, solved.progress.stage("Looking for draws"))?;
        Ok(Self { crowd, layout, drawn, most_rounds })
    }

    pub fn covers(&self, pieces: &[State]) -> bool {
        pieces.iter().all(|&state| self.layout.row(state).is_some())
    }

    /// The game from this position, whose first piece moves next.
    pub fn solve(&self, pieces: &[State], tolerance: f64, stage: Stage) -> Result<JointSums> {
        let rows: Vec<usize> = pieces.iter().filter_map(|&state| self.layout.row(state)).collect();
        sum_rounds(ArrayWalk { joint: self, mass: Mass::on(&self.layout, &rows) }, tolerance, stage)
    }
}

struct ArrayWalk<'a> {
    joint: &'a Joint,
    mass: Mass,
}

impl Walk for ArrayWalk<'_> {
    fn players(&self) -> usize {
        self.joint.layout.players
    }

    fn most_rounds(&self) -> f64 {
        self.joint.most_rounds
    }

    fn begin(&mut self) -> Flows {
        Flows {
            drawn: self.mass.take_drawn(&self.joint.drawn),
            ..Flows::none(self.joint.layout.moves.len())
        }
    }

    fn play_turn(&mut self, stage: Stage) -> Result<Flows> {
        self.mass.play_turn(&self.joint.layout, &self.joint.drawn, stage)
    }

    fn between_turns(&mut self) -> &mut [f64] {
        &mut self.mass.between_turns
    }

    fn uses(&self, flows: &Flows) -> Vec<f64> {
        let joint = self.joint;
        let graph = &joint.crowd.graph;
        let board = joint.crowd.game.board();
        let mut uses = vec![0.0; board.features().len()];
        for (step, &flow) in joint
            .layout
            .moves
            .iter()
            .zip(&flows.counts)
            .filter(|(step, flow)| step.is_counted && **flow > 0.0)
        {
            let paths = RollPaths::after(graph, &step.roll.first);
            let on_the_way: Vec<_> = paths.on_the_way_to(step.roll.end).collect();
            let all_ways = on_the_way[0].1;
            for (state, chance) in on_the_way {
                if let Some(feature) = graph.feature_used(state, board) {
                    uses[feature] += flow * chance / all_ways;
                }
            }
        }
        uses
    }
}
