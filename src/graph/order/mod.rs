//! Orders of a graph's nodes that keep the frontier of a dynamic program narrow.
//!
//! Idea: a dynamic program takes the nodes one by one and keeps a table of states for the
//! *frontier*, the boundary of the nodes taken. The caller says what a frontier costs
//! ([`FrontierCost`]), and a [beam search](beam) looks for the order with the least total.
//!
//! | the frontier is | moves | when to restart and stop |
//! | --- | --- | --- |
//! | the untaken nodes next to a taken one | [`outer`] | [`unguided`] |
//! | the taken nodes next to an untaken one | [`inner`] | [`guided`] |
//!
//! Soundness: any order gives the right answer, and only the time depends on it. The searches count
//! work and use only exactly rounded arithmetic, so every machine finds the same order.
//!
//! Cost: the beam widens until the search has taken a set share of the time that it plans for.

mod beam;
mod cost;
pub(crate) mod guided;
mod inner;
mod outer;
#[cfg(test)]
mod tests;
pub(crate) mod unguided;

pub(crate) use beam::Order;
pub(crate) use cost::{FrontierCost, NodeWeights};
