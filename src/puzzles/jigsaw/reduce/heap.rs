//! A jigsaw as the number of pieces of each kind, which is all that its answers depend on.

use super::kind::{BOTTOM, KINDS, Kind, LEFT, RIGHT, TOP};
use crate::puzzles::jigsaw::model::Jigsaw;

/// Pieces are counted by *class*: by kind, or where they may be turned by the least of their turns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Heap {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) turn: bool,
    counts: [u32; KINDS],
    /// A bit for each class that has a piece, so that a small case need not scan all the counts.
    present: [u64; KINDS / 64],
}

impl Heap {
    pub(crate) fn empty(rows: usize, cols: usize, turn: bool) -> Heap {
        Heap { rows, cols, turn, counts: [0; KINDS], present: [0; KINDS / 64] }
    }

    pub(crate) fn of(jigsaw: &Jigsaw) -> Heap {
        let mut heap = Heap::empty(jigsaw.rows, jigsaw.columns, jigsaw.turning);
        jigsaw.pieces.iter().for_each(|&shape| heap.add(Kind::of(shape)));
        heap
    }

    #[inline]
    pub(crate) fn cells(&self) -> usize {
        self.rows * self.cols
    }

    #[inline]
    pub(crate) fn class(&self, kind: Kind) -> Kind {
        if self.turn { kind.class() } else { kind }
    }

    /// The number of pieces that can lie as `kind`.
    #[inline]
    pub(crate) fn count(&self, kind: Kind) -> u32 {
        self.counts[self.class(kind).index()]
    }

    #[inline]
    pub(crate) fn add(&mut self, kind: Kind) {
        self.add_many(kind, 1);
    }

    /// `amount` is positive.
    #[inline]
    pub(crate) fn add_many(&mut self, kind: Kind, amount: u32) {
        let class = self.class(kind).index();
        self.counts[class] += amount;
        self.present[class / 64] |= 1 << (class % 64);
    }

    /// Takes out a piece, which must be there.
    #[inline]
    pub(crate) fn remove(&mut self, kind: Kind) {
        let class = self.class(kind).index();
        self.counts[class] -= 1;
        self.present[class / 64] &= !(u64::from(self.counts[class] == 0) << (class % 64));
    }

    /// The classes that have pieces, ascending, each with its count.
    #[inline]
    pub(crate) fn classes(&self) -> impl Iterator<Item = (Kind, u32)> + Clone + '_ {
        let (mut word, mut rest) = (0, self.present[0]);
        std::iter::from_fn(move || {
            while rest == 0 {
                word += 1;
                rest = *self.present.get(word)?;
            }
            let class = Kind::from_index(word * 64 + rest.trailing_zeros() as usize);
            rest &= rest - 1;
            Some((class, self.counts[class.index()]))
        })
    }

    /// The number of pieces whose class passes `test`.
    #[inline]
    pub(crate) fn count_where(&self, test: impl Fn(Kind) -> bool) -> u64 {
        self.classes().map(|(class, count)| u64::from(count) * u64::from(test(class))).sum()
    }

    /// The sides that are flat at a place.
    #[inline]
    pub(crate) fn flats_at(&self, row: usize, col: usize) -> u8 {
        u8::from(row == 0) << TOP
            | u8::from(col + 1 == self.cols) << RIGHT
            | u8::from(row + 1 == self.rows) << BOTTOM
            | u8::from(col == 0) << LEFT
    }

    /// The number of places at which just these sides are flat.
    #[inline]
    pub(crate) fn places(&self, flats: u8) -> usize {
        let lines = |length: usize, first: usize, last: usize| match (
            flats >> first & 1 == 1,
            flats >> last & 1 == 1,
        ) {
            (false, false) => length.saturating_sub(2),
            (true, true) => usize::from(length == 1),
            _ => usize::from(length > 1),
        };
        lines(self.rows, TOP, BOTTOM) * lines(self.cols, LEFT, RIGHT)
    }
}
