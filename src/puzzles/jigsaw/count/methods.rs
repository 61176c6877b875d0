//! The methods that count and sample, and the part that each has in the portfolio.

use super::blocks;
use crate::Stop;
use crate::base::budget::Meter;
use crate::engine::{Cost, Method, Ranked};
use crate::puzzles::jigsaw::line::{self, LineAssembly};
use crate::puzzles::jigsaw::reduce::arrangement::Counted;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::view::View;
use crate::puzzles::jigsaw::search::counter::TreeCounter;
use crate::puzzles::jigsaw::search::layout::Layout;
use crate::puzzles::jigsaw::search::restart::RestartingSearch;

/// `None` where the method does not apply. The heap has passed the cheap proofs.
type Plan = fn(heap: &Heap, for_sampling: bool) -> Option<Ranked<Counting>>;

pub(crate) const METHODS: &[Method<Plan>] = &[
    Method { name: "line", plan: |heap, _| formula(LineAssembly::applies(heap), line::count) },
    Method { name: "inner", plan: |heap, _| search(heap, Layout::INNER) },
    Method { name: "rows", plan: |heap, _| search(heap, Layout::ROWS) },
    Method { name: "border-first", plan: |heap, _| search(heap, Layout::BORDER_FIRST) },
    Method { name: "border-last", plan: |heap, _| search(heap, Layout::BORDER_LAST) },
    Method { name: "blocks", plan: |heap, kept| costed(blocks::cost(heap, kept), blocks::count) },
];

/// A search that is not expected to win gets turns this many times shorter.
const UNLIKELY_DIVISOR: u64 = 8;

/// A method that counts without a pause.
type CountFn = fn(&Heap, View, for_sampling: bool, &Meter) -> Result<Counted, Stop>;

/// The three sorts of counting method.
pub(crate) enum Counting {
    /// Nothing is quicker, so it runs at once.
    Formula(CountFn),
    /// Its cost cannot be foreseen, so it runs in turns.
    Search(RestartingSearch<Box<dyn TreeCounter>>),
    /// It runs once the searches have had a share of its cost.
    Costed(Cost, CountFn),
}

fn formula(applies: bool, count: CountFn) -> Option<Ranked<Counting>> {
    applies.then_some(Ranked { rank: 0, divisor: 1, search: Counting::Formula(count) })
}

fn search(heap: &Heap, layout: Layout) -> Option<Ranked<Counting>> {
    let rank = layout.rank(heap)?;
    let divisor = if rank == 0 { 1 } else { UNLIKELY_DIVISOR };
    Some(Ranked { rank, divisor, search: Counting::Search(RestartingSearch::new(layout, heap)) })
}

fn costed(cost: Option<Cost>, count: CountFn) -> Option<Ranked<Counting>> {
    Some(Ranked { rank: usize::MAX, divisor: 1, search: Counting::Costed(cost?, count) })
}
