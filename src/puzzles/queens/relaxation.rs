//! The linear relaxation: a square may hold any share of a queen, and a line one queen in all.
//!
//! Idea: its dual gives each line a weight, such that the four lines of every square weigh at least
//! one. No more queens fit than the weights add up to, as no two queens share a line. Shares and
//! weights are improved together by the primal-dual hybrid gradient method (PDHG).
//!
//! Sound because floating point only proposes the weights. [`Relaxation::bound`] rounds them to
//! integers, raises those of the rows until every square is covered, and adds them up exactly.
//! An iteration costs one pass over the free squares.

use super::incidence::Incidence;
use super::model::{DIRECTIONS, SQUARES_PER_TICK};
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Ticker};

/// A weight of one, as an integer.
const UNIT: u32 = 1 << 20;
/// So many iterations are made at a time, as a bound costs about as much as one.
const ITERATIONS: usize = 8;
/// Each step goes this many times as far as the plain method's. Below two, it still converges.
const OVER_RELAXATION: f32 = 1.6;
/// The `balance` on a board with one square in each row.
const BALANCE: f32 = 7.0;

/// A square that may still get a queen.
#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub(super) lines: [u32; DIRECTIONS],
    /// Its index in the [`Incidence`].
    pub(super) square: u32,
    pub(super) share: f32,
}

impl Variable {
    /// One for each square, with no share yet.
    pub(super) fn all(board: &Incidence, meter: &Meter) -> Result<Buffer<Variable>, Stop> {
        let (mut variables, mut ticker) = (meter.buffer(), meter.ticker());
        variables.reserve(board.lines.len())?;
        for (square, &lines) in (0..).zip(board.lines.iter()) {
            ticker.tick(10)?;
            variables.push(Variable { lines, square, share: 0.0 })?;
        }
        Ok(variables)
    }

    /// The entries of its four lines in `table`.
    #[inline]
    pub(super) fn look_up<T: Copy>(&self, table: &[T]) -> [T; DIRECTIONS] {
        self.lines.map(|line| table[line as usize])
    }
}

/// The weights of the lines. They carry over from one set of free squares to the next.
#[derive(Clone)]
pub(super) struct Relaxation {
    rows: usize,
    /// Lengthens the steps of shares and shortens those of weights. Long rows have small shares.
    balance: f32,
    weights: Vec<f32>,
    /// The weights as [`Relaxation::bound`] last rounded and raised them.
    cover: Vec<u32>,
    /// Scratch space: a sum of shares for each line.
    loads: Vec<f32>,
}

impl Relaxation {
    pub(super) const BYTES_PER_LINE: usize = 12;

    pub(super) fn new(board: &Incidence) -> Relaxation {
        let (rows, lines) = (board.lines_of(0).len(), board.line_count());
        let balance = BALANCE * (rows as f32 / board.squares.len().max(1) as f32).sqrt();
        Relaxation {
            rows,
            balance,
            weights: vec![0.0; lines],
            cover: vec![0; lines],
            loads: vec![0.0; lines],
        }
    }

    /// Some iterations. `lengths` has the number of `free` squares on each line.
    pub(super) fn improve(
        &mut self,
        free: &mut [Variable],
        lengths: &[u32],
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        (0..ITERATIONS).try_for_each(|_| self.iterate(free, lengths, ticker))
    }

    fn iterate(
        &mut self,
        free: &mut [Variable],
        lengths: &[u32],
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let (weights, balance) = (&mut self.weights[..], self.balance);
        let loads = &mut self.loads[..weights.len()];
        ticker.tick(10 + loads.len() as u64 / 2)?;
        loads.fill(0.0);
        for chunk in free.chunks_mut(SQUARES_PER_TICK) {
            ticker.tick(3 * chunk.len() as u64)?;
            for variable in chunk {
                let [a, b, c, d] = variable.look_up(weights);
                let gain = (1.0 - ((a + b) + (c + d))) * (balance / DIRECTIONS as f32);
                let change = at_least(gain, -variable.share);
                let extrapolated = variable.share + 2.0 * change;
                variable.lines.iter().for_each(|&line| loads[line as usize] += extrapolated);
                variable.share = without_dust(variable.share + OVER_RELAXATION * change);
            }
        }
        for ((weight, &load), &length) in weights.iter_mut().zip(&*loads).zip(lengths) {
            let change = at_least((load - 1.0) / (balance * length as i32 as f32), -*weight);
            // An empty line keeps its weight for when a search comes back to it.
            let change = if length > 0 { change } else { 0.0 };
            *weight = without_dust(*weight + OVER_RELAXATION * change);
        }
        Ok(())
    }

    /// A proved limit to the queens that fit on the `free` squares.
    pub(super) fn bound(
        &mut self,
        free: &[Variable],
        lengths: &[u32],
        ticker: &mut Ticker,
    ) -> Result<Bound<'_>, Stop> {
        let cover = &mut self.cover[..];
        ticker.tick(10 + cover.len() as u64)?;
        for ((whole, &weight), &length) in cover.iter_mut().zip(&self.weights).zip(lengths) {
            *whole = if length > 0 { ((weight * UNIT as f32) as u32).min(UNIT) } else { 0 };
        }
        cover[..self.rows].fill(0);
        for chunk in free.chunks(SQUARES_PER_TICK) {
            ticker.tick(2 * chunk.len() as u64)?;
            for variable in chunk {
                let [row, column, falling, rising] = variable.look_up(cover);
                let lacking = UNIT.saturating_sub(column + falling + rising);
                cover[variable.lines[0] as usize] = row.max(lacking);
            }
        }
        Ok(Bound { total: cover.iter().map(|&weight| u64::from(weight)).sum(), cover })
    }

    /// The sum of the shares, cut down until they overload no line. But for rounding, no bound can
    /// be lower.
    pub(super) fn attained(&mut self, free: &[Variable], ticker: &mut Ticker) -> Result<f64, Stop> {
        let (loads, mut total) = (&mut self.loads[..], 0.0);
        loads.fill(0.0);
        for variable in free {
            ticker.tick(3)?;
            variable.lines.iter().for_each(|&line| loads[line as usize] += variable.share.max(0.0));
        }
        for variable in free {
            ticker.tick(3)?;
            let overload = variable.look_up(loads).into_iter().fold(1.0, at_least);
            total += f64::from(variable.share.max(0.0) / overload);
        }
        Ok(total)
    }
}

/// Weights of lines that cover every free square.
pub(super) struct Bound<'a> {
    cover: &'a [u32],
    total: u64,
}

impl Bound<'_> {
    pub(super) fn most_queens(&self) -> usize {
        (self.total / u64::from(UNIT)) as usize
    }

    /// Whether one of `queens` queens could stand on `variable`: its lines must leave a whole unit
    /// of the total for each of the others.
    #[inline]
    pub(super) fn allows(&self, variable: &Variable, queens: usize) -> bool {
        let own: u32 = variable.look_up(self.cover).iter().sum();
        u64::from(own) + (queens as u64 - 1) * u64::from(UNIT) <= self.total
    }
}

/// One instruction, where `f32::max` takes several.
#[inline]
fn at_least(value: f32, least: f32) -> f32 {
    if value > least { value } else { least }
}

/// Rounds to a multiple of 2^-22 or so. Values that tend to zero would otherwise become subnormal,
/// and slow.
#[inline]
fn without_dust(value: f32) -> f32 {
    (value + 2.0) - 2.0
}
