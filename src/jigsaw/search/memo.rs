//! A charged hash table from states to what is known about them.

use std::hash::BuildHasher;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::Key;
use crate::Stop;
use crate::budget::{Charge, Meter};

/// The least capacity that a shard grows to.
const FIRST_CAPACITY: usize = 56;

/// With many shards, no one growth takes long or doubles the memory.
pub(super) struct Memo<V, const SHARDS: usize> {
    shards: [HashMap<Key, V, FxBuildHasher>; SHARDS],
    entries: usize,
    bytes: usize,
    charge: Charge,
    meter: Meter,
}

impl<V: Copy, const SHARDS: usize> Memo<V, SHARDS> {
    pub(super) fn new(meter: &Meter) -> Result<Self, Stop> {
        let shards = std::array::from_fn(|_| HashMap::default());
        Ok(Memo { shards, entries: 0, bytes: 0, charge: meter.charge(0)?, meter: meter.clone() })
    }

    pub(super) fn len(&self) -> usize {
        self.entries
    }

    #[inline]
    fn shard(key: &Key) -> usize {
        // The table itself takes the lowest and the highest bits, so these are hashed once more.
        FxBuildHasher.hash_one(FxBuildHasher.hash_one(key)) as usize % SHARDS
    }

    #[inline]
    pub(super) fn get(&self, key: &Key) -> Option<V> {
        self.shards[Self::shard(key)].get(key).copied()
    }

    /// `key` is new.
    #[inline]
    pub(super) fn insert(&mut self, key: Key, value: V) -> Result<(), Stop> {
        let shard = Self::shard(&key);
        if self.shards[shard].len() == self.shards[shard].capacity() {
            self.grow(shard)?;
        }
        self.shards[shard].insert(key, value);
        self.entries += 1;
        Ok(())
    }

    #[cold]
    fn grow(&mut self, shard: usize) -> Result<(), Stop> {
        let shard = &mut self.shards[shard];
        let old_bytes = shard.allocation_size();
        self.charge.resize(self.bytes.saturating_add(2 * old_bytes))?;
        let refused = |_| self.meter.out_of_memory(2.0 * old_bytes as f64);
        shard.try_reserve(shard.len().max(FIRST_CAPACITY)).map_err(refused)?;
        self.bytes += shard.allocation_size() - old_bytes;
        self.charge.resize(self.bytes)
    }

    pub(super) fn clear(&mut self) {
        self.shards.iter_mut().for_each(HashMap::clear);
        self.entries = 0;
    }
}
