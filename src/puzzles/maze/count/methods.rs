//! The methods that count, tally, sample or evaluate the paths across one block, and the choice
//! among them.
//!
//! Methods are asked in the order of their table, so those that are cheap to plan come first.

use dashu_int::UBig;

use super::dense::{self, RowLayout};
use super::frontier::{self, FrontierPlan};
use super::query::{BlockQuery, Planned, PlannedCount};
use super::terms::Terms;
use super::uses::{BlockUses, UsesJob, UsesQuery};
use super::{detours, search};
use crate::Stop;
use crate::engine::{self, Cost, Method, Offer, Planner, Planning};

pub(super) const SEARCH: &str = "search";
pub(super) const DETOURS: &str = "detours";
pub(super) const FRONTIER: &str = "frontier";
pub(super) const DENSE: &str = "dense";

type PlanCount = for<'a> fn(BlockQuery<'a>, Planning) -> Planned<PlannedCount<'a>>;

const METHODS: &[Method<PlanCount>] = &[
    Method { name: SEARCH, plan: search::plan_if_quick },
    Method { name: DETOURS, plan: detours::plan },
    Method { name: DENSE, plan: dense::plan },
    Method { name: FRONTIER, plan: frontier::plan },
    Method { name: SEARCH, plan: search::plan_last_resort },
];

pub(crate) fn counting_names() -> Vec<&'static str> {
    distinct_names(METHODS)
}

fn distinct_names<F>(methods: &[Method<F>]) -> Vec<&'static str> {
    let mut names = engine::names(methods);
    names.sort_unstable();
    names.dedup();
    names
}

/// Counts by the cheapest method.
pub(super) fn count(query: BlockQuery, planner: &Planner) -> Result<Terms, Stop> {
    if query.part.is_corridor() {
        return Ok(Terms::from_pairs([(query.wanted.as_stored().low, UBig::ONE)]));
    }
    let is_unbeatable = |offer: &Offer<_>| query.is_unbeatable(offer.cost);
    let offers = planner.offers(METHODS, is_unbeatable, |plan, planning| plan(query, planning))?;
    planner.run_cheapest(|| query.to_string(), offers, |job| job(planner))
}

type PlanUses = for<'a> fn(UsesQuery<'a>, Planning) -> Planned<UsesJob<'a>>;

const ODDS_METHODS: &[Method<PlanUses>] = &[
    Method { name: SEARCH, plan: search::plan_uses_if_quick },
    Method { name: DETOURS, plan: detours::plan_uses },
    Method { name: DENSE, plan: dense::plan_uses },
    Method { name: FRONTIER, plan: frontier::plan_uses },
    Method { name: SEARCH, plan: search::plan_uses_last_resort },
];

pub(crate) fn odds_names() -> Vec<&'static str> {
    distinct_names(ODDS_METHODS)
}

/// Weighs the paths through each cell by the cheapest method.
pub(super) fn uses(query: UsesQuery, planner: &Planner) -> Result<BlockUses, Stop> {
    let is_unbeatable = |offer: &Offer<_>| query.block.is_unbeatable(offer.cost);
    let offers =
        planner.offers(ODDS_METHODS, is_unbeatable, |plan, planning| plan(query, planning))?;
    planner.run_cheapest(|| format!("the odds in {}", query.block), offers, |job| job(planner))
}

/// A way to draw paths.
pub(super) enum SamplingPlan {
    Search,
    Detours,
    Dense(RowLayout),
    Frontier(FrontierPlan),
}

type PlanSampling = fn(BlockQuery, Planning) -> Planned<SamplingPlan>;

const SAMPLING_METHODS: &[Method<PlanSampling>] = &[
    Method {
        name: DETOURS,
        plan: |query, _| Ok(detours::cost(query).map(|cost| (cost, SamplingPlan::Detours))),
    },
    Method {
        name: DENSE,
        plan: |query, planning| {
            let plan = dense::plan_sampler(query, planning)?;
            Ok(plan.map(|(cost, layout)| (cost, SamplingPlan::Dense(layout))))
        },
    },
    Method {
        name: FRONTIER,
        plan: |query, planning| {
            let plan = frontier::plan_sampler(query, planning)?;
            Ok(plan.map(|(cost, plan)| (cost, SamplingPlan::Frontier(plan))))
        },
    },
    Method {
        name: SEARCH,
        plan: |query, planning| {
            Ok(planning.rival.is_infinite().then(|| (search::cost(query), SamplingPlan::Search)))
        },
    },
];

pub(crate) fn sampling_names() -> Vec<&'static str> {
    engine::names(SAMPLING_METHODS)
}

/// Each method gives other paths, so memory has no say in this choice. It passes over a method that
/// has `failed`.
pub(super) fn plan_sampling(
    query: BlockQuery,
    failed: Option<&str>,
    planner: &Planner,
) -> Result<SamplingPlan, Stop> {
    if query.part.is_corridor() {
        return Ok(SamplingPlan::Search);
    }
    let is_unbeatable = |offer: &Offer<_>| query.is_unbeatable(offer.cost);
    let methods = SAMPLING_METHODS.iter().copied().filter(|method| Some(method.name) != failed);
    let methods: Vec<_> = methods.collect();
    let offers = planner.offers(&methods, is_unbeatable, |plan, planning| plan(query, planning))?;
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
