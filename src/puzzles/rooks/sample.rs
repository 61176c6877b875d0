//! Exactly uniform placements of rooks: by rejection while that is quick, and otherwise by counting.
//!
//! Rejection chooses k rows, and for each in turn draws a number below a fixed bound on its free
//! cells. It starts afresh if the row has no free cell of that number. Every placement has the same
//! chance in one attempt, the inverse of the product of the bounds, so the one that gets through is
//! uniform. That needs no count, and it succeeds often on Ferrers boards, nearly full boards and
//! for few pieces.
//!
//! Once rejection takes too long, the general sampler takes over. Each of its choices deletes a row
//! and perhaps a column, which keeps whatever structure made the board countable. Which way is taken
//! depends on counted work only, and never on the placement that comes out.

use std::sync::Arc;

use dashu_int::UBig;

use super::board::{Board, degrees};
use super::plan;
use crate::base::bitset::BitSet;
use crate::base::budget::{Meter, Ticker};
use crate::base::grid::BitGrid;
use crate::base::number::terms::Sizes;
use crate::base::random::Rng;
use crate::engine::{Branching, Sampler, Stream};
use crate::{Cell, Stop};

pub(super) const REJECTION: &str = "rejection";
/// The work, in about nanoseconds, that rejection may take for a sample on average: this much, and a
/// number of attempts that go all the way...
const LEAST_PATIENCE: u64 = 2_000_000;
const LONG_ATTEMPTS: u64 = 500;
/// ...or as much as one count would take, up to this, which delays the estimate of a hopeless one.
const MOST_PATIENCE: u64 = 200_000_000;

/// The samples of a board on which k rooks fit.
pub(super) struct Samples {
    grid: Arc<BitGrid>,
    k: usize,
    rejection: Rejection,
    /// What each sample adds to the work allowed, so that one unlucky sample does not end rejection.
    patience: u64,
    work_allowed: u64,
    has_weighed_counting: bool,
    by_counting: Option<Sampler<Partial>>,
    meter: Meter,
}

impl Samples {
    pub(super) fn new(grid: &BitGrid, k: usize, rng: Rng, meter: &Meter) -> Samples {
        let rejection = Rejection::new(grid, k, rng, meter);
        Samples {
            grid: Arc::new(grid.clone()),
            k,
            rejection,
            patience: LEAST_PATIENCE + LONG_ATTEMPTS * k as u64 * work_per_piece(grid),
            work_allowed: if meter.forced_method() == Some(REJECTION) { u64::MAX } else { 0 },
            has_weighed_counting: false,
            by_counting: None,
            meter: meter.clone(),
        }
    }

    /// Whether rejection found a sample before counting became the better way.
    fn draw_by_rejection(&mut self) -> Result<bool, Stop> {
        loop {
            self.work_allowed = self.work_allowed.saturating_add(self.patience);
            if self.rejection.draw(&self.grid, self.work_allowed)? {
                return Ok(true);
            }
            if std::mem::replace(&mut self.has_weighed_counting, true) {
                return Ok(false);
            }
            let count = plan::nanoseconds(&self.grid, Sizes::only(self.k), &self.meter)?;
            let patience = MOST_PATIENCE.min(count as u64);
            if patience <= self.patience {
                return Ok(false);
            }
            self.patience = patience;
        }
    }
}

impl Stream<Vec<Cell>> for Samples {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        if self.by_counting.is_none() {
            if self.meter.allows(REJECTION) && self.draw_by_rejection()? {
                return Ok(Some(&self.rejection.pieces));
            }
            self.meter.explain(|| "sampling by counting what each choice leaves".to_owned());
            let root = Partial {
                rows: BitSet::full(self.grid.rows()),
                columns: BitSet::full(self.grid.columns()),
                grid: self.grid.clone(),
                pieces: Vec::new(),
                k: self.k,
            };
            self.by_counting = Some(Sampler::new(
                root,
                self.rejection.rng.clone(),
                &crate::engine::Planner::of(&self.meter),
            )?);
        }
        self.by_counting.as_mut().map_or(Ok(None), Sampler::advance)
    }
}

struct Rejection {
    /// The rows with usable cells. Unless all of them get a piece, each attempt chooses anew.
    rows: Vec<usize>,
    /// For each piece in turn, no row has more free cells for it than this.
    bounds: Vec<usize>,
    pieces: Vec<Cell>,
    rng: Rng,
    ticker: Ticker,
}

impl Rejection {
    fn new(grid: &BitGrid, k: usize, rng: Rng, meter: &Meter) -> Rejection {
        let cells = degrees(grid);
        let mut rows: Vec<usize> = (0..grid.rows()).filter(|&row| cells[row] > 0).collect();
        rows.sort_by_key(|&row| cells[row]);
        let most_cells = rows.last().map_or(0, |&row| cells[row]);
        let lies_within = |inner: usize, outer: usize| {
            grid.row(inner).iter().zip(grid.row(outer)).all(|(inner, outer)| inner & !outer == 0)
        };
        // Each of the rows just before a row that lie within it takes one of its cells.
        let mut nested = 0;
        let bound = |turn: usize| {
            nested =
                if turn > 0 && lies_within(rows[turn - 1], rows[turn]) { nested + 1 } else { 0 };
            let in_row = if k == rows.len() { cells[rows[turn]] - nested } else { most_cells };
            in_row.min(grid.columns() - turn)
        };
        let bounds = (0..k).map(bound).collect();
        Rejection { rows, bounds, pieces: Vec::new(), rng, ticker: meter.ticker() }
    }

    /// Whether an attempt got through before the work in all reached `deadline`.
    fn draw(&mut self, grid: &BitGrid, deadline: u64) -> Result<bool, Stop> {
        let mut free = BitSet::full(grid.columns());
        self.pieces.clear();
        while let Some(&bound) = self.bounds.get(self.pieces.len()) {
            self.ticker.tick(work_per_piece(grid))?;
            let turn = self.pieces.len();
            if self.bounds.len() < self.rows.len() {
                let chosen = self.rng.between(turn, self.rows.len() - 1);
                self.rows.swap(turn, chosen);
            }
            let row = self.rows[turn];
            if let Some(column) = free.nth_among(grid.row(row), self.rng.below(bound)) {
                free.remove(column);
                self.pieces.push(Cell::new(row, column));
            } else if self.ticker.work() < deadline {
                self.pieces.drain(..).for_each(|piece| free.insert(piece.column));
            } else {
                return Ok(false);
            }
        }
        self.pieces.sort_unstable();
        Ok(true)
    }
}

#[inline]
fn work_per_piece(grid: &BitGrid) -> u64 {
    20 + 2 * grid.words_per_row() as u64
}

/// Some of the pieces, and the lines that are left for the others.
#[derive(Clone)]
struct Partial {
    grid: Arc<BitGrid>,
    rows: BitSet,
    columns: BitSet,
    pieces: Vec<Cell>,
    k: usize,
}

impl Branching for Partial {
    type Solution = Vec<Cell>;
    /// A row, and the column of its piece if it gets one.
    type Choice = (usize, Option<usize>);

    fn choices(&self) -> Vec<Self::Choice> {
        let free_cells = |row: usize| (self.columns.count_among(self.grid.row(row)), row);
        let fewest = self.rows.iter().map(free_cells).filter(|&(cells, _)| cells > 0).min();
        let Some((_, row)) = fewest.filter(|_| self.pieces.len() < self.k) else {
            return Vec::new();
        };
        let columns = [None].into_iter().chain(self.columns.among(self.grid.row(row)).map(Some));
        columns.map(|column| (row, column)).collect()
    }

    fn take(&mut self, &(row, column): &Self::Choice) {
        self.rows.remove(row);
        if let Some(column) = column {
            self.columns.remove(column);
            self.pieces.push(Cell::new(row, column));
        }
    }

    fn count(&self, meter: &crate::engine::Planner) -> Result<UBig, Stop> {
        let [rows, columns] = [&self.rows, &self.columns].map(|lines| Vec::from_iter(lines.iter()));
        let missing = self.k - self.pieces.len();
        let rest = Board::select(&self.grid, &rows, &columns, meter)?;
        Ok(plan::count_board(rest, Sizes::only(missing), meter)?.get(missing))
    }

    fn into_solution(mut self) -> Vec<Cell> {
        self.pieces.sort_unstable();
        self.pieces
    }
}
