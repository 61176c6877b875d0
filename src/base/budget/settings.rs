//! The user's settings.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use super::observer::{Callback, Observer, Progress};
use super::workers::Workers;

/// The limits within which questions are answered. One budget can serve any number of questions.
///
/// The default has no time limit, a safe share of the free memory, and every core. Limits and
/// threads never change an answer: they only decide whether it arrives.
///
/// ```
/// use std::time::Duration;
///
/// let budget = gridwit::Budget::new()
///     .time_limit(Duration::from_secs(10))
///     .memory_limit(500 << 20)
///     .threads(1);
/// ```
#[derive(Clone, Default)]
pub struct Budget(pub(super) Arc<Settings>);

#[derive(Clone, Default)]
pub(super) struct Settings {
    pub(super) time_limit: Option<Duration>,
    /// When the time limit began to run, if not at the start of each question.
    pub(super) started: Option<Instant>,
    pub(super) memory_limit: Option<u64>,
    pub(super) workers: Arc<Workers>,
    pub(super) canceller: Canceller,
    pub(super) observer: Option<Arc<dyn Observer>>,
    method: Option<Arc<str>>,
    verifies: bool,
}

impl Budget {
    /// The default budget.
    pub fn new() -> Budget {
        Budget::default()
    }

    /// Limits the time for each question. For an iterator it runs from the iterator's creation.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Budget {
        self.changed(|settings| settings.time_limit = Some(limit))
    }

    /// Limits the bytes that the tables of one question may take.
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Budget {
        self.changed(|settings| settings.memory_limit = Some(bytes))
    }

    /// Sets the number of threads; 0 means one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Budget {
        self.changed(|settings| settings.workers = Arc::new(Workers::new(threads)))
    }

    /// Makes every count run twice, by another route the second time, within one time limit. If the
    /// two differ, the result is a [`StopKind::Bug`](crate::StopKind::Bug) and not a count.
    ///
    /// ```
    /// use gridwit::{Budget, Progress, Puzzle, Rooks};
    ///
    /// let budget = Budget::new().verifying().on_progress(|progress| {
    ///     if let Progress::Verified(routes) = progress {
    ///         println!("{routes}");
    ///     }
    /// });
    /// assert_eq!(Rooks::new(["##.", ".##", "#.#"], 3)?.count(&budget)?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn verifying(self) -> Budget {
        self.changed(|settings| settings.verifies = true)
    }

    /// Calls `watch` as work goes on, perhaps very often and from any worker thread.
    #[must_use]
    pub fn on_progress(self, watch: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Budget {
        with_observer(self, Arc::new(Callback(watch)))
    }

    pub(crate) fn forced_method(&self) -> Option<Arc<str>> {
        self.0.method.clone()
    }

    pub(crate) fn verifies(&self) -> bool {
        self.0.verifies
    }

    /// A handle by which another thread can stop all work under this budget and its clones.
    pub fn canceller(&self) -> Canceller {
        self.0.canceller.clone()
    }

    fn changed(mut self, change: impl FnOnce(&mut Settings)) -> Budget {
        change(Arc::make_mut(&mut self.0));
        self
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time_limit", &self.0.time_limit)
            .field("memory_limit", &self.0.memory_limit)
            .finish_non_exhaustive()
    }
}

/// Stops the work under a [`Budget`].
#[derive(Clone, Debug, Default)]
pub struct Canceller(Arc<AtomicBool>);

impl Canceller {
    /// Ends running work, and any later work that is not instant, with
    /// [`StopKind::Cancelled`](crate::StopKind::Cancelled).
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Reports the work under a budget to `observer`.
pub fn with_observer(budget: Budget, observer: Arc<dyn Observer>) -> Budget {
    budget.changed(|settings| settings.observer = Some(observer))
}

/// Forces the named method.
pub fn with_method(budget: Budget, name: &str) -> Budget {
    budget.changed(|settings| settings.method = Some(name.into()))
}

/// The same budget with no method forced, for a question of another verb on the side.
pub fn with_free_choice(budget: &Budget) -> Budget {
    budget.clone().changed(|settings| settings.method = None)
}

/// Starts the time limit now, so that several questions about one case share it.
pub fn with_clock_running(budget: &Budget) -> Budget {
    match budget.0.time_limit {
        Some(_) => budget.clone().changed(|settings| settings.started = Some(Instant::now())),
        None => budget.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::budget::{Meter, parse_bytes};

    #[test]
    fn a_running_clock_is_shared_by_later_questions() {
        let limit = Duration::from_millis(1);
        let budget = with_clock_running(&Budget::new().time_limit(limit));
        std::thread::sleep(limit);
        assert!(Meter::start(&budget).poll().is_err());
    }

    #[test]
    fn sizes_are_read_in_powers_of_1024() {
        let sizes = ["4096", "2k", "500M", "1.5 GiB", "3MB", "-1", "G", "5 bytes"].map(parse_bytes);
        let expected = [4096, 2 << 10, 500 << 20, 3 << 29, 3 << 20].map(Some);
        assert_eq!((&sizes[..5], &sizes[5..]), (&expected[..], &[None; 3][..]));
    }
}
