//! Running independent jobs on the budget's threads.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::meter::Meter;
use crate::Stop;

/// Shorter work is not worth starting threads for.
pub(crate) const NANOSECONDS_WORTH_THREADS: f64 = 3e6;
const POLL_WHILE_WAITING: Duration = Duration::from_millis(20);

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
        self.map_dynamically(items, &job)
    }

    /// Jobs are large, so a dynamic call costs nothing, and each job is compiled once.
    fn map_dynamically<I: Send, T: Send>(
        &self,
        items: Vec<I>,
        job: &(dyn Fn(I) -> Result<T, Stop> + Sync),
    ) -> Result<Vec<T>, Stop> {
        let Some(pool) = (items.len() > 1).then(|| self.0.settings.workers.pool()).flatten() else {
            return items.into_iter().map(job).collect();
        };
        let slots = Vec::from_iter(items.into_iter().map(|item| Mutex::new((Some(item), None))));
        self.for_each_index(pool, slots.len(), &|index| {
            let (item, result) = &mut *slots[index].lock().unwrap_or_else(PoisonError::into_inner);
            *result = item.take().map(job).transpose()?;
            Ok(())
        })?;
        Ok(slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect())
    }

    /// Not generic, so that rayon's scheduler is compiled once and not for each job.
    fn for_each_index(
        &self,
        pool: &ThreadPool,
        count: usize,
        job: &(dyn Fn(usize) -> Result<(), Stop> + Sync),
    ) -> Result<(), Stop> {
        let run = || (0..count).into_par_iter().with_max_len(1).try_for_each(job);
        if pool.current_thread_index().is_some() {
            return run();
        }
        // The calling thread goes on polling, since Python shows Ctrl-C to no other thread.
        let (sender, receiver) = mpsc::channel();
        let results = pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(run())));
            loop {
                match receiver.recv_timeout(POLL_WHILE_WAITING) {
                    Err(RecvTimeoutError::Timeout) => drop(self.poll()),
                    ended => return ended,
                }
            }
        });
        results.expect("the scope passes on a job's panic")
    }
}
