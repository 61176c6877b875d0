//! The general sampler: exactly uniform solutions of anything that can be counted.
//!
//! Idea: draw a rank below the number of solutions, and walk down the tree of choices to the
//! solution of that rank, passing over each branch that holds only lower ranks.
//!
//! Sound because branches partition their parent's solutions, so ranks and solutions correspond one
//! to one. A sample costs at most one count for each branch beside its way down. The counts near the
//! root are the dearest and recur the most, so they are remembered.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use rustc_hash::FxHashMap;

use super::planner::Planner;
use super::solver::Stream;
use crate::Stop;
use crate::base::random::Rng;

const MEMORY_FOR_COUNTS: usize = 8 << 20;

/// A partial solution.
pub(crate) trait Branching: Clone + Send {
    type Solution: Send;
    type Choice;

    /// The ways to go on, which partition the solutions that extend this one. Empty once complete.
    fn choices(&self) -> Vec<Self::Choice>;

    fn take(&mut self, choice: &Self::Choice);

    /// The number of solutions that extend this one.
    fn count(&self, planner: &Planner) -> Result<UBig, Stop>;

    fn into_solution(self) -> Self::Solution;
}

pub(crate) struct Sampler<B: Branching> {
    root: B,
    total: UBig,
    /// The remembered top of the tree: (node, index of a choice) to the child and its count.
    known: FxHashMap<(usize, usize), (usize, UBig)>,
    known_bytes: usize,
    rng: Rng,
    planner: Planner,
    last: Option<B::Solution>,
}

impl<B: Branching> Sampler<B> {
    pub(crate) fn new(root: B, rng: Rng, planner: &Planner) -> Result<Sampler<B>, Stop> {
        let total = root.count(planner)?;
        Ok(Sampler {
            root,
            total,
            known: FxHashMap::default(),
            known_bytes: 0,
            rng,
            planner: planner.clone(),
            last: None,
        })
    }

    fn unrank(&mut self, mut rank: UBig) -> Result<B::Solution, Stop> {
        let (mut partial, mut node) = (self.root.clone(), Some(0));
        loop {
            self.planner.poll()?;
            let choices = partial.choices();
            if choices.is_empty() {
                return Ok(partial.into_solution());
            }
            for (index, choice) in choices.iter().enumerate() {
                let is_last = index + 1 == choices.len();
                let key = node.map(|node| (node, index));
                let (child, count) = match key.and_then(|key| self.known.get(&key)) {
                    Some((child, count)) => (Some(*child), count.clone()),
                    // The last branch holds every rank that is left, so it is never counted.
                    None if is_last => (self.remember(key, &UBig::ZERO), UBig::ZERO),
                    None => {
                        let mut branch = partial.clone();
                        branch.take(choice);
                        let count = branch.count(&self.planner)?;
                        (self.remember(key, &count), count)
                    }
                };
                if is_last || rank < count {
                    partial.take(choice);
                    node = child;
                    break;
                }
                rank -= count;
            }
        }
    }

    fn remember(&mut self, key: Option<(usize, usize)>, count: &UBig) -> Option<usize> {
        let key = key.filter(|_| self.known_bytes < MEMORY_FOR_COUNTS)?;
        self.known_bytes += size_of::<((usize, usize), (usize, UBig))>() + count.bit_len() / 8;
        let child = self.known.len() + 1;
        self.known.insert(key, (child, count.clone()));
        Some(child)
    }
}

impl<B: Branching> Stream<B::Solution> for Sampler<B> {
    fn advance(&mut self) -> Result<Option<&B::Solution>, Stop> {
        if self.total.is_zero() {
            return Ok(None);
        }
        let rank = self.rng.below_big(&self.total);
        self.last = Some(self.unrank(rank)?);
        Ok(self.last.as_ref())
    }
}
