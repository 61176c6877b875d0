//! Runs the program on one file after another, and remembers what it answered.

use std::time::Duration;

use super::rounds::{self, Round};
use super::trial::Trial;
use super::{Fault, Program, Report};
use crate::base::budget::Meter;
use crate::tools::contest::supply::Supply;
use crate::tools::contest::{Spacing, file, slowness, validate};
use crate::{Budget, Case, PuzzleKind, Stop};

pub(super) struct Tester<'a> {
    pub(super) puzzle: PuzzleKind,
    pub(super) program: &'a Program,
    pub(super) budget: &'a Budget,
    pub(super) meter: Meter,
    pub(super) supply: Supply,
    pub(super) report: Report,
    /// Every clean file that got one answer for each case, with those answers.
    pub(super) answered: Vec<(Vec<Case>, Vec<u64>)>,
    /// About the time that the program takes to start.
    pub(super) quickest_pass: Option<Duration>,
}

impl Tester<'_> {
    pub(super) fn first_failure(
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
        // Windows and macOS scan a newly compiled program for seconds at its first start.
        if self.report.runs == 1 && trial.fault == Some(Fault::TimeOut) {
            trial = self.try_file(cases, spacing, self.program.timeout)?;
        }
        if trial.fault.is_none() && spacing == Spacing::Clean {
            self.report.cases_passed += cases.len();
        }
        Ok(trial.fault.is_some().then_some(trial))
    }

    pub(super) fn try_file(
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
