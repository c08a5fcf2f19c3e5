//! The dense matrix under the front.
//!
//! Adding one row to many others is bound by memory. So such updates wait in two thin matrices,
//! and nalgebra applies a batch of them as one product.

use nalgebra::{DMatrix, DVectorView};

use crate::inlined::zip;
use crate::markov::Scalar;

/// An update waits if it has more predecessors than this, and this many wait at most. Larger batches make
/// quicker products, but each row that is taken out has more to catch up on.
const BATCH: usize = 48;

/// Its value is `settled + rows × weights`. Each state's row is a column, so that it is contiguous.
pub(super) struct Cells<T: Scalar> {
    settled: DMatrix<T>,
    rows: DMatrix<T>,
    weights: DMatrix<T>,
    waiting: usize,
}

impl<T: Scalar> Cells<T> {
    pub fn new(width: usize, height: usize) -> Self {
        let batch = if T::HAS_FAST_PRODUCTS && height.min(width) > 2 * BATCH { BATCH } else { 0 };
        Self {
            settled: DMatrix::zeros(width, height),
            rows: DMatrix::zeros(width, batch),
            weights: DMatrix::zeros(batch, height),
            waiting: 0,
        }
    }

    pub fn add(&mut self, slot: usize, column: usize, weight: T) {
        self.settled[(column, slot)] += weight;
    }

    /// Adds `row`, times each weight, to the row in that slot. No slot from `height` on is in use.
    pub fn add_to_rows(
        &mut self,
        row: &[T],
        predecessors: impl ExactSizeIterator<Item = (usize, T)>,
        height: usize,
    ) {
        let width = self.settled.nrows();
        if predecessors.len() <= BATCH.max(height / 8) || self.rows.is_empty() {
            for (slot, weight) in predecessors {
                T::add_scaled(&mut self.settled.as_mut_slice()[slot * width..], weight, row);
            }
            return;
        }
        self.rows.view_mut((0, self.waiting), (row.len(), 1)).copy_from(&DVectorView::from(row));
        for (slot, weight) in predecessors {
            self.weights[(self.waiting, slot)] += weight;
        }
        self.waiting += 1;
        if self.waiting == BATCH {
            self.settle(row.len(), height);
        }
    }

    /// Applies the updates that are waiting, to the part that is in use.
    pub fn settle(&mut self, width: usize, height: usize) {
        if self.waiting > 0 {
            let rows = self.rows.view((0, 0), (width, self.waiting));
            let weights = self.weights.view((0, 0), (self.waiting, height));
            self.settled.view_mut((0, 0), (width, height)).gemm(
                T::one(),
                &rows,
                &weights,
                T::one(),
            );
            self.weights.as_mut_slice().fill(T::zero());
            self.waiting = 0;
        }
    }

    /// Moves the start of a slot's row into `row`.
    pub fn take_row(&mut self, slot: usize, row: &mut [T]) {
        let width = self.settled.nrows();
        let settled = &mut self.settled.as_mut_slice()[slot * width..];
        for (cell, weight) in zip(&mut *row, settled) {
            *cell = std::mem::replace(weight, T::zero());
        }
        for update in 0..self.waiting {
            let weight = std::mem::replace(&mut self.weights[(update, slot)], T::zero());
            if !weight.is_zero() {
                T::add_scaled(row, weight, &self.rows.as_slice()[update * width..]);
            }
        }
    }

    /// Empties a column of the first `height` slots, and shows `each` the slots that had weight there.
    pub fn take_column(&mut self, column: usize, height: usize, mut each: impl FnMut(usize, T)) {
        let mut chances = [T::zero(); BATCH];
        for (update, chance) in chances[..self.waiting].iter_mut().enumerate() {
            *chance = std::mem::replace(&mut self.rows[(column, update)], T::zero());
        }
        let width = self.settled.nrows();
        let settled = self.settled.as_mut_slice();
        for slot in 0..height {
            let mut weight = std::mem::replace(&mut settled[slot * width + column], T::zero());
            if self.waiting > 0 {
                weight += self.weights.column(slot).dot(&DVectorView::from(&chances[..]));
            }
            if !weight.is_zero() {
                each(slot, weight);
            }
        }
    }
}
