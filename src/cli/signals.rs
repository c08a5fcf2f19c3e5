//! Holds back the signals that end a program, until a game has been put away.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use signal_hook::{SigId, consts, flag, low_level};

use crate::Progress;

/// How soon a signal is noticed.
pub const TICK: Duration = Duration::from_millis(100);

/// In place of a signal: Ctrl-C was typed as a key, or the game has been put away.
pub const NO_SIGNAL: usize = usize::MAX;

pub const ENDING_SIGNALS: &[i32] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
    #[cfg(unix)]
    consts::SIGQUIT,
];

pub struct Signals {
    /// 0 until the game must end, and then the signal that has come, or `NO_SIGNAL`.
    pub ending: Arc<AtomicUsize>,
    handlers: Vec<SigId>,
}

impl Signals {
    pub fn catch(numbers: &[i32]) -> Self {
        let ending = Arc::new(AtomicUsize::new(0));
        let catch =
            |&number: &i32| flag::register_usize(number, Arc::clone(&ending), number as usize).ok();
        Self { handlers: numbers.iter().filter_map(catch).collect(), ending }
    }

    pub fn must_end(&self) -> bool {
        self.ending.load(Ordering::Relaxed) != 0
    }

    /// A progress that is cancelled once the game must end. It has no bar, which would be drawn over the game.
    pub fn progress(&self) -> Progress {
        let ending = Arc::clone(&self.ending);
        Progress::default().cancel_when(move || ending.load(Ordering::Relaxed) != 0)
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        for &handler in &self.handlers {
            low_level::unregister(handler);
        }
        // The signal now does what it would have done, so that the exit status tells of it.
        if let signal @ 1..NO_SIGNAL = self.ending.swap(NO_SIGNAL, Ordering::Relaxed) {
            _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}
