//! Complete searches: they lay one piece a step, try equal pieces once, and remember what became of
//! each state.
//!
//! A [`Tree`] says what may be laid next. Any tree can be walked for its arrangements, which
//! decides and lists, or counted, which also samples.

mod attempt;
mod board;
mod counter;
mod inner;
mod memo;
mod probe;
mod runs;
mod walk;

pub(super) use attempt::Attempt;
pub(super) use walk::{Progress, Search};

use dashu_int::UBig;

use super::border::Border;
use super::counting::Census;
use super::heap::Heap;
use super::kind::Kind;
use super::view::View;
use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use board::{Board, Order};
use counter::Counter;
use inner::Inner;
use walk::Walk;

/// The joints of a piece, as in [`Kind::bits`].
type Pattern = u8;
/// A set of patterns.
type Patterns = u16;
/// Two partial assemblies with one key can be finished in the same ways.
type Key = [u64; 3];

/// For each side and joint, the patterns that have it.
const WITH_JOINT: [[Patterns; 2]; 4] =
    [[0x5555, 0xaaaa], [0x3333, 0xcccc], [0x0f0f, 0xf0f0], [0x00ff, 0xff00]];

#[inline]
fn members(mut patterns: Patterns) -> impl Iterator<Item = Pattern> {
    std::iter::from_fn(move || {
        let pattern = (patterns != 0).then(|| patterns.trailing_zeros() as Pattern)?;
        patterns &= patterns - 1;
        Some(pattern)
    })
}

/// A partial assembly. Where a method takes a `step`, just that many pieces are down, and a leaf is
/// where all `steps` are. Each arrangement is one variant of one leaf.
trait Tree: Send {
    /// What laying and lifting a piece costs a ticker.
    const WORK_PER_NODE: u64;

    fn steps(&self) -> usize;

    fn options(&mut self, step: usize, ticker: &mut Ticker) -> Result<Patterns, Stop>;

    /// The pieces still at hand for an option.
    fn plenty(&self, step: usize, pattern: Pattern) -> u32;

    fn place(&mut self, step: usize, pattern: Pattern);

    /// Undoes `place` with the same arguments.
    fn lift(&mut self, step: usize, pattern: Pattern);

    /// `None` where states are too large to remember, or not worth it.
    fn key(&self, step: usize) -> Option<Key>;

    /// The options that `arrangement` takes.
    fn path_to(&self, arrangement: &[Kind]) -> Vec<Pattern>;

    /// Writes one variant of the leaf that `path` has led to.
    fn lay(&self, path: impl Iterator<Item = Pattern>, variant: UBig, out: &mut [Kind]);

    fn variants(&self) -> UBig {
        UBig::ONE
    }

    /// Multiplies by the factor of `variants` that is settled at this step. Keys leave it out.
    fn weigh(&self, _step: usize, _count: &mut UBig) {}

    /// The size of the tables that grow as the tree is explored.
    fn grown_bytes(&self) -> u64 {
        0
    }
}

/// The trees, by the order in which they lay pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Inner,
    Rows,
    BorderFirst,
    BorderLast,
}

/// Evaluates `$body` with `$tree` bound to the method's tree, whichever type that has.
macro_rules! with_tree {
    ($method:expr, $heap:expr, $view:expr, $meter:expr, |$tree:ident| $body:expr) => {
        match $method.order() {
            None => {
                let $tree = Inner::new($heap, $view, $meter)?;
                $body
            }
            Some(order) => {
                let $tree = Board::new($heap, $view, order, $meter)?;
                $body
            }
        }
    };
}

impl Method {
    /// The methods for a heap, the usual winner first.
    pub(super) fn suited_to(heap: &Heap) -> &'static [Method] {
        /// On a larger board, the whole border is too much to hold open.
        const COMPACT_CELLS: usize = 64;
        if Border::factors_out(heap) {
            &[Method::Inner, Method::Rows]
        } else if heap.turn && heap.places(0) > 0 {
            let is_compact = heap.cells() <= COMPACT_CELLS && heap.rows.abs_diff(heap.cols) <= 2;
            if is_compact {
                &[Method::BorderFirst, Method::BorderLast, Method::Rows]
            } else {
                &[Method::Rows, Method::BorderFirst, Method::BorderLast]
            }
        } else {
            &[Method::Rows]
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Method::Inner => "inner",
            Method::Rows => "rows",
            Method::BorderFirst => "border-first",
            Method::BorderLast => "border-last",
        }
    }

    fn order(self) -> Option<Order> {
        match self {
            Method::Inner => None,
            Method::Rows => Some(Order::Rows),
            Method::BorderFirst => Some(Order::BorderFirst),
            Method::BorderLast => Some(Order::BorderLast),
        }
    }

    /// A walk through the arrangements of a heap that has passed the cheap proofs.
    pub(super) fn search(
        self,
        heap: &Heap,
        view: View,
        meter: &Meter,
    ) -> Result<Box<dyn Search>, Stop> {
        with_tree!(self, heap, view, meter, |tree| Ok(Box::new(Walk::new(tree, meter)?)))
    }

    pub(super) fn census(
        self,
        heap: &Heap,
        view: View,
        meter: &Meter,
    ) -> Result<Box<dyn Census>, Stop> {
        with_tree!(self, heap, view, meter, |tree| Ok(Box::new(Counter::new(tree, meter)?)))
    }

    fn probe(self, heap: &Heap, view: View, width: usize, meter: &Meter) -> Result<f64, Stop> {
        with_tree!(self, heap, view, meter, |tree| probe::work(tree, width, meter))
    }
}
