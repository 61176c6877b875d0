//! Mazes with few walls that provably have no path, so that a search must try everything.

use super::PaddedFloor;
use super::draws::{ends_for, most_steps, open_board};
use crate::tools::generate::draft::Draft;
use crate::{Cell, Maze};

/// Every step changes colour on a chessboard, and T would end on the wrong one.
pub(super) fn wrong_parity(draft: &mut Draft<'_>) -> Option<Maze> {
    let steps = nearly_every_cell(draft);
    let (start, door) = ends_for(steps % 2 + 1, draft.rows, draft.columns, draft.rng)?;
    Some(open_board(draft).maze(start, door, steps))
}

/// The parity fits, but T steps need more cells than the board has.
pub(super) fn too_few_cells(draft: &mut Draft<'_>) -> Option<Maze> {
    let steps = draft.fixed.unwrap_or_else(|| draft.rng.between(draft.cells(), most_steps(draft)));
    let (start, door) = ends_for(steps, draft.rows, draft.columns, draft.rng)?;
    (steps >= draft.cells()).then(|| open_board(draft).maze(start, door, steps))
}

/// A path alternates between the colours, and walls leave one of them a cell short.
pub(super) fn too_few_of_a_colour(draft: &mut Draft<'_>) -> Option<Maze> {
    let steps = nearly_every_cell(draft);
    let (start, door) = ends_for(steps, draft.rows, draft.columns, draft.rng)?;
    let mut board = open_board(draft);
    let (colour, needed) =
        if draft.rng.percent(50) { (0, steps / 2 + 1) } else { (1, steps.div_ceil(2)) };
    let has_colour = |cell: Cell| cell.distance(start) % 2 == colour;
    let may_be_wall = |cell: Cell| has_colour(cell) && cell != start && cell != door;
    let mut places: Vec<usize> =
        board.open_places().filter(|&place| may_be_wall(board.cell(place))).collect();
    draft.rng.shuffle(&mut places);
    let ends = usize::from(has_colour(start)) + usize::from(has_colour(door));
    let kept = needed.checked_sub(ends + 1)?;
    places.iter().skip(kept).for_each(|&place| board.open[place] = false);
    Some(board.maze(start, door, steps))
}

/// The start and the door share a corner room of at most T cells. Its wall has one gap, so a path
/// that left could not come back.
pub(super) fn small_room(draft: &mut Draft<'_>) -> Option<Maze> {
    const MOST_WALL_PERCENT: usize = 15;
    let (rows, columns, cells) = (draft.rows, draft.columns, draft.cells());
    let rng = &mut *draft.rng;
    let steps = draft.fixed.unwrap_or_else(|| rng.between(1, cells - 1));
    // For a large T only a small room leaves enough floor outside, so those are drawn often.
    let largest = if rng.percent(70) { steps } else { 3.min(steps) };
    let height = rng.between(1, rows.min(largest));
    let width = rng.between(1, columns.min(largest / height));
    if height * width < 2 {
        return None;
    }
    let (start, door) = ends_for(steps, height, width, rng)?;
    let gap = if height < rows && (width == columns || rng.percent(50)) {
        Cell::new(height, rng.below(width))
    } else {
        Cell::new(rng.below(height), width)
    };

    let (flips_rows, flips_columns) = (rng.percent(50), rng.percent(50));
    let mirrored = |Cell { row, column }| {
        let flip = |flips, index, lines| if flips { lines - 1 - index } else { index };
        Cell::new(flip(flips_rows, row, rows), flip(flips_columns, column, columns))
    };
    let affordable_percent = (50 * cells.saturating_sub(steps) as u64 / cells as u64) as usize;
    let walls = if rng.percent(25) { 0 } else { MOST_WALL_PERCENT.min(affordable_percent) };
    let board = PaddedFloor::from_fn(rows, columns, |cell| {
        let cell @ Cell { row, column } = mirrored(cell);
        let encloses = row == height && column < width || column == width && row < height;
        cell == gap || !encloses && !rng.percent(walls)
    });
    Some(board.maze(mirrored(start), mirrored(door), steps))
}

fn nearly_every_cell(draft: &mut Draft<'_>) -> usize {
    let cells = draft.cells();
    draft.fixed.unwrap_or_else(|| cells - draft.rng.between(1, cells / 8 + 1))
}
