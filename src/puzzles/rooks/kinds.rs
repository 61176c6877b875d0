//! A board's columns by kind, for tables with an entry for each choice of how many columns of every
//! kind are filled. Where each column is a kind of its own, those are the sets of columns.

use super::subboard::{Subboard, equal_rows};
use crate::Cell;
use crate::base::grid::BitGrid;

/// The names of the methods that join equal columns, and of those that do not.
pub(super) const TWINS: &str = "twins";
pub(super) const SUBSET: &str = "subset";

/// More kinds than this make a table that no memory holds.
const MOST_KINDS: usize = 40;

pub(super) struct Kinds {
    /// Whether the columns here are the board's rows.
    pub(super) is_transposed: bool,
    /// The columns of each kind, the largest kind first.
    pub(super) columns: Vec<Vec<usize>>,
    /// The kinds that each row can use.
    pub(super) rows: Vec<u64>,
    /// For each kind, how many different numbers of pieces the table lets it hold.
    pub(super) radices: Vec<usize>,
}

impl Kinds {
    /// For each direction in which there are some equal lines and few kinds.
    pub(super) fn twins(board: &Subboard, most_pieces: usize) -> Vec<Kinds> {
        let kinds =
            |grid: &BitGrid| Some(equal_rows(grid)).filter(|kinds| kinds.len() < grid.rows());
        Kinds::both_ways(board, most_pieces, kinds)
    }

    /// For each direction in which there are few lines.
    pub(super) fn singles(board: &Subboard, most_pieces: usize) -> Vec<Kinds> {
        let singles = |grid: &BitGrid| (0..grid.rows()).map(|line| vec![line]).collect();
        Kinds::both_ways(board, most_pieces, |grid| {
            (grid.rows() <= MOST_KINDS).then(|| singles(grid))
        })
    }

    fn both_ways(
        board: &Subboard,
        most_pieces: usize,
        kinds: impl Fn(&BitGrid) -> Option<Vec<Vec<usize>>>,
    ) -> Vec<Kinds> {
        let one_way = |(by_column, is_transposed): (&BitGrid, bool)| {
            let mut columns = kinds(by_column).filter(|kinds| kinds.len() <= MOST_KINDS)?;
            columns.sort_by_key(|kind| std::cmp::Reverse(kind.len()));
            let mut rows = vec![0; by_column.columns()];
            for (kind, columns) in columns.iter().enumerate() {
                by_column.ones_in_row(columns[0]).for_each(|row| rows[row] |= 1 << kind);
            }
            let radices = columns.iter().map(|kind| kind.len().min(most_pieces) + 1).collect();
            Some(Kinds { is_transposed, columns, rows, radices })
        };
        [(&board.by_column, false), (&board.by_row, true)].into_iter().filter_map(one_way).collect()
    }

    /// The number of entries. The first kind varies fastest along the table.
    pub(super) fn length(&self) -> f64 {
        self.radices.iter().map(|&radix| radix as f64).product()
    }

    /// How far apart two entries lie that differ by one piece of each kind, if the table fits.
    pub(super) fn strides(&self) -> Vec<usize> {
        let next = |stride: &mut usize, &radix| {
            Some(std::mem::replace(stride, stride.saturating_mul(radix)))
        };
        self.radices.iter().scan(1, next).collect()
    }

    /// For each number of pieces, the share of the entries that have it.
    pub(super) fn shares_by_size(&self) -> Vec<f64> {
        self.radices.iter().fold(vec![1.0], |shares, &radix| {
            let mut window = 0.0;
            let next = |size: usize| {
                window += shares.get(size).unwrap_or(&0.0)
                    - shares.get(size.wrapping_sub(radix)).unwrap_or(&0.0);
                f64::max(window, 0.0) / radix as f64
            };
            (0..shares.len() + radix - 1).map(next).collect()
        })
    }

    /// The board's cell in a row and a column of these.
    pub(super) fn cell(&self, row: usize, column: usize) -> Cell {
        if self.is_transposed { Cell::new(column, row) } else { Cell::new(row, column) }
    }

    pub(super) fn describe(&self) -> String {
        format!("kinds of {:?} identical lines", Vec::from_iter(self.columns.iter().map(Vec::len)))
    }
}

/// The pieces of each kind at an index of a table, and their sum.
pub(super) struct Digits<'a> {
    radices: &'a [usize],
    pub(super) pieces: Vec<usize>,
    pub(super) size: usize,
}

impl<'a> Digits<'a> {
    pub(super) fn new(radices: &'a [usize], mut index: usize) -> Digits<'a> {
        let next = |&radix: &usize| {
            let pieces = index % radix;
            index /= radix;
            pieces
        };
        let pieces: Vec<usize> = radices.iter().map(next).collect();
        Digits { radices, size: pieces.iter().sum(), pieces }
    }

    /// Goes to the index before, or from the first to the last.
    #[inline(always)]
    pub(super) fn step_down(&mut self) {
        for kind in 0..self.pieces.len() {
            let (pieces, radix) = (&mut self.pieces[kind], self.radices[kind]);
            if *pieces > 0 {
                *pieces -= 1;
                self.size -= 1;
                return;
            }
            *pieces = radix - 1;
            self.size += radix - 1;
        }
    }
}
