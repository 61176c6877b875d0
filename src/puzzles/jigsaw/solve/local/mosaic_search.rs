//! The search for regular heaps: first every short tiling, and then walks that start from mosaics.
//!
//! A mosaic has about the right amounts. Moving a boundary changes the common classes by hundreds,
//! so a walk that minded every piece could never do it. The walk therefore starts with a
//! *tolerance*, a share of each count by which it may be off, and settles the scarce classes first.
//! The tolerance falls in steps to nothing. Such a *descent* is repeated while it comes closer.

use super::board::FittedBoard;
use super::closest::Closest;
use super::goal::Goal;
use super::mosaic::Designer;
use super::recipes::MOSAIC;
use super::tiling::{nth_periods, tile};
use super::walk::MetropolisWalk;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::heap::Heap;

/// The first tolerance lets a class be off by about this many rows of its pieces.
const TOLERATED_ROWS: f32 = 4.0;
const TOLERANCE_DIVISOR: f32 = 3.0;

/// A walk whose error is below this has settled at its tolerance.
const SETTLED: f32 = 3.0;
/// One that stalls above this has the wrong layout, unless less tolerance brings it closer.
const ASTRAY: f32 = 60.0;
/// Progress is an error below this share of the least so far, by this much.
const PROGRESS: f32 = 0.9;
const LEAST_PROGRESS: f32 = 0.5;
/// The work without progress after which the tolerance falls, by the side and by the area.
const PATIENCE_PER_SIDE: u64 = 2000;
const PATIENCE_PER_CELL: u64 = 1;
/// A mosaic is given up after so many descents that came no closer.
const IDLE_DESCENTS: u32 = 2;

pub(super) struct MosaicSearch {
    pub(super) board: FittedBoard,
    pub(super) closest: Closest,
    pub(super) work: u64,
    rng: Rng,
    tilings: usize,
    designer: Designer,
    descent: Option<Descent>,
    walks_begun: usize,
}

impl MosaicSearch {
    pub(super) fn new(board: FittedBoard, closest: Closest) -> MosaicSearch {
        let (rng, designer) = (Rng::new(1), Designer::default());
        MosaicSearch {
            board,
            closest,
            work: 0,
            rng,
            tilings: 0,
            designer,
            descent: None,
            walks_begun: 0,
        }
    }

    /// What found the assembly.
    pub(super) fn means(&self) -> String {
        match self.walks_begun {
            0 => "a tiling".to_owned(),
            walks => format!("a walk from mosaic {walks}"),
        }
    }

    /// Does a little work. Walks end at a distance of `enough`.
    pub(super) fn step(
        &mut self,
        heap: &Heap,
        goal: &Goal,
        enough: u32,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let cells = heap.cells() as u64;
        if let Some(periods) = nth_periods(self.tilings) {
            self.tilings += 1;
            let (pattern, work) = tile(heap, goal, periods);
            self.work += work;
            if let Some(pattern) = pattern {
                pattern.unfold(self.closest.replace(0), meter)?;
            }
        } else if let Some(descent) = &mut self.descent {
            let closest = Some(&mut self.closest);
            let work =
                descent.walk.round_of_moves(&mut self.board, goal, closest, &mut self.rng)?;
            self.work += work;
            let patience = PATIENCE_PER_SIDE * cells.isqrt() + PATIENCE_PER_CELL * cells;
            if !descent.goes_on(work, patience * self.designer.effort(), goal) {
                self.descent = None;
            }
        } else if let Some(mosaic) = self.designer.take() {
            self.closest.detach(&self.board)?;
            mosaic.lay(heap, &mut self.board.cells, meter)?;
            self.board.index(meter)?;
            let settings =
                if self.walks_begun == 0 { MOSAIC } else { MOSAIC.varied(&mut self.rng) };
            let walk = MetropolisWalk::new(settings, &self.board, goal, enough, meter)?;
            self.closest.offer_live(walk.lowest);
            self.descent = Some(Descent::new(walk, TOLERATED_ROWS / (cells as f32).sqrt(), goal));
            self.walks_begun += 1;
            self.work += cells;
        } else {
            self.work += self.designer.step(heap, goal, &mut self.rng, meter)?;
        }
        Ok(())
    }
}

/// A walk and the schedule of its tolerance.
struct Descent {
    walk: MetropolisWalk,
    first_tolerance: f32,
    tolerance: f32,
    /// The least error at this tolerance, and the work since it last fell.
    least_error: f32,
    idle: u64,
    /// The walk's lowest distance when it last stalled, and when the last descent ended.
    stalled_at: Option<u32>,
    ended_at: Option<u32>,
    idle_descents: u32,
}

impl Descent {
    fn new(mut walk: MetropolisWalk, tolerance: f32, goal: &Goal) -> Descent {
        walk.tolerate(tolerance, goal);
        Descent {
            walk,
            first_tolerance: tolerance,
            tolerance,
            least_error: f32::MAX,
            idle: 0,
            stalled_at: None,
            ended_at: None,
            idle_descents: 0,
        }
    }

    /// Follows the schedule after a round of moves. False once the mosaic is given up.
    fn goes_on(&mut self, work: u64, patience: u64, goal: &Goal) -> bool {
        let error = self.walk.error();
        self.idle += work;
        if error < PROGRESS * self.least_error - LEAST_PROGRESS {
            (self.least_error, self.idle) = (error, 0);
        }
        // The first descent hurries. Later ones linger, as the last pieces must be hit by chance.
        let lingering = if self.ended_at.is_some() { patience / 2 } else { 0 };
        let is_settled = self.tolerance > 0.0 && error < SETTLED && self.idle >= lingering;
        if !is_settled && self.idle < patience {
            return true;
        }
        let lowest = self.walk.lowest;
        if self.least_error > ASTRAY
            && self.stalled_at.replace(lowest).is_some_and(|it| lowest > it / 2)
        {
            return false;
        }
        if self.tolerance > 0.0 {
            let commonest = goal.wanted.into_iter().fold(0, i32::max) as f32;
            let lower = self.tolerance / TOLERANCE_DIVISOR;
            self.tolerance = if lower * commonest < 1.0 { 0.0 } else { lower };
        } else {
            self.idle_descents += u32::from(self.ended_at.replace(lowest) == Some(lowest));
            self.tolerance = self.first_tolerance;
        }
        self.walk.tolerate(self.tolerance, goal);
        (self.least_error, self.idle) = (f32::MAX, 0);
        self.idle_descents < IDLE_DESCENTS
    }
}
