//! For each square, the number of placements that use it.
//!
//! Idea: the search that counts a component also adds each placement to the tallies of its squares.
//! Where there are several components, each is searched once for each number of queens that it may
//! hold, and its tallies are weighted by the ways in which the others hold the rest.
//!
//! Sound because components are independent. The cost is one to three counts for each search.

use dashu_int::UBig;

use super::job::Job;
use super::methods;
use super::parts::{self, Part};
use crate::base::budget::{Buffer, Charge, Meter, Table};
use crate::base::number::sizes::Sizes;
use crate::base::number::terms::Terms;
use crate::engine::{Odds, Planner, ShareIndex};
use crate::puzzles::queens::model::{QueenBoard, copy};
use crate::{Cell, Rooks, Stop};

const WORK_PER_SQUARE: u64 = 50;

/// A component that has been searched.
struct Tallied {
    part: Part,
    counts: Terms,
    /// For each size but zero, the placements that use each square.
    uses: Vec<(usize, Table<u128>)>,
}

pub(crate) fn odds(puzzle: &Rooks, planner: &Planner) -> Result<Odds, Stop> {
    let (size, k) = ((puzzle.rows(), puzzle.columns()), puzzle.k);
    let board = QueenBoard::new(&puzzle.usable, planner)?;
    let Some((parts, sizes)) = parts::split(board, Sizes::only(k), planner)? else {
        return Ok(Odds::none(size));
    };
    let parts =
        parts.into_iter().map(|part| tally(part, planner)).collect::<Result<Vec<_>, _>>()?;
    let total = product(&parts, sizes, planner)?.get(k);
    let mut cells = Cells { uses: planner.buffer(), digits: 0, charge: planner.charge(0)? };
    weigh(&parts, &Terms::from_pairs([(k, UBig::ONE)]), &mut cells, planner)?;
    let uses = cells.uses.iter_mut().map(|(cell, count)| (*cell, std::mem::take(count)));
    Ok(Odds::from_counts(size, total, uses))
}

fn tally(part: Part, planner: &Planner) -> Result<Tallied, Stop> {
    let (QueenBoard { shape, squares }, mut uses) = (&part.board, Vec::new());
    let counts = Terms::try_from_fn(part.sizes, |k| {
        if k == 0 {
            return Ok(UBig::ONE);
        }
        let board =
            QueenBoard { shape: *shape, squares: copy(squares, &mut planner.ticker(), planner)? };
        let job = Job::new(board, Sizes::only(k), ShareIndex::WHOLE, planner.variant(), planner)?;
        let (mut offers, quickest) = methods::offers(&job, planner)?;
        offers.iter_mut().for_each(|offer| offer.cost = offer.plan.odds_cost);
        let subject = || format!("the odds of {k} queens on {} x {}", shape.rows, shape.columns);
        let (count, tallies) = planner.run_cheapest(subject, offers, |plan| {
            job.tally(&job.cut(quickest, planner)?, &plan, planner)
        })?;
        uses.push((k, tallies));
        Ok(count.into())
    })?;
    Ok(Tallied { part, counts, uses })
}

fn product(parts: &[Tallied], sizes: Sizes, meter: &Meter) -> Result<Terms, Stop> {
    Terms::product(parts.iter().map(|part| part.counts.clone()).collect(), sizes, meter)
}

/// The result so far.
struct Cells {
    uses: Buffer<(Cell, UBig)>,
    /// The bytes of the counts' digits.
    digits: usize,
    charge: Charge,
}

/// Adds the squares of some `parts`, given the weight of each number of queens on them all.
fn weigh(parts: &[Tallied], weights: &Terms, cells: &mut Cells, meter: &Meter) -> Result<(), Stop> {
    let [Tallied { part, uses, .. }] = parts else {
        let Some((most, _)) = weights.iter().last().filter(|_| !parts.is_empty()) else {
            return Ok(());
        };
        let (first, second) = parts.split_at(parts.len() / 2);
        for (half, other) in [(first, second), (second, first)] {
            let other = product(other, Sizes::ALL.at_most(most), meter)?;
            let (low, high) = half.iter().fold((0, 0), |(low, high), tallied| {
                (low + tallied.part.sizes.low, high + tallied.part.sizes.high)
            });
            let weights = weights.weights_beside(&other, Sizes::between(low, high), meter)?;
            let _weights = meter.charge(weights.bytes())?;
            weigh(half, &weights, cells, meter)?;
        }
        return Ok(());
    };
    let (corner, mut ticker) = (part.corner.cell(), meter.ticker());
    for (number, square) in part.board.squares.iter().enumerate() {
        let weighted = |(k, uses): &(usize, Table<u128>)| Some(weights.stored(*k)? * uses[number]);
        let count: UBig = uses.iter().filter_map(weighted).sum();
        ticker.tick((WORK_PER_SQUARE + count.as_words().len() as u64) * (1 + uses.len() as u64))?;
        cells.digits += size_of_val(count.as_words());
        cells.charge.resize(cells.digits)?;
        let Cell { row, column } = square.cell();
        cells.uses.push((Cell::new(corner.row + row, corner.column + column), count))?;
    }
    Ok(())
}
