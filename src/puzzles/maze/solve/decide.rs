//! Decides a maze: the bitboard search if the board is small, then the proofs that take linear
//! time, then a [portfolio of searches](super::methods) for what is left.

use super::bitboard::{self, BitboardSearch};
use super::chain_search::ChainSearch;
use super::goal::Goal;
use super::methods::{self, BITBOARD, METHODS};
use super::outcome::{SearchStatus, Verdict};
use crate::base::budget::Meter;
use crate::base::reason::counted;
use crate::engine::{Planner, Step, head_start, withhold_if_faulty};
use crate::puzzles::maze::check;
use crate::puzzles::maze::proof::{Nearby, Proof};
use crate::puzzles::maze::reduce::limits::BoundedChain;
use crate::puzzles::maze::reduce::trim;
use crate::{Answer, Cell, Maze, Stop};

/// After this much work, the general methods are quicker than going on with the bitboard search.
const BITBOARD_WORK: u64 = 400_000;

/// A path of T steps, or why there is none.
type Decision = Result<Vec<Cell>, Proof>;

pub(crate) fn solve(maze: &Maze, planner: &Planner) -> Result<Answer<Vec<Cell>>, Stop> {
    match decide(maze, planner)? {
        Ok(path) => Ok(Answer::Yes(path)),
        Err(proof) => proof.into_reason(maze, planner).map(Answer::No),
    }
}

/// On a small board this builds neither the path nor a proof.
pub(crate) fn exists(maze: &Maze, planner: &Planner) -> Result<bool, Stop> {
    if !maze.parity_fits() {
        return Ok(false);
    }
    if let Some(search) = &mut BitboardSearch::new(maze)
        && let Some(has_path) = search_small_board(search, planner)?
    {
        return Ok(has_path);
    }
    match decide_any_board(maze, planner)? {
        Ok(path) => withhold_if_faulty(check::fault(maze, &path)).map(|()| true),
        Err(_) => Ok(false),
    }
}

pub(crate) fn decide(maze: &Maze, planner: &Planner) -> Result<Decision, Stop> {
    if let Some(search) = &mut BitboardSearch::new(maze)
        && let Some(has_path) = search_small_board(search, planner)?
    {
        if has_path {
            return Ok(Ok(search.path().collect()));
        }
        let plainer = refute(maze, planner)?.err();
        return Ok(Err(plainer.unwrap_or(Proof::Exhausted(Nearby::default()))));
    }
    decide_any_board(maze, planner)
}

/// Whether there is a path, if the search finds that out in its one turn.
#[inline]
fn search_small_board(
    search: &mut BitboardSearch,
    planner: &Planner,
) -> Result<Option<bool>, Stop> {
    let has_path = head_start(planner, BITBOARD, || {
        match search.advance(BITBOARD_WORK / bitboard::WORK_PER_VISIT) {
            SearchStatus::Paused => Step::Paused,
            status => Step::Done(status == SearchStatus::Found),
        }
    })?;
    if has_path.is_some() {
        planner.explain(|| format!("the board fits in one word: settled by {BITBOARD}"));
    }
    Ok(has_path)
}

fn decide_any_board(maze: &Maze, planner: &Planner) -> Result<Decision, Stop> {
    decide_within(maze, u64::MAX, planner)?.ok_or_else(|| Stop::bug("the searches ran out of work"))
}

/// `None` if the searches need more than `work`.
pub(super) fn decide_within(
    maze: &Maze,
    work: u64,
    planner: &Planner,
) -> Result<Option<Decision>, Stop> {
    let bounded = match refute(maze, planner)? {
        Ok(bounded) => bounded,
        Err(proof) => return Ok(Some(Err(proof))),
    };
    let whole = bounded.total();
    if maze.step_range().contains(&whole.shortest) {
        return Ok(Some(Ok(bounded.shortest_path())));
    }
    let mut nearby =
        Nearby { shorter: Some(whole.shortest), longer: None, bound: Some(whole.bound) };
    narrow_and_search(maze, bounded, &mut nearby, work, planner)
        .map_err(|stop| stop.knowing(|reason| nearby.added_to(reason)))
}

/// Drops the cells that are too far out of the way, and searches the rest. `nearby` is brought up
/// to date even if a limit stops the search.
fn narrow_and_search(
    maze: &Maze,
    mut bounded: BoundedChain,
    nearby: &mut Nearby,
    work: u64,
    planner: &Planner,
) -> Result<Option<Decision>, Stop> {
    let narrowed = bounded.chain.within(maze.most_steps(), planner)?;
    let is_whole = narrowed.is_none();
    if let Some(chain) = narrowed {
        planner.explain(|| {
            let parts = counted(chain.parts.len(), "part");
            format!("{} cells are near enough for T steps, in {parts}", chain.cell_count())
        });
        drop(bounded);
        bounded = BoundedChain::new(chain, planner)?;
    }
    let Some(goal) = Goal::among(maze.step_range(), bounded.total()) else {
        return Ok(Some(Err(Proof::Exhausted(*nearby))));
    };
    let mut search = ChainSearch::new(&bounded, Some(goal), planner)?;
    let verdict = methods::run(METHODS, maze, &mut search, work, planner);
    // The search's bound says nothing about paths through the cells that were dropped.
    *nearby = search.nearby(if is_whole { Some(search.bound()) } else { nearby.bound });
    Ok(verdict?.map(|verdict| match verdict {
        Verdict::Path(path) => Ok(path),
        Verdict::CoverTooShort if is_whole && search.bound() < maze.steps => {
            Err(Proof::Cover { bound: search.bound() })
        }
        Verdict::CoverTooShort | Verdict::Exhausted => Err(Proof::Exhausted(*nearby)),
    }))
}

/// Tries the proofs that take linear time. If none holds, it hands on what they found out.
fn refute(maze: &Maze, meter: &Meter) -> Result<Result<BoundedChain, Proof>, Stop> {
    if maze.step_range().is_empty() {
        return Ok(Err(Proof::EmptyRange));
    }
    let chain = trim::split(&maze.floor, maze.start, maze.door, meter)?;
    if chain.parts.is_empty() {
        return Ok(Err(Proof::Unreachable));
    }
    meter.explain(|| {
        let (usable, floor) = (chain.cell_count(), maze.floor.count_ones());
        format!(
            "{usable} of {floor} floor cells lie on some path, in {}",
            counted(chain.parts.len(), "part")
        )
    });
    let bounded = BoundedChain::new(chain, meter)?;
    let limits = bounded.total();
    let proof = if maze.most_steps() < limits.shortest {
        Proof::TooFar { shortest: limits.shortest }
    } else if !maze.parity_fits() {
        Proof::Parity
    } else if maze.steps >= bounded.chain.cell_count() {
        Proof::TooFewCells(bounded.chain)
    } else if let bound = bounded.colour_bound()
        && maze.steps > bound
    {
        Proof::Colours { chain: bounded.chain, bound }
    } else if limits.first_with_remainder(maze.step_range()).is_none() {
        Proof::Modulus { chain: bounded.chain, limits }
    } else {
        return Ok(Ok(bounded));
    };
    Ok(Err(proof))
}
