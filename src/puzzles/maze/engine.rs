//! Where each question about a maze enters.

use super::solve::decide;
use super::{Maze, check, count, list, sample};
use crate::base::budget::Meter;
use crate::engine::Stream;
use crate::{Answer, Cell, Puzzle, Reason, Stop};

impl Puzzle for Maze {
    type Solution = Vec<Cell>;
}

impl Maze {
    pub(crate) const METHODS: &'static [&'static str] =
        &[decide::BITBOARD, decide::FLIPS, decide::COVER, decide::SWEEP, decide::BACKTRACK];

    pub(crate) fn fault(&self, solution: &Vec<Cell>) -> Option<Reason> {
        check::fault(self, solution)
    }

    pub(crate) fn find(&self, meter: &Meter) -> Result<Answer<Vec<Cell>>, Stop> {
        match decide::decide(self, meter)? {
            Ok(path) => Ok(Answer::Yes(path)),
            Err(proof) => proof.into_reason(self, meter).map(Answer::No),
        }
    }

    pub(crate) fn exists(&self, meter: &Meter) -> Result<bool, Stop> {
        decide::exists(self, meter)
    }

    pub(crate) fn enumerate(&self, meter: &Meter) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
        list::paths(self, meter)
    }
}

use crate::engine::{HasSolver, Solver, Verb};

static SOLVER: Solver<Maze, Vec<Cell>> = Solver {
    methods: |verb| match verb {
        Verb::Count => count::methods::counting_names(),
        Verb::Sample => count::methods::sampling_names(),
        _ => Maze::METHODS.to_vec(),
    },
    check: |p, s| p.fault(s),
    solve: |p, planner| p.find(planner),
    exists: |p, planner| p.exists(planner),
    count: count::count,
    share: count::share,
    list: |p, planner| p.enumerate(planner),
    sample: sample::sample,
};

impl HasSolver<Vec<Cell>> for Maze {
    fn solver(&self) -> &'static Solver<Self, Vec<Cell>> {
        &SOLVER
    }
}
