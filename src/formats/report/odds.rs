//! Odds as the writers and pictures see them, whether they are exact or estimated.

use rustc_hash::FxHashMap;

use crate::{Case, Cell, CellEstimate, CellOdds, Count, Odds, OddsEstimate};

/// What is known of one cell that a solution may use.
#[derive(Clone, Copy)]
pub struct CellShare<'a> {
    /// The cell.
    pub cell: Cell,
    /// How many solutions use it, if that is known.
    pub count: Option<&'a Count>,
    /// Their share of all solutions.
    pub share: f64,
    /// The ends of the share's interval, if an estimate was asked for.
    pub interval: Option<(f64, f64)>,
}

impl CellShare<'_> {
    /// Whether every solution is known to use the cell.
    pub(crate) fn is_certain(self) -> bool {
        self.interval.map_or(self.share, |(low, _)| low) == 1.0
    }
}

/// The odds of all the cells of a board.
pub trait OddsTable {
    /// Whether there is a solution.
    fn is_solvable(&self) -> bool;
    /// The number of solutions, or their total weight, if it is known.
    fn total(&self) -> Option<&Count>;
    /// The chance that the intervals hold, or `None` if the shares are exact.
    fn confidence(&self) -> Option<f64>;
    /// One cell, or `None` if it is known that no solution uses it.
    fn share_of(&self, cell: Cell) -> Option<CellShare<'_>>;
    /// The cells for which `share_of` gives something, in reading order.
    fn shares(&self) -> Box<dyn Iterator<Item = CellShare<'_>> + '_>;
}

impl<'a> From<CellOdds<'a>> for CellShare<'a> {
    fn from(odds: CellOdds<'a>) -> CellShare<'a> {
        CellShare { cell: odds.cell(), count: odds.count(), share: odds.share(), interval: None }
    }
}

impl OddsTable for Odds {
    fn is_solvable(&self) -> bool {
        Odds::is_solvable(self)
    }

    fn total(&self) -> Option<&Count> {
        self.count()
    }

    fn confidence(&self) -> Option<f64> {
        None
    }

    fn share_of(&self, cell: Cell) -> Option<CellShare<'_>> {
        self.get(cell).map(CellShare::from)
    }

    fn shares(&self) -> Box<dyn Iterator<Item = CellShare<'_>> + '_> {
        Box::new(self.iter().map(CellShare::from))
    }
}

impl OddsTable for OddsEstimate {
    fn is_solvable(&self) -> bool {
        OddsEstimate::is_solvable(self)
    }

    fn total(&self) -> Option<&Count> {
        self.exact()?.count()
    }

    fn confidence(&self) -> Option<f64> {
        self.exact().is_none().then(|| OddsEstimate::confidence(self))
    }

    fn share_of(&self, cell: Cell) -> Option<CellShare<'_>> {
        self.get(cell).map(|estimate| with_interval(self, estimate))
    }

    fn shares(&self) -> Box<dyn Iterator<Item = CellShare<'_>> + '_> {
        Box::new(self.iter().map(|estimate| with_interval(self, estimate)))
    }
}

fn with_interval(odds: &OddsEstimate, estimate: CellEstimate) -> CellShare<'_> {
    let CellEstimate { cell, share, low, high } = estimate;
    let count = odds.exact().and_then(|exact| exact.get(cell)?.count());
    CellShare { cell, count, share, interval: Some((low, high)) }
}

/// Each floor cell of a maze or usable cell of a rooks board in reading order, with its odds.
pub(crate) fn open_cells<'a>(
    case: &'a Case,
    odds: &'a dyn OddsTable,
) -> impl Iterator<Item = (Cell, Option<CellShare<'a>>)> {
    let grid = match case {
        Case::Maze(maze) => Some(&maze.floor),
        Case::Rooks(rooks) => Some(&rooks.usable),
        Case::Jigsaw(_) => None,
    };
    let rows = grid.into_iter().flat_map(|grid| (0..grid.rows()).map(move |row| (grid, row)));
    let cells =
        rows.flat_map(|(grid, row)| grid.ones_in_row(row).map(move |at| Cell::new(row, at)));
    let mut shares = odds.shares().peekable();
    cells.map(move |cell| (cell, shares.next_if(|share| share.cell == cell)))
}

/// Counts in decimal. Many cells share a count, and converting a long one is slow.
#[derive(Default)]
pub(super) struct Decimals<'a>(FxHashMap<&'a Count, String>);

impl<'a> Decimals<'a> {
    pub(super) fn of(&mut self, count: &'a Count) -> &str {
        self.0.entry(count).or_insert_with(|| count.to_string())
    }
}
