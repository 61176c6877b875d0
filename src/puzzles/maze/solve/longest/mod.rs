//! Closes in on the longest path of one part, from below and from above.
//!
//! All of it works on the part's [skeleton], in which corridors and side rooms are single links. The
//! [longest cover](cover) gives a bound, [prices] for pruning, and, once its cycles are merged, a
//! path that is nearly as long. [Windows](window) then lengthen the path, while
//! [branching](branch) and [pruned sweeps](pruned) lower the bound, until the two meet.

mod branch;
mod cover;
mod part_search;
mod prices;
mod pruned;
mod skeleton;
mod track;
mod window;

pub(super) use part_search::{Aim, LongestPathSearch};
