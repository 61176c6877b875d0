//! A puzzle of any of the three kinds.

use std::fmt;

use crate::{GiftRule, Jigsaw, Maze, Rooks};

/// One case of a file. It prints in the judge's clean format, but for a range of steps or placed
/// pieces, which print as no judge file has them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Case {
    /// UVa 519.
    Jigsaw(Jigsaw),
    /// HDU 1010.
    Maze(Maze),
    /// POJ 1321.
    Rooks(Rooks),
}

impl Case {
    /// Which of the puzzles this is.
    pub fn kind(&self) -> PuzzleKind {
        match self {
            Case::Jigsaw(_) => PuzzleKind::Jigsaw,
            Case::Maze(_) => PuzzleKind::Maze,
            Case::Rooks(_) => PuzzleKind::Rooks,
        }
    }

    /// The rule for gifts, if this is a board with one.
    pub fn gift_rule(&self) -> Option<GiftRule> {
        if let Case::Rooks(rooks) = self { rooks.gift_rule() } else { None }
    }

    pub(crate) fn has_weights(&self) -> bool {
        matches!(self, Case::Rooks(rooks) if rooks.has_weights())
    }

    /// The names of the rows and of the columns, where there are any.
    pub(crate) fn names(&self) -> [Option<&[String]>; 2] {
        let Case::Rooks(rooks) = self else { return [None; 2] };
        [rooks.row_names(), rooks.column_names()]
    }
}

/// The part of a case's question that a judge file cannot hold, if there is one, as a noun phrase.
pub fn lost_in_judge_file(case: &Case) -> Option<&'static str> {
    match case {
        Case::Maze(maze) if maze.range_end.is_some() => Some("a range of steps"),
        Case::Rooks(rooks) if !rooks.placed.is_empty() => Some("placed pieces"),
        Case::Rooks(rooks) if rooks.gift_rule.is_some() => Some("a rule for gifts"),
        Case::Rooks(rooks) if rooks.has_weights() => Some("weights, which --pattern drops"),
        _ => None,
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Case::Jigsaw(jigsaw) => jigsaw.fmt(f),
            Case::Maze(maze) => maze.fmt(f),
            Case::Rooks(rooks) => rooks.fmt(f),
        }
    }
}

/// The name of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// See [`Jigsaw`].
    Jigsaw,
    /// See [`Maze`].
    Maze,
    /// See [`Rooks`].
    Rooks,
}

impl PuzzleKind {
    pub(crate) const ALL: [PuzzleKind; 3] =
        [PuzzleKind::Jigsaw, PuzzleKind::Maze, PuzzleKind::Rooks];

    /// `jigsaw`, `maze` or `rooks`.
    pub fn name(self) -> &'static str {
        match self {
            PuzzleKind::Jigsaw => "jigsaw",
            PuzzleKind::Maze => "maze",
            PuzzleKind::Rooks => "rooks",
        }
    }

    /// The puzzle of that [`name`](PuzzleKind::name).
    pub fn from_name(name: &str) -> Option<PuzzleKind> {
        PuzzleKind::ALL.into_iter().find(|kind| kind.name() == name)
    }

    /// The line that ends a judge file, such as `0 0 0`.
    pub fn terminator(self) -> &'static str {
        match self {
            PuzzleKind::Jigsaw => "0 0",
            PuzzleKind::Maze => "0 0 0",
            PuzzleKind::Rooks => "-1 -1",
        }
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
