//! The kinds of proof that a maze has no path of T steps. Of a range, a bound from below rules
//! out the greatest T, and a bound from above the least.

use crate::puzzles::maze::reduce::limits::LengthLimits;
use crate::puzzles::maze::reduce::trim::Chain;

/// In the order in which they are tried, which is from the easiest to follow to the hardest.
pub(crate) enum Proof {
    /// The range of lengths holds none.
    EmptyRange,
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
    /// Every T has the wrong remainder.
    Modulus {
        chain: Chain,
        limits: LengthLimits,
    },
    /// No path with disjoint cycles beside it has more than `bound` steps in all.
    Cover {
        bound: usize,
    },
    /// A complete search found no path.
    Exhausted(Nearby),
}

/// What is known about the lengths around T.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Nearby {
    /// The greatest length below T of a path that was found.
    pub shorter: Option<usize>,
    /// The least length above T of a path that was found.
    pub longer: Option<usize>,
    /// No path is longer.
    pub bound: Option<usize>,
}
