//! An estimated count, as users see it.

use std::fmt;

use dashu_int::UBig;

use super::policy::{CONFIDENCE, Precision};
use crate::Count;
use crate::base::number::magnitude::Magnitude;

/// A number of solutions, with an interval that holds it with a proved [`confidence`]. Where the
/// exact count was cheaper, the interval has no width.
///
/// It prints as that count, or as `about 5.7414e34, from 5.6875e34 to 5.7954e34 with 99% confidence`.
///
/// ```
/// use gridwit::{Budget, Rooks};
///
/// let board = Rooks::from_fn(60, 60, 60, |cell| (cell.row * 31 + cell.column.pow(2)) % 61 > 9)?;
/// let estimate = board.estimate_count(0.1, 7, &Budget::new())?;
/// assert!(estimate.exact().is_none() && estimate.low() < estimate.high());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [`confidence`]: Estimate::confidence
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// The low end, the value and the high end.
    ends: [Count; 3],
    is_exact: bool,
}

impl Estimate {
    pub(super) fn from_count(count: Count) -> Estimate {
        Estimate { ends: [count.clone(), count.clone(), count], is_exact: true }
    }

    /// From the low end, the value and the high end, for a puzzle that has a solution.
    pub(super) fn from_interval(
        [low, value, high]: [Magnitude; 3],
        precision: Precision,
    ) -> Estimate {
        // The count is a whole number, so the interval need only hold those.
        let value = ((floor(value * 2.0) + 1u8) >> 1).max(UBig::ONE);
        let (low, high) = (ceiling(low).min(value.clone()), floor(high).max(value.clone()));
        let dropped = value.to_string().len().saturating_sub(1 + precision.decimals());
        let unit = UBig::from(10u8).pow(dropped);
        let rounded = [low, value + &unit / 2u8, high + &unit - 1u8].map(|end| end / &unit * &unit);
        Estimate { ends: rounded.map(Count), is_exact: false }
    }

    /// The count, if it is known exactly.
    pub fn exact(&self) -> Option<&Count> {
        self.is_exact.then_some(self.value())
    }

    /// The estimate, rounded to the digits that the precision calls for.
    pub fn value(&self) -> &Count {
        &self.ends[1]
    }

    /// The low end of the interval, rounded down to those digits.
    pub fn low(&self) -> &Count {
        &self.ends[0]
    }

    /// The high end of the interval, rounded up to those digits.
    pub fn high(&self) -> &Count {
        &self.ends[2]
    }

    /// The least share of seeds for which the interval holds the count: 0.99, or 1 if it is exact.
    pub fn confidence(&self) -> f64 {
        if self.is_exact { 1.0 } else { CONFIDENCE }
    }

    /// The low end, the value and the high end in writing, with nothing rounded away.
    pub(crate) fn written(&self) -> [String; 3] {
        /// An estimate of up to so many digits needs no exponent.
        const MOST_PLAIN_DIGITS: usize = 7;
        let ends = self.ends.each_ref().map(Count::to_string);
        if self.is_exact || ends[1].len() <= MOST_PLAIN_DIGITS {
            return ends;
        }
        let digits = ends.iter().map(|end| end.trim_end_matches('0').len()).fold(2, usize::max);
        ends.map(|end| {
            format!("{}.{}e{}", &end[..1], &end[1..digits.min(end.len())], end.len() - 1)
        })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([low, value, high], percent) = (self.written(), 100.0 * CONFIDENCE);
        if self.is_exact {
            return f.write_str(&value);
        }
        write!(f, "about {value}, from {low} to {high} with {percent}% confidence")
    }
}

fn floor(number: Magnitude) -> UBig {
    let (integer, exponent) = number.to_dyadic();
    let (integer, shift) = (UBig::from(integer), exponent.unsigned_abs() as usize);
    if exponent < 0 { integer >> shift } else { integer << shift }
}

fn ceiling(number: Magnitude) -> UBig {
    let (integer, exponent) = number.to_dyadic();
    floor(number) + u8::from(integer > 0 && i64::from(integer.trailing_zeros()) + exponent < 0)
}
