//! The jigsaw (UVa 519): can a heap of pieces with flats, juts and cavities fill a rectangle?
//!
//! Beside the parts that every puzzle has, [`line`], [`search`] and [`border`] hold the methods
//! that serve several verbs, and [`repair`] replaces the pieces that do not belong.

mod border;
mod check;
mod count;
mod line;
mod list;
mod model;
mod proof;
mod reduce;
mod repair;
mod sample;
mod search;
mod solve;
#[cfg(test)]
mod tests;

pub(crate) use model::shape::{Edge, Shape, Side};
pub use model::{Assembly, Jigsaw};
pub use repair::{Repair, repair_so_far};

use crate::engine::{Estimation, HasSolver, Solver, Verb, names};
use crate::{Puzzle, Stop};

static SOLVER: Solver<Jigsaw, Assembly> = Solver {
    methods,
    check: check::fault,
    solve: solve::solve,
    exists: solve::exists,
    sizes: |_, _| Err(Stop::unsupported("a jigsaw has no T or k to vary")),
    count: count::count,
    share: count::share,
    list: list::list,
    sample: sample::sample,
    odds: |_, _| {
        Err(Stop::unsupported("odds are for mazes and rooks: every assembly fills every place"))
    },
    estimation: Estimation::EXACT,
};

/// A list starts from the assembly that solving finds, and samples come from what a count stores.
fn methods(verb: Verb) -> Vec<&'static str> {
    match verb {
        Verb::Solve | Verb::List => names(solve::methods::METHODS),
        Verb::Count | Verb::Sample => names(count::methods::METHODS),
        Verb::Odds => Vec::new(),
    }
}

impl HasSolver<Assembly> for Jigsaw {
    fn solver(&self) -> &'static Solver<Self, Assembly> {
        &SOLVER
    }
}

impl Puzzle for Jigsaw {
    type Solution = Assembly;
}
