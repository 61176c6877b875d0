//! The public faces of weights and of their totals.

use std::fmt;

use dashu_int::IBig;

use super::Count;

/// A whole number of any size and sign. It prints in decimal.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(pub(crate) IBig);

impl Integer {
    /// From two's complement, least significant byte first.
    pub fn from_le_bytes(bytes: &[u8]) -> Integer {
        Integer(IBig::from_le_bytes(bytes))
    }

    /// In two's complement, least significant byte first.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into_vec()
    }

    /// The number as a machine integer, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        i128::try_from(&self.0).ok()
    }
}

impl From<i64> for Integer {
    fn from(value: i64) -> Integer {
        Integer(value.into())
    }
}

impl From<Count> for Integer {
    fn from(count: Count) -> Integer {
        Integer(count.0.into())
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What a cell weighs, or what placements weigh together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Weight {
    /// Totals of whole numbers are exact.
    Whole(Integer),
    /// A double, even if it has no fraction.
    Real(f64),
    /// The real and the imaginary part.
    Complex(f64, f64),
}

impl Weight {
    pub(crate) fn whole(value: impl Into<IBig>) -> Weight {
        Weight::Whole(Integer(value.into()))
    }

    pub(crate) fn as_whole(&self) -> Option<&IBig> {
        if let Weight::Whole(whole) = self { Some(&whole.0) } else { None }
    }

    /// The nearest doubles to the real and the imaginary part.
    #[inline]
    pub(crate) fn parts(&self) -> [f64; 2] {
        match *self {
            Weight::Whole(ref whole) => [whole.0.to_f64().value(), 0.0],
            Weight::Real(real) => [real, 0.0],
            Weight::Complex(real, imaginary) => [real, imaginary],
        }
    }
}

macro_rules! whole_from {
    ($($whole:ty),*) => {$(
        impl From<$whole> for Weight {
            fn from(value: $whole) -> Weight {
                Weight::whole(value)
            }
        }
    )*};
}

whole_from!(i32, i64, u64, i128);

impl From<Integer> for Weight {
    fn from(value: Integer) -> Weight {
        Weight::Whole(value)
    }
}

impl From<f64> for Weight {
    fn from(value: f64) -> Weight {
        Weight::Real(value)
    }
}

impl From<(f64, f64)> for Weight {
    fn from((real, imaginary): (f64, f64)) -> Weight {
        Weight::Complex(real, imaginary)
    }
}

/// Prints as `-3`, `0.25`, `1e-9` or `1.5-2.0i`, with enough digits to read it back.
impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Weight::Whole(whole) => whole.fmt(f),
            Weight::Real(real) => write!(f, "{real:?}"),
            Weight::Complex(real, imaginary) => write!(f, "{real:?}{imaginary:+?}i"),
        }
    }
}

/// The sum of the weights of some placements: exact for whole numbers, and otherwise rounded.
///
/// It prints only the digits that hold, the last of them to within one unit. If cancellation has
/// left none, it prints as `0±3e-17`.
#[derive(Clone, Debug, PartialEq)]
pub struct TotalWeight {
    /// Finite, as is the error.
    pub(crate) value: Weight,
    pub(crate) error: f64,
}

impl Eq for TotalWeight {}

impl TotalWeight {
    pub(crate) fn exact(value: impl Into<IBig>) -> TotalWeight {
        TotalWeight { value: Weight::whole(value), error: 0.0 }
    }

    /// The total, which is the same kind of number as the board's weights.
    pub fn value(&self) -> &Weight {
        &self.value
    }

    /// A proved bound on the distance from the value to the true total. It is 0 for whole numbers.
    pub fn error(&self) -> f64 {
        self.error
    }

    /// Whether the two could stand for one number.
    pub(crate) fn agrees_with(&self, other: &TotalWeight) -> bool {
        if self.value.as_whole().is_some() {
            return self == other;
        }
        let ([a, b], [c, d]) = (self.value.parts(), other.value.parts());
        libm::hypot(a - c, b - d) <= (self.error + other.error) * (1.0 + 4.0 * f64::EPSILON)
    }
}

impl fmt::Display for TotalWeight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.error == 0.0 && self.value.parts() == [0.0; 2] {
            return f.write_str("0");
        } else if let Weight::Whole(whole) = &self.value {
            return whole.fmt(f);
        }
        let [real, imaginary] = self.value.parts();
        // The error and the rounding of the text are each at most half a unit in this place.
        let place = libm::ceil(libm::log10(self.error) + 0.302).max(-400.0) as i32;
        match [real, imaginary].map(|part| digits_down_to(part, place)) {
            [None, None] => {
                let reach = (libm::hypot(real, imaginary) + self.error) * 1.06;
                write!(f, "0±{:.1e}", reach.min(f64::MAX))
            }
            [Some(real), _] if matches!(self.value, Weight::Real(_)) => f.write_str(&real),
            parts => {
                let [real, imaginary] = parts.map(|part| part.unwrap_or_else(|| "0".to_owned()));
                let sign = if imaginary.starts_with('-') { "" } else { "+" };
                write!(f, "{real}{sign}{imaginary}i")
            }
        }
    }
}

/// `number` rounded to a multiple of 10 to the `place`, or `None` if it has no digit that high.
fn digits_down_to(number: f64, place: i32) -> Option<String> {
    const MOST_DIGITS: i32 = 16;
    let split = |text: String| {
        let (digits, exponent) = text.split_once('e')?;
        Some((digits.to_owned(), exponent.parse::<i32>().ok()?))
    };
    let (_, leading) = split(format!("{number:e}")).filter(|_| number != 0.0)?;
    let decimals = usize::try_from((leading - place).min(MOST_DIGITS - 1)).ok()?;
    let trimmed = |text: &str| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text.to_owned(),
    };
    Some(if (-4..=decimals as i32).contains(&leading) {
        trimmed(&format!("{number:.*}", (decimals as i32 - leading) as usize))
    } else {
        let (digits, exponent) = split(format!("{number:.decimals$e}"))?;
        format!("{}e{exponent}", trimmed(&digits))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_digits_that_hold_are_printed() {
        let cases: [(Weight, f64, &str); 9] = [
            (1.375.into(), 1e-15, "1.375"),
            (1234.5678.into(), 0.004, "1234.57"),
            (1234.5678.into(), 0.006, "1234.6"),
            ((-1234.5678).into(), 20.0, "-1.2e3"),
            (9.9996e20.into(), 4e17, "1e21"),
            (1.0.into(), 0.0, "1"),
            (1e-17.into(), 2e-16, "0±2.2e-16"),
            ((1e-20, -0.25).into(), 1e-15, "0-0.25i"),
            ((2.5e-7, 1.26e-8).into(), 1e-10, "2.5e-7+1.3e-8i"),
        ];
        for (value, error, text) in cases {
            assert_eq!(TotalWeight { value, error }.to_string(), text);
        }
    }
}
