//! Non-attacking queens. None of the rooks' structure survives the diagonals, so they have methods
//! of their own: [`rows`] counts on narrow boards, [`search`] does everything on any board, and
//! [`wander`] finds a placement on large ones.

mod board;
mod census;
mod count;
mod cover;
mod draw;
mod estimate;
mod find;
mod rows;
mod search;
mod symmetry;
mod tasks;
#[cfg(test)]
mod tests;
mod wander;

use dashu_int::UBig;
pub(crate) use draw::draw;
pub(crate) use find::{enumerate, find};

use self::board::Board;
use self::count::{Sizes, WHOLE};
use super::rooks;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::engine::{Empty, Part, Question, Share, Solver, Tally};
use crate::{Answer, Cell, Counts, Rooks, Stop};

const ROWS: &str = "queen-rows";
const SEARCH: &str = "queen-search";
pub(crate) const METHODS: [&str; 2] = [ROWS, SEARCH];

pub(crate) fn count(usable: &BitGrid, k: usize, meter: &Meter) -> Result<UBig, Stop> {
    Ok(match k {
        0 => UBig::ONE,
        1 => usable.count_ones().into(),
        _ if k > usable.rows().min(usable.columns()) => UBig::ZERO,
        _ => count::count(Board::new(usable, meter)?, Sizes::exactly(k), WHOLE, meter)?.of_size(k),
    })
}

pub(crate) fn count_by_size(usable: &BitGrid, meter: &Meter) -> Result<Counts, Stop> {
    let counted = count::count(Board::new(usable, meter)?, Sizes::ALL, WHOLE, meter)?;
    Ok(Counts::from_polynomial(counted.counts))
}

pub(crate) fn share(
    usable: &BitGrid,
    k: usize,
    question: Question,
    part: Part,
    meter: &Meter,
) -> Result<Option<Share>, Stop> {
    let sizes = if question == Question::Count { Sizes::exactly(k) } else { Sizes::ALL };
    let counted = count::count(Board::new(usable, meter)?, sizes, part, meter)?;
    let terms = match question {
        Question::Count => vec![(0, counted.of_size(k).into())],
        Question::Total => vec![(0, counted.counts.iter().sum::<UBig>().into())],
        Question::All => counted.counts.into_iter().map(Into::into).enumerate().collect(),
    };
    let plan = format!("queens 1: {:x}", counted.plan);
    Ok(Some(Share { plan, modulus: None, divisor: UBig::ONE, terms }))
}

pub(crate) static SOLVER: Solver<Rooks, Vec<Cell>> = Solver {
    methods: |_| METHODS.to_vec(),
    check: |p, cells| (rooks::SOLVER.check)(p, cells),
    solve: |p, planner| match (rooks::SOLVER.solve)(p, planner)? {
        Answer::Yes(_) => find(&p.usable, p.k, planner),
        no => Ok(no),
    },
    exists: |p, planner| match (SOLVER.solve)(p, planner)? {
        Answer::Yes(cells) => {
            crate::engine::withhold_if_faulty((SOLVER.check)(p, &cells)).map(|()| true)
        }
        Answer::No(_) => Ok(false),
    },
    count: |p, question, planner| {
        Ok(match question {
            Question::Count => Tally::one(count(&p.usable, p.k, planner)?),
            Question::All => Tally::BySize(count_by_size(&p.usable, planner)?),
            Question::Total => Tally::One(count_by_size(&p.usable, planner)?.total()),
        })
    },
    share: |p, question, part, planner| share(&p.usable, p.k, question, part, planner),
    list: |p, planner| match (rooks::SOLVER.solve)(p, planner)? {
        Answer::Yes(_) => enumerate(&p.usable, p.k, planner),
        Answer::No(_) => Ok(Box::new(Empty)),
    },
    sample: |p, rng, planner| match (rooks::SOLVER.solve)(p, planner)? {
        Answer::Yes(_) => draw(&p.usable, p.k, rng, planner),
        Answer::No(_) => Ok(Box::new(Empty)),
    },
};
