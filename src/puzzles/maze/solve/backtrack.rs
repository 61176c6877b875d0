//! Plain depth-first search on a board of any size, pruned by the distance to the door.
//!
//! It is exponential, but needs no more memory than the board, so it is complete where nothing
//! else applies. It can be paused and redirected, which is how paths are listed.

use super::outcome::SearchStatus;
use crate::base::budget::{Charge, Meter, Table};
use crate::base::grid::ones;
use crate::puzzles::maze::Maze;
use crate::puzzles::maze::reduce::layout::PaddedLayout;
use crate::puzzles::maze::reduce::trim::Chain;
use crate::{Cell, Stop};

/// The cost of visiting one cell, in the units of a ticker.
pub(crate) const WORK_PER_VISIT: u64 = 15;

/// The distance of a wall, or of a cell that the path has entered.
const CLOSED: u32 = u32::MAX;

/// A cell of the path so far.
struct Frame {
    place: u32,
    /// Put back when the path retreats.
    distance: u32,
    /// A bit for each direction that is still to be searched.
    untried: u8,
}

pub(crate) struct Backtracker {
    /// The distance to the door of each place on the padded board.
    distances: Table<u32>,
    layout: PaddedLayout,
    least_steps: usize,
    most_steps: usize,
    frames: Vec<Frame>,
    path: Vec<Cell>,
    /// How many cells the path still shares with the last one that was found.
    shared: usize,
    _charge: Charge,
}

impl Backtracker {
    /// The chain is not empty.
    pub fn new(maze: &Maze, chain: &Chain, meter: &Meter) -> Result<Backtracker, Stop> {
        let layout = PaddedLayout::of(&maze.floor);
        let most_steps = maze.most_steps().min(chain.cell_count() - 1);
        let charge = meter.charge((most_steps + 1) * (size_of::<Frame>() + size_of::<Cell>()))?;
        let mut search = Backtracker {
            distances: layout.table(CLOSED, meter)?,
            layout,
            least_steps: maze.steps,
            most_steps,
            frames: Vec::with_capacity(most_steps + 1),
            path: Vec::with_capacity(most_steps + 1),
            shared: 1,
            _charge: charge,
        };
        let mut beyond = 0;
        for part in chain.parts.iter().rev() {
            let to_exit = part.distances_from(part.exit, meter)?;
            for (&cell, distance) in part.cells.iter().zip(to_exit.iter()) {
                search.distances[layout.place(cell)] = beyond + distance;
            }
            beyond += to_exit[part.entry as usize];
        }
        search.enter(maze.start);
        Ok(search)
    }

    pub fn path(&self) -> &Vec<Cell> {
        &self.path
    }

    /// Goes on to the next path, for at most `visits` cells.
    pub fn advance(&mut self, visits: u64) -> SearchStatus {
        for _ in 0..visits {
            let direction = loop {
                let Some(frame) = self.frames.last() else { return SearchStatus::Exhausted };
                match ones(frame.untried.into()).next() {
                    Some(direction) => break direction,
                    None => self.retreat(),
                }
            };
            self.step(direction);
            if self.frames.last().is_some_and(|frame| frame.distance == 0) {
                self.shared = self.path.len();
                return SearchStatus::Found;
            }
        }
        SearchStatus::Paused
    }

    /// Retreats to the first cell from which no path has been found yet, if there is one. The
    /// caller then either [abandons](Self::retreat) that branch or [completes](Self::complete) it.
    pub fn back_to_fruitless_branch(&mut self) -> bool {
        while self.path.len() > self.shared + 1 {
            self.retreat();
        }
        self.path.len() > self.shared
    }

    /// Searches on from the last cell afresh, with `rest`, which begins there, as the first path.
    pub fn complete(&mut self, rest: &[Cell]) {
        self.retreat();
        self.enter(rest[0]);
        for pair in rest.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|cell| self.layout.place(cell));
            let direction = self.layout.around(from).iter().position(|&place| place == to);
            self.step(direction.unwrap_or(0));
        }
        self.shared = self.path.len();
    }

    pub fn retreat(&mut self) {
        if let Some(frame) = self.frames.pop() {
            self.distances[frame.place as usize] = frame.distance;
            self.path.pop();
            self.shared = self.shared.min(self.path.len());
        }
    }

    #[inline]
    fn step(&mut self, direction: usize) {
        let last = self.path.len() - 1;
        self.frames[last].untried &= !(1 << direction);
        let Cell { row, column } = self.path[last];
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][direction];
        self.enter(Cell::new(row.wrapping_add_signed(down), column.wrapping_add_signed(right)));
    }

    #[inline]
    fn enter(&mut self, cell: Cell) {
        let place = self.layout.place(cell);
        let around = self.layout.around(place);
        let distances = &mut *self.distances;
        // The door, at distance 0, may only be the last cell.
        let taken = self.path.len();
        let left = if distances[place] == 0 { 0 } else { (self.most_steps - taken) as u32 };
        let may_end = taken + 1 >= self.least_steps;
        let fits = |next: usize| distances[next] < left && (distances[next] > 0 || may_end);
        let untried =
            around.into_iter().rev().fold(0, |bits, next| bits << 1 | u8::from(fits(next)));
        let distance = std::mem::replace(&mut distances[place], CLOSED);
        self.frames.push(Frame { place: place as u32, distance, untried });
        self.path.push(cell);
    }
}
