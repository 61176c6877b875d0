//! Cuts a count into tasks for threads and shares: by symmetry, and then line by line.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::symmetry::SymmetryGroup;
use crate::Stop;
use crate::base::budget::{Buffer, Charge, Meter, Ticker};
use crate::base::number::sizes::Sizes;
use crate::puzzles::queens::line_counts::LineCounter;
use crate::puzzles::queens::model::{BoardShape, QueenBoard, Square, copy, partition};
use crate::puzzles::queens::search::QUEENS_BY_FORMULA;

/// The memory of a task, with its lists and its entry in the queue, roughly.
const TASK_BYTES: usize = 200;

/// The placements that contain `queens`, and whose other queens stand at index `first_square` or
/// later in the task list's squares and on none of the `emptied` lines.
/// Each stands for `weight` placements.
#[derive(Clone)]
pub(crate) struct QueenTask {
    first_square: usize,
    pub(crate) queens: Vec<Square>,
    emptied: Vec<usize>,
    pub(crate) weight: usize,
}

impl QueenTask {
    fn starting_at(first_square: usize) -> QueenTask {
        QueenTask { first_square, queens: Vec::new(), emptied: Vec::new(), weight: 1 }
    }
}

/// Every placement of the sizes is counted by just one task.
pub(crate) struct TaskList {
    pub(super) shape: BoardShape,
    squares: Buffer<Square>,
    pub(crate) list: Vec<QueenTask>,
    charge: Charge,
}

impl TaskList {
    fn empty(shape: BoardShape, meter: &Meter) -> Result<TaskList, Stop> {
        Ok(TaskList { shape, squares: meter.buffer(), list: Vec::new(), charge: meter.charge(0)? })
    }

    /// The whole count as one task.
    pub(super) fn whole(board: &QueenBoard, meter: &Meter) -> Result<TaskList, Stop> {
        let squares = copy(&board.squares, &mut meter.ticker(), meter)?;
        Ok(TaskList {
            squares,
            list: vec![QueenTask::starting_at(0)],
            ..TaskList::empty(board.shape, meter)?
        })
    }

    /// A task for each way to meet a first orbit, up to symmetry.
    pub(crate) fn by_orbit(
        board: &QueenBoard,
        group: &SymmetryGroup,
        sizes: Sizes,
        meter: &Meter,
    ) -> Result<TaskList, Stop> {
        let mut tasks = TaskList::empty(board.shape, meter)?;
        let mut ticker = meter.ticker();
        // Once too few rows or columns have squares left, no placement starts in a later orbit.
        // `left` has the squares left on each row and column, `lines` the rows and columns with any.
        let mut left = meter.table::<u32>(board.shape.starts()[2])?;
        let mut lines = [0, 0];
        for &square in board.squares.iter() {
            for (lines, line) in lines.iter_mut().zip(board.shape.lines(square)) {
                *lines += usize::from(left[line] == 0);
                left[line] += 1;
            }
        }
        // The orbits start beside the middle row: queens attack the most there, and unlike on an
        // axis of symmetry, orbits have their full size.
        let first_row = (board.shape.rows / 2).saturating_sub(1) as u32;
        let rank = |square: &Square| (square.row < first_row, *square);
        let (above, rest) =
            board.squares.split_at(board.squares.partition_point(|square| square.row < first_row));
        for square in rest.iter().chain(above) {
            ticker.tick(500)?;
            let orbit = group.orbit(*square);
            if orbit.iter().any(|other| rank(other) < rank(square)) {
                continue;
            }
            tasks.squares.extend_from_slice(&orbit)?;
            if lines[0].min(lines[1]) < sizes.low {
                continue;
            }
            for (queens, weight) in group.classes(&orbit, sizes.high) {
                tasks.push(QueenTask {
                    queens,
                    weight,
                    ..QueenTask::starting_at(tasks.squares.len())
                })?;
            }
            for square in orbit {
                for (lines, line) in lines.iter_mut().zip(board.shape.lines(square)) {
                    left[line] -= 1;
                    *lines -= usize::from(left[line] == 0);
                }
            }
        }
        // The placement of no queens meets no orbit.
        tasks.push(QueenTask::starting_at(tasks.squares.len()))?;
        Ok(tasks)
    }

    fn push(&mut self, task: QueenTask) -> Result<(), Stop> {
        self.list.push(task);
        self.charge.resize(self.list.len() * TASK_BYTES)
    }

    /// Differs, but for chance, between any two lists of tasks. The same on every platform.
    pub(super) fn fingerprint(&self) -> u64 {
        const MOST_SQUARES_HASHED: usize = 1 << 16;
        const FNV_PRIME: u64 = 0x100_0000_01b3;
        let row_and_column = |square: &Square| [square.row as usize, square.column as usize];
        let tasks = self.list.iter().flat_map(|task| {
            let sizes = [task.first_square, task.weight, task.queens.len(), task.emptied.len()];
            let queens = task.queens.iter().flat_map(row_and_column);
            sizes.into_iter().chain(queens).chain(task.emptied.iter().copied())
        });
        let squares = self.squares.iter().take(MOST_SQUARES_HASHED).flat_map(row_and_column);
        squares.chain(tasks).fold(1, |hash, value| (hash ^ value as u64).wrapping_mul(FNV_PRIME))
    }

    /// The squares on which a task's further queens may stand.
    pub(crate) fn board(
        &self,
        task: &QueenTask,
        ticker: &mut Ticker,
        meter: &Meter,
    ) -> Result<QueenBoard, Stop> {
        let mut squares = copy(&self.squares[task.first_square..], ticker, meter)?;
        let mut free = squares.len();
        for queen in &task.queens {
            free = partition(&mut squares[..free], ticker, |square| !queen.attacks(square))?;
        }
        for &line in &task.emptied {
            free =
                partition(&mut squares[..free], ticker, |square| !self.shape.is_on(square, line))?;
        }
        squares.truncate(free);
        Ok(QueenBoard { shape: self.shape, squares })
    }

    /// Branches on the task with the most squares until there are `wanted`, and puts the large first.
    pub(crate) fn refine(
        &mut self,
        wanted: usize,
        sizes: Sizes,
        meter: &Meter,
    ) -> Result<(), Stop> {
        if self.list.len() >= wanted {
            return Ok(());
        }
        let (mut line_counter, mut ticker) = (LineCounter::new(self.shape, meter)?, meter.ticker());
        let mut queue = BinaryHeap::new();
        for (index, task) in self.list.iter().enumerate() {
            queue.push((self.board(task, &mut ticker, meter)?.squares.len(), Reverse(index)));
        }
        while let Some(&(1.., Reverse(index))) = queue.peek().filter(|_| queue.len() < wanted) {
            queue.pop();
            let task = self.list[index].clone();
            let placed = task.queens.len();
            // The last queens are counted faster than they could be placed.
            if placed + QUEENS_BY_FORMULA >= sizes.high {
                queue.push((0, Reverse(index)));
                continue;
            }
            let free = self.board(&task, &mut ticker, meter)?.squares;
            let needed = sizes.low.saturating_sub(placed);
            let Some(branch) = line_counter.summarise(&free, &mut ticker)?.branch(needed) else {
                continue;
            };
            let (on, off): (Vec<Square>, Vec<Square>) =
                free.iter().partition(|&&square| self.shape.is_on(square, branch.line));
            for queen in on {
                ticker.tick(100 + off.len() as u64)?;
                let squares = off.iter().filter(|&&square| !queen.attacks(square)).count();
                queue.push((squares, Reverse(self.list.len())));
                self.push(QueenTask {
                    queens: [&task.queens, &[queen][..]].concat(),
                    ..task.clone()
                })?;
            }
            if branch.may_stay_empty {
                queue.push((off.len(), Reverse(index)));
                self.list[index].emptied.push(branch.line);
            }
        }
        let mut all = std::mem::take(&mut self.list);
        while let Some((_, Reverse(index))) = queue.pop() {
            ticker.tick(100)?;
            self.list.push(std::mem::replace(&mut all[index], QueenTask::starting_at(0)));
        }
        Ok(())
    }
}
