//! A sparse matrix times a vector, where a row may hold long runs of one value.
//!
//! A large, fair die gives such rows. The vector is cut into blocks and summed from each end of each,
//! so that any run's sum is three additions, and no subtraction.

use std::ops::Range;

use crate::markov::Scalar;
use crate::markov::network::{Rows, dot};

/// A run must be longer than this. Smaller blocks catch more runs, but have more spans to add up.
const BLOCK: usize = 32;
/// A row with no more single entries than this is not worth a loop of its own, whose end the
/// processor could not foresee.
const SHORT_ROW: usize = 4;

#[derive(Clone, Copy)]
struct Run<T> {
    first: u32,
    last: u32,
    /// The place in [`Sums::spans`] of the whole blocks between its two ends.
    span: u32,
    value: T,
}

/// Each entry here begins with its row, so that many rows make one plain loop.
pub(super) struct Gather<T> {
    /// The index and the value of each entry that is in a short row, and in no run.
    short: Rows<(u32, T)>,
    /// The place of each other row in `long_rows`.
    long: Rows<u32>,
    long_rows: Rows<T>,
    runs: Rows<Run<T>>,
    /// More than the most whole blocks within any run.
    spans_per_block: usize,
}

/// What [`Gather::prepare`] works out from a vector.
#[derive(Clone, Debug)]
pub(super) struct Sums<T> {
    from_block_start: Vec<T>,
    to_block_end: Vec<T>,
    /// For each block, the sums of the next 0, 1, 2, … blocks.
    spans: Vec<T>,
}

impl<T> Default for Sums<T> {
    fn default() -> Self {
        Self { from_block_start: Vec::new(), to_block_end: Vec::new(), spans: Vec::new() }
    }
}

impl<T: Scalar> Gather<T> {
    pub fn new<'a>(rows: impl Iterator<Item = &'a [(u32, T)]> + Clone) -> Self {
        let stretches =
            |row: &'a [(u32, T)]| row.chunk_by(|one, next| one.0 + 1 == next.0 && one.1 == next.1);
        let is_a_run = |stretch: &&[(u32, T)]| stretch.len() > BLOCK;
        let block = |entry: &(u32, T)| entry.0 as usize / BLOCK;
        let blocks_between = |run: &[(u32, T)]| block(&run[run.len() - 1]) - block(&run[0]) - 1;
        let longest = rows.clone().flat_map(stretches).filter(is_a_run).map(blocks_between).max();
        let spans_per_block = longest.unwrap_or(0) + 1;
        let mut gather = Self {
            short: Rows::new(),
            long: Rows::new(),
            long_rows: Rows::new(),
            runs: Rows::new(),
            spans_per_block,
        };
        for (row, number) in rows.zip(0..) {
            let singles = || stretches(row).filter(|stretch| !is_a_run(stretch)).flatten().copied();
            if singles().count() <= SHORT_ROW {
                gather.short.push(singles().map(|entry| (number, entry)));
                gather.long.push([]);
            } else {
                gather.short.push([]);
                gather.long.push([(number, gather.long.entry_count() as u32)]);
                gather.long_rows.push(singles());
            }
            gather.runs.push(stretches(row).filter(is_a_run).map(|run| {
                let span = (block(&run[0]) * spans_per_block + blocks_between(run)) as u32;
                (number, Run { first: run[0].0, last: run[run.len() - 1].0, span, value: run[0].1 })
            }));
        }
        gather
    }

    /// The multiplications and additions for all rows, roughly.
    pub fn cost(&self) -> usize {
        self.short.entry_count() + self.long_rows.entry_count() + 8 * self.runs.entry_count()
    }

    /// The vector is 0 outside `live`, as has been every vector that `sums` were prepared from.
    pub fn prepare(&self, vector: &[T], live: Range<usize>, sums: &mut Sums<T>) {
        if self.runs.entry_count() == 0 {
            return;
        }
        let blocks = live.start / BLOCK..live.end.div_ceil(BLOCK);
        sums.from_block_start.resize(vector.len(), T::zero());
        sums.to_block_end.resize(vector.len(), T::zero());
        sums.spans.resize(vector.len().div_ceil(BLOCK) * self.spans_per_block, T::zero());
        for block in blocks.clone() {
            let places = block * BLOCK..vector.len().min((block + 1) * BLOCK);
            let values = &vector[places.clone()];
            running_sums(values.iter(), sums.from_block_start[places.clone()].iter_mut());
            running_sums(values.iter().rev(), sums.to_block_end[places].iter_mut().rev());
        }
        for block in blocks.start.saturating_sub(self.spans_per_block)..blocks.end {
            // The blocks before the live ones add nothing.
            let next = blocks.start.max(block + 1);
            let spans = &mut sums.spans[block * self.spans_per_block..][..self.spans_per_block];
            running_sums(
                sums.to_block_end.iter().step_by(BLOCK).skip(next),
                spans.iter_mut().skip(next - block),
            );
        }
    }

    /// Adds these rows, times the vector that `sums` were prepared from, to a total for each.
    #[inline]
    pub fn add_rows(&self, rows: &Range<usize>, vector: &[T], sums: &Sums<T>, totals: &mut [T]) {
        let place = |row: u32| row as usize - rows.start;
        for &(row, (index, value)) in self.short.within(rows) {
            totals[place(row)] += value * vector[index as usize];
        }
        for &(row, long) in self.long.within(rows) {
            totals[place(row)] += dot(self.long_rows.row(long as usize), vector);
        }
        for &(row, run) in self.runs.within(rows) {
            totals[place(row)] += run.value
                * (sums.to_block_end[run.first as usize]
                    + sums.spans[run.span as usize]
                    + sums.from_block_start[run.last as usize]);
        }
    }
}

fn running_sums<'a, T: Scalar>(
    values: impl Iterator<Item = &'a T>,
    sums: impl Iterator<Item = &'a mut T>,
) {
    let mut total = T::zero();
    for (&value, sum) in values.zip(sums) {
        total += value;
        *sum = total;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_gives_the_plain_product() {
        let ranges = (0..150).flat_map(|first| (first..=150).map(move |end| first..end));
        let entry = |index: u32| (index, if index == 100 { 5.0 } else { 3.0 });
        let rows: Vec<Vec<(u32, f64)>> = ranges.map(|range| range.map(entry).collect()).collect();
        let gather = Gather::new(rows.iter().map(Vec::as_slice));
        assert!(gather.runs.entry_count() > 0);
        for live in [0..150, 70..150, 33..60] {
            let value = |index: usize| {
                if live.contains(&index) { (index * index % 101) as f64 } else { 0.0 }
            };
            let vector: Vec<f64> = (0..150).map(value).collect();
            let mut sums = Sums::default();
            gather.prepare(&vector, live.clone(), &mut sums);
            let mut totals = vec![0.0; rows.len() - 7];
            gather.add_rows(&(7..rows.len()), &vector, &sums, &mut totals);
            assert!(totals.into_iter().eq(rows[7..].iter().map(|row| dot(row, &vector))));
        }
    }
}
