//! The searches for one placement, in the order of their turns.

use super::min_conflicts::MinConflicts;
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::engine::{Method, Step};
use crate::puzzles::queens::model::{QueenBoard, Square};
use crate::puzzles::queens::proof::{self, Proof};
use crate::puzzles::queens::search::{self, QueenSearch};
use crate::{Rooks, Stop};

/// A placement, or why there is none.
pub(crate) type Decision = Result<Vec<Square>, Proof>;
/// Searches on until the work of all its turns together reaches the given amount.
type Resume<'a> = Box<dyn FnMut(u64) -> Result<Step<Decision>, Stop> + 'a>;
pub(crate) type Start = for<'a> fn(&'a Rooks, &'a Meter) -> Result<Resume<'a>, Stop>;

/// These cannot be forced: alone, they would never end on a board without a placement.
pub(super) const HEURISTICS: &[Method<Start>] =
    &[Method { name: "min-conflicts", plan: min_conflicts }];
pub(crate) const METHODS: &[Method<Start>] =
    &[Method { name: search::NAME, plan: complete_search }];

fn min_conflicts<'a>(puzzle: &'a Rooks, meter: &'a Meter) -> Result<Resume<'a>, Stop> {
    let mut search = MinConflicts::new(&puzzle.usable, puzzle.k, meter)?;
    Ok(Box::new(move |until| {
        Ok(search.run(until)?.map_or(Step::Paused, |queens| Step::Done(Ok(queens))))
    }))
}

/// The board is only built in the first turn, which an easy puzzle never reaches.
fn complete_search<'a>(puzzle: &'a Rooks, meter: &'a Meter) -> Result<Resume<'a>, Stop> {
    let (k, mut started) = (puzzle.k, None);
    Ok(Box::new(move |until| {
        let search = match &mut started {
            Some(search) => search,
            None => {
                let board = QueenBoard::new(&puzzle.usable, meter)?;
                if let Some(proof) = proof::diagonal_cover(puzzle, &board, meter)? {
                    return Ok(Step::Done(Err(proof)));
                }
                started.insert(QueenSearch::new(board, Sizes::only(k), meter)?)
            }
        };
        meter.progress("placing queens", None);
        while search.queens().len() < k {
            if search.work() >= until {
                return Ok(Step::Paused);
            }
            if !search.step()? {
                return Ok(Step::Done(Err(Proof::Exhausted)));
            }
        }
        Ok(Step::Done(Ok(search.queens().to_vec())))
    }))
}
