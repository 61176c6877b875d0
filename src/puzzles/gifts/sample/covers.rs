//! Sampling by rejection over the rooks' samplers.
//!
//! Idea: draw uniform cycle covers until one [splices](super::splice) into a draw.
//!
//! Sound because each draw then has the same chance in one attempt. Cost: on a dense board, 1.6
//! covers for no-mutual, and for one chain n / e over the gain of the splice.

use std::sync::Arc;

use super::sampling::{Patience, Sampling};
use super::splice::Splice;
use crate::base::budget::Meter;
use crate::base::number::magnitude::Magnitude;
use crate::base::random::Rng;
use crate::engine::{Attempt, BoxedStream, Planner, Planning, Proposal, Stream};
use crate::puzzles::gifts::model::{Block, Draw};
use crate::puzzles::rooks::{self, Restriction};
use crate::{Cell, Rooks, Stop};

pub(super) const NAME: &str = "cycle-covers";

/// What the rooks take to plan, for each cell and in any case.
const PLANNING_PER_CELL: f64 = 100.0;
const LEAST_PLANNING: f64 = 2e5;
/// Splicing, for each person.
const WORK_PER_PERSON: u64 = 10;
/// The pilot takes so many covers, or fewer if that is more work than this, and more than this
/// share of what it forecasts for a draw.
const PILOT_COVERS: f64 = 64.0;
const PILOT_WORK: f64 = 2e7;
const PILOT_SHARE: f64 = 1.0 / 8.0;
/// No pilot takes much longer than this, even if it then draws no cover at all.
const DEAREST_PILOT: f64 = 1e9;
/// From so many successes on, their share is the better forecast.
const TRUSTED_SUCCESSES: usize = 4;

pub(super) fn plan<'a>(
    block: &'a Arc<Block>,
    samples: f64,
    planning: Planning<'_>,
    planner: &Planner,
) -> Result<Vec<Sampling<'a>>, Stop> {
    let people = block.people();
    if planning.rival < LEAST_PLANNING + PLANNING_PER_CELL * (people as f64).powi(2) {
        return Ok(Vec::new());
    }
    let plan = |mut splice: Splice| {
        let board = Rooks::from_grid(splice.widened(), people);
        let each = nanoseconds_per_cover(&board, samples * PILOT_COVERS, planner)?
            + (WORK_PER_PERSON * people as u64) as f64;
        let attempts = match each <= DEAREST_PILOT.min(planning.rival) {
            true => {
                let covers = (rooks::SOLVER.sample)(&board, Rng::new(0xc07e), planner)?;
                attempts_per_draw(&mut splice, covers, each)?
            }
            false => people as f64 / splice.gain(),
        };
        let start = move |mut rng: Rng, planner: &Planner| {
            let covers = (rooks::SOLVER.sample)(&board, rng.fork(), planner)?;
            let (patience, meter) = (Patience::new(planner), Meter::clone(planner));
            Ok(Box::new(Samples { covers, splice, each, rng, patience, meter }) as _)
        };
        let nanoseconds_each = attempts * each;
        Ok(Sampling { setup: Sampling::NO_SETUP, nanoseconds_each, start: Box::new(start) })
    };
    Splice::candidates(block).into_iter().map(plan).collect()
}

fn nanoseconds_per_cover(board: &Rooks, covers: f64, planner: &Planner) -> Result<f64, Stop> {
    let Some(forecast) = rooks::SOLVER.estimation.forecast else { return Ok(f64::INFINITY) };
    Ok(forecast(board, covers, planner)?.nanoseconds / covers)
}

fn next_cover(covers: &mut BoxedStream<Vec<Cell>>) -> Result<&Vec<Cell>, Stop> {
    covers.advance()?.ok_or_else(|| Stop::bug("a block has no cycle cover"))
}

/// Forecasts from a pilot, whose attempts take so many nanoseconds `each`. Where successes are too
/// rare to be seen, the number of faults is taken to have Poisson's distribution.
fn attempts_per_draw(
    splice: &mut Splice,
    mut covers: BoxedStream<Vec<Cell>>,
    each: f64,
) -> Result<f64, Stop> {
    let (mut trials, mut faults, mut successes, mut rng) = (0.0, 0, 0, Rng::new(0x5b1c));
    loop {
        let found = splice.apply(next_cover(&mut covers)?, &mut rng);
        trials += 1.0;
        faults += found;
        successes += usize::from(found == 0);
        let attempts = match successes {
            TRUSTED_SUCCESSES.. => trials / successes as f64,
            _ => libm::exp(faults as f64 / trials).max(trials / (successes + 1) as f64),
        };
        let affordable = (attempts * PILOT_SHARE).min(DEAREST_PILOT / each).max(PILOT_WORK / each);
        if trials >= affordable.min(PILOT_COVERS) {
            return Ok(attempts);
        }
    }
}

struct Samples {
    covers: BoxedStream<Vec<Cell>>,
    splice: Splice,
    /// The nanoseconds of an attempt.
    each: f64,
    rng: Rng,
    patience: Patience,
    meter: Meter,
}

impl Stream<Draw> for Samples {
    fn advance(&mut self) -> Result<Option<&Draw>, Stop> {
        let mut spent = 0.0;
        while self.splice.apply(next_cover(&mut self.covers)?, &mut self.rng) > 0 {
            self.meter.poll()?;
            spent += self.each;
            self.patience.note(spent);
        }
        Ok(Some(&self.splice.draw))
    }
}

/// The attempts of the rooks' rejection sampler, each of which must splice into a draw too.
pub(super) struct SplicedProposal {
    covers: Box<dyn Proposal>,
    splice: Splice,
}

impl SplicedProposal {
    pub(super) fn new(splice: Splice, planner: &Planner) -> Result<SplicedProposal, Stop> {
        let (usable, k) = (&splice.widened(), splice.draw.len());
        let covers = Restriction { usable, k, rule: Arc::new(|_| true) }.proposal(planner)?;
        let covers = covers.ok_or_else(|| Stop::bug("a block has no cycle cover"))?;
        Ok(SplicedProposal { covers, splice })
    }
}

impl Proposal for SplicedProposal {
    fn total(&self) -> Magnitude {
        self.covers.total() / self.splice.gain()
    }

    fn attempts(&self) -> Attempt<'_> {
        let (mut attempt, mut splice) = (self.covers.attempts(), self.splice.clone());
        Box::new(move |rng, ticker, cells| {
            let first = cells.len();
            let chance = attempt(rng, ticker, cells)?;
            ticker.tick(WORK_PER_PERSON * (cells.len() - first) as u64)?;
            let is_kept = chance > 0.0 && splice.apply(&cells[first..], rng) == 0;
            cells[first..].iter_mut().for_each(|gift| gift.column = splice.draw[gift.row]);
            Ok(if is_kept { chance } else { 0.0 })
        })
    }
}
