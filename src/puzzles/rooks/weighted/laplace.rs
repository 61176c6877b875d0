//! The permanent of a tiny matrix of doubles, with no setup and no unpredictable branch.
//!
//! Idea: by Laplace's expansion, it is the sum over all sets of columns of the minor of the upper
//! rows on that set times that of the lower rows on the others. Both halves are expanded row by row,
//! side by side. Sets are numbered colexicographically, so one table of their subsets serves every
//! size of matrix, and complements come in the reverse order.
//!
//! Only sums and products occur, so the same expansion of the absolute values bounds the rounding
//! error. Cost: about `n 2^(n - 2)` pairs of products.

/// The most rows.
pub(super) const LARGEST: usize = 10;
const HALF: usize = LARGEST.div_ceil(2);
/// The most sets of one size.
const MOST_SETS: usize = 252;
/// No term goes through more: for each row of a half, a complex product and a sum; then the last sum.
pub(super) const ROUNDINGS: usize = LARGEST * (3 + HALF) + MOST_SETS;

/// For each size less 1 and each set: each of its columns, and the number of the set without that.
static SUBSETS: [[[(u8, u8); HALF]; MOST_SETS]; HALF] = {
    let mut subsets = [[[(0, 0); HALF]; MOST_SETS]; HALF];
    let (mut numbers, mut counts, mut set) = ([0; 1 << LARGEST], [0; LARGEST + 1], 1usize);
    while set < 1 << LARGEST {
        let (size, mut rest, mut nth) = (set.count_ones() as usize, set, 0);
        numbers[set] = counts[size];
        while size <= HALF && rest != 0 {
            let column = rest.trailing_zeros();
            subsets[size - 1][counts[size] as usize][nth] =
                (column as u8, numbers[set ^ 1 << column]);
            (rest, nth) = (rest & (rest - 1), nth + 1);
        }
        (counts[size], set) = (counts[size] + 1, set + 1);
    }
    subsets
};

/// A number of each half: its one or two parts, and a bound on the sum of their absolute values.
#[derive(Clone, Copy)]
struct Pair<const PARTS: usize> {
    parts: [[f64; 2]; PARTS],
    size: [f64; 2],
}

impl<const PARTS: usize> Pair<PARTS> {
    const ZERO: Self = Pair { parts: [[0.0; 2]; PARTS], size: [0.0; 2] };

    #[inline(always)]
    fn new(halves: [[f64; PARTS]; 2]) -> Self {
        let mut pair = Self::ZERO;
        for (half, number) in halves.iter().enumerate() {
            for (part, &value) in pair.parts.iter_mut().zip(number) {
                part[half] = value;
                pair.size[half] += value.abs();
            }
        }
        pair
    }

    #[inline(always)]
    fn add_product(&mut self, first: &Self, second: &Self) {
        for half in 0..2 {
            let [a, c] = [first.parts[0][half], second.parts[0][half]];
            if let [real, imaginary] = &mut self.parts[..] {
                let [b, d] = [first.parts[PARTS - 1][half], second.parts[PARTS - 1][half]];
                real[half] += a * c - b * d;
                imaginary[half] += a * d + b * c;
            } else {
                self.parts[0][half] += a * c;
            }
            self.size[half] += first.size[half] * second.size[half];
        }
    }

    #[inline(always)]
    fn swapped(mut self) -> Self {
        self.parts.iter_mut().for_each(|part| part.swap(0, 1));
        self.size.swap(0, 1);
        self
    }
}

/// The permanent of `n` rows, at least 1, and that of the sums of their parts' absolute values.
pub(super) fn permanent<const PARTS: usize>(
    n: usize,
    entries: &[[f64; PARTS]],
) -> ([f64; PARTS], f64) {
    // Clearing the largest tables would take longer than a small expansion.
    match n {
        1 => (entries[0], Pair::new([entries[0]; 2]).size[0]),
        ..=4 => expand::<PARTS, 4, 6>(n, entries),
        5..=6 => expand::<PARTS, 6, 20>(n, entries),
        7..=8 => expand::<PARTS, 8, 70>(n, entries),
        _ => expand::<PARTS, LARGEST, MOST_SETS>(n, entries),
    }
}

#[inline(never)]
fn expand<const PARTS: usize, const COLUMNS: usize, const SETS: usize>(
    n: usize,
    entries: &[[f64; PARTS]],
) -> ([f64; PARTS], f64) {
    // The upper half has the middle row, if there is one.
    let (upper, mut row) = (n.div_ceil(2), [Pair::ZERO; COLUMNS]);
    let [mut old, mut new] = [&mut [Pair::ZERO; SETS], &mut [Pair::ZERO; SETS]];
    let mut sets = 1;
    for size in 1..=upper {
        let [above, below] = [size - 1, n - size].map(|row| &entries[row * n..][..n]);
        for (pair, (&above, &below)) in row.iter_mut().zip(above.iter().zip(below)) {
            *pair = Pair::new([above, below]);
        }
        std::mem::swap(&mut old, &mut new);
        sets = sets * (n + 1 - size) / size;
        match size {
            1 => new[..COLUMNS].copy_from_slice(&row),
            2 => add_row::<PARTS, 2>(&row, old, &mut new[..sets]),
            3 => add_row::<PARTS, 3>(&row, old, &mut new[..sets]),
            4 => add_row::<PARTS, 4>(&row, old, &mut new[..sets]),
            _ => add_row::<PARTS, HALF>(&row, old, &mut new[..sets]),
        }
    }
    let (lower, mut sum) = (if n == 2 * upper { &*new } else { &*old }, Pair::ZERO);
    for (above, below) in new[..sets].iter().zip(lower[..sets].iter().rev()) {
        sum.add_product(above, &below.swapped());
    }
    (sum.parts.map(|part| part[0]), sum.size[0])
}

#[inline(always)]
fn add_row<const PARTS: usize, const SIZE: usize>(
    row: &[Pair<PARTS>],
    old: &[Pair<PARTS>],
    new: &mut [Pair<PARTS>],
) {
    for (minor, subsets) in new.iter_mut().zip(&SUBSETS[SIZE - 1]) {
        let mut sum = Pair::ZERO;
        for &(column, subset) in &subsets[..SIZE] {
            sum.add_product(&row[usize::from(column)], &old[usize::from(subset)]);
        }
        *minor = sum;
    }
}
