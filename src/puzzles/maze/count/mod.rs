//! The number of paths, of one length, of each length or of any.
//!
//! The maze is trimmed and split into blocks in series and in parallel. Each block is asked only for
//! the lengths that can be part of a wanted total, and is counted by the cheapest of the
//! [`methods`]. Counts then multiply in series and add in parallel.

mod cell_tally;
mod dense;
mod detours;
mod frontier;
mod interpolation;
mod layered;
pub(super) mod methods;
mod odds;
mod piece_sampler;
mod prepare;
mod query;
mod search;
mod share;
mod terms;
#[cfg(test)]
mod tests;
mod uses;

use dashu_int::UBig;
pub(super) use odds::odds;
pub(super) use piece_sampler::PieceSampler;
pub(super) use prepare::own_lengths_and_circuit;
use query::BlockQuery;
pub(super) use share::share;
pub(super) use terms::Terms;

use super::reduce::part::MazePart;
use super::sweep::Fold;
use crate::base::number::sizes::Sizes;
use crate::engine::{Planner, Question, Tally};
use crate::{Counts, Maze, Stop};

pub(super) fn count(maze: &Maze, question: Question, planner: &Planner) -> Result<Tally, Stop> {
    if question == Question::Count && prepare::possible_steps(maze).is_none() {
        return Ok(Tally::one(UBig::ZERO));
    }
    let lengths = match question {
        Question::Count => maze.step_range(),
        Question::All | Question::Total => maze.lengths_of_interest(),
    };
    let tiny = || Ok(search::tiny(maze, *lengths.end()));
    if let Some(counts) = planner.shortcut(methods::SEARCH, tiny)? {
        let counts = counts.into_iter().enumerate().filter(|(length, _)| lengths.contains(length));
        return Ok(match question {
            Question::All => Tally::BySize(Counts::from_terms(
                counts.map(|(length, count)| (length, count.into())),
            )),
            _ => Tally::one(counts.map(|(_, count)| count).sum::<u32>().into()),
        });
    }
    let own = |_| prepare::circuit_for_steps(maze, planner);
    let terms = match prepare::wanted_and_circuit(maze, question, own, planner)? {
        Some((wanted, circuit, _charge)) => {
            if question != Question::All && prepare::is_all_but_the_shorter(wanted, circuit.span) {
                let all = circuit.fold(&mut Counting(planner), Sizes::TOTAL, planner)?.total();
                let shorter = maze.clone().with_step_range(..maze.steps);
                let shorter = count(&shorter, Question::Count, planner)?.into_count();
                return Ok(Tally::one(all - shorter.0));
            }
            circuit.fold(&mut Counting(planner), wanted, planner)?
        }
        None => Terms::default(),
    };
    if question != Question::All {
        return Ok(Tally::one(terms.total()));
    }
    let counts = terms.into_pairs().map(|(length, count)| (length as usize, count));
    Ok(Tally::BySize(Counts::from_terms(counts)))
}

/// Counts by length, which multiply in series and add in parallel.
struct Counting<'a>(&'a Planner);

impl Fold for Counting<'_> {
    type Value = Terms;
    type Error = Stop;

    fn piece(
        &mut self,
        part: &MazePart,
        span: Sizes<u32>,
        wanted: Sizes<u32>,
    ) -> Result<Terms, Stop> {
        methods::count(BlockQuery::new(part, span, wanted), self.0)
    }

    fn series(&mut self, [first, second]: [Terms; 2], wanted: Sizes<u32>) -> Result<Terms, Stop> {
        first.times(&second, wanted.as_stored(), self.0)
    }

    fn parallel(&mut self, branches: Vec<Terms>) -> Result<Terms, Stop> {
        Ok(branches.into_iter().fold(Terms::default(), |sum, branch| sum.plus(&branch)))
    }

    fn uncharged_bytes(terms: &Terms) -> usize {
        terms.bytes()
    }
}
