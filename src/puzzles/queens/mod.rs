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
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::engine::{Part, Question, Share};
use crate::{Counts, Stop};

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
