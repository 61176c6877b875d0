//! Powers of two for the rows and columns that bring a matrix close to doubly stochastic.
//!
//! Any powers give the right permanent. Good ones keep Glynn's terms from being far larger than
//! their sum, which is what rounding errors are proportional to.

use super::walk::LARGEST;

/// Sinkhorn's iteration is quick on entries within this many binary orders of each other.
const NARROW_SPREAD: i32 = 24;
/// The iteration ends once no row's factor changes by more than this.
const BALANCED: f64 = 1.15;
/// The exponent of 0: so low that a matching takes a zero only if it must.
const ABSENT: i32 = -1 << 20;

/// Entry `(i, j)` is to be multiplied by 2 to the `rows[i] + columns[j]`. The absolute values of
/// the parts of a column then add up to less than 1.
pub(super) struct Scaling {
    pub(super) rows: [i32; LARGEST],
    pub(super) columns: [i32; LARGEST],
    /// Whether there are `n` entries other than 0 with no two in a line.
    pub(super) has_matching: bool,
}

impl Scaling {
    pub(super) fn new<const PARTS: usize>(n: usize, entries: &[[f64; PARTS]]) -> Scaling {
        let largest = |entry: &[f64; PARTS]| entry.iter().fold(0.0, |a: f64, b| a.max(b.abs()));
        let exponents: Vec<i32> = entries.iter().map(|entry| exponent(largest(entry))).collect();
        let (least, most) =
            exponents.iter().fold((i32::MAX, ABSENT), |(a, b), &e| (a.min(e), b.max(e)));
        let mut scaling =
            Scaling { rows: [0; LARGEST], columns: [-most; LARGEST], has_matching: true };
        if least == ABSENT || most - least > NARROW_SPREAD {
            scaling.match_heaviest(n, &exponents);
        }
        let mut sizes = Vec::with_capacity(n * n);
        for (row, entries) in entries.chunks_exact(n).enumerate() {
            sizes.extend(entries.iter().enumerate().map(|(column, entry)| {
                entry.iter().map(|&part| scaling.scaled(part, row, column).abs()).sum::<f64>()
            }));
        }
        let shifts = if scaling.has_matching { sinkhorn(n, &sizes) } else { [0; LARGEST] };
        let mut sums = [0.0; LARGEST];
        for ((sizes, power), &shift) in sizes.chunks_exact(n).zip(&mut scaling.rows).zip(&shifts) {
            *power += shift;
            add_multiple(&mut sums, times_power_of_two(1.0, shift), sizes);
        }
        for (power, &sum) in scaling.columns.iter_mut().zip(&sums[..n]) {
            // The margin covers the rounding of this sum, and of the entries to a grid.
            *power -= if sum > 0.0 { exponent(sum * (1.0 + 1e-12)) } else { 0 };
        }
        scaling
    }

    #[inline]
    pub(super) fn scaled(&self, value: f64, row: usize, column: usize) -> f64 {
        times_power_of_two(value, self.rows[row] + self.columns[column])
    }

    /// The power of two that multiplies the permanent.
    pub(super) fn total(&self, n: usize) -> i64 {
        self.rows[..n].iter().chain(&self.columns[..n]).map(|&power| i64::from(power)).sum()
    }

    /// Brings every entry below 1, and those of the heaviest matching to at least 1/2, so that the
    /// permanent cannot underflow. The powers are the potentials of the Hungarian method.
    fn match_heaviest(&mut self, n: usize, exponents: &[i32]) {
        const FREE: usize = usize::MAX;
        self.columns = [0; LARGEST];
        // Column `n` holds the row from which a path starts.
        let mut row_of = [FREE; LARGEST + 1];
        for start in 0..n {
            let (mut slack, mut before) = ([i32::MAX; LARGEST], [0u8; LARGEST]);
            let (mut reached, mut last) = (0u64, n);
            row_of[n] = start;
            while row_of[last] != FREE {
                let (row, mut nearest) = (row_of[last], (i32::MAX, 0));
                for column in (0..n).filter(|column| reached >> column & 1 == 0) {
                    let gap = -exponents[row * n + column] - self.rows[row] - self.columns[column];
                    if gap < slack[column] {
                        (slack[column], before[column]) = (gap, last as u8);
                    }
                    nearest = nearest.min((slack[column], column));
                }
                self.rows[start] += nearest.0;
                for column in 0..n {
                    if reached >> column & 1 == 1 {
                        self.rows[row_of[column]] += nearest.0;
                        self.columns[column] -= nearest.0;
                    } else {
                        slack[column] -= nearest.0;
                    }
                }
                last = nearest.1;
                reached |= 1 << last;
            }
            while last != n {
                let previous = usize::from(before[last]);
                (row_of[last], last) = (row_of[previous], previous);
            }
        }
        self.has_matching = (0..n).all(|column| exponents[row_of[column] * n + column] != ABSENT);
    }
}

/// For each row, the power of two nearest to its factor in a doubly stochastic scaling.
fn sinkhorn(n: usize, sizes: &[f64]) -> [i32; LARGEST] {
    /// Far from overflow and underflow, even with the factor of a column.
    const MOST_SHIFT: i32 = 200;
    let mut factors = [1.0; LARGEST];
    // The rounds stay cheap beside the `2^n` terms.
    for _ in 0..n * n / 4 {
        let mut columns = [0.0; LARGEST];
        for (sizes, &factor) in sizes.chunks_exact(n).zip(&factors) {
            add_multiple(&mut columns, factor, sizes);
        }
        columns[..n].iter_mut().for_each(|sum| *sum = 1.0 / *sum);
        let mut is_balanced = true;
        for (sizes, factor) in sizes.chunks_exact(n).zip(&mut factors) {
            let sum: f64 = sizes.iter().zip(&columns).map(|(size, column)| size * column).sum();
            is_balanced &= (1.0 / BALANCED..BALANCED).contains(&(sum * *factor));
            *factor = 1.0 / sum;
        }
        if is_balanced {
            break;
        }
    }
    let mut shifts = [0; LARGEST];
    for (shift, factor) in shifts.iter_mut().zip(&factors[..n]) {
        *shift = exponent(factor * std::f64::consts::FRAC_1_SQRT_2).clamp(-MOST_SHIFT, MOST_SHIFT);
    }
    shifts
}

fn add_multiple(sums: &mut [f64], factor: f64, row: &[f64]) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}

/// The least `e` with `size < 2^e`.
#[inline]
fn exponent(size: f64) -> i32 {
    match (size.to_bits() >> 52) as i32 {
        0 if size == 0.0 => ABSENT,
        0 => libm::frexp(size).1,
        biased => biased - 1022,
    }
}

#[inline]
pub(super) fn times_power_of_two(value: f64, power: i32) -> f64 {
    match power {
        -1022..=1023 => value * f64::from_bits(((power + 1023) as u64) << 52),
        _ => libm::scalbn(value, power),
    }
}
