//! One share of a total of whole weights.
//!
//! The total is linear in the totals of each core. So the dearest core is split by the terms of
//! Glynn's formula, and every share weighs the other cores in full.

use super::question::Weighted;
use super::subject::{Core, Goal};
use super::total::{answers, is_simple, of_core, reduce};
use super::value::Amount;
use super::{choice, dense, glynn};
use crate::Stop;
use crate::engine::{Cost, Offer, Planner, Question, Share, ShareIndex, quickest};

/// `None` if another method does all of it sooner than Glynn's formula does a share.
pub(crate) fn share(
    puzzle: Weighted<'_>,
    question: Question,
    part: ShareIndex,
    planner: &Planner,
) -> Result<Option<Share>, Stop> {
    let Some(sizes) = puzzle.sizes(question, planner)? else { return Ok(None) };
    let reduction = reduce(puzzle, sizes, planner)?;
    let mut costs = Vec::new();
    for (index, core) in reduction.cores.iter().enumerate().filter(|(_, core)| !is_simple(core)) {
        costs.push((quickest(&choice::offers(core, Goal::Totals, planner)?), index));
    }
    let Some((whole, dearest)) = costs.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) else {
        return Ok(None);
    };
    let core = &reduction.cores[dearest];
    let of_share = |cost: Cost| Cost { nanoseconds: cost.nanoseconds / part.of as f64, ..cost };
    let cost = dense::cost(core, Goal::Totals).map(of_share);
    let Some(cost) = cost.filter(|cost| cost.nanoseconds <= whole) else { return Ok(None) };

    let (subject, offers) =
        (|| format!("a share of {core}"), vec![Offer { method: glynn::NAME, cost, plan: () }]);
    let share = planner.run_cheapest(subject, offers, |()| dense::share(core, part, planner))?;
    let weigh = |index, core: &Core| match index == dearest {
        true => Ok(share.terms.iter().map(|(_, term)| Amount::whole(term.clone())).collect()),
        false => of_core(core, planner),
    };
    let term = |(size, amount)| match amount {
        Amount::Whole(term) => Ok((size, term)),
        Amount::Rounded(_) => Err(Stop::bug("a share is not exact")),
    };
    let terms = answers(puzzle, question, sizes, &reduction.evaluate(weigh, planner)?);
    let terms = terms.into_iter().map(term).collect::<Result<_, _>>()?;
    Ok(Some(Share { plan: format!("{core}, core {dearest}: {}", share.plan), terms, ..share }))
}
