//! What comes before any count: trimming the maze, splitting it, and ruling out a hopeless T.

use crate::base::budget::{Charge, Meter};
use crate::base::number::sizes::Sizes;
use crate::engine::{Planner, Variant};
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

/// T, unless the board's size or parity rules it out.
pub(super) fn possible_steps(maze: &Maze) -> Option<u32> {
    let spare = maze.steps.checked_sub(maze.start.distance(maze.door))?;
    (spare % 2 == 0 && maze.steps < maze.rows() * maze.columns()).then_some(maze.steps as u32)
}

/// The [`circuit`] for the maze's own length, or `None` if that is seen to have no path.
pub(crate) fn circuit_for_steps(
    maze: &Maze,
    planner: &Planner,
) -> Result<Option<(Circuit, Charge)>, Stop> {
    let Some(steps) = possible_steps(maze) else { return Ok(None) };
    let Some((circuit, charge)) = circuit(maze, steps, planner)? else { return Ok(None) };
    let Sizes { low, high, .. } = circuit.span;
    let may_be_hard = high >= STEPS_WORTH_DECIDING && steps > low + SPARE_STEPS_WORTH_DECIDING;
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
