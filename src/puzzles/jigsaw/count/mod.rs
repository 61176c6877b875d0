//! Counts the assemblies. [`methods`] lists the ways, and [`schedule`] chooses among them.

mod blocks;
pub(super) mod methods;
pub(super) mod schedule;

use super::model::Jigsaw;
use super::reduce::heap::Heap;
use crate::Stop;
use crate::engine::{Planner, Question, Share, ShareIndex, Tally};

pub(super) fn count(jigsaw: &Jigsaw, question: Question, planner: &Planner) -> Result<Tally, Stop> {
    if question != Question::Count {
        return Err(Stop::unsupported("this puzzle's solutions have no sizes to count by"));
    }
    let counted = schedule::count_heap(&Heap::of(jigsaw), false, planner)?;
    Ok(Tally::one(counted.map(|counted| counted.count).unwrap_or_default()))
}

/// No count of a jigsaw splits.
pub(super) fn share(
    _: &Jigsaw,
    _: Question,
    _: ShareIndex,
    _: &Planner,
) -> Result<Option<Share>, Stop> {
    Ok(None)
}
