//! The heaviest perfect matching of a general graph, by Edmonds' blossom method.
//!
//! Every unmatched vertex roots an alternating tree. Each grows alone for a while, and then all that
//! are left grow at once, while one clock moves the dual values.
//! Nobody has to trust the method: it returns its dual solution, and
//! [`duals::Duals::bound`] derives the bound from that alone. The cost is cubic at worst, and far
//! less on sparse graphs with small weights.
//!
//! After a few weights have changed, it goes on from the matching and the values that it has. That
//! costs one search for each pair of vertices that the changes have left unmatched.

mod agenda;
mod duals;
mod forest;
mod nesting;
#[cfg(test)]
mod tests;
mod weighted;

pub(crate) use duals::SCALE;
pub(crate) use forest::{Matcher, Outcome};
pub(crate) use weighted::{Edge, WeightedGraph};
