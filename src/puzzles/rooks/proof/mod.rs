//! Why k rooks do not fit.

mod crowd;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use super::model::Rooks;
use super::names::Names;
use crate::Stop;
use crate::base::budget::Meter;
use crate::graph::bipartite::{Cover, Matching};
use crowd::Crowd;

/// A cover of more lines than this is too long to follow, and a crowd is looked for.
const MOST_LINES_OF_A_PLAIN_COVER: usize = 12;

/// Fewer than `k` rows and columns hold every usable cell, and each holds one piece at most.
pub(crate) struct Proof {
    cover: Cover,
    k: usize,
    /// The same fact as people would put it.
    crowd: Option<Box<Crowd>>,
    names: Option<Arc<Names>>,
}

impl Proof {
    /// The proof that a maximum `matching` gives, once it has been checked against the board.
    pub(super) fn new(puzzle: &Rooks, matching: &Matching, meter: &Meter) -> Result<Proof, Stop> {
        let Rooks { usable, k, names, .. } = puzzle;
        let cover = matching.cover(usable, meter)?;
        if cover.size() >= *k || !cover.covers(usable) {
            return Err(Stop::bug(
                "the rows and columns that should prove a NO failed their check",
            ));
        }
        let is_plain = names.is_none() && cover.size() <= MOST_LINES_OF_A_PLAIN_COVER;
        let crowd = if is_plain { None } else { Crowd::find(usable, *k, matching, meter)? };
        Ok(Proof { cover, k: *k, crowd: crowd.map(Box::new), names: names.clone() })
    }
}
