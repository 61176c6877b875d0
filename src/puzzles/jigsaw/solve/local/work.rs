//! The unit in which deciding and repairing count their work.

pub(crate) const NANOSECONDS_PER_WORK: u64 = 10;
