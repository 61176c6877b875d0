//! The inner loops of the subset method, written so that the compiler vectorises them.
//!
//! An entry's index is its set of columns. The lowest bits choose a lane of a block, which is held
//! in registers; the next ones choose a block of a page; the rest choose the page.

use std::ops::RangeInclusive;

use crate::grid::ones;
use crate::rooks::methods::residues::Modulus;

pub(super) const BLOCK_BITS: usize = 6;
pub(super) const BLOCK: usize = 1 << BLOCK_BITS;
const VECTOR: usize = 8;

pub(super) type Block = [u32; BLOCK];

/// What one row does to one page.
pub(super) struct Update<'a> {
    /// The row's columns within the page.
    pub(super) columns: u64,
    /// The pages that lack one of the row's other columns.
    pub(super) sources: &'a [&'a [Block]],
    /// A block is skipped unless its index has this many bits.
    pub(super) block_sizes: RangeInclusive<isize>,
    pub(super) modulus: Modulus,
}

#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1"))]
pub(super) fn update(page: &mut [Block], update: &Update) {
    let has = |column: usize| update.columns >> column & 1 == 1;
    let lanes_with = |column: usize| -> [u32; VECTOR] {
        let usable = u32::from(has(column)).wrapping_neg();
        // Opaque, or the compiler drops the lanes that it knows to be zero and goes scalar.
        std::hint::black_box(std::array::from_fn(|lane| usable * (lane as u32 >> column & 1)))
    };
    let masks = [lanes_with(0), lanes_with(1), lanes_with(2)];
    for index in (0..page.len()).rev() {
        if !update.block_sizes.contains(&(index.count_ones() as isize)) {
            continue;
        }
        let block = &page[index];
        let mut sums = *block;
        for lane in 0..BLOCK {
            let mask = |column: usize| masks[column][lane % VECTOR];
            sums[lane] = sums[lane]
                .wrapping_add(block[lane ^ 1] & mask(0))
                .wrapping_add(block[lane ^ 2] & mask(1))
                .wrapping_add(block[lane ^ 4] & mask(2));
        }
        if has(3) {
            add_within::<8>(&mut sums, block);
        }
        if has(4) {
            add_within::<16>(&mut sums, block);
        }
        if has(5) {
            add_within::<32>(&mut sums, block);
        }
        for bit in ones(index as u64 & update.columns >> BLOCK_BITS) {
            add(&mut sums, &page[index ^ 1 << bit]);
        }
        for source in update.sources {
            add(&mut sums, &source[index]);
        }
        for (entry, sum) in page[index].iter_mut().zip(sums) {
            *entry = update.modulus.reduce(sum);
        }
    }
}

#[inline(always)]
fn add(sums: &mut [u32], terms: &[u32]) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = sum.wrapping_add(term);
    }
}

#[inline(always)]
fn add_within<const BIT: usize>(sums: &mut Block, block: &Block) {
    for start in (0..BLOCK).step_by(2 * BIT) {
        add(&mut sums[start + BIT..][..BIT], &block[start..][..BIT]);
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn store_sums(sums: &mut [u32], terms: &[u32], modulus: Modulus) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = modulus.reduce(sum.wrapping_add(term));
    }
}

/// Adds each block to the total for the number of bits in its index, lane by lane.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt"))]
pub(super) fn add_by_size(totals: &mut [[u64; BLOCK]], page: &[Block]) {
    for (index, block) in page.iter().enumerate() {
        for (total, &entry) in totals[index.count_ones() as usize].iter_mut().zip(block) {
            *total += u64::from(entry);
        }
    }
}
