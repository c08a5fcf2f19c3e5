//! The pattern of inflow that most timed states share. It runs as a convolution, which vectorises.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::markov::Scalar;
use crate::markov::network::Rows;

/// The longest reach of a stencil.
pub(super) const PADDING: usize = 64;
/// So many slots are summed side by side. More would not fit the registers of every processor.
const RUN: usize = 24;

/// The slot at which the stencil gives exactly this inflow.
pub(super) fn stencil_source<T: Scalar>(
    stencil: &[(usize, T)],
    inflow: &[(u32, T)],
) -> Option<usize> {
    let slot = inflow.first()?.0 as usize + stencil.first()?.0;
    let fits =
        |(tap, feed): (&(usize, T), &(u32, T))| feed.0 as usize + tap.0 == slot && feed.1 == tap.1;
    (stencil.len() == inflow.len() && stencil.iter().zip(inflow).all(fits)).then_some(slot)
}

/// The pattern of inflow that most timed states share, or none.
pub(super) fn commonest_stencil<T: Scalar>(inflow: &Rows<T>, end: usize) -> Vec<(usize, T)> {
    let pattern = |slot: usize| -> Option<Vec<(usize, T)>> {
        let reach = |from: u32| slot.checked_sub(from as usize).filter(|&reach| reach <= PADDING);
        inflow.row(slot).iter().map(|&(from, chance)| Some((reach(from)?, chance))).collect()
    };
    let is_common = |stencil: &Vec<(usize, T)>| {
        let fitting =
            (PADDING..end).filter(|&slot| stencil_source(stencil, inflow.row(slot)) == Some(slot));
        fitting.count() * 3 > end - PADDING
    };
    let samples = (PADDING..end).step_by((end - PADDING) / 13 + 1);
    samples.filter_map(pattern).find(is_common).unwrap_or_default()
}

/// Fills these slots of `after`, unless there is no stencil.
pub(super) fn convolve<T: Scalar>(
    stencil: &[(usize, T)],
    before: &[T],
    after: &mut [T],
    slots: Range<usize>,
) {
    if stencil.is_empty() {
        return;
    }
    if T::HAS_FAST_PRODUCTS && slots.len() >= RUN {
        // Each level of vector instructions gets its own copy. The sums are the same.
        return dispatch!(Level::new(), _ => convolve_in_runs(stencil, before, after, slots));
    }
    for slot in slots {
        after[slot] =
            T::total(stencil.iter().map(|&(reach, chance)| chance * before[slot - reach]));
    }
}

#[inline(always)]
fn convolve_in_runs<T: Scalar>(
    stencil: &[(usize, T)],
    before: &[T],
    after: &mut [T],
    slots: Range<usize>,
) {
    for first in slots.clone().step_by(RUN) {
        // The last run goes over some of the one before it again.
        let first = first.min(slots.end - RUN);
        let mut sums = [T::zero(); RUN];
        for &(reach, chance) in stencil {
            let masses = &before[first - reach..][..RUN];
            for place in 0..RUN {
                sums[place] += chance * masses[place];
            }
        }
        after[first..][..RUN].as_chunks_mut().0[0] = sums;
    }
}
