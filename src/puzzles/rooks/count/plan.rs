//! The steps of a count: reduce the board, run the cheapest method on each core, and combine.

use super::counter::{Counter, Counters, Subject};
use super::holes::{self, OnHoles, is_trivial};
use super::methods::{METHODS, OTHER_REDUCTIONS, PlanCount};
use super::word;
use crate::base::grid::BitGrid;
use crate::base::number::terms::{Sizes, Terms};
use crate::engine::{Offer, Planner, Planning, Question, Tally, Variant, quickest};
use crate::puzzles::rooks::model::Rooks;
use crate::puzzles::rooks::reduce::{Core, Tree, reduce};
use crate::puzzles::rooks::subboard::Subboard;
use crate::{Counts, Stop};

pub(in crate::puzzles::rooks) fn count(
    puzzle: &Rooks,
    question: Question,
    planner: &Planner,
) -> Result<Tally, Stop> {
    let Rooks { usable, k, .. } = puzzle;
    if question == Question::Count && word::fits(usable) {
        let count = || Ok(Some(word::counts(usable).get(*k).copied().unwrap_or(0)));
        if let Some(count) = planner.shortcut(word::NAME, count)? {
            return Ok(Tally::one(count.into()));
        }
    }
    let board = match planner.variant() {
        Variant::Usual => Subboard::whole(usable, planner)?,
        Variant::Alternative => Subboard::scrambled(usable, planner)?,
    };
    let terms = count_board(board, sizes_for(question, *k), planner)?;
    Ok(match question {
        Question::Count => Tally::one(terms.get(*k)),
        Question::All => Tally::BySize(Counts::from_terms(terms.into_pairs())),
        Question::Total => Tally::one(terms.counts.into_iter().sum()),
    })
}

pub(super) fn sizes_for(question: Question, k: usize) -> Sizes {
    match question {
        Question::Count => Sizes::only(k),
        Question::All => Sizes::ALL,
        Question::Total => Sizes::TOTAL,
    }
}

pub(in crate::puzzles::rooks) fn count_board(
    board: Subboard,
    sizes: Sizes,
    planner: &Planner,
) -> Result<Terms, Stop> {
    let tree = reduce_for(board, sizes, planner)?;
    let of_cores = tree.cores.iter().map(|core| count_core(core, planner));
    tree.evaluate(of_cores.collect::<Result<_, _>>()?, None, planner)
}

/// The estimated time of a count, whatever memory it needs. The same on every machine.
pub(in crate::puzzles::rooks) fn nanoseconds(
    usable: &BitGrid,
    sizes: Sizes,
    planner: &Planner,
) -> Result<f64, Stop> {
    let tree = reduce_for(Subboard::whole(usable, planner)?, sizes, planner)?;
    let of_core = |core| Ok(quickest(&offers(core, &holes::of_dense(core, planner)?, planner)?));
    tree.cores.iter().map(of_core).sum()
}

/// The board's reductions, unless the planner wants it counted whole or reduced in another way.
pub(in crate::puzzles::rooks) fn reduce_for(
    mut board: Subboard,
    sizes: Sizes,
    planner: &Planner,
) -> Result<Tree, Stop> {
    let stays_whole = planner.skips_reductions(|| {
        // Even a board that is not reduced loses its empty lines.
        board.trim(planner)?;
        let subject = Subject::new(&board, sizes.at_most(board.shorter_side()));
        let methods = if subject.sizes.is_empty() { &[] } else { METHODS };
        planner.unreduced_offers(methods, |plan, planning| {
            Ok(plan(&subject, planning)?.into_iter().map(|counter| counter.cost()))
        })
    })?;
    let sizes = sizes.at_most(board.shorter_side());
    let others = if sizes.is_empty() { &[] } else { OTHER_REDUCTIONS };
    let tree = if stays_whole {
        Tree::unreduced(Core { board, sizes }, planner)?
    } else if let Some(tree) = planner.on_demand(others, |plan| plan(&board, sizes, planner))? {
        tree
    } else {
        reduce(board, sizes, is_trivial, planner)?
    };
    tree.explain(planner);
    Ok(tree)
}

pub(super) fn count_core(core: &Core, planner: &Planner) -> Result<Terms, Stop> {
    let holes = holes::of_dense(core, planner)?;
    let offers = offers(core, &holes, planner)?;
    planner.run_cheapest(|| core.to_string(), offers, |counter| counter.count(planner))
}

/// Every method's offers for a core, and for its `holes` if those are given.
pub(super) fn offers<'a>(
    core: &'a Core,
    holes: &'a Option<Core>,
    planner: &Planner,
) -> Result<Vec<Offer<Box<dyn Counter + 'a>>>, Stop> {
    let subject = Subject::new(&core.board, core.sizes);
    let holes = holes.as_ref().map(|holes| Subject::new(&holes.board, holes.sizes));
    let mut quickest_on_holes = f64::INFINITY;
    let ask = |plan: &PlanCount, planning: Planning<'_>| {
        let ask_for = |subject, rival: f64| {
            plan(subject, Planning { rival: rival.min(planning.rival), ..planning })
        };
        let mut counters: Counters<'a> = Vec::new();
        if let Some(holes) = &holes {
            for counter in ask_for(holes, quickest_on_holes)? {
                quickest_on_holes = quickest_on_holes.min(counter.cost().nanoseconds);
                counters.push(Box::new(OnHoles { counter, core }));
            }
        }
        let rival = counters.iter().map(|c| c.cost().nanoseconds).fold(f64::INFINITY, f64::min);
        let counters = ask_for(&subject, rival)?.into_iter().chain(counters);
        Ok(counters.map(|counter| (counter.cost(), counter)))
    };
    planner.offers(METHODS, |_| is_trivial(&core.board, core.sizes), ask)
}
