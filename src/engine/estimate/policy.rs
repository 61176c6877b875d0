//! What estimates of counts and of odds have in common: their accuracy, and when they are made.

use crate::base::random::Rng;
use crate::engine::method::Cost;
use crate::engine::planner::Planner;
use crate::{Stop, StopKind};

/// The least chance that an estimate's intervals hold.
pub(super) const CONFIDENCE: f64 = 0.99;
pub(super) const RISK: f64 = 1.0 - CONFIDENCE;
/// The precision for which a suggestion is forecast: the command's default.
pub(super) const USUAL_PRECISION: Precision = Precision(0.01);

/// An exact answer that is this quick is given before any estimate is planned.
pub(super) const QUICK_NANOSECONDS: f64 = 5e7;
/// Work of more than 30 days on one thread counts as work that cannot finish.
pub(super) const REACH: Cost = Cost { nanoseconds: 30.0 * 86_400e9, bytes: f64::INFINITY };
/// An exact method that needs more memory than this gives way to an estimate. It is no share of the
/// memory at hand, as that may not change any output.
const BYTES_WORTH_AN_ESTIMATE: f64 = (1u64 << 30) as f64;

/// The half-width that is asked of an interval.
#[derive(Clone, Copy)]
pub(super) struct Precision(f64);

impl Precision {
    pub(super) fn new(half_width: f64) -> Result<Precision, Stop> {
        let refusal = || format!("the precision must lie between 0 and 1, and is {half_width}");
        let is_valid = half_width > 0.0 && half_width < 1.0;
        is_valid.then_some(Precision(half_width)).ok_or_else(|| Stop::unsupported(refusal()))
    }

    /// The half-width that leaves room to round the ends to [`decimals`](Precision::decimals).
    pub(super) fn before_rounding(self) -> f64 {
        0.975 * self.0
    }

    /// The last of so many decimals is worth a hundredth of the precision at most.
    pub(super) fn decimals(self) -> usize {
        libm::ceil(2.0 - libm::log10(self.0) - 1e-9) as usize
    }
}

/// What is asked of an estimate.
pub(in crate::engine) struct Request {
    pub(super) precision: Precision,
    pub(super) rng: Rng,
    /// Whether a sampler is forced, so that no exact method may run in its place.
    pub(super) must_sample: bool,
}

impl Request {
    pub(in crate::engine) fn new(
        precision: f64,
        seed: u64,
        must_sample: bool,
    ) -> Result<Request, Stop> {
        Ok(Request { precision: Precision::new(precision)?, rng: Rng::new(seed), must_sample })
    }
}

/// A forecast, if it is one that can finish.
pub(super) fn in_reach(nanoseconds: f64) -> Option<f64> {
    (nanoseconds <= REACH.nanoseconds).then_some(nanoseconds)
}

/// The exact answer, unless some part of it is forecast to take longer than an estimate's
/// `nanoseconds`. If those are out of reach, it is the exact answer or the stop that says so.
pub(super) fn exact_within<T>(
    nanoseconds: f64,
    planner: &Planner,
    exact: impl FnOnce(&Planner) -> Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    let has_rival = in_reach(nanoseconds).is_some();
    let ceiling =
        if has_rival { Cost { nanoseconds, bytes: BYTES_WORTH_AN_ESTIMATE } } else { REACH };
    match exact(&planner.within(ceiling)) {
        Err(stop) if stop.kind() == StopKind::OutOfReach && has_rival => Ok(None),
        Err(stop) if stop.kind() == StopKind::OutOfReach => Err(stop.knowing(|reason| {
            reason.and("no estimate with a proved confidence could finish either, so none is given")
        })),
        result => result.map(Some),
    }
}
