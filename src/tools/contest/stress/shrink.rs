//! Makes a failing input smaller while it stays valid and fails in the same way.
//!
//! Cases are dropped first, and those that remain are then simplified. Every input that is kept has
//! been seen to fail on its own, so even an erratic program is shown a true failure.

use super::program::Ending;
use super::rounds::{LIGHT, Round};
use super::smaller;
use super::tester::Tester;
use super::trial::Trial;
use crate::tools::contest::file;
use crate::tools::contest::supply::{MIXED, SMALL};
use crate::{Case, Stop};

const MOST_RUNS: usize = 500;
/// Each of these costs the whole timeout, so few are allowed.
const MOST_TIME_OUTS: usize = 2;
/// How many newly generated smaller cases are tried in place of a failing one.
const FRESH_CANDIDATES: usize = 30;
/// How often shrinking starts again from a new file, if it ends with more than two cases.
const FRESH_STARTS: usize = 3;

pub(super) struct Shrinker<'t, 'a> {
    tester: &'t mut Tester<'a>,
    best: Trial,
    runs: usize,
    time_outs: usize,
    /// An input without blank rows or columns stays so.
    avoids_blank_lines: bool,
}

impl<'t, 'a> Shrinker<'t, 'a> {
    pub(super) fn new(tester: &'t mut Tester<'a>, failure: Trial) -> Self {
        let avoids_blank_lines = !failure.cases.iter().any(file::has_blank_line);
        Shrinker { tester, best: failure, runs: 0, time_outs: 0, avoids_blank_lines }
    }

    fn allows(&self, case: &Case) -> bool {
        !(self.avoids_blank_lines && file::has_blank_line(case))
    }

    pub(super) fn shrink(mut self) -> Result<Trial, Stop> {
        self.descend()?;
        // A fault that needed several earlier cases by chance may need only one elsewhere.
        for _ in 0..FRESH_STARTS {
            if self.best.cases.len() <= 2 {
                break;
            }
            let mut cases = Round::Small.cases(&mut self.tester.supply)?;
            cases.retain(|case| self.allows(case));
            if let Some(fresh) =
                self.attempt(&cases)?.filter(|trial| trial.fault == self.best.fault)
            {
                let earlier = std::mem::replace(&mut self.best, fresh);
                self.descend()?;
                if complexity(&earlier.cases) < complexity(&self.best.cases) {
                    self.best = earlier;
                }
            }
        }
        Ok(self.best)
    }

    fn descend(&mut self) -> Result<(), Stop> {
        self.drop_cases()?;
        while self.simplify_a_case()? {
            self.drop_cases()?;
        }
        Ok(())
    }

    /// `None` once the runs are spent.
    fn attempt(&mut self, cases: &[Case]) -> Result<Option<Trial>, Stop> {
        if self.runs >= MOST_RUNS || self.time_outs >= MOST_TIME_OUTS {
            return Ok(None);
        }
        let trial = self.tester.try_file(cases, self.best.spacing, self.tester.program.limit())?;
        self.runs += 1;
        self.time_outs +=
            usize::from(!matches!(trial.run.ending, Ending::Exited(_) | Ending::TooMuchOutput));
        Ok(Some(trial))
    }

    /// Whether `cases` fail in the same way, and so have become the best input.
    fn keep(&mut self, cases: &[Case]) -> Result<bool, Stop> {
        let same = self.attempt(cases)?.filter(|trial| trial.fault == self.best.fault);
        Ok(same.map(|trial| self.best = trial).is_some())
    }

    fn drop_cases(&mut self) -> Result<(), Stop> {
        if let Some(wrong) = self.best.first_wrong() {
            let cases = self.best.cases.clone();
            // The wrong case alone, then with the one before it, then with all before it.
            let mut firsts = vec![wrong, wrong.saturating_sub(1), 0];
            firsts.dedup();
            for first in firsts {
                if wrong + 1 - first == cases.len() || self.keep(&cases[first..=wrong])? {
                    break;
                }
            }
        }
        let mut chunk = self.best.cases.len();
        while chunk > 1 {
            chunk = chunk.div_ceil(2);
            let mut end = self.best.cases.len();
            while end > 0 {
                let start = end.saturating_sub(chunk);
                let rest = [&self.best.cases[..start], &self.best.cases[end..]].concat();
                if !rest.is_empty() {
                    self.keep(&rest)?;
                }
                end = start;
            }
        }
        Ok(())
    }

    fn simplify_a_case(&mut self) -> Result<bool, Stop> {
        if self.runs >= MOST_RUNS {
            return Ok(false);
        }
        let cases = &self.best.cases;
        let mut files = Vec::new();
        for (index, case) in cases.iter().enumerate().rev().take(2) {
            let mut candidates = smaller::variations(case, self.tester.budget)?;
            let fewer_cells = 1..=file::cells(case) - 1;
            if cases.len() == 1 || file::cells(case) > SMALL {
                let load = Some(LIGHT);
                candidates.extend(self.tester.supply.cases(
                    &MIXED,
                    fewer_cells,
                    FRESH_CANDIDATES,
                    load,
                )?);
            }
            candidates.retain(|case| self.allows(case));
            let with = |other| [&cases[..index], &[other], &cases[index + 1..]].concat();
            files.extend(candidates.into_iter().map(with));
        }
        files.retain(|file| complexity(file) < complexity(cases));
        files.sort_by_cached_key(|file| complexity(file));
        files.dedup();
        let Some((lightest, others)) = files.split_first() else { return Ok(false) };
        Ok(self.keep(lightest)? || self.keep_first_of(others)?)
    }

    /// Tries many files in one run by joining them, and looks closer only where that run fails.
    fn keep_first_of(&mut self, files: &[Vec<Case>]) -> Result<bool, Stop> {
        let cases_per_file = match files {
            [] => return Ok(false),
            [only] => return self.keep(only),
            [first, ..] => first.len(),
        };
        let Some(joined) = self.attempt(&files.concat())?.filter(|trial| trial.fault.is_some())
        else {
            return Ok(false);
        };
        let (suspects, rest) = match joined.first_wrong().map(|index| index / cases_per_file) {
            Some(wrong) => (&files[wrong..=wrong], &files[wrong + 1..]),
            None => files.split_at(files.len() / 2),
        };
        Ok(self.keep_first_of(suspects)? || self.keep_first_of(rest)?)
    }
}

/// The order in which inputs are shrunk: by cases, then cells, then detail.
fn complexity(cases: &[Case]) -> (usize, usize, usize) {
    (cases.len(), cases.iter().map(file::cells).sum(), cases.iter().map(smaller::detail).sum())
}
