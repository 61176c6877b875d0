//! The range of sizes that a question asks about: pieces on a board, or steps in a maze.

use std::fmt;
use std::ops::RangeInclusive;

/// An integer that holds a size. Path lengths are `u32`, since tables store very many of them.
pub(crate) trait Size: Copy + Default + Ord {
    const ZERO: Self;
    /// No solution is larger.
    const LARGEST: Self;

    fn from_usize(size: usize) -> Self;
    fn to_usize(self) -> usize;
}

impl Size for usize {
    const ZERO: usize = 0;
    const LARGEST: usize = usize::MAX;

    fn from_usize(size: usize) -> usize {
        size
    }

    fn to_usize(self) -> usize {
        self
    }
}

impl Size for u32 {
    const ZERO: u32 = 0;
    /// Leaves room to add lengths without overflow.
    const LARGEST: u32 = 1 << 30;

    fn from_usize(size: usize) -> u32 {
        size as u32
    }

    fn to_usize(self) -> usize {
        self as usize
    }
}

/// The sizes from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sizes<N = usize> {
    pub(crate) low: N,
    pub(crate) high: N,
    /// Whether only the sum of all counts is wanted. A method may then give it as that of size 0.
    pub(crate) is_summed: bool,
}

impl<N: Size> Sizes<N> {
    pub(crate) const ALL: Self = Self::between(N::ZERO, N::LARGEST);
    pub(crate) const TOTAL: Self = Sizes { is_summed: true, ..Self::ALL };

    pub(crate) const fn between(low: N, high: N) -> Self {
        Sizes { low, high, is_summed: false }
    }

    pub(crate) fn only(size: N) -> Self {
        Sizes::between(size, size)
    }

    /// The sizes under which the counts are given: zero alone, if they are summed.
    pub(crate) fn as_stored(self) -> Self {
        if self.is_summed { Sizes::only(N::ZERO) } else { self }
    }
}

impl Sizes {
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
