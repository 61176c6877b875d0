//! A part laid out for a sweep by rows, turned the way that has the fewest states.

use super::patterns::SweptTerminals;
use crate::base::budget::{Meter, Ticker};
use crate::base::number::lanes::{Factor, Lanes};
use crate::engine::Variant;
use crate::puzzles::maze::reduce::part::{MazePart, NONE};
use crate::{Cell, Stop};

/// The widest frontier whose patterns fit in a word.
const MOST_COLUMNS: usize = 30;
/// The states in which the current cell already has all its steps, as a fraction of the others.
const USED_UP_SHARE: f64 = 0.4;
/// Visiting a block, even an empty one, costs as much as this many steps of a state.
const BLOCK_OVERHEAD: f64 = 2.0;
/// Allocating a state costs as much as this many steps of it.
const STORAGE_OVERHEAD: f64 = 8.0;
/// One step of one state, in all eight lanes.
const NANOSECONDS_PER_STATE: f64 = 1.2;
/// A block's header, that of its allocation, and its place in a group.
const BYTES_PER_BLOCK: f64 = 96.0;
/// Each set of columns has an open block, and half as many sets have a used one.
const BLOCKS_PER_COLUMN_SET: f64 = 1.5;
const WORK_PER_CELL: u64 = 15;

/// The entry or the exit, with the terminals that have been swept up to and including it.
#[derive(Clone, Copy)]
pub(super) struct Terminal {
    pub(super) cell: Cell,
    pub(super) swept: SweptTerminals,
}

/// One of the eight ways to turn a part.
#[derive(Clone, Copy)]
struct Orientation {
    /// The top left of the part, as it lies in the maze.
    corner: Cell,
    is_transposed: bool,
    /// Whether the rows, and the columns, then run backwards.
    is_flipped: [bool; 2],
    /// The rows and columns once it is turned.
    size: [usize; 2],
}

impl Orientation {
    #[inline]
    fn place(self, cell: Cell) -> Cell {
        let offsets = [cell.row - self.corner.row, cell.column - self.corner.column];
        let [row, column] = [0, 1].map(|axis| {
            let offset = offsets[axis ^ usize::from(self.is_transposed)];
            if self.is_flipped[axis] { self.size[axis] - 1 - offset } else { offset }
        });
        Cell::new(row, column)
    }
}

pub(crate) struct RowLayout {
    orientation: Orientation,
    pub(super) columns: usize,
    /// For each row, the columns from which a step leads right.
    pub(super) right: Vec<u32>,
    /// For each row, the columns from which a step leads down.
    pub(super) down: Vec<u32>,
    /// In the order of the sweep.
    pub(super) terminals: [Terminal; 2],
    /// The estimated states of all steps together.
    work: f64,
}

impl RowLayout {
    /// The best layout, or as the alternative the second best. `None` if the part is too wide.
    pub(crate) fn of(
        part: &MazePart,
        variant: Variant,
        meter: &Meter,
    ) -> Result<Option<RowLayout>, Stop> {
        let columns = || part.cells.iter().map(|cell| cell.column);
        let corner = Cell::new(part.cells[0].row, columns().fold(usize::MAX, usize::min));
        let far = Cell::new(part.cells[part.len() - 1].row, columns().fold(0, usize::max));
        let size = [far.row - corner.row + 1, far.column - corner.column + 1];
        let lay_out = |symmetry: usize| {
            let [is_transposed, is_flipped @ ..] = [4, 2, 1].map(|bit| symmetry & bit != 0);
            let size = if is_transposed { [size[1], size[0]] } else { size };
            let orientation = Orientation { corner, is_transposed, is_flipped, size };
            (size[1] <= MOST_COLUMNS).then(|| RowLayout::new(part, orientation, meter))
        };
        let mut layouts = (0..8).filter_map(lay_out).collect::<Result<Vec<_>, _>>()?;
        layouts.sort_by(|a, b| a.work.total_cmp(&b.work));
        Ok(layouts.into_iter().nth(usize::from(variant == Variant::Alternative)))
    }

    fn new(part: &MazePart, orientation: Orientation, meter: &Meter) -> Result<RowLayout, Stop> {
        let ([rows, columns], mut ticker) = (orientation.size, meter.ticker());
        let place = |index: u32| orientation.place(part.cell(index));
        let [mut floor, mut right, mut down] = [(); 3].map(|()| vec![0u32; rows]);
        for (index, neighbours) in (0..).zip(&part.neighbours) {
            ticker.tick(WORK_PER_CELL)?;
            let cell = place(index);
            floor[cell.row] |= 1 << cell.column;
            for next in neighbours.iter().filter(|&&next| next != NONE).map(|&next| place(next)) {
                right[cell.row] |= u32::from(next.column > cell.column) << cell.column;
                down[cell.row] |= u32::from(next.row > cell.row) << cell.column;
            }
        }
        let mut cells = [place(part.entry), place(part.exit)];
        cells.sort_unstable();
        let mut swept = SweptTerminals::default();
        let terminals = cells.map(|cell| {
            let sees_left = floor[cell.row].trailing_zeros() as usize == cell.column;
            let sees_right = floor[cell.row] >> cell.column == 1;
            let sees_up = floor[..cell.row].iter().all(|row| row >> cell.column & 1 == 0);
            swept.terminals += 1;
            swept.outer += usize::from(sees_left || sees_right || sees_up);
            Terminal { cell, swept }
        });
        let mut layout = RowLayout { orientation, columns, right, down, terminals, work: 0.0 };
        layout.work = layout.estimate(&mut ticker)?;
        Ok(layout)
    }

    /// Where a cell of the part lies in the layout.
    pub(super) fn place(&self, cell: Cell) -> Cell {
        self.orientation.place(cell)
    }

    pub(crate) fn rows(&self) -> usize {
        self.down.len()
    }

    pub(super) fn states_per_pass(&self) -> f64 {
        self.work
    }

    pub(crate) fn nanoseconds_per_pass(&self) -> f64 {
        self.work * NANOSECONDS_PER_STATE
    }

    pub(crate) fn bytes(&self) -> f64 {
        let blocks = BLOCKS_PER_COLUMN_SET * f64::from(1u32 << self.columns);
        let powers = (self.rows() * size_of::<[Factor; 2]>()) as f64;
        self.peak_states() * size_of::<Lanes>() as f64 + blocks * BYTES_PER_BLOCK + powers
    }

    /// The values of one phase, in one array.
    pub(super) fn bytes_per_layer(&self) -> f64 {
        let states = self.phases().into_iter().map(stored_states).fold(0.0, f64::max);
        let blocks = BLOCKS_PER_COLUMN_SET * f64::from(1u32 << self.columns);
        states * size_of::<Lanes>() as f64 + blocks * size_of::<usize>() as f64
    }

    fn estimate(&self, ticker: &mut Ticker) -> Result<f64, Stop> {
        let phases = [SweptTerminals::default(), self.terminals[0].swept, self.terminals[1].swept];
        let mut by_width = [[None; MOST_COLUMNS + 1]; 3];
        let mut work = STORAGE_OVERHEAD * self.peak_states();
        for row in 0..self.down.len() {
            ticker.tick(WORK_PER_CELL * self.columns as u64)?;
            let above = row.checked_sub(1).map_or(0, |row| self.down[row]);
            for column in 0..self.columns {
                let here = Cell::new(row, column);
                let phase = self.terminals.iter().filter(|terminal| terminal.cell <= here).count();
                let behind = self.down[row] & ((1 << column) - 1);
                let width = (behind.count_ones() + (above >> column | 1).count_ones()) as usize;
                work += *by_width[phase][width].get_or_insert_with(|| states(phases[phase], width));
                work += BLOCK_OVERHEAD * f64::from(1u32 << self.columns);
            }
        }
        Ok(work)
    }

    /// Before, between and after the terminals: those swept, and the most ends on the frontier.
    pub(super) fn phases(&self) -> [(SweptTerminals, usize); 3] {
        let [first, second] = self.terminals.map(|Terminal { cell, swept }| {
            let is_last_row = cell.row + 1 == self.down.len();
            (swept, self.columns - if is_last_row { cell.column } else { 0 })
        });
        let Cell { row, column } = self.terminals[0].cell;
        [
            (SweptTerminals::default(), if row == 0 { column + 1 } else { self.columns }),
            first,
            second,
        ]
    }

    /// An upper bound on the states that a pass allocates.
    pub(super) fn peak_states(&self) -> f64 {
        self.phases().into_iter().map(stored_states).sum()
    }
}

/// An upper bound on the states of one phase.
fn stored_states((swept, width): (SweptTerminals, usize)) -> f64 {
    patterns_within(swept, width) + patterns_within(swept, width - 1)
}

fn states(swept: SweptTerminals, width: usize) -> f64 {
    (1.0 + USED_UP_SHARE) * patterns_within(swept, width)
}

/// The patterns of every set of ends among `width` columns.
fn patterns_within(swept: SweptTerminals, width: usize) -> f64 {
    let (mut sets, mut sum) = (1.0, 0.0);
    for ends in 0..=width {
        sum += sets * swept.patterns(ends);
        sets *= (width - ends) as f64 / (ends + 1) as f64;
    }
    sum
}
