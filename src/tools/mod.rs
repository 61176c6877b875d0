//! What is built on the solvers: pictures, generators, contest tools and the textbook searches.

#[cfg(feature = "cli")]
pub(crate) mod contest;
pub(crate) mod generate;
pub(crate) mod pictures;
mod pruning;
pub(crate) mod textbook;
