//! Non-attacking queens: the rooks' puzzle, with attacks along diagonals too.
//!
//! The board, the checker and the simplest proof of a NO are those of the rooks. Their methods do
//! not allow for diagonals, so queens have their own. [`search`] is the backtracking that listing
//! and counting share, and [`line_counts`] guides it. [`solve`] has searches that need only one
//! placement, and so can cut more.

mod count;
mod incidence;
mod line_counts;
mod list;
mod model;
mod proof;
mod reduce;
mod rejection;
mod relaxation;
mod sample;
mod search;
mod solve;
#[cfg(test)]
mod tests;
mod uses;

use super::rooks;
use crate::engine::{Solver, Verb, names};
use crate::{Cell, Rooks};

pub(crate) static SOLVER: Solver<Rooks, Vec<Cell>> = Solver {
    methods,
    check: rooks::SOLVER.check,
    solve: solve::solve,
    exists: solve::exists,
    sizes: solve::sizes,
    count: count::count,
    share: count::share,
    list: list::list,
    sample: sample::sample,
    odds: count::odds,
    estimation: rejection::ESTIMATION,
};

/// Listing starts by solving, and sampling counts.
fn methods(verb: Verb) -> Vec<&'static str> {
    match verb {
        Verb::Solve | Verb::List => names(solve::METHODS),
        Verb::Count | Verb::Sample | Verb::Odds => names(count::METHODS),
    }
}
