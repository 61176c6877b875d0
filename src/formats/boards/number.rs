//! The numbers in a table's cells.

use dashu_int::IBig;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Number {
    Whole(IBig),
    Real(f64),
    /// The real and the imaginary part.
    Complex(f64, f64),
}

impl Number {
    /// The number that `text` spells with a decimal point, if any.
    pub(super) fn parse(text: &str) -> Option<Number> {
        let real = || text.parse().ok().filter(|real: &f64| real.is_finite()).map(Number::Real);
        text.parse().ok().map(Number::Whole).or_else(real)
    }

    pub(super) fn is_zero(&self) -> bool {
        match self {
            Number::Whole(whole) => whole.is_zero(),
            Number::Real(real) => *real == 0.0,
            Number::Complex(real, imaginary) => (*real, *imaginary) == (0.0, 0.0),
        }
    }

    pub(super) fn is_one(&self) -> bool {
        match self {
            Number::Whole(whole) => whole.is_one(),
            Number::Real(real) => *real == 1.0,
            Number::Complex(real, imaginary) => (*real, *imaginary) == (1.0, 0.0),
        }
    }
}
