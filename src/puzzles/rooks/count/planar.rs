//! Full placements on a planar board, by [Kasteleyn's determinant](crate::graph::planar).
//!
//! A board is planar if the graph of its rows and columns, with an edge for each usable cell, can be
//! drawn without crossings. Domino and lozenge tilings give such boards. Cost: about n^2.5.

use dashu_int::UBig;
use dashu_int::ops::UnsignedAbs;

use super::counter::{Counter, Counters, ModularShare, Subject};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::terms::{Sizes, Terms};
use crate::engine::{Cost, Planning, ShareIndex, Variant};
use crate::graph::planar::Kasteleyn;
use crate::puzzles::rooks::subboard::Subboard;

pub(in crate::puzzles::rooks) const NAME: &str = "planar";

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Counters<'a>, Stop> {
    let Subject { board, sizes, .. } = *subject;
    let counter = |graph| Box::new(Determinant { graph, side: sizes.low }) as _;
    Ok(graph(board, sizes, planning)?.into_iter().map(counter).collect())
}

/// The graph of a board, with its edges in the order of [`Subboard::cells`]. `None` unless the board
/// is square and planar, only full placements are wanted, there is one, and the rival can be beaten.
pub(in crate::puzzles::rooks) fn graph(
    board: &Subboard,
    sizes: Sizes,
    Planning { meter, rival, variant }: Planning<'_>,
) -> Result<Option<Kasteleyn>, Stop> {
    let side = board.rows();
    if side == 0 || board.columns() != side || (sizes.low, sizes.high) != (side, side) {
        return Ok(None);
    }
    // A verification wants a second method even where that is not the quickest.
    let can_pay = |least| least < rival || variant == Variant::Alternative;
    if !Kasteleyn::least_nanoseconds(side, board.by_row.count_ones()).is_some_and(can_pay) {
        return Ok(None);
    }
    let edges: Vec<_> = board.cells().map(|cell| [cell.row, cell.column]).collect();
    Ok(Kasteleyn::new(side, &edges, meter)?.map(|graph| match variant {
        Variant::Usual => graph,
        Variant::Alternative => graph.with_other_primes(),
    }))
}

struct Determinant {
    graph: Kasteleyn,
    side: usize,
}

impl Counter for Determinant {
    fn cost(&self) -> Cost {
        Cost { nanoseconds: self.graph.nanoseconds(), bytes: self.graph.bytes() }
    }

    fn count(&self, meter: &Meter) -> Result<Terms, Stop> {
        Ok(Terms { low: self.side, counts: vec![self.graph.count(meter)?.unsigned_abs()] })
    }

    fn most_shares(&self) -> Option<u64> {
        Some(self.graph.moduli() as u64)
    }

    fn share(
        &self,
        bits: usize,
        part: ShareIndex,
        meter: &Meter,
    ) -> Result<Option<ModularShare>, Stop> {
        let is_own = |index| index as u64 % part.of == part.index;
        let (share, modulus) = self.graph.share(bits, is_own, meter)?;
        let terms = Terms { low: self.side, counts: vec![share] };
        Ok(Some(ModularShare { plan: NAME.to_owned(), modulus, divisor: UBig::ONE, terms }))
    }
}
