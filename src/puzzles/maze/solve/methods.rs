//! The searches for a path, and when each of them has its turn.
//!
//! Face flips come first, and settle most mazes. If their paths stay short of T, the cover method
//! lengthens them and lowers the bound, until a path reaches T or the bound falls below it. Once
//! there are shorter and longer paths but none of T steps, T may lie in a gap between the lengths,
//! and the exact sweep takes over. Backtracking runs beside them all.

use super::backtrack::{self, Backtracker};
use super::chain_search::ChainSearch;
use super::gap::GapSearch;
use super::outcome::{SearchStatus, Verdict};
use crate::engine::{self, Entry, Method, Planner, Portfolio, Schedule, Step, Turn};
use crate::{Maze, Stop};

/// Runs before the reductions and the portfolio, on boards that fit in a word.
pub(crate) const BITBOARD: &str = "bitboard";

/// The searches for a path of T steps, in the order of their turns.
pub(super) const METHODS: &[Method<PathMethod>] = &[FLIPS, COVER, SWEEP, BACKTRACK];
/// Those that also serve for the longest path.
pub(super) const LONGEST_PATH_METHODS: &[Method<PathMethod>] = &[FLIPS, COVER];

const FLIPS: Method<PathMethod> = method("flips", 1, flips);
const COVER: Method<PathMethod> = method("cover", 1, cover);
const SWEEP: Method<PathMethod> = method("sweep", 1, sweep);
/// It seldom wins, so its turns are short.
const BACKTRACK: Method<PathMethod> = method("backtrack", 32, backtrack);

type TakeTurn = fn(&mut SharedState, Turn) -> Result<Step<Verdict>, Stop>;

pub(super) struct PathMethod {
    /// Its turns are this many times shorter than a full one.
    divisor: u64,
    take_turn: TakeTurn,
}

const fn method(name: &'static str, divisor: u64, take_turn: TakeTurn) -> Method<PathMethod> {
    Method { name, plan: PathMethod { divisor, take_turn } }
}

/// The names of the methods that solve and list.
pub(crate) fn names() -> Vec<&'static str> {
    [vec![BITBOARD], engine::names(METHODS)].concat()
}

/// Lets `methods` take turns on `search` until one of them has the verdict, or until they have
/// done so much `work`.
pub(super) fn run(
    methods: &[Method<PathMethod>],
    maze: &Maze,
    search: &mut ChainSearch,
    work: u64,
    planner: &Planner,
) -> Result<Option<Verdict>, Stop> {
    let entry = |&Method { name, plan: PathMethod { divisor, take_turn } }: &_| Entry {
        method: name,
        divisor,
        search: take_turn,
    };
    let schedule = Schedule::doubling(search.first_turn());
    let mut state = SharedState { maze, search, gap: None, backtracker: None };
    Portfolio::new(planner, schedule, methods.iter().map(entry).collect())
        .run_within(work, |take_turn, turn| take_turn(&mut state, turn))
}

/// What the methods keep between turns. Each builds on the paths and bounds of the others.
struct SharedState<'a, 'b> {
    maze: &'a Maze,
    search: &'a mut ChainSearch<'b>,
    /// Set once T is suspected to lie in a gap.
    gap: Option<GapSearch>,
    backtracker: Option<Backtracker>,
}

impl SharedState<'_, '_> {
    /// Ends a turn that lengthened the paths, and hands over to the sweep if they have passed T.
    fn after_lengthening(&mut self, verdict: Option<Verdict>) -> Result<Step<Verdict>, Stop> {
        if verdict.is_none() && self.search.has_passed_goal() {
            self.gap = Some(GapSearch::new(self.search)?);
            return Ok(Step::Restart);
        }
        Ok(verdict.map_or(Step::Paused, Step::Done))
    }

    fn search_gap(&mut self, work: u64, may_anneal: bool) -> Result<Step<Verdict>, Stop> {
        let gap = match &mut self.gap {
            Some(gap) => gap,
            unset => unset.insert(GapSearch::new(self.search)?),
        };
        Ok(gap.take_turn(self.search, work, may_anneal)?.map_or(Step::Paused, Step::Done))
    }
}

fn flips(state: &mut SharedState, turn: Turn) -> Result<Step<Verdict>, Stop> {
    if turn.is_alone {
        return Ok(state.search.anneal(turn.work)?.map_or(Step::Paused, Step::Done));
    }
    if state.gap.is_some() || state.search.affords_covers(turn.work) {
        return Ok(Step::Retired);
    }
    let verdict = state.search.anneal(turn.work)?;
    state.after_lengthening(verdict)
}

fn cover(state: &mut SharedState, turn: Turn) -> Result<Step<Verdict>, Stop> {
    if state.gap.is_some() {
        // No bound can settle a gap, so if no other method is left, this one has to sweep.
        return if turn.is_alone { state.search_gap(turn.work, true) } else { Ok(Step::Retired) };
    }
    if !turn.is_alone && !state.search.affords_covers(turn.work) {
        return Ok(Step::Paused);
    }
    let verdict = state.search.lengthen(turn.work)?;
    state.after_lengthening(verdict)
}

fn sweep(state: &mut SharedState, turn: Turn) -> Result<Step<Verdict>, Stop> {
    if !turn.is_alone && state.gap.is_none() {
        return Ok(Step::Paused);
    }
    state.search_gap(turn.work, !turn.is_alone)
}

/// Makes the portfolio complete even where a part is too wide to sweep.
fn backtrack(state: &mut SharedState, turn: Turn) -> Result<Step<Verdict>, Stop> {
    const VISITS_PER_POLL: u64 = 10_000;
    const SETUP_WORK_PER_CELL: u64 = 30;
    let SharedState { maze, search, backtracker, .. } = state;
    if !turn.is_alone && turn.work < (maze.rows() * maze.columns()) as u64 * SETUP_WORK_PER_CELL {
        return Ok(Step::Paused);
    }
    let backtracker = match backtracker {
        Some(backtracker) => backtracker,
        unset => unset.insert(Backtracker::new(maze, search.chain, search.meter)?),
    };
    for _ in 0..turn.work.div_ceil(VISITS_PER_POLL * backtrack::WORK_PER_VISIT) {
        search.meter.poll()?;
        match backtracker.advance(VISITS_PER_POLL) {
            SearchStatus::Found => {
                return Ok(Step::Done(Verdict::Path(backtracker.path().clone())));
            }
            SearchStatus::Exhausted => return Ok(Step::Done(Verdict::Exhausted)),
            SearchStatus::Paused => {}
        }
    }
    Ok(Step::Paused)
}
