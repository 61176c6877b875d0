//! Counts in shares: each share is one line of JSON, and merging needs nothing but those lines.
//!
//! The lines are a stored format. Merging is plain arithmetic that knows no method, so a complete
//! set from any release still merges after the plans have changed.

mod line;
mod merge;
#[cfg(test)]
mod tests;

pub use line::{Origin, ShareLine};
pub use merge::{Merged, Merger};
