//! Cutting a range of blocks into jobs for the threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Stop;
use crate::base::budget::{Meter, NANOSECONDS_WORTH_THREADS};
use crate::engine::ShareIndex;

pub(crate) const NAME: &str = "glynn";

pub(super) const MOST_JOBS: u64 = 1024;
const JOB_NANOSECONDS: f64 = 1e6;

/// The number of jobs for `blocks` blocks that take `nanoseconds` in all.
pub(super) fn count(blocks: u64, nanoseconds: f64) -> u64 {
    if nanoseconds < NANOSECONDS_WORTH_THREADS {
        return 1;
    }
    ((nanoseconds / JOB_NANOSECONDS) as u64).min(blocks).clamp(1, MOST_JOBS)
}

/// The results of `job` on consecutive parts of `blocks`, which take `nanoseconds` in all.
///
/// The parts do not depend on the number of threads, and so neither does any rounding.
pub(super) fn run<T: Send>(
    blocks: Range<u64>,
    nanoseconds: f64,
    meter: &Meter,
    job: impl Fn(Range<u64>) -> Result<T, Stop> + Sync,
) -> Result<Vec<T>, Stop> {
    let length = blocks.end - blocks.start;
    let jobs = count(length, nanoseconds);
    if jobs == 1 {
        return Ok(vec![job(blocks)?]);
    }
    let done = AtomicU64::new(0);
    meter.map((0..jobs).collect(), |index| {
        meter.poll()?;
        let part = ShareIndex { index, of: jobs }.portion(length);
        let result = job(blocks.start + part.start..blocks.start + part.end)?;
        meter.progress(NAME, Some((done.fetch_add(1, Relaxed) + 1) as f64 / jobs as f64));
        Ok(result)
    })
}
