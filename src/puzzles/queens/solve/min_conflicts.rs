//! Min-conflicts: a local search that finds placements on large boards.
//!
//! Idea: a random empty row gets a queen on the square with the fewest attackers, which are then
//! removed. With no attacker the placement grows; with one, another row becomes the empty one.
//! Moves that remove more are only made now and then, as noise, to leave a local optimum.
//!
//! Sound because the queens on the board never attack each other. It never proves a NO. A move
//! costs a pass over a row.

use crate::Stop;
use crate::base::budget::{Buffer, Meter, Table, Ticker};
use crate::base::grid::BitGrid;
use crate::base::random::Rng;
use crate::puzzles::queens::model::{BoardShape, Square};

pub(super) const NAME: &str = "min-conflicts";
const NO_QUEEN: u32 = 0;
/// One move in so many is noise. No rate suits all boards, so each run takes the next one.
const NOISE_PERIODS: [usize; 4] = [4096, 256, 1024, 64];

pub(super) struct MinConflicts<'a> {
    usable: &'a BitGrid,
    shape: BoardShape,
    k: usize,
    placed: usize,
    /// For each line, the row of its queen plus one, or `NO_QUEEN`.
    holders: Table<u32>,
    /// For each row, the column where its queen stands or last stood.
    columns: Table<u32>,
    /// The rows with a usable square and no queen.
    empty_rows: Buffer<u32>,
    runs: usize,
    rng: Rng,
    ticker: Ticker,
}

impl<'a> MinConflicts<'a> {
    pub(super) fn new(
        usable: &'a BitGrid,
        k: usize,
        meter: &Meter,
    ) -> Result<MinConflicts<'a>, Stop> {
        let shape = BoardShape::of(usable);
        let mut empty_rows = meter.buffer();
        for row in (0..shape.rows).filter(|&row| usable.row(row).iter().any(|&word| word != 0)) {
            empty_rows.push(row as u32)?;
        }
        let (holders, mut columns) = (meter.table(shape.line_count())?, meter.table(shape.rows)?);
        columns.fill(u32::MAX);
        let (rng, ticker) = (Rng::new(0), meter.ticker());
        Ok(MinConflicts {
            usable,
            shape,
            k,
            placed: 0,
            holders,
            columns,
            empty_rows,
            runs: 0,
            rng,
            ticker,
        })
    }

    /// Moves until k queens stand, or until the work of all runs together reaches `until`.
    pub(super) fn run(&mut self, until: u64) -> Result<Option<Vec<Square>>, Stop> {
        let noise_period = NOISE_PERIODS[self.runs % NOISE_PERIODS.len()];
        self.runs += 1;
        while self.placed < self.k {
            if self.empty_rows.is_empty() || self.ticker.work() >= until {
                return Ok(None);
            }
            let is_noise = self.rng.below(noise_period) == 0;
            self.try_move(is_noise)?;
        }
        let rows = (0..self.shape.rows).filter(|&row| self.holders[row] != NO_QUEEN);
        Ok(Some(rows.map(|row| Square::new(row, self.columns[row] as usize)).collect()))
    }

    fn try_move(&mut self, is_noise: bool) -> Result<(), Stop> {
        const ODD_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let index = self.rng.below(self.empty_rows.len());
        let (row, salt) = (self.empty_rows[index] as usize, self.rng.bits());
        let holders = &mut self.holders[..];
        let (mut best, mut squares, last_column) =
            ((u32::MAX, true, u64::MAX, usize::MAX), 0, self.columns[row] as usize);
        for column in self.usable.ones_in_row(row) {
            let lines = self.shape.lines(Square::new(row, column));
            let attackers =
                lines[1..].iter().map(|&line| u32::from(holders[line] != NO_QUEEN)).sum();
            let loss = match attackers {
                1 if is_noise => u32::MAX,
                attackers => attackers,
            };
            // Among equal squares, the one that this row's queen last left is the last choice.
            let tie_break = (column as u64 ^ salt).wrapping_mul(ODD_MULTIPLIER);
            best = best.min((loss, column == last_column, tie_break, column));
            squares += 1;
        }
        self.ticker.tick(30 + 4 * squares + self.usable.words_per_row() as u64)?;
        let (loss, _, _, column) = best;
        if loss > 1 && !is_noise {
            return Ok(());
        }
        let last = self.empty_rows.len() - 1;
        self.empty_rows.swap(index, last);
        self.empty_rows.pop();
        for line in self.shape.lines(Square::new(row, column)) {
            if let Some(other) = holders[line].checked_sub(1) {
                let queen = Square { row: other, column: self.columns[other as usize] };
                self.shape.lines(queen).into_iter().for_each(|line| holders[line] = NO_QUEEN);
                self.empty_rows.push(other)?;
                self.placed -= 1;
            }
            holders[line] = row as u32 + 1;
        }
        self.columns[row] = column as u32;
        self.placed += 1;
        Ok(())
    }
}
