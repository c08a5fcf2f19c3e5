//! Lets a job hear Ctrl-C, so that it can save what it has.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::Progress;
use crate::cli::progress;

/// While it lives, the first Ctrl-C is only noted. A second, or any later, ends the program.
pub struct Interrupt {
    heard: Arc<AtomicBool>,
}

impl Interrupt {
    /// If the system refuses, Ctrl-C simply does what it always does.
    pub fn catch() -> Self {
        let heard = Arc::new(AtomicBool::new(false));
        if flag::register_conditional_default(SIGINT, Arc::clone(&heard)).is_ok() {
            _ = flag::register(SIGINT, Arc::clone(&heard));
        }
        Self { heard }
    }

    /// Shows the bar, and cancels the job at the first Ctrl-C.
    pub fn progress(&self) -> Progress {
        let heard = Arc::clone(&self.heard);
        progress::callback().cancel_when(move || heard.load(Ordering::Relaxed))
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        self.heard.store(true, Ordering::Relaxed);
    }
}
