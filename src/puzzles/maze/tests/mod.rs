//! Seeded mazes and the brute force that every method is compared with.

mod deciding;
mod listing;
mod ranges;
mod reasons;
mod rules;
mod sizes;

use std::collections::BTreeSet;

use super::Maze;
use crate::Cell;
use crate::base::grid::BitGrid;
use crate::base::random::Rng;

const BITBOARD: &str = "bitboard";
const FLIPS: &str = "flips";
const COVER: &str = "cover";
const SWEEP: &str = "sweep";
const BACKTRACK: &str = "backtrack";

/// A maze with the start and the door anywhere, and `T = 0`. It has at least two cells.
pub(super) fn scattered(rng: &mut Rng, rows: usize, columns: usize, wall_percent: usize) -> Maze {
    let floor = BitGrid::from_fn(rows, columns, |_, _| !rng.percent(wall_percent));
    with_ends_anywhere(rng, floor)
}

/// A drawn maze with loops, whose junctions lie on even cells.
pub(super) fn braided(rng: &mut Rng, rows: usize, columns: usize, wall_percent: usize) -> Maze {
    let floor = BitGrid::from_fn(rows, columns, |row, column| match row % 2 + column % 2 {
        0 => true,
        1 => !rng.percent(wall_percent),
        _ => false,
    });
    with_ends_anywhere(rng, floor)
}

fn with_ends_anywhere(rng: &mut Rng, mut floor: BitGrid) -> Maze {
    let (cells, columns) = (floor.rows() * floor.columns(), floor.columns());
    let first = rng.below(cells);
    let second = (first + rng.between(1, cells - 1)) % cells;
    let [start, door] = [first, second].map(|index| Cell::new(index / columns, index % columns));
    [start, door].into_iter().for_each(|cell| floor.set(cell.row, cell.column, true));
    Maze::from_grid(floor, start, door, 0)
}

/// A maze of any shape, from single rows to drawn mazes, that brute force finishes at once.
pub(super) fn small(rng: &mut Rng) -> Maze {
    let (rows, columns, walls) = match rng.below(6) {
        0 => (1, rng.between(2, 70), rng.below(3)),
        1 => (rng.between(2, 9), rng.between(1, 3), rng.below(20)),
        2 => (rng.between(2, 5), rng.between(2, 5), rng.below(15)),
        3 => (6, 6, rng.between(15, 35)),
        4 => (rng.between(6, 8), rng.between(7, 9), rng.between(35, 42)),
        _ => return braided(rng, 7, 9, 15),
    };
    scattered(rng, rows, columns, walls)
}

/// Calls `visit` with every path from the start to the door, of any length.
pub(super) fn for_each_path(maze: &Maze, visit: &mut impl FnMut(&[Cell])) {
    fn extend(maze: &Maze, path: &mut Vec<Cell>, visit: &mut impl FnMut(&[Cell])) {
        let Cell { row, column } = path[path.len() - 1];
        if Cell::new(row, column) == maze.door {
            return visit(path);
        }
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (row, column) in [(up, column), (row, left), (row, column + 1), (row + 1, column)] {
            let next = Cell::new(row, column);
            if maze.is_floor(next) && !path.contains(&next) {
                path.push(next);
                extend(maze, path, visit);
                path.pop();
            }
        }
    }
    extend(maze, &mut vec![maze.start], visit);
}

pub(super) fn lengths(maze: &Maze) -> BTreeSet<usize> {
    let mut lengths = BTreeSet::new();
    for_each_path(maze, &mut |path| _ = lengths.insert(path.len() - 1));
    lengths
}
