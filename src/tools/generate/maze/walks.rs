//! Random paths on a board without walls.

use super::PaddedFloor;
use crate::Cell;
use crate::base::random::Rng;

/// Whether a path may run beside an earlier part of itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contact {
    Allowed,
    Avoided,
}

/// The deepest branch, of at most `steps` steps, of a random depth-first search. It takes linear
/// time, since no cell is entered twice.
pub(super) fn random_path(
    board: &PaddedFloor,
    steps: usize,
    contact: Contact,
    rng: &mut Rng,
) -> Vec<usize> {
    let start = board.place(Cell::new(rng.below(board.rows), rng.below(board.columns)));
    let mut fresh = board.clone();
    let mut on_path = board.with_only(&[start]);
    let mut came_from = vec![0_u32; board.open.len()];
    let (mut here, mut depth) = (start, 0);
    let (mut deepest, mut most_depth) = (start, 0);
    fresh.open[start] = false;
    while most_depth < steps {
        let mut ways = board.neighbours(here);
        rng.shuffle(&mut ways);
        let is_apart =
            |next| contact == Contact::Allowed || on_path.open_neighbours(next).count() == 1;
        match ways.into_iter().find(|&next| fresh.open[next] && is_apart(next)) {
            Some(next) => {
                (fresh.open[next], on_path.open[next], came_from[next]) =
                    (false, true, here as u32);
                (here, depth) = (next, depth + 1);
                if depth > most_depth {
                    (deepest, most_depth) = (here, depth);
                }
            }
            None if depth == 0 => break,
            None => {
                on_path.open[here] = false;
                (here, depth) = (came_from[here] as usize, depth - 1);
            }
        }
    }
    let back = std::iter::successors(Some(deepest), |&place| Some(came_from[place] as usize));
    back.take(most_depth + 1).collect()
}

/// To and fro along every `spacing`-th row.
pub(super) fn serpentine(board: &PaddedFloor, spacing: usize) -> Vec<usize> {
    let (rows, columns) = (board.rows, board.columns);
    let cells_in_row = |row: usize| {
        let goes_right = (row / spacing).is_multiple_of(2);
        // A row between two full ones holds only the cell that joins them.
        let skipped = if row.is_multiple_of(spacing) { 0 } else { columns - 1 };
        (skipped..columns)
            .map(move |nth| Cell::new(row, if goes_right { nth } else { columns - 1 - nth }))
    };
    (0..rows).flat_map(cells_in_row).map(|cell| board.place(cell)).collect()
}

/// A serpentine, randomised by backbite moves: an end joins a neighbour, and the loop that this
/// closes is opened on its other side. A move takes linear time, so a large board gets few.
pub(super) fn through_every_cell(board: &PaddedFloor, rng: &mut Rng) -> Vec<usize> {
    const MOVES_PER_CELL: usize = 20;
    const MOST_CELLS_MOVED: usize = 50_000_000;
    let mut path = serpentine(board, 1);
    for _ in 0..(path.len().saturating_mul(MOVES_PER_CELL)).min(MOST_CELLS_MOVED / path.len()) {
        if rng.percent(10) {
            path.reverse();
        }
        let joined = board.neighbours(path[0])[rng.below(4)];
        if let Some(index) = path.iter().position(|&place| place == joined) {
            path[..index].reverse();
        }
    }
    path
}

/// A random stretch of `path` with `steps` steps, if it is that long.
pub(super) fn stretch(path: &[usize], steps: usize, rng: &mut Rng) -> Option<Vec<usize>> {
    let first = rng.between(0, (path.len() - 1).checked_sub(steps)?);
    Some(path[first..=first + steps].to_vec())
}
