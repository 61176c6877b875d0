//! The methods that count, sample or evaluate the paths across one block, and the choice among them.
//!
//! Methods are asked in the order of their table, so those that are cheap to plan come first.

use super::dense::{self, RowLayout};
use super::frontier::{self, FrontierPlan};
use super::query::{BlockQuery, Job, Planned};
use super::terms::Terms;
use super::{detours, search};
use crate::Stop;
use crate::engine::{self, Cost, Method, Offer, Planner, Planning};

pub(super) const SEARCH: &str = "search";
pub(super) const DETOURS: &str = "detours";
pub(super) const FRONTIER: &str = "frontier";
pub(super) const DENSE: &str = "dense";

type PlanCount = for<'a> fn(BlockQuery<'a>, Planning) -> Planned<Job<'a>>;

const METHODS: &[Method<PlanCount>] = &[
    Method { name: SEARCH, plan: search::plan_if_quick },
    Method { name: DETOURS, plan: detours::plan },
    Method { name: DENSE, plan: dense::plan },
    Method { name: FRONTIER, plan: frontier::plan },
    Method { name: SEARCH, plan: search::plan_last_resort },
];

pub(crate) fn counting_names() -> Vec<&'static str> {
    let mut names = engine::names(METHODS);
    names.sort_unstable();
    names.dedup();
    names
}

/// Counts by the cheapest method.
pub(super) fn count(query: BlockQuery, planner: &Planner) -> Result<Terms, Stop> {
    let is_unbeatable = |offer: &Offer<_>| query.is_unbeatable(offer.cost);
    let offers = planner.offers(METHODS, is_unbeatable, |plan, planning| plan(query, planning))?;
    planner.run_cheapest(|| query.to_string(), offers, |job| job(planner))
}

/// A way to number the paths, for sampling.
pub(super) enum RankingPlan {
    Search,
    Detours,
    Frontier(FrontierPlan),
}

type PlanRanking = fn(BlockQuery, Planning) -> Planned<RankingPlan>;

const SAMPLING_METHODS: &[Method<PlanRanking>] = &[
    Method {
        name: DETOURS,
        plan: |query, _| Ok(detours::cost(query).map(|cost| (cost, RankingPlan::Detours))),
    },
    Method {
        name: FRONTIER,
        plan: |query, planning| {
            let plan = FrontierPlan::find(query, planning)?;
            Ok(plan.map(|plan| (plan.cost(query), RankingPlan::Frontier(plan))))
        },
    },
    Method {
        name: SEARCH,
        plan: |query, planning| {
            Ok(planning.rival.is_infinite().then(|| (search::cost(query), RankingPlan::Search)))
        },
    },
];

pub(crate) fn sampling_names() -> Vec<&'static str> {
    engine::names(SAMPLING_METHODS)
}

/// Each method numbers the paths differently, so memory has no say in this choice.
pub(super) fn plan_ranking(query: BlockQuery, planner: &Planner) -> Result<RankingPlan, Stop> {
    if query.part.is_corridor() {
        return Ok(RankingPlan::Search);
    }
    let is_unbeatable = |offer: &Offer<_>| query.is_unbeatable(offer.cost);
    let offers =
        planner.offers(SAMPLING_METHODS, is_unbeatable, |plan, planning| plan(query, planning))?;
    planner.choose_quickest(|| query.to_string(), offers)
}

/// A way to evaluate the polynomial of the lengths at given points, for a share of a count.
pub(super) enum EvaluationPlan {
    Dense(RowLayout),
    Frontier(FrontierPlan),
}

impl EvaluationPlan {
    pub(super) fn nanoseconds_per_pass(&self) -> f64 {
        match self {
            EvaluationPlan::Dense(layout) => layout.nanoseconds_per_pass(),
            EvaluationPlan::Frontier(plan) => plan.nanoseconds_per_pass(),
        }
    }
}

/// Plans so many passes over a block whose query is for the total.
type PlanEvaluation = fn(BlockQuery, f64, Planning) -> Planned<EvaluationPlan>;

pub(super) const EVALUATION_METHODS: &[Method<PlanEvaluation>] = &[
    Method {
        name: DENSE,
        plan: |query, passes, planning| {
            Ok(RowLayout::of(query.part, planning.variant, planning.meter)?.map(|layout| {
                let nanoseconds = passes * layout.nanoseconds_per_pass();
                (Cost { nanoseconds, bytes: layout.bytes() }, EvaluationPlan::Dense(layout))
            }))
        },
    },
    Method {
        name: FRONTIER,
        plan: |query, passes, planning| {
            Ok(FrontierPlan::find(query, planning)?.map(|plan| {
                let mut cost = plan.cost(query);
                cost.nanoseconds += passes * plan.nanoseconds_per_pass();
                (cost, EvaluationPlan::Frontier(plan))
            }))
        },
    },
];
