//! Stress testing: runs a program on rounds of cases until it fails, shrinks the input, and works
//! out the likely cause.
//!
//! Rounds go from tiny boards to large ones, so the first failure is usually small already. Each is
//! one file, so a program that is slow to start is started seldom, and state that leaks from one
//! case to the next is noticed. A cause is named only after further cases have failed to refute it.

mod campaign;
mod capture;
mod cpu_time;
mod diagnosis;
mod program;
mod report;
mod rounds;
mod shrink;
mod smaller;
mod tester;
mod time_outs;
mod trial;

pub use program::Program;
pub use report::{Cause, Counterexample, Report, Verdict};
pub use trial::Fault;

use super::supply::Supply;
use crate::base::budget::Meter;
use crate::{Budget, Case, PuzzleKind, Stop};
use campaign::Campaign;
use tester::Tester;

/// What to test.
#[derive(Clone, Debug)]
pub struct Stress {
    /// The problem that the program is meant to solve.
    pub puzzle: PuzzleKind,
    /// The program.
    pub program: Program,
    /// Decides the cases.
    pub seed: u64,
    /// A file to try first: its cases, and its bytes, whose line ends are tried too.
    pub start: Option<(Vec<Case>, Vec<u8>)>,
}

impl Stress {
    /// Runs the test. A program that cannot be started, or a first file beyond the judge's limits,
    /// is refused with [`StopKind::Unsupported`](crate::StopKind::Unsupported).
    pub fn run(&self, budget: &Budget) -> Result<Report, Stop> {
        let mut tester = Tester {
            puzzle: self.puzzle,
            program: &self.program,
            budget,
            meter: Meter::start(budget),
            supply: Supply::new(self.puzzle, self.seed, budget),
            report: Report::default(),
            answered: Vec::new(),
            quickest_pass: None,
        };
        for failure in Campaign::new(&mut tester).failures(self.start.as_ref())? {
            let finding = tester.investigate(failure)?;
            tester.report.findings.push(finding);
        }
        Ok(tester.report)
    }
}
