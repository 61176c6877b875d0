//! Where each question about a maze enters.

use dashu_int::UBig;

use super::{Maze, check, decide, list};
use crate::budget::Meter;
use crate::engine::{Engine, Stream};
use crate::random::Rng;
use crate::{Answer, Cell, Puzzle, Reason, Stop};

impl Puzzle for Maze {
    type Solution = Vec<Cell>;
}

impl Engine<Vec<Cell>> for Maze {
    const METHODS: &'static [&'static str] =
        &[decide::BITBOARD, decide::FLIPS, decide::COVER, decide::SWEEP, decide::BACKTRACK];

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

    fn count_exact(&self, _meter: &Meter) -> Result<UBig, Stop> {
        todo!()
    }

    fn draw(&self, _rng: Rng, _meter: &Meter) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
        todo!()
    }
}
