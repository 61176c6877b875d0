//! The shortest and the longest path, whatever T is, or within a range of lengths.

use super::chain_search::ChainSearch;
use super::decide::decide;
use super::methods::{self, LONGEST_PATH_METHODS};
use crate::engine::{Planner, Verb, ask, names, withhold_if_faulty};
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
    /// A shortest path, or the reason why there is none. It passes over T, but keeps to a
    /// [range](Maze::with_step_range), in which a limit can end the search as in
    /// [`longest`](Maze::longest).
    pub fn shortest(&self, budget: &Budget) -> Result<Answer<Extreme>, Stop> {
        self.extreme(("the shortest path", Vec::new()), budget, |bounded, path, planner| {
            let least = bounded.total().first_among(self.lengths_of_interest());
            bisect(
                self,
                Extreme { bound: least.unwrap_or(path.len() - 1), path, stop: None },
                planner,
            )
        })
    }

    /// A longest path, or the reason why there is none. It passes over T, but keeps to a
    /// [range](Maze::with_step_range).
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
        let methods = ("the longest path", names(LONGEST_PATH_METHODS));
        self.extreme(methods, budget, |bounded, path, planner| {
            let most = *self.lengths_of_interest().end();
            if most < bounded.total().bound {
                let bound = most - (most - (path.len() - 1)) % 2;
                return bisect(self, Extreme { path, bound, stop: None }, planner);
            }
            let best = longest(self, bounded, planner);
            if best.path.len() < path.len() { Extreme { path, ..best } } else { best }
        })
    }

    /// `improve` starts from some path in the range.
    fn extreme(
        &self,
        (sought, methods): (&str, Vec<&str>),
        budget: &Budget,
        improve: impl FnOnce(&BoundedChain, Vec<Cell>, &Planner) -> Extreme,
    ) -> Result<Answer<Extreme>, Stop> {
        ask(self, Verb::Solve, budget, |planner| {
            planner.refuse_other_methods(&methods, sought)?;
            let chain = trim::split(&self.floor, self.start, self.door, planner)?;
            if chain.parts.is_empty() {
                return Proof::Unreachable.into_reason(self, planner).map(Answer::No);
            }
            let bounded = BoundedChain::new(chain, planner)?;
            let lengths = self.lengths_of_interest();
            let first = match lengths.contains(&bounded.total().shortest) {
                true => Ok(bounded.shortest_path()),
                false => decide(self, planner)?,
            };
            let first = match first {
                Ok(path) => path,
                Err(proof) => return proof.into_reason(self, planner).map(Answer::No),
            };
            let first_steps = first.len() - 1;
            let mut best = improve(&bounded, first, planner);
            if let Some(bug) = best.stop.take_if(|stop| stop.kind() == StopKind::Bug) {
                return Err(bug);
            }
            withhold_if_faulty(check::fault(&self.clone().with_step_range(lengths), &best.path))?;
            if best.steps().abs_diff(first_steps) > best.bound.abs_diff(first_steps) {
                return Err(Stop::bug("a path betters its bound"));
            }
            if best.is_proved() {
                best.stop = None;
            }
            Ok(Answer::Yes(best))
        })
    }
}

fn longest(maze: &Maze, bounded: &BoundedChain, planner: &Planner) -> Extreme {
    let (path, bound, stop) = match ChainSearch::new(bounded, None, planner) {
        Ok(mut search) => {
            let stop =
                methods::run(LONGEST_PATH_METHODS, maze, &mut search, u64::MAX, planner).err();
            (search.longest_path(), search.bound(), stop)
        }
        Err(stop) => (bounded.shortest_path(), bounded.total().bound, Some(stop)),
    };
    Extreme { path, bound, stop }
}

/// Closes the gap between a path and a bound of its parity, which may lie on either side of it.
/// Each round asks for a path in the half next to the bound.
fn bisect(maze: &Maze, mut best: Extreme, planner: &Planner) -> Extreme {
    while !best.is_proved() {
        let (steps, bound) = (best.steps(), best.bound);
        let width = (steps.abs_diff(bound) - 2) / 4 * 2;
        let (half, next_bound) = match steps < bound {
            true => (bound - width..=bound, bound - width - 2),
            false => (bound..=bound + width, bound + width + 2),
        };
        match decide(&maze.clone().with_step_range(half), planner) {
            Ok(Ok(path)) => best.path = path,
            Ok(Err(_)) => best.bound = next_bound,
            Err(stop) => return Extreme { stop: Some(stop), ..best },
        }
    }
    best
}
