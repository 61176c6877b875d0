//! One draw, or a proof that there is none.
//!
//! Both rules make the problem NP-complete. After the reductions, the searches of `methods` take
//! turns on each block, so a draw is found about as soon as by the best of them, and a NO is proved.

mod methods;
mod patching;

pub(super) use methods::METHODS;
use methods::{Start, UNFORCED};

use super::check;
use super::model::{Block, Draw};
use super::proof::Proof;
use super::reduce::{Reduced, reduce};
use crate::engine::{Entry, Method, Planner, Portfolio, Schedule, withhold_if_faulty};
use crate::{Answer, Cell, Rooks, Stop};

/// The work of the first turn, in which patching solves an easy block.
const FIRST_TURN: u64 = 20_000;
const FIRST_TURN_PER_CELL: u64 = 20;
/// After full turns of so many nanoseconds, the user hears that no end is in sight.
const WORK_WORTH_A_WARNING: u64 = 4_000_000_000;

pub(super) fn solve(puzzle: &Rooks, planner: &Planner) -> Result<Answer<Vec<Cell>>, Stop> {
    Ok(match decide(puzzle, planner)? {
        Ok((reduced, draws)) => {
            let mut cells = reduced.template();
            reduced
                .blocks
                .iter()
                .zip(draws)
                .for_each(|(block, draw)| block.write(&draw, &mut cells));
            Answer::Yes(cells)
        }
        Err(proof) => Answer::No(proof.into_reason(puzzle)),
    })
}

pub(super) fn exists(puzzle: &Rooks, planner: &Planner) -> Result<bool, Stop> {
    let Answer::Yes(cells) = solve(puzzle, planner)? else { return Ok(false) };
    withhold_if_faulty(check::fault(puzzle, &cells)).map(|()| true)
}

/// The blocks, with a draw of each.
type Solved = (Reduced, Vec<Draw>);

pub(super) fn decide(puzzle: &Rooks, planner: &Planner) -> Result<Result<Solved, Proof>, Stop> {
    let reduced = match reduce(puzzle, planner)? {
        Ok(reduced) => reduced,
        Err(proof) => return Ok(Err(proof)),
    };
    let mut draws = Vec::new();
    for block in &reduced.blocks {
        let Some(draw) = find(block, planner)? else { return Ok(Err(Proof::Exhausted)) };
        draws.push(draw);
    }
    Ok(Ok((reduced, draws)))
}

fn find(block: &Block, planner: &Planner) -> Result<Option<Draw>, Stop> {
    let entry = |method: &Method<Start>| {
        Ok(Entry { method: method.name, divisor: 1, search: (method.plan)(block, planner)? })
    };
    let entries = UNFORCED.iter().chain(METHODS).map(entry).collect::<Result<_, Stop>>()?;
    let first_turn = FIRST_TURN + FIRST_TURN_PER_CELL * (block.people() as u64).pow(2);
    let mut portfolio = Portfolio::new(planner, Schedule::doubling(first_turn), entries);
    let mut has_warned = false;
    loop {
        if let Some(draw) = portfolio.round(|resume, turn| resume(turn.earned()))? {
            return Ok(draw);
        }
        planner.progress("searching for a draw", None);
        if !has_warned && portfolio.elapsed() >= WORK_WORTH_A_WARNING {
            has_warned = true;
            planner.warn(&format!(
                "{}: neither a draw nor a proof has been found yet, and no end can be foreseen",
                block.describe()
            ));
        }
    }
}

#[cfg(test)]
pub(super) fn searches() -> impl Iterator<Item = &'static Method<Start>> {
    UNFORCED.iter().chain(METHODS)
}
