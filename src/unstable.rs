//! What the project's own front ends need. Nothing here is promised: it may change or go in any
//! release.

pub use crate::any::{AnyPuzzle, AnySolutions, Solution, puzzle_of};
pub use crate::budget::{Observer, parse_bytes, with_clock_running, with_method, with_observer};
#[cfg(feature = "cli")]
pub use crate::contest::{
    Fault, Finding, Package, PackageLayout, Program, Report, Spacing, Stress, validate,
};
pub use crate::draw::{Figure, Layout, Move, Picture, Screen, Sheet, question_of, svg_of};
pub use crate::engine::{Question, Tally, Verification};
pub use crate::generate::{CaseKind, Generator, Request};
pub use crate::link::{read_link, write_link};
pub use crate::report::{Claim, Claims, Record, write_line};
pub use crate::split::{Merged, Merger, Origin, ShareLine};
pub use crate::textbook::{Attempt, Event, Frame, Pruning, Search, judge_attempt};
