//! The wrong methods that people hand in. `stress` recognises a program by their answers, and a
//! package's tests are chosen to defeat them. They are only run within the judges' limits.

mod jigsaw;
mod maze;
mod rooks;

use crate::{Case, Jigsaw, Maze, PuzzleKind, Rooks};

/// A wrong method gives up after this many steps, and then says nothing about the case.
const MOST_STEPS: u64 = 200_000;

pub(super) struct Mistake {
    /// What it is, and what to do about it.
    pub(super) advice: &'static str,
    /// How many ways of writing it give different answers.
    pub(super) variants: usize,
    method: Method,
}

/// Each takes the case and the variant. A rooks method also takes its own previous answer.
enum Method {
    Jigsaw(fn(&Jigsaw, usize) -> Option<bool>),
    Maze(fn(&Maze, usize) -> Option<bool>),
    Rooks(fn(&Rooks, usize, u64) -> u64),
}

pub(super) fn of(puzzle: PuzzleKind) -> &'static [Mistake] {
    match puzzle {
        PuzzleKind::Jigsaw => &jigsaw::MISTAKES,
        PuzzleKind::Maze => &maze::MISTAKES,
        PuzzleKind::Rooks => &rooks::MISTAKES,
    }
}

impl Mistake {
    /// What the method prints for a file of these cases.
    pub(super) fn answers(
        &self,
        variant: usize,
        cases: &[Case],
    ) -> impl Iterator<Item = Option<u64>> {
        cases.iter().scan(0, move |previous, case| {
            let answer = match (&self.method, case) {
                (Method::Jigsaw(method), Case::Jigsaw(heap)) => {
                    method(heap, variant).map(u64::from)
                }
                (Method::Maze(method), Case::Maze(maze)) => method(maze, variant).map(u64::from),
                (Method::Rooks(method), Case::Rooks(rooks)) => {
                    Some(method(rooks, variant, *previous))
                }
                _ => None,
            };
            *previous = answer.unwrap_or(0);
            Some(answer)
        })
    }

    /// Whether the method is known to print something other than `answers` for these cases.
    pub(super) fn differs(&self, variant: usize, cases: &[Case], answers: &[u64]) -> bool {
        let mut pairs = self.answers(variant, cases).zip(answers);
        pairs.any(|(own, &other)| own.is_some_and(|own| own != other))
    }
}
