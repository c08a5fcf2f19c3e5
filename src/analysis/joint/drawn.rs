//! The positions from which no one can win. They are found on the graph, and never by their mass.

use super::layout::JointLayout;
use crate::error::Result;
use crate::progress::Stage;
use crate::rules::{Crowd, DrawSearch, Prospect, Prospects, State};

/// Their places in the array between turns, and in that within a turn.
#[derive(Default)]
pub(super) struct Drawn {
    pub between_turns: Vec<u32>,
    pub mid_turn: Vec<u32>,
}

struct Known<'a> {
    layout: &'a JointLayout,
    prospects: Vec<Prospect>,
}

impl Prospects for Known<'_> {
    fn of(&mut self, position: &[State]) -> &mut Prospect {
        let rows = position.iter().map(|&state| {
            self.layout.row(state).expect("the layout has every state that can follow")
        });
        &mut self.prospects[self.layout.place(rows)]
    }
}

impl Drawn {
    pub fn find(crowd: &Crowd, layout: &JointLayout, stage: Stage) -> Result<Self> {
        let JointLayout { side, blocks, ref states, .. } = *layout;
        let mut known =
            Known { layout, prospects: vec![Prospect::Unknown; states.len() * blocks * side] };
        let mut search = DrawSearch::default();
        let mut drawn = Self::default();
        let mut position = vec![0; layout.players];
        // Positions near the goal come first, so that most searches end after a step or two.
        for (row, &mover) in states.iter().enumerate().rev() {
            position[0] = mover;
            for block in (0..blocks).rev() {
                for (piece, row) in
                    position[1..layout.players - 1].iter_mut().rev().zip(layout.fixed_rows(block))
                {
                    *piece = states[row];
                }
                for last in (0..side).rev() {
                    let place = (row * blocks + block) * side + last;
                    position[layout.players - 1] = states[last];
                    if known.prospects[place] == Prospect::Winnable
                        || !search.is_drawn(crowd, &position, &mut known)?
                    {
                        continue;
                    }
                    match row.checked_sub(side) {
                        None => drawn.between_turns.push(place as u32),
                        Some(row) => drawn
                            .mid_turn
                            .push(((block * layout.mid_turn_rows() + row) * side + last) as u32),
                    }
                }
            }
            stage.report(1.0 - row as f64 / states.len() as f64)?;
        }
        Ok(drawn)
    }
}
