//! The four corners and four strips, which can be laid apart from each other once the inside is.

pub(super) mod strip;

use dashu_int::UBig;
use dashu_int::ops::DivRemAssign;

use super::reduce::heap::Heap;
use super::reduce::kind::{BOTTOM, Kind, RIGHT, TOP};
use super::reduce::view::View;
use crate::Stop;
use crate::base::budget::Meter;
use strip::{LONGEST_STRIP, Node, Strips};

pub(super) struct Border {
    /// The size of the inside.
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) strips: Strips,
    /// Top left, top right, bottom left, bottom right.
    corners: [Kind; 4],
}

impl Border {
    /// Whether the strips can be laid independently. Turned pieces can move from one strip to
    /// another, which ties the strips together.
    pub(super) fn factors_out(heap: &Heap) -> bool {
        let fits = |side: usize| (3..=LONGEST_STRIP + 2).contains(&side);
        !heap.turn && fits(heap.rows) && fits(heap.cols)
    }

    /// The heap has passed the cheap proofs, so it has one piece for each corner.
    pub(super) fn new(heap: &Heap, meter: &Meter) -> Result<Border, Stop> {
        let mut corners = [Kind::default(); 4];
        for (kind, _) in heap.classes().filter(|(kind, _)| kind.flats().count_ones() == 2) {
            corners[2 * usize::from(kind.is_flat(BOTTOM)) + usize::from(kind.is_flat(RIGHT))] =
                kind;
        }
        let [top_left, top_right, bottom_left, _] = corners;
        let strips = Strips::new(heap, [top_left, top_right, bottom_left, top_left], meter)?;
        Ok(Border { rows: heap.rows - 2, cols: heap.cols - 2, strips, corners })
    }

    /// The number of ways to lay the border so that its strips show these words.
    pub(super) fn ways(&self, words: [Node; 4]) -> UBig {
        words.into_iter().fold(UBig::ONE, |ways, word| ways * self.strips.ways(word))
    }

    /// Lays the border in the way number `rank` of those.
    pub(super) fn lay(&self, words: [Node; 4], mut rank: UBig, view: View, out: &mut [Kind]) {
        let (last_row, last_col) = (self.rows + 1, self.cols + 1);
        let corner_places = [(0, 0), (0, last_col), (last_row, 0), (last_row, last_col)];
        for ((row, col), corner) in corner_places.into_iter().zip(self.corners) {
            view.write(out, row, col, corner);
        }
        for (side, word) in words.into_iter().enumerate() {
            let own_rank = rank.div_rem_assign(self.strips.ways(word));
            for (kind, from_end) in self.strips.pieces_backward(side, word, own_rank).zip(1..) {
                let (row, col) = match side {
                    TOP => (0, last_col - from_end),
                    RIGHT => (last_row - from_end, last_col),
                    BOTTOM => (last_row, last_col - from_end),
                    _ => (last_row - from_end, 0),
                };
                view.write(out, row, col, kind);
            }
        }
    }
}
