//! A board with weights as its questions see it.

use super::value::Amount;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::number::terms::Sizes;
use crate::engine::{Question, Tally};
use crate::graph::bipartite::Matching;
use crate::puzzles::rooks::model::Rooks;
use crate::puzzles::rooks::weights::{Kind, Weights};
use crate::{Cell, Stop};

#[derive(Clone, Copy)]
pub(crate) struct Weighted<'a> {
    /// Without the cells that the placed pieces take or attack.
    pub(super) usable: &'a BitGrid,
    /// The number of further pieces.
    pub(super) k: usize,
    pub(super) placed: &'a [Cell],
    /// Those of the whole board.
    pub(super) weights: &'a Weights,
}

impl<'a> Weighted<'a> {
    /// `rest` is what the `placed` pieces leave of a board with weights.
    pub(crate) fn new(rest: &'a Rooks, placed: &'a [Cell]) -> Result<Weighted<'a>, Stop> {
        let weights = rest.weights.as_ref().ok_or_else(|| Stop::bug("a board lost its weights"))?;
        Ok(Weighted { usable: &rest.usable, k: rest.k, placed, weights })
    }

    /// The numbers of further pieces that are asked about and fit, if any do.
    pub(super) fn sizes(self, question: Question, meter: &Meter) -> Result<Option<Sizes>, Stop> {
        let wanted = if question == Question::Count { Sizes::only(self.k) } else { Sizes::ALL };
        let sizes = wanted.at_most(Matching::up_to(wanted.high, self.usable, meter)?.size);
        Ok((!sizes.is_empty()).then_some(sizes))
    }

    pub(super) fn placed_weight(self) -> Amount {
        let weights = self.placed.iter().map(|&cell| Amount::from(self.weights.of(cell)));
        weights.fold(Amount::ONE, |product, weight| product.times(&weight))
    }

    /// The answer where there is no placement.
    pub(crate) fn without_placements(self, question: Question) -> Result<Tally, Stop> {
        let total = Amount::ZERO.into_total(self.weights.kind)?;
        Ok(match question {
            Question::All => Tally::WeightsBySize(Vec::new()),
            _ => Tally::Weight { total, is_solvable: false },
        })
    }

    pub(crate) fn require_whole(self) -> Result<(), Stop> {
        let refusal = "shares are exact, so they need weights that are whole numbers";
        (self.weights.kind == Kind::Whole).then_some(()).ok_or_else(|| Stop::unsupported(refusal))
    }

    /// Refuses weights that are no chances, naming the first.
    pub(crate) fn require_positive(self) -> Result<(), Stop> {
        for (cell, weight) in &self.weights.entries {
            let fault = match weight.parts() {
                [_, imaginary] if imaginary != 0.0 => "complex",
                [real, _] if real < 0.0 => "negative",
                _ => continue,
            };
            return Err(Stop::unsupported(format!(
                "the weight at {cell} is {fault}, and odds and samples go in proportion to weight; --pattern makes every entry but 0 a usable cell without a weight"
            )));
        }
        Ok(())
    }
}
