//! The odds of every gift: each block's uses, times the counts of the other blocks.

use dashu_int::UBig;

use super::count::{Goal, METHODS, is_unbeatable};
use super::reduce::reduce;
use crate::engine::{Odds, Planner};
use crate::{Rooks, Stop};

pub(super) fn odds(puzzle: &Rooks, planner: &Planner) -> Result<Odds, Stop> {
    let size = (puzzle.rows(), puzzle.columns());
    let Ok(mut reduced) = reduce(puzzle, planner)? else { return Ok(Odds::none(size)) };
    reduced.blocks.sort_by_key(|block| block.people());
    let (mut total, mut parts) = (UBig::ONE, Vec::new());
    for block in &reduced.blocks {
        let offers = planner
            .offers(METHODS, is_unbeatable, |plan, planning| plan(block, Goal::Uses, planning))?;
        let (count, uses) =
            planner.run_cheapest(|| block.describe(), offers, |counter| counter.uses(planner))?;
        if count.is_zero() {
            return Ok(Odds::none(size));
        }
        total *= &count;
        parts.push((block, count, uses));
    }
    // Under no-mutual the blocks hold the forced gifts too, so those are told apart by their rows.
    let mut is_in_block = vec![false; size.0];
    let mut cells = Vec::new();
    for (block, count, uses) in parts {
        planner.poll()?;
        let others = &total / count;
        for ((giver, receiver), uses) in uses {
            let cell = block.cell(giver, receiver);
            is_in_block[cell.row] = true;
            cells.push((cell, uses * &others));
        }
    }
    let forced = reduced.forced.iter().filter(|gift| !is_in_block[gift.row]);
    cells.extend(forced.map(|&gift| (gift, total.clone())));
    Ok(Odds::from_counts(size, total, cells))
}
