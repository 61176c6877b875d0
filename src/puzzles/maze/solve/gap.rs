//! Settles a T that has both shorter and longer paths, but may itself lie in a gap.
//!
//! Each turn sweeps the parts that the effort pays for, which gives their exact sets of lengths.
//! T is impossible if no total of those leaves the other parts a length within their limits.
//! Otherwise face flips steer the other parts towards such a length.

use super::chain_search::ChainSearch;
use super::part_paths::PartPaths;
use super::sums::Sums;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::base::reason::counted;
use crate::puzzles::maze::reduce::limits::LengthLimits;
use crate::puzzles::maze::solve::decide::SWEEP;
use crate::puzzles::maze::solve::flips::{Heat, Route};
use crate::puzzles::maze::sweep::Lengths;

/// No sweep is tried until the effort pays for its network and its order.
const SETUP_WORK_PER_CELL: u64 = 1000;
/// Annealing gets one part in this many of the effort.
const ANNEALING_SHARE: u64 = 4;

/// A path through each part, or `None` if there is none of T steps.
type Verdict = Option<Vec<Vec<u32>>>;

pub(super) struct Gap<'a> {
    steps: usize,
    /// For each part, once it has been swept.
    spectra: Vec<Option<Lengths>>,
    /// The totals of the parts that have been swept.
    sums: Sums,
    turns: u32,
    meter: &'a Meter,
}

impl<'a> Gap<'a> {
    pub fn new(steps: usize, parts: usize, meter: &'a Meter) -> Result<Gap<'a>, Stop> {
        let spectra = std::iter::repeat_with(|| None).take(parts).collect();
        Ok(Gap { steps, spectra, sums: Sums::new(steps, meter)?, turns: 0, meter })
    }

    pub fn take_turn(
        &mut self,
        ascent: &mut ChainSearch,
        effort: u64,
    ) -> Result<Option<Verdict>, Stop> {
        self.turns += 1;
        self.meter.progress("lengths of the parts", None);
        if !self.sweep(ascent, effort)? {
            return Ok(Some(None));
        }
        let passes = ascent.passes(effort / ANNEALING_SHARE);
        let unswept =
            ascent.studies.iter_mut().zip(&self.spectra).filter(|(_, swept)| swept.is_none());
        let (limits, mut routes): (Vec<LengthLimits>, Vec<&mut Route>) =
            unswept.map(|(study, _)| (study.limits, &mut study.route)).unzip();
        let limits: LengthLimits = limits.into_iter().sum();
        let left_over = self.sums.totals().filter_map(|total| self.steps.checked_sub(total));
        let goals: Vec<usize> = left_over.filter(|&goal| limits.allow(goal)).collect();
        let present: usize = routes.iter().map(|route| route.steps()).sum();
        let Some(&nearest) = goals.iter().min_by_key(|goal| goal.abs_diff(present)) else {
            return Ok(Some(None));
        };
        if self.meter.forced_method() == Some(SWEEP) && limits.leave_a_choice() {
            return Ok(None);
        }
        // The nearest goal may lie in a gap too.
        let steering = &mut ascent.steering;
        let goal =
            if self.turns % 2 == 1 { nearest } else { goals[steering.rng.below(goals.len())] };
        if !steering.steer(&mut routes, goal, (passes, Heat::HOT), &mut ascent.ticker)? {
            return Ok(None);
        }
        self.paths(ascent, self.steps - goal).map(|paths| Some(Some(paths)))
    }

    /// Sweeps the parts that `effort` pays for. False if one of them has no length of use.
    fn sweep(&mut self, ascent: &mut ChainSearch, effort: u64) -> Result<bool, Stop> {
        let whole: LengthLimits = ascent.studies.iter().map(|study| study.limits).sum();
        let unswept = |index: &usize| {
            self.spectra[*index].is_none() && ascent.studies[*index].limits.leave_a_choice()
        };
        let unswept: Vec<usize> = (0..self.spectra.len()).filter(unswept).collect();
        let mut swept = 0;
        for &index in &unswept {
            let (part, limits) = (ascent.studies[index].part, ascent.studies[index].limits);
            let least = self.steps.saturating_sub(whole.bound - limits.bound).max(limits.shortest);
            let most = (self.steps - (whole.shortest - limits.shortest)).min(limits.bound);
            let share = effort / unswept.len() as u64;
            if share < part.len() as u64 * SETUP_WORK_PER_CELL {
                continue;
            }
            let Some(spectrum) =
                Lengths::of(part, Sizes::between(least as u32, most as u32), share, self.meter)?
            else {
                continue;
            };
            let lengths: Vec<usize> = spectrum.iter().map(|length| length as usize).collect();
            if lengths.is_empty() {
                self.meter.explain(|| {
                    format!(
                        "a part of {} cells has no path of a length that could make T",
                        part.len()
                    )
                });
                return Ok(false);
            }
            self.sums.add(index, &lengths, &mut ascent.ticker)?;
            self.spectra[index] = Some(spectrum);
            swept += 1;
        }
        if swept > 0 {
            self.meter.explain(|| {
                format!(
                    "swept {swept} of {} for their lengths",
                    counted(unswept.len(), "open part")
                )
            });
        }
        Ok(true)
    }

    /// The routes of the parts that were not swept, and paths of the others that make `total`.
    fn paths(&self, ascent: &ChainSearch, total: usize) -> Result<Vec<Vec<u32>>, Stop> {
        let mut extras = vec![0; self.spectra.len()];
        self.sums.extras_for(total).for_each(|(part, extra)| extras[part] = extra);
        let parts = ascent.studies.iter().zip(&self.spectra).zip(extras);
        let path =
            |((study, spectrum), extra): ((&PartPaths, &Option<Lengths>), usize)| match spectrum {
                Some(spectrum) => spectrum.path(spectrum.iter().next().unwrap_or(0) + extra as u32),
                None => Ok(study.route.path()),
            };
        parts.map(path).collect()
    }
}
