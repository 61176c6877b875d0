//! Exact permanents of whole numbers of any size and sign.
//!
//! The sum is taken modulo moduli whose product is more than twice a bound on it, and put together
//! by Chinese remaindering. If every column sum fits a factor, one walk serves all moduli.
//! Otherwise each modulus has its own walk, over the entries' residues.

use std::ops::Range;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::jobs::{self, NAME};
use super::minors;
use super::modulus::{FACTOR_BITS, MOST_BY_EUCLID, moduli};
use super::residues::{self, Grouped, VECTORS};
use super::walk::{self, LARGEST, Summands};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::modular;
use crate::base::vector::widest;
use crate::engine::{Share, ShareIndex, Variant};

/// The sum of a column of residues of such a modulus fits a factor.
const SHORT_MODULUS_BITS: u32 = FACTOR_BITS - LARGEST.ilog2();

/// For each term: one column, and one product modulo one modulus.
const COLUMN_NANOSECONDS: f64 = 0.025;
const PRODUCT_NANOSECONDS: f64 = 0.07;
/// For each column of each term, modulo one modulus.
const MINORS_NANOSECONDS: f64 = 0.25;
/// Sizing one entry, and reducing one word of it.
const ENTRY_NANOSECONDS: f64 = 15.0;
const WORD_NANOSECONDS: f64 = 3.0;
/// Finding one prime.
const MODULUS_NANOSECONDS: f64 = 2e4;

pub(crate) fn whole(
    n: usize,
    entries: &[IBig],
    variant: Variant,
    meter: &Meter,
) -> Result<IBig, Stop> {
    if n == 0 {
        return Ok(IBig::ONE);
    }
    let plan = Plan::new(n, entries, variant, Goal::Permanent);
    plan.sum(0..walk::blocks(n, VECTORS), n - 1, meter)
}

/// One of `part.of` signed terms that add up to [`whole`] times the share's divisor. `n` is positive.
pub(crate) fn whole_share(
    n: usize,
    entries: &[IBig],
    part: ShareIndex,
    meter: &Meter,
) -> Result<Share, Stop> {
    let plan = Plan::new(n, entries, Variant::Usual, Goal::PartialSum);
    let terms = vec![(0, plan.sum(part.portion(walk::blocks(n, VECTORS)), 0, meter)?)];
    let (low_rows, is_transposed) = (walk::low_rows(VECTORS), plan.is_transposed);
    let plan = format!("{NAME} 1: {n} rows, {low_rows} low, transposed {is_transposed}");
    Ok(Share { plan, modulus: None, divisor: UBig::ONE << (n - 1), terms })
}

/// For each entry, the permanent of the matrix without its row and column.
pub(crate) fn whole_minors(
    n: usize,
    entries: &[IBig],
    variant: Variant,
    meter: &Meter,
) -> Result<Vec<IBig>, Stop> {
    if n == 0 {
        return Ok(Vec::new());
    }
    let plan = Plan::new(n, entries, variant, Goal::Minors);
    let (moduli, blocks) = (plan.moduli(meter)?, walk::blocks(n, minors::VECTORS));
    let nanoseconds = n as f64 * walk::terms(n) * MINORS_NANOSECONDS;
    let work = (nanoseconds / blocks as f64) as u64;
    let tables = moduli.len() + jobs::count(blocks, nanoseconds) as usize;
    let _charge = meter.charge(tables.saturating_mul(n * n * size_of::<u64>()))?;
    let mut residues = Vec::new();
    for &modulus in &moduli {
        let grouped = plan.grouped(modulus, meter)?;
        let parts = jobs::run(
            0..blocks,
            nanoseconds,
            meter,
            |blocks| widest!(v => residues::add_minors(v, &grouped, modulus, blocks, work, meter)),
        )?;
        residues.extend((0..n * n).map(|cell| {
            let cell = if plan.is_transposed { cell % n * n + cell / n } else { cell };
            residue(parts.iter().map(|part| part[cell]), n - 1, modulus)
        }));
    }
    from_residues(&moduli, &residues, meter)
}

/// The time of [`whole`], for any `n`.
pub(crate) fn whole_nanoseconds(n: usize, entries: &[IBig]) -> f64 {
    let plan = Plan::new(n, entries, Variant::Usual, Goal::Permanent);
    let walks = if plan.is_short { 1 } else { plan.moduli };
    walks as f64 * plan.term_nanoseconds() * walk::terms(n) + plan.setup_nanoseconds(1)
}

pub(crate) fn whole_minors_nanoseconds(n: usize, entries: &[IBig]) -> f64 {
    let plan = Plan::new(n, entries, Variant::Usual, Goal::Minors);
    (plan.moduli * n) as f64 * walk::terms(n) * MINORS_NANOSECONDS + plan.setup_nanoseconds(n * n)
}

/// What the moduli must determine.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Permanent,
    Minors,
    PartialSum,
}

/// Upper bounds on the norms of a row or column, in units of `2^shift`.
#[derive(Clone, Copy, Default)]
struct Norms {
    shift: usize,
    sum: f64,
    squares: f64,
}

impl Norms {
    fn add(&mut self, (size, shift): (f64, usize)) {
        // Halving less often than is due keeps a bound, and keeps clear of underflow.
        let halved = |value: f64, times: usize| value / (1u64 << times.min(63)) as f64;
        let mut size = size;
        if shift > self.shift {
            let times = shift - self.shift;
            let squares = halved(halved(self.squares, times), times);
            *self = Norms { shift, sum: halved(self.sum, times), squares };
        } else if shift < self.shift {
            size = halved(size, self.shift - shift);
        }
        self.sum += size;
        self.squares += size * size;
    }

    /// The logarithms of the products of the lines' 1-norms and 2-norms, each taken as at least 1.
    fn bits(lines: &[Norms]) -> [f64; 2] {
        let mut bits = [lines.iter().map(|line| line.shift as f64).sum(); 2];
        // Few enough that their product is a double.
        for lines in lines.chunks(6) {
            bits[0] += libm::log2(lines.iter().map(|line| line.sum.max(1.0)).product());
            bits[1] += libm::log2(lines.iter().map(|line| line.squares.max(1.0)).product()) / 2.0;
        }
        bits
    }
}

/// A bound on the absolute value as `size * 2^shift`, which is exact below `2^53`.
fn size(entry: &IBig) -> (f64, usize) {
    match i64::try_from(entry) {
        Ok(small) => (small.unsigned_abs() as f64, 0),
        Err(_) => {
            let shift = entry.bit_len() - 60;
            ((entry >> shift).to_f64().value().abs() + 1.0, shift)
        }
    }
}

/// It follows from the matrix alone, in arithmetic that is the same on every machine.
struct Plan<'a> {
    n: usize,
    entries: &'a [IBig],
    variant: Variant,
    is_transposed: bool,
    /// Whether every column sum fits a factor.
    is_short: bool,
    groups: Vec<Range<usize>>,
    modulus_bits: u32,
    moduli: usize,
}

impl<'a> Plan<'a> {
    fn new(n: usize, entries: &'a [IBig], variant: Variant, goal: Goal) -> Plan<'a> {
        debug_assert_eq!(entries.len(), n * n);
        let mut lines = vec![Norms::default(); 2 * n];
        let (rows, columns) = lines.split_at_mut(n);
        for (entries, row) in entries.chunks_exact(n.max(1)).zip(&mut *rows) {
            for (entry, column) in entries.iter().zip(&mut *columns) {
                let size = size(entry);
                row.add(size);
                column.add(size);
            }
        }
        let (of_rows, of_columns) = (Norms::bits(rows), Norms::bits(columns));
        let is_transposed = (of_rows[0] < of_columns[0]) != (variant == Variant::Alternative);
        let (columns, [term_bits, _]) =
            if is_transposed { (rows, of_rows) } else { (columns, of_columns) };
        let bits = if goal == Goal::PartialSum {
            term_bits + (n - 1) as f64
        } else {
            // The permanent of `m` lines is at most the product of their 1-norms, and at most
            // `m! / m^(m/2)` times that of their 2-norms (Carlen, Lieb and Loss). Both grow with `m`.
            let flattest: f64 = (1..=n).map(|k| k as f64 / (n as f64).sqrt()).product();
            let by_squares = libm::log2(flattest) + of_rows[1].min(of_columns[1]);
            by_squares.min(of_rows[0]).min(of_columns[0])
        };
        let is_short =
            columns.iter().all(|line| line.shift == 0 && line.sum <= (1u64 << FACTOR_BITS) as f64);
        let modulus_bits = if is_short { FACTOR_BITS } else { SHORT_MODULUS_BITS };
        let norms =
            columns.iter().map(|line| if is_short { line.sum as u64 } else { 1 << FACTOR_BITS });
        let groups = residues::groups(norms, modulus_bits);
        // One bit is for the sign. The hundredths cover rounding, and moduli below their power of 2.
        let moduli = ((bits + 1.01) / (f64::from(modulus_bits) - 0.01)) as usize + 1;
        Plan { n, entries, variant, is_transposed, is_short, groups, modulus_bits, moduli }
    }

    fn moduli(&self, meter: &Meter) -> Result<Vec<u64>, Stop> {
        let skipped = if self.variant == Variant::Alternative { self.moduli } else { 0 };
        moduli(self.modulus_bits, skipped, self.moduli, meter)
    }

    /// The matrix for a walk modulo `modulus`, which matters only if the entries are long.
    fn grouped(&self, modulus: u64, meter: &Meter) -> Result<Grouped<'_>, Stop> {
        debug_assert!(self.n <= LARGEST);
        meter.poll()?;
        let (n, mut values) = (self.n, Vec::with_capacity(self.entries.len()));
        let steps = if self.is_transposed { (1, n) } else { (n, 1) };
        for row in 0..n {
            values.extend((0..n).map(|column| {
                let entry = &self.entries[row * steps.0 + column * steps.1];
                let short = i64::try_from(entry).ok().filter(|_| self.is_short);
                short.unwrap_or_else(|| entry % modulus.cast_signed()) as f64
            }));
        }
        Ok(Grouped { summands: Summands { rows: n, columns: n, values }, groups: &self.groups })
    }

    /// The time of one term in one walk.
    fn term_nanoseconds(&self) -> f64 {
        let products = self.groups.len() * if self.is_short { self.moduli } else { 1 };
        self.n as f64 * COLUMN_NANOSECONDS + products as f64 * PRODUCT_NANOSECONDS
    }

    /// The time of all but the walks, for so many `results`.
    fn setup_nanoseconds(&self, results: usize) -> f64 {
        let moduli = self.moduli as f64;
        let reduced = if self.is_short {
            0
        } else {
            self.entries.iter().map(|entry| entry.bit_len() / 64 + 1).sum()
        };
        let words = moduli * (reduced as f64 + moduli * results as f64);
        let primes = self.moduli.saturating_sub(MOST_BY_EUCLID) as f64;
        self.entries.len() as f64 * ENTRY_NANOSECONDS
            + words * WORD_NANOSECONDS
            + primes * MODULUS_NANOSECONDS
    }

    /// The sum of the terms of `blocks`, divided by `2^halvings`.
    fn sum(&self, blocks: Range<u64>, halvings: usize, meter: &Meter) -> Result<IBig, Stop> {
        if blocks.is_empty() {
            return Ok(IBig::ZERO);
        }
        let moduli = self.moduli(meter)?;
        let work = self.term_nanoseconds() * (1 << walk::low_rows(VECTORS)) as f64;
        let nanoseconds = work * (blocks.end - blocks.start) as f64;
        let mut residues = Vec::with_capacity(moduli.len());
        for moduli in moduli.chunks(if self.is_short { moduli.len() } else { 1 }) {
            let grouped = self.grouped(moduli[0], meter)?;
            let parts = jobs::run(
                blocks.clone(),
                nanoseconds,
                meter,
                |blocks| widest!(v => residues::add_terms(v, &grouped, moduli, blocks, work as u64, meter)),
            )?;
            residues.extend(moduli.iter().enumerate().map(|(index, &modulus)| {
                residue(parts.iter().map(|part| part[index]), halvings, modulus)
            }));
        }
        Ok(from_residues(&moduli, &residues, meter)?.swap_remove(0))
    }
}

/// The sum of `parts` divided by `2^halvings`, modulo an odd `modulus`.
fn residue(parts: impl Iterator<Item = i64>, halvings: usize, modulus: u64) -> u64 {
    let sum = parts.fold(0, |sum, part| (sum + part).rem_euclid(modulus.cast_signed()));
    (0..halvings).fold(sum.cast_unsigned(), |value, _| (value + value % 2 * modulus) / 2)
}

/// The numbers nearest to 0 that have the `residues`, which are listed modulus by modulus.
fn from_residues(moduli: &[u64], residues: &[u64], meter: &Meter) -> Result<Vec<IBig>, Stop> {
    let count = residues.len() / moduli.len();
    let naturals = match moduli {
        [_] => residues.iter().map(|&residue| UBig::from(residue)).collect(),
        _ => {
            modular::from_residues(moduli, count, |index, at| residues[index * count + at], meter)?
        }
    };
    let product = modular::product(moduli);
    let half = &product >> 1;
    let nearest =
        |value: UBig| if value > half { IBig::from(value) - &product } else { value.into() };
    Ok(naturals.into_iter().map(nearest).collect())
}
