//! Decides a heap: the cheap proofs, and then a portfolio of the local and the complete searches.
//!
//! The local search is quick to find an assembly on any board but can never say NO. A complete
//! search can, but only on small or rigid heaps. Work is counted in the local search's unit.

use dashu_int::UBig;

use super::local::{LocalSearch, NANOSECONDS_PER_WORK};
use super::methods::{Decider, METHODS, UNLIKELY_DIVISOR, entries};
use crate::Stop;
use crate::base::budget::Meter;
use crate::engine::{Planner, Portfolio, Schedule, Step, Turn};
use crate::puzzles::jigsaw::line::LineAssembly;
use crate::puzzles::jigsaw::proof::{Proof, refute, refute_and_explain};
use crate::puzzles::jigsaw::reduce::arrangement::arrange;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::Kind;
use crate::puzzles::jigsaw::reduce::view::View;
use crate::puzzles::jigsaw::search::depth_first::{LeafSearch, SearchOutcome};
use crate::puzzles::jigsaw::search::layout::Layout;

/// The first turn, and so the shortest, repays the tables that a search starts with.
const FIRST_TURN: u64 = 4096;
const FIRST_TURN_PER_CELL: u64 = 16;
/// Turns stop growing here, unless some search would then never get one of that length.
const LONGEST_TURN: u64 = 1 << 21;
/// A search whose tables outgrow this retires in favour of those with bounded memory.
const MOST_GROWN_BYTES: u64 = 64 << 20;

type Verdict = Result<Witness, Proof>;

/// The outcome of a bounded amount of work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Yes(Vec<Kind>),
    No(Proof),
    /// The work ran out.
    Open,
}

pub(crate) fn decide(heap: &Heap, planner: &Planner) -> Result<Verdict, Stop> {
    if let Some(proof) = refute_and_explain(heap, planner) {
        return Ok(Err(proof));
    }
    if is_for_line(heap, planner) {
        planner.explain(|| "settled by line".to_owned());
        return Ok(Ok(Witness::Line));
    }
    portfolio(heap, planner).run(|decider, turn| take_turn(decider, turn, heap, planner))
}

/// As `decide`, but without explanations, and with about `work` units at most.
pub(crate) fn decide_within(heap: &Heap, work: u64, planner: &Planner) -> Result<Decision, Stop> {
    if let Some(proof) = refute(heap) {
        return Ok(Decision::No(proof));
    }
    let take_turn = |decider: &mut _, turn| take_turn(decider, turn, heap, planner);
    Ok(match portfolio(heap, planner).silent().run_within(work, take_turn)? {
        Some(Ok(witness)) => Decision::Yes(witness.arrangement(heap, planner)?),
        Some(Err(proof)) => Decision::No(proof),
        None => Decision::Open,
    })
}

/// Whether the closed form would have the first turn. Then no portfolio need be set up.
fn is_for_line(heap: &Heap, planner: &Planner) -> bool {
    let plans =
        METHODS.iter().filter_map(|method| Some((method.name, (method.plan)(heap)?.search)));
    LineAssembly::applies(heap)
        && matches!(planner.forced_or_first(plans, |plan| plan.0), Some((_, Decider::Line)))
}

fn portfolio<'a>(heap: &Heap, planner: &'a Planner) -> Portfolio<'a, Decider> {
    let first_turn = FIRST_TURN + FIRST_TURN_PER_CELL * heap.cells() as u64;
    let longest_turn = LONGEST_TURN.max(first_turn * UNLIKELY_DIVISOR * UNLIKELY_DIVISOR);
    let schedule = Schedule { longest_turn, ..Schedule::doubling(first_turn) };
    Portfolio::new(planner, schedule, entries(heap)).with_shortest_turn(first_turn)
}

fn take_turn(
    decider: &mut Decider,
    turn: Turn,
    heap: &Heap,
    meter: &Meter,
) -> Result<Step<Verdict>, Stop> {
    let witness = match decider {
        Decider::Line => Some(Witness::Line),
        Decider::Local(state) => {
            let search = match state {
                Some(search) => search,
                None => state.insert(Box::new(LocalSearch::new(heap, meter)?)),
            };
            let is_found = search.run(turn.work, meter)? == 0;
            state.take_if(|_| is_found).map(Witness::Local)
        }
        Decider::Complete(restarting) => {
            let work = turn.work * NANOSECONDS_PER_WORK;
            let search = restarting.resume(heap, work, turn.variant, meter, Layout::leaf_search)?;
            match search.run(work)? {
                SearchOutcome::Found => restarting.state.take().map(Witness::Complete),
                SearchOutcome::Exhausted => return Ok(Step::Done(Err(Proof::Exhausted))),
                SearchOutcome::Paused
                    if search.grown_bytes() > MOST_GROWN_BYTES && !turn.is_alone =>
                {
                    return Ok(Step::Retired);
                }
                SearchOutcome::Paused => None,
            }
        }
    };
    let Some(witness) = witness else {
        meter.progress("assembling", None);
        return Ok(Step::Paused);
    };
    Ok(Step::Done(Ok(witness)))
}

/// What shows that a heap has an arrangement, and can write it.
pub(crate) enum Witness {
    /// The cheap proofs refute every line without one.
    Line,
    Local(Box<LocalSearch>),
    /// A complete search that has stopped at a leaf.
    Complete(Box<dyn LeafSearch>),
}

impl Witness {
    pub(super) fn is_heuristic(&self) -> bool {
        matches!(self, Witness::Local(_))
    }

    pub(crate) fn arrangement(self, heap: &Heap, meter: &Meter) -> Result<Vec<Kind>, Stop> {
        match self {
            Witness::Line => arrange(heap, meter, |out| {
                LineAssembly::new(heap, View::tall(heap), meter).lay(out)
            }),
            Witness::Local(mut search) => search.closest(meter),
            Witness::Complete(search) => arrange(heap, meter, |out| search.lay(UBig::ZERO, out)),
        }
    }
}
