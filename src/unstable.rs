//! What the project's own front ends need. Nothing here is promised: it may change or go in any
//! release.

/// Questions about a puzzle whose kind is known only at run time.
pub mod asking {
    pub use crate::engine::{Question, Tally, Verb, Verification};
    pub use crate::puzzles::any::{AnyPuzzle, AnySolutions, Solution, puzzle_of};
    pub use crate::puzzles::case::lost_in_judge_file;
    pub use crate::puzzles::jigsaw::repair_so_far;
}

/// Settings of a budget that only a front end needs.
pub mod control {
    pub use crate::base::budget::{
        Observer, parse_bytes, with_clock_running, with_free_choice, with_method, with_observer,
    };
    pub use crate::base::vector::check_instruction_cap;
}

/// Settings of a loader that only a front end needs.
pub mod reading {
    pub use crate::formats::boards::parse_place;
    pub use crate::formats::loader::expecting_empty_boards;
}

/// Results as text, JSON or CSV, and claimed solutions read back.
pub mod report {
    pub use crate::base::name::printable;
    pub use crate::formats::report::{
        CellShare, Claim, Claims, CsvTable, LineWriter, OddsTable, Record, Topic, inert,
    };
}

/// Counts in shares.
pub mod shares {
    pub use crate::formats::shares::{Merged, Merger, Origin, ShareLine};
}

/// Named boards whose rows give and whose columns receive.
pub mod gifts {
    pub use crate::puzzles::rooks::{into_gift_draw, is_gift_draw};
}

/// Permanents without the cost of a board.
pub mod matrices {
    pub use crate::puzzles::rooks::{SMALL_MATRIX_ROWS, SmallMatrix};
}

/// The playground's links.
pub mod links {
    pub use crate::formats::link::{read_link, write_link};
}

/// Boards in a terminal and in SVG.
pub mod pictures {
    pub use crate::tools::pictures::{
        Figure, FigureGrid, Move, Picture, Progress, Region, Screen, SvgSheet, odds_heading,
        question_of, svg_of, svg_of_odds,
    };
}

/// Cases from a seed.
pub mod generate {
    pub use crate::tools::generate::{CaseKind, Generator, Request};
}

/// Stress tests, validation and problem packages.
#[cfg(feature = "cli")]
pub mod contest {
    pub use crate::tools::contest::{
        Cause, Counterexample, Fault, Package, PackageLayout, Program, Report, Spacing, Stress,
        Verdict, package_objections, validate,
    };
}

/// The textbook searches, step by step.
pub mod textbook {
    pub use crate::tools::textbook::{
        AttemptStatus, Event, Frame, Pruning, SteppedSearch, judge_attempt,
    };
}
