//! What the searches give back.

use crate::Cell;

/// Where a depth-first search has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchStatus {
    Found,
    Exhausted,
    /// The allowed visits ran out.
    Paused,
}

/// How a search of a chain ends.
pub(super) enum Verdict {
    /// A path of T steps.
    Path(Vec<Cell>),
    /// The longest covers of the parts have fewer than T steps in all.
    CoverTooShort,
    /// No path has T steps or, if the longest is sought, none is longer than the best so far.
    Exhausted,
}
