//! Independent blocks: sets of rows and columns that no wanted placement links.
//!
//! For any number of pieces these are the connected parts of the board. When the number is the most
//! that fit, the Dulmage-Mendelsohn decomposition is finer. Two such placements differ by
//! alternating cycles and by alternating paths that end at an empty line. So a cell is only ever
//! used if it lies in the part that empty rows reach, in the part that empty columns reach, or within
//! one strongly connected component of the rest.
//!
//! Cost: each search reads the board's words a few times.

use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::base::grid::BitGrid;
use crate::puzzles::rooks::board::Board;
use crate::puzzles::rooks::lines::{Lines, NO_LINE};
use crate::puzzles::rooks::matching::Matching;

#[derive(Default)]
pub(super) struct Block {
    pub(super) rows: Vec<usize>,
    pub(super) columns: Vec<usize>,
}

impl Block {
    /// No more pieces than this fit.
    pub(super) fn shorter_side(&self) -> usize {
        self.rows.len().min(self.columns.len())
    }

    fn sorted(mut self) -> Block {
        self.rows.sort_unstable();
        self.columns.sort_unstable();
        self
    }
}

/// The connected parts of a board without empty lines.
pub(super) fn connected(board: &Board, meter: &Meter) -> Result<Vec<Block>, Stop> {
    let (mut new_rows, mut new_columns) = (Lines::all(board.rows()), Lines::all(board.columns()));
    let (mut blocks, mut ticker) = (Vec::new(), meter.ticker());
    for start in 0..board.rows() {
        if !new_rows.contains(start) {
            continue;
        }
        new_rows.remove(start);
        let mut block = Block { rows: vec![start], columns: Vec::new() };
        let mut rows_read = 0;
        while let Some(&row) = block.rows.get(rows_read) {
            rows_read += 1;
            let columns_read = block.columns.len();
            ticker.tick(board.by_row.words_per_row() as u64)?;
            new_columns.take_among(board.by_row.row(row), |column| block.columns.push(column));
            for &column in &block.columns[columns_read..] {
                ticker.tick(board.by_column.words_per_row() as u64)?;
                new_rows.take_among(board.by_column.row(column), |row| block.rows.push(row));
            }
        }
        blocks.push(block.sorted());
    }
    Ok(blocks)
}

/// The blocks within which every largest placement stays, filling the shorter side of each.
/// The board has no empty lines, and `matching` is a maximum one.
pub(super) fn of_largest_placements(
    board: &Board,
    matching: &Matching,
    meter: &Meter,
) -> Result<Vec<Block>, Stop> {
    let mut forward = Search::new(&board.by_row, &matching.row_of, meter);
    let mut backward = Search::new(&board.by_column, &matching.column_of, meter);
    let with_partners = |lines: &[usize], partner: &[usize]| -> Vec<usize> {
        lines.iter().map(|&line| partner[line]).filter(|&other| other != NO_LINE).collect()
    };
    let block_of_columns =
        |columns: Vec<usize>| Block { rows: with_partners(&columns, &matching.row_of), columns };

    let rows = forward.reach_from_empty(&matching.column_of)?;
    let spare_rows = Block { columns: with_partners(&rows, &matching.column_of), rows };
    let spare_columns = block_of_columns(backward.reach_from_empty(&matching.row_of)?);
    spare_rows.rows.iter().for_each(|&row| backward.unseen.remove(row));
    spare_columns.columns.iter().for_each(|&column| forward.unseen.remove(column));
    let mut blocks = vec![spare_rows, spare_columns];

    // Kosaraju's algorithm: search forward, then backward in the reverse order of finishing.
    let mut finished = Vec::new();
    for column in 0..board.columns() {
        if forward.unseen.contains(column) {
            forward.unseen.remove(column);
            forward.reach(matching.row_of[column], &mut finished)?;
        }
    }
    for row in finished.into_iter().rev() {
        if backward.unseen.contains(row) {
            backward.unseen.remove(row);
            let mut columns = Vec::new();
            backward.reach(matching.column_of[row], &mut columns)?;
            blocks.push(block_of_columns(columns));
        }
    }
    Ok(blocks.into_iter().filter(|block| !block.rows.is_empty()).map(Block::sorted).collect())
}

/// A depth-first search that steps from a line along a cell to a crossing line, and on along that
/// one's piece.
struct Search<'a> {
    grid: &'a BitGrid,
    partner_of_crossing: &'a [usize],
    /// The crossing lines that were not stepped through yet.
    unseen: Lines,
    ticker: Ticker,
}

impl<'a> Search<'a> {
    fn new(grid: &'a BitGrid, partner_of_crossing: &'a [usize], meter: &Meter) -> Search<'a> {
        let unseen = Lines::all(grid.columns());
        Search { grid, partner_of_crossing, unseen, ticker: meter.ticker() }
    }

    /// The lines that those without a partner reach, themselves included.
    fn reach_from_empty(&mut self, partner: &[usize]) -> Result<Vec<usize>, Stop> {
        let mut reached = Vec::new();
        for line in (0..partner.len()).filter(|&line| partner[line] == NO_LINE) {
            self.reach(line, &mut reached)?;
        }
        Ok(reached)
    }

    /// Appends the lines that `start` newly reaches, each once its search is finished.
    fn reach(&mut self, start: usize, finished: &mut Vec<usize>) -> Result<(), Stop> {
        let mut stack = vec![(start, 0)];
        while let Some((line, from)) = stack.pop() {
            self.ticker.tick(self.grid.words_per_row() as u64)?;
            if let Some(crossing) = self.unseen.first_among(self.grid.row(line), from) {
                self.unseen.remove(crossing);
                stack.extend([(line, crossing), (self.partner_of_crossing[crossing], 0)]);
            } else {
                finished.push(line);
            }
        }
        Ok(())
    }
}
