//! Signals that would end the command while it runs somebody's program.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use gridwit::unstable::control::Observer;

use crate::console::Console;
use crate::ignored_signals::is_ignored;

/// The program has a process group of its own, which no signal meant for us reaches. So a signal
/// that would end us first ends the test, and with it the program.
pub struct Watch {
    console: Console,
    signal: Arc<AtomicUsize>,
}

impl Watch {
    pub fn new(console: &Console) -> Watch {
        use signal_hook::consts::signal::*;
        #[cfg(unix)]
        const ENDING: [i32; 3] = [SIGTERM, SIGHUP, SIGQUIT];
        #[cfg(not(unix))]
        const ENDING: [i32; 1] = [SIGTERM];
        let signal = Arc::<AtomicUsize>::default();
        for number in ENDING.into_iter().filter(|&number| !is_ignored(number)) {
            // Without the handler the signal still ends us, only less tidily.
            let _ = signal_hook::flag::register_usize(number, signal.clone(), number as usize);
        }
        Watch { console: console.clone(), signal }
    }

    pub fn obey_signal(&self) {
        if let number @ 1.. = self.signal.load(SeqCst) {
            let _ = signal_hook::low_level::emulate_default_handler(number as i32);
        }
    }
}

impl Observer for Watch {
    fn keep_going(&self) -> bool {
        self.signal.load(SeqCst) == 0 && self.console.keep_going()
    }

    fn progress(&self, task: &'static str, fraction: Option<f64>) {
        self.console.progress(task, fraction);
    }
}
