//! What the three puzzles' generators share.

use crate::Budget;
use crate::base::budget::Ticker;
use crate::base::random::Rng;

/// Up to this many cells the solvers answer at once, so they can be asked about every attempt.
pub(super) const SOLVED_CELLS: usize = 36;
/// The work that is counted for one such answer.
pub(super) const WORK_PER_SOLVE: u64 = 50_000;

/// What one attempt at a case works with.
pub(super) struct Draft<'a> {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// T or k, if the request fixes it.
    pub(super) fixed: Option<usize>,
    pub(super) rng: &'a mut Rng,
    pub(super) ticker: &'a mut Ticker,
    pub(super) budget: &'a Budget,
}

impl Draft<'_> {
    pub(super) fn cells(&self) -> usize {
        self.rows * self.columns
    }
}
