//! The methods for odds. A new one is a file, its `mod` line, and a line in [`METHODS`].

use super::differentiator::{Differentiators, Subject};
use super::{backward, classes, division, permanent, planar, ryser, small_k, walks};
use crate::Stop;
use crate::engine::{Method, Planning};
use crate::puzzles::rooks::count::frontier;
use crate::puzzles::rooks::kinds;

pub(super) type PlanOdds =
    for<'a> fn(&Subject<'a>, Planning<'_>) -> Result<Differentiators<'a>, Stop>;

/// They are asked in this order. The last three are dear to plan, and adapt to the best offer so far.
pub(super) const METHODS: &[Method<PlanOdds>] = &[
    Method { name: small_k::NAME, plan: small_k::plan },
    Method { name: kinds::TWINS, plan: division::plan_twins },
    Method { name: kinds::SUBSET, plan: division::plan_subset },
    Method { name: ryser::NAME, plan: ryser::plan },
    Method { name: permanent::NAME, plan: permanent::plan },
    Method { name: planar::NAME, plan: planar::plan },
    Method { name: walks::NAME, plan: walks::plan },
    Method { name: frontier::FULL_NAME, plan: backward::plan_full },
    Method { name: frontier::GRADED_NAME, plan: backward::plan_graded },
    Method { name: classes::NAME, plan: classes::plan },
];
