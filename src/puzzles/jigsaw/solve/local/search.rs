//! Shares the work between the search from fills and the search from mosaics.

use super::board::FittedBoard;
use super::closest::Closest;
use super::fill_search::FillSearch;
use super::goal::{Aim, Goal};
use super::mosaic_search::MosaicSearch;
use super::moves::{Change, LONGEST_MOVE};
use super::work::NANOSECONDS_PER_WORK;
use crate::Stop;
use crate::base::budget::{Charge, Meter};
use crate::puzzles::jigsaw::reduce::arrangement::arrange;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::Kind;

/// Mosaics are not tried before this much work, which is enough for a loose heap.
const MOSAIC_DELAY: u64 = 30_000;
const MOSAIC_DELAY_PER_CELL: u64 = 3;

/// The search that is likelier to succeed gets this many times the work of the other.
const LIKELIER_SHARE: u64 = 4;

/// The board with the fewest pieces from outside the heap that `work` units can find, and their
/// number. The search ends early at `enough` of them. It leaves the board in `best`, and so does a
/// search that is stopped once it has one.
pub(crate) fn approximate(
    heap: &Heap,
    enough: u32,
    work: u64,
    best: &mut Option<Vec<Kind>>,
    meter: &Meter,
) -> Result<u32, Stop> {
    let mut search = LocalSearch::with_aim(heap, Aim::Nearest { enough }, meter)?;
    let distance = search.run(work.max(1), meter);
    let is_intact = match &distance {
        Ok(_) => true,
        // A board of distance 0 may have been stopped while it was being written.
        Err(stop) => stop.is_interruption() && (1..u32::MAX).contains(&search.distance()),
    };
    if is_intact {
        *best = Some(search.closest(&meter.uninterruptible())?);
    }
    distance
}

/// A search that can be paused and resumed.
pub(crate) struct LocalSearch {
    heap: Heap,
    aim: Aim,
    goal: Goal,
    fills: FillSearch,
    mosaics: MosaicSearch,
    /// The work on fills at which mosaics have their next turn.
    mosaics_due: u64,
    granted_work: u64,
    _longest_moves: Charge,
}

impl LocalSearch {
    /// A search for an assembly.
    pub(crate) fn new(heap: &Heap, meter: &Meter) -> Result<LocalSearch, Stop> {
        LocalSearch::with_aim(heap, Aim::Assembly, meter)
    }

    fn with_aim(heap: &Heap, aim: Aim, meter: &Meter) -> Result<LocalSearch, Stop> {
        let board = || FittedBoard::new(heap.rows, heap.cols, meter);
        let closest = || Closest::below(if aim == Aim::Assembly { 1 } else { u32::MAX }, meter);
        let longest_move = heap.cells().min(LONGEST_MOVE);
        Ok(LocalSearch {
            heap: heap.clone(),
            aim,
            goal: Goal::exact(heap),
            fills: FillSearch::new(heap, aim, board(), closest()),
            mosaics: MosaicSearch::new(board(), closest()),
            mosaics_due: MOSAIC_DELAY + MOSAIC_DELAY_PER_CELL * heap.cells() as u64,
            granted_work: 0,
            _longest_moves: meter.charge(2 * longest_move * size_of::<Change>())?,
        })
    }

    /// Gives the distance of the closest board, which is 0 only for an assembly. Work beyond
    /// `work` is taken out of the next call, so the result does not depend on how it is sliced.
    pub(crate) fn run(&mut self, work: u64, meter: &Meter) -> Result<u32, Stop> {
        self.granted_work = self.granted_work.saturating_add(work);
        let mut ticker = meter.ticker();
        while self.work() < self.granted_work && self.distance() > self.aim.enough() {
            let before = self.work();
            if self.mosaics_due < self.fills.work {
                self.mosaics.step(&self.heap, &self.goal, self.aim.enough(), meter)?;
                self.mosaics_due += self.pause_after(self.work() - before);
            } else {
                self.fills.step(&self.heap, &self.goal, meter)?;
            }
            ticker.tick((self.work() - before) * NANOSECONDS_PER_WORK)?;
        }
        if self.distance() == 0 {
            meter.explain(|| {
                let by_fills = self.fills.closest.distance == 0;
                let means = if by_fills { self.fills.means() } else { self.mosaics.means() };
                format!("local search: assembled by {means} after {} units of work", self.work())
            });
        }
        Ok(self.distance())
    }

    /// The closest board that suits the aim, once there is one.
    pub(crate) fn closest(&mut self, meter: &Meter) -> Result<Vec<Kind>, Stop> {
        let kinds = if self.fills.closest.distance == self.distance() {
            self.fills.closest.detach(&self.fills.board)?
        } else {
            self.mosaics.closest.detach(&self.mosaics.board)?
        };
        if kinds.is_empty() {
            return Err(Stop::bug("the local search has laid no board"));
        }
        arrange(&self.heap, meter, |out| out.copy_from_slice(kinds))
    }

    fn work(&self) -> u64 {
        self.fills.work + self.mosaics.work
    }

    fn distance(&self) -> u32 {
        self.fills.closest.distance.min(self.mosaics.closest.distance)
    }

    /// The work that fills get after `work` on mosaics. A heap that suits them is filled to within
    /// about a row and a column of pieces, and a regular heap leaves whole areas wrong.
    fn pause_after(&self, work: u64) -> u64 {
        let suits_fills = self.fills.best_fill() as usize <= self.heap.rows + self.heap.cols;
        if suits_fills { work * LIKELIER_SHARE } else { work / LIKELIER_SHARE }
    }
}
