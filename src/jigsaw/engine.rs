//! Where each question about a jigsaw enters.

use dashu_int::UBig;

use super::heap::Heap;
use super::{Assembly, Jigsaw, check, counting, numbering, plan, streams};
use crate::budget::Meter;
use crate::engine::{Engine, Stream};
use crate::puzzle::vouch;
use crate::random::Rng;
use crate::{Answer, Puzzle, Reason, Stop};

impl Puzzle for Jigsaw {
    type Solution = Assembly;
}

impl Engine<Assembly> for Jigsaw {
    const METHODS: &'static [&'static str] =
        &["line", "local", "inner", "rows", "border-first", "border-last", "blocks"];

    fn fault(&self, assembly: &Assembly) -> Option<Reason> {
        check::fault(self, assembly)
    }

    fn find(&self, meter: &Meter) -> Result<Answer<Assembly>, Stop> {
        Ok(match plan::decide(&Heap::of(self), meter)? {
            Ok(arrangement) => Answer::Yes(numbering::number(self, &arrangement, meter)?),
            Err(proof) => Answer::No(proof.reason(self)),
        })
    }

    fn exists(&self, meter: &Meter) -> Result<bool, Stop> {
        let heap = Heap::of(self);
        let Ok(witness) = plan::settle(&heap, meter)? else { return Ok(false) };
        // The other methods are exact, and quicker without the work of writing an assembly.
        if witness.is_heuristic() {
            vouch(self, &numbering::number(self, &witness.arrangement(&heap, meter)?, meter)?)?;
        }
        Ok(true)
    }

    fn count_exact(&self, meter: &Meter) -> Result<UBig, Stop> {
        counting::count(&Heap::of(self), meter)
    }

    fn enumerate(&self, meter: &Meter) -> Result<Box<dyn Stream<Assembly>>, Stop> {
        streams::all(self, meter)
    }

    fn draw(&self, rng: Rng, meter: &Meter) -> Result<Box<dyn Stream<Assembly>>, Stop> {
        streams::samples(self, rng, meter)
    }
}
