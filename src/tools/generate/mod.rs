//! Seeded cases of five kinds.
//!
//! Each puzzle makes attempts that may fail, and this file repeats them for a bounded amount of
//! work. A case has its kind's property by construction or by an exact search, never by luck.

mod draft;
pub(crate) mod effort;
mod jigsaw;
pub(crate) mod limits;
mod maze;
mod request;
mod rooks;
#[cfg(test)]
mod tests;

pub(crate) use maze::PaddedFloor;
#[cfg(feature = "cli")]
pub(crate) use maze::distance_to_door;
pub use request::{CaseKind, Request};

use crate::base::budget::{Meter, Ticker};
use crate::base::random::Rng;
use crate::tools::pruning::Pruning;
use crate::{Budget, Case, PuzzleKind, Stop};
use draft::Draft;

/// Attempts at one case go on for `MOST_WORK`, plus what it takes to fill the board
/// `BOARD_FILLS` times, so that a large board gets several attempts too.
const MOST_WORK: u64 = 900_000_000;
const BOARD_FILLS: u64 = 40;
const WORK_PER_ATTEMPT: u64 = 10_000;
const WORK_PER_CELL: u64 = 50;
const BYTES_PER_CELL: usize = 48;

/// A hard case takes search without pruning this many steps, where the size allows.
const HARD_STEPS: u64 = 1_000_000;
/// Below this, the slowest case found is not called hard.
const FEWEST_HARD_STEPS: u64 = 10_000;
const HARD_ATTEMPTS: u32 = 60;

/// An endless source of cases. For one version, request and seed they are the same everywhere.
pub struct Generator {
    request: Request,
    rng: Rng,
    budget: Budget,
}

impl Generator {
    /// Refuses, with [`StopKind::Unsupported`](crate::StopKind::Unsupported), a request that
    /// plainly cannot be met. The budget applies to each case.
    pub fn new(request: Request, seed: u64, budget: &Budget) -> Result<Generator, Stop> {
        match request.objection() {
            Some(why) => Err(Stop::unsupported(why)),
            None => Ok(Generator { request, rng: Rng::new(seed), budget: budget.clone() }),
        }
    }

    /// The next case. If a bounded search finds none, the request is refused as by `new`.
    pub fn next_case(&mut self) -> Result<Case, Stop> {
        let meter = Meter::start(&self.budget);
        let (rows, columns) = self.request.largest_size();
        let _tables = meter.charge(((rows + 2) * (columns + 2)).saturating_mul(BYTES_PER_CELL))?;
        let ticker = &mut meter.ticker();
        let case = match self.request.kind {
            CaseKind::Hard => self.slowest(ticker)?,
            _ => self.first(ticker)?,
        };
        case.ok_or_else(|| Stop::unsupported(self.request.none_found()))
    }

    fn first(&mut self, ticker: &mut Ticker) -> Result<Option<Case>, Stop> {
        let (rows, columns) = self.request.largest_size();
        let most_work = MOST_WORK + BOARD_FILLS * WORK_PER_CELL * (rows * columns) as u64;
        while ticker.work() < most_work {
            if let Some(case) = self.attempt(ticker)? {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    fn slowest(&mut self, ticker: &mut Ticker) -> Result<Option<Case>, Stop> {
        let (mut slowest, mut most_steps) = (None, FEWEST_HARD_STEPS - 1);
        for _ in 0..HARD_ATTEMPTS {
            let Some(case) = self.attempt(ticker)? else { continue };
            let steps = effort::steps(&case, &Pruning::BEYOND_PLAIN_SEARCH, HARD_STEPS);
            ticker.tick(steps * effort::WORK_PER_STEP)?;
            if steps > most_steps {
                (slowest, most_steps) = (Some(case), steps);
            }
            if steps >= HARD_STEPS {
                break;
            }
        }
        Ok(slowest)
    }

    /// One attempt. For the hard kind it is only a promising case, which has not been measured.
    pub(crate) fn attempt(&mut self, ticker: &mut Ticker) -> Result<Option<Case>, Stop> {
        let Generator { request, rng, budget } = self;
        let (rows, columns) = request.draw_size(rng);
        ticker.tick(WORK_PER_ATTEMPT + WORK_PER_CELL * (rows * columns) as u64)?;
        let draft = &mut Draft { rows, columns, fixed: request.fixed(), rng, ticker, budget };
        Ok(match (request.puzzle, &request.map) {
            (PuzzleKind::Jigsaw, _) => jigsaw::attempt(request.kind, draft)?.map(Case::Jigsaw),
            (PuzzleKind::Maze, None) => maze::attempt(request.kind, draft)?.map(Case::Maze),
            (PuzzleKind::Maze, Some(map)) => Some(Case::Maze(maze::within_map(map, draft)?)),
            (PuzzleKind::Rooks, _) => rooks::attempt(request.kind, draft).map(Case::Rooks),
        })
    }
}
