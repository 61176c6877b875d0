//! Odds of few rooks on a large sparse board, from its [self-avoiding walks](crate::graph::walks).
//!
//! Cost: about k / 2 counts, as no row is deleted for the rows after it.

use dashu_int::IBig;

use super::differentiator::{Differentiator, Differentiators, Subject, Uses};
use crate::Stop;
use crate::base::budget::Meter;
use crate::engine::{Cost, Planning};
use crate::graph::walks::{BYTES_PER_EDGE, Walks};
use crate::puzzles::rooks::count::walks;
pub(super) use crate::puzzles::rooks::count::walks::NAME;

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Differentiators<'a>, Stop> {
    let (Subject { board, adjoint, .. }, sizes) = (subject, subject.adjoint.sizes());
    let Some(walks) = walks::unweighted(board, sizes, planning)? else { return Ok(Vec::new()) };
    let cells = board.by_row.count_ones();
    let bytes = subject.bytes(cells as f64) + (2 * cells * BYTES_PER_EDGE) as f64;
    let cost = Cost { nanoseconds: walks.nanoseconds_for_uses(), bytes };
    let factors = (0..=sizes.high).map(|size| adjoint.get(size).clone()).collect();
    Ok(vec![Box::new(FewRooks { walks, factors, cost })])
}

struct FewRooks {
    walks: Walks,
    factors: Vec<IBig>,
    cost: Cost,
}

impl Differentiator for FewRooks {
    fn cost(&self) -> Cost {
        self.cost
    }

    fn uses(self: Box<Self>, meter: &Meter) -> Result<Uses, Stop> {
        self.walks.uses(&self.factors, meter).map(Uses::of_cells)
    }
}
