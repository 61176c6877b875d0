//! Running independent jobs on the budget's threads.

use std::sync::OnceLock;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::Meter;
use crate::Stop;

/// More threads than this only cost memory.
const MOST_THREADS: usize = 1024;

/// Started at first use, since most cases are over before a thread would be up.
#[derive(Default)]
pub(super) struct Workers {
    wanted: usize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    pub(super) fn new(wanted: usize) -> Workers {
        Workers { wanted, pool: OnceLock::new() }
    }

    /// `None` for one thread, and where the system gives no more.
    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let threads = match self.wanted {
                0 => std::thread::available_parallelism().ok()?.get(),
                wanted => wanted.min(MOST_THREADS),
            };
            (threads > 1)
                .then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok())?
        };
        self.pool.get_or_init(start).as_ref()
    }
}

impl Meter {
    /// How many jobs can run at once. Asking starts the threads, so small work should not ask.
    pub(crate) fn threads(&self) -> usize {
        self.0.settings.workers.pool().map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `job` on every item and gives the results in the items' order, or a stop.
    pub(crate) fn map<I: Send, T: Send>(
        &self,
        items: Vec<I>,
        job: impl Fn(I) -> Result<T, Stop> + Send + Sync,
    ) -> Result<Vec<T>, Stop> {
        match (items.len() > 1).then(|| self.0.settings.workers.pool()).flatten() {
            Some(pool) => pool.install(|| items.into_par_iter().with_max_len(1).map(job).collect()),
            None => items.into_iter().map(job).collect(),
        }
    }
}
