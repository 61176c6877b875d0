//! The size of a block of terms.
//!
//! The last rows of the order are the low rows, and the others the high rows. The terms that agree in
//! their high rows form a block, which is sieved as one bitset.

pub(super) const LOW_ROWS: usize = 11;
pub(super) const BLOCK: usize = 1 << LOW_ROWS;
