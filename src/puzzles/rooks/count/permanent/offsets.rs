//! The search for offsets that leave few terms without a zero factor.
//!
//! A column vanishes most often at half its cells. But the column sums rise and fall together, so
//! offsets that are spread out kill more terms between them. Simulated annealing finds the spread
//! on the model of [`survival`](super::survival). Any offsets give the right sum; poor ones only
//! cost time.

use super::survival::SurvivalModel;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::random::Rng;

/// How far from half a column's cells its offset may lie.
const REACH: usize = 8;
/// At first a move may leave this much more of the terms alive. It falls to nothing.
const FIRST_TEMPERATURE: f32 = 0.04;
const MOVE_NANOSECONDS: f64 = 150.0;
const FEWEST_MOVES_PER_COLUMN: usize = 4;
const MOST_MOVES_PER_COLUMN: usize = 1000;

/// Half of each column's cells.
pub(super) fn central(board: &BitGrid, meter: &Meter) -> Result<Vec<usize>, Stop> {
    let mut degrees = vec![0; board.columns()];
    let mut ticker = meter.ticker();
    for row in 0..board.rows() {
        ticker.tick(board.columns() as u64)?;
        board.ones_in_row(row).for_each(|column| degrees[column] += 1);
    }
    Ok(degrees.into_iter().map(|degree: usize| degree / 2).collect())
}

/// Searches for about `effort` nanoseconds. No offset exceeds its column's number of cells.
pub(super) fn search(
    board: &BitGrid,
    low_rows: &[usize],
    effort: f64,
    rng: &mut Rng,
    meter: &Meter,
) -> Result<Vec<usize>, Stop> {
    let n = board.rows();
    let columns = board.transposed();
    let degrees: Vec<usize> = (0..n).map(|column| columns.ones_in_row(column).count()).collect();
    let mut offsets: Vec<usize> =
        degrees.iter().map(|degree| (degree + rng.below(2)) / 2).collect();
    let mut model = SurvivalModel::new(&columns, &degrees);
    for (column, &offset) in offsets.iter().enumerate() {
        let effect = model.effect(degrees[column], offset);
        model.set(column, effect);
    }
    // A column that misses the low rows prunes the tree, which it does best from the centre.
    let reach = |column| if low_rows.iter().any(|&row| board.get(row, column)) { REACH } else { 0 };
    let reaches: Vec<usize> = (0..n).map(reach).collect();

    let moves = ((effort / MOVE_NANOSECONDS) as usize)
        .clamp(n * FEWEST_MOVES_PER_COLUMN, n * MOST_MOVES_PER_COLUMN);
    let mut ticker = meter.ticker();
    for step in 0..moves {
        ticker.tick(MOVE_NANOSECONDS as u64)?;
        let column = step % n;
        let (degree, old) = (degrees[column], offsets[column]);
        // A step down or up, or over to the other side of the centre.
        let new = [old.saturating_sub(1), degree.min(old + 1), degree - old][rng.below(3)];
        if new == old || (2 * new).abs_diff(degree) > 2 * reaches[column] + 1 {
            continue;
        }
        let effect = model.effect(degree, new);
        let temperature = FIRST_TEMPERATURE * (moves - step) as f32 / moves as f32;
        if model.survival_ratio(column, &effect) < 1.0 + temperature * rng.below(100) as f32 / 100.0
        {
            offsets[column] = new;
            model.set(column, effect);
        }
    }
    Ok(offsets)
}
