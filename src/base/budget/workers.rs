//! A budget's pool of threads.

use std::sync::OnceLock;

use rayon::ThreadPool;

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
    pub(super) fn pool(&self) -> Option<&ThreadPool> {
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
