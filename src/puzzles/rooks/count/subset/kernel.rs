//! The inner loops of the subset method.
//!
//! An entry's index is its set of columns. The lowest bits choose a lane of a block, which is held
//! in registers; the next ones choose a block of a page; the rest choose the page. A page stores
//! its blocks from the highest index down, so that updates run forwards, as prefetchers expect.

use std::ops::RangeInclusive;

use bytemuck::cast;

use crate::base::grid::ones;
use crate::base::vector::{Vector, WIDTH, by_lane, vectorised};

pub(super) const BLOCK_BITS: usize = 6;
pub(super) const BLOCK: usize = 1 << BLOCK_BITS;
const VECTORS: usize = BLOCK / WIDTH;
/// A page has `2^PAGE_BITS` entries, so that one digit of it takes 16 KiB.
pub(super) const PAGE_BITS: usize = 12;
/// A group has at most `2^GROUP_BITS` pages, so that it fits in a last-level cache.
pub(super) const GROUP_BITS: u32 = 9;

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
    vectorised!(v => update_with(v, page, update))
}

#[inline(always)]
fn update_with<V: Vector>(v: V, page: &mut [EntryBlock], update: &Update) -> u32 {
    let (columns, sources, mut bits) = (update.columns, update.sources, v.splat(0));
    let has = |column: usize| columns >> column & 1 == 1;
    let last = page.len() - 1;
    for place in 0..page.len() {
        let index = last - place;
        if !update.block_sizes.contains(&(index.count_ones() as isize)) {
            continue;
        }
        let block = &page[place];
        let mut sums: [V::Lanes; VECTORS] = cast(*block);
        if has(0) {
            add_lanes::<V, 1>(v, &mut sums, block);
        }
        if has(1) {
            add_lanes::<V, 2>(v, &mut sums, block);
        }
        if has(2) {
            add_lanes::<V, 4>(v, &mut sums, block);
        }
        if has(3) {
            add::<V, 1>(v, &mut sums, block);
        }
        if has(4) {
            add::<V, 2>(v, &mut sums, block);
        }
        if has(5) {
            add::<V, 4>(v, &mut sums, block);
        }
        for bit in ones(index as u64 & columns >> BLOCK_BITS) {
            add::<V, 0>(v, &mut sums, &page[place ^ 1 << bit]);
        }
        for source in sources {
            add::<V, 0>(v, &mut sums, &source[place]);
        }
        for (at, &sum) in sums.iter().enumerate() {
            bits = v.or(bits, sum);
            v.write(sum, &mut page[place], at * WIDTH);
        }
    }
    cast::<_, [u32; WIDTH]>(bits).iter().fold(0, |all, lane| all | lane)
}

/// Adds to each lane whose index has `BIT` the lane of `block` whose index lacks it.
#[inline(always)]
fn add_lanes<V: Vector, const BIT: u32>(v: V, sums: &mut [V::Lanes; VECTORS], block: &EntryBlock) {
    let giving = cast(by_lane::<u32, WIDTH>(|lane| lane as u32 ^ BIT));
    let gaining = cast(by_lane::<u32, WIDTH>(|lane| (lane as u32 / BIT % 2).wrapping_neg()));
    for (at, sum) in sums.iter_mut().enumerate() {
        *sum = v.add(*sum, v.and(v.pack(v.read(block, at * WIDTH), giving), gaining));
    }
}

/// Adds to each vector whose index has `BIT` the vector of `block` whose index lacks it.
#[inline(always)]
fn add<V: Vector, const BIT: usize>(v: V, sums: &mut [V::Lanes; VECTORS], block: &EntryBlock) {
    for (at, sum) in sums.iter_mut().enumerate() {
        if at & BIT == BIT {
            *sum = v.add(*sum, v.read(block, (at ^ BIT) * WIDTH));
        }
    }
}

/// Returns the bitwise or of the sums, which shows whether a digit overflowed.
pub(super) fn add_sheet(sums: &mut [u32], terms: &[u32]) -> u32 {
    vectorised!(_ => {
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
    vectorised!(_ => {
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
    vectorised!(_ => for (place, block) in page.iter().enumerate() {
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
    use crate::base::vector::Portable;

    #[test]
    fn the_portable_twin_agrees() {
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let mut block = |_| std::array::from_fn(|_| rng.below(1 << 28) as u32);
            let [mut page, source]: [Vec<EntryBlock>; 2] =
                [(); 2].map(|_| (0..16).map(&mut block).collect());
            let mut twin = page.clone();
            let row = Update { columns: rng.bits(), sources: &[&source], block_sizes: 1..=4 };
            assert_eq!(update(&mut page, &row), update_with(Portable, &mut twin, &row));
            assert_eq!(page, twin);
        }
    }
}
