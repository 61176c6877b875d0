//! The inner loops of the subset method.
//!
//! An entry's index is its set of columns. The lowest bits choose a lane of a block, which is held
//! in registers; the next ones choose a block of a page; the rest choose the page. A page stores
//! its blocks from the highest index down, so that updates run forwards, as prefetchers expect.

use std::ops::RangeInclusive;

use bytemuck::cast_slice;

use crate::base::grid::ones;
use crate::base::vector::{Vector, WIDTH, widest};

pub(super) const BLOCK_BITS: usize = 6;
pub(super) const BLOCK: usize = 1 << BLOCK_BITS;
/// A page has `2^PAGE_BITS` entries, so that one digit of it takes 16 KiB.
pub(super) const PAGE_BITS: usize = 12;
/// A group has at most `2^GROUP_BITS` pages, so that it fits in a last-level cache.
pub(super) const GROUP_BITS: u32 = 9;
/// A source is fetched this many blocks before it is added.
const BLOCKS_AHEAD: usize = 3;

pub(super) type EntryBlock = [u32; BLOCK];

/// What one row does to one digit of a page.
pub(super) struct Update<'a> {
    /// The row's columns within the page.
    pub(super) columns: u64,
    /// The pages that lack one of the row's other columns.
    pub(super) sources: &'a [&'a [EntryBlock]],
    /// A block is skipped unless its index has this many bits.
    pub(super) block_sizes: RangeInclusive<isize>,
}

/// Returns the bitwise or of the sums, which shows whether a digit overflowed.
pub(super) fn update(page: &mut [EntryBlock], update: &Update) -> u32 {
    widest!(v => update_with(v, page, update))
}

#[inline(always)]
fn update_with<V: Vector>(v: V, page: &mut [EntryBlock], update: &Update) -> u32 {
    let (columns, sources, mut bits) = (update.columns, update.sources, v.splat(0));
    let last = page.len() - 1;
    for place in 0..page.len() {
        let index = last - place;
        if !update.block_sizes.contains(&(index.count_ones() as isize)) {
            continue;
        }
        let block = &page[place];
        let mut sums = [v.splat(0); BLOCK / WIDTH];
        let sums = &mut sums[..BLOCK / V::WIDTH];
        add(v, sums, block);
        add_column::<V, 0>(v, sums, block, columns);
        add_column::<V, 1>(v, sums, block, columns);
        add_column::<V, 2>(v, sums, block, columns);
        add_column::<V, 3>(v, sums, block, columns);
        add_column::<V, 4>(v, sums, block, columns);
        add_column::<V, 5>(v, sums, block, columns);
        for bit in ones(index as u64 & columns >> BLOCK_BITS) {
            add(v, sums, &page[place ^ 1 << bit]);
        }
        for source in sources {
            if let Some(ahead) = source.get(place + BLOCKS_AHEAD) {
                v.prefetch(ahead);
            }
            add(v, sums, &source[place]);
        }
        for (at, &sum) in sums.iter().enumerate() {
            bits = v.or(bits, sum);
            v.write(sum, &mut page[place], at * V::WIDTH);
        }
    }
    cast_slice::<_, u32>(&[bits]).iter().fold(0, |all, lane| all | lane)
}

/// If `COLUMN` is among `columns`, adds to each entry whose set has it the one whose set lacks it.
#[inline(always)]
fn add_column<V: Vector, const COLUMN: usize>(
    v: V,
    sums: &mut [V::Lanes],
    block: &EntryBlock,
    columns: u64,
) {
    if columns >> COLUMN & 1 == 0 {
        return;
    }
    let bit = 1 << COLUMN;
    let lacking = v.without(v.indices(), v.splat(bit as u32));
    let is_lacking = v.is_zero(v.and(v.indices(), v.splat(bit as u32)));
    for (at, sum) in sums.iter_mut().enumerate() {
        let first = at * V::WIDTH;
        if bit < V::WIDTH {
            *sum = v.add(*sum, v.without(v.permute(v.read(block, first), lacking), is_lacking));
        } else if first & bit != 0 {
            *sum = v.add(*sum, v.read(block, first ^ bit));
        }
    }
}

#[inline(always)]
fn add<V: Vector>(v: V, sums: &mut [V::Lanes], block: &EntryBlock) {
    for (at, sum) in sums.iter_mut().enumerate() {
        *sum = v.add(*sum, v.read(block, at * V::WIDTH));
    }
}

/// Returns the bitwise or of the sums, which shows whether a digit overflowed.
pub(super) fn add_sheet(sums: &mut [u32], terms: &[u32]) -> u32 {
    widest!(_ => {
        let mut bits = 0;
        for (sum, &term) in sums.iter_mut().zip(terms) {
            *sum += term;
            bits |= *sum;
        }
        bits
    })
}

/// Moves what exceeds a digit to the next one. Returns the bitwise or of the higher digits.
pub(super) fn carry(lower: &mut [u32], higher: &mut [u32], digit_bits: u32) -> u32 {
    widest!(_ => {
        let (mut bits, shift) = (0, digit_bits);
        for (low, high) in lower.iter_mut().zip(higher) {
            let sum = *high + (*low >> shift);
            (*low, *high) = (*low & !(u32::MAX << shift), sum);
            bits |= sum;
        }
        bits
    })
}

/// Adds each block to the total for the number of bits in its index, lane by lane.
pub(super) fn add_by_size(totals: &mut [[u64; BLOCK]], page: &[EntryBlock]) {
    widest!(_ => for (place, block) in page.iter().enumerate() {
        let totals = &mut totals[(page.len() - 1 - place).count_ones() as usize];
        for lane in 0..BLOCK {
            totals[lane] += u64::from(block[lane]);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;
    use crate::base::vector::same_on_every_instruction_set;

    #[test]
    fn updates_are_the_same_on_every_instruction_set() {
        let mut rng = Rng::new(1);
        for _ in 0..40 {
            let mut block = |_| std::array::from_fn(|_| rng.below(1 << 28) as u32);
            let [page, source]: [Vec<EntryBlock>; 2] =
                [(); 2].map(|_| (0..16).map(&mut block).collect());
            let row = Update { columns: rng.bits(), sources: &[&source], block_sizes: 1..=4 };
            same_on_every_instruction_set(|| {
                let mut page = page.clone();
                (update(&mut page, &row), page)
            });
        }
    }
}
