//! The eight ways to look at a board. Mirroring a heap changes none of its answers, but the work of
//! a method that starts at the top left can differ by orders of magnitude.

use super::heap::Heap;
use super::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP};
use crate::engine::Variant;

/// The board is transposed first, and then mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    /// The size of the board before the view is applied.
    rows: usize,
    cols: usize,
    transposed: bool,
    upside_down: bool,
    mirrored: bool,
}

impl View {
    /// The plainest view whose rows run along the short side.
    pub(crate) fn tall(heap: &Heap) -> View {
        let (rows, cols) = (heap.rows, heap.cols);
        View { rows, cols, transposed: cols > rows, upside_down: false, mirrored: false }
    }

    /// All views whose rows run along the short side, the plainest first.
    pub(crate) fn all_tall(heap: &Heap) -> impl Iterator<Item = View> + use<> {
        let plain = View::tall(heap);
        (0..if heap.rows == heap.cols { 8 } else { 4 }).map(move |choice| View {
            mirrored: choice & 1 != 0,
            upside_down: choice & 2 != 0,
            transposed: plain.transposed != (choice & 4 != 0),
            ..plain
        })
    }

    /// The plainest tall view, or as the alternative the one from the opposite corner.
    pub(crate) fn for_variant(heap: &Heap, variant: Variant) -> View {
        let is_opposite = variant == Variant::Alternative;
        View { upside_down: is_opposite, mirrored: is_opposite, ..View::tall(heap) }
    }

    fn size(self) -> (usize, usize) {
        if self.transposed { (self.cols, self.rows) } else { (self.rows, self.cols) }
    }

    pub(crate) fn heap(self, heap: &Heap) -> Heap {
        let (rows, cols) = self.size();
        let mut seen = Heap::empty(rows, cols, heap.turn);
        heap.classes().for_each(|(class, count)| seen.add_many(self.seen(class), count));
        seen
    }

    /// The kind that the view shows at one of its places.
    pub(crate) fn read(self, arrangement: &[Kind], row: usize, col: usize) -> Kind {
        self.seen(arrangement[self.place(row, col)])
    }

    /// Lays a piece so that the view shows `kind` at one of its places.
    #[inline]
    pub(crate) fn write(self, arrangement: &mut [Kind], row: usize, col: usize, kind: Kind) {
        arrangement[self.place(row, col)] = self.transpose(self.mirror(kind));
    }

    #[inline]
    fn place(self, row: usize, col: usize) -> usize {
        let (rows, cols) = self.size();
        let row = if self.upside_down { rows - 1 - row } else { row };
        let col = if self.mirrored { cols - 1 - col } else { col };
        if self.transposed { col * self.cols + row } else { row * self.cols + col }
    }

    #[inline]
    fn seen(self, kind: Kind) -> Kind {
        self.mirror(self.transpose(kind))
    }

    #[inline]
    fn transpose(self, kind: Kind) -> Kind {
        if self.transposed { kind.transposed() } else { kind }
    }

    #[inline]
    fn mirror(self, kind: Kind) -> Kind {
        let kind = if self.upside_down { kind.swapped(TOP, BOTTOM) } else { kind };
        if self.mirrored { kind.swapped(LEFT, RIGHT) } else { kind }
    }
}
