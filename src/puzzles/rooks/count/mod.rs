//! Counting placements. `plan` reduces the board and gives each core to the cheapest line of the
//! table in `methods`; `share` does the same for one share of a count.

pub(super) mod bound;
mod counter;
mod frontier;
mod holes;
mod methods;
mod padded;
mod permanent;
mod plan;
mod residues;
mod ryser;
mod share;
mod small_k;
mod subset;
mod twins;
mod word;

pub(super) use methods::method_names;
#[cfg(test)]
pub(super) use plan::reduce_for;
pub(super) use plan::{count, count_board, nanoseconds};
pub(super) use share::share;
