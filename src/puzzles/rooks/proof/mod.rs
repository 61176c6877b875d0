//! Why k rooks do not fit.

mod words;

use super::model::Rooks;
use crate::Stop;
use crate::graph::bipartite::Cover;

pub(crate) enum Proof {
    /// Fewer than `k` rows and columns hold every usable cell, and each holds one piece at most.
    Cover { cover: Cover, k: usize },
}

impl Proof {
    /// The proof that `cover` gives, once it has been checked against the board.
    pub(super) fn from_cover(puzzle: &Rooks, cover: Cover) -> Result<Proof, Stop> {
        if cover.size() >= puzzle.k || !cover.covers(&puzzle.usable) {
            return Err(Stop::bug(
                "the rows and columns that should prove a NO failed their check",
            ));
        }
        Ok(Proof::Cover { cover, k: puzzle.k })
    }
}
