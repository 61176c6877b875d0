//! The stretch of a rook polynomial that a question needs.

use std::fmt;
use std::ops::RangeInclusive;

use dashu_int::UBig;

use crate::Stop;
use crate::budget::Meter;
use crate::number::polynomial;

/// The numbers of pieces from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sizes {
    pub(super) low: usize,
    pub(super) high: usize,
    /// Whether only the sum of all counts is wanted. A method may then give it as that of size 0.
    pub(super) is_summed: bool,
}

impl Sizes {
    pub(super) const ALL: Sizes = Sizes { low: 0, high: usize::MAX, is_summed: false };
    pub(super) const TOTAL: Sizes = Sizes { is_summed: true, ..Sizes::ALL };

    pub(super) fn only(size: usize) -> Sizes {
        Sizes { low: size, high: size, is_summed: false }
    }

    /// The sizes up to `most`. There may be none.
    pub(super) fn at_most(self, most: usize) -> Sizes {
        Sizes { high: self.high.min(most), ..self }
    }

    /// The sizes that a part must supply if the rest of the board can add up to `others` pieces.
    pub(super) fn helped_by(self, others: usize) -> Sizes {
        Sizes { low: self.low.saturating_sub(others), ..self }
    }

    /// Every size up to the highest, each by itself.
    pub(super) fn and_below(self) -> Sizes {
        Sizes::ALL.at_most(self.high)
    }

    pub(super) fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub(super) fn len(self) -> usize {
        (self.high + 1).saturating_sub(self.low)
    }

    pub(super) fn iter(self) -> RangeInclusive<usize> {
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
pub(super) struct Terms {
    pub(super) low: usize,
    pub(super) counts: Vec<UBig>,
}

impl Terms {
    pub(super) fn from_fn(sizes: Sizes, count: impl FnMut(usize) -> UBig) -> Terms {
        Terms { low: sizes.low, counts: sizes.iter().map(count).collect() }
    }

    pub(super) fn try_from_fn(
        sizes: Sizes,
        count: impl FnMut(usize) -> Result<UBig, Stop>,
    ) -> Result<Terms, Stop> {
        Ok(Terms { low: sizes.low, counts: sizes.iter().map(count).collect::<Result<_, _>>()? })
    }

    pub(super) fn get(&self, size: usize) -> UBig {
        let count = size.checked_sub(self.low).and_then(|index| self.counts.get(index));
        count.cloned().unwrap_or_default()
    }

    /// Pairs of size and count.
    pub(super) fn into_pairs(self) -> impl Iterator<Item = (usize, UBig)> {
        self.counts.into_iter().enumerate().map(move |(index, count)| (self.low + index, count))
    }

    /// The counts of a board that is made of independent blocks with the given counts.
    pub(super) fn product(blocks: Vec<Terms>, sizes: Sizes, meter: &Meter) -> Result<Terms, Stop> {
        let low: usize = blocks.iter().map(|block| block.low).sum();
        let factors = blocks.into_iter().map(|block| block.counts).collect();
        let mut counts = polynomial::product(factors, Sizes { low, ..sizes }.len(), meter)?;
        counts.drain(..sizes.low.saturating_sub(low).min(counts.len()));
        Ok(Terms { low: low.max(sizes.low), counts })
    }
}
