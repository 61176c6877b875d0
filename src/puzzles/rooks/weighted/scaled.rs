//! Real weights as whole numbers, for the methods that have no other arithmetic.
//!
//! A double is a binary fraction and a short decimal a decimal one, so such a method loses nothing
//! before its result is rounded. A long decimal is known only as its double, to within one rounding.
//! So a placement of k pieces is off by k roundings, and a total by as many of the total that the
//! absolute values of the weights have.

use dashu_int::ops::Abs;
use dashu_int::{IBig, Sign};

use super::subject::{Core, Unit};
use super::value::Amount;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::ball::Ball;
use crate::base::number::dyadic;
use crate::puzzles::rooks::weights::Weights;

/// A little over one rounding, which covers the higher powers of k roundings.
const ERROR_PER_PIECE: f64 = 0.501 * f64::EPSILON;

pub(super) struct Scaled {
    /// For each usable cell, row by row.
    pub(super) weights: Vec<IBig>,
    /// `None` if the weights were whole already.
    unit: Option<Unit>,
    is_exact: bool,
}

impl Scaled {
    /// The core's weights are not complex.
    pub(super) fn new(core: &Core, meter: &Meter) -> Result<Scaled, Stop> {
        let wholes = |weights: &Weights| -> Option<Vec<IBig>> {
            weights.values().map(|weight| weight.as_whole().cloned()).collect()
        };
        let (whole, unit) = core.to_whole(meter)?.unzip();
        if let Some(weights) = wholes(&whole.as_ref().unwrap_or(core).weights) {
            return Ok(Scaled { weights, unit, is_exact: true });
        }
        let (weights, exponent) = dyadic::to_whole(core.weights.values().map(|w| w.parts()[0]));
        Ok(Scaled { weights, unit: Some(Unit::power_of_two(exponent)), is_exact: false })
    }

    /// The absolute values of the weights, if the error of a total needs a run on those too.
    pub(super) fn absolute(&self) -> Option<Vec<IBig>> {
        let cancels = self.weights.iter().any(|weight| weight.sign() == Sign::Negative);
        (cancels && !self.is_exact).then(|| self.weights.iter().map(Abs::abs).collect())
    }

    /// What a `total` of placements of so many `pieces` stands for. `absolute` is the same total
    /// for the [absolute](Self::absolute) values, if there are any.
    pub(super) fn amount(&self, total: &IBig, absolute: Option<&IBig>, pieces: usize) -> Amount {
        let mut amount = Amount::whole(total.clone());
        if !self.is_exact {
            let error = Ball::new([0.0; 2], ERROR_PER_PIECE * pieces as f64, 0);
            let absolute = Ball::from_whole(absolute.unwrap_or(total));
            amount = amount.plus(&Amount::Rounded(error.times(absolute)));
        }
        match &self.unit {
            Some(unit) => unit.apply(&amount, pieces),
            None => amount,
        }
    }
}
