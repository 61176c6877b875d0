//! Every length that a path has.
//!
//! Idea: the lengths that the linear-time limits allow start out open, and four searches take turns
//! to settle many at a time. [Face flips](survey) pass through most of them on the way from a
//! shortest path to a long one. The longest-path search settles the top, and an exact sweep of every
//! part settles all. Each run of open lengths that is left is decided as one range.
//!
//! Sound because a length is found only on a path, and ruled out only by a bound, a sweep or a
//! proof. The cost is usually that of the longest path, and a few passes over the maze.

mod ledger;
mod survey;

use super::chain_search::ChainSearch;
use super::decide::{decide, decide_within};
use super::gap::SETUP_WORK_PER_CELL;
use super::sums::SubsetSums;
use crate::base::number::sizes::Sizes;
use crate::engine::{Entry, Planner, Portfolio, Schedule, Step, head_start};
use crate::puzzles::maze::reduce::limits::BoundedChain;
use crate::puzzles::maze::reduce::trim;
use crate::puzzles::maze::sweep::Lengths;
use crate::{Maze, SolvableSizes, Stop};
use ledger::Ledger;
use survey::Survey;

type TakeTurn = fn(&mut Searches, u64) -> Result<(), Stop>;

/// In the order of their turns.
const SEARCHES: [Entry<TakeTurn>; 4] = [
    Entry { method: "cover", divisor: 1, search: lengthen },
    Entry { method: "flips", divisor: 2, search: flip },
    Entry { method: "sweep", divisor: 2, search: sweep },
    Entry { method: "ranges", divisor: 2, search: decide_runs },
];

pub(crate) fn sizes(maze: &Maze, planner: &Planner) -> Result<SolvableSizes, Stop> {
    let lengths = maze.lengths_of_interest();
    let Maze { floor, start, door, .. } = maze;
    let chain = trim::split_within(floor, *start, *door, *lengths.end(), planner)?;
    if chain.parts.is_empty() {
        return Ok(SolvableSizes::default());
    }
    let bounded = BoundedChain::new(chain, planner)?;
    let mut ledger = Ledger::new(maze, lengths, bounded.total());
    let ended = settle(maze, &bounded, &mut ledger, planner);
    ledger.into_sizes(ended)
}

/// A forced method passes over the portfolio, and decides one run after another.
fn settle<'a>(
    maze: &'a Maze,
    bounded: &'a BoundedChain,
    ledger: &mut Ledger<'a>,
    planner: &'a Planner,
) -> Result<(), Stop> {
    ledger.add_path(&bounded.shortest_path())?;
    head_start(planner, "portfolio", || Step::Done(take_turns(maze, bounded, ledger, planner)))?
        .transpose()?;
    loop {
        let Some(run) = ledger.open_runs().next() else { return Ok(()) };
        let path = decide(&maze.clone().with_step_range(run.clone()), planner)?.ok();
        ledger.settle_run(run, path)?;
    }
}

/// What the searches keep between turns.
struct Searches<'a, 'b> {
    maze: &'a Maze,
    ledger: &'b mut Ledger<'a>,
    longest: ChainSearch<'a>,
    survey: Survey<'a>,
    /// The totals of the first parts, and how many those are.
    swept: Option<(SubsetSums, usize)>,
    bounded: &'a BoundedChain,
    planner: &'a Planner,
}

fn take_turns<'a>(
    maze: &'a Maze,
    bounded: &'a BoundedChain,
    ledger: &mut Ledger<'a>,
    planner: &'a Planner,
) -> Result<(), Stop> {
    if ledger.is_settled() {
        return Ok(());
    }
    let (longest, survey) =
        (ChainSearch::new(bounded, None, planner)?, Survey::new(bounded, planner)?);
    let schedule = Schedule::doubling(longest.first_turn());
    let mut searches = Searches { maze, ledger, longest, survey, swept: None, bounded, planner };
    Portfolio::new(planner, schedule, SEARCHES.into()).run(|take_turn, turn| {
        take_turn(&mut searches, turn.work)?;
        Ok(if searches.ledger.is_settled() { Step::Done(()) } else { Step::Paused })
    })
}

/// Raises the longest path and lowers the bound, while an open length lies between them.
fn lengthen(Searches { ledger, longest, .. }: &mut Searches, work: u64) -> Result<(), Stop> {
    if ledger.open_runs().last().is_none_or(|run| *run.end() < longest.longest_steps()) {
        return Ok(());
    }
    let ended =
        if longest.affords_covers(work) { longest.lengthen(work) } else { longest.anneal(work) };
    ledger.add_path(&longest.longest_path())?;
    ledger.rule_out(|length| length > longest.bound())?;
    ended.map(drop)
}

fn flip(searches: &mut Searches, work: u64) -> Result<(), Stop> {
    searches.survey.take_turn(&searches.longest, searches.ledger, work)
}

/// Sweeps the parts in order, as far as the work pays for. The last one settles every length.
fn sweep(searches: &mut Searches, work: u64) -> Result<(), Stop> {
    let Searches { ledger, longest, swept, bounded, planner, .. } = searches;
    let work_per_cell = work / bounded.chain.cell_count() as u64;
    if work_per_cell < SETUP_WORK_PER_CELL {
        return Ok(());
    }
    planner.progress("lengths of the parts", None);
    let spare = ledger.greatest() - bounded.total().shortest;
    let (sums, done) = match swept {
        Some(swept) => swept,
        unset => unset.insert((SubsetSums::new(spare, planner)?, 0)),
    };
    for paths in &longest.parts[*done..] {
        let (part, limits) = (paths.part, paths.limits);
        let lengths = if limits.leave_a_choice() {
            let most = limits.bound.min(limits.shortest + spare);
            let wanted = Sizes::between(limits.shortest as u32, most as u32);
            let share = work_per_cell * part.len() as u64;
            let Some(set) = Lengths::of(part, wanted, share, planner)? else { return Ok(()) };
            set.iter().map(|length| length as usize).collect()
        } else {
            vec![limits.shortest]
        };
        sums.add(*done, &lengths, &mut longest.ticker)?;
        *done += 1;
    }
    ledger.settle_all(&sums.totals().collect::<Vec<_>>())
}

/// Decides the lowest runs of open lengths, each with a share of the work. What lies above the
/// longest path is left to the search for that.
fn decide_runs(searches: &mut Searches, work: u64) -> Result<(), Stop> {
    let Searches { maze, ledger, longest, bounded, planner, .. } = searches;
    let affordable = work / (SETUP_WORK_PER_CELL * bounded.chain.cell_count() as u64);
    let runs = ledger.open_runs().take_while(|run| *run.end() < longest.longest_steps());
    let runs: Vec<_> = runs.zip(0..affordable).map(|(run, _)| run).collect();
    for run in &runs {
        let ranged = maze.clone().with_step_range(run.clone());
        if let Some(decision) = decide_within(&ranged, work / runs.len() as u64, planner)? {
            ledger.settle_run(run.clone(), decision.ok())?;
        }
    }
    Ok(())
}
