//! The choice of a method to count.
//!
//! What a search gains from its memo cannot be foreseen, so the searches take turns in a portfolio.
//! A method whose cost can be foreseen takes over once they have used up a share of that cost.
//! All times here are nanoseconds of counted work.

use super::methods::{Counting, METHODS};
use crate::base::budget::Meter;
use crate::engine::{
    Entry, Offer, Planner, Portfolio, Rivals, Schedule, Step, Turn, ranked_entries,
};
use crate::puzzles::jigsaw::proof::refute_and_explain;
use crate::puzzles::jigsaw::reduce::arrangement::Counted;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::view::View;
use crate::puzzles::jigsaw::search::layout::Layout;
use crate::{Stop, StopKind};

const SCHEDULE: Schedule =
    Schedule { first_turn: 200_000, longest_turn: 50_000_000, growth_percent: 150 };
/// The searches get this share of a foreseen cost, or all of it if one is expected to be quicker.
const TRIAL_SHARE: f64 = 1.0 / 32.0;
/// A count that has run this long gets a warning, if it looks long or endless.
const TIME_BEFORE_WARNING: u64 = 500_000_000;
const MINUTE: f64 = 60e9;
/// A quicker method starts soon, and the planner then gives its own warning.
const TIME_WORTH_A_WARNING: f64 = 2.0 * MINUTE;
/// Over a day. A search is estimated too roughly to say more than that.
const ENDLESS_TIME: f64 = 1e14;

/// `None` if a cheap proof shows that there is no assembly.
pub(crate) fn count_heap(
    heap: &Heap,
    for_sampling: bool,
    planner: &Planner,
) -> Result<Option<Counted>, Stop> {
    if refute_and_explain(heap, planner).is_some() {
        return Ok(None);
    }
    let entries = ranked_entries(METHODS, |plan| plan(heap, for_sampling));
    // The methods draw different samples from one seed, so memory may not choose among them.
    let mut portfolio = Portfolio::new(planner, SCHEDULE, entries)
        .noting_route()
        .retiring_on_memory_limit(!for_sampling);
    loop {
        let start = portfolio.elapsed();
        let counted = portfolio.round_among_rivals(|counting, turn, rivals| {
            let counted = take_turn(counting, turn, rivals, heap, for_sampling, planner)?;
            Ok(counted.map_or(Step::Paused, Step::Done))
        })?;
        if counted.is_some() {
            return Ok(counted);
        }
        if (start..portfolio.elapsed()).contains(&TIME_BEFORE_WARNING) {
            warn_if_long(portfolio.entries(), heap, planner)?;
        }
    }
}

fn take_turn(
    counting: &mut Counting,
    turn: Turn,
    mut rivals: Rivals<'_, Counting>,
    heap: &Heap,
    for_sampling: bool,
    planner: &Planner,
) -> Result<Option<Counted>, Stop> {
    let view = View::for_variant(heap, turn.variant);
    match *counting {
        Counting::Formula(count) => {
            turn.has_waited(0.0).then(|| count(heap, view, for_sampling, planner)).transpose()
        }
        // A search builds its tables only when it has earned the work of a first turn.
        Counting::Search(_) if turn.earned() < SCHEDULE.first_turn => Ok(None),
        Counting::Search(ref mut search) => {
            let counter = search.resume(heap, turn.work, turn.variant, planner, Layout::counter)?;
            let count = counter.count(turn.work)?;
            Ok(count.and_then(|count| Some(Counted { count, sampler: search.state.take()? })))
        }
        Counting::Costed(cost, count) => {
            let break_even = turn.break_even(cost.nanoseconds);
            let is_quicker = |rival: &mut Counting| match rival {
                Counting::Search(search) => search.estimate.is_some_and(|time| time < break_even),
                _ => false,
            };
            let may_be_beaten = rivals.iter_mut().any(is_quicker);
            if !turn.has_waited(if may_be_beaten { break_even } else { break_even * TRIAL_SHARE }) {
                return Ok(None);
            }
            // The searches give up their memos to make room, if that can be enough.
            if planner.affords(cost.bytes) {
                for rival in rivals.iter_mut() {
                    if let Counting::Search(search) = rival {
                        search.state = None;
                    }
                }
            }
            let subject = || format!("the {} x {} jigsaw", heap.rows, heap.cols);
            let offers = vec![Offer { method: turn.method, cost, plan: count }];
            planner
                .run_cheapest(subject, offers, |count| count(heap, view, for_sampling, planner))
                .map(Some)
        }
    }
}

fn warn_if_long(entries: &[Entry<Counting>], heap: &Heap, meter: &Meter) -> Result<(), Stop> {
    let (mut by_search, mut costed) = (f64::INFINITY, Vec::new());
    for entry in entries {
        match &entry.search {
            Counting::Formula(_) => return Ok(()),
            Counting::Costed(cost, _) => costed.push((entry.method, cost.nanoseconds)),
            Counting::Search(search) => match search.time_to_count(heap, meter) {
                Ok(nanoseconds) => by_search = by_search.min(nanoseconds),
                // The count must not fail for the sake of a warning.
                Err(stop) if stop.kind() == StopKind::MemoryLimit => return Ok(()),
                Err(stop) => return Err(stop),
            },
        }
    }
    match costed.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((method, nanoseconds)) if nanoseconds.min(by_search) > TIME_WORTH_A_WARNING => {
            meter.warn(&format!(
                "unless a search ends first, this count is estimated at {:.0} minutes by the \
                 {method} method on one thread",
                nanoseconds / MINUTE
            ));
        }
        None if by_search > ENDLESS_TIME => {
            meter.warn(
                "this jigsaw has so many partial assemblies that only a limit may end the count",
            );
        }
        _ => {}
    }
    Ok(())
}
