//! The running account of one question.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use web_time::Instant;

use super::observer::Observer;
use super::settings::{Budget, Settings};
use crate::{Stop, StopKind};

/// Work between two polls. A unit of work is roughly a nanosecond, so this is about 0.1 ms.
const WORK_PER_POLL: u64 = 100_000;

/// Clones share one account, so a meter can be kept by an iterator or lent to threads.
#[derive(Clone)]
pub(crate) struct Meter(pub(super) Arc<Account>);

pub(super) struct Account {
    pub(super) settings: Arc<Settings>,
    deadline: Option<Instant>,
    /// Looked up when it is first needed, and then fixed for this question.
    pub(super) default_memory_limit: OnceLock<u64>,
    pub(super) bytes: AtomicU64,
    pub(super) peak_bytes: AtomicU64,
}

impl Meter {
    pub(crate) fn start(budget: &Budget) -> Meter {
        let started = || budget.0.started.unwrap_or_else(Instant::now);
        let deadline = budget.0.time_limit.and_then(|limit| started().checked_add(limit));
        let (settings, (default_memory_limit, bytes, peak_bytes)) =
            (budget.0.clone(), Default::default());
        Meter(Arc::new(Account { settings, deadline, default_memory_limit, bytes, peak_bytes }))
    }

    /// A meter for the memory that is left, and for no time: it finishes a result after a stop.
    pub(crate) fn uninterruptible(&self) -> Meter {
        Meter::start(&Budget::new().threads(1).memory_limit(self.spare_bytes()))
    }

    #[cfg(test)]
    pub(crate) fn unlimited() -> Meter {
        Meter::start(&Budget::new().threads(1))
    }

    /// Fails once the work should end. It may read the clock, so inner loops use a [`Ticker`].
    pub(crate) fn poll(&self) -> Result<(), Stop> {
        let settings = &self.0.settings;
        if settings.canceller.is_cancelled() || self.observer().is_some_and(|o| !o.keep_going()) {
            return Err(Stop::new(StopKind::Cancelled, "the work was cancelled"));
        }
        match self.0.deadline.zip(settings.time_limit) {
            Some((deadline, limit)) if Instant::now() >= deadline => {
                let message = format!("the time limit of {} s ran out", limit.as_secs_f64());
                Err(Stop::new(StopKind::TimeLimit, message))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn ticker(&self) -> Ticker {
        Ticker { meter: self.clone(), work: 0, next_poll: WORK_PER_POLL }
    }

    /// Says what was done and why. `line` is only called if somebody asked.
    #[inline]
    pub(crate) fn explain(&self, line: impl FnOnce() -> String) {
        if let Some(observer) = self.observer().filter(|observer| observer.wants_explanations()) {
            observer.explain(&line());
        }
    }

    pub(crate) fn warn(&self, line: &str) {
        if let Some(observer) = self.observer() {
            observer.warn(line);
        }
    }

    pub(crate) fn report_verified(&self, routes: &str) {
        if let Some(observer) = self.observer() {
            observer.verified(routes);
        }
    }

    /// Names the current task, such as "permanent", with the fraction done if that is known.
    pub(crate) fn progress(&self, task: &'static str, fraction: Option<f64>) {
        if let Some(observer) = self.observer() {
            observer.progress(task, fraction);
        }
    }

    #[inline]
    fn observer(&self) -> Option<&dyn Observer> {
        self.0.settings.observer.as_deref()
    }

    /// The most bytes that were charged at one time.
    pub(crate) fn peak_bytes(&self) -> u64 {
        self.0.peak_bytes.load(Relaxed)
    }
}

/// Counts one thread's work and polls the meter now and then.
pub(crate) struct Ticker {
    meter: Meter,
    work: u64,
    next_poll: u64,
}

impl Ticker {
    /// Adds `work`, in units of roughly a nanosecond.
    #[inline]
    pub(crate) fn tick(&mut self, work: u64) -> Result<(), Stop> {
        self.work += work;
        if self.work < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.work + WORK_PER_POLL;
        self.meter.poll()
    }

    /// Collects `items` and polls on the way, as touching fresh memory takes long on a vast board.
    pub(crate) fn gather<T>(&mut self, items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Stop> {
        const STRETCH: usize = 1 << 14;
        let mut items = items.into_iter();
        let mut gathered = Vec::with_capacity(items.size_hint().1.unwrap_or(0));
        loop {
            let before = gathered.len();
            gathered.extend(items.by_ref().take(STRETCH));
            if gathered.len() - before < STRETCH {
                return Ok(gathered);
            }
            self.meter.poll()?;
        }
    }

    /// The work so far: the clock by which methods take turns, the same on every machine.
    #[inline]
    pub(crate) fn work(&self) -> u64 {
        self.work
    }
}
