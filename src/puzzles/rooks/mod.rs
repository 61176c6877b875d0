//! Non-attacking rooks (POJ 1321): k pieces on a board with holes, no two in a row or column.
//!
//! Whether pieces fit is a bipartite matching (`solve`), which also drives `list`. To `count`, the
//! board is cut down by `reduce`, and each core that is left goes to a method of `count/methods.rs`.

pub(super) mod check;
mod count;
mod gift_rule;
mod kinds;
mod layers;
mod list;
mod model;
pub(super) mod names;
mod odds;
mod origin;
pub(super) mod proof;
mod reduce;
mod sample;
pub(super) mod solve;
mod subboard;
#[cfg(test)]
mod tests;
pub(super) mod weighted;
mod weights;

pub use gift_rule::GiftRule;
pub use model::{Piece, Rooks, into_gift_draw, is_gift_draw};
pub(super) use sample::Restriction;
pub use weighted::{SMALL_MATRIX_ROWS, SmallMatrix};

use crate::engine::{Odds, Question, Solver, Verb, plain_tally, tally};
use crate::{Budget, Cell, Count, Counts, SolvableSizes, Stop, TotalWeight};

pub(super) static SOLVER: Solver<Rooks, Vec<Cell>> = Solver {
    methods: |verb| match verb {
        Verb::Solve | Verb::List => Vec::new(),
        Verb::Count => count::method_names(),
        Verb::Odds => odds::method_names(),
        Verb::Sample => sample::method_names(),
    },
    check: |puzzle, pieces| check::fault(puzzle, pieces),
    solve: solve::solve,
    exists: solve::exists,
    sizes: solve::sizes,
    count: count::count,
    share: count::share,
    list: list::list,
    sample: sample::sample,
    odds: |puzzle, planner| odds::odds(&puzzle.usable, puzzle.k, planner),
    estimation: sample::ESTIMATION,
};

impl Rooks {
    /// For each cell, the share of the placements that use it.
    pub fn odds(&self, budget: &Budget) -> Result<Odds, Stop> {
        crate::engine::odds(self, budget)
    }

    /// Every k for which the pieces fit, whatever the board's own k is.
    pub fn sizes(&self, budget: &Budget) -> Result<SolvableSizes, Stop> {
        crate::engine::sizes(self, budget)
    }

    /// The greatest k for which the pieces fit, proved. If none does, as where placed pieces attack
    /// each other, it is the number of those, so that solving for it gives the reason.
    pub fn most_pieces(&self, budget: &Budget) -> Result<usize, Stop> {
        let found = self.sizes(budget)?;
        let most = found.sizes().last().copied().unwrap_or(self.placed.len());
        let Some((stop, &bound)) = found.stop().zip(found.undecided().last()) else {
            return Ok(most);
        };
        Err(stop.clone().knowing(|reason| {
            let known = format!("the most pieces that fit are from {most} to {bound}");
            reason.and(known).with("fit", most).with("bound", bound)
        }))
    }

    /// The number of placements for every k: the rook polynomial.
    pub fn count_all(&self, budget: &Budget) -> Result<Counts, Stop> {
        Ok(plain_tally(self, Question::All, budget)?.into_counts())
    }

    /// The number of placements of any number of pieces, none included.
    pub fn count_total(&self, budget: &Budget) -> Result<Count, Stop> {
        Ok(plain_tally(self, Question::Total, budget)?.into_count())
    }

    /// The sum over all placements of the product of their cells' [weights](Rooks::from_matrix).
    /// With k rows and k columns it is the permanent, and without weights it is the count.
    ///
    /// A total that is beyond a double's range, unless it is of whole numbers, stops with
    /// [`StopKind::Unsupported`](crate::StopKind::Unsupported).
    pub fn total_weight(&self, budget: &Budget) -> Result<TotalWeight, Stop> {
        Ok(tally(self, Question::Count, budget)?.into_weight())
    }

    /// The [total weight](Rooks::total_weight) for every k that has a placement, ascending.
    pub fn total_weights(&self, budget: &Budget) -> Result<Vec<(usize, TotalWeight)>, Stop> {
        Ok(tally(self, Question::All, budget)?.into_weights())
    }
}
