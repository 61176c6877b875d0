//! Ctrl-C. It normally sets a flag that the solvers poll, so that finished answers are still
//! printed. Nothing polls during a read or write that blocks, so those have their own way out.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Once};
use std::thread;
use std::time::Duration;

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

use crate::exit::Status;
use crate::ignored_signals::is_ignored;

/// A pipe takes this much in one step. Less output is not worth a thread that watches it.
pub const SMALLEST_PIPE: usize = 4 << 10;
/// After Ctrl-C, a write that lasts this long has no reader.
const PATIENCE: Duration = Duration::from_millis(80);

pub struct Interrupt {
    has_come: Arc<AtomicBool>,
    /// Like `has_come`, but cleared while the best result so far is printed.
    halts_output: Arc<AtomicBool>,
    /// While set, nothing is unwritten, so Ctrl-C exits on the spot.
    is_reading: Arc<AtomicBool>,
    /// Rises before and after each write, so it is odd during one.
    write_clock: Arc<AtomicUsize>,
    bytes_written: AtomicUsize,
    watching: Once,
}

impl Interrupt {
    pub fn catch() -> Interrupt {
        let (has_come, halts_output, is_reading, write_clock, bytes_written) = Default::default();
        let watching = Once::new();
        let interrupt =
            Interrupt { has_come, halts_output, is_reading, write_clock, bytes_written, watching };
        if !is_ignored(SIGINT) {
            let code = Status::Interrupted.code().into();
            // Without handlers Ctrl-C still ends the program, only less tidily.
            let _ = flag::register_conditional_shutdown(SIGINT, code, interrupt.is_reading.clone());
            let _ = flag::register(SIGINT, interrupt.halts_output.clone());
            let _ = flag::register(SIGINT, interrupt.has_come.clone());
        }
        interrupt
    }

    #[inline]
    pub fn has_come(&self) -> bool {
        self.has_come.load(SeqCst)
    }

    #[inline]
    pub fn halts_output(&self) -> bool {
        self.halts_output.load(SeqCst)
    }

    /// Lets output go on until Ctrl-C comes again.
    pub fn resume_output(&self) {
        self.halts_output.store(false, SeqCst);
    }

    /// Runs `read`, unless Ctrl-C has come. All output must have been written.
    pub fn while_reading<T>(&self, read: impl FnOnce() -> T) -> Option<T> {
        self.is_reading.store(true, SeqCst);
        let result = (!self.has_come()).then(read);
        self.is_reading.store(false, SeqCst);
        result
    }

    /// Runs `write`, which writes so many bytes.
    pub fn while_writing<T>(&self, bytes: usize, write: impl FnOnce() -> T) -> T {
        if self.bytes_written.fetch_add(bytes, SeqCst).saturating_add(bytes) >= SMALLEST_PIPE {
            self.watching.call_once(|| self.watch_writes());
        }
        self.write_clock.fetch_add(1, SeqCst);
        let result = write();
        self.write_clock.fetch_add(1, SeqCst);
        result
    }

    fn watch_writes(&self) {
        let (has_come, clock) = (self.has_come.clone(), self.write_clock.clone());
        let watch = move || {
            loop {
                let (had_come, before) = (has_come.load(SeqCst), clock.load(SeqCst));
                thread::sleep(PATIENCE);
                if had_come && before % 2 == 1 && before == clock.load(SeqCst) {
                    low_level::exit(Status::Interrupted.code().into());
                }
            }
        };
        // Without the thread, Ctrl-C waits for the reader.
        let _ = thread::Builder::new().stack_size(64 << 10).spawn(watch);
    }
}
