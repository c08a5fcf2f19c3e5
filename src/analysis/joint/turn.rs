//! One turn of the joint chain. It only multiplies and adds.
//!
//! Between turns the array's axes are the mover, the block and the last piece. A turn writes the
//! block, the last piece and the mover: the same array with the next player's axis first. Within a
//! turn, the axes are the block, the mover and the last piece.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::drawn::Drawn;
use super::layout::{Inflow, JointLayout, NEGLIGIBLE, RowMove};
use super::series::Flows;
use crate::error::Result;
use crate::inlined::{array_of, zip};
use crate::markov::total;
use crate::progress::Stage;

/// The blocks are cut into so many shares, whatever the threads, so that sums do not vary.
const SHARES: usize = 16;
/// Fewer are done sooner than they can be handed over.
const FEWEST_CELLS_FOR_A_THREAD: usize = 10_000;
/// So many cells are summed side by side. More would not fit the registers of every processor.
const LANES: usize = 28;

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
    pub fn on(layout: &JointLayout, rows: &[usize]) -> Self {
        let JointLayout { side, blocks, .. } = *layout;
        let mid_turn_rows = layout.mid_turn_rows();
        let array = |rows: usize| vec![0.0; rows * blocks * side];
        let mut mass = Self {
            between_turns: array(side),
            spare: array(side),
            mid_turn: array(mid_turn_rows),
            spare_mid_turn: array(mid_turn_rows),
            rolls: 0,
            begins_mid_turn: rows[0] >= side,
        };
        let others = layout.place(rows[1..].iter().copied());
        match rows[0].checked_sub(side) {
            None => mass.between_turns[rows[0] * blocks * side + others] = 1.0,
            Some(row) => {
                mass.mid_turn[(others / side * mid_turn_rows + row) * side + others % side] = 1.0
            }
        }
        mass
    }

    /// Takes out what is on drawn positions, and returns it.
    pub fn take_drawn(&mut self, drawn: &Drawn) -> f64 {
        take(&mut self.between_turns, &drawn.between_turns)
            + take(&mut self.mid_turn, &drawn.mid_turn)
    }

    /// It counts, for each move, the mass that took it and was not blocked.
    pub fn play_turn(
        &mut self,
        layout: &JointLayout,
        drawn: &Drawn,
        stage: Stage,
    ) -> Result<Flows> {
        let mut flows = Flows::none(layout.moves.len());
        if !std::mem::take(&mut self.begins_mid_turn) {
            flows =
                Roll::first(layout, &self.between_turns).play(&mut self.spare, &mut self.mid_turn);
            std::mem::swap(&mut self.between_turns, &mut self.spare);
        }
        let at_first = total(&self.mid_turn);
        for roll in 1.. {
            flows.drawn += take(&mut self.mid_turn, &drawn.mid_turn);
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
        flows.drawn += self.take_drawn(drawn);
        let moves = layout.moves.iter().zip(&flows.counts);
        flows.won = moves.filter(|(step, _)| step.to.is_none()).map(|(_, flow)| flow).sum();
        Ok(flows)
    }
}

fn take(cells: &mut [f64], places: &[u32]) -> f64 {
    places.iter().map(|&place| std::mem::take(&mut cells[place as usize])).sum()
}

/// One roll, a block at a time, so that the work stays in the processor's cache.
///
/// Most of it is the one-piece matrix, applied along the mover's axis. The cells where the last
/// piece is met are then worked out again, and the rows where a fixed piece is met come from
/// [`JointLayout::arrivals`].
struct Roll<'a> {
    layout: &'a JointLayout,
    source: &'a [f64],
    /// The mover's rows that roll now.
    rows: Range<usize>,
    inflows: &'a [Inflow],
}

/// One block while it is worked on. Its rows are padded to whole lanes.
struct Block {
    before: Vec<f64>,
    after: Vec<f64>,
    width: usize,
    fixed: Vec<usize>,
    flows: Flows,
    /// The mass on each of the mover's rows, in all blocks so far.
    row_totals: Vec<f64>,
}

impl<'a> Roll<'a> {
    fn first(layout: &'a JointLayout, source: &'a [f64]) -> Self {
        Self { layout, source, rows: 0..layout.side, inflows: &layout.first_inflows }
    }

    fn later(layout: &'a JointLayout, source: &'a [f64]) -> Self {
        Self {
            layout,
            source,
            rows: layout.side..layout.states.len(),
            inflows: &layout.later_inflows,
        }
    }

    /// A first roll replaces what is in `ended`, and a later one adds to it. Both replace `going_on`.
    fn play(&self, ended: &mut [f64], going_on: &mut [f64]) -> Flows {
        let JointLayout { side, blocks, .. } = *self.layout;
        let share = blocks.div_ceil(SHARES);
        let mut mid_turn_shares =
            going_on.chunks_mut((share * self.layout.mid_turn_rows() * side).max(1));
        let shares: Vec<_> = ended
            .chunks_mut(share * side * side)
            .map(|ended| (ended, mid_turn_shares.next().unwrap_or_default()))
            .collect();
        let level = Level::new();
        // Each level of vector instructions gets its own copy of all that is inlined. The sums are the same.
        let play_share =
            |block: &mut Block, (index, (ended, going_on)): (usize, (&mut [f64], &mut [f64]))| {
                dispatch!(level, _ => self.play_blocks(block, index * share, ended, going_on));
                self.take_flows(block)
            };
        let flows: Vec<Flows> = shares
            .into_par_iter()
            .enumerate()
            .with_min_len(FEWEST_CELLS_FOR_A_THREAD.div_ceil(share * side * side))
            .map_init(|| Block::new(self.layout), play_share)
            .collect();
        let mut all = Flows::none(self.layout.moves.len());
        for share in &flows {
            all.add(share, 1.0);
        }
        all
    }

    #[inline(always)]
    fn play_blocks(
        &self,
        block: &mut Block,
        first: usize,
        ended: &mut [f64],
        going_on: &mut [f64],
    ) {
        let side = self.layout.side;
        let mut mid_turn_rows = going_on.chunks_mut(side);
        for (offset, ended) in ended.chunks_mut(side * side).enumerate() {
            self.fill(block, first + offset);
            self.write_turned(block, ended);
            for (row, kept) in block.after.chunks(block.width).skip(side).zip(&mut mid_turn_rows) {
                kept.copy_from_slice(&row[..side]);
            }
        }
    }

    fn source_row(&self, row: usize, block: usize) -> &'a [f64] {
        let JointLayout { side, blocks, .. } = *self.layout;
        let start = match row.checked_sub(side) {
            None => row * blocks + block,
            Some(row) => block * self.layout.mid_turn_rows() + row,
        };
        &self.source[start * side..][..side]
    }

    #[inline(always)]
    fn fill(&self, block: &mut Block, number: usize) {
        let layout = self.layout;
        block.fixed.clear();
        block.fixed.extend(layout.fixed_rows(number));
        for row in self.rows.clone() {
            let source = self.source_row(row, number);
            // Summing first fetches the row from memory more quickly than the copy would.
            block.row_totals[row] += total(source);
            block.before[row * block.width..][..layout.side].copy_from_slice(source);
        }
        for (row, inflow) in self.inflows.iter().enumerate() {
            block.gather(row, inflow);
        }
        for inflow in self.inflows {
            block.meet_the_last(inflow, layout);
        }
        for &index in &layout.company_moves {
            if !layout.moves[index]
                .meeting
                .as_ref()
                .is_some_and(|meeting| block.has_fixed_on(&meeting.met))
            {
                self.carry(block, number, index, false);
            }
        }
        for &(source, index) in &layout.arrivals[number] {
            self.carry(block, source as usize, index as usize, true);
        }
    }

    /// Plays one move on one row of a source block. `meets_fixed` says that it meets a fixed piece.
    fn carry(&self, block: &mut Block, source: usize, index: usize, meets_fixed: bool) {
        let step = &self.layout.moves[index];
        if !self.rows.contains(&step.from) {
            return;
        }
        let row = self.source_row(step.from, source);
        let Some((beside, needs_company)) = &step.company else {
            block.add(step, row, 0..row.len(), meets_fixed);
            return;
        };
        let has_fixed_company = self.layout.fixed_rows(source).any(|row| beside.contains(&row));
        let stretches = match (needs_company, has_fixed_company) {
            (true, true) => [0..row.len(), 0..0],
            (true, false) => [beside.clone(), 0..0],
            (false, true) => return,
            (false, false) => [0..beside.start, beside.end..row.len()],
        };
        for stretch in stretches.into_iter().filter(|stretch| !stretch.is_empty()) {
            block.flows.counts[index] += block.add(step, row, stretch, meets_fixed);
        }
    }

    fn write_turned(&self, block: &Block, ended: &mut [f64]) {
        let side = self.layout.side;
        let is_first = self.rows.start == 0;
        let width = block.width;
        let write = |cell: &mut f64, mass: f64| *cell = if is_first { mass } else { *cell + mass };
        for (last, ended) in ended.chunks_exact_mut(side).enumerate() {
            let column = &block.after[last..];
            // Four cells share one check of bounds.
            let (fours, rest) = ended.as_chunks_mut::<4>();
            for (place, four) in fours.iter_mut().enumerate() {
                let masses = &column[4 * place * width..][..=3 * width];
                for (row, cell) in four.iter_mut().enumerate() {
                    write(cell, masses[row * width]);
                }
            }
            for (cell, row) in zip(rest, side - side % 4..) {
                write(cell, column[row * width]);
            }
        }
    }

    /// A move that nothing can stop takes its share of all the mass on its row.
    fn take_flows(&self, block: &mut Block) -> Flows {
        let mut flows = std::mem::replace(&mut block.flows, Flows::none(self.layout.moves.len()));
        for (step, flow) in self.layout.moves.iter().zip(&mut flows.counts) {
            if step.company.is_none() && !step.is_blockable() {
                *flow = step.roll.chance * block.row_totals[step.from];
            }
        }
        block.row_totals.fill(0.0);
        flows
    }
}

impl Block {
    fn new(layout: &JointLayout) -> Self {
        let width = layout.side.next_multiple_of(LANES);
        let rows = layout.states.len();
        Self {
            before: vec![0.0; rows * width],
            after: vec![0.0; rows * width],
            width,
            fixed: Vec::new(),
            flows: Flows::none(layout.moves.len()),
            row_totals: vec![0.0; rows],
        }
    }

    fn has_fixed_on(&self, rows: &Range<usize>) -> bool {
        self.fixed.iter().any(|row| rows.contains(row))
    }

    /// Writes one row, with all that comes to it and meets no one.
    #[inline(always)]
    fn gather(&mut self, row: usize, inflow: &Inflow) {
        let never_meeting = &inflow.sources[..inflow.never_meeting];
        let sources = if self.has_fixed_on(&inflow.met) { never_meeting } else { &inflow.sources };
        let target = &mut self.after[row * self.width..][..self.width];
        let before = self.before.as_chunks::<LANES>().0;
        let row_length = self.width / LANES;
        for (place, target) in target.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let mut sums = [0.0; LANES];
            for &(from, chance) in sources {
                let masses = &before[from * row_length + place];
                sums = array_of(|lane| sums[lane] + chance * masses[lane]);
            }
            *target = sums;
        }
        for last in inflow.met.clone() {
            target[last] = never_meeting
                .iter()
                .map(|&(from, chance)| chance * self.before[from * self.width + last])
                .sum();
        }
    }

    #[inline(always)]
    fn meet_the_last(&mut self, inflow: &Inflow, layout: &JointLayout) {
        if self.has_fixed_on(&inflow.met) {
            return;
        }
        let mut meetings = 0.0;
        for hit in &inflow.hits {
            let mass = hit.chance * self.before[hit.from.0 * self.width + hit.from.1];
            self.after[hit.to.0 * self.width + hit.to.1] += mass;
            meetings += mass;
        }
        self.flows.meetings += meetings;
        for &index in &inflow.blockable {
            let step = &layout.moves[index];
            let row = &self.before[step.from * self.width..][..self.width];
            self.flows.counts[index] += step.roll.chance
                * (total(&row[..inflow.met.start]) + total(&row[inflow.met.end..]));
        }
    }

    /// Plays a move on a stretch of one row, and returns the mass that was not blocked.
    fn add(
        &mut self,
        step: &RowMove,
        row: &[f64],
        stretch: Range<usize>,
        meets_fixed: bool,
    ) -> f64 {
        let chance = step.roll.chance;
        let within = |last: usize| last.clamp(stretch.start, stretch.end);
        let met = step.meeting.as_ref().map_or(stretch.end..stretch.end, |meeting| {
            within(meeting.met.start)..within(meeting.met.end)
        });
        let to =
            step.meeting.as_ref().filter(|_| meets_fixed).map(|meeting| meeting.mover).or(step.to);
        let mut clear = 0.0;
        for part in [stretch.start..met.start, met.end..stretch.end] {
            clear += chance * total(&row[part.clone()]);
            if let Some(to) = to {
                let target = &mut self.after[to * self.width..][part.clone()];
                for (target, mass) in zip(target, &row[part]) {
                    *target += chance * mass;
                }
            }
        }
        let Some(meeting) = &step.meeting else { return clear };
        let mut meetings = if meets_fixed { std::mem::take(&mut clear) } else { 0.0 };
        for last in met {
            self.after[meeting.mover * self.width + meeting.others.unwrap_or(last)] +=
                chance * row[last];
            meetings += chance * row[last];
        }
        self.flows.meetings += meetings;
        if step.is_blockable() { clear } else { clear + meetings }
    }
}
