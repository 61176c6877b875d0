//! Gift draws: a rook in every row of a square board, under a [`GiftRule`](crate::GiftRule).
//!
//! The board is read as a directed graph (`model`), in which one chain is a Hamiltonian cycle, and a
//! draw without mutual gifts is a cover by cycles of three people or more. `reduce` cuts the graph
//! into blocks, and every method works on one block. `search` is the backtracking that solving,
//! listing and counting share, and `partial` is its state.

mod check;
mod connectivity;
mod count;
mod list;
mod model;
mod odds;
mod partial;
mod people;
mod proof;
mod reduce;
mod sample;
mod search;
mod solve;
#[cfg(test)]
mod tests;

use crate::engine::{Question, Solver, Verb, names};
use crate::{Cell, Rooks};

pub(super) static SOLVER: Solver<Rooks, Vec<Cell>> = Solver {
    methods: |verb| match verb {
        Verb::Solve | Verb::List => names(solve::METHODS),
        Verb::Count => count::method_names(),
        Verb::Odds => names(count::METHODS),
        Verb::Sample => sample::method_names(),
    },
    check: |puzzle, gifts| check::fault(puzzle, gifts),
    solve: solve::solve,
    exists: solve::exists,
    sizes: |_, _| count::refuse_other_sizes(Question::All).map(|()| Default::default()),
    count: count::count,
    share: |puzzle, question, _, planner| {
        // No count splits, but every share refuses what the first would.
        count::refuse_other_sizes(question)?;
        model::Block::whole(puzzle, planner).map(|_| None)
    },
    list: list::list,
    sample: sample::sample,
    odds: odds::odds,
    estimation: sample::ESTIMATION,
};
