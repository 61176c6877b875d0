//! The sampling methods. A new one is a file, its `mod` line, and a line in [`METHODS`].

use super::block::Block;
use super::sampling::{FIRST_EFFORT, Sampling, Subject};
use super::{huber_law, partial, planar, rejection, subset, walk};
use crate::Stop;
use crate::engine::{Method, Offer, Planner, Planning, names, quickest};
use crate::puzzles::rooks::count::frontier::{self, SharedSweep};
use crate::puzzles::rooks::{count, kinds};

/// `Planning::rival` is the best offer so far for all of `Subject::samples`.
type PlanSampling = for<'a> fn(&Subject<'a>, Planning<'_>) -> Result<Option<Sampling<'a>>, Stop>;

/// They are asked in this order, those that are quick to plan first. Counting comes after them.
const METHODS: &[Method<PlanSampling>] = &[
    Method { name: rejection::NAME, plan: rejection::plan },
    Method { name: huber_law::NAME, plan: huber_law::plan },
    Method { name: kinds::TWINS, plan: subset::plan_twins },
    Method { name: kinds::SUBSET, plan: subset::plan_subset },
    Method { name: planar::NAME, plan: planar::plan },
    Method { name: frontier::FULL_NAME, plan: walk::plan_full },
    Method { name: frontier::GRADED_NAME, plan: walk::plan_graded },
];

/// No further planning can repay itself against an offer of so few nanoseconds.
const UNBEATABLE_NANOSECONDS: f64 = 1e5;
/// If the best offer is long, the pilots run again with this share of its time, up to a limit.
const SECOND_EFFORT_SHARE: f64 = 1.0 / 32.0;
const MOST_EFFORT: f64 = 2e8;

/// Counting goes by its own name, and by that of each counting method, which it then uses.
fn names_of_counting() -> impl Iterator<Item = &'static str> {
    let is_own = |name: &&str| METHODS.iter().all(|method| method.name != *name);
    [partial::NAME].into_iter().chain(count::method_names().into_iter().filter(is_own))
}

pub(in crate::puzzles::rooks) fn method_names() -> Vec<&'static str> {
    names(METHODS).into_iter().chain(names_of_counting()).collect()
}

/// Those that take weights.
pub(in crate::puzzles::rooks) fn weighted_method_names() -> Vec<&'static str> {
    vec![huber_law::NAME, kinds::SUBSET, planar::NAME, frontier::FULL_NAME, frontier::GRADED_NAME]
}

/// The methods' offers for so many samples of a block. They depend on no seed and on no limit.
pub(super) fn offers<'a>(
    block: &'a Block,
    samples: f64,
    planner: &'a Planner,
) -> Result<Vec<Offer<Sampling<'a>>>, Stop> {
    let counting = planner.forced_or_first(names_of_counting(), |&name| name);
    let counting = counting.map(|name| Method { name, plan: partial::plan as PlanSampling });
    let methods: Vec<_> = METHODS.iter().copied().chain(counting).collect();
    let ask = |effort| {
        let subject = Subject { block, samples, effort, planner, sweep: SharedSweep::default() };
        planner.offers(
            &methods,
            |offer| offer.cost.nanoseconds < UNBEATABLE_NANOSECONDS,
            |plan, planning| Ok(plan(&subject, planning)?.map(|plan| (plan.cost(samples), plan))),
        )
    };
    let offers = ask(FIRST_EFFORT)?;
    // A pilot that could not make one sample's work of the best offer may have missed a better one.
    let best = quickest(&offers);
    let effort = (best * SECOND_EFFORT_SHARE).min(best / samples).min(MOST_EFFORT);
    if effort < 4.0 * FIRST_EFFORT {
        return Ok(offers);
    }
    drop(offers);
    ask(effort)
}
