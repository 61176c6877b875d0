//! The paths and bounds of all the parts of a chain, and two ways to improve them: annealing with
//! [face flips](super::flips) and [rerouting](super::reroute), and the
//! [longest-path search](super::longest) of each part.
//!
//! The parts are in series, so their lengths add up, and so do their bounds.

use super::flips::{Cooling, FlipAnnealer, FlipRoute};
use super::goal::Goal;
use super::longest::{LengthTarget, LongestPathSearch};
use super::outcome::Verdict;
use super::part_paths::PartPaths;
use super::reroute::Rerouter;
use crate::base::budget::{Meter, Ticker};
use crate::puzzles::maze::proof::Nearby;
use crate::puzzles::maze::reduce::limits::BoundedChain;
use crate::puzzles::maze::reduce::trim::Chain;
use crate::{Cell, Stop};

/// What one pass of annealing costs for each cell.
const PASS_WORK_PER_CELL: u64 = 10;
/// The passes of annealing in the first turn.
const FIRST_PASSES: u64 = 8;
/// Finding the covers of a square maze costs about one pass of annealing for every so many cells
/// along its side.
const SIDE_PER_PASS: u64 = 4;
/// Enough passes to come down to the goal from a longer path, if flips can do that at all.
const DESCENT_PASSES: u64 = 16;
/// Flips are stuck if a turn gains less than one part in so many of what is still missing.
const STUCK_DIVISOR: usize = 4;

pub(super) struct ChainSearch<'a> {
    pub chain: &'a Chain,
    pub parts: Vec<PartPaths<'a>>,
    pub annealer: FlipAnnealer,
    pub ticker: Ticker,
    pub meter: &'a Meter,
    /// `None` asks for the longest path.
    pub goal: Option<Goal>,
    cells: u64,
    has_covers: bool,
}

impl<'a> ChainSearch<'a> {
    pub fn new(
        bounded: &'a BoundedChain,
        goal: Option<Goal>,
        meter: &'a Meter,
    ) -> Result<ChainSearch<'a>, Stop> {
        const WORK_PER_PART: u64 = 1000;
        let mut ticker = meter.ticker();
        let initial = bounded.chain.parts.iter().zip(&bounded.shortest_paths).zip(&bounded.limits);
        let parts = initial.map(|((part, path), &limits)| {
            ticker.tick(WORK_PER_PART)?;
            PartPaths::new(part, path, limits, meter)
        });
        let parts = parts.collect::<Result<_, _>>()?;
        let cells = bounded.chain.cell_count() as u64;
        Ok(ChainSearch {
            chain: &bounded.chain,
            parts,
            annealer: FlipAnnealer::new(),
            ticker,
            goal,
            cells,
            has_covers: false,
            meter,
        })
    }

    pub fn first_turn(&self) -> u64 {
        FIRST_PASSES * PASS_WORK_PER_CELL * self.cells
    }

    /// The passes of annealing that `work` pays for.
    pub fn passes(&self, work: u64) -> u64 {
        work / (PASS_WORK_PER_CELL * self.cells)
    }

    /// The fewest steps that reach the goal.
    fn least(&self) -> Option<usize> {
        self.goal.map(|goal| goal.least)
    }

    /// No path is longer.
    pub fn bound(&self) -> usize {
        self.parts.iter().map(|paths| paths.limits.bound).sum()
    }

    pub fn longest_steps(&self) -> usize {
        self.parts.iter().map(PartPaths::longest_steps).sum()
    }

    /// The longest path that was found.
    pub fn longest_path(&self) -> Vec<Cell> {
        self.chain.join(self.parts.iter().map(|paths| &paths.longest))
    }

    /// The lengths nearest to the goal that were found.
    pub fn nearby(&self, bound: Option<usize>) -> Nearby {
        let (goal, longest) = (self.least().unwrap_or(0), self.longest_steps());
        let shorter = self.annealer.least_shortfall.map(|shortfall| goal - shortfall as usize);
        let longer = self.annealer.least_excess.map(|excess| goal + excess as usize);
        let shortest = self.parts.iter().map(|paths| paths.limits.shortest).sum();
        let found = || [shorter, longer, Some(shortest), Some(longest)].into_iter().flatten();
        let (below, above) =
            (found().filter(|&steps| steps < goal), found().filter(|&steps| steps > goal));
        Nearby { shorter: below.max(), longer: above.min(), bound }
    }

    /// Whether a turn of `work` is long enough for the covers to be worth finding.
    pub fn affords_covers(&self, work: u64) -> bool {
        self.passes(work) > FIRST_PASSES + self.cells.isqrt() / SIDE_PER_PASS
    }

    /// Whether a path longer than the goal has been seen.
    pub fn has_passed_goal(&self) -> bool {
        let has_excess = self.annealer.least_excess.is_some();
        self.least().is_some_and(|goal| has_excess || self.longest_steps() > goal)
    }

    /// A turn of face flips, and one of rerouting if they are stuck.
    pub fn anneal(&mut self, work: u64) -> Result<Option<Verdict>, Stop> {
        self.meter.progress("face flips", None);
        let before = self.longest_steps();
        let verdict = self.flip(self.passes(work), Cooling::HOT)?;
        let (reached, wanted) = (self.longest_steps(), self.least().unwrap_or(self.bound()));
        let is_stuck = (reached - before) * STUCK_DIVISOR < wanted.saturating_sub(reached);
        if verdict.is_some() || !is_stuck || self.has_passed_goal() {
            return Ok(verdict);
        }
        self.reroute(work)?;
        self.flip(0, Cooling::MILD)
    }

    /// Leads the longest paths through unused cells, but not past the goal.
    fn reroute(&mut self, work: u64) -> Result<(), Stop> {
        let mut spare = self.goal.map_or(self.bound(), |goal| goal.most) - self.longest_steps();
        for paths in self.parts.iter_mut().filter(|paths| !paths.is_proved_longest()) {
            let (mut path, before) = (paths.longest.clone(), paths.longest_steps());
            let most = paths.limits.bound.min(before + spare);
            let share = work / self.cells * paths.part.len() as u64;
            let (rng, ticker) = (&mut self.annealer.rng, &mut self.ticker);
            Rerouter::new(paths.part, self.meter)?.lengthen(&mut path, most, share, rng, ticker)?;
            paths.longest = path;
            paths.return_to_longest(ticker)?;
            spare -= paths.longest_steps() - before;
        }
        self.meter
            .explain(|| format!("rerouting through unused cells: {} steps", self.longest_steps()));
        Ok(())
    }

    /// A turn of the longest-path searches. If they pass the goal, flips try to come back to it.
    pub fn lengthen(&mut self, work: u64) -> Result<Option<Verdict>, Stop> {
        if !std::mem::replace(&mut self.has_covers, true) {
            self.find_covers()?;
            if self.least().is_some_and(|goal| self.bound() < goal) {
                return Ok(Some(Verdict::CoverTooShort));
            }
        }
        self.improve_parts(work)?;
        if self.least().is_none_or(|goal| self.longest_steps() < goal) {
            return Ok(self.verdict_of_bound());
        }
        self.parts.iter_mut().try_for_each(|paths| paths.return_to_longest(&mut self.ticker))?;
        self.flip(DESCENT_PASSES, Cooling::MILD)
    }

    /// Ends the search if the bound leaves no path to look for.
    fn verdict_of_bound(&self) -> Option<Verdict> {
        let wanted = self.least().unwrap_or_else(|| self.longest_steps() + 1);
        (self.bound() < wanted).then_some(Verdict::Exhausted)
    }

    fn flip(&mut self, passes: u64, cooling: Cooling) -> Result<Option<Verdict>, Stop> {
        let goal = self.goal.unwrap_or_else(|| Goal::exactly(self.bound()));
        let mut routes: Vec<&mut FlipRoute> =
            self.parts.iter_mut().map(|paths| &mut paths.route).collect();
        let steered =
            self.annealer.steer(&mut routes, (goal, 0), (passes, cooling), &mut self.ticker);
        let steps: usize = routes.iter().map(|route| route.steps()).sum();
        self.meter.explain(|| {
            format!("face flips, with up to {passes} passes of annealing: {steps} steps")
        });
        if steered == Ok(true) && self.goal.is_some() {
            let paths = self.parts.iter().map(|paths| paths.route.path());
            return Ok(Some(Verdict::Path(self.chain.join(paths))));
        }
        // A route is a path after every flip, so it is worth keeping even after a stop.
        self.parts.iter_mut().for_each(PartPaths::keep_route);
        steered.map(|_| self.verdict_of_bound())
    }

    fn find_covers(&mut self) -> Result<(), Stop> {
        self.meter.progress("cover bound", None);
        for paths in self.parts.iter_mut().filter(|paths| !paths.is_proved_longest()) {
            self.meter.poll()?;
            let longest_search = LongestPathSearch::new(paths.part, &paths.longest, self.meter)?;
            paths.limits.tighten_bound(longest_search.bound());
            paths.longest_search = Some(Box::new(longest_search));
        }
        self.meter.explain(|| {
            format!("the longest cover by a path and cycles allows {} steps", self.bound())
        });
        Ok(())
    }

    /// Shares the work among the parts whose longest path is not known yet.
    fn improve_parts(&mut self, work: u64) -> Result<(), Stop> {
        let (mut reached, mut bound) = (self.longest_steps(), self.bound());
        let least = self.least();
        self.meter.progress("longest path", None);
        let open_cells: usize = self
            .parts
            .iter()
            .filter(|paths| !paths.is_proved_longest())
            .map(|paths| paths.part.len())
            .sum();
        for paths in &mut self.parts {
            if least.is_some_and(|goal| reached >= goal || bound < goal) {
                break;
            }
            let Some(mut longest_search) =
                paths.longest_search.take().filter(|_| !paths.is_proved_longest())
            else {
                continue;
            };
            // From here to the end of this part's turn, both are sums over the other parts.
            (reached, bound) = (reached - paths.longest_steps(), bound - paths.limits.bound);
            let target = LengthTarget {
                enough: least.map_or(usize::MAX, |goal| goal - reached),
                least_useful: least.map_or(0, |goal| goal.saturating_sub(bound)),
                work: work / open_cells as u64 * paths.part.len() as u64,
            };
            let improved = longest_search.improve(
                &mut paths.route,
                target,
                &mut self.annealer.rng,
                &mut self.ticker,
            );
            if longest_search.steps() > paths.longest_steps() {
                paths.longest = longest_search.path();
            }
            paths.limits.tighten_bound(longest_search.bound());
            paths.longest_search = Some(longest_search);
            (reached, bound) = (reached + paths.longest_steps(), bound + paths.limits.bound);
            improved?;
        }
        self.meter
            .explain(|| format!("the longest-path methods: {reached} steps, and at most {bound}"));
        Ok(())
    }
}
