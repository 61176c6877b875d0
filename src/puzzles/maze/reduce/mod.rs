//! What linear time can do: drop the cells that no path uses, split the rest into parts in series,
//! and bound the lengths of each part's paths.

pub(super) mod layout;
pub(super) mod limits;
pub(super) mod part;
pub(super) mod trim;
