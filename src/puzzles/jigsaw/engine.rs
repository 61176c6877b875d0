//! Where each question about a jigsaw enters.

use dashu_int::UBig;

use super::heap::Heap;
use super::{Assembly, Jigsaw, check, counting, numbering, plan, streams};
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::engine::Stream;
use crate::engine::puzzle::vouch;
use crate::{Answer, Puzzle, Reason, Stop};

impl Puzzle for Jigsaw {
    type Solution = Assembly;
}

impl Jigsaw {
    pub(crate) const METHODS: &'static [&'static str] =
        &["line", "local", "inner", "rows", "border-first", "border-last", "blocks"];

    pub(crate) fn fault(&self, assembly: &Assembly) -> Option<Reason> {
        check::fault(self, assembly)
    }

    pub(crate) fn find(&self, meter: &Meter) -> Result<Answer<Assembly>, Stop> {
        Ok(match plan::decide(&Heap::of(self), meter)? {
            Ok(arrangement) => Answer::Yes(numbering::number(self, &arrangement, meter)?),
            Err(proof) => Answer::No(proof.reason(self)),
        })
    }

    pub(crate) fn exists(&self, meter: &Meter) -> Result<bool, Stop> {
        let heap = Heap::of(self);
        let Ok(witness) = plan::settle(&heap, meter)? else { return Ok(false) };
        // The other methods are exact, and quicker without the work of writing an assembly.
        if witness.is_heuristic() {
            vouch(self, &numbering::number(self, &witness.arrangement(&heap, meter)?, meter)?)?;
        }
        Ok(true)
    }

    pub(crate) fn count_exact(&self, meter: &Meter) -> Result<UBig, Stop> {
        counting::count(&Heap::of(self), meter)
    }

    pub(crate) fn enumerate(&self, meter: &Meter) -> Result<Box<dyn Stream<Assembly>>, Stop> {
        streams::all(self, meter)
    }

    pub(crate) fn draw(
        &self,
        rng: Rng,
        meter: &crate::engine::Planner,
    ) -> Result<Box<dyn Stream<Assembly>>, Stop> {
        streams::samples(self, rng, meter)
    }
}

use crate::engine::{HasSolver, Solver, Tally};

static SOLVER: Solver<Jigsaw, Assembly> = Solver {
    methods: |_| Jigsaw::METHODS.to_vec(),
    check: |p, s| p.fault(s),
    solve: |p, planner| p.find(planner),
    exists: |p, planner| p.exists(planner),
    count: |p, question, planner| match question {
        crate::engine::Question::Count => p.count_exact(planner).map(Tally::one),
        _ => Err(Stop::unsupported("this puzzle's solutions have no sizes to count by")),
    },
    share: |_, _, _, _| Ok(None),
    list: |p, planner| p.enumerate(planner),
    sample: |p, rng, planner| p.draw(rng, planner),
};

impl HasSolver<Assembly> for Jigsaw {
    fn solver(&self) -> &'static Solver<Self, Assembly> {
        &SOLVER
    }
}
