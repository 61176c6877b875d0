//! One placement, or all of them.
//!
//! The local search and the complete search take turns, each with twice the work of its last turn.
//! So a placement is found about as soon as by the better of the two, and a NO is always proved.

use super::board::{Board, Square, write_placement};
use super::count::Sizes;
use super::cover;
use super::search::Search;
use super::wander::Wanderer;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::engine::{Empty, Stream};
use crate::{Answer, Cell, Reason, Stop};

/// The first turn of the local search, which is all that an easy board needs.
const FIRST_WORK: u64 = 5000;
const FIRST_WORK_PER_CELL: u64 = 50;

pub(crate) fn find(usable: &BitGrid, k: usize, meter: &Meter) -> Result<Answer<Vec<Cell>>, Stop> {
    Ok(match settle(usable, k, meter)? {
        Answer::Yes(queens) => {
            let mut cells = Vec::new();
            write_placement(&queens, &mut cells);
            Answer::Yes(cells)
        }
        Answer::No(reason) => Answer::No(reason),
    })
}

fn settle(usable: &BitGrid, k: usize, meter: &Meter) -> Result<Answer<Vec<Square>>, Stop> {
    let mut work = FIRST_WORK + FIRST_WORK_PER_CELL * (usable.rows() * usable.columns()) as u64;
    let mut wanderer = Wanderer::new(usable, k, meter)?;
    let may_wander = meter.forced_method() != Some(super::SEARCH) || k == 0;
    let mut wander = |work| {
        let queens = if may_wander { wanderer.run(work)? } else { None };
        Ok(queens.inspect(|_| meter.explain(|| "a local search placed the queens".to_owned())))
    };
    if let Some(queens) = wander(work)? {
        return Ok(Answer::Yes(queens));
    }
    let board = Board::new(usable, meter)?;
    if let Some(reason) = cover::too_few_lines(&board, k, meter)? {
        return Ok(Answer::No(reason));
    }
    let mut search = Search::new(board, Sizes::exactly(k), meter)?;
    loop {
        meter.progress("placing queens", None);
        while search.work() < work {
            if !search.step()? {
                return Ok(Answer::No(Reason::exhausted()));
            }
            if search.queens().len() == k {
                meter.explain(|| "the complete search placed the queens".to_owned());
                return Ok(Answer::Yes(search.queens().to_vec()));
            }
        }
        work = work.saturating_mul(2);
        if let Some(queens) = wander(work)? {
            return Ok(Answer::Yes(queens));
        }
    }
}

pub(crate) fn enumerate(
    usable: &BitGrid,
    k: usize,
    meter: &Meter,
) -> Result<Box<dyn Stream<Vec<Cell>>>, Stop> {
    let Answer::Yes(queens) = settle(usable, k, meter)? else { return Ok(Box::new(Empty)) };
    let search = Search::at(Board::new(usable, meter)?, queens, meter)?;
    Ok(Box::new(Listing { search, k, has_begun: false, cells: Vec::new() }))
}

struct Listing {
    search: Search,
    k: usize,
    has_begun: bool,
    cells: Vec<Cell>,
}

impl Stream<Vec<Cell>> for Listing {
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
