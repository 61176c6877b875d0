//! Steers the total length of some routes towards a goal.

use std::collections::VecDeque;

use super::route::Route;
use crate::Stop;
use crate::base::budget::Ticker;
use crate::base::grid::ones;
use crate::base::random::Rng;

const WORK_PER_FACE: u64 = 4;

/// How often a flip that changes nothing is taken. Always taking it would just undo the last pass.
const LEVEL_ODDS: f64 = 0.7;

/// Even a gain is passed up now and then. Otherwise each pass would undo the last one's losses in
/// the same order, and some paths could never be reached.
const GAIN_THRESHOLD: u64 = u64::MAX / 16 * 15;

/// The chance of a flip that leads one unit away from the goal, at first and at last.
#[derive(Clone, Copy)]
pub(crate) struct Heat {
    first: f64,
    last: f64,
}

impl Heat {
    /// Lets the route find a new way across the maze.
    pub const HOT: Heat = Heat { first: 0.5, last: 0.002 };
    /// Keeps what a good route has.
    pub const MILD: Heat = Heat { first: 0.01, last: 0.001 };

    /// Thresholds for a random number, by the units that a flip loses.
    fn thresholds(self, progress: f64) -> Thresholds {
        let per_unit = self.first * libm::pow(self.last / self.first, progress);
        let mut odds = 1.0;
        std::array::from_fn(|units| {
            let chance = if units == 0 { LEVEL_ODDS } else { odds };
            odds *= per_unit;
            (chance * u64::MAX as f64) as u64
        })
    }
}

type Thresholds = [u64; 16];

pub(crate) struct Steering {
    /// The goal less the routes' total length.
    missing: i64,
    /// The least by which the routes have ever fallen short of a goal.
    pub least_shortfall: Option<u64>,
    /// The least by which they have ever passed one.
    pub least_excess: Option<u64>,
    pub rng: Rng,
}

impl Steering {
    pub fn new() -> Steering {
        Steering { missing: 0, least_shortfall: None, least_excess: None, rng: Rng::new(0) }
    }

    /// Moves the routes until their lengths add up to `goal`, and tells whether they do. After a
    /// greedy pass it anneals, with `passes` over all faces.
    pub fn steer(
        &mut self,
        routes: &mut [&mut Route],
        goal: usize,
        (passes, heat): (u64, Heat),
        ticker: &mut Ticker,
    ) -> Result<bool, Stop> {
        self.missing = goal as i64;
        self.record_gain(routes.iter().map(|route| route.steps() as i64).sum());
        routes.iter_mut().try_for_each(|route| self.approach(route, ticker))?;
        for pass in 0..passes {
            if self.missing == 0 {
                break;
            }
            let thresholds = heat.thresholds(pass as f64 / passes as f64);
            routes.iter_mut().try_for_each(|route| self.shake(route, &thresholds, ticker))?;
        }
        if passes > 0 {
            routes.iter_mut().try_for_each(|route| self.approach(route, ticker))?;
        }
        Ok(self.missing == 0)
    }

    #[inline]
    fn record_gain(&mut self, gain: i64) {
        self.missing -= gain;
        let miss = self.missing.unsigned_abs();
        let least =
            if self.missing > 0 { &mut self.least_shortfall } else { &mut self.least_excess };
        *least = Some(least.map_or(miss, |least| least.min(miss)));
    }

    /// How much further from the goal a gain leads.
    #[inline]
    fn loss(&self, gain: i64) -> i64 {
        (self.missing - gain).abs() - self.missing.abs()
    }

    /// Makes every flip that leads nearer to the goal, spreading outwards from the route.
    fn approach(&mut self, route: &mut Route, ticker: &mut Ticker) -> Result<(), Stop> {
        if self.missing == 0 {
            return Ok(());
        }
        ticker.tick(route.tallies.len() as u64 * WORK_PER_FACE)?;
        let mut queued: Vec<bool> = route.tallies.iter().map(|tally| tally.can_flip()).collect();
        let mut queue: VecDeque<u32> =
            (0..queued.len() as u32).filter(|&f| queued[f as usize]).collect();
        while let Some(face) = queue.pop_front().filter(|_| self.missing != 0) {
            let face = face as usize;
            queued[face] = false;
            let tally = route.tallies[face];
            if !tally.can_flip() || self.loss(tally.gain()) >= 0 {
                continue;
            }
            ticker.tick(2 * route.flip(face))?;
            self.record_gain(tally.gain());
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
    fn shake(
        &mut self,
        route: &mut Route,
        thresholds: &Thresholds,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        const BATCH: usize = u64::BITS as usize;
        // Lengths change in coarser units where the faces are large, as in a drawn maze.
        let unit_bits = (route.faces.mean_size() / 2).max(2).ilog2();
        for first in (0..route.tallies.len()).step_by(BATCH) {
            let batch = &route.tallies[first..route.tallies.len().min(first + BATCH)];
            let mut work = batch.len() as u64 * WORK_PER_FACE;
            // Sifting without branches is much quicker than testing each face in its turn.
            let sifted =
                batch.iter().rev().fold(0, |bits, tally| bits << 1 | u64::from(tally.can_flip()));
            for face in ones(sifted).map(|offset| first + offset) {
                if self.missing == 0 {
                    return Ok(());
                }
                let tally = route.tallies[face];
                let loss = self.loss(tally.gain());
                let units =
                    (loss.unsigned_abs().div_ceil(1 << unit_bits)).min(thresholds.len() as u64 - 1);
                let threshold = if loss < 0 { GAIN_THRESHOLD } else { thresholds[units as usize] };
                if tally.can_flip() & (self.rng.bits() < threshold) {
                    work += route.flip(face);
                    self.record_gain(tally.gain());
                }
            }
            ticker.tick(work)?;
        }
        Ok(())
    }
}
