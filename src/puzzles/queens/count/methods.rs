//! The counting methods. Each is asked for its estimate in this order, and the cheapest runs.

use super::job::{Job, TaskPlan};
use super::{backtracking, rows};
use crate::Stop;
use crate::engine::{Method, Planning};
use crate::puzzles::queens::search;

/// `None` if the method does not apply.
type Plan = fn(&Job, Planning) -> Result<Option<TaskPlan>, Stop>;

pub(crate) const METHODS: &[Method<Plan>] = &[
    Method { name: "queen-rows", plan: rows::plan },
    Method { name: search::NAME, plan: backtracking::plan },
];
