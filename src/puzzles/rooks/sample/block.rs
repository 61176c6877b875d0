//! The parts of a board whose pieces are drawn independently.
//!
//! Where k is the most that fit, every placement stays within the parts of the Dulmage-Mendelsohn
//! decomposition and fills the shorter side of each. Cells between the parts are never used. With
//! fewer pieces every cell can be used, and the parts compete for pieces, so there is one block.

use std::sync::Arc;

use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::graph::bipartite::{Matching, connected_components, dulmage_mendelsohn};
use crate::puzzles::rooks::subboard::Subboard;
use crate::{Cell, Stop};

/// The weight of each usable cell: positive and finite, and taken as exact.
pub(crate) type Weights = Arc<dyn Fn(Cell) -> f64 + Send + Sync>;

/// A board without empty lines on which k pieces fit, each cell in some placement. k is positive.
pub(in crate::puzzles::rooks) struct Block {
    pub(in crate::puzzles::rooks) board: Subboard,
    pub(in crate::puzzles::rooks) k: usize,
    /// By the block's own rows and columns. A method that ignores weights makes no offer if there
    /// are any.
    pub(in crate::puzzles::rooks) weights: Option<Weights>,
}

impl Block {
    fn new(board: Subboard, k: usize, weights: Option<&Weights>) -> Block {
        let weights = weights.cloned().map(|weights| match board.origin.lines.clone() {
            None => weights,
            Some(lines) => Arc::new(move |cell: Cell| {
                weights(Cell::new(lines.rows[cell.row], lines.columns[cell.column]))
            }),
        });
        Block { board, k, weights }
    }

    /// Where one of the block's cells lies on the whole board.
    #[inline]
    pub(super) fn locate(&self, cell: Cell) -> Cell {
        let lines = self.board.origin.lines.as_ref();
        lines.map_or(cell, |lines| Cell::new(lines.rows[cell.row], lines.columns[cell.column]))
    }

    /// Whether it is a single cell, which every placement uses.
    pub(super) fn is_one_cell(&self) -> bool {
        self.board.rows() * self.board.columns() == 1
    }

    pub(super) fn describe(&self) -> String {
        format!("k = {} on a {} x {} block", self.k, self.board.rows(), self.board.columns())
    }
}

/// The blocks of a board, or `None` if k pieces do not fit.
pub(super) fn blocks(
    usable: &BitGrid,
    k: usize,
    weights: Option<&Weights>,
    meter: &Meter,
) -> Result<Option<Vec<Block>>, Stop> {
    if k == 0 {
        return Ok(Some(Vec::new()));
    }
    let mut board = Subboard::whole(usable, meter)?;
    board.trim(meter)?;
    let matching = Matching::up_to(k.saturating_add(1), &board.by_row, meter)?;
    if matching.size != k {
        return Ok((matching.size > k).then(|| vec![Block::new(board, k, weights)]));
    }
    let mut blocks = Vec::new();
    for part in dulmage_mendelsohn(&board.by_row, &board.by_column, &matching, meter)? {
        let part = board.select(&part, meter)?;
        // The parts with spare lines need not be connected.
        let components = connected_components(&part.by_row, &part.by_column, meter)?;
        let boards = match &components[..] {
            [_] => vec![part],
            _ => components.iter().map(|c| part.select(c, meter)).collect::<Result<_, _>>()?,
        };
        for board in boards {
            let k = board.shorter_side();
            blocks.push(Block::new(board, k, weights));
        }
    }
    Ok(Some(blocks))
}
