//! Where each question about a jigsaw puzzle enters.

use dashu_int::UBig;

use super::*;
use crate::budget::Meter;
use crate::engine::{Engine, Stream};
use crate::random::Rng;
use crate::{Answer, Cell, Puzzle, Reason, Stop};

impl Puzzle for Jigsaw {
    type Solution = Assembly;
}

impl Engine<Assembly> for Jigsaw {
    const METHODS: &'static [&'static str] = &[];

    fn fault(&self, assembly: &Assembly) -> Option<Reason> {
        check::fault(self, assembly)
    }

    fn find(&self, _meter: &Meter) -> Result<Answer<Assembly>, Stop> {
        todo!()
    }

    fn exists(&self, _meter: &Meter) -> Result<bool, Stop> {
        todo!()
    }

    fn count_exact(&self, _meter: &Meter) -> Result<UBig, Stop> {
        todo!()
    }

    fn enumerate(&self, _meter: &Meter) -> Result<Box<dyn Stream<Assembly>>, Stop> {
        todo!()
    }

    fn draw(&self, _rng: Rng, _meter: &Meter) -> Result<Box<dyn Stream<Assembly>>, Stop> {
        todo!()
    }
}
