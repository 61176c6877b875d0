//! Counts by size, as a stretch of a polynomial. Those of independent parts multiply, and those of
//! alternatives add.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::polynomial;
use super::sizes::Size;
pub(crate) use super::sizes::Sizes;
use crate::Stop;
use crate::base::budget::Meter;

/// `counts[i]` solutions have size `low + STEP * i`. Any other size has none, or was not asked for.
///
/// `STEP` is 2 for the paths between two cells of a grid, whose lengths all have one parity.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Terms<N = usize, const STEP: usize = 1> {
    pub(crate) low: N,
    pub(crate) counts: Vec<UBig>,
}

impl<N: Size, const STEP: usize> Terms<N, STEP> {
    /// From `(size, count)` pairs in ascending order.
    pub(crate) fn from_pairs(pairs: impl IntoIterator<Item = (N, UBig)>) -> Self {
        let mut terms = Self::default();
        for (size, count) in pairs.into_iter().filter(|(_, count)| !count.is_zero()) {
            if terms.counts.is_empty() {
                terms.low = size;
            }
            terms.counts.resize((size.to_usize() - terms.low.to_usize()) / STEP, UBig::ZERO);
            terms.counts.push(count);
        }
        terms
    }

    /// Gives each of `counts` its size, from `low` on.
    fn with_sizes<C>(
        low: usize,
        counts: impl IntoIterator<Item = C>,
    ) -> impl Iterator<Item = (N, C)> {
        let pair = move |(index, count)| (N::from_usize(low + STEP * index), count);
        counts.into_iter().enumerate().map(pair)
    }

    /// The sizes that have a solution, ascending, with their counts.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (N, &UBig)> {
        Self::with_sizes(self.low.to_usize(), &self.counts).filter(|(_, count)| !count.is_zero())
    }

    /// Every stored size with its count, which may be zero.
    pub(crate) fn into_pairs(self) -> impl Iterator<Item = (N, UBig)> {
        Self::with_sizes(self.low.to_usize(), self.counts)
    }

    /// The count of one size, if it is stored.
    pub(crate) fn stored(&self, size: N) -> Option<&UBig> {
        let offset = size.to_usize().checked_sub(self.low.to_usize())?;
        self.counts.get(offset / STEP).filter(|_| offset.is_multiple_of(STEP))
    }

    pub(crate) fn get(&self, size: N) -> UBig {
        self.stored(size).cloned().unwrap_or_default()
    }

    pub(crate) fn total(&self) -> UBig {
        self.counts.iter().sum()
    }

    /// What whoever keeps these counts should charge.
    pub(crate) fn bytes(&self) -> usize {
        let digits: usize = self.counts.iter().map(|count| size_of_val(count.as_words())).sum();
        digits + self.counts.capacity() * size_of::<UBig>()
    }

    /// The counts of two alternatives together.
    pub(crate) fn plus(&self, other: &Self) -> Self {
        let mut sums = BTreeMap::<N, UBig>::new();
        for (size, count) in self.iter().chain(other.iter()) {
            *sums.entry(size).or_default() += count;
        }
        Self::from_pairs(sums)
    }

    /// The `wanted` counts of two independent parts together.
    pub(crate) fn times(
        &self,
        other: &Self,
        wanted: Sizes<N>,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let (low, high) = (self.low.to_usize() + other.low.to_usize(), wanted.high.to_usize());
        let Some(room) = high.checked_sub(low) else { return Ok(Self::default()) };
        if wanted.low == wanted.high {
            let (mut ticker, mut sum) = (meter.ticker(), UBig::ZERO);
            for (size, count) in self.iter().take_while(|(size, _)| *size <= wanted.high) {
                ticker.tick((count.as_words().len() as u64).pow(2))?;
                let rest = other.stored(N::from_usize(high - size.to_usize()));
                sum += rest.map_or(UBig::ZERO, |rest| count * rest);
            }
            return Ok(Self::from_pairs([(wanted.high, sum)]));
        }
        let kept = (room / STEP).saturating_add(1);
        let _factors = meter.charge(self.bytes() + other.bytes())?;
        let product = polynomial::multiply(&self.counts, &other.counts, kept, meter)?;
        let pairs = Self::with_sizes(low, product);
        Ok(Self::from_pairs(pairs.skip_while(|(size, _)| *size < wanted.low)))
    }

    /// Where `self` gives a weight to each size of two independent parts together, the weight of
    /// each `wanted` size of one of them: that of all its completions by the `other`.
    pub(crate) fn weights_beside(
        &self,
        other: &Self,
        wanted: Sizes<N>,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        // With the other's counts reversed this is a product, in which sizes are `shift` too high.
        let Some(last) = other.counts.len().checked_sub(1) else { return Ok(Self::default()) };
        let shift = other.low.to_usize() + STEP * last;
        let _factors = meter.charge(self.bytes() + other.bytes())?;
        let reversed: Vec<UBig> = other.counts.iter().rev().cloned().collect();
        let room = (wanted.high.to_usize() + shift).saturating_sub(self.low.to_usize());
        let product = polynomial::multiply(&self.counts, &reversed, room / STEP + 1, meter)?;
        let pairs = Self::with_sizes(self.low.to_usize(), product).filter_map(|(size, weight)| {
            let size = N::from_usize(size.to_usize().checked_sub(shift)?);
            (wanted.low..=wanted.high).contains(&size).then_some((size, weight))
        });
        Ok(Self::from_pairs(pairs))
    }

    /// The sum of the counts, each times the weight of its size.
    pub(crate) fn weighted_total(&self, weights: &Self) -> UBig {
        self.iter().filter_map(|(size, count)| Some(count * weights.stored(size)?)).sum()
    }
}

impl Terms {
    pub(crate) fn from_fn(sizes: Sizes, count: impl FnMut(usize) -> UBig) -> Terms {
        Terms { low: sizes.low, counts: sizes.iter().map(count).collect() }
    }

    pub(crate) fn try_from_fn(
        sizes: Sizes,
        count: impl FnMut(usize) -> Result<UBig, Stop>,
    ) -> Result<Terms, Stop> {
        Ok(Terms { low: sizes.low, counts: sizes.iter().map(count).collect::<Result<_, _>>()? })
    }

    /// The counts of the given `sizes` for any number of independent parts together.
    pub(crate) fn product(parts: Vec<Terms>, sizes: Sizes, meter: &Meter) -> Result<Terms, Stop> {
        let low: usize = parts.iter().map(|part| part.low).sum();
        let factors = parts.into_iter().map(|part| part.counts).collect();
        let mut counts = polynomial::product(factors, Sizes { low, ..sizes }.len(), meter)?;
        counts.drain(..sizes.low.saturating_sub(low).min(counts.len()));
        Ok(Terms { low: low.max(sizes.low), counts })
    }
}
