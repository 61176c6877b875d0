//! The stretch of a rook polynomial that a question needs.

use std::fmt;
use std::ops::RangeInclusive;

use dashu_int::UBig;

use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::polynomial;

/// The numbers of pieces from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sizes {
    pub(crate) low: usize,
    pub(crate) high: usize,
    /// Whether only the sum of all counts is wanted. A method may then give it as that of size 0.
    pub(crate) is_summed: bool,
}

impl Sizes {
    pub(crate) const ALL: Sizes = Sizes { low: 0, high: usize::MAX, is_summed: false };
    pub(crate) const TOTAL: Sizes = Sizes { is_summed: true, ..Sizes::ALL };

    pub(crate) fn only(size: usize) -> Sizes {
        Sizes { low: size, high: size, is_summed: false }
    }

    /// The sizes up to `most`. There may be none.
    pub(crate) fn at_most(self, most: usize) -> Sizes {
        Sizes { high: self.high.min(most), ..self }
    }

    /// The sizes that a part must supply if the rest of the board can add up to `others` pieces.
    pub(crate) fn helped_by(self, others: usize) -> Sizes {
        Sizes { low: self.low.saturating_sub(others), ..self }
    }

    /// Every size up to the highest, each by itself.
    pub(crate) fn and_below(self) -> Sizes {
        Sizes::ALL.at_most(self.high)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub(crate) fn len(self) -> usize {
        (self.high + 1).saturating_sub(self.low)
    }

    pub(crate) fn iter(self) -> RangeInclusive<usize> {
        self.low..=self.high
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "k = {}", self.low)?;
        if self.high > self.low { write!(f, " to {}", self.high) } else { Ok(()) }
    }
}

/// The counts of consecutive sizes from `low` on. Any other size is zero or was not asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) low: usize,
    pub(crate) counts: Vec<UBig>,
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

    pub(crate) fn get(&self, size: usize) -> UBig {
        let count = size.checked_sub(self.low).and_then(|index| self.counts.get(index));
        count.cloned().unwrap_or_default()
    }

    /// Pairs of size and count.
    pub(crate) fn into_pairs(self) -> impl Iterator<Item = (usize, UBig)> {
        self.counts.into_iter().enumerate().map(move |(index, count)| (self.low + index, count))
    }

    /// The counts of a board that is made of independent blocks with the given counts.
    pub(crate) fn product(blocks: Vec<Terms>, sizes: Sizes, meter: &Meter) -> Result<Terms, Stop> {
        let low: usize = blocks.iter().map(|block| block.low).sum();
        let factors = blocks.into_iter().map(|block| block.counts).collect();
        let mut counts = polynomial::product(factors, Sizes { low, ..sizes }.len(), meter)?;
        counts.drain(..sizes.low.saturating_sub(low).min(counts.len()));
        Ok(Terms { low: low.max(sizes.low), counts })
    }
}
