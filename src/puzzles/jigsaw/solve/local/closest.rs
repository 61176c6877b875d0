//! The closest board so far. While the search is still near it, it is kept as a list of changes
//! to undo, so a long descent does not copy the board at every step.

use super::board::FittedBoard;
use super::moves::Change;
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::puzzles::jigsaw::reduce::kind::Kind;

/// The board is copied once the list has an entry for this many cells.
const CELLS_PER_UNDO: usize = 16;

pub(super) struct Closest {
    /// Only a board that is closer than this is of interest.
    pub(super) distance: u32,
    cells: Buffer<Kind>,
    /// Whether the closest board is the live one with `undo` applied, rather than `cells`.
    is_live: bool,
    undo: Buffer<Change>,
}

impl Closest {
    pub(super) fn below(distance: u32, meter: &Meter) -> Closest {
        Closest { distance, cells: meter.buffer(), is_live: false, undo: meter.buffer() }
    }

    /// Notes the distance of the live board, the one that the walk changes, from the exact goal.
    #[inline]
    pub(super) fn offer_live(&mut self, distance: u32) {
        if distance < self.distance {
            (self.distance, self.is_live) = (distance, true);
            self.undo.clear();
        }
    }

    /// The place to write a closer board that was found elsewhere.
    pub(super) fn replace(&mut self, distance: u32) -> &mut Buffer<Kind> {
        (self.distance, self.is_live) = (distance, false);
        &mut self.cells
    }

    /// To be called before the live board takes `changes`.
    #[inline]
    pub(super) fn before(&mut self, changes: &[Change], board: &FittedBoard) -> Result<(), Stop> {
        if !self.is_live {
            return Ok(());
        }
        if (self.undo.len() + changes.len()) * CELLS_PER_UNDO > board.cells.len() {
            return self.detach(board).map(drop);
        }
        changes.iter().try_for_each(|&(place, _)| self.undo.push((place, board.at(place))))
    }

    /// The closest board, which from now on does not depend on the live one.
    pub(super) fn detach(&mut self, board: &FittedBoard) -> Result<&[Kind], Stop> {
        if std::mem::take(&mut self.is_live) {
            self.cells.clear();
            self.cells.extend_from_slice(&board.cells)?;
            for &(place, kind) in self.undo.iter().rev() {
                self.cells[place as usize] = kind;
            }
        }
        Ok(&self.cells)
    }
}
