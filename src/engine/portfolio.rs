//! Searches whose cost cannot be foreseen take turns until one of them has the answer.
//!
//! Turns are measured in counted work, so the outcome is the same on every machine. They grow
//! geometrically, so the whole costs a bounded multiple of what the best search needs alone.

use super::method::Variant;
use super::planner::Planner;
use crate::Stop;

/// The lengths of a full turn, in the searches' own unit of work.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) first_turn: u64,
    pub(crate) longest_turn: u64,
    /// Each round's turn is this many percent of the one before.
    pub(crate) growth_percent: u64,
}

impl Schedule {
    pub(crate) fn doubling(first_turn: u64) -> Schedule {
        Schedule { first_turn, longest_turn: u64::MAX, growth_percent: 200 }
    }
}

/// A search in a portfolio.
pub(crate) struct Entry<S> {
    pub(crate) method: &'static str,
    /// Its turns are this many times shorter than a full one.
    pub(crate) divisor: u64,
    pub(crate) search: S,
}

/// What a search is told when its turn comes.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    /// How much it may do before it pauses.
    pub(crate) work: u64,
    /// No other search is left, or this one was forced: it must not wait or retire.
    pub(crate) is_alone: bool,
    /// [`Variant::Alternative`] if it gave the first count of a verification.
    pub(crate) variant: Variant,
}

/// How a turn ended.
pub(crate) enum Step<T> {
    Done(T),
    Paused,
    /// The search can do no more, and leaves the portfolio.
    Retired,
}

pub(crate) struct Portfolio<'a, S> {
    planner: &'a Planner,
    schedule: Schedule,
    entries: Vec<Entry<S>>,
    full_turn: u64,
}

impl<'a, S> Portfolio<'a, S> {
    /// If one of the entries is the forced method, it runs alone.
    pub(crate) fn new(
        planner: &'a Planner,
        schedule: Schedule,
        mut entries: Vec<Entry<S>>,
    ) -> Self {
        planner.keep_forced(&mut entries, |entry| entry.method);
        Portfolio { planner, schedule, entries, full_turn: schedule.first_turn }
    }

    /// Gives rounds of turns until a search is done.
    pub(crate) fn run<T>(
        &mut self,
        mut take_turn: impl FnMut(&mut S, Turn) -> Result<Step<T>, Stop>,
    ) -> Result<T, Stop> {
        loop {
            if let Some(result) = self.round(&mut take_turn)? {
                return Ok(result);
            }
        }
    }

    /// Gives each search one turn, in order, and lengthens the turns.
    pub(crate) fn round<T>(
        &mut self,
        mut take_turn: impl FnMut(&mut S, Turn) -> Result<Step<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        if self.entries.is_empty() {
            return Err(Stop::bug("every search gave up"));
        }
        let mut index = 0;
        while index < self.entries.len() {
            let is_alone = self.entries.len() == 1;
            let Entry { method, divisor, search } = &mut self.entries[index];
            let work = self.full_turn / if is_alone { 1 } else { *divisor };
            let is_repeat = self.planner.ran_in_first_count(method);
            let variant = if is_repeat { Variant::Alternative } else { Variant::Usual };
            match take_turn(search, Turn { work, is_alone, variant })? {
                Step::Done(result) => {
                    self.planner.explain(|| format!("settled by {method}"));
                    return Ok(Some(result));
                }
                Step::Paused => index += 1,
                Step::Retired => drop(self.entries.remove(index)),
            }
        }
        let Schedule { longest_turn, growth_percent, .. } = self.schedule;
        let grown = u128::from(self.full_turn) * u128::from(growth_percent) / 100;
        self.full_turn = grown.min(longest_turn.into()) as u64;
        Ok(None)
    }
}
