//! The counting methods. Each is asked for its estimate in this order, and the cheapest runs.

use super::job::{Job, TaskPlan};
use super::{backtracking, row_method};
use crate::Stop;
use crate::engine::{Method, Offer, Planner, Planning};
use crate::puzzles::queens::search;

/// `None` if the method does not apply.
type Plan = fn(&Job, Planning) -> Result<Option<TaskPlan>, Stop>;

pub(crate) const METHODS: &[Method<Plan>] = &[
    Method { name: "queen-rows", plan: row_method::plan },
    Method { name: search::NAME, plan: backtracking::plan },
];

/// The offers for a job, and the nanoseconds of the quickest one's tree.
///
/// The tasks are cut for the quickest method, whichever runs. So every method is asked, even if one
/// is forced, and shares merge whatever method or memory each of them had.
pub(super) fn offers(job: &Job, planner: &Planner) -> Result<(Vec<Offer<TaskPlan>>, f64), Stop> {
    let (mut offers, mut quickest) = (Vec::new(), f64::INFINITY);
    for method in METHODS {
        let planning = Planning { meter: planner, rival: quickest, variant: planner.variant() };
        if let Some(plan) = (method.plan)(job, planning)? {
            quickest = quickest.min(plan.tree_nanoseconds);
            offers.push(Offer { method: method.name, cost: plan.cost, plan });
        }
    }
    Ok((offers, quickest))
}
