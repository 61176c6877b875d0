//! Exactly uniform placements of rooks: by rejection while that is quick, and otherwise by counting.
//!
//! Which way is taken depends on counted work only, and never on the placement that comes out.

mod partial;
mod rejection;

use std::sync::Arc;

use super::count;
use super::model::Rooks;
use super::solve::decide;
use crate::base::grid::BitGrid;
use crate::base::number::terms::Sizes;
use crate::base::random::Rng;
use crate::engine::{BoxedStream, Cost, Empty, Method, Planner, Sampler, Stream};
use crate::{Cell, Stop};
use partial::PartialPlacement;
use rejection::{Rejection, work_per_piece};

/// The work, in about nanoseconds, that rejection may take for a sample on average: this much, and a
/// number of attempts that place every piece...
const LEAST_WORK_PER_SAMPLE: u64 = 2_000_000;
const FULL_ATTEMPTS: u64 = 500;
/// ...or as much as one count would take, but at most this, so that the user soon hears the
/// estimate of a count that is beyond reach.
const MOST_WORK_PER_SAMPLE: u64 = 200_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strategy {
    Rejection,
    Counting,
}

/// The sampling methods: rejection, and every counting method by way of the general sampler.
pub(super) fn methods() -> Vec<Method<Strategy>> {
    let counting =
        count::method_names().into_iter().map(|name| Method { name, plan: Strategy::Counting });
    counting.chain([Method { name: "rejection", plan: Strategy::Rejection }]).collect()
}

pub(super) fn sample(
    puzzle: &Rooks,
    rng: Rng,
    planner: &Planner,
) -> Result<BoxedStream<Vec<Cell>>, Stop> {
    if decide(puzzle, planner)?.is_err() {
        return Ok(Box::new(Empty));
    }
    // No cost is known beforehand: the offers only tell which strategies may run.
    let unknown = Cost { nanoseconds: f64::INFINITY, bytes: 0.0 };
    let offers = planner.offers(&methods(), |_| false, |&strategy, _| Ok([(unknown, strategy)]))?;
    let may_use = |strategy| offers.iter().any(|offer| offer.plan == strategy);
    let Rooks { ref usable, k, .. } = *puzzle;
    Ok(Box::new(RookSamples {
        grid: Arc::new(usable.clone()),
        k,
        rejection: Rejection::new(usable, k, rng, planner),
        may_reject: may_use(Strategy::Rejection),
        work_per_sample: LEAST_WORK_PER_SAMPLE + FULL_ATTEMPTS * k as u64 * work_per_piece(usable),
        work_allowed: if may_use(Strategy::Counting) { 0 } else { u64::MAX },
        has_estimated_a_count: false,
        by_counting: None,
        planner: planner.clone(),
    }))
}

/// The samples of a board on which k rooks fit.
struct RookSamples {
    grid: Arc<BitGrid>,
    k: usize,
    rejection: Rejection,
    may_reject: bool,
    /// What each sample adds to the work allowed, so that one unlucky sample does not end rejection.
    work_per_sample: u64,
    work_allowed: u64,
    has_estimated_a_count: bool,
    by_counting: Option<Sampler<PartialPlacement>>,
    planner: Planner,
}

impl RookSamples {
    /// Whether rejection found a sample before counting became the better way.
    fn draw_by_rejection(&mut self) -> Result<bool, Stop> {
        loop {
            self.work_allowed = self.work_allowed.saturating_add(self.work_per_sample);
            if self.rejection.draw(&self.grid, self.work_allowed)? {
                return Ok(true);
            }
            if std::mem::replace(&mut self.has_estimated_a_count, true) {
                return Ok(false);
            }
            let count = count::nanoseconds(&self.grid, Sizes::only(self.k), &self.planner)?;
            let work_per_sample = MOST_WORK_PER_SAMPLE.min(count as u64);
            if work_per_sample <= self.work_per_sample {
                return Ok(false);
            }
            self.work_per_sample = work_per_sample;
        }
    }
}

impl Stream<Vec<Cell>> for RookSamples {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        if self.by_counting.is_none() {
            if self.may_reject && self.draw_by_rejection()? {
                return Ok(Some(&self.rejection.pieces));
            }
            self.planner.explain(|| "sampling by counting what each choice leaves".to_owned());
            let (root, rng) =
                (PartialPlacement::empty(self.grid.clone(), self.k), self.rejection.rng.clone());
            self.by_counting = Some(Sampler::new(root, rng, &self.planner)?);
        }
        self.by_counting.as_mut().map_or(Ok(None), Sampler::advance)
    }
}
