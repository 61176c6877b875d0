//! One wrong method, and the answers that it gives.

use crate::{Case, Jigsaw, Maze, Rooks};

/// A wrong method gives up after this many steps, and then says nothing about the case.
pub(super) const MOST_STEPS: u64 = 200_000;

pub(crate) struct Mistake {
    /// As JSON has it.
    pub(crate) name: &'static str,
    /// What it is, and what to do about it.
    pub(crate) advice: &'static str,
    /// The number of its versions: ways of writing it that give different answers.
    pub(crate) versions: usize,
    pub(super) method: WrongProgram,
}

/// Each takes the case and the version. A rooks method also takes its own previous answer.
pub(super) enum WrongProgram {
    Jigsaw(fn(&Jigsaw, usize) -> Option<bool>),
    Maze(fn(&Maze, usize) -> Option<bool>),
    Rooks(fn(&Rooks, usize, u64) -> u64),
}

impl Mistake {
    /// What the method prints for a file of these cases.
    pub(crate) fn answers(
        &self,
        version: usize,
        cases: &[Case],
    ) -> impl Iterator<Item = Option<u64>> {
        cases.iter().scan(0, move |previous, case| {
            let answer = match (&self.method, case) {
                (WrongProgram::Jigsaw(method), Case::Jigsaw(heap)) => {
                    method(heap, version).map(u64::from)
                }
                (WrongProgram::Maze(method), Case::Maze(maze)) => {
                    method(maze, version).map(u64::from)
                }
                (WrongProgram::Rooks(method), Case::Rooks(rooks)) => {
                    Some(method(rooks, version, *previous))
                }
                _ => None,
            };
            *previous = answer.unwrap_or(0);
            Some(answer)
        })
    }

    /// Whether the method is known to print something other than `answers` for these cases.
    pub(crate) fn differs(&self, version: usize, cases: &[Case], answers: &[u64]) -> bool {
        self.differences(version, cases, answers).next().is_some()
    }

    /// The indices of the cases for which it is.
    pub(crate) fn differences(
        &self,
        version: usize,
        cases: &[Case],
        answers: &[u64],
    ) -> impl Iterator<Item = usize> {
        let pairs = self.answers(version, cases).zip(answers).enumerate();
        pairs.filter(|&(_, (own, &other))| own.is_some_and(|own| own != other)).map(|pair| pair.0)
    }
}
