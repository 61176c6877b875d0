//! Estimating a count: each factor is counted if that is quicker, and is otherwise its sampler's
//! total times the mean chance of acceptance. The estimated factors share the precision and the
//! risk equally.

use std::borrow::Cow;
use std::sync::Arc;

use dashu_int::UBig;

use super::count_interval::Estimate;
use super::mean::{self, Accuracy};
use super::policy::{Precision, QUICK_NANOSECONDS, REACH, RISK, USUAL_PRECISION};
use super::policy::{Request, exact_within, in_reach};
use crate::base::number::magnitude::Magnitude;
use crate::base::random::Rng;
use crate::engine::estimation::{Factor, Factors};
use crate::engine::method::{Cost, Method, Offer};
use crate::engine::planner::{Planner, quickest};
use crate::engine::proposal::{Moments, Proposal, pilot};
use crate::engine::solver::HasSolver;
use crate::engine::tally::Question;
use crate::{Count, Stop};

const PILOT_SUCCESSES: f64 = 64.0;
/// The most nanoseconds for a pilot, and for one that only serves a suggestion and delays a warning.
const PILOT_EFFORT: f64 = 2e8;
const SUGGESTION_EFFORT: f64 = 2e7;
/// A further sampler's pilot takes this share of the best forecast so far.
const PILOT_SHARE: f64 = 1.0 / 128.0;

pub(in crate::engine) fn count<P: HasSolver<S> + 'static, S: 'static>(
    puzzle: &P,
    Request { precision, rng, must_sample }: Request,
    planner: &Planner,
) -> Result<Estimate, Stop> {
    let solver = puzzle.solver();
    let exact = |nanoseconds| {
        let count = |planner: &Planner| (solver.count)(puzzle, Question::Count, planner);
        let tally = exact_within(nanoseconds, planner, count)?;
        Ok::<_, Stop>(tally.map(|tally| Estimate::from_count(tally.into_count())))
    };
    if let Some(factors) = solver.estimation.factors {
        if !must_sample && let Some(count) = exact(QUICK_NANOSECONDS)? {
            return Ok(count);
        }
        if let Some(factors) = factors(puzzle, planner)? {
            let product = Product::plan(factors, must_sample, precision, PILOT_EFFORT, planner)?;
            return product.estimate(must_sample, rng, planner);
        }
    }
    exact(f64::INFINITY)?.ok_or_else(|| Stop::bug("a count gave way to no estimate"))
}

/// A planner whose warning of a long count says how long an estimate would take.
pub(in crate::engine) fn suggest_for_count<'a, P, S: 'static>(
    puzzle: &P,
    planner: &'a Planner,
) -> Cow<'a, Planner>
where
    P: HasSolver<S> + Clone + Send + Sync + 'static,
{
    let Some(factors) = puzzle.solver().estimation.factors else { return Cow::Borrowed(planner) };
    let puzzle = puzzle.clone();
    Cow::Owned(planner.suggesting(Arc::new(move |planner| {
        let factors = factors(&puzzle, planner).ok()??;
        let product =
            Product::plan(factors, false, USUAL_PRECISION, SUGGESTION_EFFORT, planner).ok()?;
        in_reach(product.hard.iter().map(|(_, offers)| quickest(offers)).sum())
    })))
}

/// Each of a factor's samplers, with its pilot.
type Offers = Vec<Offer<(Box<dyn Proposal>, Moments)>>;

struct Product {
    /// Of the factors that have been counted.
    counted: UBig,
    hard: Vec<(Box<dyn Factor>, Offers)>,
    precision: Precision,
}

impl Product {
    /// Counts the factors that are quick, and forecasts estimates of the others.
    fn plan(
        factors: Factors,
        must_sample: bool,
        precision: Precision,
        effort: f64,
        planner: &Planner,
    ) -> Result<Product, Stop> {
        let (mut counted, mut hard) = (UBig::ONE, Vec::new());
        let may_count = !must_sample && factors.len() > 1;
        for factor in factors {
            let count =
                || exact_within(QUICK_NANOSECONDS, planner, |planner| factor.count(planner));
            match may_count.then(count).transpose()?.flatten() {
                Some(count) => counted *= count,
                None => hard.push(factor),
            }
        }
        let accuracy = accuracy_of_each(hard.len(), precision);
        let with_offers = |factor: Box<dyn Factor>| {
            let offers = offers(&*factor, accuracy, effort, planner)?;
            Ok((factor, offers))
        };
        let hard = hard.into_iter().map(with_offers).collect::<Result<_, Stop>>()?;
        Ok(Product { counted, hard, precision })
    }

    fn estimate(
        self,
        must_sample: bool,
        mut rng: Rng,
        planner: &Planner,
    ) -> Result<Estimate, Stop> {
        let Product { mut counted, hard, precision } = self;
        let mut chosen = Vec::new();
        for (factor, offers) in hard {
            let count =
                || exact_within(quickest(&offers), planner, |planner| factor.count(planner));
            let may_count = !must_sample || offers.is_empty();
            match may_count.then(count).transpose()?.flatten() {
                Some(count) => counted *= count,
                None => chosen
                    .push(planner.within(REACH).choose_quickest(|| factor.describe(), offers)?),
            }
        }
        if chosen.is_empty() || counted.is_zero() {
            return Ok(Estimate::from_count(Count(counted)));
        }
        let accuracy = accuracy_of_each(chosen.len(), precision);
        let mut ends = [Magnitude::from(&counted); 3];
        for (proposal, pilot) in chosen {
            let (mean, half_width) =
                mean::estimate(&*proposal, pilot, accuracy, &mut rng, planner)?;
            for (end, chance) in ends.iter_mut().zip([mean - half_width, mean, mean + half_width]) {
                *end = *end * proposal.total() * chance;
            }
        }
        Ok(Estimate::from_interval(ends, precision))
    }
}

/// So many factors of this accuracy give the precision: (1 + ε / (n + nε))^n is below 1 + ε.
fn accuracy_of_each(factors: usize, precision: Precision) -> Accuracy {
    let (whole, factors) = (precision.before_rounding(), factors as f64);
    Accuracy { precision: whole / (1.0 + whole) / factors, risk: RISK / factors }
}

fn offers(
    factor: &dyn Factor,
    accuracy: Accuracy,
    effort: f64,
    planner: &Planner,
) -> Result<Offers, Stop> {
    let (mut proposals, mut offers) = (factor.proposals(planner)?, Vec::new());
    planner.keep_forced(&mut proposals, |method| method.name);
    for Method { name, plan: proposal } in proposals {
        let work = (quickest(&offers) * PILOT_SHARE).min(effort);
        let pilot = pilot(&*proposal, PILOT_SUCCESSES, work, planner)?;
        let cost = Cost { nanoseconds: accuracy.nanoseconds(&pilot), bytes: 0.0 };
        offers.push(Offer { method: name, cost, plan: (proposal, pilot) });
    }
    Ok(offers)
}
