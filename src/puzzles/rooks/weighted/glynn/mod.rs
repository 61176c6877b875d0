//! The permanent of a dense square matrix of weights, by Glynn's formula.
//!
//! Idea: give each row but the last a sign `d_i`, and the last `+1`. Then
//!
//! ```text
//! per A = 2^(1 - n) * sum over all d of (product of the d_i) * product over j of (sum of d_i a_ij)
//! ```
//!
//! because the sum cancels every monomial that misses a row. Leaving out factor `j` and weighing
//! the term by `d_i` gives the permanent of the minor of `(i, j)`.
//!
//! Sound because every column sum is exact ([`walk`]): [`floating`] splits doubles into parts for
//! which that holds and bounds what the products lose, and [`whole`] multiplies modulo enough moduli.
//!
//! Cost: `n 2^(n - 1)` additions and multiplications, as many at once as a register holds.
//!
//! Matrices are `n * n` entries, row by row, with `n` at most [`LARGEST`]. Doubles must be finite.
//! An entry is its double times `1 + remainder`, where `remainders` are at most `2^-53` or left empty.

mod floating;
mod jobs;
mod minors;
mod modulus;
mod residues;
mod scaling;
mod split;
#[cfg(test)]
mod tests;
mod walk;
mod whole;

pub(crate) use floating::{
    Rounded, complex, complex_nanoseconds, real, real_minors, real_minors_nanoseconds,
    real_nanoseconds,
};
pub(crate) use jobs::NAME;
pub(crate) use walk::LARGEST;
pub(crate) use whole::{
    whole, whole_minors, whole_minors_nanoseconds, whole_nanoseconds, whole_share,
};
