//! Depth-first search for boards that fit in one machine word, as the judges' do.
//!
//! Before each step it keeps only the cells that the rest of the path could use: those that are no
//! dead ends and can be reached from both the head of the path and the door. It turns back if the
//! door is too far, or if too few cells of either chessboard colour remain, since steps alternate
//! colours. Each test is a few shifts of a word.
//! The cost is exponential, but small at this size.

use super::outcome::SearchStatus;
use crate::Cell;
use crate::puzzles::maze::Maze;

const WORD: usize = u64::BITS as usize;

/// The cost of visiting one cell, in the units of a ticker.
pub(crate) const WORK_PER_VISIT: u64 = 50;

/// A cell of the path so far.
#[derive(Clone, Copy, Default)]
struct Frame {
    head: u64,
    /// The cells that the rest of the path may use before the door.
    free: u64,
    untried: u64,
}

/// Sets of cells are words, in which row `r`, column `c` is bit `r * columns + c`.
pub(crate) struct BitboardSearch {
    columns: usize,
    has_left: u64,
    has_right: u64,
    black: u64,
    door: u64,
    /// Has the parity of every path.
    least_steps: usize,
    most_steps: usize,
    frames: [Frame; WORD],
    depth: usize,
}

impl BitboardSearch {
    /// `None` if the board is too large.
    pub(crate) fn new(maze: &Maze) -> Option<BitboardSearch> {
        const EVERY_OTHER: u64 = 0x5555_5555_5555_5555;
        let (rows, columns) = (maze.rows(), maze.columns());
        if columns >= WORD || rows * columns > WORD {
            return None;
        }
        let whole_row = (1 << columns) - 1;
        let (mut floor, mut first_column, mut black) = (0, 0, 0);
        for (row, &cells) in maze.floor.words().iter().enumerate() {
            floor |= cells << (row * columns);
            first_column |= 1_u64 << (row * columns);
            black |= (EVERY_OTHER << (row % 2) & whole_row) << (row * columns);
        }
        let [start, door] = [maze.start, maze.door].map(|c| 1 << (c.row * columns + c.column));
        let least_steps = maze.steps.clamp(1, WORD);
        let least_steps = least_steps + (least_steps + maze.start.distance(maze.door)) % 2;
        let most_steps = maze.most_steps().min(WORD - 1);
        let mut search = BitboardSearch {
            columns,
            has_left: !first_column,
            has_right: !(first_column << (columns - 1)),
            black,
            door,
            least_steps,
            most_steps,
            frames: [Frame::default(); WORD],
            depth: 0,
        };
        if least_steps <= most_steps {
            search.frames[0] = search.enter(start, floor & !start & !door);
        }
        Some(search)
    }

    /// Goes on to the next path, for at most `visits` cells.
    pub(crate) fn advance(&mut self, visits: u64) -> SearchStatus {
        for _ in 0..visits {
            while self.frames[self.depth].untried == 0 {
                let Some(back) = self.depth.checked_sub(1) else { return SearchStatus::Exhausted };
                self.depth = back;
            }
            let Frame { free, untried, .. } = self.frames[self.depth];
            // A cell with one way on is lost unless it is taken now, so those go first.
            let cramped = untried & !self.beside_two(free);
            let next = 1 << if cramped == 0 { untried } else { cramped }.trailing_zeros();
            self.frames[self.depth].untried ^= next;
            if next == self.door {
                return SearchStatus::Found;
            }
            self.depth += 1;
            self.frames[self.depth] = self.enter(next, free ^ next);
        }
        SearchStatus::Paused
    }

    /// The cells of the path that was just found.
    pub(crate) fn path(&self) -> impl Iterator<Item = Cell> + '_ {
        let columns = self.columns as u32;
        let cells = self.frames[..=self.depth].iter().map(|frame| frame.head).chain([self.door]);
        cells
            .map(u64::trailing_zeros)
            .map(move |bit| Cell::new((bit / columns) as usize, (bit % columns) as usize))
    }

    /// Works out where the path can go from `head`, which it has reached in `self.depth` steps.
    #[inline]
    fn enter(&self, head: u64, free: u64) -> Frame {
        let least = self.least_steps.saturating_sub(self.depth).max(1);
        let most = self.most_steps - self.depth;
        let last_step = if least == 1 { self.around(head) & self.door } else { 0 };
        if most == 1 {
            return Frame { head, free, untried: last_step };
        }
        let free = self.reachable(head, self.without_dead_ends(free, head | self.door));
        let like_head = if head & self.black == 0 { !self.black } else { self.black };
        if ((free & !like_head).count_ones() as usize) < least / 2
            || ((free & like_head).count_ones() as usize) < (least - 1) / 2
        {
            return Frame::default();
        }
        let onward = self.near_door(self.around(head) & free, free, most - 1);
        Frame { head, free, untried: onward | last_step }
    }

    /// The cells, moved one step in each direction.
    #[inline]
    fn shifted(&self, cells: u64) -> [u64; 4] {
        let (right, left) = ((cells & self.has_right) << 1, (cells & self.has_left) >> 1);
        [cells >> self.columns, right, cells << self.columns, left]
    }

    #[inline]
    fn around(&self, cells: u64) -> u64 {
        let [up, right, down, left] = self.shifted(cells);
        up | right | down | left
    }

    /// The cells that have at least two neighbours among `cells`.
    #[inline]
    fn beside_two(&self, cells: u64) -> u64 {
        let [up, right, down, left] = self.shifted(cells);
        up & down | right & left | (up | down) & (right | left)
    }

    fn without_dead_ends(&self, mut free: u64, ends: u64) -> u64 {
        loop {
            let passable = free & self.beside_two(free | ends);
            if passable == free {
                return free;
            }
            free = passable;
        }
    }

    fn reachable(&self, source: u64, free: u64) -> u64 {
        let mut reached = self.around(source) & free;
        loop {
            let wider = reached | self.around(reached) & free;
            if wider == reached {
                return reached;
            }
            reached = wider;
        }
    }

    /// Those of `choices` that are at most `steps` from the door.
    fn near_door(&self, choices: u64, free: u64, steps: usize) -> u64 {
        let mut reached = self.door;
        for _ in 0..steps {
            let wider = reached | self.around(reached) & free;
            if wider == reached || choices & !reached == 0 {
                break;
            }
            reached = wider;
        }
        choices & reached
    }
}
