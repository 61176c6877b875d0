//! Few rooks on a large sparse board, from the [self-avoiding walks](crate::graph::walks) of the
//! [scaled](super::scaled) weights.
//!
//! Cost: that of the board without weights, in longer numbers. Uses take a run for each size.

use dashu_int::IBig;

use super::scaled::Scaled;
use super::subject::{Core, Goal, Planned, Subject};
use super::value::Amount;
use crate::Stop;
use crate::base::budget::Meter;
use crate::engine::{Cost, Planning};
use crate::graph::walks::{BYTES_PER_EDGE, Walks};
use crate::puzzles::rooks::count::walks;
pub(super) use crate::puzzles::rooks::count::walks::NAME;
use crate::puzzles::rooks::weights::Kind;

pub(super) fn plan<'a>(subject: &Subject<'a>, planning: Planning<'_>) -> Planned<'a> {
    let (core, goal) = (subject.core, subject.goal);
    let Core { board, weights, sizes, .. } = core;
    if weights.kind == Kind::Complex || !walks::can_pay(board, *sizes, planning) {
        return Ok(None);
    }
    let scaled = Scaled::new(core, planning.meter)?;
    let graph = |weights| walks::graph(board, weights, *sizes, planning.meter);
    let (walks, absolute) =
        (graph(scaled.weights.clone())?, scaled.absolute().map(graph).transpose()?);
    let nanoseconds = match goal {
        Goal::Totals => walks.nanoseconds() + absolute.as_ref().map_or(0.0, Walks::nanoseconds),
        Goal::Uses(factors) => factors.len() as f64 * walks.nanoseconds_for_uses(),
    };
    let cost = Cost { nanoseconds, bytes: (3 * weights.entries.len() * BYTES_PER_EDGE) as f64 };
    let work = move |meter: &Meter| match goal {
        Goal::Totals => {
            let totals = walks.matchings(meter)?;
            let absolute = absolute.map(|walks| walks.matchings(meter)).transpose()?;
            let amount = |k| scaled.amount(&totals[k], absolute.as_ref().map(|all| &all[k]), k);
            Ok(sizes.iter().map(amount).collect())
        }
        Goal::Uses(factors) => uses(core, &walks, &scaled, factors, meter),
    };
    Ok(Some((cost, Box::new(work))))
}

fn uses(
    core: &Core,
    walks: &Walks,
    scaled: &Scaled,
    factors: &[Amount],
    meter: &Meter,
) -> Result<Vec<Amount>, Stop> {
    let mut sums = vec![Amount::ZERO; scaled.weights.len()];
    for (size, factor) in core.sizes.iter().zip(factors).filter(|&(size, _)| size > 0) {
        let only: Vec<_> = (0..=core.sizes.high).map(|k| IBig::from(k == size)).collect();
        for (sum, uses) in sums.iter_mut().zip(walks.uses(&only, meter)?) {
            meter.poll()?;
            *sum = scaled.amount(&uses, None, size).times(factor).plus(sum);
        }
    }
    Ok(sums)
}
