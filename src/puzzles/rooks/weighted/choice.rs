//! The choice of a method for one core, and a second attempt where rounding has spoilt the first.

use super::methods::{Plan, TOTALS, USES};
use super::subject::{Core, Goal, Subject, Work};
use super::value::Amount;
use crate::engine::{Method, Offer, Planner, Planning, Variant, quickest};
use crate::puzzles::rooks::weights::Kind;
use crate::{Stop, StopKind};

/// No further planning can repay itself against an offer of so few nanoseconds.
const UNBEATABLE_NANOSECONDS: f64 = 2e4;
/// Rounded results differ by method, so the memory at hand must not choose among them. A method
/// that needs more than this is passed over if another does not.
const MOST_BYTES: f64 = (2u64 << 30) as f64;

/// A result with a greater relative error is worth a second attempt that takes up to this long.
pub(super) const TOLERANCE: f64 = 1e-9;
const BRIEF_NANOSECONDS: f64 = 2e6;
/// With this error it may take so many times as long as the first, or up to this long.
const POOR_ERROR: f64 = 1e-7;
const SECOND_ATTEMPT_SLOWDOWN: f64 = 10.0;
const SECOND_ATTEMPT_NANOSECONDS: f64 = 1e9;
const SECOND_ATTEMPT_BYTES: f64 = (256 << 20) as f64;

fn methods(goal: Goal) -> &'static [Method<Plan>] {
    if let Goal::Totals = goal { TOTALS } else { USES }
}

pub(super) fn offers<'a>(
    core: &'a Core,
    goal: Goal<'a>,
    planner: &Planner,
) -> Result<Vec<Offer<Work<'a>>>, Stop> {
    let subject = Subject::new(core, goal);
    let is_unbeatable = |offer: &Offer<_>| offer.cost.nanoseconds < UNBEATABLE_NANOSECONDS;
    planner.offers(methods(goal), is_unbeatable, |plan, planning| plan(&subject, planning))
}

/// The amounts that the `goal` lists.
pub(super) fn run(core: &Core, goal: Goal, planner: &Planner) -> Result<Vec<Amount>, Stop> {
    let mut offers = offers(core, goal, planner)?;
    if offers.is_empty() {
        return Err(Stop::new(
            StopKind::OutOfReach,
            format!("{core} is out of reach of every method"),
        ));
    } else if core.weights.kind == Kind::Whole {
        return planner.run_cheapest(|| core.to_string(), offers, |work| work(planner));
    }
    if offers.iter().any(|offer| offer.cost.bytes <= MOST_BYTES) {
        offers.retain(|offer| offer.cost.bytes <= MOST_BYTES);
    }
    let longest = (SECOND_ATTEMPT_SLOWDOWN * quickest(&offers)).max(SECOND_ATTEMPT_NANOSECONDS);
    let named = |Offer { method, cost, plan }| Offer { method, cost, plan: (method, plan) };
    let offers = offers.into_iter().map(named).collect();
    let run = |(method, work): (&'static str, Work)| Ok((method, work(planner)?));
    let (method, amounts) = match planner.variant() {
        Variant::Usual => run(planner.choose_quickest(|| core.to_string(), offers)?)?,
        Variant::Alternative => planner.run_cheapest(|| core.to_string(), offers, run)?,
    };
    planner.note_route(method);
    let longest = match worst_error(&amounts, core, goal) {
        ..=TOLERANCE => return Ok(amounts),
        ..=POOR_ERROR => BRIEF_NANOSECONDS,
        _ => longest,
    };
    refine(core, goal, (method, amounts), longest, planner)
}

/// A total's error counts against itself, and that of a cell's uses against the board's total.
fn worst_error(amounts: &[Amount], core: &Core, goal: Goal) -> f64 {
    match goal {
        Goal::Totals => amounts.iter().map(Amount::relative_error).fold(0.0, f64::max),
        // Each placement is in this sum once for each of its pieces.
        Goal::Uses(_) => {
            amounts.iter().fold(Amount::ZERO, Amount::plus).relative_error()
                * core.sizes.high as f64
        }
    }
}

/// Improves on the `amounts` of a `first` method, by runs of up to `longest` nanoseconds. Real
/// weights are binary or decimal fractions, so they can be scaled to whole ones, which lose nothing.
fn refine(
    core: &Core,
    goal: Goal,
    (first, mut amounts): (&str, Vec<Amount>),
    longest: f64,
    planner: &Planner,
) -> Result<Vec<Amount>, Stop> {
    let best = |core, is_new: &dyn Fn(&str) -> bool| {
        let subject = Subject::new(core, goal);
        let methods: Vec<_> = methods(goal).iter().filter(|m| is_new(m.name)).copied().collect();
        let mut offers = planner.offers(
            &methods,
            |_| false,
            |plan, planning| {
                plan(&subject, Planning { rival: planning.rival.min(longest), ..planning })
            },
        )?;
        offers.retain(|o| o.cost.nanoseconds <= longest && o.cost.bytes <= SECOND_ATTEMPT_BYTES);
        let best =
            offers.into_iter().min_by(|a, b| a.cost.nanoseconds.total_cmp(&b.cost.nanoseconds));
        Ok::<_, Stop>(best)
    };
    let can_scale = matches!(goal, Goal::Totals | Goal::Uses([_]));
    let whole = if can_scale { core.to_whole(planner)? } else { None };
    if let Some((whole, unit)) = &whole
        && let Some(Offer { method, plan, .. }) = best(whole, &|_| true)?
    {
        planner.explain(|| format!("{core}: few digits hold; running {method} in whole numbers"));
        let step = usize::from(matches!(goal, Goal::Totals));
        let scaled = |(index, amount)| unit.apply(&amount, core.sizes.low + index * step);
        return Ok(plan(planner)?.into_iter().enumerate().map(scaled).collect());
    }
    if let Some(Offer { method, plan, .. }) = best(core, &|name| name != first)? {
        planner.explain(|| format!("{core}: few digits hold; running {method} too"));
        for (amount, other) in amounts.iter_mut().zip(plan(planner)?) {
            if other.relative_error() < amount.relative_error() {
                *amount = other;
            }
        }
    }
    Ok(amounts)
}
