//! Which lengths have been found, and which are still open. The others are ruled out.

use std::ops::RangeInclusive;

use crate::base::bitset::BitSet;
use crate::engine::withhold_if_faulty;
use crate::puzzles::maze::check;
use crate::puzzles::maze::reduce::limits::LengthLimits;
use crate::{Cell, Maze, SolvableSizes, Stop};

pub(super) struct Ledger<'a> {
    maze: &'a Maze,
    found: BitSet,
    open: BitSet,
    /// No greater length is asked about.
    greatest: usize,
    /// The distance between neighbouring lengths.
    spacing: usize,
}

impl<'a> Ledger<'a> {
    /// Those of `lengths` that `limits` allow are open.
    pub fn new(maze: &'a Maze, lengths: RangeInclusive<usize>, limits: LengthLimits) -> Self {
        let (greatest, spacing) = (limits.bound.min(*lengths.end()), limits.modulus.max(1));
        let found = BitSet::empty(limits.bound + 1);
        let mut open = found.clone();
        if let Some(least) = limits.first_among(lengths) {
            (least..=greatest).step_by(spacing).for_each(|length| open.insert(length));
        }
        Ledger { maze, found, open, greatest, spacing }
    }

    pub fn greatest(&self) -> usize {
        self.greatest
    }

    pub fn is_settled(&self) -> bool {
        self.open().next().is_none()
    }

    pub fn is_open(&self, length: usize) -> bool {
        self.open.contains(length)
    }

    /// Ascending.
    pub fn open(&self) -> impl Iterator<Item = usize> + '_ {
        self.open.iter()
    }

    /// The ranges, ascending, in which every length that a path could have is open.
    pub fn open_runs(&self) -> impl Iterator<Item = RangeInclusive<usize>> + '_ {
        let mut open = self.open().peekable();
        std::iter::from_fn(move || {
            let first = open.next()?;
            let mut last = first;
            while let Some(next) = open.next_if_eq(&(last + self.spacing)) {
                last = next;
            }
            Some(first..=last)
        })
    }

    pub fn add_path(&mut self, path: &[Cell]) -> Result<(), Stop> {
        withhold_if_faulty(check::fault_of_any_length(self.maze, path))?;
        self.add(path.len() - 1);
        Ok(())
    }

    /// Adds the lengths that a route had in a series of flips. A fault in a flip would last, so it
    /// is enough to check the path at the `end`. Tells whether any of them was open.
    pub fn add_visited(
        &mut self,
        visited: &BitSet,
        end: impl FnOnce() -> Result<Vec<Cell>, Stop>,
    ) -> Result<bool, Stop> {
        if self.open.first_among(visited.words(), 0).is_none() {
            return Ok(false);
        }
        self.add_path(&end()?)?;
        self.open.take_among(visited.words(), |length| self.found.insert(length));
        Ok(true)
    }

    /// Notes the `path` that a run has, or else that it has none.
    pub fn settle_run(
        &mut self,
        run: RangeInclusive<usize>,
        path: Option<Vec<Cell>>,
    ) -> Result<(), Stop> {
        match path {
            Some(path) => self.add_path(&path),
            None => self.rule_out(|length| run.contains(&length)),
        }
    }

    /// Settles every length by the ascending list of those that have a path.
    pub fn settle_all(&mut self, lengths: &[usize]) -> Result<(), Stop> {
        lengths.iter().for_each(|&length| self.add(length));
        self.rule_out(|length| lengths.binary_search(&length).is_err())
    }

    pub fn rule_out(&mut self, has_no_path: impl Fn(usize) -> bool) -> Result<(), Stop> {
        if let Some(length) = self.found.iter().find(|&length| has_no_path(length)) {
            return Err(Stop::bug(format_args!("{length} steps were ruled out, but have a path")));
        }
        let closed: Vec<usize> = self.open().filter(|&length| has_no_path(length)).collect();
        closed.into_iter().for_each(|length| self.open.remove(length));
        Ok(())
    }

    pub fn into_sizes(self, ended: Result<(), Stop>) -> Result<SolvableSizes, Stop> {
        SolvableSizes::as_far_as_known(self.found.iter(), self.open(), ended)
    }

    fn add(&mut self, length: usize) {
        if length <= self.greatest && self.is_open(length) {
            self.open.remove(length);
            self.found.insert(length);
        }
    }
}
