//! The counting methods. A new one is a file, its `mod` line, and a line in [`METHODS`].

use super::counter::{Counters, Subject};
use super::{
    frontier, holes, padded, permanent, planar, ryser, small_k, subset, twins, walks, word,
};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::terms::Sizes;
use crate::engine::{Cost, Method, Planning, names};
use crate::puzzles::rooks::reduce::{COMPLEMENT, Tree};
use crate::puzzles::rooks::subboard::Subboard;

pub(super) type PlanCount = for<'a> fn(&Subject<'a>, Planning<'_>) -> Result<Counters<'a>, Stop>;
type PlanTree = fn(&Subboard, Sizes, &Meter) -> Result<(Cost, Tree), Stop>;

/// They are asked in this order. The formulas come first, as nothing beats them where they apply.
/// The frontier methods come last, as their search for an order adapts to the best offer so far.
pub(super) const METHODS: &[Method<PlanCount>] = &[
    Method { name: small_k::NAME, plan: small_k::plan },
    Method { name: word::NAME, plan: word::plan },
    Method { name: twins::NAME, plan: twins::plan },
    Method { name: subset::NAME, plan: subset::plan },
    Method { name: permanent::NAME, plan: padded::plan },
    Method { name: ryser::NAME, plan: ryser::plan },
    Method { name: planar::NAME, plan: planar::plan },
    Method { name: walks::NAME, plan: walks::plan },
    Method { name: frontier::GRADED_NAME, plan: frontier::plan_graded },
    Method { name: frontier::FULL_NAME, plan: frontier::plan_full },
];

/// Other ways to reduce a whole board to cores, for `--method` and `--verify`.
pub(super) const OTHER_REDUCTIONS: &[Method<PlanTree>] =
    &[Method { name: COMPLEMENT, plan: holes::plan_tree }];

pub(in crate::puzzles::rooks) fn method_names() -> Vec<&'static str> {
    [names(METHODS), names(OTHER_REDUCTIONS)].concat()
}
