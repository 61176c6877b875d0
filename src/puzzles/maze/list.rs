//! Lists every path of T steps once.
//!
//! Depth-first search is quick while paths keep coming, but can spend exponential time in a branch
//! that holds none. So when it has found nothing for a while, the rest of the maze is handed to the
//! [solver](super::solve), which either rules the branch out or gives its first path.

use super::Maze;
use super::reduce::trim;
use super::solve::backtrack::{self, Backtracker};
use super::solve::bitboard::{self, BitboardSearch};
use super::solve::decide;
use super::solve::methods::BITBOARD;
use super::solve::outcome::SearchStatus;
use crate::engine::{BoxedStream, Empty, Planner, Step, Stream, head_start};
use crate::{Cell, Stop};

/// Deciding a branch costs about this many visits for each cell of the board, so it is done after
/// as many visits without a path...
const FRUITLESS_VISITS_PER_CELL: u64 = 16;
/// ...or after this much work, if that is less.
const MOST_FRUITLESS_WORK: u64 = 10_000_000;
const WORK_PER_POLL: u64 = 1_000_000;

pub(super) fn list(maze: &Maze, planner: &Planner) -> Result<BoxedStream<Vec<Cell>>, Stop> {
    let Ok(first) = decide(maze, planner)? else { return Ok(Box::new(Empty)) };
    let set_up = || BitboardSearch::new(maze).map_or(Step::Retired, Step::Done);
    if let Some(search) = head_start(planner, BITBOARD, set_up)? {
        return Ok(Box::new(BitboardListing { search, path: first, planner: planner.clone() }));
    }
    let chain = trim::split_within(&maze.floor, maze.start, maze.door, maze.most_steps(), planner)?;
    let mut search = Backtracker::new(maze, &chain, planner)?;
    search.complete(&first);
    Ok(Box::new(BacktrackListing {
        maze: maze.clone(),
        search,
        started: false,
        planner: planner.clone(),
    }))
}

struct BitboardListing {
    search: BitboardSearch,
    path: Vec<Cell>,
    planner: Planner,
}

impl Stream<Vec<Cell>> for BitboardListing {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        loop {
            match self.search.advance(WORK_PER_POLL / bitboard::WORK_PER_VISIT) {
                SearchStatus::Found => break,
                SearchStatus::Exhausted => return Ok(None),
                SearchStatus::Paused => self.planner.poll()?,
            }
        }
        self.path.clear();
        self.path.extend(self.search.path());
        Ok(Some(&self.path))
    }
}

struct BacktrackListing {
    maze: Maze,
    search: Backtracker,
    started: bool,
    planner: Planner,
}

impl BacktrackListing {
    /// The maze that is left from the end of the path so far.
    fn remainder(&self) -> Maze {
        let (path, mut rest) = (self.search.path(), self.maze.clone());
        let taken = path.len() - 1;
        path[..taken].iter().for_each(|cell| rest.floor.set(cell.row, cell.column, false));
        let left = rest.steps.saturating_sub(taken)..=rest.most_steps() - taken;
        Maze { start: path[taken], ..rest }.with_step_range(left)
    }

    fn find_next(&mut self) -> Result<bool, Stop> {
        let cells = (self.maze.rows() * self.maze.columns()) as u64;
        let visits = (cells * FRUITLESS_VISITS_PER_CELL)
            .min(MOST_FRUITLESS_WORK / backtrack::WORK_PER_VISIT);
        loop {
            match self.search.advance(visits) {
                SearchStatus::Found => return Ok(true),
                SearchStatus::Exhausted => return Ok(false),
                SearchStatus::Paused => self.planner.poll()?,
            }
            if self.search.back_to_fruitless_branch() {
                match decide(&self.remainder(), &self.planner)? {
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

impl Stream<Vec<Cell>> for BacktrackListing {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        let found = !std::mem::replace(&mut self.started, true) || self.find_next()?;
        Ok(found.then(|| self.search.path()))
    }
}
