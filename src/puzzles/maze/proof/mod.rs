//! Why a maze has no path of T steps: the proofs, their wording and their audit.

mod audit;
mod words;

use super::Maze;
use super::reduce::limits::LengthLimits;
use super::reduce::trim::Chain;
use crate::base::budget::Meter;
use crate::{Reason, Stop};

/// In the order in which they are tried, which is from the easiest to follow to the hardest.
pub(super) enum Proof {
    Unreachable,
    TooFar {
        shortest: usize,
    },
    Parity,
    /// The chain has no more cells than T.
    TooFewCells(Chain),
    /// The colours of the chain's parts allow at most `bound` steps.
    Colours {
        chain: Chain,
        bound: usize,
    },
    /// T has the wrong remainder.
    Modulus {
        chain: Chain,
        limits: LengthLimits,
    },
    /// No path with disjoint cycles beside it has more than `bound` steps in all.
    Cover {
        bound: usize,
    },
    Exhausted(Nearby),
}

/// What is known about the lengths around T.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Nearby {
    /// The length of a path that was found.
    pub shorter: Option<usize>,
    /// Likewise.
    pub longer: Option<usize>,
    /// No path is longer.
    pub bound: Option<usize>,
}

impl Proof {
    /// The proof in words, once it has passed its audit.
    pub fn into_reason(self, maze: &Maze, meter: &Meter) -> Result<Reason, Stop> {
        let reason = words::reason(&self, maze, meter)?;
        if audit::passes(&self, maze, meter)? {
            Ok(reason)
        } else {
            Err(Stop::bug(format_args!("a reason failed its check: {reason}")))
        }
    }
}
