//! Few rooks on a large sparse board, from its [self-avoiding walks](crate::graph::walks).
//!
//! Cost: linear in the board for a fixed k and a fixed number of cells in a line. A nearly full
//! board is served through its holes, like every method.

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use super::counter::{Counter, Counters, Subject};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::terms::{Sizes, Terms};
use crate::engine::{Cost, Planning, Variant};
use crate::graph::walks::{BYTES_PER_EDGE, MOST_EDGES, Walks};
use crate::puzzles::rooks::subboard::Subboard;

pub(in crate::puzzles::rooks) const NAME: &str = "walks";
/// With more cells than this, even the walks of five pieces are too many.
const MOST_CELLS: usize = 1 << 22;
/// A verification wants a second method that takes up to this long, even if the first is quicker.
const NANOSECONDS_FOR_A_RECOUNT: f64 = 5e8;

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Counters<'a>, Stop> {
    let Subject { board, sizes, .. } = *subject;
    let Some(walks) = unweighted(board, sizes, planning)? else { return Ok(Vec::new()) };
    let bytes = (board.by_row.count_ones() * BYTES_PER_EDGE) as f64;
    let cost = Cost { nanoseconds: walks.nanoseconds(), bytes };
    Ok(vec![Box::new(FewRooks { walks, sizes, cost })])
}

/// The [`graph`] of a board whose cells all weigh 1, if it [`can_pay`].
pub(in crate::puzzles::rooks) fn unweighted(
    board: &Subboard,
    sizes: Sizes,
    planning: Planning<'_>,
) -> Result<Option<Walks>, Stop> {
    let ones = || vec![IBig::ONE; board.by_row.count_ones()];
    can_pay(board, sizes, planning).then(|| graph(board, ones(), sizes, planning.meter)).transpose()
}

/// Whether a board of this size may have few enough walks to beat the rival.
pub(in crate::puzzles::rooks) fn can_pay(
    board: &Subboard,
    sizes: Sizes,
    planning: Planning<'_>,
) -> bool {
    if sizes.high > MOST_EDGES {
        return false;
    }
    let (lines, cells) = ([board.rows(), board.columns()], board.by_row.count_ones());
    let longest = match planning.variant {
        Variant::Usual => planning.rival,
        Variant::Alternative => planning.rival.max(NANOSECONDS_FOR_A_RECOUNT),
    };
    cells <= MOST_CELLS && Walks::least_nanoseconds(lines, cells, sizes.high) <= longest
}

/// The graph of a board, with its edges and their `weights` in the order of [`Subboard::cells`].
pub(in crate::puzzles::rooks) fn graph(
    board: &Subboard,
    weights: Vec<IBig>,
    sizes: Sizes,
    meter: &Meter,
) -> Result<Walks, Stop> {
    let edges = board.cells().map(|cell| [cell.row, cell.column]);
    Walks::new([board.rows(), board.columns()], edges, weights, sizes.high, meter)
}

struct FewRooks {
    walks: Walks,
    sizes: Sizes,
    cost: Cost,
}

impl Counter for FewRooks {
    fn cost(&self) -> Cost {
        self.cost
    }

    fn count(&self, meter: &Meter) -> Result<Terms, Stop> {
        let counts = self.walks.matchings(meter)?;
        Ok(Terms::from_fn(self.sizes, |size| (&counts[size]).unsigned_abs()))
    }
}
