//! Counting: reduce the board, give each block to the cheapest of the [`METHODS`] or to `holes`,
//! which only counts, and multiply.

mod counter;
mod frontier;
mod holes;
mod listing;
mod methods;
mod subset;

pub(super) use counter::{Counter, Goal, Plan, Ranking};
use dashu_int::UBig;
pub(super) use methods::{METHODS, TABLES};
#[cfg(test)]
pub(super) use subset::counter as subset_counter;

use super::model::Block;
use super::reduce::reduce;
use crate::engine::{Cost, Method, Offer, Planner, Planning, Question, Tally, names};
use crate::{Rooks, Stop};

/// No further planning can repay itself against an offer of so few nanoseconds.
const UNBEATABLE_NANOSECONDS: f64 = 5e4;

pub(super) fn method_names() -> Vec<&'static str> {
    [holes::NAME].into_iter().chain(names(METHODS)).collect()
}

pub(super) fn refuse_other_sizes(question: Question) -> Result<(), Stop> {
    let refusal = || Stop::unsupported("under a rule for gifts everybody gives, so k cannot vary");
    (question == Question::Count).then_some(()).ok_or_else(refusal)
}

pub(super) fn count(puzzle: &Rooks, question: Question, planner: &Planner) -> Result<Tally, Stop> {
    refuse_other_sizes(question)?;
    let Ok(reduced) = reduce(puzzle, planner)? else { return Ok(Tally::one(UBig::ZERO)) };
    let mut blocks = reduced.blocks;
    // A small block without a draw spares the large ones.
    blocks.sort_by_key(|block| block.people());
    let mut count = UBig::ONE;
    for block in blocks {
        if !count.is_zero() {
            count *= count_block(&block, planner)?;
        }
    }
    Ok(Tally::one(count))
}

pub(super) fn count_block(block: &Block, planner: &Planner) -> Result<UBig, Stop> {
    type Run<'a> = Box<dyn FnOnce() -> Result<UBig, Stop> + 'a>;
    let in_table =
        METHODS.iter().map(|method| Method { name: method.name, plan: Some(method.plan) });
    let methods =
        Vec::from_iter([Method { name: holes::NAME, plan: None }].into_iter().chain(in_table));
    let plan = |plan: &Option<Plan>, planning: Planning<'_>| {
        Ok::<Option<(Cost, Run<'_>)>, _>(match plan {
            Some(plan) => plan(block, Goal::Count, planning)?
                .map(|(cost, counter)| (cost, Box::new(move || counter.count(planner)) as Run<'_>)),
            None => holes::plan(block).map(|(cost, holes)| {
                (cost, Box::new(move || holes.count(cost, planner)) as Run<'_>)
            }),
        })
    };
    let offers = planner.offers(&methods, is_unbeatable, plan)?;
    planner.run_cheapest(|| block.describe(), offers, |run| run())
}

pub(super) fn is_unbeatable<P>(offer: &Offer<P>) -> bool {
    offer.cost.nanoseconds < UNBEATABLE_NANOSECONDS
}
