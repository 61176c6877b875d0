//! The floors, ends and values of T that mazes are drawn from.

use super::PaddedFloor;
use crate::base::random::Rng;
use crate::tools::generate::draft::Draft;
use crate::tools::generate::limits;
use crate::{Cell, PuzzleKind};

const MOST_WALL_PERCENT: usize = 35;

/// The greatest T that is drawn.
pub(super) fn most_steps(draft: &Draft<'_>) -> usize {
    if limits::allows_size(PuzzleKind::Maze, draft.rows, draft.columns) {
        *limits::STEPS.end()
    } else {
        draft.cells() + draft.cells() / 3 + 1
    }
}

pub(super) fn open_board(draft: &Draft<'_>) -> PaddedFloor {
    PaddedFloor::from_fn(draft.rows, draft.columns, |_| true)
}

/// A floor with walls at random.
pub(super) fn scattered(draft: &mut Draft<'_>) -> PaddedFloor {
    let walls = draft.rng.between(0, MOST_WALL_PERCENT);
    PaddedFloor::from_fn(draft.rows, draft.columns, |_| !draft.rng.percent(walls))
}

/// Two different cells of a board that has them.
pub(super) fn two_cells(rows: usize, columns: usize, rng: &mut Rng) -> (Cell, Cell) {
    let cells = rows * columns;
    let first = rng.below(cells);
    let second = (first + rng.between(1, cells - 1)) % cells;
    (Cell::new(first / columns, first % columns), Cell::new(second / columns, second % columns))
}

/// Two cells whose distance has the parity of `steps`, if a few draws find them.
pub(super) fn ends_for(
    steps: usize,
    rows: usize,
    columns: usize,
    rng: &mut Rng,
) -> Option<(Cell, Cell)> {
    const DRAWS: usize = 16;
    let mut pairs = (0..DRAWS).map(|_| two_cells(rows, columns, rng));
    pairs.find(|(start, door)| start.distance(*door) % 2 == steps % 2)
}
