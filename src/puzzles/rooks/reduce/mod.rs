//! Reductions, applied again and again until only cores without structure are left.
//!
//! A board is peeled, split into independent parts, or exchanged for its complement if that splits.
//! None of this depends on the order of rows and columns. `rules` builds a `tree`, whose leaves go
//! to the counting methods and whose other nodes are `formulas`.

pub(super) mod formulas;
pub(super) mod parts;
pub(super) mod peel;
mod rules;
mod tree;

pub(super) use rules::{reduce, reduce_holes};
pub(super) use tree::{COMPLEMENT, Core, Tree};
