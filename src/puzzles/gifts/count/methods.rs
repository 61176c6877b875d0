//! The exact methods. Each is asked for its estimate in this order, and the cheapest runs.

use super::counter::Plan;
use super::{frontier, listing, subset};
use crate::engine::Method;
use crate::puzzles::gifts::search;

/// Those whose cost is known well enough for solving to rely on it.
pub(in crate::puzzles::gifts) const TABLES: &[Method<Plan>] = METHODS.split_at(METHODS.len() - 1).0;

/// Each gives a count, the uses of every gift, and the draw of any rank.
pub(in crate::puzzles::gifts) const METHODS: &[Method<Plan>] = &[
    Method { name: subset::NAME, plan: subset::plan },
    Method { name: frontier::NAME, plan: frontier::plan },
    Method { name: search::NAME, plan: listing::plan },
];
