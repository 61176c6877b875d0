//! The totals that parts in series can make, each with a way to make it: subset sum on a bitset.
//!
//! Adding a part costs one shift of the set for each of its lengths.

use crate::Stop;
use crate::base::budget::{Meter, Table, Ticker};
use crate::base::grid::ones;

const WORD: usize = u64::BITS as usize;

/// An *extra* is a length less the least one. Each part has the extra 0, so a total extra that can
/// be made stays so when a part is added. It is enough to remember which part first made it.
pub(super) struct SubsetSums {
    /// The sum of the least lengths.
    base: usize,
    /// The greatest extra so far.
    top: usize,
    /// A bit for each total extra that can be made.
    extras: Table<u64>,
    /// For each of those, the part that first made it and that part's own extra.
    first_made_by: Table<[u32; 2]>,
}

impl SubsetSums {
    /// The one total of no parts. Totals above `most` may be forgotten.
    pub fn new(most: usize, meter: &Meter) -> Result<SubsetSums, Stop> {
        let words = most / WORD + 1;
        let mut extras = meter.table(words)?;
        extras[0] = 1;
        Ok(SubsetSums { base: 0, top: 0, extras, first_made_by: meter.table(words * WORD)? })
    }

    /// Adds a part with the given lengths, which ascend and are not empty.
    pub fn add(&mut self, part: usize, lengths: &[usize], ticker: &mut Ticker) -> Result<(), Stop> {
        let before = self.extras[..self.extras.len().min(self.top / WORD + 1)].to_vec();
        for extra in lengths[1..].iter().map(|length| length - lengths[0]) {
            ticker.tick(2 * before.len() as u64)?;
            let mut carry = 0;
            let targets = self.extras.iter_mut().enumerate().skip(extra / WORD);
            for ((index, target), &word) in targets.zip(before.iter().chain(&[0])) {
                let shifted = u128::from(word) << (extra % WORD) | carry;
                for bit in ones(shifted as u64 & !*target) {
                    self.first_made_by[index * WORD + bit] = [part as u32, extra as u32];
                }
                *target |= shifted as u64;
                carry = shifted >> WORD;
            }
        }
        self.base += lengths[0];
        self.top += lengths[lengths.len() - 1] - lengths[0];
        Ok(())
    }

    /// Ascending.
    pub fn totals(&self) -> impl Iterator<Item = usize> + '_ {
        let words = self.extras.iter().enumerate();
        words.flat_map(move |(index, &word)| {
            ones(word).map(move |bit| self.base + index * WORD + bit)
        })
    }

    /// The parts that must take more than their least length to make `total`, and by how much.
    pub fn extras_for(&self, total: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let mut left = total - self.base;
        std::iter::from_fn(move || {
            let [part, extra] = (left > 0).then(|| self.first_made_by[left].map(|n| n as usize))?;
            left -= extra;
            Some((part, extra))
        })
    }
}
