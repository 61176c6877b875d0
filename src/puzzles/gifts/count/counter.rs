//! What an exact method is asked, and what it offers.

use dashu_int::UBig;

use crate::Stop;
use crate::base::budget::Meter;
use crate::engine::{Cost, Planning};
use crate::puzzles::gifts::model::{Block, Draw};

/// Which function of a [`Counter`] is to be costed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::puzzles::gifts) enum Goal {
    Count,
    Uses,
    Ranks,
}

/// `None` if the method does not apply.
pub(in crate::puzzles::gifts) type Plan =
    for<'a> fn(&'a Block, Goal, Planning<'_>) -> Result<Planned<'a>, Stop>;
pub(in crate::puzzles::gifts) type Planned<'a> = Option<(Cost, Box<dyn Counter + 'a>)>;

/// The number of draws, and for gifts by giver and receiver the number of draws that have them.
pub(in crate::puzzles::gifts) type Uses = (UBig, Vec<((usize, usize), UBig)>);

/// An exact method, planned for one block.
pub(in crate::puzzles::gifts) trait Counter {
    fn count(&self, meter: &Meter) -> Result<UBig, Stop>;
    fn uses(&self, meter: &Meter) -> Result<Uses, Stop>;
    fn ranking(&self, meter: &Meter) -> Result<Box<dyn Ranking>, Stop>;
}

/// The draws of a block, numbered from 0.
pub(in crate::puzzles::gifts) trait Ranking: Send {
    fn count(&self) -> UBig;
    fn unrank(&mut self, rank: UBig) -> Result<Draw, Stop>;
}
