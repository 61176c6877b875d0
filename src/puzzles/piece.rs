//! Rooks and queens share one public type, [`Rooks`]. Its piece chooses the solver.

use super::rooks::{Piece, Rooks};
use super::{gifts, queens, rooks};
use crate::engine::{HasSolver, Solver};
use crate::{Cell, Puzzle};

impl Puzzle for Rooks {
    type Solution = Vec<Cell>;
}

impl HasSolver<Vec<Cell>> for Rooks {
    #[inline]
    fn solver(&self) -> &'static Solver<Rooks, Vec<Cell>> {
        match self.piece {
            _ if self.gift_rule.is_some() => &gifts::SOLVER,
            Piece::Rook => &rooks::SOLVER,
            Piece::Queen => &queens::SOLVER,
        }
    }
}
