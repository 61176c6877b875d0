//! Permanents so small that building a board and planning would take longer than they do.
//!
//! [Laplace's expansion](super::laplace) or [Glynn's formula](super::glynn) runs at once, for a
//! millisecond or so at most. Whatever is not plainly accurate and in range is left to the planner.

use std::sync::LazyLock;

use dashu_int::IBig;

use super::choice::TOLERANCE;
use super::glynn::{self, Rounded};
use super::laplace;
use crate::base::budget::Meter;
use crate::base::number::ball::Ball;
use crate::engine::Variant;
use crate::{Budget, Weight};

/// The most rows of a [`SmallMatrix`].
pub const SMALL_MATRIX_ROWS: usize = 18;
/// The products of an expansion of such entries are far inside a double's range.
const EXPANDED_RANGE: std::ops::Range<f64> = 1e-20..1e20;
/// Whole numbers below this are doubles.
const EXACT_LIMIT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

static METER: LazyLock<Meter> = LazyLock::new(|| Meter::start(&Budget::new().threads(1)));

/// The entries of a square matrix, row by row.
#[derive(Clone, Copy)]
pub enum SmallMatrix<'a> {
    /// Whole numbers.
    Whole(&'a [i64]),
    /// Doubles.
    Real(&'a [f64]),
    /// Real and imaginary parts.
    Complex(&'a [[f64; 2]]),
}

impl SmallMatrix<'_> {
    /// The permanent, exactly or to nine digits. That of zeros and ones is a whole number. `None` if
    /// it needs [`total_weight`](crate::Rooks::total_weight).
    pub fn permanent(self) -> Option<Weight> {
        let is_bit = |real: f64| real == 0.0 || real == 1.0;
        match self {
            SmallMatrix::Whole(entries) => whole(entries, |&entry| entry),
            SmallMatrix::Real(entries) if entries.iter().all(|&real| is_bit(real)) => {
                whole(entries, |&bit| bit as i64)
            }
            SmallMatrix::Complex(entries)
                if entries.iter().all(|z| is_bit(z[0]) && z[1] == 0.0) =>
            {
                whole(entries, |bit| bit[0] as i64)
            }
            SmallMatrix::Real(entries) => {
                let by_glynn = |n| {
                    let Rounded { value, error, exponent } =
                        glynn::real(n, entries, &[], &METER).ok()?;
                    Some(Ball::new([value], error, exponent))
                };
                rounded(entries.as_chunks().0, by_glynn).map(|[real]| Weight::Real(real))
            }
            SmallMatrix::Complex(entries) => {
                let by_glynn = |n| {
                    let Rounded { value, error, exponent } =
                        glynn::complex(n, entries, &[], &METER).ok()?;
                    Some(Ball::new(value, error, exponent))
                };
                rounded(entries, by_glynn).map(|[real, imaginary]| Weight::Complex(real, imaginary))
            }
        }
    }
}

fn side<T>(entries: &[T]) -> Option<usize> {
    (1..=SMALL_MATRIX_ROWS).find(|n| n * n == entries.len())
}

fn whole<T>(entries: &[T], value: impl Fn(&T) -> i64) -> Option<Weight> {
    let n = side(entries)?;
    if n <= laplace::LARGEST {
        let doubles: Vec<_> = entries.iter().map(|entry| [value(entry) as f64]).collect();
        // A number that was rounded makes the bound too large, unless it is only multiplied by 0.
        if let ([permanent], ..EXACT_LIMIT) = laplace::permanent(n, &doubles) {
            return Some(Weight::whole(permanent as i64));
        }
    }
    let entries: Vec<IBig> = entries.iter().map(|entry| value(entry).into()).collect();
    glynn::whole(n, &entries, Variant::Usual, &METER).ok().map(Weight::whole)
}

#[inline(always)]
fn rounded<const PARTS: usize>(
    entries: &[[f64; PARTS]],
    by_glynn: impl FnOnce(usize) -> Option<Ball<PARTS>>,
) -> Option<[f64; PARTS]> {
    let (n, parts) = (side(entries)?, entries.as_flattened());
    let is_accurate =
        |value: &[f64; PARTS], error: f64| value.iter().any(|part| error <= TOLERANCE * part.abs());
    let is_in_range = |part: &f64| EXPANDED_RANGE.contains(&part.abs()) || *part == 0.0;
    if n <= laplace::LARGEST && parts.iter().all(is_in_range) {
        let (value, size) = laplace::permanent(n, entries);
        if is_accurate(&value, size * laplace::ROUNDINGS as f64 * f64::EPSILON / 2.0) {
            return Some(value);
        }
    }
    let ball = parts.iter().all(|part| part.is_finite()).then(|| by_glynn(n))??;
    ball.to_doubles().ok().filter(|(value, error)| is_accurate(value, *error)).map(|pair| pair.0)
}
