//! Lets the methods for large boards take turns, with ever more work, until one settles the maze.
//!
//! Face flips come first, and settle most mazes. If they stay short of T, the parts are
//! [climbed](ascent) until a path reaches T or a bound falls below it. If longer and shorter paths
//! are known but none of T steps, T may lie in a [gap], and the parts are swept exactly.

use super::backtrack::{self, Backtracker};
use super::bitboard::SearchStatus;
use super::chain_search::{ChainSearch, Progress};
use super::decide::{BACKTRACK, Decision, FLIPS, SWEEP, may_run};
use super::gap;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::reason::counted;
use crate::puzzles::maze::Maze;
use crate::puzzles::maze::proof::{Nearby, Proof};
use crate::puzzles::maze::reduce::limits::BoundedChain;
use crate::puzzles::maze::reduce::trim::Chain;

/// Backtracking seldom wins, so it gets one part in this many of the work.
const BACKTRACKING_SHARE: u64 = 32;

/// `survey` is of the whole maze, and its limits allow T.
pub(super) fn settle(maze: &Maze, survey: BoundedChain, meter: &Meter) -> Result<Decision, Stop> {
    let whole = survey.total();
    let mut nearby =
        Nearby { shorter: Some(whole.shortest), longer: None, bound: Some(whole.bound) };
    if whole.shortest == maze.steps {
        return Ok(Ok(survey.chain.join(&survey.shortest_paths)));
    }
    match narrow_and_search(maze, survey, &mut nearby, meter) {
        Ok(Err(Proof::Exhausted(_))) => Ok(Err(Proof::Exhausted(nearby))),
        Ok(decision) => Ok(decision),
        Err(stop) => Err(stop.knowing(|reason| nearby.added_to(reason))),
    }
}

fn narrow_and_search(
    maze: &Maze,
    mut survey: BoundedChain,
    nearby: &mut Nearby,
    meter: &Meter,
) -> Result<Decision, Stop> {
    let narrowed = survey.chain.within(maze.steps, meter)?;
    let is_whole = narrowed.is_none();
    if let Some(chain) = narrowed {
        meter.explain(|| {
            let parts = counted(chain.parts.len(), "part");
            format!("{} cells are near enough for T steps, in {parts}", chain.cell_count())
        });
        drop(survey);
        survey = BoundedChain::new(chain, meter)?;
        if !survey.total().allow(maze.steps) {
            return Ok(exhausted());
        }
    }
    let mut ascent = ChainSearch::new(&survey, Some(maze.steps), meter)?;
    let decision = search(maze, &survey.chain, &mut ascent, meter);
    *nearby = ascent.nearby(if is_whole { Some(ascent.bound()) } else { nearby.bound });
    match decision {
        // The bound says nothing about paths through the cells that were left out.
        Ok(Err(Proof::Cover { .. })) if !is_whole => Ok(exhausted()),
        decision => decision,
    }
}

fn search(
    maze: &Maze,
    chain: &Chain,
    ascent: &mut ChainSearch,
    meter: &Meter,
) -> Result<Decision, Stop> {
    let mut fallback = Fallback { maze, chain, search: None, meter };
    let mut effort = ascent.first_effort();
    if meter.forced_method() == Some(BACKTRACK) {
        loop {
            if let Some(decision) = fallback.take_turn(effort)? {
                return Ok(decision);
            }
        }
    }
    while meter.forced_method() != Some(SWEEP) {
        match ascent.take_turn(effort)? {
            Progress::Exact => return Ok(Ok(chain.join(ascent.routes()))),
            Progress::CoverTooShort => return Ok(Err(Proof::Cover { bound: ascent.bound() })),
            Progress::Summit => return Ok(exhausted()),
            Progress::Passed if meter.forced_method() != Some(FLIPS) => break,
            Progress::Passed | Progress::Short => {}
        }
        if let Some(decision) = fallback.take_turn(effort)? {
            return Ok(decision);
        }
        effort = effort.saturating_mul(2);
    }
    let mut gap = gap::Gap::new(maze.steps, ascent.studies.len(), meter)?;
    effort = ascent.first_effort();
    loop {
        if let Some(verdict) = gap.take_turn(ascent, effort)? {
            return Ok(verdict.map_or_else(exhausted, |paths| Ok(chain.join(paths))));
        }
        if let Some(decision) = fallback.take_turn(effort)? {
            return Ok(decision);
        }
        effort = effort.saturating_mul(2);
    }
}

fn exhausted() -> Decision {
    Err(Proof::Exhausted(Nearby::default()))
}

/// Backtracking, which makes the plan complete even where a part is too wide to sweep.
struct Fallback<'a> {
    maze: &'a Maze,
    chain: &'a Chain,
    search: Option<Backtracker>,
    meter: &'a Meter,
}

impl Fallback<'_> {
    fn take_turn(&mut self, effort: u64) -> Result<Option<Decision>, Stop> {
        const VISITS_PER_POLL: u64 = 10_000;
        /// Setting up costs about this much for each place on the board.
        const WORK_PER_PLACE: u64 = 30;
        let is_forced = self.meter.forced_method() == Some(BACKTRACK);
        let setup = (self.maze.rows() * self.maze.columns()) as u64 * WORK_PER_PLACE;
        let work = if is_forced { effort.max(setup) } else { effort / BACKTRACKING_SHARE };
        if !may_run(BACKTRACK, self.meter) || work < setup {
            return Ok(None);
        }
        let search = match &mut self.search {
            Some(search) => search,
            unset => unset.insert(Backtracker::new(self.maze, self.chain, self.meter)?),
        };
        for _ in 0..work.div_ceil(VISITS_PER_POLL * backtrack::WORK_PER_VISIT) {
            self.meter.poll()?;
            let decision = match search.advance(VISITS_PER_POLL) {
                SearchStatus::Found => Ok(search.path().clone()),
                SearchStatus::Exhausted => exhausted(),
                SearchStatus::Paused => continue,
            };
            self.meter.explain(|| "backtracking settled it".to_owned());
            return Ok(Some(decision));
        }
        Ok(None)
    }
}
