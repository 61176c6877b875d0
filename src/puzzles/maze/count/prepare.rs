//! What comes before any count: trimming the maze, splitting it, and ruling out a hopeless T.

use crate::base::budget::{Charge, Meter};
use crate::base::number::sizes::Sizes;
use crate::engine::{Planner, Question, Variant};
use crate::puzzles::maze::reduce::trim;
use crate::puzzles::maze::solve;
use crate::puzzles::maze::sweep::Circuit;
use crate::{Maze, Stop, StopKind};

/// Not a method to choose, but a route that a verification names.
const REFUTATION: &str = "refutation";

/// A maze with room for this many steps may be too hard to count, yet easily shown to have no path...
const STEPS_WORTH_DECIDING: u32 = 200;
/// ...unless T is within this many of the shortest length.
const SPARE_STEPS_WORTH_DECIDING: u32 = 8;

/// The maze's own lengths, unless the board's size or parity rules them all out. A range that goes
/// past the board's size ends where [`Sizes::ALL`] does.
pub(crate) fn possible_steps(maze: &Maze) -> Option<Sizes<u32>> {
    let (distance, cells) = (maze.start.distance(maze.door), maze.rows() * maze.columns());
    let low = maze.steps.clamp(distance, cells);
    let (low, high) = (low + (low - distance) % 2, maze.most_steps());
    let end = if high < cells { high as u32 } else { Sizes::<u32>::ALL.high };
    (low <= high && low < cells).then(|| Sizes::between(low as u32, end))
}

/// The lengths that a question is about, and their [`circuit`]. `None` if they have no path.
///
/// They are [`Sizes::TOTAL`] if only their sum is asked for and they leave no path out.
pub(super) fn wanted_and_circuit(
    maze: &Maze,
    question: Question,
    circuit_of_own: impl FnOnce(Sizes<u32>) -> Result<Option<(Circuit, Charge)>, Stop>,
    meter: &Meter,
) -> Result<Option<(Sizes<u32>, Circuit, Charge)>, Stop> {
    let is_ranged = maze.range_end.is_some();
    let (wanted, found) = if is_ranged || question == Question::Count {
        let Some(own) = possible_steps(maze) else { return Ok(None) };
        (own, circuit_of_own(own)?)
    } else {
        (Sizes::ALL, circuit(maze, Sizes::<u32>::ALL.high, meter)?)
    };
    Ok(found.map(|(circuit, charge)| {
        let is_all = wanted.low <= circuit.span.low && circuit.span.high <= wanted.high;
        let is_sum = question == Question::Total || question == Question::Count && is_ranged;
        (if is_all && is_sum { Sizes::TOTAL } else { wanted }, circuit, charge)
    }))
}

/// As [`wanted_and_circuit`], for the paths that solve the maze.
pub(crate) fn own_lengths_and_circuit(
    maze: &Maze,
    planner: &Planner,
) -> Result<Option<(Sizes<u32>, Circuit, Charge)>, Stop> {
    wanted_and_circuit(maze, Question::Count, |_| circuit_for_steps(maze, planner), planner)
}

/// Whether `wanted` leaves out only lengths in the lower half of `span`. Those and the total then
/// cost less than the wanted lengths one by one.
pub(super) fn is_all_but_the_shorter(wanted: Sizes<u32>, span: Sizes<u32>) -> bool {
    wanted.high >= span.high && (span.low + 1..=span.low.midpoint(span.high)).contains(&wanted.low)
}

/// The [`circuit`] for the maze's own lengths, or `None` if they are seen to have no path.
pub(super) fn circuit_for_steps(
    maze: &Maze,
    planner: &Planner,
) -> Result<Option<(Circuit, Charge)>, Stop> {
    let Some(steps) = possible_steps(maze) else { return Ok(None) };
    let Some((circuit, charge)) = circuit(maze, steps.high, planner)? else { return Ok(None) };
    let Sizes { low, high, .. } = circuit.span;
    let may_be_hard = high >= STEPS_WORTH_DECIDING && steps.low > low + SPARE_STEPS_WORTH_DECIDING;
    if may_be_hard && planner.precheck(REFUTATION, || is_refuted(maze, planner))? {
        return Ok(None);
    }
    Ok(Some((circuit, charge)))
}

/// Whether the methods that decide a maze show that it has no path.
fn is_refuted(maze: &Maze, planner: &Planner) -> Result<bool, Stop> {
    let exists = match planner.variant() {
        Variant::Usual => solve::exists(maze, planner),
        Variant::Alternative => solve::exists(&maze.mirrored(), planner),
    };
    match exists {
        // The count may need less memory.
        Err(stop) if stop.kind() == StopKind::MemoryLimit => Ok(false),
        exists => Ok(!exists?),
    }
}

/// The cells that paths of at most `longest` steps can use, with the claim on their memory. `None`
/// if there is no such path.
pub(super) fn circuit(
    maze: &Maze,
    longest: u32,
    meter: &Meter,
) -> Result<Option<(Circuit, Charge)>, Stop> {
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
