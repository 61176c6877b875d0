//! The sweep by rows in dense arrays, for open ground.
//!
//! Idea: where nearly every frontier state occurs, none needs a hash table or even a name. A state
//! is the set of columns that hold a loose end and the pattern in which those are linked. The set
//! picks a block and the pattern's rank a place in it, which is a minimal perfect hash. A step
//! changes two columns, so it updates three blocks in place, mostly by adding whole blocks. Several
//! steps are taken on a group of blocks while it is in the cache, and groups go to threads. A
//! missing step only skips work, so walls and terminals may be anywhere.
//!
//! The transitions are those of any frontier sweep. A value is eight residues of the polynomial of
//! the lengths, so a pass over `w` columns takes about `3^w / w` additions for each cell.
//! Updating in place under a perfect hash follows Iwashita, Nakazawa, Kawahara, Uno and Minato's
//! GGCount.

mod board;
mod kernel;
mod patterns;

use std::ops::Range;

pub(super) use board::Board;
use kernel::{Block, Crossing, Group};
use patterns::Family;

use super::lanes::{Factor, Lanes, Moduli};
use super::points::Points;
use crate::budget::Meter;
use crate::{Cell, Stop};

/// The steps that are taken on a group before the next group is fetched.
const STEPS_PER_GROUP: usize = 6;
/// Up to this many columns, all the blocks stay in the cache as one group.
const COLUMNS_IN_CACHE: usize = 10;
/// A block's header, its allocation's, and its place in a group.
const BYTES_PER_BLOCK: f64 = 96.0;
const NANOSECONDS_PER_STATE: f64 = 0.9;
/// Shorter work is not worth waking threads for.
const NANOSECONDS_WORTH_THREADS: f64 = 3e6;

impl Board {
    pub(super) fn nanoseconds_per_pass(&self) -> f64 {
        self.work * NANOSECONDS_PER_STATE
    }

    pub(super) fn bytes(&self) -> f64 {
        let blocks = 1.5 * f64::from(1u32 << self.columns);
        self.peak_states() * size_of::<Lanes>() as f64 + blocks * BYTES_PER_BLOCK
    }
}

pub(super) struct Dense<'a> {
    board: &'a Board,
    /// Before, between and after the terminals.
    families: Vec<Family>,
    meter: &'a Meter,
}

impl<'a> Dense<'a> {
    pub(super) fn new(board: &'a Board, meter: &'a Meter) -> Result<Self, Stop> {
        if !meter.affords(board.bytes()) {
            return Err(meter.out_of_memory(board.bytes()));
        }
        let mut families = Vec::new();
        for (swept, most_ends) in board.phases() {
            families.push(Family::new(swept, most_ends, families.last(), meter)?);
        }
        Ok(Dense { board, families, meter })
    }

    /// The polynomial of the lengths at the points of each pass.
    pub(super) fn evaluate(&self, passes: &[Points]) -> Result<Vec<Lanes>, Stop> {
        let Dense { board, meter, .. } = self;
        let is_long =
            board.nanoseconds_per_pass() * passes.len() as f64 > NANOSECONDS_WORTH_THREADS;
        let threads = if is_long { meter.threads() } else { 1 };
        // Threads that each have a pass never wait for one another, but each needs its own arrays.
        let has_room = meter.affords(2.0 * threads as f64 * board.bytes());
        let apart = if has_room && threads > 1 { passes.len() / threads * threads } else { 0 };
        let rows_done = std::sync::atomic::AtomicUsize::new(0);
        let report = || {
            let done = rows_done.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            let rows = passes.len() as f64 * board.down.len() as f64;
            meter.progress("dense sweep", Some(done as f64 / rows));
        };
        let mut values = meter.map(passes[..apart].to_vec(), |p| self.pass(p, false, &report))?;
        for &points in &passes[apart..] {
            values.push(self.pass(points, threads > 1, &report)?);
        }
        Ok(values)
    }

    fn pass(&self, points: Points, use_threads: bool, report: &impl Fn()) -> Result<Lanes, Stop> {
        let Board { columns, right, down, terminals, .. } = self.board;
        let (moduli, _charge) = (points.moduli, self.meter.charge(self.board.bytes() as usize)?);
        let mut frontier = Frontier::new(*columns, moduli)?;
        let square = moduli.multiply(points.x, points.x);
        let powers = |base: Lanes| {
            let next = |&power: &Lanes| Some(moduli.multiply(power, base));
            let powers = std::iter::successors(Some(Lanes::ONE), next).take(down.len() + columns);
            powers.map(|power| moduli.factor(power)).collect::<Vec<_>>()
        };
        let (rising, falling) = (powers(square), powers(moduli.inverse(square)));
        let stride = if *columns <= COLUMNS_IN_CACHE { *columns } else { STEPS_PER_GROUP };
        let mut phase = 0;
        for row in 0..down.len() {
            report();
            let crossing = |column: usize| Crossing {
                can_go_right: right[row] >> column & 1 == 1,
                can_go_down: down[row] >> column & 1 == 1,
                factors: (!points.are_trivial())
                    .then(|| [falling[row + column], rising[row + column + 1], rising[1]]),
            };
            let mut column = 0;
            while column < *columns {
                if terminals.get(phase).is_some_and(|next| next.cell == Cell::new(row, column)) {
                    phase += 1;
                    let family = &self.families[phase];
                    frontier.add_terminal(column, family, &rising[row + column], self.meter)?;
                }
                let mut end = column + stride;
                end = if end + 1 >= *columns { *columns } else { end };
                if let Some(next) = terminals.get(phase).filter(|next| next.cell.row == row) {
                    end = end.min(next.cell.column);
                }
                let crossings: Vec<_> = (column..end).map(crossing).collect();
                let touched = column..(end + 1).min(*columns);
                frontier.cross(
                    touched,
                    &crossings,
                    &self.families[phase],
                    use_threads,
                    self.meter,
                )?;
                column = end;
            }
        }
        // Each terminal has left a factor of `x^(row + column)`.
        let surplus = terminals.iter().map(|t| (t.cell.row + t.cell.column) as u32).sum();
        let complete = frontier.open[0].first().copied().unwrap_or_default();
        Ok(moduli.multiply(complete, moduli.power(moduli.inverse(points.x), surplus)))
    }
}

/// Every block, filed as in a [`Group`] of all the columns.
struct Frontier {
    open: Vec<Block>,
    used: Vec<Block>,
    moduli: Moduli,
}

impl Frontier {
    fn new(columns: usize, moduli: Moduli) -> Result<Frontier, Stop> {
        let empty = |count: usize| {
            let mut blocks = Vec::new();
            blocks.try_reserve_exact(count).map_err(|_| kernel::refused())?;
            blocks.resize(count, Block::new());
            Ok::<_, Stop>(blocks)
        };
        let (mut open, used) = (empty(1 << columns)?, empty(1 << (columns - 1))?);
        open[0].push(Lanes::ONE);
        Ok(Frontier { open, used, moduli })
    }

    fn cross(
        &mut self,
        columns: Range<usize>,
        crossings: &[Crossing],
        family: &Family,
        use_threads: bool,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let empty = |outside: usize| Group {
            open: vec![Block::new(); 1 << columns.len()],
            used: vec![Block::new(); 1 << (columns.len() - 1)],
            ends_left: (outside & ((1 << columns.start) - 1)).count_ones() as usize,
            ends_outside: outside.count_ones() as usize,
        };
        let (outsides, moduli) = (0..self.open.len() >> columns.len(), self.moduli);
        let mut exchange = |group: &mut Group, outside: usize| {
            kernel::exchange(&mut self.open, &mut group.open, outside, columns.clone());
            kernel::exchange(
                &mut self.used,
                &mut group.used,
                outside,
                columns.start..columns.end - 1,
            );
        };
        let advance = |group: &mut Group| {
            meter.poll()?;
            kernel::cross(group, crossings, family, moduli)
        };
        if use_threads {
            let mut groups: Vec<_> = outsides.map(|outside| (outside, empty(outside))).collect();
            groups.iter_mut().for_each(|(outside, group)| exchange(group, *outside));
            meter.map(groups.iter_mut().rev().collect(), |(_, group)| advance(group))?;
            groups.iter_mut().for_each(|(outside, group)| exchange(group, *outside));
            return Ok(());
        }
        for outside in outsides {
            let mut group = empty(outside);
            exchange(&mut group, outside);
            advance(&mut group)?;
            exchange(&mut group, outside);
        }
        Ok(())
    }

    /// Makes the current cell a terminal: if untouched it becomes an end, and if an end, used up.
    fn add_terminal(
        &mut self,
        column: usize,
        family: &Family,
        absorbing: &Factor,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let (bit, moduli, mut ticker) = (1 << column, self.moduli, meter.ticker());
        for others in 0..self.used.len() {
            let left = others & (bit - 1);
            let base = left | (others ^ left) << 1;
            let (ends, place) = (others.count_ones() as usize, left.count_ones() as usize);
            let [untouched, end] =
                [base, base | bit].map(|set| std::mem::take(&mut self.open[set]));
            ticker.tick(5 * (1 + untouched.len() + end.len()) as u64)?;
            let (started, used) = (&mut self.open[base | bit], &mut self.used[others]);
            *used = Block::new();
            if !untouched.is_empty() {
                kernel::wake(started, family.size(ends + 1))?;
                for &[from, to] in family.start[ends][place].iter() {
                    started[to as usize] = untouched[from as usize];
                }
            }
            if !end.is_empty() {
                kernel::wake(used, family.size(ends))?;
                for &[from, to] in family.absorb[ends + 1][place].iter() {
                    let term = moduli.scale(end[from as usize], absorbing);
                    used[to as usize] = moduli.add(used[to as usize], term);
                }
            }
        }
        Ok(())
    }
}
