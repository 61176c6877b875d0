//! What a counting method is given, and what it gives back.

use std::cell::OnceCell;

use dashu_int::UBig;

use super::bound;
use super::frontier::step::Sweep;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::terms::{Sizes, Terms};
use crate::engine::{Cost, ShareIndex};
use crate::puzzles::rooks::subboard::Subboard;

/// A board to count, and the planning that several methods share.
pub(super) struct Subject<'a> {
    pub(super) board: &'a Subboard,
    /// Not empty, and not above the shorter side.
    pub(super) sizes: Sizes,
    bits: OnceCell<usize>,
    /// The outcome of the frontier methods' search for an order.
    pub(super) sweep: OnceCell<Option<Sweep>>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(board: &'a Subboard, sizes: Sizes) -> Subject<'a> {
        Subject { board, sizes, bits: OnceCell::new(), sweep: OnceCell::new() }
    }

    /// Every count is below 2 to this power.
    pub(super) fn bits(&self) -> usize {
        *self.bits.get_or_init(|| bound::bits(self.board, self.sizes))
    }
}

/// A method's plans for one subject: none if it does not apply, several if it can go several ways.
pub(super) type Counters<'a> = Vec<Box<dyn Counter + 'a>>;

/// A counting method, planned for one subject and ready to run.
pub(super) trait Counter {
    fn cost(&self) -> Cost;

    fn count(&self, meter: &Meter) -> Result<Terms, Stop>;

    /// The most machines that [`share`](Counter::share) keeps busy, or `None` if it gives no shares.
    fn most_shares(&self) -> Option<u64> {
        None
    }

    /// One share of the counts, or `None` if the method does not split. The share's modulus is at
    /// least `2^bits` times its divisor.
    fn share(
        &self,
        _bits: usize,
        _part: ShareIndex,
        _meter: &Meter,
    ) -> Result<Option<ModularShare>, Stop> {
        Ok(None)
    }
}

/// One share of some counts. Modulo `modulus`, all shares add up to `divisor` times the counts.
pub(super) struct ModularShare {
    pub(super) plan: String,
    pub(super) modulus: UBig,
    pub(super) divisor: UBig,
    pub(super) terms: Terms,
}
