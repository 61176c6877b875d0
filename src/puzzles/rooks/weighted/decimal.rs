//! The exact numbers that doubles stand for.
//!
//! A file that says `0.1` means a tenth, which is no double. But a decimal of up to 15 digits is
//! the shortest one that reads as its double, so it can be had back.

use dashu_int::IBig;

use crate::base::number::dyadic::dyadic;
use crate::puzzles::rooks::weights::Weights;

/// `digits` times 10 to the `exponent`, which reads as `double`.
#[derive(Clone, Copy)]
pub(super) struct Decimal {
    pub(super) digits: i64,
    pub(super) exponent: i64,
    double: f64,
}

impl Decimal {
    /// The real and imaginary part of each weight, if all were read from short decimals.
    pub(super) fn of_all(weights: &Weights) -> Option<Vec<[Decimal; 2]>> {
        let both = |[real, imaginary]: [f64; 2]| Some([Self::of(real)?, Self::of(imaginary)?]);
        weights.is_from_text.then(|| weights.values().map(|w| both(w.parts())).collect())?
    }

    fn of(double: f64) -> Option<Decimal> {
        if !double.is_normal() {
            return (double == 0.0).then_some(Decimal { digits: 0, exponent: 0, double });
        }
        let text = format!("{double:e}");
        let (mantissa, exponent) = text.split_once('e')?;
        let (high, low) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = format!("{high}{low}").parse().ok()?;
        let exponent = exponent.parse::<i64>().ok()? - low.len() as i64;
        (low.len() < f64::DIGITS as usize).then_some(Decimal { digits, exponent, double })
    }

    /// By what share of itself the double falls short of the decimal, to within `2^-106`.
    pub(super) fn remainder(self) -> f64 {
        const BITS: usize = 120;
        if self.digits == 0 {
            return 0.0;
        }
        let (odd, twos) = dyadic(self.double);
        let scaled = |whole: i64, tens: i64, twos: i64| {
            (whole * IBig::from(10).pow(tens.max(0) as usize)) << twos.max(0) as usize
        };
        let decimal = scaled(self.digits, self.exponent, -twos);
        let double = scaled(odd, -self.exponent, twos);
        libm::scalbn((((decimal - &double) << BITS) / double).to_f64().value(), -(BITS as i32))
    }
}
