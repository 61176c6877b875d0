//! The attempts, and the exact draw that accepts one.

use dashu_int::UBig;

use super::bound::{Bound, View};
use crate::base::budget::{Buffer, Meter, Ticker};
use crate::base::number::magnitude::Magnitude;
use crate::base::random::Rng;
use crate::engine::{Attempt, Proposal};
use crate::puzzles::rooks::sample::block::{Block, Weights};
use crate::{Cell, Stop};

const LANES: usize = 8;
const WORK_PER_ROW: u64 = 25;
const WORK_PER_GROUP: u64 = 2;
/// The bits of the uniform number that are compared in doubles.
pub(super) const LEADING_BITS: u32 = 52;
/// A chance is off by three roundings for each row, which is far less than this share of it.
const ROUNDING: f64 = 1e-6;

/// The least that an attempt which places every piece takes.
pub(in crate::puzzles::rooks::sample) fn nanoseconds_per_attempt(block: &Block) -> f64 {
    let groups = block.board.by_row.count_ones() / LANES;
    (WORK_PER_ROW * block.board.shorter_side() as u64 + WORK_PER_GROUP * groups as u64) as f64
}

/// The rates of one row in [`LANES`] neighbouring columns: 0 where there is no cell.
struct Group {
    rates: [u32; LANES],
    /// The first column, divided by [`LANES`].
    index: u32,
}

struct Turn {
    row: usize,
    groups: std::ops::Range<usize>,
    skip_rate: u32,
}

/// A block's rates, laid out for attempts.
pub(in crate::puzzles::rooks::sample) struct Rates {
    turns: Vec<Turn>,
    groups: Buffer<Group>,
    columns: usize,
    k: usize,
    is_transposed: bool,
    weights: Option<Weights>,
    total: Magnitude,
}

/// The state of an attempt.
pub(super) struct Draft {
    /// All ones for a free column, and 0 for a taken one.
    free: Vec<[u32; LANES]>,
    /// For each row so far, the rate that was drawn and the sum that it was drawn from.
    draws: Vec<(u32, u32)>,
    pub(super) pieces: Vec<Cell>,
}

impl Rates {
    /// From the block or its transpose, whichever has the lower total.
    pub(in crate::puzzles::rooks::sample) fn new(
        block: &Block,
        effort: f64,
        meter: &Meter,
    ) -> Result<Rates, Stop> {
        let tuned = |is_transposed| Bound::tuned(View { block, is_transposed }, effort, meter);
        let (plain, transposed) = (tuned(false)?, tuned(true)?);
        let is_lower = (transposed.total / plain.total).to_f64() < 1.0;
        Rates::from_bound(&if is_lower { transposed } else { plain }, meter)
    }

    pub(super) fn from_bound(bound: &Bound<'_>, meter: &Meter) -> Result<Rates, Stop> {
        let (View { block, is_transposed }, grid) = (bound.view, bound.view.grid());
        let (mut turns, mut groups, mut ticker) = (Vec::new(), meter.buffer(), meter.ticker());
        for row in &bound.rows {
            ticker.tick(2 * row.cells.len() as u64)?;
            let (first, mut last) = (groups.len(), None);
            for (column, &rate) in grid.ones_in_row(row.index).zip(&bound.rates[row.cells.clone()])
            {
                let index = (column / LANES) as u32;
                if last.replace(index) != Some(index) {
                    groups.push(Group { rates: [0; LANES], index })?;
                }
                let group = groups.len() - 1;
                groups[group].rates[column % LANES] = rate;
            }
            turns.push(Turn {
                row: row.index,
                groups: first..groups.len(),
                skip_rate: row.skip_rate,
            });
        }
        let (columns, k, weights) = (grid.columns(), block.k, block.weights.clone());
        Ok(Rates { turns, groups, columns, k, is_transposed, weights, total: bound.total })
    }

    pub(super) fn draft(&self) -> Draft {
        let free = vec![[0; LANES]; self.columns.div_ceil(LANES)];
        Draft { free, draws: Vec::new(), pieces: Vec::new() }
    }

    /// Proposes a placement and gives its w / (q U), rounded. `None` at a dead end.
    pub(super) fn attempt(
        &self,
        draft: &mut Draft,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<Option<f64>, Stop> {
        let Draft { free, draws, pieces } = draft;
        free.fill([u32::MAX; LANES]);
        draws.clear();
        pieces.clear();
        let (mut skips, mut chance) = ((self.turns.len() - self.k) as u32, Magnitude::ONE);
        for turn in &self.turns {
            let groups = &self.groups[turn.groups.clone()];
            ticker.tick(WORK_PER_ROW + WORK_PER_GROUP * groups.len() as u64)?;
            let lanes = free_rates(groups, free);
            let of_cells: u32 = lanes.iter().sum();
            let sum = of_cells + skips * turn.skip_rate;
            if sum == 0 {
                return Ok(None);
            }
            let point = rng.below(sum as usize) as u32;
            let rate = if point >= of_cells {
                skips -= 1;
                (skips + 1) * turn.skip_rate
            } else if pieces.len() == self.k {
                return Ok(None);
            } else {
                let (lane, point) = locate(lanes.into_iter(), point);
                let in_lane = |group: &Group| group.rates[lane] & free[group.index as usize][lane];
                let group = &groups[locate(groups.iter().map(in_lane), point).0];
                free[group.index as usize][lane] = 0;
                let (row, column) = (turn.row, group.index as usize * LANES + lane);
                pieces.push(match self.is_transposed {
                    true => Cell::new(column, row),
                    false => Cell::new(row, column),
                });
                group.rates[lane]
            };
            draws.push((rate, sum));
            chance = chance * (f64::from(sum) / f64::from(rate));
        }
        let chance = self.weights_of(draft).fold(chance, |chance, weight| chance * weight);
        match (chance / self.total).to_f64() {
            chance if chance * (1.0 + ROUNDING) <= 1.0 => Ok(Some(chance)),
            _ => Err(Stop::bug("a placement exceeds the sampler's bound")),
        }
    }

    /// True with a chance of exactly w / (q U), which `chance` approximates.
    pub(super) fn accepts(&self, draft: &Draft, chance: f64, rng: &mut Rng) -> bool {
        // The uniform number lies from `leading` to `leading + 1`, in the units of `chance`.
        let leading = rng.bits() >> (u64::BITS - LEADING_BITS);
        let chance = chance * (1u64 << LEADING_BITS) as f64;
        if leading as f64 > chance * (1.0 + ROUNDING) {
            return false;
        }
        (leading + 1) as f64 <= chance * (1.0 - ROUNDING)
            || self.accepts_exactly(draft, leading, rng)
    }

    /// Whether a uniform number with these `leading` bits is below w / (q U).
    #[cold]
    pub(super) fn accepts_exactly(&self, draft: &Draft, leading: u64, rng: &mut Rng) -> bool {
        let (total, exponent) = self.total.to_dyadic();
        let (mut above, mut below) = (UBig::ONE, UBig::from(total));
        let mut shift = i64::from(LEADING_BITS) - exponent;
        for &(rate, sum) in &draft.draws {
            above *= sum;
            below *= rate;
        }
        for (weight, exponent) in self.weights_of(draft).map(|w| Magnitude::from(w).to_dyadic()) {
            above *= weight;
            shift += exponent;
        }
        *(if shift > 0 { &mut above } else { &mut below }) <<= shift.unsigned_abs() as usize;
        &below * leading + rng.below_big(&below) < above
    }

    /// The weights of the pieces; none on a plain board.
    fn weights_of<'a>(&'a self, draft: &'a Draft) -> impl Iterator<Item = f64> + 'a {
        self.weights.iter().flat_map(|weights| draft.pieces.iter().map(|&piece| weights(piece)))
    }
}

impl Proposal for Rates {
    fn total(&self) -> Magnitude {
        self.total
    }

    fn attempts(&self) -> Attempt<'_> {
        let mut draft = self.draft();
        Box::new(move |rng, ticker, pieces| {
            let chance = self.attempt(&mut draft, rng, ticker)?;
            Ok(chance.inspect(|_| pieces.extend_from_slice(&draft.pieces)).unwrap_or(0.0))
        })
    }
}

/// For each lane, the sum of a row's rates in the free columns.
#[inline]
fn free_rates(groups: &[Group], free: &[[u32; LANES]]) -> [u32; LANES] {
    groups.iter().fold([0; LANES], |sums, group| {
        let free = &free[group.index as usize];
        std::array::from_fn(|lane| sums[lane] + (group.rates[lane] & free[lane]))
    })
}

/// Which of some stretches, laid end to end, holds `point`, and how far in. It does not stop early,
/// as that branch could not be predicted.
#[inline]
fn locate(lengths: impl Iterator<Item = u32>, point: u32) -> (usize, u32) {
    let (mut index, mut offset, mut end) = (0, point, 0);
    for length in lengths {
        end += length;
        index += usize::from(end <= point);
        // Beyond the point, the difference wraps around and is too large.
        offset = offset.min(point.wrapping_sub(end));
    }
    (index, offset)
}
