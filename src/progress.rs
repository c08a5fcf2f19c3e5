//! How long jobs report on themselves.

use std::fmt;
use std::sync::Arc;

type Callback = dyn Fn(&str, f64) + Send + Sync;

/// A callback for long jobs. The default is silent.
///
/// ```
/// let mut options = chutes::SimulationOptions::default();
/// options.progress = chutes::Progress::new(|stage, done| eprintln!("{stage}: {done:.2}"));
/// ```
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<Callback>>);

impl Progress {
    /// Calls `callback`, from any thread, with the name of a stage and the part of it that is
    /// done, from 0 to 1.
    pub fn new(callback: impl Fn(&str, f64) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(callback)))
    }

    pub(crate) fn report(&self, stage: &str, done: f64) {
        if let Some(callback) = &self.0 {
            callback(stage, done.clamp(0.0, 1.0));
        }
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").finish_non_exhaustive()
    }
}
