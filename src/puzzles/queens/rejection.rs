//! Queens as those placements of rooks that share no diagonal, which needs no count.
//!
//! Of k rooks on an n x n board, a share of about exp(-2k² / 3n) do not. So this gives samples and
//! estimates while k is at most a few times the root of n.

use std::sync::Arc;

use dashu_int::UBig;

use super::count;
use crate::base::random::Rng;
use crate::engine::{
    BoxedStream, Cost, Estimation, Factor, Factors, Forecast, Method, Offer, Planner, Proposal,
    Question,
};
use crate::puzzles::rooks::Restriction;
use crate::{Cell, Rooks, Stop};

const NAME: &str = "rejection";

/// The efforts of the pilots. The second runs only if the first met no placement and a count is long.
const FIRST_EFFORT: f64 = 1e6;
const SECOND_EFFORT: f64 = 2e8;
/// No count repays its planning against samples of so few nanoseconds.
const UNBEATABLE_NANOSECONDS: f64 = 2e4;

pub(super) const ESTIMATION: Estimation<Rooks> = Estimation {
    factors: Some(factors),
    forecast: Some(|puzzle, samples, planner| {
        let each = nanoseconds_each(puzzle, planner)?;
        Ok(Forecast::taking(each.map_or(f64::INFINITY, |each| samples * each)))
    }),
};

/// Samples by rejection, or `None` where those from counts are quicker.
pub(super) fn sample(
    puzzle: &Rooks,
    rng: Rng,
    planner: &Planner,
) -> Result<Option<BoxedStream<Vec<Cell>>>, Stop> {
    let Some(nanoseconds) = nanoseconds_each(puzzle, planner)? else { return Ok(None) };
    let offer =
        Offer { method: NAME, cost: Cost { nanoseconds, bytes: 0.0 }, plan: restriction(puzzle) };
    planner.choose_quickest(|| describe(puzzle), vec![offer])?.sample(rng, planner).map(Some)
}

/// The time of a sample, or `None` if a count is quicker or no pilot met a placement. The user's
/// seed has no part in this.
fn nanoseconds_each(puzzle: &Rooks, planner: &Planner) -> Result<Option<f64>, Stop> {
    let is_counted_within =
        |nanoseconds| planner.finishes_within(nanoseconds, |within| placements(puzzle, within));
    let mut each = restriction(puzzle).nanoseconds_each(FIRST_EFFORT, planner)?;
    if each.is_infinite() && !is_counted_within(SECOND_EFFORT)? {
        each = restriction(puzzle).nanoseconds_each(SECOND_EFFORT, planner)?;
    }
    let is_quicker = each < UNBEATABLE_NANOSECONDS || each.is_finite() && !is_counted_within(each)?;
    Ok(is_quicker.then_some(each))
}

fn restriction(puzzle: &Rooks) -> Restriction<'_> {
    let share_diagonal = |a: &Cell, b: &Cell| a.row.abs_diff(b.row) == a.column.abs_diff(b.column);
    let rule = move |pieces: &[Cell]| {
        (1..pieces.len())
            .all(|last| !pieces[..last].iter().any(|a| share_diagonal(a, &pieces[last])))
    };
    Restriction { usable: &puzzle.usable, k: puzzle.k, rule: Arc::new(rule) }
}

fn placements(puzzle: &Rooks, planner: &Planner) -> Result<UBig, Stop> {
    Ok(count::count(puzzle, Question::Count, planner)?.into_count().0)
}

fn describe(puzzle: &Rooks) -> String {
    format!("k = {} queens on {} x {}", puzzle.k, puzzle.rows(), puzzle.columns())
}

fn factors(puzzle: &Rooks, _: &Planner) -> Result<Option<Factors>, Stop> {
    Ok(Some(vec![Box::new(WholeBoard(puzzle.clone()))]))
}

struct WholeBoard(Rooks);

impl Factor for WholeBoard {
    fn describe(&self) -> String {
        describe(&self.0)
    }

    fn count(&self, planner: &Planner) -> Result<UBig, Stop> {
        placements(&self.0, planner)
    }

    fn proposals(&self, planner: &Planner) -> Result<Vec<Method<Box<dyn Proposal>>>, Stop> {
        Ok(Vec::from_iter(
            restriction(&self.0).proposal(planner)?.map(|plan| Method { name: NAME, plan }),
        ))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::budget;
    use crate::{Piece, Puzzle, Rooks};

    fn queens(side: usize, k: usize) -> Rooks {
        Rooks::from_fn(side, side, k, |_| true).unwrap().with_piece(Piece::Queen)
    }

    #[test]
    fn an_estimate_brackets_the_formula_for_three_queens() {
        let n = 120u128;
        let count = n * (n - 2).pow(2) * (2 * n.pow(3) + 23 * n - 12 * n * n - 10) / 12;
        let estimate = queens(120, 3).estimate_count(0.01, 1, &budget()).unwrap();
        assert!(estimate.exact().is_none());
        assert!((estimate.low().to_u128()..estimate.high().to_u128()).contains(&Some(count)));
    }

    #[test]
    fn no_seed_leaves_rejection_for_a_hopeless_count() {
        for seed in 0..3 {
            queens(30, 14).samples(seed, &budget()).next().unwrap().unwrap();
        }
    }
}
