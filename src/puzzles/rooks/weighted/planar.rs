//! Full placements on a planar board, by [Kasteleyn's determinant](crate::graph::planar) of the
//! [scaled](super::scaled) weights.
//!
//! Cost: that of the board without weights, times the bits of a weight.

use super::scaled::Scaled;
use super::subject::{Goal, Planned, Subject};
use crate::base::budget::Meter;
use crate::engine::{Cost, Planning};
use crate::puzzles::rooks::count::planar;
pub(super) use crate::puzzles::rooks::count::planar::NAME;
use crate::puzzles::rooks::weights::Kind;

pub(super) fn plan<'a>(subject: &Subject<'a>, planning: Planning<'_>) -> Planned<'a> {
    let (core, goal, pieces) = (subject.core, subject.goal, subject.core.sizes.high);
    if core.weights.kind == Kind::Complex {
        return Ok(None);
    }
    let Some(graph) = planar::graph(&core.board, core.sizes, planning)? else { return Ok(None) };
    let scaled = Scaled::new(core, planning.meter)?;
    let (graph, absolute) =
        (graph.with_weights(&scaled.weights, planning.meter)?, scaled.absolute());
    let runs = if absolute.is_some() { 2.0 } else { 1.0 };
    let cost = match goal {
        Goal::Totals => Cost { nanoseconds: runs * graph.nanoseconds(), bytes: graph.bytes() },
        Goal::Uses(_) => {
            Cost { nanoseconds: graph.nanoseconds_for_uses(), bytes: graph.bytes_for_uses() }
        }
    };
    let work = move |meter: &Meter| match goal {
        Goal::Totals => {
            let total = graph.count(meter)?;
            let absolute = absolute.map(|sizes| graph.with_weights(&sizes, meter)?.count(meter));
            Ok(vec![scaled.amount(&total, absolute.transpose()?.as_ref(), pieces)])
        }
        Goal::Uses(_) => {
            let amount = |uses: &_| meter.poll().map(|()| scaled.amount(uses, None, pieces));
            graph.uses(meter)?.iter().map(|uses| amount(uses.as_ibig())).collect()
        }
    };
    Ok(Some((cost, Box::new(work))))
}
