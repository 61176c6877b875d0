//! Counting by walking every path.
//!
//! On a tiny board that is over before anything cleverer is set up. It is also the last resort for
//! a piece too wide for every other method, where it runs until a limit. A walk is cut short only
//! when the door is too far away. The cost is the number of partial paths.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::ControlFlow;

use super::query::{BlockQuery, Planned, PlannedCount};
use super::terms::Terms;
use super::uses::{BlockUses, Sums, UsesJob, UsesQuery};
use crate::base::budget::{Meter, Table};
use crate::base::grid::ones;
use crate::base::number::sizes::Sizes;
use crate::engine::{Cost, Planning};
use crate::puzzles::maze::reduce::part::{MazePart, NONE};
use crate::{Cell, Maze, Stop};

const WORD: usize = u64::BITS as usize;
/// The search of a tiny board gives up after this many visits, a fraction of what the smallest sweep costs.
const TINY_VISITS: u32 = 3000;
/// Trying all four directions from one cell.
const NANOSECONDS_PER_VISIT: u64 = 15;
/// A search that would take longer is only a last resort. Where a sweep applies but lacks memory,
/// the user is better served by hearing that than by a search without end.
const QUICK_NANOSECONDS: f64 = 1e6;

pub(super) fn plan_if_quick<'a>(query: BlockQuery<'a>, _: Planning) -> Planned<PlannedCount<'a>> {
    Ok(is_quick(query).then(|| offer(query)))
}

fn is_quick(query: BlockQuery) -> bool {
    let cost = cost(query);
    cost.nanoseconds <= QUICK_NANOSECONDS || query.is_unbeatable(cost)
}

/// Makes an offer only if no other method has.
pub(super) fn plan_last_resort<'a>(
    query: BlockQuery<'a>,
    planning: Planning,
) -> Planned<PlannedCount<'a>> {
    Ok(planning.rival.is_infinite().then(|| offer(query)))
}

fn offer(query: BlockQuery<'_>) -> (Cost, PlannedCount<'_>) {
    (cost(query), Box::new(move |meter| count(query.part, query.wanted, meter)))
}

pub(super) fn plan_uses_if_quick<'a>(query: UsesQuery<'a>, _: Planning) -> Planned<UsesJob<'a>> {
    Ok(is_quick(query.block).then(|| offer_uses(query)))
}

pub(super) fn plan_uses_last_resort<'a>(
    query: UsesQuery<'a>,
    planning: Planning,
) -> Planned<UsesJob<'a>> {
    Ok(planning.rival.is_infinite().then(|| offer_uses(query)))
}

fn offer_uses(query: UsesQuery<'_>) -> (Cost, UsesJob<'_>) {
    (cost(query.block), Box::new(move |meter| uses(query, meter)))
}

/// There are at most `2^cycles` paths, and each has about half the cells.
pub(super) fn cost(query: BlockQuery) -> Cost {
    let visits = libm::exp2(query.cycles) * query.cells() / 2.0;
    Cost { nanoseconds: visits * NANOSECONDS_PER_VISIT as f64, bytes: 0.0 }
}

/// The number of paths of each length up to `longest`, if the board fits in a word and has few.
pub(super) fn tiny(maze: &Maze, longest: usize) -> Option<[u32; WORD]> {
    let (rows, columns) = (maze.rows(), maze.columns());
    if rows * columns > WORD {
        return None;
    }
    let place = |cell: Cell| cell.row * columns + cell.column;
    let mut search = TinySearch {
        neighbours: [0; WORD],
        last_step: [0; WORD],
        door: place(maze.door),
        visits_left: TINY_VISITS,
        counts: [0; WORD],
    };
    let mut floor = 0;
    for row in 0..rows {
        floor |= maze.floor.row(row)[0] << (row * columns);
        for column in maze.floor.ones_in_row(row) {
            let (cell, here) = (Cell::new(row, column), row * columns + column);
            search.last_step[here] =
                (longest.min(WORD) + 1).saturating_sub(cell.distance(maze.door));
            for (exists, back) in [(row > 0, columns), (column > 0, 1)] {
                if exists {
                    search.neighbours[here] |= 1 << (here - back);
                    search.neighbours[here - back] |= 1 << here;
                }
            }
        }
    }
    let start = place(maze.start);
    search.extend(start, floor & !(1 << start), 1)?;
    Some(search.counts)
}

struct TinySearch {
    neighbours: [u64; WORD],
    /// A cell may be entered by a step whose number is below this.
    last_step: [usize; WORD],
    door: usize,
    visits_left: u32,
    counts: [u32; WORD],
}

impl TinySearch {
    /// Takes step number `step` in every way. The recursion is no deeper than a word has bits.
    fn extend(&mut self, here: usize, free: u64, step: usize) -> Option<()> {
        self.visits_left = self.visits_left.checked_sub(1)?;
        let door_is_open = self.neighbours[self.door] & free != 0;
        for next in ones(self.neighbours[here] & free) {
            if next == self.door {
                self.counts[step] += 1;
            } else if door_is_open && step < self.last_step[next] {
                self.extend(next, free & !(1 << next), step + 1)?;
            }
        }
        Some(())
    }
}

/// The counts of a part's paths of the `wanted` lengths.
pub(super) fn count(part: &MazePart, wanted: Sizes<u32>, meter: &Meter) -> Result<Terms, Stop> {
    let mut counts = meter.table::<u64>(part.len())?;
    walk(part, wanted, meter, |path| {
        counts[if wanted.is_summed { 0 } else { path.len() - 1 }] += 1;
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(Terms::from_pairs((0..).zip(counts.iter().map(|&count| count.into()))))
}

/// Tallies the cells for each length in machine words, and weighs the tallies at the end.
fn uses(query: UsesQuery, meter: &Meter) -> Result<BlockUses, Stop> {
    const WORK_PER_CELL: u64 = 50;
    let (BlockQuery { part, wanted, .. }, mut ticker) = (query.block, meter.ticker());
    let mut tallies = BTreeMap::<u32, Table<u64>>::new();
    walk(part, wanted, meter, |path| {
        ticker.tick(path.len() as u64)?;
        let tally = match tallies.entry(if wanted.is_summed { 0 } else { path.len() as u32 - 1 }) {
            Entry::Occupied(entry) => &mut entry.into_mut()[..],
            Entry::Vacant(entry) => entry.insert(meter.table(part.len())?),
        };
        path.iter().for_each(|&cell| tally[cell as usize] += 1);
        Ok(ControlFlow::Continue(()))
    })?;
    let mut cells = Sums::new(part.len(), meter)?;
    for (&length, tally) in &tallies {
        let weight = query.weights.get(length);
        for (cell, &paths) in (0..).zip(tally.iter()) {
            ticker.tick(WORK_PER_CELL)?;
            cells.add(cell, &(&weight * paths))?;
        }
    }
    let counts = tallies.iter().map(|(&length, tally)| (length, tally[part.entry as usize].into()));
    Ok(BlockUses { terms: Terms::from_pairs(counts), by_cell: cells.values })
}

/// Shows `visit` each path of a wanted length, always in the same order, until it breaks off.
pub(super) fn walk(
    part: &MazePart,
    wanted: Sizes<u32>,
    meter: &Meter,
    mut visit: impl FnMut(&[u32]) -> Result<ControlFlow<()>, Stop>,
) -> Result<(), Stop> {
    let distances = part.distances_from(part.exit, meter)?;
    // For each cell of the path, one more than the directions tried from it; zero for the others.
    let mut tried = meter.table::<u8>(part.len())?;
    let (mut path, mut ticker) = (meter.buffer(), meter.ticker());
    path.push(part.entry)?;
    tried[part.entry as usize] = 1;
    meter.progress("walking every path", None);
    while let Some(&here) = path.last() {
        ticker.tick(NANOSECONDS_PER_VISIT / 4)?;
        let next_try = &mut tried[here as usize];
        let Some(&next) = part.neighbours[here as usize].get(usize::from(*next_try) - 1) else {
            *next_try = 0;
            path.pop();
            continue;
        };
        *next_try += 1;
        let steps = path.len() as u32;
        if next == NONE
            || tried[next as usize] > 0
            || steps + distances[next as usize] > wanted.high
        {
            continue;
        }
        path.push(next)?;
        if next != part.exit {
            tried[next as usize] = 1;
        } else if steps >= wanted.low && visit(&path)?.is_break() {
            break;
        } else {
            path.pop();
        }
    }
    Ok(())
}
