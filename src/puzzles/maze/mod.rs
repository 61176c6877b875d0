//! The timed maze (HDU 1010): a path of exactly T steps that enters no cell twice.

mod check;
mod count;
mod list;
mod model;
mod proof;
mod reduce;
mod sample;
mod solve;
mod sweep;
#[cfg(test)]
mod tests;

pub use model::Maze;
pub use solve::Extreme;

use crate::engine::{Estimation, HasSolver, Odds, Question, Solver, Verb, tally};
use crate::{Budget, Cell, Count, Counts, Puzzle, SolvableSizes, Stop};

static SOLVER: Solver<Maze, Vec<Cell>> = Solver {
    methods,
    check: |maze, path| check::fault(maze, path),
    solve: solve::solve,
    exists: solve::exists,
    sizes: solve::sizes,
    count: count::count,
    share: count::share,
    list: list::list,
    sample: sample::sample,
    odds: count::odds,
    estimation: Estimation::EXACT,
};

fn methods(verb: Verb) -> Vec<&'static str> {
    match verb {
        Verb::Solve | Verb::List => solve::methods::names(),
        Verb::Count => count::methods::counting_names(),
        Verb::Odds => count::methods::odds_names(),
        Verb::Sample => count::methods::sampling_names(),
    }
}

impl Puzzle for Maze {
    type Solution = Vec<Cell>;
}

impl HasSolver<Vec<Cell>> for Maze {
    fn solver(&self) -> &'static Solver<Self, Vec<Cell>> {
        &SOLVER
    }
}

impl Maze {
    /// For each cell, the share of the paths that use it.
    pub fn odds(&self, budget: &Budget) -> Result<Odds, Stop> {
        crate::engine::odds(self, budget)
    }

    /// Every length that a path has, whatever T is. This is far cheaper than counting them.
    pub fn sizes(&self, budget: &Budget) -> Result<SolvableSizes, Stop> {
        crate::engine::sizes(self, budget)
    }

    /// The number of paths of every length.
    pub fn count_all(&self, budget: &Budget) -> Result<Counts, Stop> {
        Ok(tally(self, Question::All, budget)?.into_counts())
    }

    /// The number of paths of any length, which is much cheaper than [`count_all`](Maze::count_all).
    pub fn count_total(&self, budget: &Budget) -> Result<Count, Stop> {
        Ok(tally(self, Question::Total, budget)?.into_count())
    }
}
