//! Paths that are only a little longer than the shortest, on boards of any width.
//!
//! Idea: each step brings the walker one nearer to the exit or one farther from it, so a path that
//! is `2s` steps longer than the shortest has `s` steps back. The walker need only remember those
//! cells of its trail that it could still reach and leave in time, which are among the last `2s`.
//! Walkers on one cell with the same remembered trail are one state of a diagram.
//!
//! Sound because a cell is forgotten only when no path of a wanted length can come back to it. There
//! are about `5^s` states for each cell of open ground.

use dashu_int::UBig;

use super::layered;
use super::query::{BlockQuery, Planned, PlannedCount};
use super::uses::{BlockUses, Sums, UsesJob, UsesQuery};
use crate::Stop;
use crate::base::budget::{Meter, Table};
use crate::base::number::sizes::Sizes;
use crate::diagram::{CHOICES, Diagram, Labelling, Model};
use crate::engine::{Cost, Planning, Variant};
use crate::puzzles::maze::reduce::part::{MazePart, NONE, opposite};

/// The most steps back whose trail fits in a state.
const MOST_STEPS_BACK: u32 = 23;
/// Each step back multiplies the states by one plus this times the cycles per cell.
const GROWTH_PER_CYCLE_DENSITY: f64 = 3.6;
/// Decoding and shortening the trail of one state.
const NANOSECONDS_PER_TRAIL: f64 = 100.0;

/// A state's low bits are its cell. The bits above hold the trail as two bits for each direction,
/// the latest lowest, and then a 1 that marks its end.
const CELL_BITS: u32 = 32;
const NO_TRAIL: u128 = 1;
const ARRIVED: u128 = 1 << 127;
/// The choice of a walker that has arrived. The others are directions.
const WAIT: u8 = 4;

pub(super) fn plan<'a>(query: BlockQuery<'a>, planning: Planning) -> Planned<PlannedCount<'a>> {
    let (Some(cost), variant) = (cost(query), planning.variant) else { return Ok(None) };
    Ok(Some((cost, Box::new(move |meter| layered::count(&build(query, variant, meter)?, meter)))))
}

pub(super) fn plan_uses<'a>(query: UsesQuery<'a>, _: Planning) -> Planned<UsesJob<'a>> {
    let Some(count) = cost(query.block) else { return Ok(None) };
    Ok(Some((layered::cost_of_uses(query, count), Box::new(move |meter| uses(query, meter)))))
}

fn uses(query: UsesQuery, meter: &Meter) -> Result<BlockUses, Stop> {
    let (part, diagram) = (query.block.part, build(query.block, Variant::Usual, meter)?);
    let mut cells = CellUses { part, by_cell: Sums::new(part.len(), meter)? };
    let terms = layered::marginals(&diagram, query, &mut cells, meter)?;
    cells.by_cell.add(part.entry, &terms.weighted_total(query.weights))?;
    Ok(BlockUses { terms, by_cell: cells.by_cell.values })
}

/// Labels each arc with the cell that it enters, and adds up the weight of the paths through each.
struct CellUses<'a> {
    part: &'a MazePart,
    by_cell: Sums,
}

impl Labelling for CellUses<'_> {
    fn labels(&self) -> usize {
        self.part.len()
    }

    fn root(&self) -> u32 {
        self.part.entry
    }

    #[inline]
    fn label(&self, here: u32, choice: u8) -> Option<u32> {
        (choice != WAIT).then(|| self.part.neighbours[here as usize][usize::from(choice)])
    }

    fn credit(&mut self, _: usize, cell: u32, weight: UBig) -> Result<(), Stop> {
        self.by_cell.add(cell, &weight)
    }
}

/// `None` if the wanted paths have too many steps back.
pub(super) fn cost(query: BlockQuery) -> Option<Cost> {
    let (BlockQuery { wanted, cycles, .. }, back) = (query, query.steps_back());
    if wanted.is_summed || back > MOST_STEPS_BACK {
        return None;
    }
    let (cells, layers) = (query.cells(), f64::from(wanted.high));
    let growth = 1.0 + GROWTH_PER_CYCLE_DENSITY * cycles / cells;
    let states = cells * libm::pow(growth, back.into()).min(libm::exp2(cycles));
    let mut cost = layered::cost(states, states / layers, layered::mean_words(layers.min(cycles)));
    cost.nanoseconds += states * NANOSECONDS_PER_TRAIL;
    Some(cost)
}

/// The alternative variant walks from the exit to the entry.
pub(super) fn build(query: BlockQuery, variant: Variant, meter: &Meter) -> Result<Diagram, Stop> {
    let BlockQuery { part, wanted, .. } = query;
    let (from, to) = match variant {
        Variant::Usual => (part.entry, part.exit),
        Variant::Alternative => (part.exit, part.entry),
    };
    let distances = part.distances_from(to, meter)?;
    layered::build(&Detours { part, from, distances, longest: wanted.high }, wanted, meter)
}

/// The walks of at most `longest` steps between two cells of a part.
struct Detours<'a> {
    part: &'a MazePart,
    from: u32,
    /// To the far end.
    distances: Table<u32>,
    longest: u32,
}

impl Detours<'_> {
    /// Whether a walker on `here` with `left` steps might pass through `cell` on its way.
    #[inline]
    fn could_revisit(&self, here: u32, cell: u32, left: u32) -> bool {
        let [near, far] = [here, cell].map(|cell| self.distances[cell as usize]);
        let apart = self.part.cell(here).distance(self.part.cell(cell)) as u32;
        apart.max(near.abs_diff(far)) + far <= left
    }
}

/// The cells from the entry that one choice for each layer leads through.
pub(super) fn path(part: &MazePart, choices: &[u8]) -> Vec<u32> {
    let mut path = vec![part.entry];
    for &direction in choices.iter().take_while(|&&choice| choice != WAIT) {
        path.push(part.neighbours[path[path.len() - 1] as usize][usize::from(direction)]);
    }
    path
}

impl Model for Detours<'_> {
    fn layers(&self) -> usize {
        self.longest as usize
    }

    fn root(&self) -> u128 {
        NO_TRAIL << CELL_BITS | u128::from(self.from)
    }

    fn lengths(&self, _layer: usize) -> [u32; CHOICES] {
        std::array::from_fn(|choice| u32::from(choice != usize::from(WAIT)))
    }

    fn is_promising(
        &self,
        _layer: usize,
        _state: u128,
        _so_far: Sizes<u32>,
        _wanted: Sizes<u32>,
    ) -> bool {
        true
    }

    #[inline]
    fn successors(&self, layer: usize, state: u128, mut emit: impl FnMut(u128, u8)) {
        if state == ARRIVED {
            return emit(ARRIVED, WAIT);
        }
        let (here, trail) = (state as u32, state >> CELL_BITS);
        let remembered = trail.ilog2() as usize / 2;
        let mut cells = [here; 2 * MOST_STEPS_BACK as usize + 1];
        for age in 0..remembered {
            let direction = (trail >> (2 * age)) as usize % 4;
            cells[age + 1] = self.part.neighbours[cells[age] as usize][opposite(direction)];
        }
        let (cells, left) = (&cells[..=remembered], self.longest - layer as u32 - 1);
        for (direction, &next) in (0..).zip(&self.part.neighbours[here as usize]) {
            if next == NONE || self.distances[next as usize] > left || cells.contains(&next) {
                continue;
            } else if self.distances[next as usize] == 0 {
                emit(ARRIVED, direction);
                continue;
            }
            let oldest = cells.iter().rposition(|&cell| self.could_revisit(next, cell, left));
            let top = NO_TRAIL << (2 * oldest.map_or(0, |age| age + 1));
            let trail = (trail << 2 | u128::from(direction)) & (top - 1) | top;
            emit(trail << CELL_BITS | u128::from(next), direction);
        }
    }
}
