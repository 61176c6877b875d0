//! Lengthens the paths of all parts and lowers their bounds, until they reach a goal or meet.

use super::part_paths::PartPaths;
use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::puzzles::maze::proof::Nearby;
use crate::puzzles::maze::reduce::limits::BoundedChain;
use crate::puzzles::maze::solve::decide::{COVER, FLIPS};
use crate::puzzles::maze::solve::flips::{Heat, Route, Steering};
use crate::puzzles::maze::solve::longest::{Aim, LongestPathSearch};

/// What one pass of annealing costs for each cell.
const PASS_WORK_PER_CELL: u64 = 10;
const FIRST_PASSES: u64 = 8;
/// The covers cost about one pass of annealing for this many cells along the side of a square maze.
/// Annealing goes on alone until it takes as much.
const SIDE_PER_PASS: u64 = 4;
/// Enough to come down to the goal from a longer path, if flips can do that at all.
const DESCENT_PASSES: u64 = 16;

/// Where a turn has left things.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The routes add up to the goal.
    Exact,
    /// There are longer paths, but none of that length was found.
    Passed,
    /// The paths are too short so far.
    Short,
    /// The longest covers are too short.
    CoverTooShort,
    /// The longest path is known, or is proved to be too short.
    Summit,
}

pub(crate) struct ChainSearch<'a> {
    pub(super) studies: Vec<PartPaths<'a>>,
    pub(super) steering: Steering,
    pub(super) ticker: Ticker,
    /// `None` asks for the longest path.
    goal: Option<usize>,
    cells: u64,
    has_covers: bool,
    meter: &'a Meter,
}

impl<'a> ChainSearch<'a> {
    pub fn new(
        survey: &'a BoundedChain,
        goal: Option<usize>,
        meter: &'a Meter,
    ) -> Result<ChainSearch<'a>, Stop> {
        const WORK_PER_PART: u64 = 1000;
        let mut ticker = meter.ticker();
        let parts = survey.chain.parts.iter().zip(&survey.shortest_paths).zip(&survey.limits);
        let studies = parts.map(|((part, path), &limits)| {
            ticker.tick(WORK_PER_PART)?;
            PartPaths::new(part, path, limits, meter)
        });
        let studies = studies.collect::<Result<_, _>>()?;
        let cells = survey.chain.cell_count() as u64;
        Ok(ChainSearch {
            studies,
            steering: Steering::new(),
            ticker,
            goal,
            cells,
            has_covers: false,
            meter,
        })
    }

    pub fn first_effort(&self) -> u64 {
        FIRST_PASSES * PASS_WORK_PER_CELL * self.cells
    }

    /// The passes of annealing that `effort` pays for.
    pub(super) fn passes(&self, effort: u64) -> u64 {
        effort / (PASS_WORK_PER_CELL * self.cells)
    }

    pub fn bound(&self) -> usize {
        self.studies.iter().map(|study| study.limits.bound).sum()
    }

    fn longest_steps(&self) -> usize {
        self.studies.iter().map(PartPaths::longest_steps).sum()
    }

    pub fn longest_paths(&self) -> impl Iterator<Item = &[u32]> {
        self.studies.iter().map(|study| &study.longest[..])
    }

    pub(super) fn routes(&self) -> impl Iterator<Item = Vec<u32>> {
        self.studies.iter().map(|study| study.route.path())
    }

    /// The lengths nearest to the goal that were found.
    pub(super) fn nearby(&self, bound: Option<usize>) -> Nearby {
        let (goal, longest) = (self.goal.unwrap_or(0), self.longest_steps());
        let shorter = self.steering.least_shortfall.map(|shortfall| goal - shortfall as usize);
        let longer = self.steering.least_excess.map(|excess| goal + excess as usize);
        let shortest = self.studies.iter().map(|study| study.limits.shortest).sum();
        let found = || [shorter, longer, Some(shortest), Some(longest)].into_iter().flatten();
        let (below, above) =
            (found().filter(|&steps| steps < goal), found().filter(|&steps| steps > goal));
        Nearby { shorter: below.max(), longer: above.min(), bound }
    }

    pub fn take_turn(&mut self, effort: u64) -> Result<Progress, Stop> {
        let passes = self.passes(effort);
        let is_early = passes <= FIRST_PASSES + self.cells.isqrt() / SIDE_PER_PASS;
        let forced = self.meter.forced_method();
        if forced == Some(FLIPS) || is_early && forced != Some(COVER) {
            self.meter.progress("face flips", None);
            return self.flip(passes, Heat::HOT);
        }
        if !std::mem::replace(&mut self.has_covers, true) {
            self.find_covers()?;
            if self.goal.is_some_and(|goal| self.bound() < goal) {
                return Ok(Progress::CoverTooShort);
            }
        }
        self.climb(effort)?;
        match self.goal {
            Some(goal) if self.longest_steps() >= goal => {
                self.studies
                    .iter_mut()
                    .try_for_each(|study| study.return_to_longest(&mut self.ticker))?;
                self.flip(DESCENT_PASSES, Heat::MILD)
            }
            _ => Ok(self.standing()),
        }
    }

    fn standing(&self) -> Progress {
        match self.goal {
            Some(goal) if self.longest_steps() > goal || self.steering.least_excess.is_some() => {
                Progress::Passed
            }
            Some(goal) if self.bound() < goal => Progress::Summit,
            None if self.longest_steps() == self.bound() => Progress::Summit,
            _ => Progress::Short,
        }
    }

    fn flip(&mut self, passes: u64, heat: Heat) -> Result<Progress, Stop> {
        let goal = self.goal.unwrap_or_else(|| self.bound());
        let mut routes: Vec<&mut Route> =
            self.studies.iter_mut().map(|study| &mut study.route).collect();
        let steered = self.steering.steer(&mut routes, goal, (passes, heat), &mut self.ticker);
        let steps: usize = routes.iter().map(|route| route.steps()).sum();
        self.meter.explain(|| {
            format!("face flips, with up to {passes} passes of annealing: {steps} steps")
        });
        if steered == Ok(true) && self.goal.is_some() {
            return Ok(Progress::Exact);
        }
        // A route is a path after every flip, so it is worth keeping even after a stop.
        self.studies.iter_mut().for_each(PartPaths::keep_route);
        steered.map(|_| self.standing())
    }

    fn find_covers(&mut self) -> Result<(), Stop> {
        self.meter.progress("cover bound", None);
        for study in self.studies.iter_mut().filter(|study| !study.is_at_summit()) {
            self.meter.poll()?;
            let climber = LongestPathSearch::new(study.part, &study.longest, self.meter)?;
            study.limits.lower_bound_to(climber.bound());
            study.climber = Some(Box::new(climber));
        }
        self.meter.explain(|| {
            format!("the longest cover by a path and cycles allows {} steps", self.bound())
        });
        Ok(())
    }

    /// Shares the effort among the parts whose longest path is not known yet.
    fn climb(&mut self, effort: u64) -> Result<(), Stop> {
        let (mut reached, mut bound) = (self.longest_steps(), self.bound());
        self.meter.progress("longest path", None);
        let open_cells: usize =
            self.studies.iter().filter(|s| !s.is_at_summit()).map(|s| s.part.len()).sum();
        for study in &mut self.studies {
            if self.goal.is_some_and(|goal| reached >= goal || bound < goal) {
                break;
            }
            let Some(mut climber) = study.climber.take().filter(|_| !study.is_at_summit()) else {
                continue;
            };
            (reached, bound) = (reached - study.longest_steps(), bound - study.limits.bound);
            let aim = Aim {
                enough: self.goal.map_or(usize::MAX, |goal| goal - reached),
                least_of_use: self.goal.map_or(0, |goal| goal.saturating_sub(bound)),
                effort: effort / open_cells as u64 * study.part.len() as u64,
            };
            let climbed =
                climber.climb(&mut study.route, aim, &mut self.steering.rng, &mut self.ticker);
            if climber.steps() > study.longest_steps() {
                study.longest = climber.path();
            }
            study.limits.lower_bound_to(climber.bound());
            study.climber = Some(climber);
            (reached, bound) = (reached + study.longest_steps(), bound + study.limits.bound);
            climbed?;
        }
        self.meter.explain(|| {
            format!("covers, windows and pruned sweeps: {reached} steps, and at most {bound}")
        });
        Ok(())
    }
}
