//! One placement, or a proof that there is none.
//!
//! Min-conflicts and the complete searches take turns, so a placement is found about as soon as by
//! the best of them, and a NO is always proved.

mod branch_and_bound;
mod masks;
mod methods;
mod min_conflicts;
mod subtrees;
#[cfg(test)]
mod tests;

pub(super) use methods::METHODS;
use methods::{Decision, Subject};
use min_conflicts::MinConflicts;

use super::incidence::Incidence;
use super::model::{QueenBoard, write_placement};
use super::proof;
use crate::engine::{Planner, Portfolio, Schedule, Step, head_start, withhold_if_faulty};
use crate::puzzles::rooks::check;
use crate::puzzles::rooks::solve::most_rooks;
use crate::{Answer, Cell, Rooks, SolvableSizes, Stop};

/// The work of the first turn, in which min-conflicts solves an easy board.
const FIRST_TURN: u64 = 5000;
const FIRST_TURN_PER_CELL: u64 = 50;

pub(super) fn solve(puzzle: &Rooks, planner: &Planner) -> Result<Answer<Vec<Cell>>, Stop> {
    Ok(match decide(puzzle, planner)? {
        Ok(queens) => {
            let mut cells = Vec::new();
            write_placement(&queens, &mut cells);
            Answer::Yes(cells)
        }
        Err(proof) => Answer::No(proof.into()),
    })
}

pub(super) fn exists(puzzle: &Rooks, planner: &Planner) -> Result<bool, Stop> {
    let Answer::Yes(cells) = solve(puzzle, planner)? else { return Ok(false) };
    withhold_if_faulty(check::fault(puzzle, &cells)).map(|()| true)
}

/// Every k up to the greatest has a placement. That is found by bisection, below the most rooks.
pub(super) fn sizes(puzzle: &Rooks, planner: &Planner) -> Result<SolvableSizes, Stop> {
    let (mut fit, mut bound) = (0, most_rooks(&puzzle.usable, planner)?);
    let mut board = puzzle.clone();
    let mut bisect = || {
        while fit < bound {
            board.k = (fit + bound).div_ceil(2);
            if exists(&board, planner)? { fit = board.k } else { bound = board.k - 1 }
        }
        Ok(())
    };
    let ended = bisect();
    SolvableSizes::as_far_as_known(0..=fit, fit + 1..=bound, ended)
}

pub(super) fn decide(puzzle: &Rooks, planner: &Planner) -> Result<Decision, Stop> {
    if let Some(proof) = proof::rooks_do_not_fit(puzzle, planner)? {
        return Ok(Err(proof));
    }
    let first_turn = FIRST_TURN + FIRST_TURN_PER_CELL * (puzzle.rows() * puzzle.columns()) as u64;
    let mut local = MinConflicts::new(&puzzle.usable, puzzle.k, planner)?;
    // Most boards are solved before anything else has to be built.
    let first = head_start(planner, min_conflicts::NAME, || Step::Done(local.run(first_turn)))?;
    if let Some(queens) = first.transpose()?.flatten() {
        planner.explain(|| format!("settled by {}", min_conflicts::NAME));
        return Ok(Ok(queens));
    }
    let board = QueenBoard::new(&puzzle.usable, planner)?;
    if let Some(proof) = proof::diagonal_cover(puzzle, &board, planner)? {
        return Ok(Err(proof));
    }
    let board = Incidence::new(board, planner)?;
    let entries = methods::entries(Subject { board: &board, k: puzzle.k, meter: planner }, local)?;
    planner.progress("placing queens", None);
    Portfolio::new(planner, Schedule::doubling(first_turn), entries)
        .run(|resume, turn| resume(turn.work))
}
