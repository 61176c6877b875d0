//! Parts in series and in parallel.
//!
//! If a block falls apart without its entry and exit, every path keeps to one of the branches. A
//! branch may in turn have cells that all its paths cross, and so on. Lengths add in series and are
//! alternatives in parallel, so only the pieces that do not split need a sweep. Each level of
//! splitting takes linear time.

use crate::Stop;
use crate::base::budget::{Charge, Meter, Ticker};
use crate::base::number::sizes::Sizes;
use crate::puzzles::maze::reduce::part::{MazePart, NONE};

/// Deeper nesting is left to the sweep, for which it is narrow. This also bounds all recursion.
const MOST_LEVELS: usize = 6;
const WORK_PER_CELL: u64 = 30;
/// A circuit's headers and allocations, which outweigh the cells of a small piece.
const BYTES_PER_CIRCUIT: usize = 200;

pub(crate) struct Circuit {
    pub(super) shape: Shape,
    /// The shortest length, and a bound on the longest.
    pub(crate) span: Sizes<u32>,
    _charge: Charge,
}

pub(super) enum Shape {
    /// A corridor, or a block that is not split further.
    Piece(MazePart),
    /// From the entry to the exit.
    Series(Vec<Circuit>),
    Parallel(Vec<Circuit>),
}

impl Circuit {
    /// The circuit of a chain of at least one part.
    pub(crate) fn of(parts: Vec<MazePart>, meter: &Meter) -> Result<Circuit, Stop> {
        Circuit::in_series(parts, MOST_LEVELS, meter)
    }

    /// Its pieces, each with its span.
    pub(crate) fn pieces(&self) -> Vec<(&MazePart, Sizes<u32>)> {
        match &self.shape {
            Shape::Piece(part) => vec![(part, self.span)],
            Shape::Series(all) | Shape::Parallel(all) => {
                all.iter().flat_map(Self::pieces).collect()
            }
        }
    }

    /// The `wanted` lengths that are within its span and of its parity, if there are any.
    pub(crate) fn narrow(&self, wanted: Sizes<u32>) -> Option<Sizes<u32>> {
        let (low, high) = (wanted.low.max(self.span.low), wanted.high.min(self.span.high));
        let low = low + (low - self.span.low) % 2;
        Some(Sizes { low, high: high - high.checked_sub(low)? % 2, ..wanted })
    }

    fn new(shape: Shape, span: Sizes<u32>, meter: &Meter) -> Result<Circuit, Stop> {
        Ok(Circuit { shape, span, _charge: meter.charge(BYTES_PER_CIRCUIT)? })
    }

    fn in_series(parts: Vec<MazePart>, levels: usize, meter: &Meter) -> Result<Circuit, Stop> {
        let mut ticker = meter.ticker();
        let build = |part: MazePart| {
            ticker.tick(WORK_PER_CELL * part.len() as u64)?;
            Circuit::in_parallel(part, levels, meter)
        };
        let mut stages = parts.into_iter().map(build).collect::<Result<Vec<_>, _>>()?;
        if stages.len() == 1 {
            return Ok(stages.remove(0));
        }
        let low = stages.iter().map(|stage| stage.span.low).sum();
        let high = stages.iter().map(|stage| stage.span.high).sum();
        Circuit::new(Shape::Series(stages), Sizes::between(low, high), meter)
    }

    fn in_parallel(part: MazePart, levels: usize, meter: &Meter) -> Result<Circuit, Stop> {
        let high = part.len() as u32 - 1;
        if part.is_corridor() {
            return Circuit::new(Shape::Piece(part), Sizes::only(high), meter);
        }
        let mut ticker = meter.ticker();
        let _charge = meter.charge(part.len() * 2 * size_of::<[u32; 10]>())?;
        let branches = if levels > 0 { branches(&part, &mut ticker)? } else { Vec::new() };
        if branches.is_empty() {
            let low = part.distances_from(part.entry, meter)?[part.exit as usize];
            let span = Sizes::between(low, high - (high - low) % 2);
            return Circuit::new(Shape::Piece(part), span, meter);
        }
        drop(part);
        let build =
            |branch: MazePart| Circuit::in_series(stages(&branch, meter)?, levels - 1, meter);
        let branches = branches.into_iter().map(build).collect::<Result<Vec<_>, _>>()?;
        let low = branches.iter().fold(u32::MAX, |low, branch| low.min(branch.span.low));
        let high = branches.iter().fold(0, |high, branch| high.max(branch.span.high));
        Circuit::new(Shape::Parallel(branches), Sizes::between(low, high), meter)
    }
}

/// The branches of a block, or none if it does not fall apart.
fn branches(part: &MazePart, ticker: &mut Ticker) -> Result<Vec<MazePart>, Stop> {
    let ends = [part.entry, part.exit];
    let mut seen = vec![false; part.len()];
    ends.iter().for_each(|&end| seen[end as usize] = true);
    let mut groups = Vec::new();
    for first in part.neighbours_of(part.entry) {
        let mut members = Vec::new();
        flood(part, first, &mut seen, &mut members, ticker)?;
        if first == part.exit || !members.is_empty() {
            groups.push(members);
        }
    }
    if groups.len() == 1 {
        return Ok(Vec::new());
    }
    let mut indices = vec![NONE; part.len()];
    let extract = |members: Vec<u32>| {
        let is_direct = members.is_empty();
        let mut branch = extract(part, members, ends, &mut indices);
        for (from, to) in [(branch.entry, branch.exit), (branch.exit, branch.entry)] {
            let shortcut = branch.neighbours[from as usize].iter_mut().find(|other| **other == to);
            shortcut.filter(|_| !is_direct).into_iter().for_each(|other| *other = NONE);
        }
        branch
    };
    Ok(groups.into_iter().map(extract).collect())
}

/// Splits a branch at the cells that all its paths cross. Those lie on any one path, and are the
/// cells of it that no detour from an earlier cell rejoins beyond.
fn stages(branch: &MazePart, meter: &Meter) -> Result<Vec<MazePart>, Stop> {
    let mut ticker = meter.ticker();
    let path = branch.shortest_path(meter)?;
    let (mut places, mut seen) = (vec![0; branch.len()], vec![false; branch.len()]);
    for (place, &cell) in path.iter().enumerate() {
        (places[cell as usize], seen[cell as usize]) = (place, true);
    }
    let mut indices = vec![NONE; branch.len()];
    let (mut stages, mut members) = (Vec::new(), Vec::new());
    let (mut start, mut reach, mut in_corridor) = (0, 0, false);
    for (place, &cell) in path.iter().enumerate() {
        ticker.tick(WORK_PER_CELL)?;
        let mut beside = Vec::new();
        for next in branch.neighbours_of(cell) {
            flood(branch, next, &mut seen, &mut beside, &mut ticker)?;
        }
        if reach == place {
            let starts_corridor = beside.is_empty() && cell != branch.exit;
            if place > start && !(in_corridor && starts_corridor) {
                let members = std::mem::take(&mut members);
                stages.push(extract(branch, members, [path[start], cell], &mut indices));
                start = place;
            }
            in_corridor = starts_corridor;
        }
        beside.push(cell);
        let touched = beside.iter().flat_map(|&member| branch.neighbours_of(member));
        reach = touched.fold(reach, |reach, other| reach.max(places[other as usize]));
        members.extend(beside);
    }
    Ok(stages)
}

/// Adds to `members` the unseen cells that are connected with `first`.
fn flood(
    part: &MazePart,
    first: u32,
    seen: &mut [bool],
    members: &mut Vec<u32>,
    ticker: &mut Ticker,
) -> Result<(), Stop> {
    let mut visit = |cell: &u32| !std::mem::replace(&mut seen[*cell as usize], true);
    let mut turn = members.len();
    members.extend(Some(first).filter(&mut visit));
    while let Some(&cell) = members.get(turn) {
        ticker.tick(WORK_PER_CELL)?;
        members.extend(part.neighbours_of(cell).filter(&mut visit));
        turn += 1;
    }
    Ok(())
}

/// The part made of `members` and `ends`. `indices` is scratch space, all [`NONE`].
fn extract(
    part: &MazePart,
    mut members: Vec<u32>,
    ends: [u32; 2],
    indices: &mut [u32],
) -> MazePart {
    members.extend(ends);
    members.sort_unstable();
    members.dedup();
    (0..).zip(&members).for_each(|(index, &cell)| indices[cell as usize] = index);
    let index = |cell: u32| indices.get(cell as usize).copied().unwrap_or(NONE);
    let piece = MazePart {
        cells: members.iter().map(|&cell| part.cell(cell)).collect(),
        neighbours: members.iter().map(|&cell| part.neighbours[cell as usize].map(index)).collect(),
        entry: index(ends[0]),
        exit: index(ends[1]),
    };
    members.iter().for_each(|&cell| indices[cell as usize] = NONE);
    piece
}
