//! Rooks, queens and gift draws share one public type, [`Rooks`]. Its piece and its rule choose the
//! solver, which is reached through a [reduction](super::placed) if pieces stand already.

use super::rooks::{Piece, Rooks};
use super::{gifts, placed, queens, rooks};
use crate::engine::{HasSolver, Solver};
use crate::{Cell, Puzzle};

impl Puzzle for Rooks {
    type Solution = Vec<Cell>;
}

impl HasSolver<Vec<Cell>> for Rooks {
    #[inline]
    fn solver(&self) -> &'static Solver<Rooks, Vec<Cell>> {
        let (plain, with_placed) = match self.piece {
            Piece::Rook if self.gift_rule.is_some() && self.k == self.rows() => {
                (&gifts::SOLVER, &PLACED_GIFTS)
            }
            // It refuses the board, whatever is placed.
            _ if self.gift_rule.is_some() => return &gifts::SOLVER,
            Piece::Rook => (&rooks::SOLVER, &PLACED_ROOKS),
            Piece::Queen => (&queens::SOLVER, &PLACED_QUEENS),
        };
        if self.placed.is_empty() { plain } else { with_placed }
    }
}

static PLACED_GIFTS: Solver<Rooks, Vec<Cell>> = placed::solver(&gifts::SOLVER);
static PLACED_ROOKS: Solver<Rooks, Vec<Cell>> = placed::solver(&rooks::SOLVER);
static PLACED_QUEENS: Solver<Rooks, Vec<Cell>> = placed::solver(&queens::SOLVER);
