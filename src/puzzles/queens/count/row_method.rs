//! `queen-rows` as a method. [`rows`](super::rows) has the idea.

use super::estimate::CostModel;
use super::job::{Job, TaskCounter, TaskPlan, TaskTallier};
use super::row_uses::RowTallier;
use super::rows::{FIELDS, MOST_COLUMNS, MOST_ROWS, RowCounter, bytes, fields_to_record, orient};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::vector::widest;
use crate::engine::{Cost, Planning, Variant};
use crate::puzzles::queens::model::BoardShape;

/// Setting up the pools.
const SETUP_NANOSECONDS: f64 = 5e3;
const COST_MODEL: CostModel = CostModel {
    node_nanoseconds: 1.0,
    square_nanoseconds: 0.0,
    row_nanoseconds: 0.15,
    candidate_row_nanoseconds: 0.5,
    queens_not_placed: 1,
    branches_on_scarcest_line: false,
};
/// The time and the memory of all odds, in counts.
const COUNTS_PER_ODDS: f64 = 2.75;

pub(super) fn plan(job: &Job, planning: Planning) -> Result<Option<TaskPlan>, Stop> {
    let BoardShape { rows, columns } = job.board.shape;
    if rows.min(columns) > MOST_COLUMNS || rows.max(columns) > MOST_ROWS {
        return Ok(None);
    }
    let tree_nanoseconds = job.estimate(&COST_MODEL, planning.rival, planning.meter)?;
    let nanoseconds = tree_nanoseconds + SETUP_NANOSECONDS;
    let bytes = bytes::<FIELDS>(job.board.shape, job.sizes) as f64;
    Ok(Some(TaskPlan {
        cost: Cost { nanoseconds, bytes },
        tree_nanoseconds,
        new_counter,
        odds_cost: Cost {
            nanoseconds: nanoseconds * COUNTS_PER_ODDS,
            bytes: bytes * COUNTS_PER_ODDS,
        },
        new_tallier,
    }))
}

fn new_counter(job: &Job, variant: Variant, meter: &Meter) -> Result<TaskCounter, Stop> {
    let mut counter = RowCounter::<FIELDS>::new(job.board.shape, job.sizes, meter)?;
    Ok(Box::new(move |board, sizes, counts| {
        let rows = orient(board.shape, &board.squares, variant == Variant::Alternative);
        widest!(vector => counter.count_with(vector, &rows, sizes, counts, &mut ()))
    }))
}

/// A board of few rows needs fewer fields to tell them apart.
fn new_tallier(job: &Job, meter: &Meter) -> Result<TaskTallier, Stop> {
    const FEW_ROWS: usize = 16;
    fn with_fields<const F: usize>(job: &Job, meter: &Meter) -> Result<TaskTallier, Stop> {
        let mut tallier = RowTallier::<F>::new(job.board.shape, job.sizes, meter)?;
        Ok(Box::new(move |board, k, uses| {
            let rows = orient(board.shape, &board.squares, false);
            widest!(vector => tallier.tally_with(vector, &rows, k, uses))
        }))
    }
    match job.board.shape.rows.max(job.board.shape.columns) {
        ..=FEW_ROWS => with_fields::<{ fields_to_record(FEW_ROWS) }>(job, meter),
        _ => with_fields::<{ fields_to_record(MOST_ROWS) }>(job, meter),
    }
}
