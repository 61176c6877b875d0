//! `queen-search` as a counting method. [`QueenSearch`] has the idea, and applies to every board.

use super::estimate::CostModel;
use super::job::{Job, TaskCounter, TaskPlan, TaskTallier};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::engine::{Cost, Planning, Variant};
use crate::puzzles::queens::model::{QueenBoard, Square};
use crate::puzzles::queens::search::{QUEENS_BY_FORMULA, QueenSearch};

const COST_MODEL: CostModel = CostModel {
    node_nanoseconds: 40.0,
    square_nanoseconds: 14.0,
    row_nanoseconds: 0.0,
    candidate_row_nanoseconds: 0.0,
    queens_not_placed: QUEENS_BY_FORMULA,
    branches_on_scarcest_line: true,
};
/// It seldom beats another method, so only this fraction of that one's time counts as at stake.
const FRACTION_OF_RIVAL_AT_STAKE: f64 = 0.25;
/// The task list and the running task each hold the squares.
const COPIES_OF_THE_BOARD: f64 = 2.0;
/// The time of all odds, in counts.
const COUNTS_PER_ODDS: f64 = 1.3;

pub(super) fn plan(job: &Job, planning: Planning) -> Result<Option<TaskPlan>, Stop> {
    let at_stake = planning.rival * FRACTION_OF_RIVAL_AT_STAKE;
    let nanoseconds = job.estimate(&COST_MODEL, at_stake, planning.meter)?;
    let bytes = COPIES_OF_THE_BOARD * size_of_val(&job.board.squares[..]) as f64;
    Ok(Some(TaskPlan {
        cost: Cost { nanoseconds, bytes },
        tree_nanoseconds: nanoseconds,
        new_counter,
        odds_cost: Cost { nanoseconds: nanoseconds * COUNTS_PER_ODDS, bytes },
        new_tallier,
    }))
}

fn new_counter(_: &Job, variant: Variant, meter: &Meter) -> Result<TaskCounter, Stop> {
    let meter = meter.clone();
    Ok(Box::new(move |board, sizes, counts| {
        let board = if variant == Variant::Alternative { half_turned(board) } else { board };
        QueenSearch::new(board, sizes, &meter)?.count(counts)
    }))
}

fn new_tallier(_: &Job, meter: &Meter) -> Result<TaskTallier, Stop> {
    let meter = meter.clone();
    Ok(Box::new(move |board, k, uses| QueenSearch::new(board, Sizes::only(k), &meter)?.tally(uses)))
}

/// The board rotated by 180 degrees, on which the search breaks its ties the other way.
fn half_turned(mut board: QueenBoard) -> QueenBoard {
    let (rows, columns) = (board.shape.rows as u32, board.shape.columns as u32);
    for square in board.squares.iter_mut() {
        *square = Square { row: rows - 1 - square.row, column: columns - 1 - square.column };
    }
    board
}
