//! What the project's own front ends need. Nothing here is promised: it may change or go in any
//! release.

pub use crate::budget::{Observer, with_method, with_observer};
pub use crate::engine::{Question, Tally, Verification, tally, verified_tally};
pub use crate::puzzle::next_borrowed;
