//! Where each question about a rooks puzzle enters.

use dashu_int::UBig;

use super::*;
use crate::budget::Meter;
use crate::engine::{Engine, Stream};
use crate::random::Rng;
use crate::{Answer, Cell, Puzzle, Reason, Stop};

impl Puzzle for Rooks {
    type Solution = Vec<Cell>;
}

impl Engine<Vec<Cell>> for Rooks {
    const METHODS: &'static [&'static str] = &[];

    fn fault(&self, _solution: &Vec<Cell>) -> Option<Reason> {
        todo!()
    }

    fn find(&self, _meter: &Meter) -> Result<Answer<Vec<Cell>>, Stop> {
        todo!()
    }

    fn exists(&self, _meter: &Meter) -> Result<bool, Stop> {
        todo!()
    }

    fn count_exact(&self, _meter: &Meter) -> Result<UBig, Stop> {
        todo!()
    }

    fn enumerate(&self, _meter: &Meter) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
        todo!()
    }

    fn draw(&self, _rng: Rng, _meter: &Meter) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
        todo!()
    }
}
