//! Counting twice. The second count has a planner that avoids the methods of the first where it can
//! afford to, and that asks every method for its alternative order, offsets or moduli.

use super::planner::Planner;
use super::tally::Tally;
use crate::{Reason, Stop, StopKind};

/// Two counts of one thing, which should be equal.
#[derive(Clone, Debug)]
pub struct Verification {
    /// The ordinary count.
    pub first: Tally,
    /// The count by another route.
    pub second: Tally,
    /// The two routes, in words.
    pub routes: String,
}

impl Verification {
    /// What to tell the user if the two counts differ.
    pub fn mismatch(&self) -> Option<Reason> {
        let Verification { first, second, routes } = self;
        (!first.agrees_with(second)).then(|| {
            let message = format!(
                "{routes}, and the counts differ: {first} against {second}; please report this"
            );
            Reason::new("mismatch", message)
        })
    }

    /// The count, if the two agree.
    pub(super) fn into_agreed(self, planner: &Planner) -> Result<Tally, Stop> {
        if let Some(mismatch) = self.mismatch() {
            return Err(Stop::new(StopKind::Bug, mismatch.to_string()));
        }
        planner.report_verified(&self.routes);
        Ok(self.first)
    }
}

pub(super) fn count_twice(
    planner: &Planner,
    count: impl Fn(&Planner) -> Result<Tally, Stop>,
) -> Result<Verification, Stop> {
    let planner = &planner.for_first_count();
    let first = count(planner)?;
    let recount = planner.for_recount();
    let second = count(&recount)?;
    let names = |planner: &Planner| {
        let mut route = planner.route();
        route.sort_unstable();
        if route.is_empty() { "reductions alone".to_owned() } else { route.join(" and ") }
    };
    let routes = match (names(planner), names(&recount)) {
        (first, second) if first != second => format!("counted by {first}, then by {second}"),
        (both, _) if recount.route().is_empty() => format!("counted twice by {both}"),
        (both, _) => format!("counted twice by {both}, under another order, offsets or moduli"),
    };
    Ok(Verification { first, second, routes })
}
