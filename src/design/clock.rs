//! The time that a search has.

use std::time::Duration;

use web_time::Instant;

use super::request::DesignOptions;
use crate::progress::Progress;

/// A solve that is under way gets this much longer, so that even the shortest search has a board.
const GRACE: Duration = Duration::from_secs(2);

pub(super) struct Clock {
    began: Instant,
    limit: Duration,
    steps_left: usize,
    progress: Progress,
}

impl Clock {
    pub fn start(options: &DesignOptions) -> Self {
        Self {
            began: Instant::now(),
            limit: options.time_limit,
            steps_left: usize::MAX,
            progress: options.progress.clone(),
        }
    }

    /// It counts steps and not seconds, so that the seed alone fixes what is found.
    pub fn counting(options: &DesignOptions, steps: usize) -> Self {
        Self { limit: Duration::MAX, steps_left: steps, ..Self::start(options) }
    }

    pub fn is_up(&self) -> bool {
        self.began.elapsed() >= self.limit || self.steps_left == 0 || self.progress.is_cancelled()
    }

    /// For the solves within a search: it stops them soon after the time is up.
    pub fn until_up(&self) -> Progress {
        let Self { began, limit, .. } = *self;
        let asked = self.progress.clone();
        Progress::default().cancel_when(move || {
            let elapsed = began.elapsed();
            (elapsed > GRACE && asked.is_cancelled()) || elapsed > limit.saturating_add(GRACE)
        })
    }

    /// Counts a step, and reports the work that is `done`, or the time if more of that is gone.
    pub fn tick(&mut self, done: f64) {
        self.steps_left = self.steps_left.saturating_sub(1);
        let time_gone = self.began.elapsed().div_duration_f64(self.limit);
        // A cancelled search stops as one that is out of time does, and keeps its best board.
        _ = self.progress.stage("Searching").report(done.max(time_gone));
    }
}
