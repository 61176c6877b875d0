//! The counts of a piece by length, and how they combine in series and in parallel.

use dashu_int::UBig;

use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::polynomial;
use crate::puzzles::maze::sweep::Span;

/// `counts[i]` paths have length `low + 2 * i`; on a grid all lengths have one parity. Where lengths
/// are not told apart, the only one is zero.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terms {
    low: u32,
    counts: Vec<UBig>,
}

impl Terms {
    /// From `(length, count)` pairs in ascending order.
    pub(crate) fn from_pairs(pairs: impl IntoIterator<Item = (u32, UBig)>) -> Terms {
        let mut terms = Terms::default();
        for (length, count) in pairs.into_iter().filter(|(_, count)| !count.is_zero()) {
            if terms.counts.is_empty() {
                terms.low = length;
            }
            terms.counts.resize((length - terms.low) as usize / 2, UBig::ZERO);
            terms.counts.push(count);
        }
        terms
    }

    /// The lengths that have a path, ascending, with their counts.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &UBig)> {
        (self.low..).step_by(2).zip(&self.counts).filter(|(_, count)| !count.is_zero())
    }

    /// Like [`iter`](Self::iter), without a copy of counts that may be very large.
    pub(crate) fn into_pairs(self) -> impl Iterator<Item = (u32, UBig)> {
        (self.low..).step_by(2).zip(self.counts).filter(|(_, count)| !count.is_zero())
    }

    /// What whoever keeps these counts should charge.
    pub(crate) fn bytes(&self) -> usize {
        let digits: usize = self.counts.iter().map(|count| size_of_val(count.as_words())).sum();
        digits + self.counts.capacity() * size_of::<UBig>()
    }

    pub(crate) fn get(&self, length: u32) -> Option<&UBig> {
        let offset = length.checked_sub(self.low).filter(|offset| offset % 2 == 0)?;
        self.counts.get(offset as usize / 2)
    }

    pub(crate) fn total(&self) -> UBig {
        self.counts.iter().sum()
    }

    /// The counts of two pieces in parallel.
    pub(crate) fn plus(&self, other: &Terms) -> Terms {
        let mut sums = std::collections::BTreeMap::<u32, UBig>::new();
        for (length, count) in self.iter().chain(other.iter()) {
            *sums.entry(length).or_default() += count;
        }
        Terms::from_pairs(sums)
    }

    /// The `wanted` counts of two pieces in series.
    pub(crate) fn times(&self, other: &Terms, wanted: Span, meter: &Meter) -> Result<Terms, Stop> {
        let low = self.low + other.low;
        let Some(room) = wanted.high.checked_sub(low) else { return Ok(Terms::default()) };
        if wanted.low == wanted.high {
            let (mut ticker, mut sum) = (meter.ticker(), UBig::ZERO);
            for (length, count) in self.iter().take_while(|(length, _)| *length <= wanted.low) {
                ticker.tick((count.as_words().len() as u64).pow(2))?;
                sum += other.get(wanted.low - length).map_or(UBig::ZERO, |rest| count * rest);
            }
            return Ok(Terms::from_pairs([(wanted.low, sum)]));
        }
        let kept = room as usize / 2 + 1;
        let _factors = meter.charge(self.bytes() + other.bytes())?;
        let product = polynomial::multiply(&self.counts, &other.counts, kept, meter)?;
        let pairs = (low..).step_by(2).zip(product);
        Ok(Terms::from_pairs(pairs.skip_while(|(length, _)| *length < wanted.low)))
    }
}
