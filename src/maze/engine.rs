//! Where each question about a maze enters.

use dashu_int::UBig;

use super::{Maze, check, count, decide, list, sample};
use crate::budget::Meter;
use crate::engine::{Engine, Part, Question, Share, Stream};
use crate::random::Rng;
use crate::{Answer, Cell, Counts, Puzzle, Reason, Stop};

impl Puzzle for Maze {
    type Solution = Vec<Cell>;
}

impl Engine<Vec<Cell>> for Maze {
    const METHODS: &'static [&'static str] = &[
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

    fn fault(&self, solution: &Vec<Cell>) -> Option<Reason> {
        check::fault(self, solution)
    }

    fn find(&self, meter: &Meter) -> Result<Answer<Vec<Cell>>, Stop> {
        match decide::decide(self, meter)? {
            Ok(path) => Ok(Answer::Yes(path)),
            Err(proof) => proof.into_reason(self, meter).map(Answer::No),
        }
    }

    fn exists(&self, meter: &Meter) -> Result<bool, Stop> {
        decide::exists(self, meter)
    }

    fn enumerate(&self, meter: &Meter) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
        list::paths(self, meter)
    }

    fn count_exact(&self, meter: &Meter) -> Result<UBig, Stop> {
        count::exact(self, meter)
    }

    fn count_by_size(&self, meter: &Meter) -> Result<Counts, Stop> {
        count::by_length(self, meter)
    }

    fn count_any_size(&self, meter: &Meter) -> Result<UBig, Stop> {
        count::total(self, meter)
    }

    fn share(&self, question: Question, part: Part, meter: &Meter) -> Result<Option<Share>, Stop> {
        count::share(self, question, part, meter)
    }

    fn draw(&self, rng: Rng, meter: &Meter) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
        sample::paths(self, rng, meter)
    }
}
