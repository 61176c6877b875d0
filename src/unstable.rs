//! What the project's own front ends need. Nothing here is promised: it may change or go in any
//! release.

pub use crate::base::budget::{
    Observer, parse_bytes, with_clock_running, with_free_choice, with_method, with_observer,
};
pub use crate::engine::{Question, Tally, Verb, Verification};
pub use crate::formats::link::{read_link, write_link};
pub use crate::formats::report::{Claim, Claims, Record, write_line};
pub use crate::formats::shares::{Merged, Merger, Origin, ShareLine};
pub use crate::puzzles::any::{AnyPuzzle, AnySolutions, Solution, puzzle_of};
#[cfg(feature = "cli")]
pub use crate::tools::contest::{
    Counterexample, Fault, Package, PackageLayout, Program, Report, Spacing, Stress, validate,
};
pub use crate::tools::generate::{CaseKind, Generator, Request};
pub use crate::tools::pictures::{
    Figure, FigureGrid, Move, Picture, Screen, Sheet, question_of, svg_of,
};
pub use crate::tools::textbook::{
    AttemptStatus, Event, Frame, Pruning, SteppedSearch, judge_attempt,
};
