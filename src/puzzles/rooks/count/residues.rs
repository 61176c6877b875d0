//! Exact counts from tables of 32-bit residues.
//!
//! Idea: a table method only adds, so it can run modulo any number. The moduli are 2^32 and primes a
//! little under a power of two. Those leave room to add up all of an entry's sources unreduced, and
//! one shift and one multiplication then bring the sum back into range, in any vector lane.
//!
//! Exact because the product of the moduli exceeds a proved [bound](super::bound) on every count.
//! Cost: one pass of the method for each modulus, all in the same table.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::counter::{Counter, ModularShare};
use crate::Stop;
use crate::base::budget::{Meter, NANOSECONDS_WORTH_THREADS, Ticker};
use crate::base::number::modular::{self, primes_below};
use crate::base::number::terms::{Sizes, Terms};
use crate::base::vector::{MOST_WIDTH, Vector, WIDTH, by_lane};
use crate::engine::{Cost, ShareIndex, Variant};

/// Above this size, threads work on one table together. Below it, each runs its own passes.
const BYTES_WORTH_SHARING: f64 = (16 << 20) as f64;
/// For a result under one modulus, and its part of the whole number.
const BYTES_PER_RESIDUE: usize = 12;

/// `2^shift - excess`, or 2^32.
#[derive(Clone, Copy, Debug)]
pub(in crate::puzzles::rooks) struct Modulus {
    pub(in crate::puzzles::rooks) value: u64,
    shift: u32,
    excess: u32,
}

impl Modulus {
    /// A number that is congruent to `sum`, and small enough to be a term of the next sum.
    #[inline(always)]
    pub(in crate::puzzles::rooks) fn reduce(self, sum: u32) -> u32 {
        let (high, low) = (sum >> self.shift, sum & !(u32::MAX << self.shift));
        high.wrapping_mul(self.excess).wrapping_add(low)
    }

    /// The least residue of a number of either sign.
    pub(in crate::puzzles::rooks) fn residue(self, number: &IBig) -> u32 {
        (number % self.value as i64).rem_euclid(self.value as i64) as u32
    }

    /// Coprime moduli with a product of at least `2^bits`, under which a sum of `terms` reduced
    /// numbers fits in 32 bits. The two variants have no modulus in common.
    pub(super) fn choose(
        bits: usize,
        terms: usize,
        variant: Variant,
        meter: &Meter,
    ) -> Result<Vec<Modulus>, Stop> {
        let room = u64::from(u32::MAX) / terms as u64;
        let mut ticker = meter.ticker();
        for shift in (16..=room.ilog2().min(31)).rev() {
            let (top, highest) = (1u64 << shift, u64::from(u32::MAX >> shift));
            let primes =
                primes_below(top).take_while(|prime| top + highest * (top - prime) <= room);
            let values = [1 << 32].into_iter().chain(primes);
            let (mut moduli, mut product) = (Vec::new(), UBig::ONE);
            for value in values.skip(usize::from(variant == Variant::Alternative)).step_by(2) {
                ticker.tick(20_000)?;
                // With this excess, reducing modulo 2^32 changes nothing.
                let excess = top.checked_sub(value).unwrap_or(top) as u32;
                moduli.push(Modulus { value, shift, excess });
                product *= value;
                if product.bit_len() > bits {
                    return Ok(moduli);
                }
            }
        }
        Err(Stop::bug("there are too few moduli for this count"))
    }
}

/// [`Modulus::reduce`] for whole vectors, whose lanes take [`WIDTH`] moduli in turn.
#[derive(Clone, Copy)]
pub(super) struct Reducer<V: Vector> {
    v: V,
    shift: V::Lanes,
    low_bits: V::Lanes,
    excess: V::Lanes,
}

impl<V: Vector> Reducer<V> {
    #[inline(always)]
    pub(super) fn new(v: V, moduli: &[Modulus; WIDTH]) -> Reducer<V> {
        let shift = v.read(&by_lane::<_, MOST_WIDTH>(|lane| moduli[lane % WIDTH].shift), 0);
        let excess = v.read(&by_lane::<_, MOST_WIDTH>(|lane| moduli[lane % WIDTH].excess), 0);
        let all = v.splat(u32::MAX);
        Reducer { v, shift, low_bits: v.without(all, v.shift_left(all, shift)), excess }
    }

    #[inline(always)]
    pub(super) fn reduce(self, sums: V::Lanes) -> V::Lanes {
        let Reducer { v, shift, low_bits, excess } = self;
        v.add(v.multiply(v.shift_right(sums, shift), excess), v.and(sums, low_bits))
    }
}

/// A method that counts modulo given moduli.
pub(in crate::puzzles::rooks) trait Modular: Sync {
    /// For progress reports and the plan of a share.
    const NAME: &'static str;
    /// The most moduli that one pass takes.
    const MODULI_PER_PASS: usize = 1;
    /// Whether one pass uses threads.
    const IS_THREADED: bool = true;

    fn sizes(&self) -> Sizes;

    /// How many numbers a pass gives for each modulus.
    fn results(&self) -> usize {
        self.sizes().len()
    }

    /// The most entries that are added up between two reductions.
    fn terms_in_a_sum(&self) -> usize;

    fn table_length(&self) -> f64;

    fn nanoseconds_per_pass(&self) -> f64;

    /// The choices that were made in planning.
    fn describe(&self) -> String;

    /// For each modulus, a number congruent to each result, which for a count is one for each size.
    /// The table is aligned and holds anything at first.
    fn pass(&self, pass: &Pass, table: &mut [u32]) -> Result<Vec<Vec<u64>>, Stop>;
}

/// One run of a [`Modular`] method.
pub(in crate::puzzles::rooks) struct Pass<'a> {
    pub(in crate::puzzles::rooks) moduli: &'a [Modulus],
    pub(in crate::puzzles::rooks) meter: &'a Meter,
    name: &'static str,
    passes: usize,
    /// Of all passes together, in units of 2^-32.
    done: &'a AtomicU64,
}

impl Pass<'_> {
    /// The moduli, repeated to fill `N` lanes.
    pub(in crate::puzzles::rooks) fn lanes<const N: usize>(&self) -> [Modulus; N] {
        std::array::from_fn(|lane| self.moduli[lane % self.moduli.len()])
    }

    /// Reports that another `fraction` of this pass is done.
    pub(in crate::puzzles::rooks) fn advance(&self, fraction: f64) {
        const WHOLE: f64 = (1u64 << 32) as f64;
        const WORTH_TELLING: u64 = 1 << 22;
        let step = (fraction * WHOLE / self.passes as f64) as u64;
        let before = self.done.fetch_add(step, Relaxed);
        if (before + step) / WORTH_TELLING > before / WORTH_TELLING {
            self.meter.progress(self.name, Some(((before + step) as f64 / WHOLE).min(1.0)));
        }
    }
}

/// A [`Modular`] method whose counts are below `2^bits`.
pub(in crate::puzzles::rooks) struct ByResidues<M> {
    method: M,
    bits: usize,
    variant: Variant,
}

impl<M: Modular + 'static> ByResidues<M> {
    pub(super) fn boxed(method: M, bits: usize, variant: Variant) -> Box<dyn Counter> {
        Box::new(ByResidues { method, bits, variant })
    }
}

impl<M: Modular> ByResidues<M> {
    /// For results of either sign, whose absolute values are below `2^bits`.
    pub(in crate::puzzles::rooks) fn signed(method: M, bits: usize) -> Self {
        ByResidues { method, bits: bits + 1, variant: Variant::Usual }
    }

    pub(in crate::puzzles::rooks) fn signed_results(
        &self,
        meter: &Meter,
    ) -> Result<Vec<IBig>, Stop> {
        let ModularShare { modulus, terms, .. } = self.run(self.bits, ShareIndex::WHOLE, meter)?;
        let half = &modulus >> 1;
        let signed = |residue: UBig| {
            if residue > half { IBig::from(residue) - &modulus } else { residue.into() }
        };
        Ok(terms.counts.into_iter().map(signed).collect())
    }

    /// The cost of the passes, and of putting many results together.
    pub(in crate::puzzles::rooks) fn cost_with_results(&self) -> Cost {
        const NANOSECONDS_PER_RESIDUE: f64 = 50.0;
        const NANOSECONDS_PER_PAIR_OF_MODULI: f64 = 0.5;
        let (Cost { nanoseconds, bytes }, moduli) = (self.cost(), self.moduli() as f64);
        let residues = self.method.results() as f64 * moduli;
        let each = NANOSECONDS_PER_RESIDUE + NANOSECONDS_PER_PAIR_OF_MODULI * moduli;
        Cost {
            nanoseconds: nanoseconds + residues * each,
            bytes: bytes + residues * BYTES_PER_RESIDUE as f64,
        }
    }

    /// About how many moduli a count takes.
    fn moduli(&self) -> usize {
        let bits_per_prime = 31 - self.method.terms_in_a_sum().ilog2() as usize;
        1 + self.bits.saturating_sub(32).div_ceil(bits_per_prime)
    }

    /// The numbers that agree with the counts modulo the `part`'s moduli, and with zero modulo the
    /// rest of them.
    fn run(&self, bits: usize, part: ShareIndex, meter: &Meter) -> Result<ModularShare, Stop> {
        let moduli = Modulus::choose(bits, self.method.terms_in_a_sum(), self.variant, meter)?;
        let values: Vec<u64> = moduli.iter().map(|modulus| modulus.value).collect();
        let plan = format!("{} with {}", M::NAME, self.method.describe());
        meter.explain(|| format!("{plan}; moduli for {bits} bits: {}", moduli.len()));

        let sizes = self.method.sizes();
        let results =
            (self.method.results() + moduli.len()).saturating_mul(moduli.len() * BYTES_PER_RESIDUE);
        let _charge = meter.charge(results)?;
        let own = part.portion(moduli.len() as u64);
        let own = own.start as usize..own.end as usize;
        let residues = self.residues(&moduli[own.clone()], meter)?;

        let residue = |index, number: usize| match own.contains(&index) {
            true => residues[index - own.start][number],
            false => 0,
        };
        let counts = modular::from_residues(&values, self.method.results(), residue, meter)?;
        let terms = Terms { low: sizes.low, counts };
        let plan = format!("{plan} modulo {values:?}");
        Ok(ModularShare { plan, modulus: modular::product(&values), divisor: UBig::ONE, terms })
    }

    fn residues(&self, moduli: &[Modulus], meter: &Meter) -> Result<Vec<Vec<u64>>, Stop> {
        let passes: Vec<&[Modulus]> = moduli.chunks(M::MODULI_PER_PASS).collect();
        let Cost { nanoseconds, bytes } = self.cost();
        let mut workers = 1;
        if nanoseconds > NANOSECONDS_WORTH_THREADS
            && (bytes < BYTES_WORTH_SHARING || !M::IS_THREADED)
        {
            let affordable = meter.spare_bytes() as f64 / (2.0 * bytes);
            workers = meter.threads().min(affordable as usize).max(1);
        }
        let done = AtomicU64::new(0);
        let batches = passes.chunks(passes.len().div_ceil(workers).max(1)).collect();
        let residues = meter.map(batches, |batch: &[&[Modulus]]| {
            let length = self.method.table_length() as usize;
            let mut table = meter.padded_table::<u32>(length)?;
            let mut residues = Vec::new();
            for moduli in batch {
                let pass = Pass { moduli, meter, name: M::NAME, passes: passes.len(), done: &done };
                residues.extend(self.method.pass(&pass, &mut table.aligned()[..length])?);
            }
            Ok(residues)
        })?;
        Ok(residues.into_iter().flatten().collect())
    }
}

impl<M: Modular> Counter for ByResidues<M> {
    fn cost(&self) -> Cost {
        const NANOSECONDS_PER_MODULUS: f64 = 15_000.0;
        const NANOSECONDS_PER_FRESH_BYTE: f64 = 0.1;
        let moduli = self.moduli();
        let bytes = self.method.table_length() * size_of::<u32>() as f64;
        let nanoseconds = moduli.div_ceil(M::MODULI_PER_PASS) as f64
            * self.method.nanoseconds_per_pass()
            + moduli as f64 * NANOSECONDS_PER_MODULUS
            + bytes * NANOSECONDS_PER_FRESH_BYTE;
        Cost { nanoseconds, bytes }
    }

    fn count(&self, meter: &Meter) -> Result<Terms, Stop> {
        Ok(self.run(self.bits, ShareIndex::WHOLE, meter)?.terms)
    }

    fn most_shares(&self) -> Option<u64> {
        Some(self.moduli().div_ceil(M::MODULI_PER_PASS) as u64)
    }

    fn share(
        &self,
        bits: usize,
        part: ShareIndex,
        meter: &Meter,
    ) -> Result<Option<ModularShare>, Stop> {
        self.run(bits, part, meter).map(Some)
    }
}

/// Runs `fill` over a table of entries of `stride` numbers, on threads if it is large. `fill` gets
/// the index of the first entry of its stretch.
pub(super) fn fill_table(
    table: &mut [u32],
    stride: usize,
    pass: &Pass,
    ticker: &mut Ticker,
    fill: impl Fn(usize, &mut [u32]) + Sync,
) -> Result<(), Stop> {
    const JOB: usize = 1 << 16;
    const JOBS_WORTH_THREADS: usize = 8;
    if table.len() < JOB * JOBS_WORTH_THREADS {
        fill(0, table);
        return ticker.tick(table.len() as u64 + 50);
    }
    let entries = JOB.div_ceil(stride);
    let jobs = table.chunks_mut(entries * stride).enumerate().collect();
    let job = |(index, stretch): (usize, &mut [u32])| {
        fill(index * entries, stretch);
        pass.meter.poll()
    };
    pass.meter.map(jobs, job).map(drop)
}
