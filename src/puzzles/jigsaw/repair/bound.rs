//! A lower bound on the replacements, from the regions and balances of an [`Inventory`].
//!
//! Each vacancy takes one replacement. Beyond that, every sum of the groups' balances with signs
//! must come down to zero, and at best a replacement puts the lowest piece of a region for its
//! highest. There are at most six groups, and each choice of signs gives an *imbalance* to remove.
//!
//! The imbalances must all be removed by the same replacements. A branch and bound over how many
//! fall in each region uses that. It is cut off after a few milliseconds, with what it has proved
//! by then.

use super::inventory::{GROUPS, Inventory, REGIONS};

/// A jut for a cavity shifts a sum by two, and a piece has four sides.
const SHIFTS: usize = 4 + 1;
const SHIFT_PER_SIDE: i64 = 2;

/// The number of imbalances that the branch and bound may look at.
const MOST_CHECKS: usize = 100_000;

/// A signed sum that is still positive when the vacancies are filled in the best way.
struct Imbalance {
    sum: i64,
    /// For each region, its pieces by the number of sides in which they are above the lowest.
    by_shift: Vec<[i64; SHIFTS]>,
}

impl Imbalance {
    /// `values` holds each item's share of the sum.
    fn new(inventory: &Inventory, regions: &[usize], values: &[i8]) -> Option<Imbalance> {
        let mut lowest = [0; REGIONS];
        let mut sum = 0;
        for (item, &value) in inventory.items.iter().zip(values) {
            lowest[item.region] = i64::from(value).min(lowest[item.region]);
            sum += i64::from(value) * i64::from(item.count);
        }
        sum +=
            regions.iter().map(|&region| inventory.vacancies[region] * lowest[region]).sum::<i64>();
        if sum <= 0 {
            return None;
        }
        let mut by_shift = [[0; SHIFTS]; REGIONS];
        for (item, &value) in inventory.items.iter().zip(values) {
            let shift = (i64::from(value) - lowest[item.region]) / SHIFT_PER_SIDE;
            by_shift[item.region][shift as usize] += i64::from(item.count);
        }
        for &region in regions {
            sum -= take_highest(&mut by_shift[region], (-inventory.vacancies[region]).max(0));
        }
        let by_shift = regions.iter().map(|&region| by_shift[region]).collect();
        (sum > 0).then_some(Imbalance { sum, by_shift })
    }

    /// The fewest replacements that remove it, if the first regions have just `shares` of them.
    fn fewest(&self, shares: &[i64]) -> i64 {
        let (fixed, free) = self.by_shift.split_at(shares.len());
        let fall = |(&pieces, &share): (&[i64; SHIFTS], _)| take_highest(&mut { pieces }, share);
        let mut sum = self.sum - fixed.iter().zip(shares).map(fall).sum::<i64>();
        let mut replaced = shares.iter().sum();
        for sides in (1..SHIFTS).rev() {
            let shift = sides as i64 * SHIFT_PER_SIDE;
            let needed = (sum.max(0) + shift - 1) / shift;
            let taken = needed.min(free.iter().map(|pieces| pieces[sides]).sum());
            replaced += taken;
            sum -= taken * shift;
        }
        if sum > 0 { i64::MAX } else { replaced }
    }
}

/// Removes up to `amount` pieces, and returns by how much the sum falls.
fn take_highest(by_shift: &mut [i64; SHIFTS], mut amount: i64) -> i64 {
    let mut fall = 0;
    for (sides, pieces) in by_shift.iter_mut().enumerate().rev() {
        let taken = amount.min(*pieces);
        amount -= taken;
        *pieces -= taken;
        fall += taken * sides as i64 * SHIFT_PER_SIDE;
    }
    fall
}

pub(super) struct LowerBound {
    vacancies: i64,
    regions: usize,
    imbalances: Vec<Imbalance>,
    checks: usize,
}

impl LowerBound {
    pub(super) fn of(inventory: &Inventory) -> LowerBound {
        // Corners first, as they have the fewest shares to try.
        let mut regions: Vec<usize> = inventory.items.iter().map(|item| item.region).collect();
        regions.sort_by_key(|&flats| std::cmp::Reverse((flats.count_ones(), flats)));
        regions.dedup();
        let mut signed_sums = vec![vec![0; inventory.items.len()]];
        for group in 0..GROUPS {
            let nets = || inventory.items.iter().map(|item| item.balance[group]);
            let with_group = |values: &Vec<i8>| {
                [-1, 0, 1].map(|sign| {
                    values.iter().zip(nets()).map(|(it, net)| it + sign * net).collect()
                })
            };
            if nets().any(|net| net != 0) {
                signed_sums = signed_sums.iter().flat_map(with_group).collect();
            }
        }
        LowerBound {
            vacancies: inventory.vacancies.iter().map(|&vacancies| vacancies.max(0)).sum(),
            regions: regions.len(),
            imbalances: signed_sums
                .iter()
                .filter_map(|values| Imbalance::new(inventory, &regions, values))
                .collect(),
            checks: 0,
        }
    }

    /// No repair replaces fewer pieces.
    pub(super) fn fewest(mut self) -> u32 {
        let mut fewest =
            self.imbalances.iter().map(|imbalance| imbalance.fewest(&[])).max().unwrap_or(0);
        while !self.may_suffice(fewest, &mut Vec::new()) {
            fewest += 1;
        }
        (self.vacancies + fewest) as u32
    }

    /// False only if no way to share out `total` replacements that begins with `shares` is enough.
    fn may_suffice(&mut self, total: i64, shares: &mut Vec<i64>) -> bool {
        if self.checks > MOST_CHECKS {
            return true;
        }
        let unmet = self.imbalances.iter().position(|imbalance| imbalance.fewest(shares) > total);
        self.checks += unmet.unwrap_or(self.imbalances.len()) + 1;
        if let Some(unmet) = unmet {
            // It is likely to rule out the next shares as well.
            self.imbalances[..=unmet].rotate_right(1);
            return false;
        }
        shares.len() == self.regions
            || (0..=total - shares.iter().sum::<i64>()).any(|share| {
                shares.push(share);
                let suffices = self.may_suffice(total, shares);
                shares.pop();
                suffices
            })
    }
}
