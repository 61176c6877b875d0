//! The mean chance of acceptance, to a relative precision.
//!
//! Idea: each attempt gives its chance of being accepted, a number from 0 to 1. That has the mean of
//! the acceptance itself, and often far less variance. By Maurer and Pontil's empirical Bernstein
//! bound, the mean of n of them, with sample variance V, is off by more than
//!
//! ```text
//! sqrt(2 V L / n) + 7 L / (3 (n - 1)),  where L = ln(4 / risk),
//! ```
//!
//! with a chance of `risk` at most. A round makes as many fresh attempts as the earlier ones suggest,
//! and is the last if that interval is narrow enough.
//!
//! Sound because a round's size is fixed before it starts, and the rounds' risks add up to the whole.
//! Cost: with a mean p and a precision ε, about 13 V / (pε)² + 15 / (pε) attempts, and up to twice that.

use crate::Stop;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::engine::proposal::{Moments, Proposal};

/// Each round takes this share of the risk that is left.
const RISK_SHARE: f64 = 0.8;
/// Far more than rounding can move a mean or a total by, as a share of it.
const ROUNDING: f64 = 1e-6;
/// A round is this much larger than seems enough, so that it is seldom wasted.
const SPARE_ATTEMPTS: f64 = 1.15;
/// A run of this share of the first round's attempts improves on the pilot in choosing its size.
const SIZING_SHARE: f64 = 1.0 / 16.0;
const WORK_PER_JOB: f64 = 2e6;
const JOBS_PER_WAVE: u64 = 256;

/// The wanted half-width as a share of the mean, and the chance that the interval may miss.
#[derive(Clone, Copy)]
pub(super) struct Accuracy {
    pub(super) precision: f64,
    pub(super) risk: f64,
}

impl Accuracy {
    /// The two terms of the bound in a round with this risk: over `sqrt(n)`, and over `n - 1`.
    fn terms(self, moments: &Moments) -> (f64, f64) {
        let log = libm::log(4.0 / (self.risk * RISK_SHARE));
        let Moments { attempts, sum, squares, .. } = *moments;
        let spread = squares * (1.0 + ROUNDING) - sum * sum / attempts as f64;
        ((2.0 * log * spread.max(0.0) / (attempts - 1) as f64).sqrt(), 7.0 * log / 3.0)
    }

    /// The size of a round that would be enough if its attempts were like the `known` ones.
    fn attempts(self, known: &Moments) -> f64 {
        let (a, b) = self.terms(known);
        let width = (self.precision - ROUNDING).max(0.0) * known.mean();
        let root = (a + (a * a + 4.0 * b * width).sqrt()) / (2.0 * width);
        if width > 0.0 { SPARE_ATTEMPTS * root * root + 2.0 } else { f64::INFINITY }
    }

    /// The time that [`estimate`] is forecast to take.
    pub(super) fn nanoseconds(self, pilot: &Moments) -> f64 {
        self.attempts(pilot) * pilot.work as f64 / pilot.attempts as f64
    }
}

/// The mean, and the half-width of its interval. The forecast from `pilot` is finite.
pub(super) fn estimate(
    proposal: &dyn Proposal,
    pilot: Moments,
    mut accuracy: Accuracy,
    rng: &mut Rng,
    meter: &Meter,
) -> Result<(f64, f64), Stop> {
    let per_job = (WORK_PER_JOB * pilot.attempts as f64 / pilot.work as f64) as u64 + 1;
    let mut run = |attempts: f64| run(proposal, attempts as u64, per_job, rng, meter);
    let mut known = pilot + run(accuracy.attempts(&pilot) * SIZING_SHARE)?;
    loop {
        let round = run(accuracy.attempts(&known))?;
        let ((a, b), n, mean) = (accuracy.terms(&round), round.attempts as f64, round.mean());
        let half_width = a / n.sqrt() + b / (n - 1.0) + ROUNDING * mean;
        meter
            .explain(|| format!("{n} attempts had a mean chance of {mean:.3e} ± {half_width:.1e}"));
        if half_width <= accuracy.precision * mean {
            return Ok((mean, half_width));
        }
        known = known + round;
        accuracy.risk *= 1.0 - RISK_SHARE;
    }
}

/// Each job has its own generator, and they are added up in order, so threads change nothing.
fn run(
    proposal: &dyn Proposal,
    attempts: u64,
    per_job: u64,
    rng: &mut Rng,
    meter: &Meter,
) -> Result<Moments, Stop> {
    let mut all = Moments::default();
    while all.attempts < attempts {
        meter.progress("estimating", Some(all.attempts as f64 / attempts as f64));
        let starts = (0..JOBS_PER_WAVE).map(|job| all.attempts + job * per_job);
        let sizes = starts.take_while(|&start| start < attempts).map(|start| attempts - start);
        let jobs = sizes.map(|left| (left.min(per_job), rng.fork())).collect();
        let results = meter.map(jobs, |(size, rng)| {
            meter.poll()?;
            Moments::gather(proposal, rng, meter, |so_far| so_far.attempts == size)
        })?;
        all = results.into_iter().fold(all, |all, job| all + job);
    }
    Ok(all)
}
