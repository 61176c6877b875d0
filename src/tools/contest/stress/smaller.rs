//! Cases that are one step simpler than a given one, and still within the judge's limits.

use crate::base::grid::BitGrid;
use crate::puzzles::jigsaw::{Edge, Shape, Side};
use crate::tools::generate::limits;
use crate::{Budget, Case, Cell, Jigsaw, Maze, Puzzle, PuzzleKind, Rooks, Stop};

/// T or k plus the open cells. Among cases of one size, less is easier to follow by hand.
pub(super) fn detail(case: &Case) -> usize {
    match case {
        Case::Jigsaw(_) => 0,
        Case::Maze(maze) => maze.steps + maze.floor.count_ones(),
        Case::Rooks(rooks) => rooks.k + rooks.usable.count_ones(),
    }
}

pub(super) fn variations(case: &Case, budget: &Budget) -> Result<Vec<Case>, Stop> {
    Ok(match case {
        Case::Jigsaw(heap) => of_jigsaw(heap, budget)?.into_iter().map(Case::Jigsaw).collect(),
        Case::Maze(maze) => of_maze(maze).into_iter().map(Case::Maze).collect(),
        Case::Rooks(rooks) => of_rooks(rooks).into_iter().map(Case::Rooks).collect(),
    })
}

/// A row and a column to take out. `usize::MAX` stands for none.
#[derive(Clone, Copy)]
struct RemovedLines(Cell);

impl RemovedLines {
    /// Each row alone, and each column alone.
    fn single(rows: usize, columns: usize) -> impl Iterator<Item = RemovedLines> {
        let each_row = (0..rows).map(|row| Cell::new(row, usize::MAX));
        each_row.chain((0..columns).map(|column| Cell::new(usize::MAX, column))).map(RemovedLines)
    }

    fn size_left(self, rows: usize, columns: usize) -> (usize, usize) {
        (rows - usize::from(self.0.row < rows), columns - usize::from(self.0.column < columns))
    }

    /// Where a cell of what is left was before.
    fn origin(self, row: usize, column: usize) -> Cell {
        Cell::new(
            row + usize::from(row >= self.0.row),
            column + usize::from(column >= self.0.column),
        )
    }

    fn take_from(self, grid: &BitGrid) -> BitGrid {
        let (rows, columns) = self.size_left(grid.rows(), grid.columns());
        BitGrid::from_fn(rows, columns, |row, column| {
            let origin = self.origin(row, column);
            grid.get(origin.row, origin.column)
        })
    }
}

fn set_cells(grid: &BitGrid) -> impl Iterator<Item = Cell> {
    (0..grid.rows()).flat_map(|row| grid.ones_in_row(row).map(move |column| Cell::new(row, column)))
}

fn cleared(grid: &BitGrid, cell: Cell) -> BitGrid {
    let mut grid = grid.clone();
    grid.set(cell.row, cell.column, false);
    grid
}

fn of_maze(maze: &Maze) -> Vec<Maze> {
    let mut mazes = Vec::new();
    let mut add = |other: Maze, steps_saved: &[usize]| {
        let is_valid = limits::allows_size(PuzzleKind::Maze, other.rows(), other.columns())
            && other.start != other.door
            && other.is_floor(other.start)
            && other.is_floor(other.door);
        let possible = steps_saved.iter().filter(|&&saved| is_valid && saved < maze.steps);
        mazes.extend(possible.map(|saved| other.clone().with_steps(maze.steps - saved)));
    };
    add(maze.clone(), &[1, 2, maze.steps / 4 * 2]);
    for lines in RemovedLines::single(maze.rows(), maze.columns()) {
        let RemovedLines(taken) = lines;
        let moved = |Cell { row, column }| {
            Cell::new(
                row - usize::from(row > taken.row),
                column - usize::from(column > taken.column),
            )
        };
        let (floor, start, door) =
            (lines.take_from(&maze.floor), moved(maze.start), moved(maze.door));
        add(Maze { floor, start, door, ..*maze }, &[0, 1, 2]);
    }
    for cell in set_cells(&maze.floor) {
        add(Maze { floor: cleared(&maze.floor, cell), ..*maze }, &[0]);
        if cell.distance(maze.start) == 1 {
            add(Maze { floor: cleared(&maze.floor, maze.start), start: cell, ..*maze }, &[1]);
        }
        if cell.distance(maze.door) == 1 {
            add(Maze { floor: cleared(&maze.floor, maze.door), door: cell, ..*maze }, &[1]);
        }
    }
    mazes
}

fn of_rooks(rooks: &Rooks) -> Vec<Rooks> {
    let side = rooks.rows();
    let crossings =
        (0..side * side).map(|index| RemovedLines(Cell::new(index / side, index % side)));
    let cropped = crossings.map(|lines| lines.take_from(&rooks.usable));
    let cropped = cropped.flat_map(|usable| [(usable.clone(), rooks.k - 1), (usable, rooks.k)]);
    let thinned = set_cells(&rooks.usable).map(|cell| (cleared(&rooks.usable, cell), rooks.k));
    let boards = cropped.chain(thinned).chain([(rooks.usable.clone(), rooks.k - 1)]);
    let valid = boards.filter(|(usable, k)| (1..=usable.rows()).contains(k));
    valid.map(|(usable, k)| Rooks::from_grid(usable, k).with_piece(rooks.piece)).collect()
}

/// Lays the pieces out, as a solution or else by their flats alone, and removes a row or a column.
fn of_jigsaw(heap: &Jigsaw, budget: &Budget) -> Result<Vec<Jigsaw>, Stop> {
    let laid: Vec<Shape> = match heap.solve(budget)?.solution() {
        Some(assembly) => assembly.pieces().iter().map(|&piece| heap.pieces[piece]).collect(),
        None => laid_by_flats(heap),
    };
    let without = |lines: RemovedLines| {
        let (rows, columns) = lines.size_left(heap.rows, heap.columns);
        let piece = |place: usize| {
            let Cell { row, column } = lines.origin(place / columns, place % columns);
            let edges_at = |row: usize, column: usize| {
                Side::ALL.map(|side| laid[row * heap.columns + column].edge(side))
            };
            // The piece after the gap takes over the edge that faced the one before it, and the new
            // last piece of a line takes over the border.
            let mut edges = edges_at(row, column);
            let (gap, last) = (lines.0, Cell::new(heap.rows - 1, heap.columns - 1));
            for (applies, side, from) in [
                (row.checked_sub(1) == Some(gap.row), Side::Top, (gap.row, column)),
                (column.checked_sub(1) == Some(gap.column), Side::Left, (row, gap.column)),
                (gap.row == last.row && row + 1 == last.row, Side::Bottom, (gap.row, column)),
                (
                    gap.column == last.column && column + 1 == last.column,
                    Side::Right,
                    (row, gap.column),
                ),
            ] {
                if applies {
                    edges[side as usize] = edges_at(from.0, from.1)[side as usize];
                }
            }
            Shape::new(edges)
        };
        Jigsaw { rows, columns, pieces: (0..rows * columns).map(piece).collect(), turning: false }
    };
    let heaps = RemovedLines::single(heap.rows, heap.columns).map(without);
    Ok(heaps.filter(|heap| !heap.pieces.is_empty()).collect())
}

fn laid_by_flats(heap: &Jigsaw) -> Vec<Shape> {
    let mut spare = heap.pieces.clone();
    let lay = |place: usize| {
        let (row, column) = (place / heap.columns, place % heap.columns);
        let border = [row == 0, column + 1 == heap.columns, row + 1 == heap.rows, column == 0];
        let suits = |piece: &Shape| Side::ALL.map(|side| piece.edge(side) == Edge::Flat) == border;
        spare.remove(spare.iter().position(suits).unwrap_or(0))
    };
    (0..heap.pieces.len()).map(lay).collect()
}
