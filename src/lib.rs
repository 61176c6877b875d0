//! An exact solver for three grid puzzles: the [`Jigsaw`] (UVa 519), the timed [`Maze`]
//! (HDU 1010) and non-attacking [`Rooks`] (POJ 1321).
//!
//! Each puzzle answers the questions of the [`Puzzle`] trait within a [`Budget`]. A solution is
//! checked before it is returned, a NO comes with its [`Reason`], counts are exact, and a limit
//! gives a [`Stop`] rather than a guess.
//!
//! ```
//! use gridwit::{Budget, Jigsaw, Maze, Puzzle, Rooks};
//!
//! let budget = Budget::new();
//!
//! let maze = Maze::new(["S..", "...", "..D"], 8)?;
//! let answer = maze.solve(&budget)?;
//! assert_eq!(answer.solution().map(Vec::len), Some(9));
//! assert_eq!(maze.count_all(&budget)?.to_string(), "4:6 6:4 8:2");
//!
//! let answer = maze.with_steps(7).solve(&budget)?;
//! assert_eq!(answer.reason().map(|reason| reason.kind()), Some("parity"));
//!
//! let derangements = Rooks::from_fn(25, 25, 25, |cell| cell.row != cell.column)?;
//! assert_eq!(derangements.count(&budget)?.to_string(), "5706255282633466762357224");
//! for placement in derangements.samples(7, &budget).take(3) {
//!     derangements.check(&placement?)?;
//! }
//!
//! let jigsaw = Jigsaw::new(2, 2, ["FOOF", "OFFI", "FFII", "IOFF"])?;
//! let assemblies = jigsaw.solutions(&budget).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(assemblies[0].pieces(), [0, 2, 3, 1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Loader`] reads judge files, and boards as people have them: grids, tables, matrices and maps.
//! Without its default feature `cli`, the crate is the library alone.
//! Everything documented here keeps working in later releases; the hidden module `unstable` serves
//! the project's own front ends and is no part of that promise.

mod base;
mod diagram;
mod engine;
mod formats;
mod graph;
mod puzzles;
#[cfg(test)]
mod testing;
mod tools;
#[doc(hidden)]
pub mod unstable;

pub use base::budget::{Budget, Canceller, Progress};
pub use base::grid::Cell;
pub use base::number::{Count, Counts, Integer, TotalWeight, Weight};
pub use base::outcome::{Answer, InvalidPuzzle, Stop, StopKind};
pub use base::reason::{Evidence, Reason};
pub use engine::SolvableSizes;
pub use engine::puzzle::{Puzzle, Solutions};
pub use engine::{CellEstimate, CellOdds, Estimate, Odds, OddsEstimate};
pub use formats::boards::{Form, LoadOptions, NamedLines, Place};
pub use formats::judge::Reader;
pub use formats::loader::Loader;
pub use formats::text::{ReadError, Warning};
pub use puzzles::case::{Case, PuzzleKind};
pub use puzzles::jigsaw::{Assembly, Jigsaw, Repair};
pub use puzzles::maze::{Extreme, Maze};
pub use puzzles::rooks::{GiftRule, Piece, Rooks};
