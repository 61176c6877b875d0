//! Checks a proof against the maze itself, by plain flooding that shares no logic with the solvers.

use std::collections::VecDeque;

use super::kinds::Proof;
use crate::base::budget::{Meter, Table};
use crate::base::grid::BitGrid;
use crate::puzzles::maze::Maze;
use crate::puzzles::maze::reduce::trim::Chain;
use crate::{Cell, Stop};

const WORK_PER_CELL: u64 = 30;

pub(super) fn passes(proof: &Proof, maze: &Maze, meter: &Meter) -> Result<bool, Stop> {
    let door_within =
        |steps| Ok(flood(maze, maze.start, steps, meter)?.get(maze.door.row, maze.door.column));
    let chain = match proof {
        Proof::EmptyRange => return Ok(maze.step_range().is_empty()),
        Proof::Unreachable => return door_within(usize::MAX).map(|reached| !reached),
        Proof::TooFar { .. } => return door_within(maze.most_steps()).map(|reached| !reached),
        Proof::Parity => {
            let parity = colour(maze.start) ^ colour(maze.door);
            return Ok(maze.step_range().all(|steps| steps % 2 != parity));
        }
        // The dual solution of each cover was checked when it was found.
        Proof::Cover { bound } => return Ok(*bound < maze.steps),
        Proof::Exhausted(_) => return Ok(true),
        Proof::TooFewCells(chain) | Proof::Colours { chain, .. } | Proof::Modulus { chain, .. } => {
            chain
        }
    };
    let Some(ranks) = Ranks::confirm(maze, chain, meter)? else { return Ok(false) };
    match proof {
        Proof::Modulus { limits, .. } => ranks.remainders_exclude_steps(limits.modulus, meter),
        Proof::Colours { .. } => Ok(colours_allow(chain) < maze.steps),
        _ => Ok(ranks.ranks.iter().filter(|&&rank| rank != UNUSABLE).count() <= maze.steps),
    }
}

fn colour(cell: Cell) -> usize {
    (cell.row + cell.column) % 2
}

/// The floor next to a cell, each with the number of its side. Opposite sides add up to 3.
fn sides(maze: &Maze, Cell { row, column }: Cell) -> impl Iterator<Item = (usize, Cell)> {
    let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    let cells = [(up, column), (row, left), (row, column + 1), (row + 1, column)];
    cells
        .map(|(row, column)| Cell::new(row, column))
        .into_iter()
        .enumerate()
        .filter(|&(_, cell)| maze.is_floor(cell))
}

/// The cells within `steps` of `source`.
pub(super) fn flood(
    maze: &Maze,
    source: Cell,
    steps: usize,
    meter: &Meter,
) -> Result<BitGrid, Stop> {
    let mut ticker = meter.ticker();
    let mut reached = BitGrid::new(maze.rows(), maze.columns());
    reached.set(source.row, source.column, true);
    let mut queue = VecDeque::from([(source, 0)]);
    while let Some((cell, distance)) = queue.pop_front().filter(|&(_, distance)| distance < steps) {
        ticker.tick(WORK_PER_CELL)?;
        for (_, next) in sides(maze, cell) {
            if !reached.get(next.row, next.column) {
                reached.set(next.row, next.column, true);
                queue.push_back((next, distance + 1));
            }
        }
    }
    Ok(reached)
}

/// The steps of the longest walk through the chain that spends one cell of each colour in turn.
fn colours_allow(chain: &Chain) -> usize {
    let mut total = 0;
    for part in &chain.parts {
        let mut supply = [0_usize; 2];
        part.cells.iter().for_each(|&cell| supply[colour(cell)] += 1);
        let (mut current, mut steps, mut most) = (colour(part.cell(part.entry)), 0, 0);
        while supply[current] > 0 {
            supply[current] -= 1;
            if current == colour(part.cell(part.exit)) {
                most = steps;
            }
            (current, steps) = (1 - current, steps + 1);
        }
        total += most;
    }
    total
}

const UNUSABLE: u32 = 0;

/// Numbers the usable cells in the order in which every path must meet them: odd ranks are the
/// single cells where parts begin and end, and the even ranks between them are the parts' insides.
struct Ranks<'a> {
    maze: &'a Maze,
    ranks: Table<u32>,
}

impl<'a> Ranks<'a> {
    /// `None` unless every path is confined to the chain and crosses its parts in turn.
    fn confirm(maze: &'a Maze, chain: &Chain, meter: &Meter) -> Result<Option<Ranks<'a>>, Stop> {
        let mut this = Ranks { maze, ranks: meter.table(maze.rows() * maze.columns())? };
        let (mut joint, mut joint_rank) = (maze.start, 1);
        this.ranks[index(maze, joint)] = joint_rank;
        for part in &chain.parts {
            if part.cell(part.entry) != joint {
                return Ok(None);
            }
            let exit = part.cell(part.exit);
            for &cell in part.cells.iter().filter(|&&cell| cell != joint) {
                let rank = joint_rank + 1 + u32::from(cell == exit);
                if std::mem::replace(&mut this.ranks[index(maze, cell)], rank) != UNUSABLE {
                    return Ok(None);
                }
            }
            (joint, joint_rank) = (exit, joint_rank + 2);
        }
        Ok((joint == maze.door && this.has_no_shortcut(chain, meter)?).then_some(this))
    }

    fn rank(&self, cell: Cell) -> u32 {
        self.ranks[index(self.maze, cell)]
    }

    /// Whether no step bypasses a cell between two parts, and each unusable region touches only one usable cell.
    fn has_no_shortcut(&self, chain: &Chain, meter: &Meter) -> Result<bool, Stop> {
        let mut ticker = meter.ticker();
        let mut flooded = BitGrid::new(self.maze.rows(), self.maze.columns());
        let mut pending = meter.buffer();
        for &source in chain.parts.iter().flat_map(|part| &part.cells) {
            let reach = 1 + self.rank(source) % 2;
            pending.push(source)?;
            while let Some(cell) = pending.pop() {
                ticker.tick(WORK_PER_CELL)?;
                for (_, next) in sides(self.maze, cell) {
                    if self.rank(next) != UNUSABLE {
                        let is_near = self.rank(next).abs_diff(self.rank(source)) <= reach;
                        if next != source && !(cell == source && is_near) {
                            return Ok(false);
                        }
                    } else if !flooded.get(next.row, next.column) {
                        flooded.set(next.row, next.column, true);
                        pending.push(next)?;
                    }
                }
            }
        }
        Ok(true)
    }

    /// Whether every walk that never turns straight back nor falls in rank takes each step at one
    /// length modulo `modulus`, and none of them reaches the door at the remainder of a T.
    fn remainders_exclude_steps(&self, modulus: usize, meter: &Meter) -> Result<bool, Stop> {
        let maze = self.maze;
        let reduce = |length: usize| length.checked_rem(modulus).unwrap_or(length);
        let is_asked = |length: usize| match modulus {
            0 => maze.step_range().contains(&length),
            _ => {
                let above_least = reduce(length + modulus - reduce(maze.steps));
                maze.step_range().nth(above_least).is_some()
            }
        };
        let mut ticker = meter.ticker();
        let mut lengths = meter.table::<[u32; 4]>(self.ranks.len())?;
        let mut pending = meter.buffer();
        pending.push((maze.start, None, 1))?;
        while let Some((cell, way_back, length)) = pending.pop() {
            ticker.tick(WORK_PER_CELL)?;
            for (side, next) in sides(maze, cell) {
                if Some(side) == way_back || self.rank(next) < self.rank(cell) {
                    continue;
                }
                let known = &mut lengths[index(maze, cell)][side];
                if next == maze.door && is_asked(length) {
                    return Ok(false);
                } else if *known == 0 {
                    *known = length as u32;
                    pending.push((next, Some(3 - side), length + 1))?;
                } else if reduce(*known as usize) != reduce(length) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

fn index(maze: &Maze, cell: Cell) -> usize {
    cell.row * maze.columns() + cell.column
}
