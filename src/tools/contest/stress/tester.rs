//! Runs the program on one file after another, and remembers what it answered.

use super::program::Time;
use super::trial::Trial;
use super::{Fault, Program, Report};
use crate::base::budget::Meter;
use crate::tools::contest::supply::Supply;
use crate::tools::contest::{Spacing, file};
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
    pub(super) quickest_pass: Option<Time>,
}

impl Tester<'_> {
    /// A run on clean input, with the whole of its time.
    pub(super) fn try_clean(&mut self, cases: &[Case]) -> Result<Trial, Stop> {
        self.try_file(cases, Spacing::Clean, self.program.limit())
    }

    /// The start-up and one part in `divisor` of the time, for runs that give no verdict.
    pub(super) fn short_limit(&self, divisor: u32) -> Time {
        let (whole, start_up) = (self.program.limit(), self.quickest_pass.unwrap_or_default());
        Time {
            cpu: whole.cpu.min(2 * start_up.cpu + whole.cpu / divisor),
            wall: whole.wall.min(2 * start_up.wall + whole.wall / divisor),
        }
    }

    pub(super) fn try_file(
        &mut self,
        cases: &[Case],
        spacing: Spacing,
        limit: Time,
    ) -> Result<Trial, Stop> {
        let expected = file::answers(cases, self.budget)?;
        let run =
            self.program.run(&file::input(self.puzzle, cases, spacing), limit, &self.meter)?;
        self.report.runs += 1;
        let trial = Trial::judge(self.puzzle, cases, spacing, expected, run);
        if trial.fault.is_none() {
            self.quickest_pass = self.quickest_pass.into_iter().chain([trial.run.time]).min();
        }
        if spacing == Spacing::Clean && matches!(trial.fault, None | Some(Fault::WrongAnswer)) {
            self.answered.push((trial.cases.clone(), trial.given.clone()));
        }
        Ok(trial)
    }
}
