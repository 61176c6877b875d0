//! A model of how many terms have no zero factor, which can be updated one offset at a time.
//!
//! Among the subsets of one size, each column's sum is hypergeometric, and what is left of the
//! correlation of two columns is small, so two terms of Mehler's series account for it. The
//! arithmetic gives the same bits on every platform, as all shares must agree on the offsets.

use rustc_hash::FxHashMap;

use crate::base::grid::BitGrid;
use crate::base::vector::by_lane;

/// The number of subset sizes in the model, all around the middle.
const SIZES: usize = 24;
/// A column that is sure to vanish has no logarithm, and the series is no good for long odds.
const HIGHEST_CHANCE: f32 = 0.99;
const HIGHEST_ODDS: f32 = 1.5;

type BySize = [f32; SIZES];

/// What one column with one offset does to the subsets of each size.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    /// The logarithm of the chance that the column does not vanish.
    log_kept: BySize,
    /// The odds that it vanishes, times the first and the second Hermite polynomial of its offset
    /// in standard deviations.
    moments: [BySize; 2],
}

pub(super) struct SurvivalModel {
    n: usize,
    log_factorials: Vec<f32>,
    /// For each degree and offset, once it has been asked for.
    known: FxHashMap<(usize, usize), Effect>,
    /// For each pair of columns, among the subsets of one size. Zero for a column with itself.
    correlations: Vec<f32>,
    effects: Vec<Effect>,
    /// For each column, the moments of the others, weighted as the series has it.
    fields: Vec<[BySize; 2]>,
    /// The logarithm of the number of surviving subsets of each size, and their shares of all.
    log_survivors: BySize,
    weights: BySize,
}

impl SurvivalModel {
    /// No column has an effect until it is set.
    pub(super) fn new(columns: &BitGrid, degrees: &[usize]) -> SurvivalModel {
        let n = degrees.len();
        let spread = |column: usize| (degrees[column] * (n - degrees[column])) as f32;
        let correlation = |pair: usize| {
            let (a, b) = (pair / n, pair % n);
            let words = columns.row(a).iter().zip(columns.row(b));
            let shared: u32 = words.map(|(a, b)| (a & b).count_ones()).sum();
            let excess = (n * shared as usize) as f32 - (degrees[a] * degrees[b]) as f32;
            if a == b { 0.0 } else { excess / (spread(a) * spread(b)).sqrt().max(1.0) }
        };
        let mut model = SurvivalModel {
            n,
            log_factorials: (0..=n).map(|i| libm::lgammaf(i as f32 + 1.0)).collect(),
            known: FxHashMap::default(),
            correlations: (0..n * n).map(correlation).collect(),
            effects: vec![Effect::default(); n],
            fields: vec![Default::default(); n],
            log_survivors: [0.0; SIZES],
            weights: [0.0; SIZES],
        };
        model.log_survivors = by_lane(|index| model.log_choose(n, model.size(index)));
        model
    }

    fn size(&self, index: usize) -> usize {
        (self.n + 1).saturating_sub(SIZES) / 2 + index
    }

    fn log_choose(&self, all: usize, chosen: usize) -> f32 {
        let logs = &self.log_factorials;
        all.checked_sub(chosen)
            .map_or(f32::NEG_INFINITY, |rest| logs[all] - logs[chosen] - logs[rest])
    }

    pub(super) fn effect(&mut self, degree: usize, offset: usize) -> Effect {
        if let Some(&effect) = self.known.get(&(degree, offset)) {
            return effect;
        }
        let (n, mut effect) = (self.n, Effect::default());
        for index in 0..SIZES {
            let size = self.size(index);
            if !(offset..=n).contains(&size) {
                continue;
            }
            let ways = self.log_choose(degree, offset) + self.log_choose(n - degree, size - offset);
            let chance = libm::expf(ways - self.log_choose(n, size)).min(HIGHEST_CHANCE);
            effect.log_kept[index] = libm::logf(1.0 - chance);
            let spread = (degree * (n - degree) * size * (n - size)) as f32;
            if spread > 0.0 {
                let excess = (offset * n) as f32 - (degree * size) as f32;
                let deviations = excess * ((n - 1) as f32 / spread).sqrt();
                let odds = (chance / (1.0 - chance)).min(HIGHEST_ODDS);
                effect.moments[0][index] = odds * deviations;
                effect.moments[1][index] = odds * (deviations * deviations - 1.0);
            }
        }
        self.known.insert((degree, offset), effect);
        effect
    }

    /// The survivors if the column had the new effect, for each survivor now.
    pub(super) fn survival_ratio(&self, column: usize, new: &Effect) -> f32 {
        let factors = rough_exp(self.change(column, new));
        (0..SIZES).map(|size| self.weights[size] * factors[size]).sum()
    }

    /// What the new effect would add to `log_survivors`.
    fn change(&self, column: usize, new: &Effect) -> BySize {
        let (old, [first, second]) = (&self.effects[column], &self.fields[column]);
        by_lane(|size| {
            new.log_kept[size] - old.log_kept[size]
                + (new.moments[0][size] - old.moments[0][size]) * first[size]
                + (new.moments[1][size] - old.moments[1][size]) * second[size]
        })
    }

    pub(super) fn set(&mut self, column: usize, new: Effect) {
        let change = self.change(column, &new);
        self.log_survivors = by_lane(|size| self.log_survivors[size] + change[size]);
        let highest = self.log_survivors.into_iter().fold(f32::MIN, f32::max);
        let survivors = rough_exp(by_lane(|size| self.log_survivors[size] - highest));
        let all: f32 = survivors.iter().sum();
        self.weights = by_lane(|size| survivors[size] / all);

        let old = std::mem::replace(&mut self.effects[column], new);
        let first: BySize = by_lane(|size| new.moments[0][size] - old.moments[0][size]);
        let second: BySize = by_lane(|size| new.moments[1][size] - old.moments[1][size]);
        for (field, &rho) in self.fields.iter_mut().zip(&self.correlations[column * self.n..]) {
            field[0] = by_lane(|size| field[0][size] + rho * first[size]);
            field[1] = by_lane(|size| field[1][size] + rho * rho / 2.0 * second[size]);
        }
    }
}

/// `(1 + x / 64)^64`, which unlike a library's exponential is vectorised.
fn rough_exp(exponents: BySize) -> BySize {
    const SQUARINGS: usize = 6;
    /// Keeps the powers clear of the slow subnormal numbers.
    const LOWEST: f32 = -20.0;
    let mut powers: BySize =
        by_lane(|size| 1.0 + exponents[size].max(LOWEST) / (1 << SQUARINGS) as f32);
    for _ in 0..SQUARINGS {
        powers = by_lane(|size| powers[size] * powers[size]);
    }
    powers
}
