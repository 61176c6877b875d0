//! The shortest and the longest path, whatever T is.

use super::chain_search::{ChainSearch, Progress};
use crate::base::budget::Meter;
use crate::engine::{Verb, ask};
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
        self.extreme(budget, |survey, _| {
            let path = survey.chain.join(&survey.shortest_paths);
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
        self.extreme(budget, longest)
    }

    fn extreme(
        &self,
        budget: &Budget,
        search: impl FnOnce(&BoundedChain, &Meter) -> Result<Extreme, Stop>,
    ) -> Result<Answer<Extreme>, Stop> {
        ask(self, Verb::Solve, budget, |meter| {
            let chain = trim::split(&self.floor, self.start, self.door, meter)?;
            if chain.parts.is_empty() {
                return Proof::Unreachable.into_reason(self, meter).map(Answer::No);
            }
            let best = search(&BoundedChain::new(chain, meter)?, meter)?;
            match check::fault_of_any_length(self, &best.path) {
                Some(fault) => Err(Stop::bug(format_args!("a path failed its check: {fault}"))),
                None if best.steps() > best.bound => {
                    Err(Stop::bug("a path is longer than its bound"))
                }
                None => Ok(Answer::Yes(best)),
            }
        })
    }
}

fn longest(survey: &BoundedChain, meter: &Meter) -> Result<Extreme, Stop> {
    let (path, bound, stop) = match ChainSearch::new(survey, None, meter) {
        Ok(mut ascent) => {
            let stop = climb_to_summit(&mut ascent).err();
            (survey.chain.join(ascent.longest_paths()), ascent.bound(), stop)
        }
        Err(stop) => (survey.chain.join(&survey.shortest_paths), survey.total().bound, Some(stop)),
    };
    match stop {
        Some(stop) if stop.kind() == StopKind::Bug => Err(stop),
        _ => Ok(Extreme { stop: stop.filter(|_| path.len() - 1 != bound), path, bound }),
    }
}

fn climb_to_summit(ascent: &mut ChainSearch) -> Result<(), Stop> {
    let mut effort = ascent.first_effort();
    while ascent.take_turn(effort)? != Progress::Summit {
        effort = effort.saturating_mul(2);
    }
    Ok(())
}
