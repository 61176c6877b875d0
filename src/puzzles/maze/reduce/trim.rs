//! Keeps the cells that lie on some path from the start to the door, and splits them at the cells
//! that every path must cross.
//!
//! A path that leaves a biconnected block can never return to it, so the paths use exactly the
//! [blocks] between the start and the door. Finding them takes linear time.

use super::layout::PaddedLayout;
use super::part::{DOWN, LEFT, MazePart, NONE, RIGHT, UP, opposite};
use crate::base::budget::{Charge, Meter};
use crate::base::grid::BitGrid;
use crate::graph::blocks;
use crate::{Cell, Stop};

const WORK_PER_STEP: u64 = 10;
/// A part's fixed overhead and limits, which matter in a chain of very many small parts.
const BYTES_PER_PART: usize = 200;

/// Every path is one path through each part in turn, and every such choice is a path.
pub(crate) struct Chain {
    /// From the start to the door, each beginning where the last one ends. Empty if there is no path.
    pub(crate) parts: Vec<MazePart>,
    rows: usize,
    columns: usize,
    _charge: Charge,
}

impl Chain {
    /// The number of different cells.
    pub(crate) fn cell_count(&self) -> usize {
        self.parts.iter().map(|part| part.len() - 1).sum::<usize>()
            + usize::from(!self.parts.is_empty())
    }

    /// The whole path that is made of one path through each part, in their order.
    pub(crate) fn join(&self, paths: impl IntoIterator<Item: AsRef<[u32]>>) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (part, path) in self.parts.iter().zip(paths) {
            cells.pop();
            cells.extend(path.as_ref().iter().map(|&index| part.cell(index)));
        }
        cells
    }

    /// The chain without the cells that are too far out of the way for a path of at most `steps`,
    /// or `None` if it has no such cells.
    pub(crate) fn within(&self, steps: usize, meter: &Meter) -> Result<Option<Chain>, Stop> {
        let (Some(first), Some(last)) = (self.parts.first(), self.parts.last()) else {
            return Ok(None);
        };
        let mut shortest = 0;
        let mut detours = meter.buffer::<u32>();
        for part in &self.parts {
            let before = part.distances_from(part.entry, meter)?;
            let after = part.distances_from(part.exit, meter)?;
            let direct = before[part.exit as usize];
            shortest += direct as usize;
            detours.reserve(part.len())?;
            for (before, after) in before.iter().zip(after.iter()) {
                detours.push(before + after - direct)?;
            }
        }
        let is_near = |detour: u32| shortest + detour as usize <= steps;
        if detours.iter().all(|&detour| is_near(detour)) {
            return Ok(None);
        }
        let mut open = BitGrid::new(self.rows, self.columns);
        for (cell, &detour) in self.parts.iter().flat_map(|part| &part.cells).zip(detours.iter()) {
            open.set(cell.row, cell.column, is_near(detour));
        }
        split(&open, first.cell(first.entry), last.cell(last.exit), meter).map(Some)
    }
}

/// The chain of the paths between two different cells over the cells that are set in `open`.
pub(crate) fn split(open: &BitGrid, start: Cell, door: Cell, meter: &Meter) -> Result<Chain, Stop> {
    let layout = PaddedLayout::of(open);
    let mut owners = layout.table(0, meter)?;
    let outlines = if open.get(start.row, start.column) {
        find_blocks(open, layout, [start, door], &mut owners, meter)?
    } else {
        Vec::new()
    };
    let bytes = |outline: &PartOutline| {
        outline.cells * (size_of::<Cell>() + size_of::<[u32; 4]>()) + BYTES_PER_PART
    };
    let charge = meter.charge(outlines.iter().map(bytes).sum())?;
    let parts = build_parts(open, layout, &outlines, &owners, meter)?;
    Ok(Chain { parts, rows: open.rows(), columns: open.columns(), _charge: charge })
}

/// [`split`], less the cells that no path of at most `steps` can visit.
pub(crate) fn split_within(
    open: &BitGrid,
    start: Cell,
    door: Cell,
    steps: usize,
    meter: &Meter,
) -> Result<Chain, Stop> {
    let chain = split(open, start, door, meter)?;
    Ok(chain.within(steps, meter)?.unwrap_or(chain))
}

/// A part before it is built.
struct PartOutline {
    entry: usize,
    exit: usize,
    cells: usize,
    is_corridor: bool,
}

/// Lists the parts from the door back to the start. `owners` gets, for each cell of a part but its
/// entry, the part's position in that list, counted from 1.
fn find_blocks(
    open: &BitGrid,
    layout: PaddedLayout,
    ends: [Cell; 2],
    owners: &mut [u32],
    meter: &Meter,
) -> Result<Vec<PartOutline>, Stop> {
    /// Along the rows first, which keeps the search in the cache.
    const DIRECTIONS: [usize; 4] = [RIGHT, LEFT, DOWN, UP];
    let [start, door] = ends.map(|cell| layout.place(cell));
    let mut ticker = meter.ticker();
    let mut marks = layout.table(blocks::ABSENT, meter)?;
    let marks = &mut *marks;
    for row in 0..open.rows() {
        ticker.tick(open.columns() as u64)?;
        open.ones_in_row(row)
            .for_each(|column| marks[layout.place(Cell::new(row, column))] = blocks::PRESENT);
    }
    let neighbour = |place, index| DIRECTIONS.get(index).map(|&way| layout.around(place)[way]);
    let mut outlines: Vec<PartOutline> = Vec::new();
    blocks::for_each_between([start, door], marks, neighbour, meter, |entry, others| {
        add_block(&mut outlines, entry, others.len(), door);
        others.iter().for_each(|&member| owners[member as usize] = outlines.len() as u32);
    })?;
    Ok(outlines)
}

/// Adds a block with `others` cells beside its entry. Single steps in a row make one corridor.
fn add_block(outlines: &mut Vec<PartOutline>, entry: usize, others: usize, door: usize) {
    let is_corridor = others == 1;
    match outlines.last_mut() {
        Some(next) if is_corridor && next.is_corridor => {
            next.entry = entry;
            next.cells += 1;
        }
        next => {
            let exit = next.map_or(door, |next| next.entry);
            outlines.push(PartOutline { entry, exit, cells: others + 1, is_corridor });
        }
    }
}

fn build_parts(
    open: &BitGrid,
    layout: PaddedLayout,
    outlines: &[PartOutline],
    owners: &[u32],
    meter: &Meter,
) -> Result<Vec<MazePart>, Stop> {
    let Some(first) = outlines.last() else { return Ok(Vec::new()) };
    let empty = |outline: &PartOutline| MazePart {
        cells: Vec::with_capacity(outline.cells),
        neighbours: Vec::with_capacity(outline.cells),
        entry: NONE,
        exit: NONE,
    };
    let mut parts: Vec<MazePart> = outlines.iter().map(empty).collect();
    let mut indices = meter.table::<u32>(owners.len())?;
    let indices = &mut *indices;
    let mut add = |number: usize, cell: Cell| {
        let (part, outline, place) = (&mut parts[number], &outlines[number], layout.place(cell));
        let index = part.len() as u32;
        let mut neighbours = [NONE; 4];
        for direction in [UP, LEFT] {
            let other = layout.around(place)[direction];
            neighbours[direction] = match other {
                _ if other == outline.entry => part.entry,
                _ if owners[other] as usize == number + 1 => indices[other],
                _ => continue,
            };
            part.neighbours[neighbours[direction] as usize][opposite(direction)] = index;
        }
        part.cells.push(cell);
        part.neighbours.push(neighbours);
        *(if place == outline.entry { &mut part.entry } else { &mut indices[place] }) = index;
        if place == outline.exit {
            part.exit = index;
        }
    };
    let mut ticker = meter.ticker();
    for row in 0..open.rows() {
        ticker.tick(open.columns() as u64 * WORK_PER_STEP)?;
        for cell in open.ones_in_row(row).map(|column| Cell::new(row, column)) {
            let place = layout.place(cell);
            if place == first.entry {
                add(outlines.len() - 1, cell);
            } else if let Some(number) = (owners[place] as usize).checked_sub(1) {
                add(number, cell);
                if number > 0 && place == outlines[number].exit {
                    add(number - 1, cell);
                }
            }
        }
    }
    parts.reverse();
    Ok(parts)
}
