//! Which partitions and textures to anneal, and which of the results deserve a walk.
//!
//! In a round, each sort of partition is drawn and annealed until it has used its allowance. The
//! best mosaic of each sort is then offered, unless another fits far better.

use super::annealing::{Survey, anneal};
use super::layout::Mosaic;
use super::palette::Palette;
use super::partition::Partition;
use super::texture::{LONGEST_PERIOD, Periods};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::solve::local::goal::Goal;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Whole,
    Mesh,
    Contours,
}

/// Each sort with its number of allowances.
const SORTS: [(Sort, u64); 3] = [(Sort::Whole, 1), (Sort::Mesh, 4), (Sort::Contours, 4)];
/// An allowance of the first round, for each cell along the side and for each cell in all.
const WORK_PER_SIDE: u64 = 700;
const WORK_PER_CELL: u64 = 1;
const SURVEYED_CELLS_PER_WORK: u64 = 3;

/// The most squares along the side of a mesh in the first round, if textures do not alternate.
const FIRST_SQUARES: usize = 12;
/// A mosaic is dropped if its misfit is this many times the least of its round.
const WORST_MISFIT: f32 = 4.0;

#[derive(Default)]
pub(in super::super) struct Designer {
    rounds: u64,
    /// The sort whose turn it is, the work that it has had, and its best mosaic.
    turn: usize,
    spent: u64,
    best: Option<Mosaic>,
    /// Those of the round's earlier turns. When it ends they are offered, the last first.
    mosaics: Vec<Mosaic>,
    /// The contours that have fitted best, with their misfit. They are tried again and again.
    contours: Option<(Partition, f32)>,
    contours_tried: usize,
}

impl Designer {
    /// A factor for the work that a round or a mosaic is given. It grows slowly with the rounds.
    pub(in super::super) fn effort(&self) -> u64 {
        self.rounds.max(1).isqrt()
    }

    /// The next mosaic of a round that has ended.
    pub(in super::super) fn take(&mut self) -> Option<Mosaic> {
        self.mosaics.pop_if(|_| self.turn == 0)
    }

    /// Tries one partition, and returns the work done.
    pub(in super::super) fn step(
        &mut self,
        heap: &Heap,
        goal: &Goal,
        rng: &mut Rng,
        meter: &Meter,
    ) -> Result<u64, Stop> {
        let (sort, allowances) = SORTS[self.turn];
        let cells = heap.cells() as u64;
        let plain =
            Partition::plain_contours(heap, self.contours_tried).filter(|_| sort == Sort::Contours);
        self.contours_tried += usize::from(sort == Sort::Contours);
        let (mut palette, mut work) = choose_palette(sort, plain.is_some(), goal, rng);
        let partition =
            plain.unwrap_or_else(|| self.choose_partition(sort, heap, palette.periods, rng));
        if sort == Sort::Whole {
            palette.textures.truncate(1);
        }
        let survey = Survey::new(heap, partition, palette.periods, meter)?;
        let (mosaic, annealing_work) = anneal(&survey, palette.textures, goal, rng, meter)?;
        work += cells / SURVEYED_CELLS_PER_WORK + annealing_work;
        if sort == Sort::Contours && self.contours.is_none_or(|(_, least)| mosaic.misfit < least) {
            self.contours = Some((partition, mosaic.misfit));
        }
        if self.best.as_ref().is_none_or(|best| mosaic.misfit < best.misfit) {
            self.best = Some(mosaic);
        }
        self.spent += work;
        let allowance = WORK_PER_SIDE * cells.isqrt() + WORK_PER_CELL * cells;
        if self.spent >= allowances * allowance * self.effort() {
            self.end_turn();
        }
        Ok(work)
    }

    fn end_turn(&mut self) {
        self.mosaics.extend(self.best.take());
        (self.turn, self.spent) = ((self.turn + 1) % SORTS.len(), 0);
        if self.turn == 0 {
            self.rounds += 1;
            self.mosaics.sort_by(|a, b| b.misfit.total_cmp(&a.misfit));
            let least = self.mosaics.last().map_or(0.0, |mosaic| mosaic.misfit);
            self.mosaics.retain(|mosaic| mosaic.misfit <= WORST_MISFIT * least);
        }
    }

    fn choose_partition(
        &self,
        sort: Sort,
        heap: &Heap,
        periods: Periods,
        rng: &mut Rng,
    ) -> Partition {
        match (sort, self.contours) {
            (Sort::Whole, _) => Partition::Whole,
            (Sort::Mesh, _) => {
                let most = FIRST_SQUARES * self.effort() as usize / periods.phases().isqrt();
                Partition::mesh(heap, rng.between(2, most.max(2)), periods)
            }
            (Sort::Contours, Some((best, _))) if rng.below(4) == 0 => best,
            (Sort::Contours, _) => Partition::random_contours(heap, rng),
        }
    }
}

/// The best of three periods, and the work that the choice took. Long periods always cover more,
/// by imitating boundaries and flaws, so each phase has a price, which is drawn at random.
fn choose_palette(sort: Sort, is_plain: bool, goal: &Goal, rng: &mut Rng) -> (Palette, u64) {
    const HIGHEST_PRICE: f32 = 0.64;
    let palette = |rows, columns, rng: &mut Rng| Palette::new(goal, Periods { rows, columns }, rng);
    let mut best = palette(rng.between(1, LONGEST_PERIOD), rng.between(1, LONGEST_PERIOD), rng);
    let mut work = best.work;
    // With one zone a long period costs little, and imitates no boundary.
    if sort != Sort::Whole || rng.below(4) == 0 {
        // Contours can be so close that boundaries take most of the pieces.
        let halvings = match sort {
            Sort::Contours if is_plain => 0,
            Sort::Contours => rng.between(0, 5),
            Sort::Whole | Sort::Mesh => rng.between(3, 7),
        };
        let price = HIGHEST_PRICE / (1 << halvings) as f32;
        let cost = |it: &Palette| it.uncovered + price * it.periods.phases() as f32;
        for other in [palette(1, 1, rng), palette(2, 2, rng)] {
            work += other.work;
            if cost(&other) < cost(&best) {
                best = other;
            }
        }
    }
    (best, work)
}
