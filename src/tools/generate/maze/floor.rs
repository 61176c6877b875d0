//! A maze's floor inside a ring of walls, so that every cell has four neighbours.

use crate::base::grid::BitGrid;
use crate::{Cell, Maze};

pub(super) const UNREACHED: u32 = u32::MAX;

/// The steps of a shortest path, or more than any path has if the door is cut off.
pub(crate) fn distance_to_door(maze: &Maze) -> usize {
    let board = PaddedFloor::of(maze);
    board.distances(board.place(maze.start))[board.place(maze.door)] as usize
}

/// Whether the door is in reach, the parity fits, and the start is joined to more cells than T.
pub(super) fn passes_cheap_checks(maze: &Maze) -> bool {
    let board = PaddedFloor::of(maze);
    let distances = board.distances(board.place(maze.start));
    let reached = distances.iter().filter(|&&distance| distance != UNREACHED).count();
    maze.parity_fits()
        && maze.steps < reached
        && distances[board.place(maze.door)] as usize <= maze.steps
}

/// A place is an index into `open`.
#[derive(Clone)]
pub(crate) struct PaddedFloor {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(crate) open: Vec<bool>,
}

impl PaddedFloor {
    pub(super) fn from_fn(
        rows: usize,
        columns: usize,
        mut is_open: impl FnMut(Cell) -> bool,
    ) -> PaddedFloor {
        let mut board =
            PaddedFloor { rows, columns, open: vec![false; (rows + 2) * (columns + 2)] };
        for cell in (0..rows).flat_map(|row| (0..columns).map(move |column| Cell::new(row, column)))
        {
            let place = board.place(cell);
            board.open[place] = is_open(cell);
        }
        board
    }

    pub(crate) fn of(maze: &Maze) -> PaddedFloor {
        PaddedFloor::from_fn(maze.rows(), maze.columns(), |cell| maze.is_floor(cell))
    }

    /// A board of the same size on which only `places` are open.
    pub(super) fn with_only(&self, places: &[usize]) -> PaddedFloor {
        let mut open = vec![false; self.open.len()];
        places.iter().for_each(|&place| open[place] = true);
        PaddedFloor { open, ..*self }
    }

    #[inline]
    pub(crate) fn place(&self, cell: Cell) -> usize {
        (cell.row + 1) * (self.columns + 2) + cell.column + 1
    }

    #[inline]
    pub(crate) fn cell(&self, place: usize) -> Cell {
        Cell::new(place / (self.columns + 2) - 1, place % (self.columns + 2) - 1)
    }

    /// Up, right, down and left.
    #[inline]
    pub(crate) fn neighbours(&self, place: usize) -> [usize; 4] {
        let stride = self.columns + 2;
        [place - stride, place + 1, place + stride, place - 1]
    }

    #[inline]
    pub(super) fn open_neighbours(&self, place: usize) -> impl Iterator<Item = usize> + '_ {
        self.neighbours(place).into_iter().filter(|&next| self.open[next])
    }

    pub(super) fn open_places(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.open.len()).filter(|&place| self.open[place])
    }

    /// The steps from `source` to each place, or [`UNREACHED`].
    pub(super) fn distances(&self, source: usize) -> Vec<u32> {
        let mut distances = vec![UNREACHED; self.open.len()];
        self.flood(source, &mut distances, &mut Vec::new());
        distances
    }

    /// Breadth-first search that reuses its tables. `reached` lists the places with a distance.
    pub(super) fn flood(&self, source: usize, distances: &mut [u32], reached: &mut Vec<usize>) {
        reached.drain(..).for_each(|place| distances[place] = UNREACHED);
        distances[source] = 0;
        reached.push(source);
        let mut done = 0;
        while let Some(&here) = reached.get(done) {
            done += 1;
            for next in self.open_neighbours(here) {
                if distances[next] == UNREACHED {
                    distances[next] = distances[here] + 1;
                    reached.push(next);
                }
            }
        }
    }

    /// The maze on this floor. Its start and door are floor in any case.
    pub(super) fn maze(&self, start: Cell, door: Cell, steps: usize) -> Maze {
        let floor = BitGrid::from_fn(self.rows, self.columns, |row, column| {
            let cell = Cell::new(row, column);
            self.open[self.place(cell)] || cell == start || cell == door
        });
        Maze::from_grid(floor, start, door, steps)
    }

    /// The maze that `path` solves.
    pub(super) fn maze_of_path(&self, path: &[usize]) -> Maze {
        let steps = path.len() - 1;
        self.maze(self.cell(path[0]), self.cell(path[steps]), steps)
    }
}
