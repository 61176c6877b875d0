//! Decides a maze: the bitboard search if the board is small, then the proofs that take linear
//! time, then the [plan](super::plan) for what is left.

use super::bitboard::{self, BitboardSearch, SearchStatus};
use super::turns;
use crate::base::budget::Meter;
use crate::base::reason::counted;
use crate::engine::puzzle::vouch;
use crate::puzzles::maze::Maze;
use crate::puzzles::maze::proof::{Nearby, Proof};
use crate::puzzles::maze::reduce::limits::BoundedChain;
use crate::puzzles::maze::reduce::trim;
use crate::{Cell, Stop};

pub(crate) const BITBOARD: &str = "bitboard";
pub(crate) const FLIPS: &str = "flips";
pub(crate) const COVER: &str = "cover";
pub(crate) const SWEEP: &str = "sweep";
pub(crate) const BACKTRACK: &str = "backtrack";

/// After this much, the general methods are quicker than going on with the bitboard search.
const BITBOARD_WORK: u64 = 400_000;

/// A path of T steps, or why there is none.
pub(crate) type Decision = Result<Vec<Cell>, Proof>;

/// Whether a method for large boards may run: true unless another of them is forced.
pub(crate) fn may_run(method: &str, meter: &Meter) -> bool {
    [FLIPS, COVER, SWEEP, BACKTRACK]
        .iter()
        .all(|&other| other == method || meter.forced_method() != Some(other))
}

pub(crate) fn exists(maze: &Maze, meter: &Meter) -> Result<bool, Stop> {
    if !maze.parity_fits() {
        return Ok(false);
    }
    let turn = match &mut BitboardSearch::new(maze) {
        Some(search) => search_small_board(search, meter)?,
        None => SearchStatus::Paused,
    };
    match turn {
        SearchStatus::Paused => match decide_any_board(maze, meter)? {
            Ok(path) => vouch(maze, &path).map(|()| true),
            Err(_) => Ok(false),
        },
        turn => Ok(turn == SearchStatus::Found),
    }
}

pub(crate) fn decide(maze: &Maze, meter: &Meter) -> Result<Decision, Stop> {
    if let Some(search) = &mut BitboardSearch::new(maze) {
        match search_small_board(search, meter)? {
            SearchStatus::Found => return Ok(Ok(search.path().collect())),
            SearchStatus::Exhausted => {
                let plainer = refute(maze, meter)?.err();
                return Ok(Err(plainer.unwrap_or(Proof::Exhausted(Nearby::default()))));
            }
            SearchStatus::Paused => {}
        }
    }
    decide_any_board(maze, meter)
}

#[inline]
fn search_small_board(search: &mut BitboardSearch, meter: &Meter) -> Result<SearchStatus, Stop> {
    if !may_run(BITBOARD, meter) {
        return Ok(SearchStatus::Paused);
    }
    meter.explain(|| "the board fits in one word: searching it as a bitboard".to_owned());
    loop {
        match search.advance(BITBOARD_WORK / bitboard::WORK_PER_VISIT) {
            SearchStatus::Paused if meter.forced_method() == Some(BITBOARD) => meter.poll()?,
            turn => return Ok(turn),
        }
    }
}

fn decide_any_board(maze: &Maze, meter: &Meter) -> Result<Decision, Stop> {
    match refute(maze, meter)? {
        Ok(survey) => turns::settle(maze, survey, meter),
        Err(proof) => Ok(Err(proof)),
    }
}

/// Tries the proofs that take linear time. If none holds, it hands on what they found out.
fn refute(maze: &Maze, meter: &Meter) -> Result<Result<BoundedChain, Proof>, Stop> {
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
    let survey = BoundedChain::new(chain, meter)?;
    let limits = survey.total();
    let proof = if maze.steps < limits.shortest {
        Proof::TooFar { shortest: limits.shortest }
    } else if !maze.parity_fits() {
        Proof::Parity
    } else if maze.steps >= survey.chain.cell_count() {
        Proof::TooFewCells(survey.chain)
    } else if let bound = survey.colour_bound()
        && maze.steps > bound
    {
        Proof::Colours { chain: survey.chain, bound }
    } else if !limits.remainder_fits(maze.steps) {
        Proof::Modulus { chain: survey.chain, limits }
    } else {
        return Ok(Ok(survey));
    };
    Ok(Err(proof))
}
