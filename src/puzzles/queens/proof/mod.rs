//! Why k queens do not fit. Each proof is checked as it is made, and [`words`] puts it into words.

mod cover;
mod words;

use std::sync::Arc;

use super::model::QueenBoard;
use crate::base::budget::Meter;
use crate::puzzles::rooks;
use crate::puzzles::rooks::names::Names;
use crate::{Rooks, Stop};

pub(crate) enum Proof {
    /// Not even k rooks fit.
    Rooks(rooks::proof::Proof),
    /// Fewer than k lines, some of them diagonals, cover every usable square.
    DiagonalCover { cover: cover::LineCover, k: usize, names: Option<Arc<Names>> },
    /// The complete search found no placement.
    Exhausted,
}

/// Every placement of queens is one of rooks too, so this cheap test comes first.
pub(super) fn rooks_do_not_fit(puzzle: &Rooks, meter: &Meter) -> Result<Option<Proof>, Stop> {
    Ok(rooks::solve::decide(puzzle, meter)?.err().map(Proof::Rooks))
}

pub(super) fn diagonal_cover(
    puzzle: &Rooks,
    board: &QueenBoard,
    meter: &Meter,
) -> Result<Option<Proof>, Stop> {
    let k = puzzle.k;
    Ok(cover::with_fewer_lines_than(k, board, meter)?.map(|cover| Proof::DiagonalCover {
        cover,
        k,
        names: puzzle.names.clone(),
    }))
}
