//! One turn of the joint chain. It only multiplies and adds.
//!
//! Between turns the array's axes are the mover, the block and the last piece. A turn writes the
//! block, the last piece and the mover: the same array with the next player's axis first. Within a
//! turn, the axes are the block, the mover and the last piece.

use nalgebra::DVector;

use super::Joint;
use super::layout::JointLayout;
use super::roll::Roll;
use crate::error::Result;
use crate::progress::Stage;

/// A turn is followed until no more than this part of its mass is still rolling.
pub(super) const NEGLIGIBLE: f64 = 1e-17;

/// The mass that went each way.
#[derive(Clone)]
pub(super) struct Flows {
    /// For each move, that which took it and was not blocked. If it can be, it must be counted.
    pub moves: DVector<f64>,
    pub meetings: f64,
    pub drawn: f64,
}

impl Flows {
    pub fn none(layout: &JointLayout) -> Self {
        Self { moves: DVector::zeros(layout.moves.len()), meetings: 0.0, drawn: 0.0 }
    }

    pub fn add(&mut self, more: &Self, times: f64) {
        self.moves.axpy(times, &more.moves, 1.0);
        self.meetings += times * more.meetings;
        self.drawn += times * more.drawn;
    }

    pub fn won(&self, layout: &JointLayout) -> f64 {
        layout
            .moves
            .iter()
            .zip(&self.moves)
            .filter(|(step, _)| step.to.is_none())
            .map(|(_, flow)| flow)
            .sum()
    }
}

/// The chance of every position.
pub(super) struct Mass {
    pub between_turns: Vec<f64>,
    mid_turn: Vec<f64>,
    spare: Vec<f64>,
    spare_mid_turn: Vec<f64>,
    /// The most rolls that a turn has needed. Every later turn gets as many, so all are alike.
    rolls: usize,
    begins_mid_turn: bool,
}

impl Mass {
    /// All of it on one position.
    pub fn on(joint: &Joint, rows: &[usize]) -> Self {
        let JointLayout { side, blocks, .. } = joint.layout;
        let mid_turn_rows = joint.layout.mid_turn_rows();
        let array = |rows: usize| vec![0.0; rows * blocks * side];
        let mut mass = Self {
            between_turns: array(side),
            spare: array(side),
            mid_turn: array(mid_turn_rows),
            spare_mid_turn: array(mid_turn_rows),
            rolls: 0,
            begins_mid_turn: rows[0] >= side,
        };
        let others = joint.layout.place(rows[1..].iter().copied());
        match rows[0].checked_sub(side) {
            None => mass.between_turns[rows[0] * blocks * side + others] = 1.0,
            Some(row) => {
                mass.mid_turn[(others / side * mid_turn_rows + row) * side + others % side] = 1.0
            }
        }
        mass
    }

    /// Takes out what is on drawn positions, and returns it.
    pub fn take_drawn(&mut self, joint: &Joint) -> f64 {
        take(&mut self.between_turns, &joint.drawn.between_turns)
            + take(&mut self.mid_turn, &joint.drawn.mid_turn)
    }

    pub fn play_turn(&mut self, joint: &Joint, stage: Stage) -> Result<Flows> {
        let layout = &joint.layout;
        let mut flows = Flows::none(layout);
        if !std::mem::take(&mut self.begins_mid_turn) {
            flows =
                Roll::first(layout, &self.between_turns).play(&mut self.spare, &mut self.mid_turn);
            std::mem::swap(&mut self.between_turns, &mut self.spare);
        }
        let at_first = total(&self.mid_turn);
        for roll in 1.. {
            flows.drawn += take(&mut self.mid_turn, &joint.drawn.mid_turn);
            if roll > self.rolls && total(&self.mid_turn) <= NEGLIGIBLE * at_first {
                break;
            }
            self.rolls = self.rolls.max(roll);
            let later = Roll::later(layout, &self.mid_turn);
            flows.add(&later.play(&mut self.between_turns, &mut self.spare_mid_turn), 1.0);
            std::mem::swap(&mut self.mid_turn, &mut self.spare_mid_turn);
            stage.check()?;
        }
        self.mid_turn.fill(0.0);
        flows.drawn += self.take_drawn(joint);
        Ok(flows)
    }
}

fn take(cells: &mut [f64], places: &[u32]) -> f64 {
    places.iter().map(|&place| std::mem::take(&mut cells[place as usize])).sum()
}

/// Four running sums, so that the additions need not wait for each other.
#[inline(always)]
pub(super) fn total(cells: &[f64]) -> f64 {
    let (fours, rest) = cells.as_chunks::<4>();
    let sums = fours
        .iter()
        .fold([0.0; 4], |sums: [f64; 4], four| std::array::from_fn(|lane| sums[lane] + four[lane]));
    sums.iter().chain(rest).sum()
}
