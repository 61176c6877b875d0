//! Rooks, queens and gift draws share one public type, [`Rooks`]. Its piece and its rule choose the
//! solver, which is reached through a [reduction](super::placed) if pieces stand already, and
//! changes some of its parts if there are [weights](super::weighted).

use super::rooks::{Piece, Rooks};
use super::{gifts, placed, queens, rooks, weighted};
use crate::engine::{HasSolver, Solver};
use crate::{Cell, Puzzle};

impl Puzzle for Rooks {
    type Solution = Vec<Cell>;
}

impl HasSolver<Vec<Cell>> for Rooks {
    #[inline]
    fn solver(&self) -> &'static Solver<Rooks, Vec<Cell>> {
        let (plain, others) = match self.piece {
            Piece::Rook if self.gift_rule.is_some() && self.k == self.rows() => {
                (&gifts::SOLVER, &GIFTS)
            }
            // It refuses the board, whatever is placed or weighed.
            _ if self.gift_rule.is_some() => return &gifts::SOLVER,
            Piece::Rook => (&rooks::SOLVER, &ROOKS),
            Piece::Queen => (&queens::SOLVER, &QUEENS),
        };
        match (self.placed.is_empty(), self.has_weights()) {
            (true, false) => plain,
            (false, false) => &others.placed,
            (true, true) => &others.weighted,
            (false, true) => &others.placed_and_weighted,
        }
    }

    fn is_weighted(&self) -> bool {
        self.has_weights()
    }
}

/// The solvers that are derived from a plain one.
struct Derived {
    placed: Solver<Rooks, Vec<Cell>>,
    weighted: Solver<Rooks, Vec<Cell>>,
    placed_and_weighted: Solver<Rooks, Vec<Cell>>,
}

macro_rules! derived {
    ($plain:expr, $with_weights:path) => {
        Derived {
            placed: placed::solver($plain),
            weighted: $with_weights($plain),
            placed_and_weighted: $with_weights(&placed::solver($plain)),
        }
    };
}

static GIFTS: Derived = derived!(&gifts::SOLVER, weighted::refusing);
static ROOKS: Derived = derived!(&rooks::SOLVER, weighted::solver);
static QUEENS: Derived = derived!(&queens::SOLVER, weighted::refusing);
