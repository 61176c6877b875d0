//! Stress testing: runs a program on rounds of cases until it fails, shrinks the input, and works
//! out the likely cause.
//!
//! Rounds go from tiny boards to large ones, so the first failure is usually small already. Each is
//! one file, so a program that is slow to start is started seldom, and one case can disturb the next.

mod diagnosis;
mod program;
mod rounds;
mod shrink;
mod smaller;
mod trial;

pub use diagnosis::Finding;
pub use program::Program;
pub use trial::Fault;

use std::time::Duration;

use super::supply::Supply;
use super::{Spacing, file, slowness, validate};
use crate::base::budget::Meter;
use crate::{Budget, Case, PuzzleKind, Stop};
use rounds::Round;
use trial::Trial;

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

/// How a stress test ended.
#[derive(Clone, Debug)]
pub struct Report {
    /// The cases of clean input that were answered correctly, in files without any fault.
    pub cases_passed: usize,
    /// How often the program was run.
    pub runs: usize,
    /// What is worth knowing, but no failure.
    pub note: Option<String>,
    /// The failure. If its spacing is not clean, all clean input passed.
    pub finding: Option<Finding>,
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
            report: Report { cases_passed: 0, runs: 0, note: None, finding: None },
            answered: Vec::new(),
            quickest_pass: None,
        };
        if let Some(failure) = tester.first_failure(self.start.as_ref())? {
            tester.report.finding = Some(tester.investigate(failure)?);
        }
        Ok(tester.report)
    }
}

struct Tester<'a> {
    puzzle: PuzzleKind,
    program: &'a Program,
    budget: &'a Budget,
    meter: Meter,
    supply: Supply,
    report: Report,
    /// Every clean file that got one answer for each case, with those answers.
    answered: Vec<(Vec<Case>, Vec<u64>)>,
    /// About the time that the program takes to start.
    quickest_pass: Option<Duration>,
}

impl Tester<'_> {
    fn first_failure(
        &mut self,
        start: Option<&(Vec<Case>, Vec<u8>)>,
    ) -> Result<Option<Trial>, Stop> {
        let mut untidy_files = Vec::new();
        if let Some((cases, bytes)) = start {
            self.refuse_beyond_limits(cases)?;
            if let Some(failure) = self.test(cases, Spacing::Clean)? {
                return Ok(Some(failure));
            }
            let is_saved =
                |spacing: &Spacing| file::input(self.puzzle, cases, *spacing).as_bytes() == bytes;
            untidy_files.extend(
                Spacing::UNTIDY.into_iter().find(is_saved).map(|spacing| (cases.clone(), spacing)),
            );
        }

        let plan = rounds::plan(self.puzzle);
        for (done, &round) in plan.iter().enumerate() {
            self.meter.progress("testing", Some(done as f64 / plan.len() as f64));
            let cases = round.cases(&mut self.supply)?;
            match self.test(&cases, Spacing::Clean)? {
                Some(failure) if round.is_heavy() && failure.fault == Some(Fault::TimeOut) => {
                    self.report.note = Some(self.note_on_heavy_cases(&cases));
                    break;
                }
                Some(failure) => return Ok(Some(failure)),
                None => {}
            }
        }

        for spacing in Spacing::UNTIDY {
            for round in [Round::Single, Round::AnySize] {
                untidy_files.push((round.cases(&mut self.supply)?, spacing));
            }
        }
        for (cases, spacing) in untidy_files {
            if let Some(untidy) = self.test(&cases, spacing)? {
                // These cases are new, so the spacing may not be to blame.
                return Ok(Some(self.test(&cases, Spacing::Clean)?.unwrap_or(untidy)));
            }
        }
        Ok(None)
    }

    fn refuse_beyond_limits(&self, cases: &[Case]) -> Result<(), Stop> {
        for (number, case) in (1..).zip(cases) {
            let (text, mut first) =
                (file::input(self.puzzle, std::slice::from_ref(case), Spacing::Clean), None);
            validate(text.as_bytes(), Some(self.puzzle), &mut |breach| {
                _ = first.get_or_insert(breach)
            });
            if let Some(breach) = first {
                let breach = breach.message();
                return Err(Stop::unsupported(format!(
                    "case {number} is not valid judge input: {breach}"
                )));
            }
        }
        Ok(())
    }

    fn note_on_heavy_cases(&self, cases: &[Case]) -> String {
        let mut note =
            "The heaviest cases ran out of time. That is no failure, as they can be slow \
             for the textbook method too."
                .to_owned();
        if let Some(pruning) = slowness::exposed(&slowness::OPTIONAL, cases) {
            note += &format!(" What may help is {}", slowness::advice(pruning));
        }
        note
    }

    /// The trial if it failed; otherwise its cases are counted.
    fn test(&mut self, cases: &[Case], spacing: Spacing) -> Result<Option<Trial>, Stop> {
        let mut trial = self.try_file(cases, spacing, self.program.timeout)?;
        // Windows and macOS scan a newly compiled program at its first start, which can take seconds.
        if self.report.runs == 1 && trial.fault == Some(Fault::TimeOut) {
            trial = self.try_file(cases, spacing, self.program.timeout)?;
        }
        if trial.fault.is_none() && spacing == Spacing::Clean {
            self.report.cases_passed += cases.len();
        }
        Ok(trial.fault.is_some().then_some(trial))
    }

    fn try_file(
        &mut self,
        cases: &[Case],
        spacing: Spacing,
        timeout: Duration,
    ) -> Result<Trial, Stop> {
        let expected = file::answers(cases, self.budget)?;
        let run =
            self.program.run(&file::input(self.puzzle, cases, spacing), timeout, &self.meter)?;
        self.report.runs += 1;
        let trial = Trial::judge(self.puzzle, cases, spacing, expected, run);
        if trial.fault.is_none() {
            let elapsed = trial.run.elapsed;
            self.quickest_pass =
                Some(self.quickest_pass.map_or(elapsed, |quickest| quickest.min(elapsed)));
        }
        if spacing == Spacing::Clean && matches!(trial.fault, None | Some(Fault::WrongAnswer)) {
            self.answered.push((trial.cases.clone(), trial.given.clone()));
        }
        Ok(trial)
    }
}
