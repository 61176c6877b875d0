//! Standard output and error, and the exit status.
//!
//! Output is buffered for speed, yet no answer is kept waiting: the buffer is emptied before the
//! program waits for input, before a message, and whenever a solver polls after a short while.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gridwit::unstable::control::Observer;
use memchr::{memchr, memrchr};

use crate::exit::{Failure, Status};
use crate::interrupt::{Interrupt, SMALLEST_PIPE};
use crate::progress::Progress;
use crate::repeats::Repeats;

const BUFFER_BYTES: usize = 64 << 10;
const LONGEST_WAIT: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub struct Console(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    interrupt: Interrupt,
    explaining: AtomicBool,
}

struct State {
    buffer: Vec<u8>,
    /// When a poll first saw what is now in the buffer.
    noticed: Option<Instant>,
    write_error: Option<io::Error>,
    status: Status,
    progress: Progress,
    /// A long run is announced once a case, however many parts it has.
    warned: bool,
    repeats: Repeats,
}

impl State {
    fn flush(&mut self, interrupt: &Interrupt) {
        if !self.buffer.is_empty() && self.write_error.is_none() {
            self.progress.make_way_for_output();
            let mut stdout = io::stdout().lock();
            let write = |piece: &[u8]| {
                let write = || stdout.write_all(piece).and_then(|()| stdout.flush());
                interrupt.while_writing(piece.len(), write)
            };
            self.write_error = pieces(&self.buffer).try_for_each(write).err();
        }
        self.buffer.clear();
        self.noticed = None;
    }
}

/// Runs of whole lines that a pipe takes all at once, so that Ctrl-C leaves no half of a count in
/// it. A longer line is a piece by itself.
fn pieces(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let fitting = &text[..text.len().min(SMALLEST_PIPE)];
        let line_end = memrchr(b'\n', fitting).or_else(|| memchr(b'\n', text));
        let piece = text.split_off(..line_end.map_or(text.len(), |end| end + 1))?;
        (!piece.is_empty()).then_some(piece)
    })
}

impl Console {
    pub fn new() -> Console {
        let state = State {
            buffer: Vec::new(),
            noticed: None,
            write_error: None,
            status: Status::Answered,
            progress: Progress::new(),
            warned: false,
            repeats: Repeats::default(),
        };
        Console(Arc::new(Shared {
            state: Mutex::new(state),
            interrupt: Interrupt::catch(),
            explaining: AtomicBool::new(false),
        }))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Appends whole lines to standard output. Fails once the run should end.
    #[inline]
    pub fn write(&self, append: impl FnOnce(&mut Vec<u8>)) -> Result<(), Failure> {
        let mut state = self.state();
        append(&mut state.buffer);
        if state.buffer.len() >= BUFFER_BYTES {
            state.flush(&self.0.interrupt);
        }
        if state.write_error.is_some() || self.0.interrupt.halts_output() {
            Err(Failure::Halted)
        } else {
            Ok(())
        }
    }

    /// Lends standard output to `write`, for output that may be too long to hold in memory.
    pub fn stream(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        write(&mut Stream(self)).map_err(|_| Failure::Halted)
    }

    /// Prints `text` as it is.
    pub fn print(&self, text: impl Display) -> Result<(), Failure> {
        self.write(|out| write!(out, "{text}").expect("memory can be written"))
    }

    /// Prints `text` piece by piece, so that Ctrl-C need not wait for hundreds of megabytes.
    pub fn print_long(&self, text: impl Display) -> Result<(), Failure> {
        self.stream(|out| {
            let mut out = io::BufWriter::new(out);
            write!(out, "{text}").and_then(|()| out.flush())
        })
    }

    pub fn print_line(&self, line: impl Display) -> Result<(), Failure> {
        self.print(format_args!("{line}\n"))
    }

    /// Prints a line on standard error, after the answers so far.
    pub fn say(&self, line: impl Display) {
        let mut state = self.state();
        state.flush(&self.0.interrupt);
        state.progress.hide();
        // If standard error is broken there is nobody to tell.
        let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
    }

    /// Makes the exit status at least this grave.
    pub fn raise(&self, status: Status) {
        let mut state = self.state();
        state.status = state.status.max(status);
    }

    pub fn is_interrupted(&self) -> bool {
        self.0.interrupt.has_come()
    }

    /// After Ctrl-C, lets the best result so far be printed.
    pub fn resume_output(&self) {
        self.0.interrupt.resume_output();
    }

    /// Runs a call that may wait for input.
    pub fn wait_for<T>(&self, read: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        let mut state = self.state();
        state.flush(&self.0.interrupt);
        state.progress.hide();
        let can_write = state.write_error.is_none();
        drop(state);
        let result = if can_write { self.0.interrupt.while_reading(read) } else { None };
        result.unwrap_or_else(|| Err(io::Error::other("halted")))
    }

    pub fn start_case(&self) {
        let mut state = self.state();
        state.warned = false;
        state.progress.restart();
    }

    /// Sums up the lines of `--explain` that were held back as repeats.
    pub fn end_explanation(&self) {
        let repeats = std::mem::take(&mut self.state().repeats);
        repeats.summary().iter().for_each(|line| self.say(format_args!("  {line}")));
    }

    /// The solvers' line to this console.
    pub fn observer(&self, explain: bool) -> Arc<dyn Observer> {
        self.0.explaining.store(explain, SeqCst);
        Arc::new(self.clone())
    }

    /// Writes what is left, reports how the run ended, and gives its status.
    pub fn finish(&self, outcome: Result<(), Failure>) -> Status {
        let write_error = {
            let mut state = self.state();
            state.flush(&self.0.interrupt);
            state.progress.hide();
            state.write_error.take()
        };
        let complaint = match (write_error, outcome) {
            _ if self.is_interrupted() => return Status::Interrupted,
            (Some(error), _) if error.kind() == io::ErrorKind::BrokenPipe => None,
            (Some(error), _) => Some(format!("cannot write the output: {error}")),
            (None, Err(Failure::Refused(message))) => Some(message),
            (None, _) => None,
        };
        if let Some(message) = complaint {
            self.say(format_args!("error: {message}"));
            self.raise(Status::Refused);
        }
        self.state().status
    }
}

/// The console keeps the cause of a failed write, and decides when to flush.
struct Stream<'a>(&'a Console);

impl Write for Stream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(|out| out.extend_from_slice(bytes)).map_err(|_| io::ErrorKind::Other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Observer for Console {
    fn keep_going(&self) -> bool {
        // If another thread holds the lock, it is doing the same.
        if let Ok(mut state) = self.0.state.try_lock() {
            if !state.buffer.is_empty()
                && state.noticed.get_or_insert_with(Instant::now).elapsed() >= LONGEST_WAIT
            {
                state.flush(&self.0.interrupt);
            }
            state.progress.tick();
            if state.write_error.is_some() {
                return false;
            }
        }
        !self.is_interrupted()
    }

    fn wants_explanations(&self) -> bool {
        self.0.explaining.load(SeqCst)
    }

    fn explain(&self, line: &str) {
        if self.state().repeats.admits(line) {
            self.say(format_args!("  {line}"));
        }
    }

    fn warn(&self, line: &str) {
        if !std::mem::replace(&mut self.state().warned, true) {
            self.say(format_args!("note: {line}"));
        }
    }

    fn progress(&self, task: &'static str, fraction: Option<f64>) {
        if let Ok(mut state) = self.0.state.try_lock() {
            state.progress.report(task, fraction);
        }
    }
}
