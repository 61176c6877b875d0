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

pub(in crate::puzzles::rooks) struct Peeling {
    /// What is left. It is either a full rectangle, or has no empty and no full line.
    pub(in crate::puzzles::rooks) rest: Subgraph,
    pub(in crate::puzzles::rooks) rest_is_full: bool,
    /// The length of each full line when it was peeled, from the rest outwards.
    pub(in crate::puzzles::rooks) full_lines: Vec<usize>,
    /// Every line that was peeled, from the rest outwards.
    pub(in crate::puzzles::rooks) peeled: Vec<PeeledLine>,
}

pub(in crate::puzzles::rooks) struct PeeledLine {
    /// 0 for a row and 1 for a column.
    pub(in crate::puzzles::rooks) side: usize,
    pub(in crate::puzzles::rooks) line: usize,
    pub(in crate::puzzles::rooks) is_full: bool,
}

pub(in crate::puzzles::rooks) fn peel(board: &Subboard) -> Peeling {
    let mut sides = [Side::new(&board.by_row), Side::new(&board.by_column)];
    // Full lines come from the shorter side where they can, so that there are few of them.
    let preferred = usize::from(board.columns() < board.rows());
    let (mut full_lines, mut peeled) = (Vec::new(), Vec::new());
    let rest_is_full = loop {
        for (side, lines) in sides.iter_mut().enumerate() {
            while let Some(line) = lines.pop_empty() {
                peeled.push(PeeledLine { side, line, is_full: false });
            }
        }
        let lengths = [sides[1].lines.len(), sides[0].lines.len()];
        if sides[0].fewest_cells().is_none_or(|fewest| fewest == lengths[0]) {
            break true;
        }
        let has_full_line = |&side: &usize| sides[side].most_cells() == Some(lengths[side]);
        let Some(side) = [preferred, 1 - preferred].into_iter().find(has_full_line) else {
            break false;
        };
        let full = sides[side].lines.pop_back();
        peeled.extend(full.map(|(_, line)| PeeledLine { side, line, is_full: true }));
        sides[1 - side].lost_cells += 1;
        full_lines.push(lengths[side]);
    };
    full_lines.reverse();
    peeled.reverse();
    let [rows, columns] = sides.map(Side::into_lines);
    Peeling { rest: Subgraph { rows, columns }, rest_is_full, full_lines, peeled }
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

    fn pop_empty(&mut self) -> Option<usize> {
        self.fewest_cells().filter(|&cells| cells == 0)?;
        self.lines.pop_front().map(|(_, line)| line)
    }

    fn into_lines(self) -> Vec<usize> {
        let mut lines: Vec<_> = self.lines.into_iter().map(|(_, line)| line).collect();
        lines.sort_unstable();
        lines
    }
}
