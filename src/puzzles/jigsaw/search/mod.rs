//! Complete searches: they lay one piece a step, try equal pieces once, and remember what became of
//! each state.
//!
//! A [`tree`] says what may be laid next, and a [`layout`] names one. Any tree can be searched
//! [`depth_first`] for its arrangements, which decides and lists, or given to a [`counter`], which
//! also samples.

pub(super) mod counter;
pub(super) mod depth_first;
mod inner;
pub(super) mod layout;
mod memo;
mod probe;
pub(super) mod restart;
mod runs;
mod tree;
mod whole;
