//! Counting placements. `plan` reduces the board and gives each core to the cheapest line of the
//! table in `methods`; `share` does the same for one share of a count.

pub(super) mod bound;
mod counter;
pub(super) mod frontier;
mod holes;
mod methods;
pub(super) mod padded;
pub(super) mod permanent;
mod plan;
pub(super) mod planar;
pub(super) mod residues;
mod ryser;
mod share;
mod small_k;
mod subset;
mod twins;
pub(super) mod walks;
mod word;

pub(super) use methods::method_names;
pub(super) use plan::{count, count_board, nanoseconds, reduce_for};
pub(super) use share::share;
