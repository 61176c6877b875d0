//! A maze and its text.

use std::fmt;

use crate::base::grid::{self, BitGrid};
use crate::{Cell, InvalidPuzzle};

/// Is there a path of exactly T steps from the start to the door that enters no cell twice?
///
/// A solution lists the path's cells from `S` to `D`. A maze prints as one case of a judge file.
///
/// ```
/// use gridwit::{Budget, Maze, Puzzle};
///
/// let maze = Maze::new(["S..D", "...."], 7)?;
/// let answer = maze.solve(&Budget::new())?;
/// assert_eq!(answer.solution().map(Vec::len), Some(8));
///
/// let answer = maze.with_steps(6).solve(&Budget::new())?;
/// assert_eq!(answer.reason().map(|reason| reason.kind()), Some("parity"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    /// Every cell but the walls, so the start and the door too. They are two different cells.
    pub(crate) floor: BitGrid,
    pub(crate) start: Cell,
    pub(crate) door: Cell,
    /// Any number at all: arithmetic on it must not overflow.
    pub(crate) steps: usize,
}

impl Maze {
    /// A maze from rows of `.` (floor), `X` (wall), one `S` (start) and one `D` (door).
    pub fn new(
        rows: impl IntoIterator<Item: AsRef<str>>,
        steps: usize,
    ) -> Result<Maze, InvalidPuzzle> {
        let (mut starts, mut doors) = (Vec::new(), Vec::new());
        let floor = grid::from_text(rows, "one of . X S D", |cell, mark| {
            match mark.to_ascii_uppercase() {
                'S' => starts.push(cell),
                'D' => doors.push(cell),
                'X' => return Some(false),
                '.' => {}
                _ => return None,
            }
            Some(true)
        })?;
        let only = |cells: &[Cell], mark: char| match cells {
            [cell] => Ok(*cell),
            [] => Err(InvalidPuzzle(format!("the maze has no {mark}"))),
            [_, second, ..] => Err(InvalidPuzzle(format!("{second} holds a second {mark}"))),
        };
        Ok(Maze { floor, start: only(&starts, 'S')?, door: only(&doors, 'D')?, steps })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.floor.rows()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.floor.columns()
    }

    /// T, the length of the path that is asked for.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The cell marked `S`.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The cell marked `D`.
    pub fn door(&self) -> Cell {
        self.door
    }

    /// Whether a path may use the cell: it is on the board and no wall.
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.floor.get(cell.row, cell.column)
    }

    /// The same maze with another T.
    #[must_use]
    pub fn with_steps(self, steps: usize) -> Maze {
        Maze { steps, ..self }
    }

    /// Transposed, and with start and door swapped: the same paths, but met in another order.
    pub(crate) fn mirrored(&self) -> Maze {
        let [start, door] = [self.door, self.start].map(|cell| Cell::new(cell.column, cell.row));
        Maze { floor: self.floor.transposed(), start, door, steps: self.steps }
    }

    /// Whether T is odd exactly if the start and the door differ in colour on a chessboard.
    #[inline]
    pub(crate) fn parity_fits(&self) -> bool {
        self.start.distance(self.door) % 2 == self.steps % 2
    }

    /// The character that stands for a cell.
    pub(crate) fn mark(&self, cell: Cell) -> char {
        match cell {
            _ if cell == self.start => 'S',
            _ if cell == self.door => 'D',
            _ if self.is_floor(cell) => '.',
            _ => 'X',
        }
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {} {}", self.rows(), self.columns(), self.steps)?;
        grid::write_text(f, &self.floor, |cell| self.mark(cell))
    }
}
