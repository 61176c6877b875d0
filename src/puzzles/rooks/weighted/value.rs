//! The kinds of value in which weights are added up.

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use crate::base::number::ball::Ball;
use crate::puzzles::rooks::weights::Kind;
use crate::{Stop, TotalWeight, Weight};

/// What the tables of a method hold.
pub(super) trait Value: Clone + Send + Sync {
    const ZERO: Self;
    const ONE: Self;

    /// The `amount` is of this kind, or of one that this includes.
    fn from_amount(amount: &Amount) -> Self;
    fn into_amount(self) -> Amount;
    fn add(&mut self, term: &Self);
    fn add_product(&mut self, first: &Self, second: &Self);
}

/// Evaluates an expression with `V` as the [`Value`] of a [`Kind`].
macro_rules! with_value {
    ($kind:expr, $value:ident => $body:expr) => {{
        use crate::base::number::ball::Ball;
        use crate::puzzles::rooks::weights::Kind;
        match $kind {
            Kind::Whole => {
                type $value = dashu_int::IBig;
                $body
            }
            Kind::Real => {
                type $value = Ball<1>;
                $body
            }
            Kind::Complex => {
                type $value = Ball<2>;
                $body
            }
        }
    }};
}
pub(super) use with_value;

impl Value for IBig {
    const ZERO: IBig = IBig::ZERO;
    const ONE: IBig = IBig::ONE;

    fn from_amount(amount: &Amount) -> IBig {
        let Amount::Whole(whole) = amount else { unreachable!("whole weights give whole amounts") };
        whole.clone()
    }

    fn into_amount(self) -> Amount {
        Amount::Whole(self)
    }

    #[inline]
    fn add(&mut self, term: &IBig) {
        if !term.is_zero() {
            *self += term;
        }
    }

    #[inline]
    fn add_product(&mut self, first: &IBig, second: &IBig) {
        if !first.is_zero() {
            *self += first * second;
        }
    }
}

impl<const PARTS: usize> Value for Ball<PARTS> {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn from_amount(amount: &Amount) -> Self {
        amount.to_ball().with_parts()
    }

    fn into_amount(self) -> Amount {
        Amount::Rounded(self.with_parts())
    }

    #[inline(always)]
    fn add(&mut self, term: &Self) {
        *self = self.plus(*term);
    }

    #[inline(always)]
    fn add_product(&mut self, first: &Self, second: &Self) {
        if !first.is_zero() {
            *self = self.plus(first.times(*second));
        }
    }
}

/// A value of any kind, for the few operations outside the methods. It stays exact while it can.
#[derive(Clone, Debug)]
pub(super) enum Amount {
    Whole(IBig),
    Rounded(Ball<2>),
}

impl From<&Weight> for Amount {
    fn from(weight: &Weight) -> Amount {
        match weight.as_whole() {
            Some(whole) => Amount::Whole(whole.clone()),
            None => Amount::Rounded(Ball::new(weight.parts(), 0.0, 0)),
        }
    }
}

impl Amount {
    pub(super) const ZERO: Amount = Amount::Whole(IBig::ZERO);
    pub(super) const ONE: Amount = Amount::Whole(IBig::ONE);

    pub(super) fn whole(whole: impl Into<IBig>) -> Amount {
        Amount::Whole(whole.into())
    }

    pub(super) fn to_ball(&self) -> Ball<2> {
        match self {
            Amount::Whole(whole) => Ball::from_whole(whole),
            Amount::Rounded(ball) => *ball,
        }
    }

    pub(super) fn plus(self, other: &Amount) -> Amount {
        match (self, other) {
            (Amount::Whole(a), Amount::Whole(b)) => Amount::Whole(a + b),
            (a, b) => Amount::Rounded(a.to_ball().plus(b.to_ball())),
        }
    }

    pub(super) fn times(&self, other: &Amount) -> Amount {
        match (self, other) {
            (Amount::Whole(a), Amount::Whole(b)) => Amount::Whole(a * b),
            (Amount::Whole(one), a) | (a, Amount::Whole(one)) if one.is_one() => a.clone(),
            (a, b) => Amount::Rounded(a.to_ball().times(b.to_ball())),
        }
    }

    /// A whole amount is a multiple of the `divisor`.
    pub(super) fn over(self, divisor: &IBig) -> Amount {
        match self {
            same if divisor.is_one() => same,
            Amount::Whole(whole) => Amount::Whole(whole / divisor),
            Amount::Rounded(ball) => Amount::Rounded(ball.over(divisor)),
        }
    }

    pub(super) fn relative_error(&self) -> f64 {
        if let Amount::Rounded(ball) = self { ball.relative_error() } else { 0.0 }
    }

    /// The memory that it takes, which is also about the work of an operation on it.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Amount>() + if let Amount::Whole(whole) = self { whole.bit_len() / 8 } else { 0 }
    }

    /// As a result for weights of this `kind`. Refused if it needs a double and fits none.
    pub(super) fn into_total(self, kind: Kind) -> Result<TotalWeight, Stop> {
        let ball = match self {
            Amount::Whole(whole) if kind == Kind::Whole => return Ok(TotalWeight::exact(whole)),
            amount => amount.to_ball(),
        };
        let ([real, imaginary], error) = ball.to_doubles().map_err(|logarithm| {
            let bound = if ball.relative_error() < 1.0 { "about" } else { "at most" };
            Stop::unsupported(format!(
                "the total weight, {bound} 1e{logarithm:.0} in size, is beyond a double's range; scale the weights, or give whole numbers"
            ))
        })?;
        let value = if kind == Kind::Complex { (real, imaginary).into() } else { real.into() };
        Ok(TotalWeight { value, error })
    }
}
