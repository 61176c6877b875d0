//! The loop over cases that the solving verbs share, and what a stop means for the run.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{BufWriter, Write};
use std::time::Instant;

use gridwit::unstable::asking::{AnyPuzzle, puzzle_of};
use gridwit::unstable::control::with_clock_running;
use gridwit::unstable::report::{CsvTable, Record};
use gridwit::unstable::shares::Origin;
use gridwit::{Budget, Case, Stop, StopKind};

use crate::console::Console;
use crate::exit::{Failure, Status};
use crate::input::{Cases, or_standard_input};
use crate::options::Solving;
use crate::output::Output;

/// One case, and where its results go.
pub struct Job<'a> {
    pub case: &'a Case,
    pub puzzle: &'a dyn AnyPuzzle,
    pub budget: &'a Budget,
    pub console: &'a Console,
    pub output: Output,
    /// How many cases came before this one, in all files.
    pub earlier: u64,
    file: &'a Cases<'a>,
    table: Option<&'a RefCell<CsvTable>>,
}

/// Calls `answer` on each case as soon as it has been read.
pub fn for_each_case(
    solving: &Solving,
    output: impl Into<Output>,
    console: &Console,
    mut answer: impl FnMut(&Job<'_>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let budget = &solving.limits.budget(console);
    let output = output.into();
    let topic = if let Output::Csv(topic) = output { Some(topic) } else { None };
    let table = topic.map(|topic| RefCell::new(CsvTable::new(topic, solving.files.len() > 1)));
    let mut earlier = 0;
    for path in or_standard_input(&solving.files) {
        let mut file = Cases::open(path, solving.reading.options(), console)?;
        if solving.is_judging {
            file = file.expecting_empty_boards();
        }
        while let Some(case) = &mut file.read()? {
            let budget = &with_clock_running(budget);
            console.start_case();
            let resolved = solving.reading.resolve_k_max(case, budget);
            let job = Job {
                case,
                puzzle: puzzle_of(case),
                budget,
                console,
                output,
                earlier,
                file: &file,
                table: table.as_ref(),
            };
            table.iter().for_each(|table| table.borrow_mut().start_case());
            if let Err(stop) = resolved {
                job.unknown(&stop)?;
            } else if solving.limits.explain {
                let ((rows, columns), started) = (job.puzzle.size(), Instant::now());
                console.say(format_args!(
                    "{}, case {}: {}, {rows} x {columns}",
                    file.label,
                    file.number,
                    case.kind()
                ));
                answer(&job)?;
                console.end_explanation();
                console.say(format_args!("  took {:.1?}", started.elapsed()));
            } else {
                answer(&job)?;
            }
            if console.is_interrupted() {
                return Err(Failure::Halted);
            }
            earlier += 1;
        }
    }
    Ok(())
}

impl Job<'_> {
    /// This case's seed in a run with the given one.
    pub fn own_seed(&self, seed: u64) -> u64 {
        /// Odd, so that no two cases of a run share a seed, and large, so that neighbouring runs do not.
        const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
        seed.wrapping_add(self.earlier.wrapping_mul(STRIDE))
    }

    pub fn origin(&self) -> Origin {
        Origin { case: self.file.number, file: self.file.name.clone(), position: self.earlier + 1 }
    }

    /// Prints one JSON object about this case, or its rows of the CSV table.
    #[inline]
    pub fn record(&self, record: Record<'_>) -> Result<(), Failure> {
        let record = record.about(self.case, self.file.number, self.file.name.as_deref());
        match self.table {
            Some(table) => {
                self.console.stream(|out| table.borrow_mut().write(self.case, &record, out))
            }
            // A count for each cell can be far longer than the odds are in memory.
            None if record.uses.is_some() => self.console.stream(|out| {
                let mut out = BufWriter::new(out);
                record.write_to(&mut out).and_then(|()| out.flush())
            }),
            None => self.console.write(|out| record.write(out)),
        }
    }

    /// Prints a result as a line of text or as a record, whichever was asked for.
    pub fn print<'r>(
        &self,
        line: impl Display,
        record: impl FnOnce() -> Record<'r>,
    ) -> Result<(), Failure> {
        match self.output {
            Output::Text => self.console.print_line(line),
            Output::Json | Output::Csv(_) => self.record(record()),
        }
    }

    /// Says something about this case on standard error.
    pub fn remark(&self, level: &str, message: impl Display) {
        self.console.say(format_args!(
            "{level}: {}, case {}: {message}",
            self.file.label, self.file.number
        ));
    }

    /// Reports a stop and sets the exit status. Fails if the run cannot go on to the next case.
    pub fn report_stop(&self, stop: &Stop) -> Result<(), Failure> {
        let (level, status) = match stop.kind() {
            StopKind::Cancelled => return Err(Failure::Halted),
            StopKind::Unsupported => return Err(Failure::Refused(stop.to_string())),
            StopKind::TimeLimit | StopKind::MemoryLimit | StopKind::OutOfReach => {
                ("warning", Status::Limited)
            }
            _ => ("error", Status::Bug),
        };
        self.remark(level, stop);
        self.console.raise(status);
        Ok(())
    }

    /// Reports the stop, if any, of work that has a result so far. That is printed even after Ctrl-C.
    pub fn report_early_end(&self, stop: Option<&Stop>) -> Result<(), Failure> {
        match stop {
            Some(stop) if stop.kind() != StopKind::Cancelled => return self.report_stop(stop),
            Some(_) => self.console.resume_output(),
            None => {}
        }
        Ok(())
    }

    /// Prints the result of a case that was stopped.
    pub fn unknown(&self, stop: &Stop) -> Result<(), Failure> {
        self.report_stop(stop)?;
        self.print("UNKNOWN", || Record::answer(None).because(stop.reason()))
    }
}
