//! Counts by length from the values of their polynomial, modulo primes.
//!
//! Idea: let `F(x)` be the sum of `x^length` over all paths. Its value at one point modulo one prime
//! takes a sweep with a single small number for each state. Apart from a power of `x`, `F` is a
//! polynomial in `x^2`, so at the points whose squares are the `n`-th roots of unity an inverse
//! Fourier transform gives the counts, with those of lengths `2n` apart added up. `n` is just large
//! enough that no wanted length shares its sum, which for one middling length halves the work.
//!
//! Exact because the product of the primes exceeds a proved bound on the number of paths. Each
//! evaluation adds a term to each count on its own, so they make the shares of a split count.

use std::fmt;
use std::ops::Range;

use dashu_int::UBig;

use super::terms::Terms;
use crate::base::budget::{Buffer, Meter, Table};
use crate::base::number::lanes::{LANES, Lanes, Moduli, Residues};
use crate::base::number::modular;
use crate::base::number::sizes::Sizes;
use crate::engine::Variant;
use crate::puzzles::maze::reduce::part::{MazePart, NONE};
use crate::{Stop, StopKind};

/// The sum of two residues must fit in a lane.
const PRIME_LIMIT: u64 = 1 << 31;
const ALTERNATIVE_PRIME_LIMIT: u64 = PRIME_LIMIT - PRIME_LIMIT / 64;

/// One pass: a prime and a point for each lane.
#[derive(Clone, Copy)]
pub(super) struct Points {
    pub(super) moduli: Moduli,
    pub(super) x: Lanes,
}

impl Points {
    /// Whether `x` is one, so that nothing need be multiplied.
    pub(super) fn are_trivial(&self) -> bool {
        self.x.0 == Lanes::ONE.0
    }
}

/// The evaluations that a count needs.
pub(super) struct Interpolation {
    wanted: Sizes<u32>,
    points: u32,
    /// Each prime with a root of unity of order `2 * points`.
    fields: Vec<(u64, u64)>,
    /// The product of the primes.
    pub(super) modulus: UBig,
}

/// The points that tell the `wanted` lengths from all others within `span`, which holds them.
pub(super) fn points_needed(span: Sizes<u32>, wanted: Sizes<u32>) -> u32 {
    (wanted.high - span.low).max(span.high - wanted.low) / 2 + 1
}

/// About how many passes that takes for counts below `2^bits`.
pub(super) fn passes_needed(points: u32, bits: usize) -> f64 {
    (f64::from(points) * (bits / PRIME_LIMIT.ilog2() as usize + 1) as f64 / LANES as f64).ceil()
}

impl Interpolation {
    /// For counts of at most `2^bits`. The alternative variant takes smaller primes.
    pub(super) fn new(
        span: Sizes<u32>,
        wanted: Sizes<u32>,
        bits: usize,
        variant: Variant,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let points = points_needed(span, wanted);
        let order = 2 * u64::from(points);
        let limit = match variant {
            Variant::Usual => PRIME_LIMIT,
            Variant::Alternative => ALTERNATIVE_PRIME_LIMIT,
        };
        let candidates = (1..limit / order).rev().map(|multiple| multiple * order + 1);
        let mut primes = candidates.filter(|&candidate| modular::is_prime(candidate));
        let (mut fields, mut product, bound) = (Vec::new(), UBig::ONE, UBig::ONE << bits);
        while product <= bound {
            meter.poll()?;
            let field = primes.next().and_then(|prime| Some((prime, root_of_unity(order, prime)?)));
            let field = field.ok_or_else(|| {
                let message = "the counts by length outgrew the residues that can hold them";
                Stop::new(StopKind::MemoryLimit, message)
            })?;
            product *= field.0;
            fields.push(field);
        }
        Ok(Interpolation { wanted, points, fields, modulus: product })
    }

    pub(super) fn evaluations(&self) -> u64 {
        self.fields.len() as u64 * u64::from(self.points)
    }

    pub(super) fn passes(&self) -> u64 {
        self.evaluations().div_ceil(LANES as u64)
    }

    /// The index of the prime, and the point, of one lane. The last pass may repeat an evaluation.
    fn lane(&self, pass: u64, lane: usize) -> (usize, u64) {
        let evaluation = (pass * LANES as u64 + lane as u64).min(self.evaluations() - 1);
        let field = (evaluation / u64::from(self.points)) as usize;
        let (prime, root) = self.fields[field];
        (field, modular::power(root, evaluation % u64::from(self.points), prime))
    }

    /// The lanes of a pass that repeat no evaluation.
    fn lanes(&self, pass: u64) -> usize {
        (self.evaluations() - pass * LANES as u64).min(LANES as u64) as usize
    }

    /// The factor by which the value at `x` adds to the count of the lowest wanted length, and the
    /// further factor from each length to the next.
    fn transform(&self, field: usize, x: u64) -> (u64, u64) {
        let prime = self.fields[field].0;
        let divisor = modular::power(x, self.wanted.low.into(), prime) * u64::from(self.points);
        (modular::inverse(divisor % prime, prime), modular::inverse(x * x % prime, prime))
    }

    fn primes(&self) -> Vec<u64> {
        self.fields.iter().map(|&(prime, _)| prime).collect()
    }

    pub(super) fn points(&self, passes: Range<u64>, meter: &Meter) -> Result<Buffer<Points>, Stop> {
        const WORK_PER_PASS: u64 = 2000;
        let (mut points, mut ticker) = (meter.buffer(), meter.ticker());
        points.reserve(usize::try_from(passes.end - passes.start).unwrap_or(usize::MAX))?;
        for pass in passes {
            ticker.tick(WORK_PER_PASS)?;
            let moduli = Lanes::from_fn(|lane| self.fields[self.lane(pass, lane).0].0 as u32);
            let x = Lanes::from_fn(|lane| self.lane(pass, lane).1 as u32);
            points.push(Points { moduli: Moduli(moduli), x })?;
        }
        Ok(points)
    }

    /// What the `values` of some passes add to each wanted count, modulo the product of the primes.
    pub(super) fn terms(
        &self,
        passes: Range<u64>,
        values: &[Lanes],
        meter: &Meter,
    ) -> Result<Terms, Stop> {
        const WORK_PER_TERM: u64 = 10;
        let lengths = (self.wanted.low..=self.wanted.high).step_by(2);
        let (count, primes) = (lengths.clone().count(), self.fields.len());
        let mut residues = meter.table::<u64>(count.saturating_mul(primes))?;
        let mut ticker = meter.ticker();
        for (pass, values) in passes.zip(values) {
            for (lane, &value) in values.0[..self.lanes(pass)].iter().enumerate() {
                ticker.tick(WORK_PER_TERM * count as u64)?;
                let (field, x) = self.lane(pass, lane);
                let (prime, (first, step)) = (self.fields[field].0, self.transform(field, x));
                let mut term = u64::from(value) * first % prime;
                for residue in residues[field..].iter_mut().step_by(primes) {
                    *residue = (*residue + term) % prime;
                    term = term * step % prime;
                }
            }
        }
        let moduli = self.primes();
        let residue = |field, length| residues[length * primes + field];
        Ok(Terms::from_pairs(lengths.zip(modular::from_residues(&moduli, count, residue, meter)?)))
    }
}

/// For each of many polynomials, the sum of its wanted counts, each times the weight of its length.
/// That is a fixed combination of its values, so no count is ever formed.
pub(super) struct WeightedSums<'a> {
    plan: &'a Interpolation,
    /// For each prime, the weight of each wanted length.
    weights: Table<u64>,
    /// For each prime, each polynomial's sum.
    sums: Table<u64>,
}

impl<'a> WeightedSums<'a> {
    pub(super) fn new(
        plan: &'a Interpolation,
        weights: &Terms,
        polynomials: usize,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let (lengths, primes) =
            ((plan.wanted.low..=plan.wanted.high).step_by(2), plan.fields.len());
        let count = lengths.clone().count();
        let mut residues = meter.table::<u64>(count.saturating_mul(primes))?;
        for (residues, &(prime, _)) in residues.chunks_mut(count).zip(&plan.fields) {
            meter.poll()?;
            for (residue, length) in residues.iter_mut().zip(lengths.clone()) {
                *residue = weights.stored(length).map_or(0, |weight| weight % prime);
            }
        }
        let sums = meter.table(polynomials.saturating_mul(primes))?;
        Ok(WeightedSums { plan, weights: residues, sums })
    }

    /// Takes each polynomial's values at the points of one pass.
    pub(super) fn add(&mut self, pass: u64, values: impl Iterator<Item = Lanes> + Clone) {
        let WeightedSums { plan, weights, sums } = self;
        let [lengths, polynomials] = [weights.len(), sums.len()].map(|all| all / plan.fields.len());
        for lane in 0..plan.lanes(pass) {
            let (field, x) = plan.lane(pass, lane);
            let (prime, (first, step)) = (plan.fields[field].0, plan.transform(field, x));
            let weights = weights[field * lengths..][..lengths].iter().rev();
            let factor =
                weights.fold(0, |sum, weight| (sum * step + weight) % prime) * first % prime;
            for (sum, value) in sums[field * polynomials..].iter_mut().zip(values.clone()) {
                *sum = (*sum + factor * u64::from(value.0[lane])) % prime;
            }
        }
    }

    /// The sums, once every pass has been added.
    pub(super) fn finish(self, meter: &Meter) -> Result<Vec<UBig>, Stop> {
        let (moduli, sums) = (self.plan.primes(), &self.sums[..]);
        let count = sums.len() / moduli.len();
        modular::from_residues(&moduli, count, |field, index| sums[field * count + index], meter)
    }
}

impl fmt::Display for Interpolation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Interpolation { wanted: Sizes { low, high, .. }, points, fields, .. } = self;
        write!(f, "lengths {low} to {high}, {points} points, {LANES} a pass, roots {fields:?}")
    }
}

/// An element of exactly the given order, which divides `prime - 1`.
fn root_of_unity(order: u64, prime: u64) -> Option<u64> {
    let small = (1..=order.isqrt()).filter(|&divisor| order.is_multiple_of(divisor));
    let divisors: Vec<u64> = small.flat_map(|d| [d, order / d]).filter(|&d| d < order).collect();
    let mut roots = (2..prime).map(|base| modular::power(base, (prime - 1) / order, prime));
    roots.find(|&root| divisors.iter().all(|&divisor| modular::power(root, divisor, prime) != 1))
}

/// A proved bound: the part has at most `2^bits` paths.
///
/// Any two paths differ by a sum of faces, of which there are two to the number of cycles. Of the 16
/// sums of the four squares round a cell, at least two give that cell three or four steps. Cells two
/// apart share no square, so each such cell keeps 14/16 of the sums, and `log2(14/16) < -3/16`.
pub(super) fn bound_in_bits(part: &MazePart) -> usize {
    let beside = |cell: u32, direction: usize| match cell {
        NONE => NONE,
        _ => part.neighbours[cell as usize][direction % 4],
    };
    let (mut surrounded, mut degrees) = ([0; 4], 0);
    for (index, cell) in (0..).zip(&part.cells) {
        let is_square = |side: usize| {
            let corner = beside(beside(index, side), side + 1);
            corner != NONE && corner == beside(beside(index, side + 1), side)
        };
        surrounded[cell.row % 2 * 2 + cell.column % 2] += usize::from((0..4).all(is_square));
        degrees += part.degree(index);
    }
    degrees / 2 + 1 - part.len() - surrounded.into_iter().fold(0, usize::max) * 3 / 16
}
