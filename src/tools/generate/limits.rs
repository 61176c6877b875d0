//! The judges' limits.

use std::ops::RangeInclusive;

use crate::PuzzleKind;

/// A maze's T.
pub(crate) const STEPS: RangeInclusive<usize> = 1..=49;

/// The numbers of rows and of columns. A rooks board is also square, with k from 1 to its side.
pub(crate) fn sides(puzzle: PuzzleKind) -> RangeInclusive<usize> {
    match puzzle {
        PuzzleKind::Jigsaw => 1..=6,
        PuzzleKind::Maze => 2..=6,
        PuzzleKind::Rooks => 1..=8,
    }
}

pub(crate) fn allows_size(puzzle: PuzzleKind, rows: usize, columns: usize) -> bool {
    let sides = sides(puzzle);
    sides.contains(&rows)
        && sides.contains(&columns)
        && (puzzle != PuzzleKind::Rooks || rows == columns)
}
