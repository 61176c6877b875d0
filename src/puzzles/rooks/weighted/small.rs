//! Permanents so small that building a board and planning would take longer than they do.
//!
//! Idea: up to a few rows, expand by sets of columns in machine numbers. The same expansion of the
//! absolute values bounds the rounding error. Beyond that, run [Glynn's formula](super::glynn)
//! at once. Whatever is not plainly accurate and in range is left to the planner.
//!
//! Cost: `n 2^(n - 1)` operations, and under a millisecond.

use std::sync::LazyLock;

use dashu_int::IBig;

use super::choice::TOLERANCE;
use super::glynn::{self, Rounded};
use crate::base::budget::Meter;
use crate::base::number::ball::Ball;
use crate::engine::Variant;
use crate::{Budget, Weight};

/// The most rows of a [`SmallMatrix`].
pub const SMALL_MATRIX_ROWS: usize = 18;
/// The most rows that are expanded. Products of so many entries in this range are normal doubles.
const EXPANDED_ROWS: usize = 9;
const EXPANDED_RANGE: std::ops::Range<f64> = 1e-20..1e20;
/// No term of an expansion goes through more roundings.
const ROUNDINGS: f64 = (EXPANDED_ROWS * (EXPANDED_ROWS + 3)) as f64;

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
    /// The permanent, exactly or to nine digits. `None` if it needs
    /// [`total_weight`](crate::Rooks::total_weight), as does a matrix of doubles that are all 0 or 1.
    pub fn permanent(self) -> Option<Weight> {
        match self {
            SmallMatrix::Whole(entries) => whole(side(entries)?, entries).map(Weight::whole),
            SmallMatrix::Real(entries) => {
                let by_glynn = |n| {
                    let Rounded { value, error, exponent } =
                        glynn::real(n, entries, &[], &METER).ok()?;
                    Some(Ball::new([value], error, exponent))
                };
                let term = |[sum]: [f64; 1], [a]: [f64; 1], [b]: [f64; 1]| [sum + a * b];
                rounded(entries.as_chunks().0, term, by_glynn).map(|[real]| real.into())
            }
            SmallMatrix::Complex(entries) => {
                let by_glynn = |n| {
                    let Rounded { value, error, exponent } =
                        glynn::complex(n, entries, &[], &METER).ok()?;
                    Some(Ball::new(value, error, exponent))
                };
                let term = |[x, y]: [f64; 2], [a, b]: [f64; 2], [c, d]: [f64; 2]| {
                    [x + (a * c - b * d), y + (a * d + b * c)]
                };
                rounded(entries, term, by_glynn).map(|[real, imaginary]| (real, imaginary).into())
            }
        }
    }
}

static METER: LazyLock<Meter> = LazyLock::new(|| Meter::start(&Budget::new().threads(1)));

fn side<T>(entries: &[T]) -> Option<usize> {
    (1..=SMALL_MATRIX_ROWS).find(|n| n * n == entries.len())
}

fn whole(n: usize, entries: &[i64]) -> Option<IBig> {
    let norm = |row: &[i64]| row.iter().map(|&entry| (entry as f64).abs()).sum::<f64>();
    // Sums that wrap on the way are right if the permanent itself fits.
    if n <= EXPANDED_ROWS && entries.chunks(n).map(norm).product::<f64>() < 1e38 {
        let term = |sum: i128, minor: i128, at: usize| {
            sum.wrapping_add(minor.wrapping_mul(entries[at].into()))
        };
        return Some(expand(n, [0, 1], term).into());
    }
    let entries: Vec<IBig> = entries.iter().map(|&entry| entry.into()).collect();
    glynn::whole(n, &entries, Variant::Usual, &METER).ok()
}

/// `add_product` adds the product of its last two arguments to the first.
#[inline(always)]
fn rounded<const PARTS: usize>(
    entries: &[[f64; PARTS]],
    add_product: impl Fn([f64; PARTS], [f64; PARTS], [f64; PARTS]) -> [f64; PARTS],
    by_glynn: impl FnOnce(usize) -> Option<Ball<PARTS>>,
) -> Option<[f64; PARTS]> {
    let (n, zero) = (side(entries)?, [0.0; PARTS]);
    let one = std::array::from_fn(|part| f64::from(part == 0));
    let norm = |number: &[f64; PARTS]| number.iter().map(|part| part.abs()).sum::<f64>();
    if entries.iter().all(|&entry| entry == zero || entry == one) {
        return None;
    }
    let is_in_range = |entry| EXPANDED_RANGE.contains(&norm(entry)) || *entry == zero;
    if n <= EXPANDED_ROWS && entries.iter().all(is_in_range) {
        let term = |(sum, bound), (minor, size): (_, f64), at: usize| {
            (add_product(sum, minor, entries[at]), bound + size * norm(&entries[at]))
        };
        let (value, bound) = expand(n, [(zero, 0.0), (one, 1.0)], term);
        return (bound * ROUNDINGS * f64::EPSILON <= TOLERANCE * norm(&value)).then_some(value);
    }
    let is_finite = entries.as_flattened().iter().all(|part| part.is_finite());
    let ball = is_finite.then(|| by_glynn(n))??;
    let (value, error) = ball.to_doubles().ok()?;
    (error <= TOLERANCE * value.iter().fold(0.0, |most, part| part.abs().max(most)))
        .then_some(value)
}

/// `term` adds to a sum the product of a minor and the entry at an index.
#[inline(always)]
fn expand<T: Copy>(n: usize, [zero, one]: [T; 2], term: impl Fn(T, T, usize) -> T) -> T {
    // Filling the largest table would take as long as a small expansion.
    match n {
        ..=4 => expand_in(&mut [one; 1 << 4], n, zero, term),
        5..=7 => expand_in(&mut [one; 1 << 7], n, zero, term),
        _ => expand_in(&mut [one; 1 << EXPANDED_ROWS], n, zero, term),
    }
}

#[inline(always)]
fn expand_in<T: Copy>(minors: &mut [T], n: usize, zero: T, term: impl Fn(T, T, usize) -> T) -> T {
    for set in 1..1usize << n {
        let (first, mut sum, mut rest) = ((set.count_ones() as usize - 1) * n, zero, set);
        while rest != 0 {
            let column = rest.trailing_zeros() as usize;
            sum = term(sum, minors[set ^ 1 << column], first + column);
            rest &= rest - 1;
        }
        minors[set] = sum;
    }
    minors[(1 << n) - 1]
}
