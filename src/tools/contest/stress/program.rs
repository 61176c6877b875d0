//! Running somebody's program: without a shell, with capped time and output, and so that its
//! children end with it.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::Stop;
use crate::base::budget::Meter;

/// A thousand times what any input here calls for.
const MOST_OUTPUT_BYTES: usize = 4 << 20;
const MOST_ERROR_BYTES: usize = 64 << 10;
const SHORTEST_POLL_INTERVAL: Duration = Duration::from_micros(200);
const LONGEST_POLL_INTERVAL: Duration = Duration::from_millis(10);
/// A process that left the group may hold a pipe open for ever.
const WAIT_FOR_PIPES: Duration = Duration::from_secs(1);

/// The program under test.
#[derive(Clone, Debug)]
pub struct Program {
    /// A path, or a name to look up as the shell would.
    pub name: OsString,
    /// Passed as they are.
    pub arguments: Vec<OsString>,
    /// The wall time of one run, with its start-up.
    pub timeout: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) ending: Ending,
    pub(super) output: String,
    pub(super) errors: String,
    pub(super) elapsed: Duration,
}

impl Program {
    pub(super) fn run(&self, input: &str, timeout: Duration, meter: &Meter) -> Result<Run, Stop> {
        let cannot_run = |error| self.cannot_run(&error);
        let mut processes = self.spawn().map_err(cannot_run)?;
        let started = Instant::now();
        let (stdin, input) = (processes.0.stdin().take(), input.to_owned());
        // A program need not read all of its input.
        thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        let output = Capture::start(processes.0.stdout().take(), MOST_OUTPUT_BYTES);
        let errors = Capture::start(processes.0.stderr().take(), MOST_ERROR_BYTES);

        let ending = loop {
            meter.poll()?;
            let elapsed = started.elapsed();
            match processes.0.try_wait().map_err(cannot_run)? {
                _ if output.is_full() => break Ending::TooMuchOutput,
                Some(status) => break Ending::Exited(status),
                None if elapsed >= timeout => break Ending::TimedOut,
                None => thread::sleep(
                    (elapsed / 8).clamp(SHORTEST_POLL_INTERVAL, LONGEST_POLL_INTERVAL),
                ),
            }
        };
        let elapsed = started.elapsed();
        drop(processes);
        Ok(Run { ending, output: output.finish(), errors: errors.finish(), elapsed })
    }

    fn spawn(&self) -> io::Result<ProcessTree> {
        let mut command = CommandWrap::with_new(&self.name, |command| {
            command.args(&self.arguments);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(ProcessTree)
    }

    fn cannot_run(&self, error: &io::Error) -> Stop {
        let name = self.name.display();
        let is_file = std::path::Path::new(&self.name).is_file();
        let hint = match error.kind() {
            io::ErrorKind::NotFound
                if is_file && !name.to_string().contains(std::path::is_separator) =>
            {
                format!("; for the file in this folder, write ./{name}")
            }
            io::ErrorKind::NotFound if name.to_string().contains(' ') => {
                "; there is no shell, so give each argument as a word of its own".to_owned()
            }
            _ if is_file => {
                "; compile a source file first, or put its interpreter in front".to_owned()
            }
            _ => String::new(),
        };
        Stop::unsupported(format!("cannot run {name}: {error}{hint}"))
    }
}

/// A process and all that it starts. They end when this is dropped.
struct ProcessTree(Box<dyn ChildWrapper>);

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // These fail only where there is nothing left to end.
        let _ = self.0.start_kill();
        if matches!(self.0.try_wait(), Ok(None)) {
            // The program may have left its group, and must not be waited for alive.
            let _ = self.0.inner_mut().kill();
        }
    }
}

/// Drains a pipe on a thread of its own, and keeps the start.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    capacity: usize,
    /// Disconnects when the pipe ends.
    ended: Receiver<()>,
}

impl Capture {
    fn start(pipe: Option<impl Read + Send + 'static>, capacity: usize) -> Capture {
        let (sender, ended) = mpsc::channel();
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let mut sink = Sink { bytes: bytes.clone(), capacity };
        thread::spawn(move || {
            let _alive = sender;
            pipe.map(|mut pipe| io::copy(&mut pipe, &mut sink))
        });
        Capture { bytes, capacity, ended }
    }

    fn is_full(&self) -> bool {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner).len() == self.capacity
    }

    fn finish(self) -> String {
        let _ = self.ended.recv_timeout(WAIT_FOR_PIPES);
        String::from_utf8_lossy(&self.bytes.lock().unwrap_or_else(PoisonError::into_inner))
            .into_owned()
    }
}

struct Sink {
    bytes: Arc<Mutex<Vec<u8>>>,
    capacity: usize,
}

impl Write for Sink {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        let room = self.capacity - bytes.len();
        bytes.extend_from_slice(&chunk[..chunk.len().min(room)]);
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
