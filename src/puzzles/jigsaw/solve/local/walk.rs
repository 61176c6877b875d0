//! A Metropolis walk over boards, towards the wanted count of each class.
//!
//! A board's cost is the sum over classes of `weight * |surplus| + price * surplus`. The weights
//! are fixed. The prices are Lagrange multipliers: that of a class creeps up while it is in surplus
//! and down while it is short, which offsets the bias of random moves and lifts the walk out of
//! local minima. A move that adds `d` to the cost is taken with probability `exp(-d)`.
//!
//! Under a tolerance, `|surplus|` becomes the pseudo-Huber loss `sqrt(surplus^2 + slack^2) - slack`.
//! It is nearly flat while the surplus is within the tolerance, and so is the price.
//!
//! Only `f32` arithmetic and `libm` are used, so the walk is the same on every platform.

use super::board::FittedBoard;
use super::closest::Closest;
use super::goal::{Classes, Goal, PerClass, each_of};
use super::ledger::Ledger;
use super::moves::{Change, Move, Proposer};
use super::pairs::RejectedMoves;
use super::sides::Sides;
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::kind::CLASSES;

/// Each sort of move gets this much work in a round, however long its moves are.
const WORK_PER_SORT: i64 = 512;
const WORK_PER_MOVE: u64 = 8;
const WORK_PER_CHANGE: u64 = 2;

/// Prices decay, so that none exceeds this.
const HIGHEST_PRICE: f32 = 10.0;

/// A class of which this many pieces are wanted gets half of the weight for scarcity.
const HALF_SCARCE: f32 = 2.0;

/// The moves that a walk makes, and the weights of its cost.
#[derive(Clone, Copy)]
pub(super) struct WalkSettings {
    pub(super) moves: &'static [Move],
    /// Whether moves start from border pieces only.
    pub(super) border_only: bool,
    pub(super) inside_weight: f32,
    pub(super) border_weight: f32,
    /// Added for an inside class that the heap lacks, and in part for a scarce one.
    pub(super) scarcity_weight: f32,
    /// Added for each unit of [`Goal::surprisal`].
    pub(super) surprisal_weight: f32,
    /// How far a price moves in a round.
    pub(super) price_step: f32,
}

impl WalkSettings {
    /// With each figure scaled at random, for the rare heap that no recipe suits as written.
    pub(super) fn varied(self, rng: &mut Rng) -> WalkSettings {
        let mut scaled = |figure: f32, factors: &[f32]| figure * factors[rng.below(factors.len())];
        WalkSettings {
            inside_weight: scaled(self.inside_weight, &[0.7, 1.0, 1.5, 2.2]),
            border_weight: scaled(self.border_weight, &[0.3, 0.6, 1.0, 1.4]),
            scarcity_weight: scaled(self.scarcity_weight, &[0.7, 1.0, 1.5]),
            price_step: scaled(self.price_step, &[1.0, 3.0, 8.0]),
            surprisal_weight: scaled(self.surprisal_weight, &[0.4, 0.7, 1.0, 1.4]),
            ..self
        }
    }
}

pub(super) struct MetropolisWalk {
    settings: WalkSettings,
    ledger: Ledger,
    starts: Classes,
    weights: PerClass<f32>,
    prices: PerClass<f32>,
    slacks: PerClass<f32>,
    /// The work that each sort of move is owed.
    credits: Vec<i64>,
    changes: Vec<Change>,
    /// Only a walk that shifts has these two.
    marks: Buffer<Sides>,
    rejected: Option<RejectedMoves>,
    /// The walk ends at this distance.
    enough: u32,
    pub(super) lowest: u32,
    /// The work since `lowest` last fell.
    pub(super) idle: u64,
}

impl MetropolisWalk {
    pub(super) fn new(
        settings: WalkSettings,
        board: &FittedBoard,
        goal: &Goal,
        enough: u32,
        meter: &Meter,
    ) -> Result<MetropolisWalk, Stop> {
        let (mut starts, mut weights) = (0, [0.0; CLASSES]);
        for (class, weight) in weights.iter_mut().enumerate().take(goal.members.len()) {
            let is_border = goal.is_border(class);
            starts |= Classes::from(is_border || !settings.border_only) << class;
            let scarcity = HALF_SCARCE / (HALF_SCARCE + goal.wanted[class] as f32);
            let inside_weight = settings.inside_weight + settings.scarcity_weight * scarcity;
            *weight = if is_border { settings.border_weight } else { inside_weight };
            *weight += settings.surprisal_weight * goal.surprisal(class);
        }
        let ledger = Ledger::new(board, goal);
        let (mut marks, mut rejected) = (meter.buffer(), None);
        if settings.moves.contains(&Move::Shift) {
            marks.resize(board.cells.len(), 0)?;
            rejected = Some(RejectedMoves::new(&ledger, meter)?);
        }
        Ok(MetropolisWalk {
            settings,
            lowest: ledger.distance,
            ledger,
            starts,
            weights,
            prices: [0.0; CLASSES],
            credits: vec![0; settings.moves.len()],
            slacks: [0.0; CLASSES],
            changes: Vec::new(),
            marks,
            rejected,
            enough,
            idle: 0,
        })
    }

    /// From now on, being off by this share of a class's count costs about 1/2.
    pub(super) fn tolerate(&mut self, tolerance: f32, goal: &Goal) {
        self.slacks = std::array::from_fn(|class| {
            let spread = tolerance * goal.wanted[class] as f32;
            self.weights[class] * spread * spread
        });
    }

    /// The sum of the losses, without weights or prices.
    pub(super) fn error(&self) -> f32 {
        let loss = |class: usize| {
            self.slope(class, 0, self.ledger.surplus[class]) * self.ledger.surplus[class] as f32
        };
        (0..CLASSES).filter(|&class| self.ledger.surplus[class] != 0).map(loss).sum()
    }

    /// The mean slope of a class's loss between two surpluses, in a form that does not cancel.
    #[inline]
    fn slope(&self, class: usize, before: i32, after: i32) -> f32 {
        let slack = self.slacks[class];
        let size = |surplus: i32| (surplus as f32 * surplus as f32 + slack * slack).sqrt();
        (before + after) as f32 / (size(before) + size(after)).max(f32::MIN_POSITIVE)
    }

    pub(super) fn has_arrived(&self) -> bool {
        self.lowest <= self.enough
    }

    /// Gives each sort of move its turn, and returns the work done, which is never 0.
    pub(super) fn round_of_moves(
        &mut self,
        board: &mut FittedBoard,
        goal: &Goal,
        mut closest: Option<&mut Closest>,
        rng: &mut Rng,
    ) -> Result<u64, Stop> {
        let mut round_work = 0;
        for (turn, &sort) in self.settings.moves.iter().enumerate() {
            self.credits[turn] += WORK_PER_SORT;
            while self.credits[turn] > 0 && !self.has_arrived() {
                let (ledger, changes, marks) =
                    (&mut self.ledger, &mut self.changes, &mut *self.marks);
                let is_whole = Proposer { board, goal, ledger, changes, marks, rng }
                    .propose(sort, self.starts);
                let work = WORK_PER_MOVE + WORK_PER_CHANGE * self.changes.len() as u64;
                self.credits[turn] -= work as i64;
                self.idle += work;
                round_work += work;
                if is_whole
                    && (is_accepted(self.added_cost(), rng) || self.complete(board, goal)?)
                {
                    self.take_move(board, goal, closest.as_deref_mut())?;
                } else {
                    self.ledger.roll_back();
                }
            }
        }
        let step = self.settings.price_step;
        for class in 0..goal.members.len() {
            let (surplus, slack) = (self.ledger.surplus[class], self.slacks[class]);
            let pull = if slack == 0.0 {
                surplus.signum() as f32
            } else {
                self.slope(class, surplus, surplus) / (1.0 + slack)
            };
            self.prices[class] += step * (pull - self.prices[class] / HIGHEST_PRICE);
        }
        // After a long move a round may make none.
        Ok(round_work.max(1))
    }

    /// Whether an earlier move has been added to the rejected one, so that they meet the goal.
    #[inline]
    fn complete(&mut self, board: &FittedBoard, goal: &Goal) -> Result<bool, Stop> {
        let Some(rejected) = &mut self.rejected else { return Ok(false) };
        rejected.complete(&mut self.changes, &mut self.ledger, board, goal, &mut self.marks)
    }

    #[inline]
    fn added_cost(&self) -> f32 {
        let of_class = |class: usize| {
            let (before, after) = (self.ledger.surplus[class], self.ledger.trial[class]);
            let added_loss = if self.slacks[class] == 0.0 {
                (after.abs() - before.abs()) as f32
            } else {
                self.slope(class, before, after) * (after - before) as f32
            };
            self.weights[class] * added_loss + self.prices[class] * (after - before) as f32
        };
        each_of(self.ledger.touched).map(of_class).sum()
    }

    fn take_move(
        &mut self,
        board: &mut FittedBoard,
        goal: &Goal,
        closest: Option<&mut Closest>,
    ) -> Result<(), Stop> {
        if let Some(rejected) = &mut self.rejected {
            rejected.note_accepted(&self.ledger);
        }
        self.ledger.commit(goal);
        if let Some(closest) = closest {
            closest.before(&self.changes, board)?;
            closest.offer_live(self.ledger.distance);
        }
        if self.ledger.distance < self.lowest {
            (self.lowest, self.idle) = (self.ledger.distance, 0);
        }
        self.changes.iter().try_for_each(|&(place, kind)| board.set(place, kind))
    }
}

/// The Metropolis rule.
#[inline]
pub(super) fn is_accepted(added_cost: f32, rng: &mut Rng) -> bool {
    /// Beyond this the chance is below the resolution of the draw.
    const NEVER_ACCEPTED: f32 = 17.0;
    const RESOLUTION: usize = 1 << f32::MANTISSA_DIGITS;
    added_cost <= 0.0
        || added_cost < NEVER_ACCEPTED
            && (rng.below(RESOLUTION) as f32) < libm::expf(-added_cost) * RESOLUTION as f32
}
