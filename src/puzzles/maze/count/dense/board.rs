//! A part laid out for a sweep by rows, turned the way that has the fewest states.

use super::patterns::Swept;
use crate::base::budget::{Meter, Ticker};
use crate::puzzles::maze::reduce::part::{MazePart, NONE};
use crate::{Cell, Stop};

/// The widest frontier whose patterns fit in a word.
const MOST_COLUMNS: usize = 30;
/// The states in which the current cell is used up, for each of the others.
const USED_UP_SHARE: f64 = 0.4;
/// What it costs to visit a block, even an empty one, in states.
const BLOCK_OVERHEAD: f64 = 2.0;
/// What it costs to make room for a state, in steps of that state.
const STORAGE_OVERHEAD: f64 = 8.0;
const WORK_PER_CELL: u64 = 15;

/// A terminal, with what has been swept once it is.
#[derive(Clone, Copy)]
pub(super) struct Terminal {
    pub(super) cell: Cell,
    pub(super) swept: Swept,
}

pub(crate) struct Board {
    pub(super) columns: usize,
    /// For each row, the columns from which a step leads right.
    pub(super) right: Vec<u32>,
    /// For each row, the columns from which a step leads down.
    pub(super) down: Vec<u32>,
    /// In the order of the sweep.
    pub(super) terminals: [Terminal; 2],
    /// The estimated states of all steps together.
    pub(crate) work: f64,
}

impl Board {
    /// The best layout, or the second best if `other_way`. `None` if the part is too wide.
    pub(crate) fn of(
        part: &MazePart,
        other_way: bool,
        meter: &Meter,
    ) -> Result<Option<Board>, Stop> {
        let columns = || part.cells.iter().map(|cell| cell.column);
        let corner = Cell::new(part.cells[0].row, columns().fold(usize::MAX, usize::min));
        let far = Cell::new(part.cells[part.len() - 1].row, columns().fold(0, usize::max));
        let size = [far.row - corner.row + 1, far.column - corner.column + 1];
        let lay_out = |turn: usize| {
            let [swap, flip_rows, flip_columns] = [4, 2, 1].map(|bit| turn & bit != 0);
            let swapped = |[a, b]: [usize; 2]| if swap { [b, a] } else { [a, b] };
            let [rows, columns] = swapped(size);
            (columns <= MOST_COLUMNS).then(|| {
                Board::new(part, [rows, columns], meter, |index| {
                    let cell = part.cell(index);
                    let [r, c] = swapped([cell.row - corner.row, cell.column - corner.column]);
                    let row = if flip_rows { rows - 1 - r } else { r };
                    Cell::new(row, if flip_columns { columns - 1 - c } else { c })
                })
            })
        };
        let mut boards = (0..8).filter_map(lay_out).collect::<Result<Vec<_>, _>>()?;
        boards.sort_by(|a, b| a.work.total_cmp(&b.work));
        Ok(boards.into_iter().nth(usize::from(other_way)))
    }

    fn new(
        part: &MazePart,
        [rows, columns]: [usize; 2],
        meter: &Meter,
        place: impl Fn(u32) -> Cell,
    ) -> Result<Board, Stop> {
        let mut ticker = meter.ticker();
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
        let mut swept = Swept::default();
        let terminals = cells.map(|cell| {
            let sees_left = floor[cell.row].trailing_zeros() as usize == cell.column;
            let sees_right = floor[cell.row] >> cell.column == 1;
            let sees_up = floor[..cell.row].iter().all(|row| row >> cell.column & 1 == 0);
            swept.terminals += 1;
            swept.outer += usize::from(sees_left || sees_right || sees_up);
            Terminal { cell, swept }
        });
        let mut board = Board { columns, right, down, terminals, work: 0.0 };
        board.work = board.estimate(&mut ticker)?;
        Ok(board)
    }

    pub(crate) fn rows(&self) -> usize {
        self.down.len()
    }

    fn estimate(&self, ticker: &mut Ticker) -> Result<f64, Stop> {
        let phases = [Swept::default(), self.terminals[0].swept, self.terminals[1].swept];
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

    /// What has been swept in each phase, with the most ends that its frontier can have.
    pub(super) fn phases(&self) -> [(Swept, usize); 3] {
        let [first, second] = self.terminals.map(|Terminal { cell, swept }| {
            let is_last_row = cell.row + 1 == self.down.len();
            (swept, self.columns - if is_last_row { cell.column } else { 0 })
        });
        let Cell { row, column } = self.terminals[0].cell;
        [(Swept::default(), if row == 0 { column + 1 } else { self.columns }), first, second]
    }

    /// At least the states that the blocks have room for after a pass.
    pub(super) fn peak_states(&self) -> f64 {
        let stored = |(swept, width): (Swept, usize)| {
            patterns_within(swept, width) + patterns_within(swept, width - 1)
        };
        self.phases().into_iter().map(stored).sum()
    }
}

fn states(swept: Swept, width: usize) -> f64 {
    (1.0 + USED_UP_SHARE) * patterns_within(swept, width)
}

/// The patterns of every set of ends among `width` columns.
fn patterns_within(swept: Swept, width: usize) -> f64 {
    let (mut sets, mut sum) = (1.0, 0.0);
    for ends in 0..=width {
        sum += sets * swept.patterns(ends);
        sets *= (width - ends) as f64 / (ends + 1) as f64;
    }
    sum
}
