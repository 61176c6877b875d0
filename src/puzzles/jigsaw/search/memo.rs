//! A charged hash table from states to what is known about them.

use hashbrown::HashTable;

use super::tree::StateKey;
use crate::Stop;
use crate::base::budget::{Charge, Meter};

/// The least capacity that a shard grows to.
const FIRST_CAPACITY: usize = 56;

/// With many shards, no one growth takes long or doubles the memory.
pub(super) struct Memo<V, const SHARDS: usize> {
    shards: [HashTable<(StateKey, V)>; SHARDS],
    entries: usize,
    bytes: usize,
    charge: Charge,
    meter: Meter,
}

/// Folds the halves of a wide product together, twice.
#[inline]
fn hash([first, second, third]: StateKey) -> u64 {
    const ODD: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd1b5_4a32_d192_ed03];
    let fold = |word: u64| {
        let product = u128::from(word) * u128::from(ODD[0]);
        product as u64 ^ (product >> 64) as u64
    };
    fold(fold(first ^ third.wrapping_mul(ODD[1])) ^ second)
}

impl<V: Copy, const SHARDS: usize> Memo<V, SHARDS> {
    pub(super) fn new(meter: &Meter) -> Result<Self, Stop> {
        let shards = [const { HashTable::new() }; SHARDS];
        Ok(Memo { shards, entries: 0, bytes: 0, charge: meter.charge(0)?, meter: meter.clone() })
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.entries
    }

    /// Chosen by bits of the hash that the tables do not use.
    #[inline]
    fn shard(hash: u64) -> usize {
        (hash >> 40) as usize % SHARDS
    }

    #[inline]
    pub(super) fn get(&self, key: StateKey) -> Option<V> {
        let hash = hash(key);
        self.shards[Self::shard(hash)].find(hash, |entry| entry.0 == key).map(|entry| entry.1)
    }

    /// `key` must not be in the table yet.
    #[inline]
    pub(super) fn insert(&mut self, key: StateKey, value: V) -> Result<(), Stop> {
        let shard = Self::shard(hash(key));
        if self.shards[shard].len() == self.shards[shard].capacity() {
            self.grow(shard)?;
        }
        self.shards[shard].insert_unique(hash(key), (key, value), |entry| hash(entry.0));
        self.entries += 1;
        Ok(())
    }

    #[cold]
    fn grow(&mut self, shard: usize) -> Result<(), Stop> {
        let shard = &mut self.shards[shard];
        let old_bytes = shard.allocation_size();
        self.charge.resize(self.bytes.saturating_add(2 * old_bytes))?;
        let refused = |_| self.meter.out_of_memory(2.0 * old_bytes as f64);
        shard
            .try_reserve(shard.len().max(FIRST_CAPACITY), |entry| hash(entry.0))
            .map_err(refused)?;
        self.bytes += shard.allocation_size() - old_bytes;
        self.charge.resize(self.bytes)
    }

    pub(super) fn clear(&mut self) {
        self.shards.iter_mut().for_each(HashTable::clear);
        self.entries = 0;
    }
}
