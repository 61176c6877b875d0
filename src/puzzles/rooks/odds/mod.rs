//! The uses of every cell: how many placements have a piece on it.
//!
//! `parts` carries the question through the reductions, and `cores` gives each core to the cheapest
//! line of the table in `methods`.

mod adjoint;
mod backward;
mod classes;
mod cores;
mod differentiator;
mod division;
mod methods;
mod parts;
mod permanent;
mod planar;
mod ryser;
mod small_k;
mod vacancies;
mod walks;

pub(super) use cores::method_names;
pub(super) use parts::odds;
