//! The moves of a roll, gathered by the row that they lead to, so that each row is written once.

use std::ops::Range;

use super::layout::JointLayout;

/// The moves into one row that do not depend on company.
#[derive(Default)]
pub(super) struct Inflow {
    /// Each move's row and chance. Those that can meet no one come first.
    pub sources: Vec<(usize, f64)>,
    pub never_meeting: usize,
    /// The rows on which another piece is met.
    pub met: Range<usize>,
    pub hits: Vec<Hit>,
    /// The counted moves that a meeting would cancel.
    pub blockable: Vec<usize>,
}

/// A move that meets the last piece: the rows of the mover and of that piece, before and after.
pub(super) struct Hit {
    pub from: (usize, usize),
    pub to: (usize, usize),
    pub chance: f64,
}

impl Inflow {
    /// For each row, the moves that come from these rows.
    pub fn all(layout: &JointLayout, from: Range<usize>) -> Vec<Self> {
        let mut inflows: Vec<Self> = layout.states.iter().map(|_| Self::default()).collect();
        for (index, step) in layout.moves.iter().enumerate() {
            let Some(to) = step.to.filter(|_| from.contains(&step.from) && step.company.is_none())
            else {
                continue;
            };
            let inflow = &mut inflows[to];
            let chance = step.roll.chance;
            let Some(meeting) = &step.meeting else {
                match inflow.sources[..inflow.never_meeting]
                    .iter_mut()
                    .find(|source| source.0 == step.from)
                {
                    Some(source) => source.1 += chance,
                    None => {
                        inflow.sources.insert(inflow.never_meeting, (step.from, chance));
                        inflow.never_meeting += 1;
                    }
                }
                continue;
            };
            inflow.sources.push((step.from, chance));
            inflow.met = meeting.met.clone();
            inflow.hits.extend(meeting.met.clone().map(|last| Hit {
                from: (step.from, last),
                to: (meeting.mover, meeting.others.unwrap_or(last)),
                chance,
            }));
            inflow.blockable.extend((step.is_counted && step.is_blockable()).then_some(index));
        }
        inflows
    }
}
