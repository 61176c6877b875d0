//! What every other layer uses: limits, numbers, grids, randomness, vector lanes and outcomes.

pub(crate) mod bitset;
pub(crate) mod budget;
pub(crate) mod grid;
pub(crate) mod name;
pub(crate) mod number;
pub(crate) mod outcome;
pub(crate) mod random;
pub(crate) mod reason;
pub(crate) mod vector;
