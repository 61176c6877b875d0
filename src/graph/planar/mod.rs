//! Planar graphs: their embeddings, and their perfect matchings by Kasteleyn's determinant.

mod elimination;
mod embedding;
mod factors;
mod kasteleyn;
mod orientation;
mod primes;
mod sample;
#[cfg(test)]
mod tests;

pub(crate) use kasteleyn::Kasteleyn;
