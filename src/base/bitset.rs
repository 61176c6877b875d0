//! Sets of small numbers, laid out like a row of a [`BitGrid`](crate::base::grid::BitGrid).

use crate::base::grid::ones;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BitSet(Vec<u64>);

impl BitSet {
    /// None of the numbers below `count`.
    pub(crate) fn empty(count: usize) -> BitSet {
        BitSet(vec![0; count.div_ceil(64)])
    }

    /// All the numbers below `count`.
    pub(crate) fn full(count: usize) -> BitSet {
        let word = |start: usize| u64::MAX >> (start + 64).saturating_sub(count);
        BitSet((0..count).step_by(64).map(word).collect())
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub(crate) fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    #[inline]
    pub(crate) fn copy_from(&mut self, other: &BitSet) {
        match (&mut self.0[..], &other.0[..]) {
            ([word], [source]) => *word = *source,
            (words, source) => words.copy_from_slice(source),
        }
    }

    /// The first member from `start` on that is also in `among`.
    #[inline]
    pub(crate) fn first_among(&self, among: &[u64], start: usize) -> Option<usize> {
        let mut allowed = u64::MAX << (start % 64);
        if let ([word], [other], 0..64) = (&self.0[..], among, start) {
            return ones(word & other & allowed).next();
        }
        for (index, word) in self.0.iter().enumerate().skip(start / 64) {
            let common = word & among[index] & allowed;
            if common != 0 {
                return Some(index * 64 + common.trailing_zeros() as usize);
            }
            allowed = u64::MAX;
        }
        None
    }

    /// The member that is also in `among` and has `skipped` such members before it.
    #[inline]
    pub(crate) fn nth_among(&self, among: &[u64], mut skipped: usize) -> Option<usize> {
        for (index, (a, b)) in self.0.iter().zip(among).enumerate() {
            match skipped.checked_sub((a & b).count_ones() as usize) {
                Some(rest) => skipped = rest,
                None => return ones(a & b).nth(skipped).map(|bit| index * 64 + bit),
            }
        }
        None
    }

    /// The members that are also in `among`, ascending.
    #[inline]
    pub(crate) fn among<'a>(&'a self, among: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
        let common = self.0.iter().zip(among).map(|(a, b)| a & b).enumerate();
        common.flat_map(|(index, word)| ones(word).map(move |bit| index * 64 + bit))
    }

    /// The number of members that are also in `among`.
    #[inline]
    pub(crate) fn count_among(&self, among: &[u64]) -> usize {
        self.0.iter().zip(among).map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    /// Removes the members that are in `among` and passes them to `visit`.
    #[inline]
    pub(crate) fn take_among(&mut self, among: &[u64], mut visit: impl FnMut(usize)) {
        for (index, (word, other)) in self.0.iter_mut().zip(among).enumerate() {
            ones(*word & other).for_each(|bit| visit(index * 64 + bit));
            *word &= !other;
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.among(&self.0)
    }
}
