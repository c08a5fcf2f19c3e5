//! Jobs that come many at a time, and jobs that a limit may refuse.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::{ErrorKind, Result};
use crate::parallel;
use crate::progress::Stage;

/// The result for each item, in order. `stage` hears what part of them has been begun.
pub(crate) fn work_through<T: Sync, R: Send>(
    items: &[T],
    one_at_a_time: bool,
    stage: Stage,
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let begun = AtomicUsize::new(0);
    let reported = |item: &T| {
        stage.report(begun.fetch_add(1, Ordering::Relaxed) as f64 / items.len() as f64)?;
        work(item)
    };
    if one_at_a_time {
        items.iter().map(reported).collect()
    } else {
        parallel::try_map(items, reported)
    }
}

/// `None` for a job that was past a limit.
pub(crate) fn within_limits<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        result => result.map(Some),
    }
}
