//! Exact counts, polynomials of them, and arithmetic modulo primes.
//!
//! Inside the crate a count is a `UBig`. [`Count`] wraps it at the public boundary, so that no
//! dependency's type is promised.

pub(crate) mod ball;
mod count;
pub(crate) mod dyadic;
pub(crate) mod lanes;
pub(crate) mod magnitude;
pub(crate) mod modular;
pub(crate) mod polynomial;
pub(crate) mod sizes;
pub(crate) mod terms;
mod weight;
pub(crate) mod wrapping;

pub use count::{Count, Counts};
pub use weight::{Integer, TotalWeight, Weight};
