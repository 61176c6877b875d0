//! The shortest and the longest path, whatever T is.

use super::chain_search::ChainSearch;
use super::methods::{self, LONGEST_PATH_METHODS};
use crate::engine::{Planner, Verb, ask, withhold_if_faulty};
use crate::puzzles::maze::proof::Proof;
use crate::puzzles::maze::reduce::limits::BoundedChain;
use crate::puzzles::maze::reduce::trim;
use crate::puzzles::maze::{Maze, check};
use crate::{Answer, Budget, Cell, Stop, StopKind};

/// The best path that [`Maze::shortest`] or [`Maze::longest`] found, and how good it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extreme {
    path: Vec<Cell>,
    bound: usize,
    stop: Option<Stop>,
}

impl Extreme {
    /// The cells from `S` to `D`. The path has passed the checker.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// The length of the path.
    pub fn steps(&self) -> usize {
        self.path.len() - 1
    }

    /// The number of steps that provably no path betters.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// Whether the path meets the bound, so that none is better.
    pub fn is_proved(&self) -> bool {
        self.steps() == self.bound
    }

    /// What ended the search before the path was proved best.
    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }
}

impl Maze {
    /// A shortest path, whatever T is, or the reason why there is no path at all.
    pub fn shortest(&self, budget: &Budget) -> Result<Answer<Extreme>, Stop> {
        self.extreme(budget, |bounded, _| {
            let path = bounded.shortest_path();
            Ok(Extreme { bound: path.len() - 1, path, stop: None })
        })
    }

    /// A longest path, whatever T is, or the reason why there is no path at all.
    ///
    /// Proving a path longest can take very long on a large maze. If a limit ends the search once
    /// a path is known, the result is the best path so far, with its [bound](Extreme::bound) and
    /// the [stop](Extreme::stop).
    ///
    /// ```
    /// use gridwit::{Budget, Maze};
    ///
    /// let answer = Maze::new(["S..", "...", "..D"], 0)?.longest(&Budget::new())?;
    /// let longest = answer.solution().expect("the door can be reached");
    /// assert_eq!((longest.steps(), longest.is_proved()), (8, true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn longest(&self, budget: &Budget) -> Result<Answer<Extreme>, Stop> {
        self.extreme(budget, |bounded, planner| longest(self, bounded, planner))
    }

    fn extreme(
        &self,
        budget: &Budget,
        search: impl FnOnce(&BoundedChain, &Planner) -> Result<Extreme, Stop>,
    ) -> Result<Answer<Extreme>, Stop> {
        ask(self, Verb::Solve, budget, |planner| {
            let chain = trim::split(&self.floor, self.start, self.door, planner)?;
            if chain.parts.is_empty() {
                return Proof::Unreachable.into_reason(self, planner).map(Answer::No);
            }
            let best = search(&BoundedChain::new(chain, planner)?, planner)?;
            withhold_if_faulty(check::fault_of_any_length(self, &best.path))?;
            if best.steps() > best.bound {
                return Err(Stop::bug("a path is longer than its bound"));
            }
            Ok(Answer::Yes(best))
        })
    }
}

fn longest(maze: &Maze, bounded: &BoundedChain, planner: &Planner) -> Result<Extreme, Stop> {
    let (path, bound, stop) = match ChainSearch::new(bounded, None, planner) {
        Ok(mut search) => {
            let stop = methods::run(LONGEST_PATH_METHODS, maze, &mut search, planner).err();
            (search.longest_path(), search.bound(), stop)
        }
        Err(stop) => (bounded.shortest_path(), bounded.total().bound, Some(stop)),
    };
    match stop {
        Some(stop) if stop.kind() == StopKind::Bug => Err(stop),
        _ => Ok(Extreme { stop: stop.filter(|_| path.len() - 1 != bound), path, bound }),
    }
}
