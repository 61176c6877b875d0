//! A maze and its text.

use std::fmt;
use std::ops::{Bound, RangeBounds, RangeInclusive};

use crate::base::grid::{self, BitGrid};
use crate::{Cell, InvalidPuzzle};

/// Is there a path of exactly T steps from the start to the door that enters no cell twice?
///
/// A solution lists the path's cells from `S` to `D`. A maze prints as one case of a judge file.
/// Such a file cannot hold a [range](Maze::with_step_range), which prints as `4..8` in place of T.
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
    /// T, or the least T of a range. Any number at all: arithmetic on it must not overflow.
    pub(crate) steps: usize,
    /// The greatest T, if a range was given. It is below `steps` if the range is empty.
    pub(crate) range_end: Option<usize>,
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
        Ok(Maze::from_grid(floor, only(&starts, 'S')?, only(&doors, 'D')?, steps))
    }

    pub(crate) fn from_grid(floor: BitGrid, start: Cell, door: Cell, steps: usize) -> Maze {
        Maze { floor, start, door, steps, range_end: None }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.floor.rows()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.floor.columns()
    }

    /// T, the length of the path that is asked for. Of a range, it is the least.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The lengths that are asked for: `T..=T` unless a range was given. An open end is 0 or
    /// `usize::MAX`.
    pub fn step_range(&self) -> RangeInclusive<usize> {
        self.steps..=self.most_steps()
    }

    #[inline]
    pub(crate) fn most_steps(&self) -> usize {
        self.range_end.unwrap_or(self.steps)
    }

    /// The lengths that a question about all lengths keeps to. A range limits them, and T does not.
    pub(crate) fn lengths_of_interest(&self) -> RangeInclusive<usize> {
        if self.range_end.is_some() { self.step_range() } else { 0..=usize::MAX }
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
        Maze { steps, range_end: None, ..self }
    }

    /// The same maze, solved by a path of any length in the range. An empty range has no solution.
    ///
    /// The questions that pass over a single T, such as [`count_all`](Maze::count_all) and
    /// [`longest`](Maze::longest), keep to a range.
    ///
    /// ```
    /// use gridwit::{Budget, Maze, Puzzle};
    ///
    /// let maze = Maze::new(["S..", "...", "..D"], 0)?;
    /// assert_eq!(maze.clone().with_step_range(..).count(&Budget::new())?, 12);
    /// assert_eq!(maze.with_step_range(5..).count_all(&Budget::new())?.to_string(), "6:4 8:2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_step_range(self, range: impl RangeBounds<usize>) -> Maze {
        let least = match range.start_bound() {
            Bound::Included(&least) => Some(least),
            Bound::Excluded(&below) => below.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let most = match range.end_bound() {
            Bound::Included(&most) => Some(most),
            Bound::Excluded(&above) => above.checked_sub(1),
            Bound::Unbounded => Some(usize::MAX),
        };
        let (steps, most) = least.zip(most).unwrap_or((1, 0));
        Maze { steps, range_end: Some(most), ..self }
    }

    /// The same maze, with the T of a path through every cell that is no wall.
    #[must_use]
    pub fn through_every_cell(self) -> Maze {
        let steps = self.floor.count_ones() - 1;
        self.with_steps(steps)
    }

    /// What follows "T is" in a message.
    pub(crate) fn steps_in_words(&self) -> String {
        match (self.steps, self.most_steps()) {
            (least, most) if least == most => least.to_string(),
            (0, usize::MAX) => "any number".to_owned(),
            (0, most) => format!("at most {most}"),
            (least, usize::MAX) => format!("at least {least}"),
            (least, most) => format!("from {least} to {most}"),
        }
    }

    /// Transposed, and with start and door swapped: the same paths, but met in another order.
    pub(crate) fn mirrored(&self) -> Maze {
        let [start, door] = [self.door, self.start].map(|cell| Cell::new(cell.column, cell.row));
        Maze { floor: self.floor.transposed(), start, door, ..*self }
    }

    /// Whether some T is odd exactly if the start and the door differ in colour on a chessboard.
    #[inline]
    pub(crate) fn parity_fits(&self) -> bool {
        self.start.distance(self.door) % 2 == self.steps % 2 || self.steps < self.most_steps()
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
        write!(f, "{} {} {}", self.rows(), self.columns(), self.steps)?;
        match self.range_end {
            None => writeln!(f),
            Some(usize::MAX) => writeln!(f, ".."),
            Some(most) => writeln!(f, "..{most}"),
        }?;
        grid::write_text(f, &self.floor, |cell| self.mark(cell))
    }
}
