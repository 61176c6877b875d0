//! The set of lengths that a diagram's paths have, with a path for each.
//!
//! Idea: each place has one bit, set if its state can be completed by its length. Adding is uniting
//! runs of bits, and a path is read off by following set bits from the root. The cost is about a
//! word for each arc.

use super::completions::Completions;
use super::crossing::Run;
use super::values::{Layout, ValueKind};
use crate::Stop;
use crate::base::vector::Vector;

/// Bits move this many at a time, which fit in a word at any offset within a byte.
const BITS_PER_MOVE: usize = 56;

/// Whether there is a path of each length.
#[derive(Clone, Copy)]
pub(crate) struct LengthSets;

impl ValueKind for LengthSets {
    type Word = u8;
    type Format = ();
    const LAYOUT: Layout = Layout::PackedByLength;
    const FIRST_FORMAT: () = ();

    fn words((): (), values: usize) -> usize {
        <[u8]>::bytes_for(values)
    }

    fn set_one(words: &mut [u8], place: usize) {
        words.set_bit(place);
    }

    #[inline(always)]
    fn add(&self, _: impl Vector, (): (), sums: &mut [u8], terms: &[u8], run: Run) {
        sums.unite(run.sum, terms, run.term, run.count);
    }
}

impl Completions<LengthSets> {
    /// Ascending.
    pub(crate) fn lengths(&self) -> impl Iterator<Item = u32> {
        let places = self.diagram().root_lengths().enumerate();
        places.filter(|&(place, _)| self.root().words.bit(place)).map(|(_, length)| length)
    }

    /// The choices of the first path of a length in the set.
    pub(crate) fn first_path(&self, length: u32) -> Result<Vec<u8>, Stop> {
        Ok(self.descend([(length, ())], |(), set, place| set.words.bit(place))?.remove(0))
    }
}

/// Packed bits, padded so that a word can be read at any of them.
pub(crate) trait Bits {
    fn bytes_for(bits: usize) -> usize {
        bits / 8 + size_of::<u64>()
    }

    fn bit(&self, index: usize) -> bool;

    fn set_bit(&mut self, index: usize);

    /// Unites the `count` bits from `start` on with those of `source` from `from` on.
    fn unite(&mut self, start: usize, source: &Self, from: usize, count: usize);
}

impl Bits for [u8] {
    #[inline]
    fn bit(&self, index: usize) -> bool {
        self[index / 8] >> (index % 8) & 1 == 1
    }

    #[inline]
    fn set_bit(&mut self, index: usize) {
        self[index / 8] |= 1 << (index % 8);
    }

    #[inline(always)]
    fn unite(&mut self, start: usize, source: &[u8], from: usize, count: usize) {
        for done in (0..count).step_by(BITS_PER_MOVE) {
            let (to, from) = (start + done, from + done);
            let mask = (1 << BITS_PER_MOVE.min(count - done)) - 1;
            let moved = word(source, from / 8) >> (from % 8) & mask;
            let united = word(self, to / 8) | moved << (to % 8);
            self[to / 8..][..size_of::<u64>()].copy_from_slice(&united.to_le_bytes());
        }
    }
}

#[inline(always)]
fn word(bytes: &[u8], at: usize) -> u64 {
    u64::from_le(bytemuck::pod_read_unaligned(&bytes[at..at + size_of::<u64>()]))
}
