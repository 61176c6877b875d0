//! Sampling by rejection under Huber and Law's bound on the permanent, which needs no count.
//!
//! Idea: give each cell a positive integer, its *rate*. An attempt takes the rows in a fixed order,
//! and gives each a free column with a chance of the cell's rate over the sum of the row's free
//! rates. So the chance q of proposing a placement is a known product of fractions. A placement of
//! weight w, which is 1 on a plain board, is then accepted with a chance of w / (q U), where the
//! total U is at least w / q for every placement. `bound` chooses the rates and proves U.
//!
//! Sound because one attempt then yields each placement with a chance of exactly w / U. Rounding
//! cannot bend that. Any rates will do, and they are drawn from as integers. U is rounded up, and is
//! then a fixed binary fraction. The last draw compares a uniform number with w / (q U) in doubles
//! only where the two differ by far more than rounding can, and otherwise in big integers.
//!
//! Cost: an attempt reads each row's rates once, eight at a time. On a random n x n board with a
//! share d of usable cells, the attempts for a sample grow as n^((1/d - 1) / 2).

mod bound;
mod rates;
#[cfg(test)]
mod tests;

use super::sampling::{PILOT_SUCCESSES, Sampling, Subject};
use crate::base::budget::Ticker;
use crate::base::random::Rng;
use crate::engine::{Cost, Planning, Stream, pilot};
use crate::{Cell, Stop};
use rates::Draft;
pub(super) use rates::{Rates, nanoseconds_per_attempt};

pub(super) const NAME: &str = "huber-law";

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Option<Sampling<'a>>, Stop> {
    if planning.rival < bound::least_nanoseconds(subject.block) {
        return Ok(None);
    }
    let rates = Rates::new(subject.block, subject.effort, planning.meter)?;
    let pilot = pilot(&rates, PILOT_SUCCESSES, subject.effort, planning.meter)?;
    Ok(Some(Sampling {
        // The rates have been made by now.
        setup: Cost { nanoseconds: 0.0, bytes: 0.0 },
        nanoseconds_each: pilot.nanoseconds_per_sample(),
        start: Box::new(|rng, planner| {
            Ok(Box::new(Samples { draft: rates.draft(), rates, rng, ticker: planner.ticker() }))
        }),
    }))
}

struct Samples {
    rates: Rates,
    draft: Draft,
    rng: Rng,
    ticker: Ticker,
}

impl Stream<Vec<Cell>> for Samples {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        let Samples { rates, draft, rng, ticker } = self;
        loop {
            let chance = rates.attempt(draft, rng, ticker)?;
            if chance.is_some_and(|chance| rates.accepts(draft, chance, rng)) {
                return Ok(Some(&draft.pieces));
            }
        }
    }
}
