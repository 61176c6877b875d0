//! The methods that decide a heap, and the part that each has in the portfolio.

use super::local::LocalSearch;
use crate::engine::{Entry, Method, Ranked, ranked_entries};
use crate::puzzles::jigsaw::line::LineAssembly;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::search::depth_first::LeafSearch;
use crate::puzzles::jigsaw::search::layout::Layout;
use crate::puzzles::jigsaw::search::restart::RestartingSearch;

/// `None` where the method does not apply.
type Plan = fn(&Heap) -> Option<Ranked<Decider>>;

pub(crate) const METHODS: &[Method<Plan>] = &[
    Method { name: "line", plan: line },
    Method { name: "local", plan: local },
    Method { name: "inner", plan: |heap| complete(heap, Layout::INNER) },
    Method { name: "rows", plan: |heap| complete(heap, Layout::ROWS) },
    Method { name: "border-first", plan: |heap| complete(heap, Layout::BORDER_FIRST) },
    Method { name: "border-last", plan: |heap| complete(heap, Layout::BORDER_LAST) },
];

/// Up to this size the leading complete search usually wins, and goes first.
const SMALL_CELLS: usize = 49;
/// Beyond this size a complete search seldom wins.
const MEDIUM_CELLS: usize = 400;
/// A method that is not expected to win gets turns this many times shorter.
pub(super) const UNLIKELY_DIVISOR: u64 = 4;

/// A method with its state, which is made at its first turn.
pub(crate) enum Decider {
    Line,
    Local(Option<Box<LocalSearch>>),
    Complete(RestartingSearch<Box<dyn LeafSearch>>),
}

/// The methods that apply to a heap, in the order of their turns.
pub(crate) fn entries(heap: &Heap) -> Vec<Entry<Decider>> {
    ranked_entries(METHODS, |plan| plan(heap))
}

fn line(heap: &Heap) -> Option<Ranked<Decider>> {
    LineAssembly::applies(heap).then_some(Ranked { rank: 0, divisor: 1, search: Decider::Line })
}

fn local(heap: &Heap) -> Option<Ranked<Decider>> {
    let (rank, divisor) = if heap.cells() <= SMALL_CELLS { (1, UNLIKELY_DIVISOR) } else { (0, 1) };
    (!LineAssembly::applies(heap)).then_some(Ranked { rank, divisor, search: Decider::Local(None) })
}

fn complete(heap: &Heap, layout: Layout) -> Option<Ranked<Decider>> {
    let rank = layout.rank(heap)?;
    let for_size = if heap.cells() > MEDIUM_CELLS { UNLIKELY_DIVISOR } else { 1 };
    // With turning, each order refutes small heaps on which the others stall.
    let is_leading = rank == 0 || heap.turn && heap.cells() <= SMALL_CELLS;
    let divisor = if is_leading { for_size } else { for_size * UNLIKELY_DIVISOR };
    Some(Ranked { rank, divisor, search: Decider::Complete(RestartingSearch::new(layout, heap)) })
}
