//! Running somebody's program: without a shell, with capped time and output, and so that its
//! children end with it.

use std::ffi::OsString;
use std::io::{self, PipeReader, Write};
use std::process::{ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::capture::Capture;
use super::cpu_time::CpuClock;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::name::printable;

/// A thousand times what any input here calls for.
const MOST_OUTPUT_BYTES: usize = 4 << 20;
const MOST_ERROR_BYTES: usize = 64 << 10;
const SHORTEST_POLL_INTERVAL: Duration = Duration::from_micros(200);
const LONGEST_POLL_INTERVAL: Duration = Duration::from_millis(10);
/// A program may wait, or share a busy machine, for so many times its CPU time and so long besides.
const WALL_FACTOR: u32 = 5;
const WALL_ALLOWANCE: Duration = Duration::from_secs(5);

/// The program under test.
#[derive(Clone, Debug)]
pub struct Program {
    /// A path, or a name to look up as the shell would.
    pub name: OsString,
    /// Passed as they are.
    pub arguments: Vec<OsString>,
    /// The CPU time of one run, with its start-up and its children.
    pub timeout: Duration,
}

/// A span of time by both clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Time {
    pub(super) cpu: Duration,
    pub(super) wall: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    OutOfCpuTime,
    OutOfWallTime,
    TooMuchOutput,
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) ending: Ending,
    pub(super) output: String,
    pub(super) errors: String,
    /// The CPU time may be too low by what was used since the last reading.
    pub(super) time: Time,
    pub(super) has_read_input: bool,
}

impl Program {
    pub(super) fn limit(&self) -> Time {
        let wall = self.timeout.saturating_mul(WALL_FACTOR).saturating_add(WALL_ALLOWANCE);
        Time { cpu: self.timeout, wall }
    }

    pub(super) fn run(&self, input: &str, limit: Time, meter: &Meter) -> Result<Run, Stop> {
        let cannot_run = |error| self.cannot_run(&error);
        let (unread, mut feed) = io::pipe().map_err(cannot_run)?;
        let mut processes =
            unread.try_clone().and_then(|stdin| self.spawn(stdin)).map_err(cannot_run)?;
        let (started, mut clock) = (Instant::now(), CpuClock::of(processes.0.id())?);
        let bytes = input.as_bytes().to_vec();
        thread::spawn(move || feed.write_all(&bytes));
        let output = Capture::start(processes.0.stdout().take(), MOST_OUTPUT_BYTES);
        let errors = Capture::start(processes.0.stderr().take(), MOST_ERROR_BYTES);

        let mut time = Time::default();
        let ending = loop {
            meter.poll()?;
            time.wall = started.elapsed();
            match processes.0.try_wait().map_err(cannot_run)? {
                _ if output.is_full() => break Ending::TooMuchOutput,
                Some(status) => break Ending::Exited(status),
                None if time.cpu >= limit.cpu => break Ending::OutOfCpuTime,
                None if time.wall >= limit.wall => break Ending::OutOfWallTime,
                None => thread::sleep(
                    (time.wall / 8).clamp(SHORTEST_POLL_INTERVAL, LONGEST_POLL_INTERVAL),
                ),
            }
            time.cpu = clock.read();
        };
        drop(processes);
        let has_read_input = Capture::start(Some(unread), input.len()).finish() != input;
        Ok(Run { ending, output: output.finish(), errors: errors.finish(), time, has_read_input })
    }

    fn spawn(&self, stdin: PipeReader) -> io::Result<ProcessTree> {
        let mut command = CommandWrap::with_new(&self.name, |command| {
            command.args(&self.arguments);
            command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        {
            end_children_with_this_process();
            command.wrap(process_wrap::std::JobObject);
        }
        command.spawn().map(ProcessTree)
    }

    fn cannot_run(&self, error: &io::Error) -> Stop {
        let name = printable(&self.name.to_string_lossy()).into_owned();
        let is_file = std::path::Path::new(&self.name).is_file();
        let hint = match error.kind() {
            io::ErrorKind::NotFound if is_file && !name.contains(std::path::is_separator) => {
                format!("; for the file in this folder, write ./{name}")
            }
            io::ErrorKind::NotFound if name.contains(' ') => {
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

/// Windows gives no warning when it ends a process, as on closing its window. Children inherit this
/// job, whose last handle then closes.
#[cfg(windows)]
fn end_children_with_this_process() {
    static JOB: std::sync::OnceLock<Option<win32job::Job>> = std::sync::OnceLock::new();
    JOB.get_or_init(|| {
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).ok()?;
        job.assign_current_process().ok().map(|()| job)
    });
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
