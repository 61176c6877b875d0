//! Runs a complete search on all threads, with the same result on any number of them.
//!
//! Idea: the search is cut into disjoint subtrees. In a round, each does a fixed amount of counted
//! work, and the first in their order to find a placement wins. Between rounds, those that have
//! ended are replaced by splitting others near their roots. How many there are depends only on the
//! work so far and on their size, never on the threads.
//!
//! Searching in many places at once also keeps one early mistake from delaying a YES.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Stop;
use crate::base::budget::Meter;
use crate::puzzles::queens::model::Square;

/// The work of one subtree in one round.
const SLICE: u64 = 1_000_000;
/// A further subtree is split off for each so much work, so that a short search starts no thread.
const WORK_PER_SUBTREE: u64 = 3 * SLICE;
const MOST_SUBTREES: usize = 128;
/// There are fewer subtrees where they would take more than this together.
const MOST_BYTES: usize = 8 << 20;

pub(super) enum Outcome {
    Found(Vec<Square>),
    Exhausted,
    Paused,
}

/// A part of a depth-first search.
pub(super) trait Subtree: Send + Sized {
    /// Takes one step at least, and goes on until [`work`](Subtree::work) reaches `until`.
    fn run(&mut self, until: u64) -> Result<Outcome, Stop>;

    fn work(&self) -> u64;

    fn bytes(&self) -> usize;

    /// Gives away the untried branches that are nearest to the root, if there are any.
    fn split(&mut self, meter: &Meter) -> Result<Option<Self>, Stop>;
}

pub(super) struct Subtrees<S> {
    open: Vec<S>,
    most: usize,
    work: u64,
}

impl<S: Subtree> Subtrees<S> {
    pub(super) fn new(root: S) -> Subtrees<S> {
        let most = (MOST_BYTES / root.bytes().max(1)).clamp(1, MOST_SUBTREES);
        Subtrees { open: vec![root], most, work: 0 }
    }

    /// Searches on until the work of all runs together reaches `until`.
    pub(super) fn run(&mut self, until: u64, meter: &Meter) -> Result<Outcome, Stop> {
        while !self.open.is_empty() {
            if self.work >= until {
                return Ok(Outcome::Paused);
            }
            self.split_into(((self.work / WORK_PER_SUBTREE) as usize).min(self.most), meter)?;
            let slice = if self.open.len() == 1 { SLICE.min(until - self.work) } else { SLICE };
            if let Some(queens) = self.round(slice, meter)? {
                return Ok(Outcome::Found(queens));
            }
        }
        Ok(Outcome::Exhausted)
    }

    /// The oldest subtrees are split first, as they tend to be the largest.
    fn split_into(&mut self, wanted: usize, meter: &Meter) -> Result<(), Stop> {
        for index in 0..self.open.len() {
            if self.open.len() < wanted {
                let part = self.open[index].split(meter)?;
                self.open.extend(part);
            }
        }
        Ok(())
    }

    fn round(&mut self, slice: u64, meter: &Meter) -> Result<Option<Vec<Square>>, Stop> {
        let winner = AtomicUsize::new(usize::MAX);
        let run = |(index, subtree): (usize, &mut S)| {
            if winner.load(Relaxed) < index {
                return Ok((Outcome::Paused, 0));
            }
            let before = subtree.work();
            let outcome = subtree.run(before + slice)?;
            if matches!(outcome, Outcome::Found(_)) {
                winner.fetch_min(index, Relaxed);
            }
            Ok((outcome, subtree.work() - before))
        };
        let results = meter.map(self.open.iter_mut().enumerate().collect(), run)?;
        for (subtree, (outcome, work)) in std::mem::take(&mut self.open).into_iter().zip(results) {
            self.work += work;
            match outcome {
                Outcome::Found(queens) => return Ok(Some(queens)),
                Outcome::Exhausted => {}
                Outcome::Paused => self.open.push(subtree),
            }
        }
        Ok(None)
    }
}

/// Runs `root` in the shortest steps, and splits it at each.
#[cfg(test)]
pub(super) fn shredded(root: impl Subtree, meter: &Meter) -> Option<Vec<Square>> {
    let mut subtrees = Subtrees::new(root);
    while !subtrees.open.is_empty() {
        subtrees.split_into(8, meter).unwrap();
        if let Some(queens) = subtrees.round(0, meter).unwrap() {
            return Some(queens);
        }
    }
    None
}
