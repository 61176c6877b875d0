//! One interface over the three puzzles, for front ends that learn the puzzle at run time.

use std::borrow::Cow;
use std::fmt;

use crate::engine::puzzle::next_borrowed;
use crate::engine::{self, Odds, Portion, Question, ShareIndex, Tally, Verb, Verification};
use crate::{
    Answer, Assembly, Budget, Case, Cell, Jigsaw, Maze, Piece, Puzzle, PuzzleKind, Reason, Rooks,
    Solutions, SolvableSizes, Stop,
};

/// The puzzle inside a case.
pub fn puzzle_of(case: &Case) -> &dyn AnyPuzzle {
    match case {
        Case::Jigsaw(jigsaw) => jigsaw,
        Case::Maze(maze) => maze,
        Case::Rooks(rooks) => rooks,
    }
}

/// A solution of any puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution<'a> {
    /// A path or a placement.
    Cells(Cow<'a, [Cell]>),
    /// An assembly, and the number of places in each of its rows.
    Assembly(Cow<'a, Assembly>, usize),
}

/// The questions of [`Puzzle`], without its type parameter.
pub trait AnyPuzzle: fmt::Display {
    /// Which puzzle this is.
    fn kind(&self) -> PuzzleKind;
    /// Rows and columns.
    fn size(&self) -> (usize, usize);
    /// `queen` or `turn`, where the judge's rules are varied.
    fn variant(&self) -> Option<&'static str>;
    /// The names that `--method` accepts for a verb.
    fn methods(&self, verb: Verb) -> Vec<&'static str>;
    /// See [`Puzzle::is_solvable`].
    fn any_is_solvable(&self, budget: &Budget) -> Result<bool, Stop>;
    /// See [`Puzzle::solve`].
    fn any_solve(&self, budget: &Budget) -> Result<Answer<Solution<'static>>, Stop>;
    /// The sizes that have a solution.
    fn any_sizes(&self, budget: &Budget) -> Result<SolvableSizes, Stop>;
    /// Answers a counting question.
    fn tally(&self, question: Question, budget: &Budget) -> Result<Tally, Stop>;
    /// Answers a counting question by two routes.
    fn verified_tally(&self, question: Question, budget: &Budget) -> Result<Verification, Stop>;
    /// Share `part` (from 1) of `parts` of a count.
    fn share_of(
        &self,
        question: Question,
        part: (u64, u64),
        budget: &Budget,
    ) -> Result<Portion, Stop>;
    /// For each cell, the share of the solutions that use it.
    fn any_odds(&self, budget: &Budget) -> Result<Odds, Stop>;
    /// Samples under a seed, or else every solution.
    fn stream(&self, seed: Option<u64>, budget: &Budget) -> Box<dyn AnySolutions>;
    /// See [`Puzzle::check`].
    fn any_check(&self, solution: Solution<'_>) -> Result<(), Reason>;
}

/// [`Solutions`] without its type parameter.
pub trait AnySolutions: Send {
    /// Lends the next solution.
    fn advance(&mut self) -> Result<Option<Solution<'_>>, Stop>;
}

/// What differs between the puzzles.
trait Erase: Puzzle + fmt::Display {
    const KIND: PuzzleKind;
    fn board_size(&self) -> (usize, usize);
    fn variant_name(&self) -> Option<&'static str>;
    fn wrap(solution: Cow<'_, Self::Solution>, columns: usize) -> Solution<'_>;
    fn unwrap(solution: Solution<'_>) -> Option<Self::Solution>;
}

macro_rules! erase_cells {
    ($puzzle:ident, $variant_name:expr) => {
        impl Erase for $puzzle {
            const KIND: PuzzleKind = PuzzleKind::$puzzle;

            fn board_size(&self) -> (usize, usize) {
                (self.rows(), self.columns())
            }

            fn variant_name(&self) -> Option<&'static str> {
                $variant_name(self)
            }

            fn wrap(cells: Cow<'_, Self::Solution>, _columns: usize) -> Solution<'_> {
                Solution::Cells(match cells {
                    Cow::Borrowed(cells) => Cow::Borrowed(cells),
                    Cow::Owned(cells) => Cow::Owned(cells),
                })
            }

            fn unwrap(solution: Solution<'_>) -> Option<Vec<Cell>> {
                if let Solution::Cells(cells) = solution { Some(cells.into_owned()) } else { None }
            }
        }
    };
}

erase_cells!(Maze, |_| None);
erase_cells!(Rooks, |rooks: &Rooks| (rooks.piece() == Piece::Queen).then_some("queen"));

impl Erase for Jigsaw {
    const KIND: PuzzleKind = PuzzleKind::Jigsaw;

    fn board_size(&self) -> (usize, usize) {
        (self.rows(), self.columns())
    }

    fn variant_name(&self) -> Option<&'static str> {
        self.is_turning().then_some("turn")
    }

    fn wrap(assembly: Cow<'_, Assembly>, columns: usize) -> Solution<'_> {
        Solution::Assembly(assembly, columns)
    }

    fn unwrap(solution: Solution<'_>) -> Option<Assembly> {
        if let Solution::Assembly(assembly, _) = solution {
            Some(assembly.into_owned())
        } else {
            None
        }
    }
}

impl<P: Erase> AnyPuzzle for P {
    fn kind(&self) -> PuzzleKind {
        P::KIND
    }

    fn size(&self) -> (usize, usize) {
        self.board_size()
    }

    fn variant(&self) -> Option<&'static str> {
        self.variant_name()
    }

    fn methods(&self, verb: Verb) -> Vec<&'static str> {
        (self.solver().methods)(verb)
    }

    fn any_is_solvable(&self, budget: &Budget) -> Result<bool, Stop> {
        self.is_solvable(budget)
    }

    fn any_solve(&self, budget: &Budget) -> Result<Answer<Solution<'static>>, Stop> {
        Ok(match self.solve(budget)? {
            Answer::Yes(solution) => Answer::Yes(P::wrap(Cow::Owned(solution), self.size().1)),
            Answer::No(reason) => Answer::No(reason),
        })
    }

    fn any_sizes(&self, budget: &Budget) -> Result<SolvableSizes, Stop> {
        engine::sizes(self, budget)
    }

    fn tally(&self, question: Question, budget: &Budget) -> Result<Tally, Stop> {
        engine::tally(self, question, budget)
    }

    fn verified_tally(&self, question: Question, budget: &Budget) -> Result<Verification, Stop> {
        engine::verified_tally(self, question, budget)
    }

    fn share_of(
        &self,
        question: Question,
        (part, parts): (u64, u64),
        budget: &Budget,
    ) -> Result<Portion, Stop> {
        if !(1..=parts).contains(&part) {
            return Err(Stop::unsupported(format!("there is no share {part} of {parts}")));
        }
        engine::portion(self, question, ShareIndex { index: part - 1, of: parts }, budget)
    }

    fn any_odds(&self, budget: &Budget) -> Result<Odds, Stop> {
        engine::odds(self, budget)
    }

    fn stream(&self, seed: Option<u64>, budget: &Budget) -> Box<dyn AnySolutions> {
        let solutions =
            seed.map_or_else(|| self.solutions(budget), |seed| self.samples(seed, budget));
        Box::new((solutions, self.size().1))
    }

    fn any_check(&self, solution: Solution<'_>) -> Result<(), Reason> {
        let foreign = || Reason::new("shape", "this is a solution of another puzzle");
        self.check(&P::unwrap(solution).ok_or_else(foreign)?)
    }
}

impl<P: Erase> AnySolutions for (Solutions<P>, usize) {
    fn advance(&mut self) -> Result<Option<Solution<'_>>, Stop> {
        let (solutions, columns) = self;
        Ok(next_borrowed(solutions)?.map(|solution| P::wrap(Cow::Borrowed(solution), *columns)))
    }
}
