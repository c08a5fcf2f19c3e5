//! Where each position is kept, and the moves between positions.
//!
//! A *row* is one of the states that a piece can rest in. A *block* fixes the rows of all the other
//! pieces but the last, so that it is a small matrix of the mover's row by the last piece's.

use std::ops::Range;

use crate::board::Square;
use crate::error::Result;
use crate::limits;
use crate::rules::{Crowd, RollEnd, RollPaths, State};

/// A turn is followed until no more than this part of its mass is still rolling.
pub(crate) const NEGLIGIBLE: f64 = 1e-17;
/// What a move costs beyond its cells, counted in cells.
const MOVE_OVERHEAD: f64 = 20.0;

/// One result of a roll from one row.
pub(super) struct RowMove {
    pub from: usize,
    /// `None` wins.
    pub to: Option<usize>,
    pub roll: RollEnd,
    /// On a `hold` square: its rows, and whether the move needs another piece on one or needs none.
    pub company: Option<(Range<usize>, bool)>,
    pub meeting: Option<RowMeeting>,
    /// Whether it may use a jump, so that its flow is wanted even where that costs time.
    pub is_counted: bool,
}

impl RowMove {
    pub fn is_blockable(&self) -> bool {
        self.meeting.as_ref().is_some_and(|meeting| meeting.others.is_none())
    }
}

/// A [`Meeting`](crate::rules::Meeting) in rows.
pub(super) struct RowMeeting {
    pub met: Range<usize>,
    pub mover: usize,
    pub others: Option<usize>,
}

pub(super) struct JointLayout {
    pub players: usize,
    /// Each row's state. Those between turns come first, by square.
    pub states: Vec<State>,
    /// How many rows are between turns.
    pub side: usize,
    pub blocks: usize,
    /// How many numbers it takes to follow the game.
    pub cells: f64,
    rows: Vec<Option<usize>>,
    /// In the order of their rows.
    pub moves: Vec<RowMove>,
    /// For each block, the blocks and moves that lead to it by meeting one of the fixed pieces.
    pub arrivals: Vec<Vec<(u32, u32)>>,
    /// The moves from `hold` squares, and the rest by their rows.
    pub company_moves: Vec<usize>,
    pub first_inflows: Vec<Inflow>,
    pub later_inflows: Vec<Inflow>,
}

impl JointLayout {
    pub fn new(crowd: &Crowd, pieces: &[State]) -> Result<Self> {
        let graph = &crowd.graph;
        let players = pieces.len();
        let states = crowd.resting_states(pieces);
        let side = states.iter().filter(|&&state| graph.is_between_turns(state)).count();
        let others = (side as f64).powi(players as i32 - 1);
        // Three arrays between turns, and two within one.
        let cells = (3 * side + 2 * (states.len() - side)) as f64 * others;
        // Each thread also works on two copies of a block.
        let cells = cells + (4 * states.len() * side) as f64;
        limits::check_joint_cells(cells, players)?;
        let mut rows = vec![None; graph.len()];
        for (row, &state) in states.iter().enumerate() {
            rows[state] = Some(row);
        }
        let blocks = side.pow(players as u32 - 2);
        let mut layout = Self {
            players,
            states,
            side,
            blocks,
            cells,
            rows,
            moves: Vec::new(),
            arrivals: Vec::new(),
            company_moves: Vec::new(),
            first_inflows: Vec::new(),
            later_inflows: Vec::new(),
        };
        layout.moves =
            (0..layout.states.len()).flat_map(|row| layout.moves_from(crowd, row)).collect();
        let meetings = (blocks * (players - 2)) as f64 * layout.moves.len() as f64 / side as f64;
        limits::check_joint_cells(cells + meetings + 8.0 * blocks as f64, players)?;
        Ok(layout)
    }

    /// `None` for the goal.
    pub fn row(&self, state: State) -> Option<usize> {
        self.rows[state]
    }

    pub fn mid_turn_rows(&self) -> usize {
        self.states.len() - self.side
    }

    fn moves_from(&self, crowd: &Crowd, from: usize) -> Vec<RowMove> {
        let graph = &crowd.graph;
        let rows_on = |square: Square| graph.places_on(square, &self.states[..self.side]);
        let alone = self.states[from];
        let rollers = match crowd.with_company(alone) {
            Some(beside) => vec![(alone, Some(false)), (beside, Some(true))],
            None => vec![(alone, None)],
        };
        let mut moves = Vec::new();
        for (roller, has_company) in rollers {
            moves.extend(crowd.ends(roller).iter().map(|&roll| {
                RowMove {
                    from,
                    to: self.row(roll.end),
                    roll,
                    company: has_company
                        .map(|has_company| (rows_on(graph.square(alone)), has_company)),
                    meeting: roll.meeting.and_then(|meeting| {
                        let others = meeting.others.and_then(|state| self.row(state));
                        Some(RowMeeting {
                            met: rows_on(meeting.square),
                            mover: self.row(meeting.mover)?,
                            others,
                        })
                    }),
                    is_counted: RollPaths::after(graph, &roll.first)
                        .used()
                        .any(|square| crowd.game.board().jump_from(square).is_some()),
                }
            }));
        }
        moves
    }

    /// The rows of a block's fixed pieces, the last to move first.
    pub fn fixed_rows(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(block), |rest| Some(rest / self.side))
            .take(self.players - 2)
            .map(|rest| rest % self.side)
    }

    /// The place of the other pieces' rows in an array, for one row of the mover.
    pub fn place(&self, others: impl Iterator<Item = usize>) -> usize {
        others.fold(0, |place, row| place * self.side + row)
    }

    /// Sorts the moves in the ways that a roll reads them.
    pub fn prepare(&mut self) {
        self.company_moves =
            (0..self.moves.len()).filter(|&index| self.moves[index].company.is_some()).collect();
        self.first_inflows = Inflow::all(self, 0..self.side);
        self.later_inflows = Inflow::all(self, self.side..self.states.len());
        let mut arrivals = vec![Vec::new(); self.blocks];
        for block in 0..self.blocks {
            let mut fixed: Vec<usize> = self.fixed_rows(block).collect();
            fixed.reverse();
            for (index, step) in self.moves.iter().enumerate() {
                let Some(meeting) = step
                    .meeting
                    .as_ref()
                    .filter(|meeting| fixed.iter().any(|row| meeting.met.contains(row)))
                else {
                    continue;
                };
                let moved = fixed.iter().map(|&row| {
                    meeting.others.filter(|_| meeting.met.contains(&row)).unwrap_or(row)
                });
                arrivals[self.place(moved)].push((block as u32, index as u32));
            }
        }
        self.arrivals = arrivals;
    }

    /// About how many cells a round reads and writes.
    pub fn steps_per_round(&self) -> f64 {
        let is_mid_turn = |step: &&RowMove| step.from >= self.side;
        let later_moves = self.moves.iter().filter(is_mid_turn).count();
        let moves = (self.moves.len() - later_moves + self.side) as f64
            + later_moves as f64 * self.later_rolls();
        (self.players * self.blocks) as f64 * moves * (self.side as f64 + MOVE_OVERHEAD)
    }

    /// About how many rolls after the first it takes for next to no turn to be still going.
    fn later_rolls(&self) -> f64 {
        let mut going_on = vec![1.0; self.mid_turn_rows()];
        let mut rolls = 0.0;
        while rolls < 1000.0 && going_on.iter().any(|&chance| chance > NEGLIGIBLE) {
            let mut longer = vec![0.0; going_on.len()];
            for step in self.moves.iter().filter(|step| step.from >= self.side) {
                let onward =
                    step.to.and_then(|to| to.checked_sub(self.side)).map_or(0.0, |to| going_on[to]);
                longer[step.from - self.side] += step.roll.chance * onward;
            }
            going_on = longer;
            rolls += 1.0;
        }
        // A turn that is still going is taken to end by the same chance at each roll.
        let left = going_on.into_iter().fold(NEGLIGIBLE, f64::max);
        rolls * NEGLIGIBLE.ln() / left.ln().min(-1e-9)
    }
}

/// The moves into one row that do not depend on company. Each row is then written once.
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
    fn all(layout: &JointLayout, from: Range<usize>) -> Vec<Self> {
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
