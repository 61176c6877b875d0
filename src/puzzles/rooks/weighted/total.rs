//! The steps to a total weight: reduce the board, run the cheapest method on each core, and combine.

use super::choice;
use super::methods::TOTALS;
use super::question::Weighted;
use super::reduce::Reduction;
use super::series::Series;
use super::subject::{Core, Goal, Subject};
use super::value::Amount;
use crate::Stop;
use crate::base::number::terms::Sizes;
use crate::engine::{Planner, Question, Tally, Variant};
use crate::puzzles::rooks::count::count_board;
use crate::puzzles::rooks::subboard::Subboard;

pub(crate) fn count(
    puzzle: Weighted<'_>,
    question: Question,
    planner: &Planner,
) -> Result<Tally, Stop> {
    let Some(sizes) = puzzle.sizes(question, planner)? else {
        return puzzle.without_placements(question);
    };
    let reduction = reduce(puzzle, sizes, planner)?;
    let totals = reduction.evaluate(|_, core| of_core(core, planner), planner)?;
    let finish = |(size, total): (_, Amount)| Ok((size, total.into_total(puzzle.weights.kind)?));
    let totals = answers(puzzle, question, sizes, &totals).into_iter().map(finish);
    let mut totals = totals.collect::<Result<Vec<_>, Stop>>()?;
    Ok(match question {
        Question::All => Tally::WeightsBySize(totals),
        _ => Tally::Weight { total: totals.swap_remove(0).1, is_solvable: true },
    })
}

/// The totals that the `question` asks for, with the placed pieces. A single one has size 0.
pub(super) fn answers(
    puzzle: Weighted<'_>,
    question: Question,
    sizes: Sizes,
    totals: &Series,
) -> Vec<(usize, Amount)> {
    let placed = puzzle.placed_weight();
    let totals = sizes.iter().map(|k| (k + puzzle.placed.len(), totals.get(k).times(&placed)));
    match question {
        Question::All => totals.collect(),
        _ => vec![(0, totals.fold(Amount::ZERO, |sum, (_, total)| sum.plus(&total)))],
    }
}

/// The board's reductions, unless the planner wants it weighed whole.
pub(super) fn reduce(
    Weighted { usable, weights, .. }: Weighted<'_>,
    sizes: Sizes,
    planner: &Planner,
) -> Result<Reduction, Stop> {
    let mut board = match planner.variant() {
        Variant::Usual => Subboard::whole(usable, planner)?,
        Variant::Alternative => Subboard::scrambled(usable, planner)?,
    };
    let mut whole = None;
    let stays_whole = planner.skips_reductions(|| {
        board.trim(planner)?;
        let core = Core::new(board.without([None; 2], planner)?, weights, sizes, planner)?;
        let subject = Subject::new(whole.insert(core), Goal::Totals);
        let methods = if sizes.high == 0 { &[] } else { TOTALS };
        planner.unreduced_offers(methods, |plan, planning| {
            Ok(plan(&subject, planning)?.map(|(cost, _)| cost))
        })
    })?;
    match whole.filter(|_| stays_whole) {
        Some(core) => Ok(Reduction::none(core)),
        None => Reduction::new(&board, weights, sizes, planner),
    }
}

/// Whether a core's totals follow without any of the methods for weights.
pub(super) fn is_simple(core: &Core) -> bool {
    core.sizes.high <= 1 || is_uniform(core)
}

fn is_uniform(core: &Core) -> bool {
    core.weights.entries.windows(2).all(|pair| pair[0].1 == pair[1].1)
}

/// The total weight for each of a core's sizes.
pub(super) fn of_core(core: &Core, planner: &Planner) -> Result<Vec<Amount>, Stop> {
    let Core { board, weights, sizes, .. } = core;
    if !is_simple(core) {
        return choice::run(core, Goal::Totals, planner);
    }
    if sizes.high <= 1 {
        let sum = weights.values().fold(Amount::ZERO, |sum, weight| sum.plus(&weight.into()));
        return Ok([Amount::ONE, sum][sizes.iter()].to_vec());
    }
    // All placements of a size weigh the same, so they are only counted.
    let counts = count_board(board.without([None; 2], planner)?, *sizes, planner)?;
    let (weight, mut power, mut totals) =
        (Amount::from(&weights.entries[0].1), Amount::ONE, Vec::new());
    for size in 0..=sizes.high {
        planner.poll()?;
        totals.extend((size >= sizes.low).then(|| Amount::whole(counts.get(size)).times(&power)));
        power = power.times(&weight);
    }
    Ok(totals)
}
