//! Up to four pieces, from the numbers of small patterns of cells.
//!
//! Idea: inclusion and exclusion over attacking pairs is simplest for the logarithm of the rook
//! polynomial, where only connected patterns count. Write it as Σ (-1)^(j-1) p_j x^j / j. Then p_j
//! counts closed walks of length 2j that never go round a cycle (Godsil), so it is a fixed
//! combination of the numbers of trees with up to j cells, and for j = 4 of rectangles. Newton's
//! identities turn the p_j into the counts.
//!
//! Exact because a board has at most 2^26 cells, so every term is below 2^110.
//! Cost: trees come from the lines' numbers of cells, in one reading of the board. Rectangles take a
//! population count for each pair of rows.

use dashu_int::UBig;

use super::counter::{Counter, Counters, Subject};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::number::terms::{Sizes, Terms};
use crate::base::vector::vectorised;
use crate::engine::{Cost, Planning};
use crate::puzzles::rooks::subboard::{Subboard, degrees};

pub(super) const NAME: &str = "small-k";
pub(super) const LARGEST: usize = 4;
/// For counting the trees. Rectangles take one more for each word of each pair of rows.
const NANOSECONDS_PER_CELL: f64 = 3.0;

pub(super) fn plan<'a>(subject: &Subject<'a>, _: Planning<'_>) -> Result<Counters<'a>, Stop> {
    let Subject { board, sizes, .. } = *subject;
    Ok(if sizes.high <= LARGEST { vec![Box::new(SmallK { board, sizes })] } else { Vec::new() })
}

struct SmallK<'a> {
    board: &'a Subboard,
    sizes: Sizes,
}

impl Counter for SmallK<'_> {
    fn cost(&self) -> Cost {
        let [wide, _] = self.board.wide_and_tall();
        let pairs = if self.sizes.high == LARGEST { wide.rows() as f64 / 2.0 } else { 0.0 };
        let nanoseconds =
            NANOSECONDS_PER_CELL * wide.count_ones() as f64 + pairs * wide.words().len() as f64;
        Cost { nanoseconds, bytes: 0.0 }
    }

    fn count(&self, meter: &Meter) -> Result<Terms, Stop> {
        let [wide, tall] = self.board.wide_and_tall();
        let mut trees = Trees::default();
        trees.add_centred_on_rows(wide, &degrees(tall), meter)?;
        trees.add_centred_on_rows(tall, &degrees(wide), meter)?;
        let rectangles = if self.sizes.high == LARGEST { rectangles(wide, meter)? } else { 0 };

        let Trees { stars: [cells_twice, two, three, four], hooks_twice, forks, zigzags } = trees;
        let (cells, hooks) = (cells_twice / 2, hooks_twice / 2);
        let walks = [
            cells,
            cells + 2 * two,
            cells + 6 * two + 6 * three + 3 * hooks,
            cells + 14 * two + 36 * three + 24 * four + 16 * hooks + 8 * forks + 4 * zigzags
                - 4 * rectangles,
        ];
        let mut counts = [1; LARGEST + 1];
        for size in 1..=self.sizes.high {
            let terms = (0..size).map(|fewer| counts[fewer] * walks[size - 1 - fewer]);
            counts[size] = terms.fold(0, |sum, term| term - sum) / size as i128;
        }
        Ok(Terms::from_fn(self.sizes, |size| UBig::from(counts[size].unsigned_abs())))
    }
}

/// How often each tree occurs in the graph that has lines as vertices and cells as edges.
#[derive(Default)]
struct Trees {
    /// One to four cells in a line.
    stars: [i128; 4],
    /// Paths of three cells, counted from both lines of the middle cell.
    hooks_twice: i128,
    /// Three cells in a line, and a fourth in line with one of them.
    forks: i128,
    /// Paths of four cells, and four times the rectangles, in which such a path closes.
    zigzags: i128,
}

impl Trees {
    fn add_centred_on_rows(
        &mut self,
        grid: &BitGrid,
        column_cells: &[usize],
        meter: &Meter,
    ) -> Result<(), Stop> {
        let mut ticker = meter.ticker();
        for row in 0..grid.rows() {
            // The ways to go on from a cell of this row along its column.
            let (mut cells, mut turns, mut same_turn_twice) = (0u64, 0u64, 0u64);
            for column in grid.ones_in_row(row) {
                let others = column_cells[column] as u64 - 1;
                cells += 1;
                turns += others;
                same_turn_twice += others * others;
            }
            ticker.tick(2 * cells + 50)?;
            let (cells, turns) = (i128::from(cells), i128::from(turns));
            let mut binomial = 1;
            for (chosen, stars) in (0..).zip(&mut self.stars) {
                binomial = binomial * (cells - chosen) / (chosen + 1);
                *stars += binomial;
            }
            self.hooks_twice += (cells - 1) * turns;
            self.forks += (cells - 1) * (cells - 2) / 2 * turns;
            self.zigzags += (turns * turns - i128::from(same_turn_twice)) / 2;
        }
        Ok(())
    }
}

/// The rectangles whose four corners are usable.
fn rectangles(grid: &BitGrid, meter: &Meter) -> Result<i128, Stop> {
    let mut ticker = meter.ticker();
    let mut total = 0;
    for row in 0..grid.rows() {
        let above = &grid.words()[..row * grid.words_per_row()];
        ticker.tick(above.len() as u64)?;
        total += i128::from(vectorised!(_ => rectangles_ending_in(grid.row(row), above)));
    }
    Ok(total)
}

#[inline(always)]
fn rectangles_ending_in(row: &[u64], above: &[u64]) -> u64 {
    let mut total = 0;
    for other in above.chunks_exact(row.len()) {
        let shared: u64 = row.iter().zip(other).map(|(a, b)| u64::from((a & b).count_ones())).sum();
        total += shared * shared.saturating_sub(1) / 2;
    }
    total
}
