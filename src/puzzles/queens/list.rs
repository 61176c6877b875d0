//! Every placement once: the complete search, started at the placement that solving finds.

use super::model::{QueenBoard, write_placement};
use super::search::QueenSearch;
use super::solve;
use crate::engine::{BoxedStream, Empty, Planner, Stream};
use crate::{Cell, Rooks, Stop};

pub(super) fn list(puzzle: &Rooks, planner: &Planner) -> Result<BoxedStream<Vec<Cell>>, Stop> {
    let Ok(queens) = solve::decide(puzzle, planner)? else { return Ok(Box::new(Empty)) };
    let search = QueenSearch::at(QueenBoard::new(&puzzle.usable, planner)?, queens, planner)?;
    Ok(Box::new(QueenListing { search, k: puzzle.k, has_begun: false, cells: Vec::new() }))
}

struct QueenListing {
    search: QueenSearch,
    k: usize,
    has_begun: bool,
    cells: Vec<Cell>,
}

impl Stream<Vec<Cell>> for QueenListing {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        let mut is_new = !std::mem::replace(&mut self.has_begun, true);
        while !is_new {
            if !self.search.step()? {
                return Ok(None);
            }
            is_new = self.search.queens().len() == self.k;
        }
        write_placement(self.search.queens(), &mut self.cells);
        Ok(Some(&self.cells))
    }
}
