//! The methods for weights. A new one is a file, its `mod` line, and a line in [`TOTALS`], in
//! [`USES`], or in both.

use super::subject::{Planned, Subject};
use super::{dense, frontier, glynn, planar, subset, walks};
use crate::engine::{Method, Planning};
use crate::puzzles::rooks::count::frontier::{FULL_NAME, GRADED_NAME};
use crate::puzzles::rooks::kinds::{SUBSET, TWINS};

pub(super) type Plan = for<'a> fn(&Subject<'a>, Planning<'_>) -> Planned<'a>;

/// For total weights. They are asked in this order, and the frontier methods come last, as their
/// search for an order adapts to the best offer so far.
pub(super) const TOTALS: &[Method<Plan>] = &[
    Method { name: glynn::NAME, plan: dense::plan },
    Method { name: TWINS, plan: subset::plan_twins },
    Method { name: SUBSET, plan: subset::plan_subset },
    Method { name: planar::NAME, plan: planar::plan },
    Method { name: walks::NAME, plan: walks::plan },
    Method { name: FULL_NAME, plan: frontier::plan_full },
    Method { name: GRADED_NAME, plan: frontier::plan_graded },
];

/// For the uses of cells.
pub(super) const USES: &[Method<Plan>] = &[
    Method { name: glynn::NAME, plan: dense::plan },
    Method { name: TWINS, plan: subset::plan_twins },
    Method { name: SUBSET, plan: subset::plan_subset },
    Method { name: planar::NAME, plan: planar::plan },
    Method { name: walks::NAME, plan: walks::plan },
    Method { name: FULL_NAME, plan: frontier::plan_full },
    Method { name: GRADED_NAME, plan: frontier::plan_graded },
];
