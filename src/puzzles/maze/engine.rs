//! Where each question about a maze enters.

use dashu_int::UBig;

use super::solve::decide;
use super::{Maze, check, count, list, sample};
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::engine::{Part, Question, Share, Stream};
use crate::{Answer, Cell, Counts, Puzzle, Reason, Stop};

impl Puzzle for Maze {
    type Solution = Vec<Cell>;
}

impl Maze {
    pub(crate) const METHODS: &'static [&'static str] = &[
        decide::BITBOARD,
        decide::FLIPS,
        decide::COVER,
        decide::SWEEP,
        decide::BACKTRACK,
        count::SEARCH,
        count::DETOURS,
        count::FRONTIER,
        count::DENSE,
    ];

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

    pub(crate) fn count_exact(&self, meter: &Meter) -> Result<UBig, Stop> {
        count::exact(self, meter)
    }

    pub(crate) fn count_by_size(&self, meter: &Meter) -> Result<Counts, Stop> {
        count::by_length(self, meter)
    }

    pub(crate) fn count_any_size(&self, meter: &Meter) -> Result<UBig, Stop> {
        count::total(self, meter)
    }

    pub(crate) fn share(
        &self,
        question: Question,
        part: Part,
        meter: &Meter,
    ) -> Result<Option<Share>, Stop> {
        count::share(self, question, part, meter)
    }

    pub(crate) fn draw(
        &self,
        rng: Rng,
        meter: &crate::engine::Planner,
    ) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
        sample::paths(self, rng, meter)
    }
}

use crate::engine::{HasSolver, Solver, Tally};

static SOLVER: Solver<Maze, Vec<Cell>> = Solver {
    methods: |_| Maze::METHODS.to_vec(),
    check: |p, s| p.fault(s),
    solve: |p, planner| p.find(planner),
    exists: |p, planner| p.exists(planner),
    count: |p, question, planner| {
        Ok(match question {
            Question::Count => Tally::one(p.count_exact(planner)?),
            Question::All => Tally::BySize(p.count_by_size(planner)?),
            Question::Total => Tally::one(p.count_any_size(planner)?),
        })
    },
    share: |p, question, part, planner| p.share(question, part, planner),
    list: |p, planner| p.enumerate(planner),
    sample: |p, rng, planner| p.draw(rng, planner),
};

impl HasSolver<Vec<Cell>> for Maze {
    fn solver(&self) -> &'static Solver<Self, Vec<Cell>> {
        &SOLVER
    }
}
