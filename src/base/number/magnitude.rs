//! Non-negative floating-point numbers with an exponent of any size.

use std::ops::{Div, Mul};

use dashu_int::UBig;
use dashu_int::ops::BitTest;

/// `mantissa` times 2 to the `exponent`. Each operation rounds once, as it would on doubles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Magnitude {
    /// Zero, or so far inside a double's range that the product or quotient of two is too.
    mantissa: f64,
    exponent: i64,
}

impl Magnitude {
    pub(crate) const ONE: Magnitude = Magnitude { mantissa: 1.0, exponent: 0 };

    #[inline]
    fn new(mantissa: f64, exponent: i64) -> Magnitude {
        if (1e-100..1e100).contains(&mantissa) {
            return Magnitude { mantissa, exponent };
        }
        let (mantissa, shift) = libm::frexp(mantissa);
        Magnitude { mantissa, exponent: exponent + i64::from(shift) }
    }

    /// The nearest double, which may be zero or infinite.
    pub(crate) fn to_f64(self) -> f64 {
        libm::scalbn(self.mantissa, self.exponent.clamp(-5000, 5000) as i32)
    }

    /// The number, exactly, as an integer and the power of two that multiplies it.
    pub(crate) fn to_dyadic(self) -> (u64, i64) {
        let (fraction, shift) = libm::frexp(self.mantissa);
        let digits = f64::MANTISSA_DIGITS;
        let integer = (fraction * (1u64 << digits) as f64) as u64;
        (integer, self.exponent + i64::from(shift) - i64::from(digits))
    }
}

impl From<f64> for Magnitude {
    #[inline]
    fn from(value: f64) -> Magnitude {
        Magnitude::new(value, 0)
    }
}

impl From<&UBig> for Magnitude {
    fn from(value: &UBig) -> Magnitude {
        let dropped = value.bit_len().saturating_sub(128);
        Magnitude::new((value >> dropped).to_f64().value(), dropped as i64)
    }
}

impl<T: Into<Magnitude>> Mul<T> for Magnitude {
    type Output = Magnitude;

    #[inline]
    fn mul(self, other: T) -> Magnitude {
        let other = other.into();
        Magnitude::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl<T: Into<Magnitude>> Div<T> for Magnitude {
    type Output = Magnitude;

    #[inline]
    fn div(self, other: T) -> Magnitude {
        let other = other.into();
        Magnitude::new(self.mantissa / other.mantissa, self.exponent - other.exponent)
    }
}
