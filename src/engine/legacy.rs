//! The calls that the puzzles make until they use the planner.

use super::{Cost, Offer, Planner};
use crate::Stop;
use crate::base::budget::Meter;

pub(crate) type Part = super::ShareIndex;
pub(crate) struct Candidate<'a, T>(Offer<Box<dyn FnOnce() -> Result<T, Stop> + 'a>>);

impl<'a, T> Candidate<'a, T> {
    pub(crate) fn new(
        method: &'static str,
        cost: Cost,
        run: impl FnOnce() -> Result<T, Stop> + 'a,
    ) -> Self {
        Candidate(Offer { method, cost, plan: Box::new(run) })
    }
}

pub(crate) fn run_cheapest<T>(
    meter: &Meter,
    subject: impl Fn() -> String,
    candidates: Vec<Candidate<'_, T>>,
) -> Result<T, Stop> {
    let offers = candidates.into_iter().map(|candidate| candidate.0).collect();
    Planner::of(meter).run_cheapest(subject, offers, |run| run())
}

pub(crate) fn announce(meter: &Meter, subject: impl Fn() -> String, method: &str, cost: Cost) {
    Planner::of(meter).announce(subject, method, cost);
}
