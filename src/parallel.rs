//! Work on every core.
//!
//! rayon's iterators are compiled anew for every closure that they are given. These share one copy.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::error::Result;

/// Whether `test` holds for each number below `count`. Soon after it fails, no more are tried.
#[inline(never)]
pub(crate) fn all(count: usize, test: &(dyn Fn(usize) -> bool + Sync)) -> bool {
    (0..count).into_par_iter().all(test)
}

/// The results are in the order of the items. Soon after an error, no more work is begun.
pub(crate) fn try_map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let jobs: Vec<Mutex<Job<T, R>>> =
        items.into_iter().map(|item| Mutex::new(Job { item: Some(item), result: None })).collect();
    all(jobs.len(), &|place| {
        let mut job = jobs[place].lock().unwrap_or_else(PoisonError::into_inner);
        job.result = job.item.take().map(&work);
        matches!(job.result, Some(Ok(_)))
    });
    let mut results = Vec::with_capacity(jobs.len());
    for job in jobs {
        if let Some(result) = job.into_inner().unwrap_or_else(PoisonError::into_inner).result {
            results.push(result?);
        }
    }
    Ok(results)
}

struct Job<T, R> {
    item: Option<T>,
    result: Option<Result<R>>,
}

pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    try_map(items, |item| Ok(work(item))).expect("the work gives no error")
}

pub(crate) fn join<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    let mut results = (None, None);
    both(Box::new(|| results.0 = Some(first())), Box::new(|| results.1 = Some(second())));
    results.0.zip(results.1).expect("both have run")
}

#[inline(never)]
fn both(first: Box<dyn FnOnce() + Send + '_>, second: Box<dyn FnOnce() + Send + '_>) {
    rayon::join(first, second);
}
