//! Settles a T that has both shorter and longer paths, but may itself lie in a gap between lengths.
//!
//! Each turn sweeps the parts that the work pays for, which gives their exact sets of lengths.
//! T is impossible if no total of those leaves the other parts a length within their limits.
//! Otherwise face flips steer the other parts towards such a length.

use super::chain_search::ChainSearch;
use super::flips::{Cooling, FlipRoute};
use super::goal::Goal;
use super::outcome::Verdict;
use super::part_paths::PartPaths;
use super::sums::SubsetSums;
use crate::Stop;
use crate::base::number::sizes::Sizes;
use crate::base::reason::counted;
use crate::puzzles::maze::reduce::limits::LengthLimits;
use crate::puzzles::maze::sweep::Lengths;

/// No sweep is tried until the work pays for its network and its order.
pub(super) const SETUP_WORK_PER_CELL: u64 = 1000;
/// The work of a turn is divided by this for annealing.
const ANNEALING_DIVISOR: u64 = 4;

pub(super) struct GapSearch {
    goal: Goal,
    /// The lengths of each part, once it has been swept.
    length_sets: Vec<Option<Lengths>>,
    /// The totals of the parts that have been swept.
    sums: SubsetSums,
    turns: u32,
}

impl GapSearch {
    pub fn new(search: &ChainSearch) -> Result<GapSearch, Stop> {
        let goal = search.goal.ok_or_else(|| Stop::bug("a gap was sought without a goal"))?;
        let length_sets = std::iter::repeat_with(|| None).take(search.parts.len()).collect();
        Ok(GapSearch {
            goal,
            length_sets,
            sums: SubsetSums::new(goal.most, search.meter)?,
            turns: 0,
        })
    }

    /// Unless it `may_anneal`, it waits until every part with more than one length has been swept.
    pub fn take_turn(
        &mut self,
        search: &mut ChainSearch,
        work: u64,
        may_anneal: bool,
    ) -> Result<Option<Verdict>, Stop> {
        self.turns += 1;
        search.meter.progress("lengths of the parts", None);
        if !self.sweep(search, work)? {
            return Ok(Some(Verdict::Exhausted));
        }
        let passes = search.passes(work / ANNEALING_DIVISOR);
        let unswept =
            search.parts.iter_mut().zip(&self.length_sets).filter(|(_, swept)| swept.is_none());
        let (limits, mut routes): (Vec<LengthLimits>, Vec<&mut FlipRoute>) =
            unswept.map(|(paths, _)| (paths.limits, &mut paths.route)).unzip();
        let limits: LengthLimits = limits.into_iter().sum();
        let goal = self.goal;
        let totals = self.sums.totals().take_while(|&total| total <= goal.most);
        let totals: Vec<usize> =
            totals.filter(|&total| limits.first_among(goal.less(total)).is_some()).collect();
        let present: usize = routes.iter().map(|route| route.steps()).sum();
        let Some(&nearest) = totals.iter().min_by_key(|&total| goal.distance(total + present))
        else {
            return Ok(Some(Verdict::Exhausted));
        };
        if !may_anneal && limits.leave_a_choice() {
            return Ok(None);
        }
        // The nearest total may leave a length in a gap too, so every other turn takes one at random.
        let annealer = &mut search.annealer;
        let total =
            if self.turns % 2 == 1 { nearest } else { totals[annealer.rng.below(totals.len())] };
        if !annealer.steer(
            &mut routes,
            (goal, total),
            (passes, Cooling::HOT),
            &mut search.ticker,
        )? {
            return Ok(None);
        }
        Ok(Some(Verdict::Path(search.chain.join(self.paths(search, total)?))))
    }

    /// Sweeps the parts that `work` pays for. False if one of them has no length that could make T.
    fn sweep(&mut self, search: &mut ChainSearch, work: u64) -> Result<bool, Stop> {
        let whole: LengthLimits = search.parts.iter().map(|paths| paths.limits).sum();
        let unswept = |index: &usize| {
            self.length_sets[*index].is_none() && search.parts[*index].limits.leave_a_choice()
        };
        let unswept: Vec<usize> = (0..self.length_sets.len()).filter(unswept).collect();
        let mut swept = 0;
        for &index in &unswept {
            let (part, limits) = (search.parts[index].part, search.parts[index].limits);
            let least =
                self.goal.least.saturating_sub(whole.bound - limits.bound).max(limits.shortest);
            let most = (self.goal.most - (whole.shortest - limits.shortest)).min(limits.bound);
            let share = work / unswept.len() as u64;
            if share < part.len() as u64 * SETUP_WORK_PER_CELL {
                continue;
            }
            let Some(length_set) =
                Lengths::of(part, Sizes::between(least as u32, most as u32), share, search.meter)?
            else {
                continue;
            };
            let lengths: Vec<usize> = length_set.iter().map(|length| length as usize).collect();
            if lengths.is_empty() {
                search.meter.explain(|| {
                    format!(
                        "a part of {} cells has no path of a length that could make T",
                        part.len()
                    )
                });
                return Ok(false);
            }
            self.sums.add(index, &lengths, &mut search.ticker)?;
            self.length_sets[index] = Some(length_set);
            swept += 1;
        }
        if swept > 0 {
            search.meter.explain(|| {
                format!(
                    "swept {swept} of {} for their lengths",
                    counted(unswept.len(), "open part")
                )
            });
        }
        Ok(true)
    }

    /// The routes of the parts that were not swept, and paths of the others that make `total`.
    fn paths(&self, search: &ChainSearch, total: usize) -> Result<Vec<Vec<u32>>, Stop> {
        let mut extras = vec![0; self.length_sets.len()];
        self.sums.extras_for(total).for_each(|(part, extra)| extras[part] = extra);
        let parts = search.parts.iter().zip(&self.length_sets).zip(extras);
        let path = |((paths, length_set), extra): ((&PartPaths, &Option<Lengths>), usize)| {
            match length_set {
                Some(length_set) => {
                    length_set.path(length_set.iter().next().unwrap_or(0) + extra as u32)
                }
                None => Ok(paths.route.path()),
            }
        };
        parts.map(path).collect()
    }
}
