//! Odds on dense boards and on boards with few kinds of column, from the last table of a count.
//!
//! Idea: give column c a variable x_c whose square is 0. The table of the subset method is then the
//! product over the rows of 1 + L, where L is the sum of the row's variables. The uses of a row's
//! cells need the table without that row, and 1 + L has the inverse 1 - L + L^2 - ... So a set S of
//! columns adds to each usable cell of the row outside S its entry times
//!
//! ```text
//! sum over j of (-1)^j (f - 1) (f - 2) ... (f - j) a(|S| + j + 1)
//! ```
//!
//! where the row has f usable cells outside S, and a is the adjoint. Equal columns share entries.
//!
//! Exact by [residues](crate::puzzles::rooks::count::residues). Cost: one table, no earlier one
//! being needed; a pass over it to add each row, and another for each kind of row.

use std::collections::BTreeMap;

use super::adjoint::Adjoint;
use super::differentiator::{Differentiator, Differentiators, Subject, Uses};
use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::base::grid::ones;
use crate::base::number::terms::Sizes;
use crate::base::vector::vectorised;
use crate::engine::{Cost, Planning};
use crate::puzzles::rooks::count::residues::{ByResidues, Modular, Modulus, Pass};
use crate::puzzles::rooks::kinds::{Digits, Kinds};
use crate::puzzles::rooks::subboard::Subboard;

/// The first kinds are the low ones, as many as make blocks of at least this many entries.
const SHORTEST_BLOCK: usize = 256;

/// For each entry: to add one kind of a row, to weigh it for a kind of row, and to arrange twins.
const NANOSECONDS_PER_ADDITION: f64 = 0.1;
const NANOSECONDS_PER_PRODUCT: f64 = 1.0;
const NANOSECONDS_PER_ARRANGEMENT: f64 = 10.0;
/// For each kind of row: for each of its weights, and for each low kind of each entry of a block.
const NANOSECONDS_PER_WEIGHT: f64 = 5.0;
const NANOSECONDS_PER_DIGIT: f64 = 1.5;

pub(super) fn plan_twins<'a>(
    subject: &Subject<'a>,
    _: Planning<'_>,
) -> Result<Differentiators<'a>, Stop> {
    Ok(plans(subject, Kinds::twins))
}

pub(super) fn plan_subset<'a>(
    subject: &Subject<'a>,
    _: Planning<'_>,
) -> Result<Differentiators<'a>, Stop> {
    Ok(plans(subject, Kinds::singles))
}

fn plans<'a>(
    subject: &Subject<'a>,
    kinds: fn(&Subboard, usize) -> Vec<Kinds>,
) -> Differentiators<'a> {
    let Subject { board, adjoint, bits, .. } = *subject;
    let plan = |kinds: Kinds| -> Box<dyn Differentiator> {
        let mut equal_rows = BTreeMap::<u64, Vec<usize>>::new();
        kinds
            .rows
            .iter()
            .enumerate()
            .for_each(|(row, &of)| equal_rows.entry(of).or_default().push(row));
        let (mut low_kinds, mut block) = (0, 1);
        while block < SHORTEST_BLOCK && low_kinds < kinds.radices.len() {
            (block, low_kinds) = (block * kinds.radices[low_kinds], low_kinds + 1);
        }
        // A result is the uses of all cells that a row has in one kind.
        let bits = bits + kinds.columns[0].len().next_power_of_two().ilog2() as usize;
        Box::new(Division { board, adjoint, bits, kinds, equal_rows, low_kinds, block })
    };
    kinds(board, adjoint.sizes().high - 1).into_iter().map(plan).collect()
}

struct Division<'a> {
    board: &'a Subboard,
    adjoint: &'a Adjoint,
    bits: usize,
    kinds: Kinds,
    /// The rows by the kinds that they can use.
    equal_rows: BTreeMap<u64, Vec<usize>>,
    low_kinds: usize,
    /// The number of entries that differ only in the low kinds.
    block: usize,
}

impl Differentiator for Division<'_> {
    fn cost(&self) -> Cost {
        ByResidues::signed(self, self.bits).cost_with_results()
    }

    fn uses(self: Box<Self>, meter: &Meter) -> Result<Uses, Stop> {
        let sums = ByResidues::signed(&*self, self.bits).signed_results(meter)?;
        let Division { board, kinds, equal_rows, .. } = *self;
        let rows = equal_rows.keys().enumerate();
        let classes = rows.flat_map(|(row, &usable)| ones(usable).map(move |kind| (row, kind)));
        let mut values: Vec<_> = classes
            .zip(sums)
            .map(|((row, kind), sum)| (row, kind, sum / kinds.columns[kind].len()))
            .collect();
        let rows: Vec<_> = equal_rows.into_values().collect();
        let mut groups = [&rows[..], &kinds.columns[..]];
        if kinds.is_transposed {
            values.sort_by_key(|&(_, kind, _)| kind);
            groups.reverse();
        }
        Ok(Uses::of_classes(board, groups, values.into_iter().map(|(_, _, uses)| uses).collect()))
    }
}

impl Modular for &Division<'_> {
    const NAME: &'static str = "division";
    const IS_THREADED: bool = false;

    fn sizes(&self) -> Sizes {
        self.adjoint.sizes()
    }

    fn results(&self) -> usize {
        self.equal_rows.keys().map(|usable| usable.count_ones() as usize).sum()
    }

    fn terms_in_a_sum(&self) -> usize {
        self.kinds.columns.len() + 1
    }

    /// With a block before the first, from which a low kind reads in vain.
    fn table_length(&self) -> f64 {
        self.kinds.length() + self.block as f64
    }

    fn nanoseconds_per_pass(&self) -> f64 {
        // Blocks are skipped whole, by the size of their first entry.
        let low_size =
            self.kinds.radices[..self.low_kinds].iter().map(|radix| radix - 1).sum::<usize>() / 2;
        let share: f64 =
            self.kinds.shares_by_size().iter().take(self.sizes().high + low_size).sum();
        let additions: f64 =
            self.kinds.rows.iter().map(|row| f64::from(row.count_ones() + 2)).sum();
        let arranging = if self.has_twins() { NANOSECONDS_PER_ARRANGEMENT } else { 0.0 };
        let per_entry = NANOSECONDS_PER_ADDITION * additions
            + NANOSECONDS_PER_PRODUCT * self.equal_rows.len() as f64
            + arranging;
        let of_row = |&usable: &u64| {
            let [inside, outside] = self.extents(usable);
            NANOSECONDS_PER_WEIGHT * inside as f64 * outside as f64
                + NANOSECONDS_PER_DIGIT * (self.block * self.low_kinds) as f64
        };
        (share * self.kinds.length()).max(self.block as f64) * per_entry
            + self.equal_rows.keys().map(of_row).sum::<f64>()
    }

    fn describe(&self) -> String {
        self.kinds.describe()
    }

    fn pass(&self, pass: &Pass, table: &mut [u32]) -> Result<Vec<Vec<u64>>, Stop> {
        let (modulus, mut ticker) = (pass.moduli[0], pass.meter.ticker());
        let _charge = pass.meter.charge(self.block * (self.low_kinds + 8) * size_of::<u32>())?;
        let strides = self.kinds.strides();
        let digits = |kind: usize| {
            let run = |pieces| std::iter::repeat_n(pieces as u32, strides[kind]);
            (0..self.kinds.radices[kind]).flat_map(run).cycle().take(self.block).collect()
        };
        let low_digits: Vec<Vec<u32>> = (0..self.low_kinds).map(digits).collect();
        for block in table.chunks_mut(self.block) {
            ticker.tick(block.len() as u64)?;
            block.fill(0);
        }
        table[self.block] = 1;
        let steps = (self.kinds.rows.len() + self.equal_rows.len()) as f64;
        for row in 0..self.kinds.rows.len() {
            vectorised!(_ => self.take_row(table, row, (&strides, &low_digits), modulus, &mut ticker))?;
            pass.advance(1.0 / steps);
        }
        let table = &mut table[self.block..];
        if self.has_twins() {
            self.arrange(table, &low_digits, modulus, &mut ticker)?;
        }
        let coefficients: Vec<_> =
            (1..=self.sizes().high).map(|size| modulus.residue(self.adjoint.get(size))).collect();
        let mut results = Vec::new();
        for &usable in self.equal_rows.keys() {
            let _charge = pass
                .meter
                .charge(self.extents(usable).iter().product::<usize>() * size_of::<u32>())?;
            let weights = self.weights(usable, &coefficients, modulus, &mut ticker)?;
            results.extend(self.weigh(
                table,
                usable,
                (&weights, &low_digits),
                modulus,
                &mut ticker,
            )?);
            pass.advance(1.0 / steps);
        }
        Ok(vec![results])
    }
}

impl Division<'_> {
    fn has_twins(&self) -> bool {
        self.kinds.columns[0].len() > 1
    }

    /// The digits of the high kinds, at the last block.
    fn last_block(&self) -> Digits<'_> {
        let mut digits = Digits::new(&self.kinds.radices[self.low_kinds..], 0);
        digits.step_down();
        digits
    }

    /// An entry counts the ways to give rows to kinds. Larger sizes than are needed may be wrong.
    #[inline(always)]
    fn take_row(
        &self,
        table: &mut [u32],
        row: usize,
        (strides, low_digits): (&[usize], &[Vec<u32>]),
        modulus: Modulus,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let (most, mut high) = ((self.sizes().high - 1).min(row + 1), self.last_block());
        let mut sums = vec![0u32; self.block];
        for start in (self.block..table.len()).step_by(self.block).rev() {
            ticker.tick(if high.size <= most { self.block as u64 } else { 5 })?;
            if high.size <= most {
                sums.copy_from_slice(&table[start..][..self.block]);
                for kind in ones(self.kinds.rows[row]) {
                    if let Some(digits) = low_digits.get(kind) {
                        let terms = table[start - strides[kind]..].iter().zip(digits);
                        for (sum, (&term, &pieces)) in sums.iter_mut().zip(terms) {
                            *sum = sum.wrapping_add(if pieces > 0 { term } else { 0 });
                        }
                    } else if high.pieces[kind - self.low_kinds] > 0 {
                        for (sum, &term) in sums.iter_mut().zip(&table[start - strides[kind]..]) {
                            *sum = sum.wrapping_add(term);
                        }
                    }
                }
                for (entry, &sum) in table[start..].iter_mut().zip(&sums) {
                    *entry = modulus.reduce(sum);
                }
            }
            high.step_down();
        }
        Ok(())
    }

    /// Multiplies each entry by the ways to give each kind's rows their columns.
    fn arrange(
        &self,
        table: &mut [u32],
        low_digits: &[Vec<u32>],
        modulus: Modulus,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let times = |a: u64, b: u64| a * b % modulus.value;
        let falling = |(columns, &radix): (&Vec<usize>, &usize)| -> Vec<u64> {
            let next = |ways: &mut u64, placed| {
                Some(std::mem::replace(ways, times(*ways, (columns.len() - placed) as u64)))
            };
            (0..radix).scan(1, next).collect()
        };
        let ways: Vec<_> =
            self.kinds.columns.iter().zip(&self.kinds.radices).map(falling).collect();
        let of_low = |at: usize| {
            ways.iter()
                .zip(low_digits)
                .map(|(ways, digits)| ways[digits[at] as usize])
                .fold(1, times)
        };
        let (of_low, mut high) = (Vec::from_iter((0..self.block).map(of_low)), self.last_block());
        for block in table.chunks_mut(self.block).rev() {
            ticker.tick(NANOSECONDS_PER_ARRANGEMENT as u64 * block.len() as u64)?;
            if high.size < self.sizes().high {
                let of_high = ways[self.low_kinds..]
                    .iter()
                    .zip(&high.pieces)
                    .map(|(ways, &pieces)| ways[pieces])
                    .fold(1, times);
                for (entry, &of_low) in block.iter_mut().zip(&of_low) {
                    *entry = times(times(u64::from(*entry), of_low), of_high) as u32;
                }
            }
            high.step_down();
        }
        Ok(())
    }

    /// How many different numbers of pieces an entry can have inside the `usable` kinds, and outside.
    fn extents(&self, usable: u64) -> [usize; 2] {
        let mut extents = [1; 2];
        for (kind, radix) in self.kinds.radices.iter().enumerate() {
            extents[(!usable >> kind & 1) as usize] += radix - 1;
        }
        extents
    }

    /// The sum over j, for each number of pieces outside the `usable` kinds and then inside them.
    fn weights(
        &self,
        usable: u64,
        coefficients: &[u32],
        modulus: Modulus,
        ticker: &mut Ticker,
    ) -> Result<Vec<u32>, Stop> {
        let [inside, outside] = self.extents(usable);
        let cells: usize = ones(usable).map(|kind| self.kinds.columns[kind].len()).sum();
        let mut weights = vec![0; inside * outside];
        for (pieces_outside, weights) in
            weights.chunks_mut(inside).enumerate().take(coefficients.len())
        {
            ticker.tick(NANOSECONDS_PER_WEIGHT as u64 * inside as u64)?;
            let mut next = 0;
            for (pieces, (weight, &coefficient)) in
                weights.iter_mut().zip(&coefficients[pieces_outside..]).enumerate().rev()
            {
                let others = cells.saturating_sub(pieces + 1) as u64;
                next = (u64::from(coefficient) + (modulus.value - next) * others) % modulus.value;
                *weight = next as u32;
            }
        }
        Ok(weights)
    }

    /// For each `usable` kind, the sum of the weighted entries, each times the kind's empty columns.
    fn weigh(
        &self,
        table: &[u32],
        usable: u64,
        (weights, low_digits): (&[u32], &[Vec<u32>]),
        modulus: Modulus,
        ticker: &mut Ticker,
    ) -> Result<Vec<u64>, Stop> {
        let inside = self.extents(usable)[0];
        let stride = |kind: usize| if usable >> kind & 1 == 1 { 1 } else { inside };
        let mut offsets = vec![0u32; self.block];
        for (kind, digits) in low_digits.iter().enumerate() {
            offsets
                .iter_mut()
                .zip(digits)
                .for_each(|(offset, digit)| *offset += digit * stride(kind) as u32);
        }
        // At most 2^64 from each entry, times fewer than 2^64 entries and columns.
        let (mut by_place, mut by_kind) =
            (vec![0u128; self.block], vec![0u128; self.kinds.columns.len()]);
        let empty = |kind: usize, pieces: usize| (self.kinds.columns[kind].len() - pieces) as u128;
        let mut high = self.last_block();
        for block in table.chunks(self.block).rev() {
            ticker.tick(block.len() as u64)?;
            if high.size < self.sizes().high {
                let kinds = || (self.low_kinds..).zip(&high.pieces);
                let weights = &weights[kinds().map(|(kind, pieces)| pieces * stride(kind)).sum()..];
                let mut total = 0u128;
                for ((sum, &entry), &offset) in by_place.iter_mut().zip(block).zip(&offsets) {
                    let product =
                        u128::from(u64::from(entry) * u64::from(weights[offset as usize]));
                    *sum += product;
                    total += product;
                }
                kinds().for_each(|(kind, &pieces)| by_kind[kind] += total * empty(kind, pieces));
            }
            high.step_down();
        }
        let of_kind = |kind: usize| {
            let of_low = |digits: &Vec<u32>| {
                by_place
                    .iter()
                    .zip(digits)
                    .map(|(sum, &pieces)| sum * empty(kind, pieces as usize))
                    .sum()
            };
            (low_digits.get(kind).map_or(by_kind[kind], of_low) % u128::from(modulus.value)) as u64
        };
        Ok(ones(usable).map(of_kind).collect())
    }
}
