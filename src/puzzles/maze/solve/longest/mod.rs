//! The longest path of one part: ever longer paths and ever lower bounds, until the two meet.
//!
//! All of it works on the part's [skeleton], in which corridors and side rooms are single links. The
//! [longest cover](cover) gives a bound, [prices] for pruning, and, once its cycles are merged, a
//! path that is nearly as long. [Windows](window) then lengthen the path, while
//! [branching](branch) and [pruned sweeps](pruned) lower the bound.

mod branch;
mod cover;
mod incumbent;
mod part_search;
mod prices;
mod pruned;
mod skeleton;
mod window;

pub(super) use part_search::{LengthTarget, LongestPathSearch};
