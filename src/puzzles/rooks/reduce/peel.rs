//! Peeling off empty and full lines, one after another. A Ferrers board peels away entirely.
//!
//! An empty line changes no count, and a full one changes them by [`formulas::add_full_lines`].
//! Peeling takes the same number of cells from every line that crosses it, so the order of lines by
//! their usable cells never changes, and only the two ends of that order need watching.
//!
//! Cost: sorting the lines.
//!
//! [`formulas::add_full_lines`]: super::formulas::add_full_lines

use std::collections::VecDeque;

use crate::base::grid::BitGrid;
use crate::graph::bipartite::Subgraph;
use crate::puzzles::rooks::subboard::{Subboard, degrees};

pub(super) struct Peeling {
    /// What is left. It is either a full rectangle, or has no empty and no full line.
    pub(super) rest: Subgraph,
    pub(super) rest_is_full: bool,
    /// The length of each full line when it was peeled, from the rest outwards.
    pub(super) full_lines: Vec<usize>,
}

pub(super) fn peel(board: &Subboard) -> Peeling {
    let mut sides = [Side::new(&board.by_row), Side::new(&board.by_column)];
    // Full lines come from the shorter side where they can, so that there are few of them.
    let preferred = usize::from(board.columns() < board.rows());
    let mut full_lines = Vec::new();
    let rest_is_full = loop {
        sides.iter_mut().for_each(Side::drop_empty);
        let lengths = [sides[1].lines.len(), sides[0].lines.len()];
        if sides[0].fewest_cells().is_none_or(|fewest| fewest == lengths[0]) {
            break true;
        }
        let has_full_line = |&side: &usize| sides[side].most_cells() == Some(lengths[side]);
        let Some(side) = [preferred, 1 - preferred].into_iter().find(has_full_line) else {
            break false;
        };
        sides[side].lines.pop_back();
        sides[1 - side].lost_cells += 1;
        full_lines.push(lengths[side]);
    };
    full_lines.reverse();
    let [rows, columns] = sides.map(Side::into_lines);
    Peeling { rest: Subgraph { rows, columns }, rest_is_full, full_lines }
}

/// The rows, or the columns, that are left.
struct Side {
    /// Pairs of the usable cells at first and the line, ascending.
    lines: VecDeque<(usize, usize)>,
    /// The cells that each of them has lost to peeled lines.
    lost_cells: usize,
}

impl Side {
    fn new(grid: &BitGrid) -> Side {
        let mut lines: Vec<_> = degrees(grid).into_iter().zip(0..).collect();
        lines.sort_unstable();
        Side { lines: lines.into(), lost_cells: 0 }
    }

    fn fewest_cells(&self) -> Option<usize> {
        self.lines.front().map(|(cells, _)| cells - self.lost_cells)
    }

    fn most_cells(&self) -> Option<usize> {
        self.lines.back().map(|(cells, _)| cells - self.lost_cells)
    }

    fn drop_empty(&mut self) {
        while self.fewest_cells() == Some(0) {
            self.lines.pop_front();
        }
    }

    fn into_lines(self) -> Vec<usize> {
        let mut lines: Vec<_> = self.lines.into_iter().map(|(_, line)| line).collect();
        lines.sort_unstable();
        lines
    }
}
