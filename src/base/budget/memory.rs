//! Memory that is charged to a meter before it is taken, and refunded when it is dropped.
//!
//! Every allocation here is fallible, so running out ends in a [`Stop`] and never in an abort.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Pod;

use super::meter::Meter;
use super::system;
use crate::{Stop, StopKind};

/// Up to here the default limit is not looked up, which would dominate the time of a small case.
const ALWAYS_AFFORDABLE: u64 = 16 << 20;
const CACHE_LINE: usize = 64;

impl Meter {
    /// Whether `bytes` more would be within the limit. Floating point, as estimates can be vast.
    pub(crate) fn affords(&self, bytes: f64) -> bool {
        self.is_within_limit(self.0.bytes.load(Relaxed) as f64 + bytes)
    }

    fn is_within_limit(&self, needed: f64) -> bool {
        self.0.settings.memory_limit.is_none() && needed <= ALWAYS_AFFORDABLE as f64
            || needed <= self.memory_limit() as f64
    }

    /// The bytes that are charged now.
    pub(crate) fn held_bytes(&self) -> u64 {
        self.0.bytes.load(Relaxed)
    }

    /// The bytes that may still be charged.
    pub(crate) fn spare_bytes(&self) -> u64 {
        self.memory_limit().saturating_sub(self.0.bytes.load(Relaxed))
    }

    fn memory_limit(&self) -> u64 {
        let default = || *self.0.default_memory_limit.get_or_init(system::default_memory_limit);
        self.0.settings.memory_limit.unwrap_or_else(default)
    }

    /// The stop for work that needs `bytes` more than it can have.
    pub(crate) fn out_of_memory(&self, bytes: f64) -> Stop {
        let needed = show_bytes(self.0.bytes.load(Relaxed) as f64 + bytes);
        let limit = show_bytes(self.memory_limit() as f64);
        let reads_alike = needed.replace(".0 ", " ") == limit.replace(".0 ", " ");
        let amount = if reads_alike { "more".to_owned() } else { format!("{needed} or more") };
        let message = format!("the memory limit of {limit} is too low: this needs {amount}");
        Stop::new(StopKind::MemoryLimit, message)
    }

    /// Accounts for memory that the caller allocates itself, until the charge is dropped.
    pub(crate) fn charge(&self, bytes: usize) -> Result<Charge, Stop> {
        let mut charge = Charge { meter: self.clone(), bytes: 0 };
        charge.resize(bytes)?;
        Ok(charge)
    }

    /// A table of `length` zeros.
    pub(crate) fn table<T: Pod>(&self, length: usize) -> Result<Table<T>, Stop> {
        let charge = self.charge(length.saturating_mul(size_of::<T>()))?;
        let storage = Storage::zeroed(length).ok_or_else(|| refused(charge.bytes))?;
        Ok(Table { storage, _charge: charge })
    }

    /// A table whose [`aligned`](Table::aligned) part has at least `length` zeros.
    pub(crate) fn padded_table<T: Pod>(&self, length: usize) -> Result<Table<T>, Stop> {
        self.table(length.saturating_add(CACHE_LINE))
    }

    /// An empty list that can grow.
    pub(crate) fn buffer<T>(&self) -> Buffer<T> {
        Buffer { items: Vec::new(), charge: Charge { meter: self.clone(), bytes: 0 } }
    }
}

fn refused(bytes: usize) -> Stop {
    let message = format!("the system refused {} of memory", show_bytes(bytes as f64));
    Stop::new(StopKind::MemoryLimit, message)
}

pub(crate) fn show_bytes(bytes: f64) -> String {
    let mut amount = bytes;
    for unit in ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"] {
        if amount < 1024.0 {
            let decimals = usize::from(amount < 10.0 && amount.fract() != 0.0);
            return format!("{amount:.decimals$} {unit}");
        }
        amount /= 1024.0;
    }
    format!("{:.0e} bytes", bytes.min(f64::MAX))
}

/// Reads a size such as `500M`, `1.5 GiB` or `4096`. Units are powers of 1024.
pub fn parse_bytes(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let is_spelled = |prefix: &&str| matches!(unit.strip_prefix(prefix), Some("" | "B" | "IB"));
    let power = ["", "K", "M", "G", "T"].iter().position(is_spelled)?;
    let number: f64 = number.trim().parse().ok().filter(|&number| number >= 0.0)?;
    Some((number * (1u64 << (10 * power)) as f64) as u64)
}

/// A claim on the memory limit.
#[must_use = "the claim ends when it is dropped"]
pub(crate) struct Charge {
    meter: Meter,
    bytes: usize,
}

impl Charge {
    /// Changes the claim to `bytes`, or fails and leaves it as it was.
    pub(crate) fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let account = &self.meter.0;
        if bytes > self.bytes {
            let more = (bytes - self.bytes) as u64;
            // One step, or two threads could each be granted the same spare bytes.
            let grant = |held: u64| {
                held.checked_add(more).filter(|&total| self.meter.is_within_limit(total as f64))
            };
            let Ok(held) = account.bytes.fetch_update(Relaxed, Relaxed, grant) else {
                return Err(self.meter.out_of_memory(more as f64));
            };
            account.peak_bytes.fetch_max(held + more, Relaxed);
        } else {
            account.bytes.fetch_sub((self.bytes - bytes) as u64, Relaxed);
        }
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.meter.0.bytes.fetch_sub(self.bytes as u64, Relaxed);
    }
}

/// A charged slice of fixed length. Deref it once, outside inner loops.
pub(crate) struct Table<T: Pod> {
    storage: Storage<T>,
    _charge: Charge,
}

enum Storage<T> {
    Heap(Vec<T>),
    /// Huge pages make a large table several times cheaper to touch first and to probe at random.
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut),
}

impl<T: Pod> Storage<T> {
    fn zeroed(length: usize) -> Option<Storage<T>> {
        #[cfg(target_os = "linux")]
        {
            const HUGE_PAGE: usize = 2 << 20;
            let bytes = length.checked_mul(size_of::<T>())?;
            if bytes >= HUGE_PAGE {
                let map = memmap2::MmapMut::map_anon(bytes).ok()?;
                let _only_a_hint = map.advise(memmap2::Advice::HugePage);
                return Some(Storage::Mapped(map));
            }
        }
        bytemuck::try_zeroed_vec(length).ok().map(Storage::Heap)
    }
}

impl<T: Pod> Table<T> {
    /// The part that starts at a cache line.
    pub(crate) fn aligned(&mut self) -> &mut [T] {
        let start = self.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
        &mut self[start..]
    }
}

impl<T: Pod> Deref for Table<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.storage {
            Storage::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Storage::Mapped(map) => bytemuck::cast_slice(map),
        }
    }
}

impl<T: Pod> DerefMut for Table<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.storage {
            Storage::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Storage::Mapped(map) => bytemuck::cast_slice_mut(map),
        }
    }
}

/// A charged `Vec`, whose growth can fail.
pub(crate) struct Buffer<T> {
    items: Vec<T>,
    charge: Charge,
}

impl<T> Buffer<T> {
    /// Makes room for `more` items.
    #[inline]
    pub(crate) fn reserve(&mut self, more: usize) -> Result<(), Stop> {
        if more <= self.items.capacity() - self.items.len() { Ok(()) } else { self.grow(more) }
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), Stop> {
        let length = self.items.len();
        let capacity = length.saturating_add(more).max(length + length / 2).max(16);
        let bytes = capacity.saturating_mul(size_of::<T>());
        self.charge.resize(bytes)?;
        self.items.try_reserve_exact(capacity - length).map_err(|_| refused(bytes))
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) -> Result<(), Stop> {
        self.reserve(1)?;
        self.items.push(item);
        Ok(())
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    #[inline]
    pub(crate) fn truncate(&mut self, length: usize) {
        self.items.truncate(length);
    }

    pub(crate) fn clear(&mut self) {
        self.items.clear();
    }
}

impl<T: Clone> Buffer<T> {
    #[inline]
    pub(crate) fn resize(&mut self, length: usize, fill: T) -> Result<(), Stop> {
        self.reserve(length.saturating_sub(self.items.len()))?;
        self.items.resize(length, fill);
        Ok(())
    }

    #[inline]
    pub(crate) fn extend_from_slice(&mut self, items: &[T]) -> Result<(), Stop> {
        self.reserve(items.len())?;
        self.items.extend_from_slice(items);
        Ok(())
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
