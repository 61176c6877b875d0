//! The maze: depth-first search that unmarks each cell on the way back.

use super::partial::{PartialSolution, Verdict};
use crate::base::grid::BitGrid;
use crate::base::reason::counted;
use crate::tools::pictures::{Move, Progress, Region};
use crate::tools::pruning::Pruning;
use crate::{Cell, Maze};

const DIRECTIONS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

pub(super) struct PartialPath {
    /// The floor cells that are not on the path.
    free: BitGrid,
    door: Cell,
    steps: usize,
    here: Cell,
    /// The path before `here`.
    behind: Vec<Cell>,
}

impl PartialPath {
    pub(super) fn new(maze: &Maze) -> PartialPath {
        let mut free = maze.floor.clone();
        free.set(maze.start.row, maze.start.column, false);
        PartialPath {
            free,
            door: maze.door,
            steps: maze.steps,
            here: maze.start,
            behind: Vec::new(),
        }
    }

    fn beside(&self, direction: usize) -> Cell {
        let ((down, right), Cell { row, column }) = (DIRECTIONS[direction], self.here);
        Cell::new(row.wrapping_add_signed(down), column.wrapping_add_signed(right))
    }

    fn steps_left(&self) -> usize {
        self.steps - self.behind.len()
    }
}

impl PartialSolution for PartialPath {
    fn choices(&self) -> usize {
        DIRECTIONS.len()
    }

    fn allows(&self, direction: usize) -> bool {
        let cell = self.beside(direction);
        self.free.get(cell.row, cell.column)
    }

    fn enter(&mut self, direction: usize) {
        self.behind.push(self.here);
        self.here = self.beside(direction);
        self.free.set(self.here.row, self.here.column, false);
    }

    fn leave(&mut self) {
        self.free.set(self.here.row, self.here.column, true);
        self.here = self.behind.pop().expect("a step was taken");
    }

    fn verdict(&self, prunings: &[Pruning]) -> Verdict {
        let (left, distance) = (self.steps_left(), self.here.distance(self.door));
        if left == 0 && distance == 0 {
            Verdict::Solved
        } else if left == 0 || distance == 0 {
            Verdict::Failed
        } else if left % 2 != distance % 2 && prunings.contains(&Pruning::Parity) {
            Verdict::Pruned(Pruning::Parity)
        } else if left < distance && prunings.contains(&Pruning::Distance) {
            Verdict::Pruned(Pruning::Distance)
        } else {
            Verdict::Open
        }
    }

    fn progress(&self, _: Verdict) -> Progress {
        let moves = self.behind.iter().chain([&self.here]).copied().map(Move::to).collect();
        Progress { moves, ..Progress::default() }
    }

    fn last_region(&self) -> Option<Region> {
        Some(Region::Cell(self.here))
    }

    fn describe_withdrawal(&self, direction: usize) -> (Region, String) {
        let (cell, step) = (self.beside(direction), self.behind.len() + 1);
        (Region::Cell(cell), format!("Take back step {step}, which went to {cell}."))
    }

    fn describe_choice(&self) -> String {
        match self.behind.len() {
            0 => format!("Start at S, with {} to take.", counted(self.steps, "step")),
            step => format!("Step {step} goes to {}.", self.here),
        }
    }

    fn describe_verdict(&self, verdict: Verdict) -> String {
        let left = counted(self.steps_left(), "step");
        let away = counted(self.here.distance(self.door), "step");
        match verdict {
            Verdict::Solved => "That is the door, exactly on time.".to_owned(),
            Verdict::Failed if self.here == self.door => format!("That is the door, {left} early."),
            Verdict::Failed => "Time is up, and this is not the door.".to_owned(),
            Verdict::Pruned(Pruning::Parity) => {
                format!("The door is {away} away with {left} left, an odd difference.")
            }
            Verdict::Pruned(_) => {
                format!("The door is at least {away} away with only {left} left.")
            }
            Verdict::Open => "There is no free cell to go on to.".to_owned(),
        }
    }
}
