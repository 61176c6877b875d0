//! A scaled matrix of doubles as summands whose signed sums are exact.
//!
//! A column's absolute values add up to less than 1, so multiples of `2^-53` add exactly. What an
//! entry has beyond those is below `2^-54`, but for its remainder, so its multiples of `2^-100` add
//! exactly too. These are the entry's two limbs, and a column sum is rounded just once, when the
//! limbs' sums are added.

use super::scaling::{Scaling, times_power_of_two};
use super::walk::{LARGEST, Summands};

/// Covers all that underflows. No factor is above 1, so nothing magnifies such a loss.
const UNDERFLOW: f64 = 1e-300;
/// Covers the roundings of a remainder and of its addition, for an entry below 1: over `2^-104`.
const REMAINDER_ERROR: f64 = 5e-32;

pub(super) struct Split {
    /// For each entry, the limbs of each of its parts.
    pub(super) summands: Summands,
    /// 1 or 2.
    pub(super) limbs: usize,
    /// The share of itself by which the permanent or a minor may differ from that of the summands.
    pub(super) relative_error: f64,
    /// For each column, the sum of the absolute values that no limb holds. Empty if all are 0.
    dropped: Vec<f64>,
}

impl Split {
    pub(super) fn new<const PARTS: usize>(
        n: usize,
        entries: &[[f64; PARTS]],
        remainders: &[[f64; PARTS]],
        scaling: &Scaling,
    ) -> Split {
        let mut values = Vec::with_capacity(2 * PARTS * n * n);
        let (mut dropped, mut shares) = ([0.0; LARGEST], [0.0f64; LARGEST]);
        let mut has_signs = PARTS > 1;
        for (row, entries) in entries.chunks_exact(n).enumerate() {
            for (column, entry) in entries.iter().enumerate() {
                for (index, &part) in entry.iter().enumerate() {
                    let value = scaling.scaled(part, row, column);
                    let upper = to_multiple(value, -53);
                    let remainder = remainders.get(row * n + column).map_or(0.0, |r| r[index]);
                    let rest = value - upper + value * remainder;
                    let lower = to_multiple(rest, -100);
                    values.extend([upper, lower]);
                    dropped[column] += (rest - lower).abs();
                    if remainder != 0.0 {
                        dropped[column] += REMAINDER_ERROR;
                    }
                    has_signs |= value < 0.0;
                    if rest != 0.0 {
                        shares[column] = shares[column].max((rest / upper).abs());
                    }
                }
            }
        }
        // Without signs, moving each column by a share of itself moves the permanent by those
        // shares. If that is about what the products lose anyway, one limb does, in half the time.
        let share: f64 = shares[..n].iter().sum();
        let tolerated =
            if has_signs { 0.0 } else { times_power_of_two(1.0, (n as i32 / 2 - 48).min(-30)) };
        let (limbs, relative_error) = if share <= tolerated { (1, share) } else { (2, 0.0) };
        if limbs == 1 {
            (0..PARTS * n * n).for_each(|index| values[index] = values[2 * index]);
            values.truncate(PARTS * n * n);
        }
        let is_whole = limbs == 1 || dropped[..n].iter().all(|&sum| sum == 0.0);
        Split {
            summands: Summands { rows: n, columns: limbs * PARTS * n, values },
            limbs,
            relative_error,
            dropped: if is_whole { Vec::new() } else { dropped[..n].to_vec() },
        }
    }

    /// How far what was dropped can move the permanent, or the minors that lack column `skipped`.
    ///
    /// Putting it back a column at a time adds a permanent each time. That is at most the product
    /// of its columns' 1-norms, and at most `m! / m^(m/2)` times that of their 2-norms for `m`
    /// columns (Carlen, Lieb and Loss).
    pub(super) fn absolute_error(&self, skipped: Option<usize>) -> f64 {
        if self.dropped.is_empty() {
            return UNDERFLOW;
        }
        let Summands { rows: n, columns, values } = &self.summands;
        let m = (n - usize::from(skipped.is_some())) as f64;
        let flattest: f64 = (1..=m as usize).map(|k| k as f64 / m.sqrt()).product();
        // For each norm: the product so far, and the sum of those with one dropped column.
        let mut bounds = [(1.0, 0.0), (flattest, 0.0)];
        for column in (0..*n).filter(|&column| Some(column) != skipped) {
            let entries = values.chunks_exact(*columns).flat_map(|row| {
                row[column * columns / n..][..columns / n]
                    .chunks_exact(2)
                    .map(|limbs| limbs[0] + limbs[1])
            });
            let (sum, squares) = entries.fold((0.0, 0.0), |(a, b), x| (a + x.abs(), b + x * x));
            let dropped = self.dropped[column];
            for ((product, bound), norm) in bounds.iter_mut().zip([sum, f64::sqrt(squares)]) {
                *bound = *bound * (norm + dropped) + *product * dropped;
                *product *= norm + dropped;
            }
        }
        UNDERFLOW + f64::min(bounds[0].1, bounds[1].1)
    }
}

/// The nearest multiple of `2^power`.
#[inline]
fn to_multiple(value: f64, power: i32) -> f64 {
    // From here to twice as much, those multiples are just the doubles.
    let threshold = times_power_of_two(1.0, power + 52);
    if value.abs() >= threshold {
        value
    } else {
        (value.abs() + threshold - threshold).copysign(value)
    }
}
