//! Estimated odds, as users see them.

use super::policy::CONFIDENCE;
use crate::Cell;
use crate::engine::odds::{CellOdds, Odds};

/// For each cell, the share of the solutions that use it, with an interval. All the intervals hold
/// at once with a proved [`confidence`](OddsEstimate::confidence). Where the exact odds were
/// cheaper, they have no width.
///
/// ```
/// use gridwit::{Budget, Cell, Rooks};
///
/// let board = Rooks::from_fn(60, 60, 60, |cell| (cell.row * 31 + cell.column.pow(2)) % 61 > 9)?;
/// let odds = board.estimate_odds(0.05, 7, &Budget::new())?;
/// let cell = odds.get(Cell::new(1, 0)).expect("some placement uses it");
/// assert!(cell.low <= cell.share && cell.high <= cell.share + 0.05);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct OddsEstimate {
    exact: Option<Odds>,
    /// In reading order. Empty if the odds are exact.
    sampled: Vec<CellEstimate>,
}

/// The estimated odds of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellEstimate {
    /// The cell.
    pub cell: Cell,
    /// The share of the samples that use it.
    pub share: f64,
    /// The low end of the interval. It is 1 only if every solution is known to use the cell.
    pub low: f64,
    /// The high end of the interval.
    pub high: f64,
}

impl OddsEstimate {
    pub(super) fn from_odds(odds: Odds) -> OddsEstimate {
        OddsEstimate { exact: Some(odds), sampled: Vec::new() }
    }

    pub(super) fn from_cells(sampled: Vec<CellEstimate>) -> OddsEstimate {
        OddsEstimate { exact: None, sampled }
    }

    /// The odds, if they are known exactly.
    pub fn exact(&self) -> Option<&Odds> {
        self.exact.as_ref()
    }

    /// Whether there is a solution. This is never a guess.
    pub fn is_solvable(&self) -> bool {
        self.exact().is_none_or(Odds::is_solvable)
    }

    /// The least share of seeds for which every interval holds: 0.99, or 1 if the odds are exact.
    pub fn confidence(&self) -> f64 {
        if self.exact.is_some() { 1.0 } else { CONFIDENCE }
    }

    /// The cells in reading order, but for those that no solution is known to use.
    pub fn iter(&self) -> impl Iterator<Item = CellEstimate> {
        self.exact
            .iter()
            .flat_map(Odds::iter)
            .map(without_width)
            .chain(self.sampled.iter().copied())
    }

    /// One cell, or `None` if it is known that no solution uses it.
    pub fn get(&self, cell: Cell) -> Option<CellEstimate> {
        if let Some(odds) = &self.exact {
            return odds.get(cell).map(without_width);
        }
        let index = self.sampled.binary_search_by_key(&cell, |estimate| estimate.cell).ok()?;
        Some(self.sampled[index])
    }
}

fn without_width(odds: CellOdds<'_>) -> CellEstimate {
    CellEstimate { cell: odds.cell(), share: odds.share(), low: odds.share(), high: odds.share() }
}
