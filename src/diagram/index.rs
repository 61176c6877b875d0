//! Numbers for the states of one layer, in the order in which they are first seen.

use crate::Stop;
use crate::base::budget::{Buffer, Meter, Ticker};

/// A sparse table costs little memory beside the states, and spares mispredicted probes.
const BUCKETS_PER_STATE: usize = 4;
const VACANT: u32 = u32::MAX;

/// An open-addressing table of indices into the list of states.
pub(crate) struct StateIndex {
    states: Buffer<u128>,
    /// The length is a power of two.
    buckets: Buffer<u32>,
    count: usize,
}

impl StateIndex {
    pub(crate) fn new(meter: &Meter) -> StateIndex {
        StateIndex { states: meter.buffer(), buckets: meter.buffer(), count: 0 }
    }

    /// Forgets every state, and makes room for `expected` new ones.
    pub(crate) fn reset(&mut self, expected: usize) -> Result<(), Stop> {
        self.count = 0;
        self.make_room(expected + 1)
    }

    /// Makes room for `more` states.
    #[inline]
    pub(crate) fn reserve(&mut self, more: usize, ticker: &mut Ticker) -> Result<(), Stop> {
        if self.count + more <= self.capacity() { Ok(()) } else { self.grow(more, ticker) }
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.states.len().min(self.buckets.len() / 2)
    }

    fn make_room(&mut self, states: usize) -> Result<(), Stop> {
        let buckets = states.saturating_mul(BUCKETS_PER_STATE).checked_next_power_of_two();
        let buckets = buckets.unwrap_or(usize::MAX);
        self.buckets.clear();
        self.buckets.resize(buckets, VACANT)?;
        self.states.resize(self.states.len().max(2 * states), 0)
    }

    #[cold]
    fn grow(&mut self, more: usize, ticker: &mut Ticker) -> Result<(), Stop> {
        const WORK_PER_STATE: u64 = 5;
        self.make_room(self.count + more)?;
        for index in 0..std::mem::take(&mut self.count) {
            ticker.tick(WORK_PER_STATE)?;
            self.number(self.states[index]);
        }
        Ok(())
    }

    /// The number of `state`, which is added if it is new. There must be room for it.
    #[inline]
    pub(crate) fn number(&mut self, state: u128) -> u32 {
        const MULTIPLIERS: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xD6E8_FEB8_6659_FD93];
        let folded = state as u64 ^ ((state >> 64) as u64).wrapping_mul(MULTIPLIERS[1]);
        let hash = (folded ^ folded >> 29).wrapping_mul(MULTIPLIERS[0]);
        let mask = self.buckets.len() - 1;
        let mut bucket = (hash >> mask.leading_zeros() >> (u64::BITS - usize::BITS)) as usize;
        loop {
            match self.buckets[bucket] {
                VACANT => break,
                index if self.states[index as usize] == state => return index,
                _ => bucket = (bucket + 1) & mask,
            }
        }
        self.buckets[bucket] = self.count as u32;
        self.states[self.count] = state;
        self.count += 1;
        self.buckets[bucket]
    }

    #[inline]
    pub(crate) fn states(&self) -> &[u128] {
        &self.states[..self.count]
    }
}
