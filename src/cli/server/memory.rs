//! Shares the server's memory among its jobs. A job waits only behind those of its own size.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const MB: usize = 1_000_000;
/// A job that needs no more never waits. Every connection can have this much at once.
const SMALL_JOB: usize = 4 * MB;
/// A job that needs more is large, and those run one at a time.
const MIDDLING_JOB: usize = 120 * MB;
/// With the largest job, and all the small ones, these two leave the server under 2 GB.
const ALL_MIDDLING_JOBS: usize = 160 * MB;
const ALL_BODIES: usize = 64 * MB;
/// A request of this length is read at once, whatever else is being read.
const SHORT_BODY: usize = MB / 4;
/// How soon a job that waits notices that it is cancelled.
const GLANCE: Duration = Duration::from_millis(50);

static BODIES: Budget = Budget::new(ALL_BODIES);
static MIDDLING_JOBS: Budget = Budget::new(ALL_MIDDLING_JOBS);
static LARGE_JOBS: Budget = Budget::new(1);

/// Waits for room to hold the text of a request.
pub fn for_body(bytes: usize) -> Option<Share> {
    if bytes <= SHORT_BODY { None } else { BODIES.take(bytes, || true) }
}

/// Makes `held` enough for a job of so many bytes. It waits for as long as `goes_on` says so.
pub fn for_job(held: &mut Held, bytes: usize, goes_on: impl Fn() -> bool) {
    if bytes <= held.bytes.max(SMALL_JOB) {
        return;
    }
    // If jobs kept their shares while they waited for more, they could wait for each other.
    held.share = None;
    if bytes <= MIDDLING_JOB {
        *held = Held { share: MIDDLING_JOBS.take(bytes, goes_on), bytes };
    } else {
        *held = Held { share: LARGE_JOBS.take(1, goes_on), bytes: usize::MAX };
    }
}

/// What one job has been granted.
#[derive(Default)]
pub struct Held {
    share: Option<Share>,
    bytes: usize,
}

struct Budget {
    queue: Mutex<Queue>,
    has_changed: Condvar,
}

struct Queue {
    free: usize,
    tickets_given: u64,
    /// Each one's ticket and amount, in the order in which they came.
    waiting: Vec<(u64, usize)>,
}

impl Budget {
    const fn new(free: usize) -> Self {
        let queue = Mutex::new(Queue { free, tickets_given: 0, waiting: Vec::new() });
        Self { queue, has_changed: Condvar::new() }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first that fits is served first. `goes_on` is asked only if there is a wait.
    fn take(&'static self, amount: usize, goes_on: impl Fn() -> bool) -> Option<Share> {
        let mut queue = self.queue();
        queue.tickets_given += 1;
        let own = (queue.tickets_given, amount);
        queue.waiting.push(own);
        let share = loop {
            if queue.waiting.iter().find(|(_, amount)| *amount <= queue.free) == Some(&own) {
                queue.free -= amount;
                break Some(Share { budget: self, amount });
            }
            if !goes_on() {
                break None;
            }
            let woken = self.has_changed.wait_timeout(queue, GLANCE);
            queue = woken.unwrap_or_else(PoisonError::into_inner).0;
        };
        queue.waiting.retain(|&other| other != own);
        self.has_changed.notify_all();
        share
    }
}

/// A part of a budget, given back however its job ends.
pub struct Share {
    budget: &'static Budget,
    amount: usize,
}

impl Drop for Share {
    fn drop(&mut self) {
        self.budget.queue().free += self.amount;
        self.budget.has_changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a job gets if it will not wait, or `None` if it would have had to.
    fn at_once(bytes: usize) -> Option<Held> {
        let has_waited = std::cell::Cell::new(false);
        let mut held = Held::default();
        for_job(&mut held, bytes, || has_waited.replace(true));
        (!has_waited.get()).then_some(held)
    }

    #[test]
    fn a_job_waits_only_behind_those_of_its_own_size() {
        let large = at_once(1000 * MB).unwrap();
        assert!(at_once(200 * MB).is_none());
        let mut middling = at_once(MIDDLING_JOB).unwrap();
        assert!(at_once(MIDDLING_JOB).is_none());
        let _rest = at_once(ALL_MIDDLING_JOBS - MIDDLING_JOB).unwrap();
        assert!(at_once(SMALL_JOB).is_some());
        drop(large);
        // A job that grows gives back what it had.
        for_job(&mut middling, 1000 * MB, || false);
        assert!(at_once(MIDDLING_JOB).is_some());
        assert!(at_once(200 * MB).is_none());
    }
}
