//! Total weights by size, as a stretch of a polynomial.

use super::value::Amount;
use crate::Stop;
use crate::base::budget::{Charge, Meter};
use crate::base::number::terms::Sizes;

/// Any other size has no placement, or was not asked for.
pub(super) struct Series {
    low: usize,
    amounts: Vec<Amount>,
    _charge: Charge,
}

impl Series {
    /// From the totals of the sizes from `low` on.
    pub(super) fn new(low: usize, amounts: Vec<Amount>, meter: &Meter) -> Result<Series, Stop> {
        let _charge = meter.charge(amounts.iter().map(Amount::bytes).sum())?;
        Ok(Series { low, amounts, _charge })
    }

    /// That of a board without cells.
    pub(super) fn one(meter: &Meter) -> Result<Series, Stop> {
        Series::new(0, vec![Amount::ONE], meter)
    }

    pub(super) fn get(&self, size: usize) -> &Amount {
        static ZERO: Amount = Amount::ZERO;
        self.amounts.get(size.wrapping_sub(self.low)).unwrap_or(&ZERO)
    }

    fn end(&self) -> usize {
        self.low + self.amounts.len()
    }

    /// The total of one size on two independent boards.
    pub(super) fn product_at(&self, other: &Series, size: usize) -> Amount {
        let low = self.low.max((size + 1).saturating_sub(other.end()));
        let own = low..self.end().min((size + 1).saturating_sub(other.low));
        own.fold(Amount::ZERO, |sum, own| sum.plus(&self.get(own).times(other.get(size - own))))
    }

    /// The totals of those `sizes` on two independent boards.
    pub(super) fn times(
        &self,
        other: &Series,
        sizes: Sizes,
        meter: &Meter,
    ) -> Result<Series, Stop> {
        let low = sizes.low.max(self.low + other.low);
        let end = (sizes.high + 1).min((self.end() + other.end()).saturating_sub(1));
        let terms = self.amounts.len().min(other.amounts.len());
        Series::from_fn(low..end, terms, |size| self.product_at(other, size), meter)
    }

    /// With one more line, which crosses all `length` others at cells of one `weight`.
    pub(super) fn with_full_line(
        &self,
        length: usize,
        weight: &Amount,
        sizes: Sizes,
        meter: &Meter,
    ) -> Result<Series, Stop> {
        let total = |size: usize| {
            let choices = Amount::whole((length + 1).saturating_sub(size)).times(weight);
            choices.times(self.get(size.wrapping_sub(1))).plus(self.get(size))
        };
        Series::from_fn(sizes.low..sizes.high.min(self.end()) + 1, 2, total, meter)
    }

    /// Each `total` is a sum of so many `terms`.
    fn from_fn(
        sizes: std::ops::Range<usize>,
        terms: usize,
        total: impl Fn(usize) -> Amount,
        meter: &Meter,
    ) -> Result<Series, Stop> {
        let (low, mut ticker, mut bytes) = (sizes.start, meter.ticker(), 0);
        let (mut amounts, mut charge) = (Vec::new(), meter.charge(0)?);
        meter.poll()?;
        for amount in sizes.map(total) {
            ticker.tick(terms as u64 * amount.bytes() as u64)?;
            bytes += amount.bytes();
            charge.resize(bytes)?;
            amounts.push(amount);
        }
        Ok(Series { low, amounts, _charge: charge })
    }
}
