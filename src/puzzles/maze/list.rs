//! Lists every path of T steps once.
//!
//! Depth-first search is quick while paths keep coming, but can lose itself for ages in a branch
//! that holds none. So when it has been barren for a while, the rest of the maze is handed to the
//! decision methods, which either rule the branch out or give its first path.

use super::Maze;
use super::reduce::trim;
use super::solve::backtrack::{self, Backtracker};
use super::solve::bitboard::{self, BitboardSearch, SearchStatus};
use super::solve::decide;
use crate::base::budget::Meter;
use crate::engine::{Empty, Stream};
use crate::{Cell, Stop};

/// Barren visits for each cell of the board before a branch is decided, which costs about as much.
const PATIENCE_PER_CELL: u64 = 16;
const WORK_PER_TURN: u64 = 1_000_000;

pub(super) fn paths(maze: &Maze, meter: &Meter) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
    let Ok(first) = decide::decide(maze, meter)? else { return Ok(Box::new(Empty)) };
    if let Some(search) = BitboardSearch::new(maze).filter(|_| meter.allows(decide::BITBOARD)) {
        return Ok(Box::new(SmallBoard { search, path: first, meter: meter.clone() }));
    }
    let chain = trim::split_within(&maze.floor, maze.start, maze.door, maze.steps, meter)?;
    let mut search = Backtracker::new(maze, &chain, meter)?;
    search.complete(&first);
    Ok(Box::new(LargeBoard { maze: maze.clone(), search, started: false, meter: meter.clone() }))
}

struct SmallBoard {
    search: BitboardSearch,
    path: Vec<Cell>,
    meter: Meter,
}

impl Stream<Vec<Cell>> for SmallBoard {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        loop {
            match self.search.advance(WORK_PER_TURN / bitboard::WORK_PER_VISIT) {
                SearchStatus::Found => break,
                SearchStatus::Exhausted => return Ok(None),
                SearchStatus::Paused => self.meter.poll()?,
            }
        }
        self.path.clear();
        self.path.extend(self.search.path());
        Ok(Some(&self.path))
    }
}

struct LargeBoard {
    maze: Maze,
    search: Backtracker,
    started: bool,
    meter: Meter,
}

impl LargeBoard {
    /// The maze that is left for the dog at the end of the path so far.
    fn remainder(&self) -> Maze {
        let (path, mut rest) = (self.search.path(), self.maze.clone());
        let taken = path.len() - 1;
        path[..taken].iter().for_each(|cell| rest.floor.set(cell.row, cell.column, false));
        Maze { start: path[taken], steps: rest.steps - taken, ..rest }
    }

    fn find_next(&mut self) -> Result<bool, Stop> {
        let cells = (self.maze.rows() * self.maze.columns()) as u64;
        let patience =
            (cells * PATIENCE_PER_CELL).min(10 * WORK_PER_TURN / backtrack::WORK_PER_VISIT);
        loop {
            match self.search.advance(patience) {
                SearchStatus::Found => return Ok(true),
                SearchStatus::Exhausted => return Ok(false),
                SearchStatus::Paused => self.meter.poll()?,
            }
            if self.search.back_to_barren_branch() {
                match decide::decide(&self.remainder(), &self.meter)? {
                    Ok(rest) => {
                        self.search.complete(&rest);
                        return Ok(true);
                    }
                    Err(_) => self.search.retreat(),
                }
            }
        }
    }
}

impl Stream<Vec<Cell>> for LargeBoard {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        let found = !std::mem::replace(&mut self.started, true) || self.find_next()?;
        Ok(found.then(|| self.search.path()))
    }
}
