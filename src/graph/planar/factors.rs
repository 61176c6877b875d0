//! The LU factors of a sparse matrix modulo a prime, and its determinant and inverse from them.
//!
//! Idea: Crout's method in a fixed [order](Elimination), with sums of products kept in 128 bits and
//! reduced once. A pivot that comes out as 0 is *patched* to 1, which factors the matrix with 1
//! added to that diagonal entry; the matrix determinant lemma then gives the true determinant.
//!
//! Cost: [`Elimination::products`] multiplications, and a solve and a row of a dense matrix for
//! each patch. The entries of the inverse on the pattern cost twice as many (Takahashi's equations).

use super::elimination::Elimination;
use crate::Stop;
use crate::base::budget::{Meter, Table};
use crate::base::number::modular::{inverse, multiply};

/// With primes below this, a product for each pivot and one more add up to less than 2^128.
pub(super) const PRIME_LIMIT: u64 = 1 << 56;
pub(super) const MOST_PIVOTS: usize = (1 << 16) - 1;
/// Counted work for the reductions of one slot's sums.
const WORK_PER_SLOT: u64 = 30;

/// A matrix on the pattern of an [`Elimination`].
pub(super) struct Residues {
    diagonal: Vec<u64>,
    /// For each slot, the entry above the diagonal and the one below.
    beside: Table<[u64; 2]>,
}

impl Residues {
    pub(super) fn zero(pattern: &Elimination, meter: &Meter) -> Result<Residues, Stop> {
        Ok(Residues {
            diagonal: vec![0; pattern.pivots()],
            beside: meter.table(pattern.later.len())?,
        })
    }

    /// Rows and columns are numbered by their pivots.
    pub(super) fn entry(&mut self, pattern: &Elimination, row: usize, column: usize) -> &mut u64 {
        if row == column {
            &mut self.diagonal[row]
        } else {
            &mut self.beside[pattern.slot(row, column)][usize::from(row > column)]
        }
    }
}

pub(super) struct Factors<'a> {
    pattern: &'a Elimination,
    pub(super) prime: u64,
    /// The inverses of U's diagonal, U above it, and L below it. L's diagonal is all ones.
    factors: Residues,
    pivot_product: u64,
    patched: Vec<usize>,
    meter: &'a Meter,
}

impl<'a> Factors<'a> {
    pub(super) fn new(
        pattern: &'a Elimination,
        mut factors: Residues,
        prime: u64,
        meter: &'a Meter,
    ) -> Result<Self, Stop> {
        let (later, beside) = (&pattern.later[..], &mut factors.beside[..]);
        let (mut pivot_product, mut patched, mut ticker) = (1, Vec::new(), meter.ticker());
        let mut sums = vec![[0u128; 2]; pattern.pivots()];
        for (pivot, diagonal) in factors.diagonal.iter_mut().enumerate() {
            let mut on_diagonal = 0;
            for &(earlier, slot) in &pattern.earlier[pivot] {
                let [above, below] = beside[slot as usize];
                on_diagonal += wide(above, below);
                let rest = slot as usize + 1..pattern.slots(earlier as usize).end;
                ticker.tick(WORK_PER_SLOT + 2 * rest.len() as u64)?;
                for (&other, entries) in later[rest.clone()].iter().zip(&beside[rest]) {
                    let sums = &mut sums[other as usize];
                    sums[0] += wide(below, entries[0]);
                    sums[1] += wide(entries[1], above);
                }
            }
            let value = subtract(*diagonal, on_diagonal, prime);
            patched.extend((value == 0).then_some(pivot));
            pivot_product = multiply(pivot_product, value.max(1), prime);
            *diagonal = inverse(value.max(1), prime);
            for slot in pattern.slots(pivot) {
                let sums = std::mem::take(&mut sums[later[slot] as usize]);
                let [above, below] =
                    [0, 1].map(|side| subtract(beside[slot][side], sums[side], prime));
                beside[slot] = [above, multiply(below, *diagonal, prime)];
            }
        }
        Ok(Factors { pattern, prime, factors, pivot_product, patched, meter })
    }

    /// Only without patches are these the factors of the matrix itself, as the inverse needs.
    pub(super) fn patches(&self) -> usize {
        self.patched.len()
    }

    /// With P the patched matrix and S its patches, this is det P times det(I - (P^-1)[S, S]).
    pub(super) fn determinant(&self) -> Result<u64, Stop> {
        let _dense = self.meter.charge(self.patched.len().pow(2) * size_of::<u64>())?;
        let row = |&patch: &usize| {
            let column = self.inverse_column(patch)?;
            let entry = |&at: &usize| subtract((at == patch).into(), column[at].into(), self.prime);
            Ok(self.patched.iter().map(entry).collect())
        };
        let correction = self.patched.iter().map(row).collect::<Result<_, Stop>>()?;
        let correction = dense_determinant(correction, self.prime, self.meter)?;
        Ok(multiply(self.pivot_product, correction, self.prime))
    }

    pub(super) fn inverse_column(&self, column: usize) -> Result<Vec<u64>, Stop> {
        let Factors { pattern, prime, .. } = *self;
        let (later, beside) = (&pattern.later[..], &self.factors.beside[..]);
        let (mut result, mut sums) = (vec![0; pattern.pivots()], vec![0; pattern.pivots()]);
        self.meter.poll()?;
        for pivot in column..pattern.pivots() {
            if pivot == column || sums[pivot] != 0 {
                result[pivot] = subtract((pivot == column).into(), sums[pivot], prime);
                for slot in pattern.slots(pivot) {
                    sums[later[slot] as usize] += wide(beside[slot][1], result[pivot]);
                }
            }
        }
        for pivot in (0..pattern.pivots()).rev() {
            let term = |slot: usize| wide(beside[slot][0], result[later[slot] as usize]);
            let rest = subtract(result[pivot], pattern.slots(pivot).map(term).sum(), prime);
            result[pivot] = multiply(rest, self.factors.diagonal[pivot], prime);
        }
        Ok(result)
    }

    /// The entries of the inverse Z that lie on the pattern. Those of a pivot follow from those of
    /// the later pivots that it touches, which all touch each other.
    pub(super) fn inverse_on_pattern(&self) -> Result<Residues, Stop> {
        let Factors { pattern, prime, meter, .. } = *self;
        let (mut result, mut ticker) = (Residues::zero(pattern, meter)?, meter.ticker());
        let (later, known) = (&pattern.later[..], &mut result.beside[..]);
        // The present pivot's row of U and column of L, which are 0 at pivots that it does not touch.
        let mut own = vec![[0; 2]; pattern.pivots()];
        let mut sums = vec![[0u128; 2]; pattern.pivots()];
        for pivot in (0..pattern.pivots()).rev() {
            for slot in pattern.slots(pivot) {
                own[later[slot] as usize] = self.factors.beside[slot];
                sums[later[slot] as usize] = [0; 2];
            }
            let (scale, mut on_diagonal) = (self.factors.diagonal[pivot], 0);
            for slot in pattern.slots(pivot) {
                let first = later[slot] as usize;
                let [mut in_row, mut in_column] = [0, 1]
                    .map(|side| sums[first][side] + wide(own[first][side], result.diagonal[first]));
                let pairs = pattern.slots(first);
                ticker.tick(WORK_PER_SLOT + 4 * pairs.len() as u64)?;
                for (&second, &[above, below]) in later[pairs.clone()].iter().zip(&known[pairs]) {
                    let second = second as usize;
                    in_row += wide(own[second][0], below);
                    in_column += wide(above, own[second][1]);
                    // Where the pivot does not touch `second`, these are never read and may wrap.
                    let [row_sum, column_sum] = &mut sums[second];
                    *row_sum = row_sum.wrapping_add(wide(own[first][0], above));
                    *column_sum = column_sum.wrapping_add(wide(below, own[first][1]));
                }
                let below = subtract(0, in_column, prime);
                known[slot] = [multiply(subtract(0, in_row, prime), scale, prime), below];
                on_diagonal += wide(own[first][0], below);
            }
            result.diagonal[pivot] = multiply(subtract(1, on_diagonal, prime), scale, prime);
            pattern.slots(pivot).for_each(|slot| own[later[slot] as usize] = [0; 2]);
        }
        Ok(result)
    }
}

fn dense_determinant(mut rows: Vec<Vec<u64>>, prime: u64, meter: &Meter) -> Result<u64, Stop> {
    let (mut determinant, mut ticker) = (1, meter.ticker());
    while let Some(last) = rows.len().checked_sub(1) {
        let Some(found) = rows.iter().rposition(|row| row[last] != 0) else { return Ok(0) };
        let pivot = rows.swap_remove(found);
        let signed = if found == last { pivot[last] } else { prime - pivot[last] };
        determinant = multiply(determinant, signed, prime);
        let scale = inverse(pivot[last], prime);
        for row in rows.iter_mut().filter(|row| row[last] != 0) {
            ticker.tick(WORK_PER_SLOT * last as u64)?;
            let factor = multiply(row[last], scale, prime);
            for (entry, &other) in row[..last].iter_mut().zip(&pivot) {
                *entry = subtract(*entry, wide(factor, other), prime);
            }
        }
    }
    Ok(determinant)
}

#[inline]
pub(super) fn wide(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

#[inline]
pub(super) fn subtract(residue: u64, sum: u128, prime: u64) -> u64 {
    let sum = (sum % u128::from(prime)) as u64;
    if residue >= sum { residue - sum } else { residue + prime - sum }
}
