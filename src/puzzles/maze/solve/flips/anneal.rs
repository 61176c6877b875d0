//! Moves the total length of some routes towards a goal, greedily and by simulated annealing.

use std::collections::VecDeque;

use super::route::FlipRoute;
use crate::Stop;
use crate::base::bitset::BitSet;
use crate::base::budget::Ticker;
use crate::base::grid::ones;
use crate::base::random::Rng;
use crate::puzzles::maze::solve::goal::Goal;

const WORK_PER_FACE: u64 = 4;

/// How often a flip that changes nothing is taken. Always taking it would just undo the last pass.
const NEUTRAL_FLIP_CHANCE: f64 = 0.7;

/// A flip towards the goal is taken only 15 times in 16. Otherwise each pass would undo the last
/// one's losses in the same order, and some paths could never be reached.
const GAIN_THRESHOLD: u64 = u64::MAX / 16 * 15;

/// A cooling schedule: the chance of a flip one unit away from the goal, at first and at last.
#[derive(Clone, Copy)]
pub(crate) struct Cooling {
    first: f64,
    last: f64,
}

impl Cooling {
    /// Lets the route find a new way across the maze.
    pub const HOT: Cooling = Cooling { first: 0.5, last: 0.002 };
    /// Keeps what a good route has.
    pub const MILD: Cooling = Cooling { first: 0.01, last: 0.001 };

    /// Thresholds for a random number, by the units that a flip loses.
    fn thresholds(self, progress: f64) -> Thresholds {
        let per_unit = self.first * libm::pow(self.last / self.first, progress);
        let mut odds = 1.0;
        std::array::from_fn(|units| {
            let chance = if units == 0 { NEUTRAL_FLIP_CHANCE } else { odds };
            odds *= per_unit;
            (chance * u64::MAX as f64) as u64
        })
    }
}

type Thresholds = [u64; 16];

pub(crate) struct FlipAnnealer {
    /// The goal's least length.
    least: i64,
    /// That length less the total length.
    missing: i64,
    /// By how much the total may pass that length.
    slack: i64,
    /// The least by which the routes have ever fallen short of a goal.
    pub least_shortfall: Option<u64>,
    /// The least by which they have ever passed one.
    pub least_excess: Option<u64>,
    /// If set, it gains every total length that occurs.
    pub visited: Option<BitSet>,
    pub rng: Rng,
}

impl FlipAnnealer {
    pub fn new() -> FlipAnnealer {
        FlipAnnealer {
            least: 0,
            missing: 0,
            slack: 0,
            least_shortfall: None,
            least_excess: None,
            visited: None,
            rng: Rng::new(0),
        }
    }

    /// Moves the routes until their lengths and `others` steps add up to `goal`, and tells whether
    /// they do. After a greedy pass it anneals, with `passes` over all faces.
    pub fn steer(
        &mut self,
        routes: &mut [&mut FlipRoute],
        (goal, others): (Goal, usize),
        (passes, cooling): (u64, Cooling),
        ticker: &mut Ticker,
    ) -> Result<bool, Stop> {
        self.least = goal.least as i64;
        self.missing = self.least - others as i64;
        self.slack = (goal.most - goal.least) as i64;
        self.record_gain(routes.iter().map(|route| route.steps() as i64).sum());
        routes.iter_mut().try_for_each(|route| self.greedy_pass(route, ticker))?;
        for pass in 0..passes {
            if self.has_arrived() {
                break;
            }
            let thresholds = cooling.thresholds(pass as f64 / passes as f64);
            routes.iter_mut().try_for_each(|route| self.anneal_pass(route, &thresholds, ticker))?;
        }
        if passes > 0 {
            routes.iter_mut().try_for_each(|route| self.greedy_pass(route, ticker))?;
        }
        Ok(self.has_arrived())
    }

    #[inline]
    fn record_gain(&mut self, gain: i64) {
        self.missing -= gain;
        if let Some(visited) = &mut self.visited {
            visited.insert((self.least - self.missing) as usize);
        }
        let miss = self.missing.unsigned_abs();
        let least =
            if self.missing > 0 { &mut self.least_shortfall } else { &mut self.least_excess };
        *least = Some(least.map_or(miss, |least| least.min(miss)));
    }

    #[inline]
    fn has_arrived(&self) -> bool {
        (-self.slack..=0).contains(&self.missing)
    }

    /// How much further from the goal a gain leads.
    #[inline]
    fn loss(&self, gain: i64) -> i64 {
        let distance = |missing: i64| missing.max(-missing - self.slack).max(0);
        distance(self.missing - gain) - distance(self.missing)
    }

    /// Makes every flip that leads nearer to the goal, spreading outwards from the route.
    fn greedy_pass(&mut self, route: &mut FlipRoute, ticker: &mut Ticker) -> Result<(), Stop> {
        if self.has_arrived() {
            return Ok(());
        }
        ticker.tick(route.contacts.len() as u64 * WORK_PER_FACE)?;
        let mut queued: Vec<bool> =
            route.contacts.iter().map(|contact| contact.can_flip()).collect();
        let mut queue: VecDeque<u32> =
            (0..queued.len() as u32).filter(|&f| queued[f as usize]).collect();
        while let Some(face) = queue.pop_front().filter(|_| !self.has_arrived()) {
            let face = face as usize;
            queued[face] = false;
            let contact = route.contacts[face];
            if !contact.can_flip() || self.loss(contact.gain()) >= 0 {
                continue;
            }
            ticker.tick(2 * route.flip(face))?;
            self.record_gain(contact.gain());
            for (dart, back) in route.faces.corners(face) {
                let across = route.faces.beside[dart.cell()][back];
                if !std::mem::replace(&mut queued[across as usize], true) {
                    queue.push_back(across);
                }
            }
        }
        Ok(())
    }

    /// One pass of annealing.
    fn anneal_pass(
        &mut self,
        route: &mut FlipRoute,
        thresholds: &Thresholds,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        const BATCH: usize = u64::BITS as usize;
        // Lengths change in coarser units where the faces are large, as in a drawn maze.
        let unit_bits = (route.faces.mean_size() / 2).max(2).ilog2();
        for first in (0..route.contacts.len()).step_by(BATCH) {
            let batch = &route.contacts[first..route.contacts.len().min(first + BATCH)];
            let mut work = batch.len() as u64 * WORK_PER_FACE;
            // Filtering without branches is much quicker than testing each face in its turn.
            let flippable = batch
                .iter()
                .rev()
                .fold(0, |bits, contact| bits << 1 | u64::from(contact.can_flip()));
            for face in ones(flippable).map(|offset| first + offset) {
                if self.has_arrived() {
                    return Ok(());
                }
                let contact = route.contacts[face];
                let loss = self.loss(contact.gain());
                let units =
                    (loss.unsigned_abs().div_ceil(1 << unit_bits)).min(thresholds.len() as u64 - 1);
                let threshold = if loss < 0 { GAIN_THRESHOLD } else { thresholds[units as usize] };
                if contact.can_flip() & (self.rng.bits() < threshold) {
                    work += route.flip(face);
                    self.record_gain(contact.gain());
                }
            }
            ticker.tick(work)?;
        }
        Ok(())
    }
}
