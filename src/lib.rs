//! An exact solver for three grid puzzles: the [`Jigsaw`] (UVa 519), the timed [`Maze`]
//! (HDU 1010) and non-attacking [`Rooks`] (POJ 1321).
//!
//! Each puzzle answers the questions of the [`Puzzle`] trait within a [`Budget`]. A solution is
//! checked before it is returned, a NO comes with its [`Reason`], counts are exact, and a limit
//! gives a [`Stop`] rather than a guess.
#![allow(dead_code, unused_imports)] // SKELETON: remove once every method has landed.

mod any;
mod budget;
mod case;
mod draw;
mod engine;
mod generate;
mod grid;
mod jigsaw;
mod link;
mod maze;
mod number;
mod outcome;
mod puzzle;
mod random;
mod read;
mod reason;
mod report;
mod rooks;
mod split;
#[cfg(test)]
mod testing;
mod text;
mod textbook;
#[doc(hidden)]
pub mod unstable;

pub use budget::{Budget, Canceller};
pub use case::{Case, PuzzleKind};
pub use grid::Cell;
pub use jigsaw::{Assembly, Jigsaw, Repair};
pub use maze::{Extreme, Maze};
pub use number::{Count, Counts};
pub use outcome::{Answer, InvalidPuzzle, Stop, StopKind};
pub use puzzle::{Puzzle, Solutions};
pub use read::Reader;
pub use reason::{Evidence, Reason};
pub use rooks::{Piece, Rooks};
pub use text::{ReadError, Warning};
