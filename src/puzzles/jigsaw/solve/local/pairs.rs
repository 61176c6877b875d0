//! Finds two moves that together meet the goal, by meeting in the middle.
//!
//! On a rigid board the last surplus may be one that no single move cancels, and every move on the
//! way costs too much to be accepted. So rejected moves are kept, under a linear hash of what they
//! add to the counts. Each new move then looks up the one that would cancel what it leaves.

use super::board::FittedBoard;
use super::goal::{Classes, Goal, PerClass, each_of};
use super::ledger::Ledger;
use super::moves::Change;
use super::sides::{Sides, flipped};
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::base::random::Rng;

const SLOT_BITS: u32 = 12;
/// All moves are forgotten once they hold this many changes, and one more for each cell.
const MOST_CHANGES: usize = 1 << 16;

/// A move: its hash, and where its changes are kept.
#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u64,
    start: u32,
    end: u32,
}

pub(super) struct RejectedMoves {
    factors: PerClass<u64>,
    /// The hash of the board's surplus.
    surplus: u64,
    slots: Buffer<Slot>,
    /// Each place with the kind that it held, and the sides to flip.
    flips: Buffer<(Change, Sides)>,
}

impl RejectedMoves {
    pub(super) fn new(ledger: &Ledger, meter: &Meter) -> Result<RejectedMoves, Stop> {
        let mut rng = Rng::new(0);
        let factors = std::array::from_fn(|_| rng.bits());
        let mut moves =
            RejectedMoves { factors, surplus: 0, slots: meter.buffer(), flips: meter.buffer() };
        moves.slots.resize(1 << SLOT_BITS, Slot::default())?;
        moves.surplus = moves.hash(!0, |class| ledger.surplus[class]);
        Ok(moves)
    }

    /// To be called before the ledger commits a move.
    #[inline]
    pub(super) fn note_accepted(&mut self, ledger: &Ledger) {
        self.surplus = self.surplus.wrapping_add(self.hash_of_trial(ledger));
    }

    /// Adds to the rejected move in `changes` an earlier one with which it meets the goal, and says
    /// whether there was one. If not, the move is kept. `marks` is all 0, and is left so.
    pub(super) fn complete(
        &mut self,
        changes: &mut Vec<Change>,
        ledger: &mut Ledger,
        board: &FittedBoard,
        goal: &Goal,
        marks: &mut [Sides],
    ) -> Result<bool, Stop> {
        let added = self.hash_of_trial(ledger);
        if let Some(flips) = self.find(self.surplus.wrapping_add(added).wrapping_neg(), board) {
            changes.iter().for_each(|&(place, _)| marks[place as usize] = 1);
            let is_apart = flips.iter().all(|&((place, _), _)| marks[place as usize] == 0);
            changes.iter().for_each(|&(place, _)| marks[place as usize] = 0);
            if is_apart {
                for &((place, kind), sides) in flips {
                    ledger.add(goal.class(kind), -1);
                    ledger.add(goal.class(flipped(kind, sides)), 1);
                    changes.push((place, flipped(kind, sides)));
                }
                return Ok(true);
            }
        }
        if self.find(added, board).is_none() {
            self.keep(added, changes, board)?;
        }
        Ok(false)
    }

    fn keep(&mut self, hash: u64, changes: &[Change], board: &FittedBoard) -> Result<(), Stop> {
        if self.flips.len() > MOST_CHANGES + board.cells.len() {
            self.flips.clear();
            self.slots.fill(Slot::default());
        }
        let start = self.flips.len() as u32;
        for &(place, kind) in changes {
            let old = board.at(place);
            self.flips.push(((place, old), old.bits() ^ kind.bits()))?;
        }
        self.slots[slot_of(hash)] = Slot { hash, start, end: self.flips.len() as u32 };
        Ok(())
    }

    /// The move with this hash, unless one of its pieces has changed since.
    #[inline]
    fn find(&self, hash: u64, board: &FittedBoard) -> Option<&[(Change, Sides)]> {
        let slot = self.slots[slot_of(hash)];
        let flips = &self.flips[slot.start as usize..slot.end as usize];
        let is_intact = || flips.iter().all(|&((place, kind), _)| board.at(place) == kind);
        (slot.hash == hash && is_intact()).then_some(flips)
    }

    #[inline]
    fn hash_of_trial(&self, ledger: &Ledger) -> u64 {
        self.hash(ledger.touched, |class| ledger.trial[class] - ledger.surplus[class])
    }

    #[inline]
    fn hash(&self, classes: Classes, count: impl Fn(usize) -> i32) -> u64 {
        let term = |class: usize| self.factors[class].wrapping_mul(i64::from(count(class)) as u64);
        each_of(classes).map(term).fold(0, u64::wrapping_add)
    }
}

#[inline]
fn slot_of(hash: u64) -> usize {
    (hash >> (u64::BITS - SLOT_BITS)) as usize
}
