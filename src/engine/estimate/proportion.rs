//! Intervals for many proportions at once, and when they are narrow enough.
//!
//! Idea: if a share f of n samples use a cell whose odds are p, then by Chernoff's bound
//! n KL(f, p) exceeds L with a chance of 2 exp(-L) at most, where KL is the relative entropy. The
//! interval is the p for which it does not. That is far narrower for a rare cell than for a common
//! one, so the samples are looked at a fixed number of times, and end once every interval is narrow.
//!
//! Sound because L is such that the chances of all cells at all looks add up to the risk.
//! Cost: with a precision ε, L / (2 ε²) samples at most, and about 4 p (1 - p) times that for the p
//! that is nearest to a half.

use super::policy::{Precision, RISK};

const LOOKS: usize = 24;
/// Each look has this share of the samples of the next.
const LOOK_RATIO: f64 = 0.8;
/// Far more than rounding can move n KL by.
const ROUNDING: f64 = 1e-3;
const BISECTIONS: usize = 60;

#[derive(Clone, Copy)]
pub(super) struct Proportions {
    /// The L of the bound.
    log: f64,
    precision: Precision,
}

impl Proportions {
    pub(super) fn new(cells: usize, precision: Precision) -> Proportions {
        let events = 2.0 * LOOKS as f64 * cells.max(1) as f64;
        Proportions { log: libm::log(events / RISK) + ROUNDING, precision }
    }

    /// So many samples make every interval narrow, by Pinsker's inequality.
    pub(super) fn most_samples(self) -> f64 {
        let width = self.precision.before_rounding();
        self.log / (2.0 * width * width) + 1.0
    }

    /// The numbers of samples at which the intervals may be looked at, ascending.
    pub(super) fn looks(self) -> Vec<u64> {
        let looks = std::iter::successors(Some(self.most_samples()), |n| Some(n * LOOK_RATIO));
        let mut looks: Vec<_> = looks.take(LOOKS).map(|samples| samples.ceil() as u64).collect();
        looks.reverse();
        looks
    }

    pub(super) fn is_narrow(self, uses: u64, samples: u64) -> bool {
        let (share, width) = (uses as f64 / samples as f64, self.precision.before_rounding());
        [share - width, share + width].iter().all(|&odds| self.excludes(odds, share, samples))
    }

    /// The ends of the interval, rounded outwards.
    pub(super) fn interval(self, uses: u64, samples: u64) -> (f64, f64) {
        let share = uses as f64 / samples as f64;
        let end = |mut outside: f64| {
            let mut inside = share;
            for _ in 0..BISECTIONS {
                let middle = (inside + outside) / 2.0;
                *if self.excludes(middle, share, samples) { &mut outside } else { &mut inside } =
                    middle;
            }
            outside
        };
        let scale = (0..self.precision.decimals()).fold(1.0, |scale, _| scale * 10.0);
        ((end(0.0) * scale).floor() / scale, (end(1.0) * scale).ceil() / scale)
    }

    fn excludes(self, odds: f64, share: f64, samples: u64) -> bool {
        let term =
            |seen: f64, odds: f64| if seen > 0.0 { seen * libm::log(seen / odds) } else { 0.0 };
        !(0.0..=1.0).contains(&odds)
            || samples as f64 * (term(share, odds) + term(1.0 - share, 1.0 - odds)) > self.log
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds up the binomial chances of every frequency at every look whose interval misses.
    #[test]
    fn the_chance_of_a_miss_at_any_look_is_below_the_risk() {
        let proportions = Proportions::new(1, Precision::new(0.15).unwrap());
        let mut missed = [0.001, 0.03, 0.2, 0.5, 0.93].map(|odds| (odds, 0.0));
        for samples in proportions.looks() {
            let mut ways = 1.0;
            for uses in 0..=samples {
                let (low, high) = proportions.interval(uses, samples);
                for (odds, sum) in
                    missed.iter_mut().filter(|(odds, _)| !(low..=high).contains(odds))
                {
                    *sum += ways
                        * f64::powi(*odds, uses as i32)
                        * f64::powi(1.0 - *odds, (samples - uses) as i32);
                }
                ways *= (samples - uses) as f64 / (uses + 1) as f64;
            }
        }
        assert!(missed.iter().all(|&(_, sum)| RISK / 1000.0 < sum && sum < RISK), "{missed:?}");
    }

    #[test]
    fn every_interval_is_narrow_at_the_last_look() {
        let proportions = Proportions::new(500, Precision::new(0.05).unwrap());
        let samples = *proportions.looks().last().unwrap();
        assert!((0..=samples).all(|uses| proportions.is_narrow(uses, samples)));
    }
}
