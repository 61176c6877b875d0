//! The proofs in a student's words, with their evidence.

use super::audit::flood;
use super::kinds::{Nearby, Proof};
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::reason::counted;
use crate::puzzles::maze::Maze;
use crate::puzzles::maze::reduce::limits::{Colours, LengthLimits};
use crate::puzzles::maze::reduce::trim::Chain;
use crate::{Cell, Reason, Stop};

/// Evidence lists no more cells than this. The message and the numbers are complete without them.
const MOST_CELLS_LISTED: usize = 1 << 16;

pub(super) fn reason(proof: &Proof, maze: &Maze, meter: &Meter) -> Result<Reason, Stop> {
    let steps = &maze.steps_in_words();
    Ok(match *proof {
        Proof::EmptyRange => Reason::new("empty-range", "the range of steps holds no number"),
        Proof::Unreachable => unreachable(maze, meter)?,
        Proof::TooFar { shortest } => {
            let way = counted(shortest, "step");
            let message =
                format!("the door is too far: the shortest way takes {way}, but T is {steps}");
            Reason::new("too-far", message).with("shortest", shortest)
        }
        Proof::Parity => parity(maze),
        Proof::TooFewCells(ref chain) => too_few_cells(maze, chain),
        Proof::Colours { ref chain, bound } => {
            with_cells(colours(chain, bound, steps), "usable_cells", &usable_cells(maze, chain))
        }
        Proof::Modulus { limits, .. } => modulus(limits, steps),
        Proof::Cover { bound } => {
            let message = format!(
                "too many cells must be left out: even a path together with separate loops over the \
                 other cells has at most {} in all, but T is {steps}",
                counted(bound, "step")
            );
            Reason::new("cover-bound", message).with("bound", bound)
        }
        Proof::Exhausted(nearby) => nearby.added_to(Reason::exhausted()),
    })
}

impl Nearby {
    /// `reason`, with what is known added to its message and its evidence.
    pub fn added_to(self, mut reason: Reason) -> Reason {
        reason = match (self.shorter, self.longer) {
            (Some(shorter), Some(longer)) => {
                reason.and(format_args!("there are paths of {shorter} and of {longer} steps"))
            }
            (Some(steps), None) | (None, Some(steps)) => {
                reason.and(format_args!("there is a path of {}", counted(steps, "step")))
            }
            (None, None) => reason,
        };
        if let Some(bound) = self.bound {
            reason = reason.and(format_args!("no path has more than {}", counted(bound, "step")));
        }
        let fields = [("shorter", self.shorter), ("longer", self.longer), ("bound", self.bound)];
        let known = fields.into_iter().filter_map(|(name, value)| Some((name, value?)));
        known.fold(reason, |reason, (name, value)| reason.with(name, value))
    }
}

fn usable_cells(maze: &Maze, chain: &Chain) -> BitGrid {
    let mut cells = BitGrid::new(maze.rows(), maze.columns());
    for cell in chain.parts.iter().flat_map(|part| &part.cells) {
        cells.set(cell.row, cell.column, true);
    }
    cells
}

fn with_cells(reason: Reason, name: &'static str, cells: &BitGrid) -> Reason {
    if cells.count_ones() > MOST_CELLS_LISTED {
        return reason;
    }
    let in_row = |row| cells.ones_in_row(row).map(move |column| Cell::new(row, column));
    reason.with(name, (0..cells.rows()).flat_map(in_row).collect::<Vec<_>>())
}

fn unreachable(maze: &Maze, meter: &Meter) -> Result<Reason, Stop> {
    let (near, far) =
        (flood(maze, maze.start, usize::MAX, meter)?, flood(maze, maze.door, usize::MAX, meter)?);
    let (end, region) =
        if near.count_ones() <= far.count_ones() { ("S", near) } else { ("D", far) };
    let size = counted(region.count_ones(), "cell");
    let message = format!("the door cannot be reached: walls shut {end} into a region of {size}");
    Ok(with_cells(Reason::new("unreachable", message).with("enclosed", end), "cells", &region))
}

fn parity(maze: &Maze) -> Reason {
    let (colours, every, this) = match maze.start.distance(maze.door) % 2 {
        0 => ("the same colour", "even", "odd"),
        _ => ("different colours", "odd", "even"),
    };
    let message = format!(
        "on a chessboard S and D have {colours} and each step changes colour, so every path has an \
         {every} number of steps, but T = {} is {this}",
        maze.steps
    );
    Reason::new("parity", message).with("cells", vec![maze.start, maze.door])
}

fn too_few_cells(maze: &Maze, chain: &Chain) -> Reason {
    let usable = chain.cell_count();
    let supply = match maze.floor.count_ones() - usable {
        0 => format!("the maze has only {usable} that are not walls"),
        _ => format!("only {usable} are usable: the others are walls, cut off or in dead ends"),
    };
    let needed = maze.steps as u128 + 1;
    let more = if maze.most_steps() > maze.steps { " or more" } else { "" };
    let message =
        format!("a path of {} steps{more} needs {needed} cells, but {supply}", maze.steps);
    with_cells(
        Reason::new("too-few-cells", message).with("usable", usable),
        "cells",
        &usable_cells(maze, chain),
    )
}

fn colours(chain: &Chain, bound: usize, steps: &str) -> Reason {
    let counts: Vec<Colours> = chain.parts.iter().map(Colours::of).collect();
    let cut_cells: Vec<Cell> = chain.parts[1..].iter().map(|part| part.cell(part.entry)).collect();
    let supply = match counts[..] {
        [only] => format!(
            "the usable cells are {} of the colour of S and {} of the other",
            only.like_entry, only.unlike_entry
        ),
        _ => format!(
            "every path crosses the same {} areas in turn, each with only so many cells of either colour",
            counts.len()
        ),
    };
    let message = format!(
        "steps alternate between the colours of a chessboard, and {supply}; that allows at most {}, \
         but T is {steps}",
        counted(bound, "step")
    );
    let each = |field: fn(&Colours) -> usize| counts.iter().map(field).collect::<Vec<_>>();
    Reason::new("colours", message)
        .with("bound", bound)
        .with("cells", cut_cells)
        .with("like_entry", each(|part| part.like_entry))
        .with("unlike_entry", each(|part| part.unlike_entry))
}

fn modulus(LengthLimits { shortest, modulus, .. }: LengthLimits, steps: &str) -> Reason {
    let Some(remainder) = shortest.checked_rem(modulus) else {
        let message =
            format!("every way to the door takes {}, but T is {steps}", counted(shortest, "step"));
        return Reason::new("one-length", message).with("steps", shortest);
    };
    let message = format!(
        "the shortest way takes {} and every detour adds a multiple of {modulus}, but T is \
         {steps}",
        counted(shortest, "step")
    );
    Reason::new("modulus", message)
        .with("shortest", shortest)
        .with("modulus", modulus)
        .with("remainder", remainder)
}
