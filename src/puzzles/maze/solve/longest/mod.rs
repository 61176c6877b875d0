//! The longest path of one part: ever longer paths and ever lower bounds, until the two meet.
//!
//! All of it works on the part's [skeleton], in which corridors and side rooms are single links. The
//! [longest cover](cover) gives a bound and [prices] for pruning. [Dives](dive) from it, [clusters]
//! with few gates and [windows](window) lengthen the path. Clusters that hold every link,
//! [branching](branch) and [pruned sweeps](pruned) lower the bound.

mod allowance;
mod branch;
mod clusters;
mod cover;
mod dive;
mod incumbent;
mod part_search;
mod prices;
mod pruned;
mod relaxation;
mod skeleton;
#[cfg(test)]
mod tests;
mod window;

pub(super) use part_search::{LengthTarget, LongestPathSearch};
