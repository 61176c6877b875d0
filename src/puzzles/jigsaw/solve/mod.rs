//! Finds an assembly, or proves that there is none.

pub(super) mod decide;
pub(super) mod local;
pub(super) mod methods;

use super::check::fault;
use super::model::{Assembly, Jigsaw};
use super::reduce::heap::Heap;
use super::reduce::numbering::number;
use crate::engine::{Planner, withhold_if_faulty};
use crate::{Answer, Stop};
use decide::decide;

pub(super) fn solve(jigsaw: &Jigsaw, planner: &Planner) -> Result<Answer<Assembly>, Stop> {
    let heap = Heap::of(jigsaw);
    Ok(match decide(&heap, planner)? {
        Ok(witness) => Answer::Yes(number(jigsaw, &witness.arrangement(&heap, planner)?, planner)?),
        Err(proof) => Answer::No(proof.reason(jigsaw)),
    })
}

pub(super) fn exists(jigsaw: &Jigsaw, planner: &Planner) -> Result<bool, Stop> {
    let heap = Heap::of(jigsaw);
    let Ok(witness) = decide(&heap, planner)? else { return Ok(false) };
    // The other methods are exact, and quicker without the work of writing an assembly.
    if witness.is_heuristic() {
        let assembly = number(jigsaw, &witness.arrangement(&heap, planner)?, planner)?;
        withhold_if_faulty(fault(jigsaw, &assembly))?;
    }
    Ok(true)
}
