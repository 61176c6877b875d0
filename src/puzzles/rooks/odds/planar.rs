//! Odds of full placements on a planar board, from the inverse of
//! [Kasteleyn's matrix](crate::graph::planar).
//!
//! Cost: about three counts, as only the entries of the inverse that elimination fills in are found.

use super::adjoint::Adjoint;
use super::differentiator::{Differentiator, Differentiators, Subject, Uses};
use crate::Stop;
use crate::base::budget::Meter;
use crate::engine::{Cost, Planning};
use crate::graph::planar::Kasteleyn;
use crate::puzzles::rooks::count::planar;
pub(super) use crate::puzzles::rooks::count::planar::NAME;

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Differentiators<'a>, Stop> {
    let Subject { board, adjoint, .. } = *subject;
    let graph = planar::graph(board, adjoint.sizes(), planning)?;
    Ok(graph.into_iter().map(|graph| Box::new(Inverse { graph, adjoint }) as _).collect())
}

struct Inverse<'a> {
    graph: Kasteleyn,
    adjoint: &'a Adjoint,
}

impl Differentiator for Inverse<'_> {
    fn cost(&self) -> Cost {
        Cost { nanoseconds: self.graph.nanoseconds_for_uses(), bytes: self.graph.bytes_for_uses() }
    }

    fn uses(self: Box<Self>, meter: &Meter) -> Result<Uses, Stop> {
        self.adjoint.combine(|_| self.graph.uses(meter)).map(Uses::of_cells)
    }
}
