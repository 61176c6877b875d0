//! From a run that was too slow to the case that makes it so, and the pruning that it lacks.

use super::Cause;
use super::program::Ending;
use super::rounds::LIGHT;
use super::tester::Tester;
use super::trial::Trial;
use crate::tools::contest::supply::MIXED;
use crate::tools::contest::{Spacing, slowness};
use crate::tools::pruning::Pruning;
use crate::{Case, Stop};

/// While the slow case is looked for, a run gets its start-up and this part of the time.
const HALVING_SHARE: u32 = 10;
/// As many as a file of a problem package may hold.
const MOST_COPIES: usize = 1000;
const CASES_TO_CONFIRM: usize = 250;

impl Tester<'_> {
    /// A run that is out of time on one case, alone or repeated, and the index of that case. Where
    /// there is none, it is the failure as it was.
    pub(super) fn isolate_slow_case(
        &mut self,
        failure: Trial,
    ) -> Result<(Trial, Option<usize>), Stop> {
        if failure.cases.len() <= 1 {
            return Ok((failure, Some(0)));
        }
        let (spacing, short) = (failure.spacing, self.short_limit(HALVING_SHARE));
        let mut slow = &failure.cases[..];
        while slow.len() > 1 {
            let (first, second) = slow.split_at(slow.len() / 2);
            let one = self.try_file(first, spacing, short)?;
            let is_first =
                one.is_time_out() || one.run.time > self.try_file(second, spacing, short)?.run.time;
            slow = if is_first { first } else { second };
        }
        let limit = self.program.limit();
        let start_up = self.quickest_pass.unwrap_or_default().wall;
        let mut copies = 1;
        loop {
            let trial = self.try_file(&vec![slow[0].clone(); copies], spacing, limit)?;
            if trial.is_time_out() {
                return Ok((trial, Some(0)));
            } else if trial.fault.is_some() || copies == MOST_COPIES {
                return Ok((failure, None));
            }
            // Twice what should be enough, so that the saved input fails every time.
            let factor =
                2.0 * limit.cpu.div_duration_f64(trial.run.time.wall.saturating_sub(start_up));
            copies = ((copies as f64 * factor.clamp(2.0, 50.0)) as usize).min(MOST_COPIES);
        }
    }

    /// Which limit a run met, and what that does and does not mean.
    pub(super) fn remark_on_time(&self, trial: &Trial) -> String {
        let limit = self.program.limit();
        let (cpu, wall) = (limit.cpu.as_secs_f64(), limit.wall.as_secs_f64());
        let breach = match trial.run.ending {
            Ending::OutOfWallTime => format!(
                "The run had not ended after {wall} s, though it kept within the {cpu} s of CPU time that \
                 --timeout allows."
            ),
            _ => format!("The run took over {cpu} s of CPU time, the limit that --timeout sets."),
        };
        format!("{breach} This input is valid, but a judge's own data may be kinder.")
    }

    pub(super) fn cause_of_time_out(&mut self, trial: &Trial) -> Result<Cause, Stop> {
        const WAITING: &str = "The program waits for something, such as a pause or a lock, or else this \
            machine is too busy to run it.";
        const SLOW: &str = "No missing pruning could be confirmed. Look for an endless loop, or for work \
            that is repeated in every case, such as clearing a large array. If the program is slow \
            to start, raise --timeout.";
        if trial.run.ending == Ending::OutOfWallTime {
            return Ok(Cause::new("waiting", WAITING));
        }
        let missing = self.missing_pruning(slowness::prunings(self.puzzle), &trial.cases)?;
        Ok(missing.map_or(Cause::new("slow", SLOW), |pruning| {
            let advice = format!("Likely missing pruning: {}", slowness::advice(pruning));
            Cause::new(slowness::name(pruning), &advice)
        }))
    }

    pub(super) fn note_on_heavy_cases(&mut self, trial: &Trial) -> Result<String, Stop> {
        let help = self.missing_pruning(&slowness::OPTIONAL, &trial.cases)?;
        let help = help.map(|pruning| format!(" What may help is {}", slowness::advice(pruning)));
        Ok(format!(
            "The heaviest cases took over the {} s of --timeout. That is no failure, as they can be slow \
             for the textbook method too.{}",
            self.program.timeout.as_secs_f64(),
            help.unwrap_or_default()
        ))
    }

    /// One of `suspects` that would save much on `cases`, and that further cases do not clear.
    fn missing_pruning(
        &mut self,
        suspects: &[Pruning],
        cases: &[Case],
    ) -> Result<Option<Pruning>, Stop> {
        let mut distinct = cases.to_vec();
        distinct.dedup();
        for pruning in slowness::exposed(suspects, &distinct) {
            if self.lacks(pruning)? {
                return Ok(Some(pruning));
            }
        }
        Ok(None)
    }

    /// Whether the program is slow on new cases that need this pruning alone, and quick on as many
    /// of that size that need none.
    fn lacks(&mut self, pruning: Pruning) -> Result<bool, Stop> {
        let load = Some(LIGHT).filter(|_| !slowness::OPTIONAL.contains(&pruning));
        let drawn = self.supply.slow_without(pruning, CASES_TO_CONFIRM, load)?;
        let needy = most_telling(pruning, drawn);
        let mut easy = slowness::easy_among(&self.supply.cases(
            &MIXED,
            self.supply.largest(),
            CASES_TO_CONFIRM,
            None,
        )?);
        easy = easy.iter().cycle().take(needy.len()).cloned().collect();
        Ok(!needy.is_empty()
            && self.try_file(&needy, Spacing::Clean, self.short_limit(3))?.is_time_out()
            && !self.try_file(&easy, Spacing::Clean, self.short_limit(6))?.is_time_out())
    }
}

/// The cases that are quickest with `pruning`, repeated for as long as the file stays light with it.
/// Without it even C++ is then slow, and with it even Python is quick.
fn most_telling(pruning: Pruning, cases: Vec<Case>) -> Vec<Case> {
    const DISTINCT: usize = 25;
    let steps = |case: Case| (slowness::effect(pruning, &case, LIGHT.per_case)[0], case);
    let mut by_steps = Vec::from_iter(cases.into_iter().map(steps));
    by_steps.sort_by_key(|&(steps, _)| steps);
    by_steps.truncate(DISTINCT);
    let within_load = by_steps.iter().cycle().scan(LIGHT.per_file, |spare, (steps, case)| {
        *spare = spare.checked_sub(*steps)?;
        Some(case.clone())
    });
    within_load.take(MOST_COPIES).collect()
}
