//! The wrong methods that people hand in. `stress` recognises a program by their answers, and a
//! package's tests are chosen to defeat them. They are only run within the judges' limits.

mod jigsaw;
mod maze;
mod mistake;
mod rooks;

pub(super) use mistake::Mistake;

use crate::PuzzleKind;

pub(super) fn of(puzzle: PuzzleKind) -> &'static [Mistake] {
    match puzzle {
        PuzzleKind::Jigsaw => &jigsaw::MISTAKES,
        PuzzleKind::Maze => &maze::MISTAKES,
        PuzzleKind::Rooks => &rooks::MISTAKES,
    }
}
