//! The kernels for whole numbers: sums of terms modulo some moduli.
//!
//! Neighbouring columns form a group for as long as the product of their sums is sure to be exact
//! in a double. Only the groups' products are multiplied modulo each modulus.

use std::ops::Range;

use bytemuck::Zeroable;

use super::minors::{self, Cofactors, Sums, Values, lane_total, times};
use super::modulus::{FACTOR_BITS, Modulus};
use super::walk::{Summands, Tile, Walk};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::vector::Doubles;

/// The vectors that are multiplied at once. As many residues can be added before reducing them.
pub(super) const VECTORS: usize = 8;

pub(super) struct Grouped<'a> {
    pub(super) summands: Summands,
    /// The columns of each group. The first group's product is at most about any modulus.
    pub(super) groups: &'a [Range<usize>],
}

/// Groups columns whose sums are at most `norms`, for moduli just below `2^modulus_bits`.
pub(super) fn groups(norms: impl Iterator<Item = u64>, modulus_bits: u32) -> Vec<Range<usize>> {
    let (mut groups, mut group) = (Vec::new(), 0..0);
    let (mut product, mut most) = (1u64, 1 << modulus_bits);
    for norm in norms {
        product = product.saturating_mul(norm.max(1));
        if product > most {
            groups.push(group.clone());
            (group.start, product, most) = (group.end, norm, 1 << FACTOR_BITS);
        }
        group.end += 1;
    }
    groups.push(group);
    groups
}

/// For each modulus, a number that is congruent to the sum of the terms of `blocks`.
#[inline(always)]
pub(super) fn add_terms<V: Doubles>(
    v: V,
    Grouped { summands, groups }: &Grouped,
    moduli: &[u64],
    blocks: Range<u64>,
    work: u64,
    meter: &Meter,
) -> Result<Vec<i64>, Stop> {
    let (mut walk, mut ticker) =
        (Walk::<V, VECTORS>::new(v, summands, blocks.start), meter.ticker());
    let zero = V::Lanes::zeroed();
    let mut sums = Vec::with_capacity(moduli.len());
    for &modulus in moduli {
        sums.push((Modulus::new(v, modulus), zero));
    }
    let mut products = vec![[zero; VECTORS]; groups.len()];
    for _ in blocks {
        ticker.tick(work)?;
        for index in 0..Walk::<V, VECTORS>::TILES {
            let tile = walk.tile(index);
            products[0] = multiply_sums(v, *tile.signs, &tile, groups[0].clone());
            for (product, group) in products.iter_mut().zip(*groups).skip(1) {
                let first = tile.sums(v, group.start);
                *product = multiply_sums(v, first, &tile, group.start + 1..group.end);
            }
            for (modulus, sum) in &mut sums {
                let mut terms = products[0];
                for product in &products[1..] {
                    terms = modulus.multiply_all(terms, product);
                }
                if products.len() == 1 {
                    // No product has brought the terms below 0.88 of the modulus.
                    for term in &mut terms {
                        *term = modulus.reduce(*term);
                    }
                }
                let [a, b, c, d, e, f, g, h] = terms;
                let total = v.add(v.add(v.add(a, b), v.add(c, d)), v.add(v.add(e, f), v.add(g, h)));
                *sum = modulus.reduce(v.add_product(*sum, total, v.splat(walk.sign())));
            }
        }
        walk.advance();
    }
    Ok(sums.iter().map(|&(_, sum)| lane_total::<V>(sum) as i64).collect())
}

#[inline(always)]
fn multiply_sums<V: Doubles>(
    v: V,
    mut products: [V::Lanes; VECTORS],
    tile: &Tile<V, VECTORS>,
    columns: Range<usize>,
) -> [V::Lanes; VECTORS] {
    for (&high, low) in tile.high[columns.clone()].iter().zip(&tile.low[columns]) {
        for vector in 0..VECTORS {
            products[vector] = v.multiply(products[vector], v.add(v.splat(high), low[vector]));
        }
    }
    products
}

/// For each minor, a number that is congruent to the sum of its terms in `blocks`.
#[inline(always)]
pub(super) fn add_minors<V: Doubles>(
    v: V,
    Grouped { summands, groups }: &Grouped,
    modulus: u64,
    blocks: Range<u64>,
    work: u64,
    meter: &Meter,
) -> Result<Vec<i64>, Stop> {
    let (n, zeros) = (summands.rows, [V::Lanes::zeroed(); minors::VECTORS]);
    let mut kind = ModularCofactors {
        v,
        modulus: Modulus::new(v, modulus),
        groups,
        columns: vec![[zeros; 2]; n],
        of_groups: vec![[zeros; 2]; groups.len()],
        minors: vec![0; n * n],
    };
    minors::add_terms(v, &mut kind, summands, blocks, work, meter)?;
    Ok(kind.minors.into_iter().map(|sum| (sum % i128::from(modulus)) as i64).collect())
}

struct ModularCofactors<'a, V: Doubles> {
    v: V,
    modulus: Modulus<V>,
    groups: &'a [Range<usize>],
    /// For each column of the current tile, its sum and the product of its group's earlier ones.
    columns: Vec<[Values<V>; 2]>,
    /// For each group, its exact product and the residue of the product of the earlier ones.
    of_groups: Vec<[Values<V>; 2]>,
    minors: Vec<i128>,
}

impl<V: Doubles> Cofactors<V> for ModularCofactors<'_, V> {
    #[inline(always)]
    fn add_cofactors(
        &mut self,
        tile: &Tile<V, { minors::VECTORS }>,
        signs: Values<V>,
        sums: &mut Sums<V>,
    ) {
        let (v, modulus, ones) = (self.v, self.modulus, [self.v.splat(1.0); minors::VECTORS]);
        let mut earlier = signs;
        for (group, of_group) in self.groups.iter().zip(&mut self.of_groups) {
            let mut before = ones;
            for column in group.clone() {
                let factor = tile.sums(v, column);
                (self.columns[column], before) = ([factor, before], times(v, before, &factor));
            }
            *of_group = [before, earlier];
            earlier = modulus.multiply_all(earlier, &before);
        }
        let mut later = ones;
        for (group, [exact, earlier]) in self.groups.iter().zip(&self.of_groups).rev() {
            let (others, mut after) = (modulus.multiply_all(later, earlier), ones);
            later = modulus.multiply_all(later, exact);
            for column in group.clone().rev() {
                let [factor, before] = &self.columns[column];
                sums.add(v, self, column, modulus.multiply_all(others, &times(v, after, before)));
                after = times(v, after, factor);
            }
        }
    }

    #[inline(always)]
    fn reduce(&self, sum: V::Lanes) -> V::Lanes {
        self.modulus.reduce(sum)
    }

    #[inline(always)]
    fn deposit(&mut self, cell: usize, sum: f64) {
        self.minors[cell] += i128::from(sum as i64);
    }
}
