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
mod frontier;
mod kernel;
mod patterns;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(super) use board::Board;
use frontier::Frontier;
use kernel::{Crossing, MOST_GROUP_COLUMNS};
use patterns::Family;

use super::lanes::{Factor, Lanes};
use super::points::Points;
use crate::base::budget::{Meter, NANOSECONDS_WORTH_THREADS};
use crate::{Cell, Stop};

/// The steps that are taken on a group before the next group is fetched.
const STEPS_PER_GROUP: usize = 7;
/// A block's header, its allocation's, and its place in a group.
const BYTES_PER_BLOCK: f64 = 96.0;
const WORK_PER_POWER: u64 = 100;
const NANOSECONDS_PER_STATE: f64 = 1.2;

impl Board {
    pub(super) fn nanoseconds_per_pass(&self) -> f64 {
        self.work * NANOSECONDS_PER_STATE
    }

    pub(super) fn bytes(&self) -> f64 {
        let blocks = 1.5 * f64::from(1u32 << self.columns);
        let powers = (self.rows() * size_of::<[Factor; 2]>()) as f64;
        self.peak_states() * size_of::<Lanes>() as f64 + blocks * BYTES_PER_BLOCK + powers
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
        let _results =
            meter.charge(passes.len().saturating_mul(2 * size_of::<(usize, Lanes)>()))?;
        let rows_done = AtomicUsize::new(0);
        let report = || {
            let rows = passes.len() as f64 * board.rows() as f64;
            meter.progress("dense sweep", Some(rows_done.fetch_add(1, Relaxed) as f64 / rows));
        };
        // Runs passes, as they come up, until those before `end` are taken.
        let work = |next: &AtomicUsize, end: usize, use_threads: bool| {
            let _charge = meter.charge(board.bytes() as usize)?;
            let mut frontier = Frontier::new(board.columns)?;
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let pass =
                |turn| Ok((turn, self.pass(&mut frontier, passes[turn], use_threads, &report)?));
            turns.take_while(|&turn| turn < end).map(pass).collect::<Result<Vec<_>, Stop>>()
        };
        let (next, workers) = (AtomicUsize::new(0), vec![(); threads.min(apart)]);
        let mut values = meter.map(workers, |()| work(&next, apart, false))?.concat();
        if apart < passes.len() {
            values.extend(work(&AtomicUsize::new(apart), passes.len(), threads > 1)?);
        }
        values.sort_unstable_by_key(|&(turn, _)| turn);
        Ok(values.into_iter().map(|(_, value)| value).collect())
    }

    fn pass(
        &self,
        frontier: &mut Frontier,
        points: Points,
        use_threads: bool,
        report: &impl Fn(),
    ) -> Result<Lanes, Stop> {
        let (Board { columns, right, down, terminals, .. }, moduli) = (self.board, points.moduli);
        let square = moduli.multiply(points.x, points.x);
        let powers = |base: Lanes| {
            let next = |&power: &Lanes| Some(moduli.multiply(power, base));
            let mut factors = Vec::with_capacity(down.len() + columns);
            let mut ticker = self.meter.ticker();
            for power in std::iter::successors(Some(Lanes::ONE), next).take(down.len() + columns) {
                ticker.tick(WORK_PER_POWER)?;
                factors.push(moduli.factor(power));
            }
            Ok::<_, Stop>(factors)
        };
        let (rising, falling) = (powers(square)?, powers(moduli.inverse(square))?);
        let stride = if *columns <= MOST_GROUP_COLUMNS { *columns } else { STEPS_PER_GROUP };
        let mut phase = 0;
        frontier.start();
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
                    let tables = (&self.families[phase], moduli);
                    frontier.add_terminal(column, tables, &rising[row + column], self.meter)?;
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
                    (&self.families[phase], moduli),
                    use_threads,
                    self.meter,
                )?;
                column = end;
            }
        }
        // Each terminal has left a factor of `x^(row + column)`.
        let surplus = terminals.iter().map(|t| (t.cell.row + t.cell.column) as u32).sum();
        let complete = frontier.finish();
        Ok(moduli.multiply(complete, moduli.power(moduli.inverse(points.x), surplus)))
    }
}
