//! Odds for up to four pieces, by a formula.
//!
//! Idea: a cell is used by the placements of up to three pieces on its minor. Those follow, by
//! inclusion and exclusion, from the minor's numbers of cells, of pairs and triples in a line, and of
//! paths of three cells. Each is the board's own number, less what the cell's two lines add to it.
//!
//! Exact because 128 bits hold every term. Cost: a few operations for each cell; for four pieces,
//! also a population count for each pair of rows and a reading of each cell's column.

use dashu_int::IBig;

use super::adjoint::Adjoint;
use super::differentiator::{Differentiator, Differentiators, Subject, Uses};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::engine::{Cost, Planning};
use crate::puzzles::rooks::subboard::{Subboard, degrees};

pub(super) const NAME: &str = "small-k";
const LARGEST: usize = 4;

const NANOSECONDS_PER_CELL: f64 = 100.0;
/// For four pieces: for each word of each pair of rows, and for each pair of cells in a column.
const NANOSECONDS_PER_PAIR: f64 = 1.0;

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    _: Planning<'_>,
) -> Result<Differentiators<'a>, Stop> {
    let Subject { board, adjoint, .. } = *subject;
    let applies = adjoint.sizes().high <= LARGEST;
    Ok(if applies { vec![Box::new(SmallK { board, adjoint })] } else { Vec::new() })
}

struct SmallK<'a> {
    board: &'a Subboard,
    adjoint: &'a Adjoint,
}

impl SmallK<'_> {
    fn needs_paths(&self) -> bool {
        self.adjoint.sizes().high == LARGEST
    }
}

fn pairs(n: i128) -> i128 {
    n * (n - 1) / 2
}

fn triples(n: i128) -> i128 {
    pairs(n) * (n - 2) / 3
}

/// A line's own cells, and sums over the other cells of the lines that cross it at those.
#[derive(Clone, Copy)]
struct Line {
    cells: i128,
    neighbours: i128,
    pairs_of_neighbours: i128,
}

fn lines(grid: &BitGrid, crossing: &BitGrid, meter: &Meter) -> Result<Vec<Line>, Stop> {
    let (crossing, mut ticker) = (degrees(crossing), meter.ticker());
    let line = |line| {
        ticker.tick(grid.columns() as u64)?;
        let others = || grid.ones_in_row(line).map(|other| crossing[other] as i128 - 1);
        let (neighbours, pairs_of_neighbours) = (others().sum(), others().map(pairs).sum());
        Ok(Line { cells: others().count() as i128, neighbours, pairs_of_neighbours })
    };
    (0..grid.rows()).map(line).collect()
}

impl Differentiator for SmallK<'_> {
    fn cost(&self) -> Cost {
        let grid = self.board.wide_and_tall()[0];
        let cells = grid.count_ones() as f64;
        let pairs = grid.rows() as f64 * (grid.words().len() as f64 + cells);
        let paths = if self.needs_paths() { NANOSECONDS_PER_PAIR * pairs } else { 0.0 };
        Cost {
            nanoseconds: NANOSECONDS_PER_CELL * cells + paths,
            bytes: 2.0 * size_of::<IBig>() as f64 * cells,
        }
    }

    fn uses(self: Box<Self>, meter: &Meter) -> Result<Uses, Stop> {
        let SmallK { board, adjoint } = *self;
        let _charge = meter.charge(self.cost().bytes as usize)?;
        let [wide, tall] = board.wide_and_tall();
        let (rows, columns) = (lines(wide, tall, meter)?, lines(tall, wide, meter)?);
        let all_lines = || rows.iter().chain(&columns);
        let all_cells = wide.count_ones() as i128;
        let all_pairs: i128 = all_lines().map(|line| pairs(line.cells)).sum();
        let all_triples: i128 = all_lines().map(|line| triples(line.cells)).sum();
        let all_paths: i128 = rows.iter().map(|row| (row.cells - 1) * row.neighbours).sum();
        let far = |grid: &BitGrid, crossing: &[Line]| -> Vec<i128> {
            let sum = |line| grid.ones_in_row(line).map(|other| crossing[other].neighbours).sum();
            (0..grid.rows()).map(sum).collect()
        };
        let (far_of_rows, far_of_columns) = (far(wide, &columns), far(tall, &rows));

        let (mut by_row, mut ticker) = (vec![Vec::new(); board.rows()], meter.ticker());
        let mut overlaps = vec![0u64; wide.rows()];
        for (r, &row) in rows.iter().enumerate() {
            for (other, overlap) in overlaps.iter_mut().enumerate().filter(|_| self.needs_paths()) {
                ticker.tick(wide.words_per_row() as u64)?;
                let words = wide.row(r).iter().zip(wide.row(other));
                *overlap = words.map(|(a, b)| u64::from((a & b).count_ones())).sum();
            }
            for c in wide.ones_in_row(r) {
                let column = columns[c];
                ticker.tick(NANOSECONDS_PER_CELL as u64 + column.cells as u64)?;
                let cells = all_cells - row.cells - column.cells + 1;
                let (mut in_pairs, mut in_triples) = (all_pairs, all_triples);
                let mut paths = all_paths - far_of_rows[r] - far_of_columns[c];
                for line in [row, column] {
                    in_pairs -= line.neighbours + pairs(line.cells - 1);
                    in_triples -= line.pairs_of_neighbours + triples(line.cells - 1);
                    paths -= (line.cells - 2) * (line.neighbours - line.cells);
                }
                if self.needs_paths() {
                    let closing: u64 = tall.ones_in_row(c).map(|other| overlaps[other]).sum();
                    paths += i128::from(closing) + (row.cells - 2) * (column.cells - 2);
                }
                let three = triples(cells) - (cells - 2) * in_pairs + paths + 2 * in_triples;
                let of_minor = [1, cells, pairs(cells) - in_pairs, three];
                let uses: IBig = adjoint.iter().map(|(size, a)| a * of_minor[size - 1]).sum();
                by_row[if board.rows() <= board.columns() { r } else { c }].push(uses);
            }
        }
        Ok(Uses::of_cells(by_row.into_iter().flatten().collect()))
    }
}
