//! The trees that a search can take, and which of them suit a heap.

use super::counter::{MemoCounter, TreeCounter};
use super::depth_first::{DepthFirst, LeafSearch};
use super::inner::InnerTree;
use super::probe;
use super::whole::{PlaceOrder, WholeTree};
use crate::Stop;
use crate::base::budget::Meter;
use crate::puzzles::jigsaw::border::Border;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::view::View;

/// On a larger board, or one further from a square, the whole border is too much to hold open.
const COMPACT_CELLS: usize = 64;
const COMPACT_SIDE_DIFFERENCE: usize = 2;

/// The places that a search fills, and their order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layout {
    /// `None` for the inside alone.
    whole_board: Option<PlaceOrder>,
}

/// Evaluates `$body` with `$tree` bound to the layout's tree, whichever type that has.
macro_rules! with_tree {
    ($layout:expr, $heap:expr, $view:expr, $meter:expr, |$tree:ident| $body:expr) => {
        match $layout.whole_board {
            None => {
                let $tree = InnerTree::new($heap, $view, $meter)?;
                $body
            }
            Some(order) => {
                let $tree = WholeTree::new($heap, $view, order, $meter)?;
                $body
            }
        }
    };
}

impl Layout {
    pub(crate) const INNER: Layout = Layout { whole_board: None };
    pub(crate) const ROWS: Layout = Layout { whole_board: Some(PlaceOrder::Rows) };
    pub(crate) const BORDER_FIRST: Layout = Layout { whole_board: Some(PlaceOrder::BorderFirst) };
    pub(crate) const BORDER_LAST: Layout = Layout { whole_board: Some(PlaceOrder::BorderLast) };

    /// 0 if this is usually the quickest for such a heap, and so on. `None` if it does not suit.
    pub(crate) fn rank(self, heap: &Heap) -> Option<usize> {
        let is_compact = heap.cells() <= COMPACT_CELLS
            && heap.rows.abs_diff(heap.cols) <= COMPACT_SIDE_DIFFERENCE;
        let suited: &[Layout] = if Border::factors_out(heap) {
            &[Layout::INNER, Layout::ROWS]
        } else if !heap.turn || heap.places(0) == 0 {
            &[Layout::ROWS]
        } else if is_compact {
            &[Layout::BORDER_FIRST, Layout::BORDER_LAST, Layout::ROWS]
        } else {
            &[Layout::ROWS, Layout::BORDER_FIRST, Layout::BORDER_LAST]
        };
        suited.iter().position(|&layout| layout == self)
    }

    /// A search for the arrangements of a heap that has passed the cheap proofs.
    pub(crate) fn leaf_search(
        self,
        heap: &Heap,
        view: View,
        meter: &Meter,
    ) -> Result<Box<dyn LeafSearch>, Stop> {
        with_tree!(self, heap, view, meter, |tree| Ok(Box::new(DepthFirst::new(tree, meter)?)))
    }

    pub(crate) fn counter(
        self,
        heap: &Heap,
        view: View,
        meter: &Meter,
    ) -> Result<Box<dyn TreeCounter>, Stop> {
        with_tree!(self, heap, view, meter, |tree| Ok(Box::new(MemoCounter::new(tree, meter)?)))
    }

    /// The estimated nanoseconds for the whole tree, from a beam of this `width`.
    pub(super) fn probe(
        self,
        heap: &Heap,
        view: View,
        width: usize,
        meter: &Meter,
    ) -> Result<f64, Stop> {
        with_tree!(self, heap, view, meter, |tree| probe::work(tree, width, meter))
    }
}
