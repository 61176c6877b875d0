//! For each cell, the share of the solutions that use it.

use std::collections::hash_map::Entry;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use rustc_hash::FxHashMap;

use crate::{Cell, Count};

/// For each cell, the share of all solutions that use it. On a board with weights, solutions count
/// in proportion to their weight.
///
/// ```
/// use gridwit::{Budget, Cell, Rooks};
///
/// let odds = Rooks::new(["##.", "##.", "###"], 3)?.odds(&Budget::new())?;
/// assert_eq!(odds.count().and_then(|count| count.to_u128()), Some(2));
/// assert_eq!(odds.share(Cell::new(0, 1)), 0.5);
/// assert!(odds.get(Cell::new(2, 2)).is_some_and(|used| used.is_certain()));
/// assert!(odds.get(Cell::new(2, 0)).is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Odds {
    rows: usize,
    columns: usize,
    count: Option<Count>,
    is_solvable: bool,
    /// Each used cell's number in reading order, ascending, and the index of its class.
    cells: Vec<(u32, u32)>,
    /// Cells that are used equally often have one entry, as a count may have thousands of digits.
    classes: Vec<Class>,
}

#[derive(Clone, Debug, PartialEq)]
struct Class {
    count: Option<Count>,
    /// Above 0, and 1 only if every solution uses the cell.
    share: f64,
}

/// A cell that some solution uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellOdds<'a> {
    cell: Cell,
    class: &'a Class,
}

impl<'a> CellOdds<'a> {
    /// The cell.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// The number, or the total weight, of the solutions that use it. `None` with real weights.
    pub fn count(self) -> Option<&'a Count> {
        self.class.count.as_ref()
    }

    /// Their share of all solutions. It is never rounded to 0 or to 1.
    pub fn share(self) -> f64 {
        self.class.share
    }

    /// Whether every solution uses it.
    pub fn is_certain(self) -> bool {
        self.class.share == 1.0
    }
}

impl Odds {
    /// The odds on a board of `size` (rows, columns) that has no solution.
    pub(crate) fn none(size: (usize, usize)) -> Odds {
        Odds::from_classes(size, UBig::ZERO, Vec::new(), [])
    }

    /// From the number of solutions, and the number that use each cell. The cells may come in any
    /// order, each once at most, and with counts of zero.
    pub(crate) fn from_counts(
        size: (usize, usize),
        total: UBig,
        uses: impl IntoIterator<Item = (Cell, UBig)>,
    ) -> Odds {
        let mut class_of = FxHashMap::<UBig, usize>::default();
        let classify = |(cell, count)| {
            let next = class_of.len();
            match class_of.entry(count) {
                Entry::Occupied(entry) => (cell, *entry.get()),
                Entry::Vacant(entry) => (cell, *entry.insert(next)),
            }
        };
        let cells: Vec<_> = uses.into_iter().map(classify).collect();
        let mut counts = vec![UBig::ZERO; class_of.len()];
        class_of.into_iter().for_each(|(count, class)| counts[class] = count);
        Odds::from_classes(size, total, counts, cells)
    }

    /// The same where many cells have one count: each cell comes with an index into `counts`.
    pub(crate) fn from_classes(
        size: (usize, usize),
        total: UBig,
        counts: Vec<UBig>,
        cells: impl IntoIterator<Item = (Cell, usize)>,
    ) -> Odds {
        let class = |count| Class { share: ratio(&count, &total), count: Some(Count(count)) };
        let classes = counts.into_iter().map(class).collect();
        Odds {
            is_solvable: !total.is_zero(),
            count: Some(Count(total)),
            ..Odds::new(size, classes, cells)
        }
    }

    /// From floating-point shares, for a board that has a solution. `uses` has exactly the cells
    /// that some solution uses, each with its share and whether every solution uses it.
    pub(crate) fn from_shares(
        size: (usize, usize),
        uses: impl IntoIterator<Item = (Cell, f64, bool)>,
    ) -> Odds {
        let class = |(index, (cell, share, is_certain))| {
            let share = if is_certain { 1.0 } else { strictly_between_0_and_1(share) };
            ((cell, index), Class { count: None, share })
        };
        let (cells, classes): (Vec<_>, _) = uses.into_iter().enumerate().map(class).unzip();
        Odds::new(size, classes, cells)
    }

    fn new(
        (rows, columns): (usize, usize),
        classes: Vec<Class>,
        cells: impl IntoIterator<Item = (Cell, usize)>,
    ) -> Odds {
        let used = cells.into_iter().filter(|&(_, class)| classes[class].share > 0.0);
        let mut cells: Vec<_> = used
            .map(|(cell, class)| ((cell.row * columns + cell.column) as u32, class as u32))
            .collect();
        cells.sort_unstable();
        Odds { rows, columns, count: None, is_solvable: true, cells, classes }
    }

    /// With more cells, which every solution uses.
    pub(crate) fn with_certain(mut self, cells: &[Cell]) -> Odds {
        if self.is_solvable {
            let (class, columns) = (self.classes.len() as u32, self.columns);
            self.classes.push(Class { count: self.count.clone(), share: 1.0 });
            let entry = |cell: &Cell| ((cell.row * columns + cell.column) as u32, class);
            self.cells.extend(cells.iter().map(entry));
            self.cells.sort_unstable();
        }
        self
    }

    /// The board's number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The board's number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether there is a solution. If not, no cell is used.
    pub fn is_solvable(&self) -> bool {
        self.is_solvable
    }

    /// The number of solutions, or their total weight. `None` with real weights.
    pub fn count(&self) -> Option<&Count> {
        self.count.as_ref()
    }

    /// The cells that some solution uses, in reading order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = CellOdds<'_>> + ExactSizeIterator {
        self.cells.iter().map(|&entry| self.entry(entry))
    }

    /// The odds of one cell, or `None` if no solution uses it.
    pub fn get(&self, cell: Cell) -> Option<CellOdds<'_>> {
        let is_on_board = cell.row < self.rows && cell.column < self.columns;
        let number = is_on_board.then(|| (cell.row * self.columns + cell.column) as u32)?;
        let index = self.cells.binary_search_by_key(&number, |entry| entry.0).ok()?;
        Some(self.entry(self.cells[index]))
    }

    /// The share of the solutions that use a cell: 0 only if none does, and 1 only if all do.
    pub fn share(&self, cell: Cell) -> f64 {
        self.get(cell).map_or(0.0, CellOdds::share)
    }

    fn entry(&self, (number, class): (u32, u32)) -> CellOdds<'_> {
        let cell = Cell::new(number as usize / self.columns, number as usize % self.columns);
        CellOdds { cell, class: &self.classes[class as usize] }
    }
}

impl PartialEq for Odds {
    fn eq(&self, other: &Odds) -> bool {
        (self.rows, self.columns, &self.count) == (other.rows, other.columns, &other.count)
            && self.iter().eq(other.iter())
    }
}

fn strictly_between_0_and_1(share: f64) -> f64 {
    share.clamp(0f64.next_up(), 1f64.next_down())
}

/// `part / whole` to a double's precision, however large the two are.
fn ratio(part: &UBig, whole: &UBig) -> f64 {
    /// The leading bits of each number that are divided: far more than a double holds.
    const BITS: usize = 192;
    if part.is_zero() || part >= whole {
        return f64::from(u8::from(!part.is_zero()));
    }
    let leading = |number: &UBig, bits: usize| match number.bit_len().checked_sub(bits) {
        Some(excess) => number >> excess,
        None => number << (bits - number.bit_len()),
    };
    let quotient = leading(part, 2 * BITS) / leading(whole, BITS);
    let exponent = (BITS + whole.bit_len() - part.bit_len()).min(i32::MAX as usize) as i32;
    strictly_between_0_and_1(libm::scalbn(quotient.to_f64().value(), -exponent))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;

    #[test]
    fn ratios_are_rounded_as_a_division_of_doubles_is() {
        let mut rng = Rng::new(1);
        for _ in 0..500 {
            let whole = 1 + rng.below(1 << 30);
            let part = rng.below(whole + 1);
            let scale = UBig::from(3u8).pow(rng.below(2000));
            let share = ratio(&(&scale * part), &(&scale * whole));
            assert_eq!(share, part as f64 / whole as f64);
        }
    }

    #[test]
    fn only_none_and_all_give_0_and_1() {
        let whole = UBig::ONE << 5000;
        assert!(ratio(&UBig::ONE, &whole) > 0.0);
        assert!(ratio(&(&whole - 1u8), &whole) < 1.0);
    }
}
