//! The rounds of one test, up to the first failure that is no time-out.
//!
//! A time-out does not end the test, as a slow program may be wrong too. Its file and all later ones
//! are then cut down to the cases that need no pruning.

use super::rounds::{self, Round};
use super::tester::Tester;
use super::trial::Trial;
use crate::base::reason::counted;
use crate::tools::contest::{Spacing, file, slowness, validate};
use crate::{Case, PuzzleKind, Stop};

/// A file that is cut down gets this part of the time, so that a program that hangs ends soon.
const SHARE_OF_TIME: u32 = 4;

pub(super) struct Campaign<'t, 'a> {
    tester: &'t mut Tester<'a>,
    /// The first on clean input that the textbook method answers quickly.
    time_out: Option<Trial>,
    /// The first on heavier input.
    heavy_time_out: Option<Trial>,
    /// The files that ran out of time even when cut down.
    unchecked: usize,
}

impl<'t, 'a> Campaign<'t, 'a> {
    pub(super) fn new(tester: &'t mut Tester<'a>) -> Self {
        Campaign { tester, time_out: None, heavy_time_out: None, unchecked: 0 }
    }

    /// The failing runs, the gravest first.
    pub(super) fn failures(
        mut self,
        start: Option<&(Vec<Case>, Vec<u8>)>,
    ) -> Result<Vec<Trial>, Stop> {
        let failure = self.first_failure(start)?;
        if let Some(heavy) = self.heavy_time_out.filter(|_| self.time_out.is_none()) {
            let note = self.tester.note_on_heavy_cases(&heavy)?;
            self.tester.report.notes.push(note);
        }
        if self.unchecked > 0 {
            let files = counted(self.unchecked, "file");
            let note = format!("The answers to {files} could not be checked for want of time.");
            self.tester.report.notes.push(note);
        }
        let mut failures = Vec::from_iter(failure.into_iter().chain(self.time_out));
        failures.sort_by_key(|failure| failure.spacing != Spacing::Clean);
        Ok(failures)
    }

    fn first_failure(
        &mut self,
        start: Option<&(Vec<Case>, Vec<u8>)>,
    ) -> Result<Option<Trial>, Stop> {
        let puzzle = self.tester.puzzle;
        let mut untidy_files = Vec::new();
        if let Some((cases, bytes)) = start {
            refuse_beyond_limits(puzzle, cases)?;
            if let Some(failure) = self.test(cases, false)? {
                return Ok(Some(failure));
            }
            let is_saved =
                |spacing: &Spacing| file::input(puzzle, cases, *spacing).as_bytes() == bytes;
            untidy_files.extend(
                Spacing::UNTIDY.into_iter().find(is_saved).map(|spacing| (cases.clone(), spacing)),
            );
        }

        let plan = rounds::plan(puzzle);
        for (done, &round) in plan.iter().enumerate() {
            self.tester.meter.progress("testing", Some(done as f64 / plan.len() as f64));
            let cases = round.cases(&mut self.tester.supply)?;
            if let Some(failure) = self.test(&cases, round.is_heavy())? {
                return Ok(Some(failure));
            } else if self.tester.quickest_pass.is_none() {
                // It cannot answer even one tiny case.
                return Ok(None);
            }
        }

        for spacing in Spacing::UNTIDY {
            for round in [Round::Single, Round::AnySize] {
                untidy_files.push((round.cases(&mut self.tester.supply)?, spacing));
            }
        }
        for (cases, spacing) in untidy_files {
            if let Some(failure) = self.test_untidy(&cases, spacing)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// The run on clean input, if it fails by anything but time.
    fn test(&mut self, cases: &[Case], is_heavy: bool) -> Result<Option<Trial>, Stop> {
        if self.time_out.is_none() {
            let trial = self.tester.try_clean(cases)?;
            match (trial.is_time_out(), is_heavy) {
                (false, _) => return Ok(self.counted(trial)),
                (true, false) => self.time_out = Some(trial),
                (true, true) => _ = self.heavy_time_out.get_or_insert(trial),
            }
        }
        let easy = slowness::easy_among(cases);
        if easy.is_empty() || self.tester.quickest_pass.is_none() {
            return Ok(None);
        }
        let trial =
            self.tester.try_file(&easy, Spacing::Clean, self.tester.short_limit(SHARE_OF_TIME))?;
        self.unchecked += usize::from(trial.is_time_out());
        Ok(if trial.is_time_out() { None } else { self.counted(trial) })
    }

    fn test_untidy(&mut self, cases: &[Case], spacing: Spacing) -> Result<Option<Trial>, Stop> {
        let (cases, limit) = match self.time_out {
            Some(_) => (slowness::easy_among(cases), self.tester.short_limit(SHARE_OF_TIME)),
            None => (cases.to_vec(), self.tester.program.limit()),
        };
        let untidy = self.tester.try_file(&cases, spacing, limit)?;
        if untidy.fault.is_none() || untidy.is_time_out() && self.time_out.is_some() {
            return Ok(None);
        }
        // These cases are new, so the spacing may not be to blame.
        let clean = self.tester.try_clean(&cases)?;
        if clean.is_time_out() {
            self.time_out.get_or_insert(clean);
            return Ok(None);
        }
        Ok(self.counted(clean).or(Some(untidy)))
    }

    /// The trial if it failed; otherwise its cases are counted.
    fn counted(&mut self, trial: Trial) -> Option<Trial> {
        self.tester.report.cases_passed +=
            if trial.fault.is_none() { trial.cases.len() } else { 0 };
        trial.fault.is_some().then_some(trial)
    }
}

fn refuse_beyond_limits(puzzle: PuzzleKind, cases: &[Case]) -> Result<(), Stop> {
    for (number, case) in (1..).zip(cases) {
        let (text, mut first) =
            (file::input(puzzle, std::slice::from_ref(case), Spacing::Clean), None);
        validate(text.as_bytes(), Some(puzzle), &mut |breach| _ = first.get_or_insert(breach));
        if let Some(breach) = first {
            let breach = breach.message();
            return Err(Stop::unsupported(format!(
                "case {number} is not valid judge input: {breach}"
            )));
        }
    }
    Ok(())
}
