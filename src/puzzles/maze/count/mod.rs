//! The number of paths, of one length, of each length or of any.
//!
//! The maze is trimmed and split into pieces in series and in parallel. Each piece is asked only for
//! the lengths that can be part of a wanted total, and is counted by the method that is cheapest for
//! it. Counts then multiply in series and add in parallel.

mod dense;
mod detours;
mod lanes;
mod piece;
mod points;
mod ranking;
mod search;
mod share;
mod terms;
#[cfg(test)]
mod tests;
mod values;

use dashu_int::UBig;
use piece::Piece;
pub(super) use ranking::{Ranking, Request};
pub(super) use share::share;
pub(super) use terms::Terms;

use super::reduce::trim;
use super::sweep::{Circuit, Shape};
use super::{Maze, solve};
use crate::base::budget::{Charge, Meter};
use crate::base::number::sizes::Sizes;
use crate::{Counts, Stop, StopKind};

pub(super) const SEARCH: &str = "search";
pub(super) const DETOURS: &str = "detours";
pub(super) const FRONTIER: &str = "frontier";
pub(super) const DENSE: &str = "dense";
/// Not a method to choose, but a route that a verification names.
const REFUTATION: &str = "refutation";

/// A maze with room for this many steps may be too hard to count, yet easily shown to have no path...
const STEPS_WORTH_DECIDING: u32 = 200;
/// ...unless T is within this many of the shortest length.
const SPARE_STEPS_WORTH_DECIDING: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Query {
    /// Lengths are not told apart.
    Total,
    Lengths(Sizes<u32>),
}

/// The paths of the maze's own length.
pub(super) fn exact(maze: &Maze, meter: &Meter) -> Result<UBig, Stop> {
    if possible_steps(maze).is_none() {
        return Ok(UBig::ZERO);
    } else if let Some(counts) = tiny(maze, maze.steps, meter) {
        return Ok(counts[maze.steps].into());
    }
    let Some((circuit, _charge)) = circuit_for_steps(maze, meter)? else { return Ok(UBig::ZERO) };
    Ok(count_circuit(&circuit, Query::Lengths(Sizes::only(maze.steps as u32)), meter)?.total())
}

pub(super) fn by_length(maze: &Maze, meter: &Meter) -> Result<Counts, Stop> {
    if let Some(counts) = tiny(maze, usize::MAX, meter) {
        return Ok(Counts::from_polynomial(counts.into_iter().map(UBig::from)));
    }
    let terms = count(maze, Query::Lengths(Sizes::ALL), meter)?;
    Ok(Counts::from_terms(terms.into_pairs().map(|(length, count)| (length as usize, count))))
}

pub(super) fn total(maze: &Maze, meter: &Meter) -> Result<UBig, Stop> {
    match tiny(maze, usize::MAX, meter) {
        Some(counts) => Ok(counts.iter().sum::<u32>().into()),
        None => Ok(count(maze, Query::Total, meter)?.total()),
    }
}

/// T, unless the board's size or parity rules it out.
fn possible_steps(maze: &Maze) -> Option<u32> {
    let spare = maze.steps.checked_sub(maze.start.distance(maze.door))?;
    (spare % 2 == 0 && maze.steps < maze.rows() * maze.columns()).then_some(maze.steps as u32)
}

/// The [`circuit`] for the maze's own length, or `None` if that is seen to have no path.
pub(super) fn circuit_for_steps(
    maze: &Maze,
    meter: &Meter,
) -> Result<Option<(Circuit, Charge)>, Stop> {
    let Some(steps) = possible_steps(maze) else { return Ok(None) };
    let Some((circuit, charge)) = circuit(maze, steps, meter)? else { return Ok(None) };
    let Sizes { low, high, .. } = circuit.span;
    let may_be_hard = high >= STEPS_WORTH_DECIDING && steps > low + SPARE_STEPS_WORTH_DECIDING;
    let is_refuted = may_be_hard && meter.forced_method().is_none() && is_refuted(maze, meter)?;
    Ok((!is_refuted).then_some((circuit, charge)))
}

/// Whether the methods that decide a maze show that it has no path.
fn is_refuted(maze: &Maze, meter: &Meter) -> Result<bool, Stop> {
    let exists = match meter.is_recount() {
        true => solve::exists(&maze.mirrored(), meter),
        false => solve::exists(maze, meter),
    };
    match exists {
        Ok(true) => Ok(false),
        Ok(false) => {
            meter.record(REFUTATION);
            Ok(true)
        }
        // The count may need less.
        Err(stop) if stop.kind() == StopKind::MemoryLimit => Ok(false),
        Err(stop) => Err(stop),
    }
}

/// The cells that paths of at most `longest` steps can use, with the claim on their memory. `None`
/// if there is no such path.
fn circuit(maze: &Maze, longest: u32, meter: &Meter) -> Result<Option<(Circuit, Charge)>, Stop> {
    const BYTES_PER_CELL: usize = size_of::<crate::Cell>() + size_of::<[u32; 4]>();
    let Maze { floor, start, door, .. } = maze;
    let mut chain = if longest == Sizes::<u32>::ALL.high {
        trim::split(floor, *start, *door, meter)?
    } else {
        trim::split_within(floor, *start, *door, longest as usize, meter)?
    };
    let (cells, parts) = (chain.cell_count(), std::mem::take(&mut chain.parts));
    drop(chain);
    meter.explain(|| format!("{cells} cells can be used; parts in series: {}", parts.len()));
    if parts.is_empty() {
        return Ok(None);
    }
    let charge = meter.charge((cells + parts.len()) * BYTES_PER_CELL)?;
    Ok(Some((Circuit::of(parts, meter)?, charge)))
}

fn tiny(maze: &Maze, longest: usize, meter: &Meter) -> Option<[u32; 64]> {
    let is_allowed = meter.forced_method().is_none() && !meter.is_recount();
    is_allowed.then(|| search::tiny(maze, longest))?.inspect(|_| meter.record(SEARCH))
}

fn count(maze: &Maze, query: Query, meter: &Meter) -> Result<Terms, Stop> {
    match circuit(maze, Sizes::ALL.high, meter)? {
        Some((circuit, _charge)) => count_circuit(&circuit, query, meter),
        None => Ok(Terms::default()),
    }
}

fn count_circuit(circuit: &Circuit, mut query: Query, meter: &Meter) -> Result<Terms, Stop> {
    if let Query::Lengths(wanted) = &mut query {
        let Some(narrowed) = circuit.narrow(*wanted) else { return Ok(Terms::default()) };
        *wanted = narrowed;
    }
    match &circuit.shape {
        Shape::Piece(part) if part.is_corridor() => {
            let length = if query == Query::Total { 0 } else { circuit.span.low };
            Ok(Terms::from_pairs([(length, UBig::ONE)]))
        }
        Shape::Piece(part) => Piece::new(part, circuit.span, query).count(meter),
        Shape::Series(stages) => count_stages(stages, query, meter),
        Shape::Parallel(branches) => branches.iter().try_fold(Terms::default(), |sum, branch| {
            Ok(sum.plus(&count_circuit(branch, query, meter)?))
        }),
    }
}

/// Multiplies halves, so that the factors are of like size.
fn count_stages(stages: &[Circuit], query: Query, meter: &Meter) -> Result<Terms, Stop> {
    if let [stage] = stages {
        return count_circuit(stage, query, meter);
    }
    meter.poll()?;
    let (queries, wanted) = match query {
        Query::Total => ([query; 2], Sizes::only(0)),
        Query::Lengths(wanted) => (Circuit::share_out(stages, wanted).map(Query::Lengths), wanted),
    };
    let (first, second) = stages.split_at(stages.len() / 2);
    let first = count_stages(first, queries[0], meter)?;
    let waiting = meter.charge(first.bytes())?;
    let second = count_stages(second, queries[1], meter)?;
    drop(waiting);
    first.times(&second, wanted, meter)
}
