//! The number of paths, of one length, of each length or of any.
//!
//! The maze is trimmed and split into blocks in series and in parallel. Each block is asked only for
//! the lengths that can be part of a wanted total, and is counted by the cheapest of the
//! [`methods`]. Counts then multiply in series and add in parallel.

mod dense;
mod detours;
mod frontier;
mod interpolation;
mod lanes;
mod layered;
pub(super) mod methods;
mod prepare;
mod query;
mod ranking;
mod search;
mod share;
mod terms;
#[cfg(test)]
mod tests;
mod values;

use dashu_int::UBig;
pub(super) use prepare::circuit_for_steps;
use query::BlockQuery;
pub(super) use ranking::{Ranking, Request};
pub(super) use share::share;
pub(super) use terms::Terms;

use super::sweep::{Circuit, Shape};
use crate::base::number::sizes::Sizes;
use crate::engine::{Planner, Question, Tally};
use crate::{Counts, Maze, Stop};

pub(super) fn count(maze: &Maze, question: Question, planner: &Planner) -> Result<Tally, Stop> {
    if question == Question::Count && prepare::possible_steps(maze).is_none() {
        return Ok(Tally::one(UBig::ZERO));
    }
    let longest = if question == Question::Count { maze.steps } else { usize::MAX };
    if let Some(counts) = planner.shortcut(methods::SEARCH, || Ok(search::tiny(maze, longest)))? {
        return Ok(match question {
            Question::Count => Tally::one(counts[maze.steps].into()),
            Question::All => Tally::BySize(Counts::from_polynomial(counts.map(UBig::from))),
            Question::Total => Tally::one(counts.iter().sum::<u32>().into()),
        });
    }
    let wanted = match question {
        Question::Count => Sizes::only(maze.steps as u32),
        Question::All => Sizes::ALL,
        Question::Total => Sizes::TOTAL,
    };
    let circuit = match question {
        Question::Count => circuit_for_steps(maze, planner)?,
        Question::All | Question::Total => prepare::circuit(maze, wanted.high, planner)?,
    };
    let terms = match circuit {
        Some((circuit, _charge)) => count_circuit(&circuit, wanted, planner)?,
        None => Terms::default(),
    };
    if question != Question::All {
        return Ok(Tally::one(terms.total()));
    }
    let counts = terms.into_pairs().map(|(length, count)| (length as usize, count));
    Ok(Tally::BySize(Counts::from_terms(counts)))
}

fn count_circuit(circuit: &Circuit, wanted: Sizes<u32>, planner: &Planner) -> Result<Terms, Stop> {
    let wanted = if wanted.is_summed { Some(wanted) } else { circuit.narrow(wanted) };
    let Some(wanted) = wanted else { return Ok(Terms::default()) };
    match &circuit.shape {
        Shape::Piece(part) if part.is_corridor() => {
            let length = if wanted.is_summed { 0 } else { circuit.span.low };
            Ok(Terms::from_pairs([(length, UBig::ONE)]))
        }
        Shape::Piece(part) => methods::count(BlockQuery::new(part, circuit.span, wanted), planner),
        Shape::Series(stages) => count_stages(stages, wanted, planner),
        Shape::Parallel(branches) => branches.iter().try_fold(Terms::default(), |sum, branch| {
            Ok(sum.plus(&count_circuit(branch, wanted, planner)?))
        }),
    }
}

/// Multiplies halves, so that the factors are of like size.
fn count_stages(stages: &[Circuit], wanted: Sizes<u32>, planner: &Planner) -> Result<Terms, Stop> {
    if let [stage] = stages {
        return count_circuit(stage, wanted, planner);
    }
    planner.poll()?;
    let (halves, wanted) = match wanted.is_summed {
        true => ([wanted; 2], Sizes::only(0)),
        false => (Circuit::share_out(stages, wanted), wanted),
    };
    let (first, second) = stages.split_at(stages.len() / 2);
    let first = count_stages(first, halves[0], planner)?;
    let waiting = planner.charge(first.bytes())?;
    let second = count_stages(second, halves[1], planner)?;
    drop(waiting);
    first.times(&second, wanted, planner)
}
