//! Numbers every stock, or sub-multiset, of the inner pieces, with a digit for each kind.

use super::axis::Arc;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP};

#[derive(Clone, Copy)]
pub(super) struct Stock {
    /// In mixed radix, so that there are no gaps.
    index: u32,
    /// The same digits in fields of bits, from which they are read without a division.
    fields: u64,
}

impl Stock {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.index as usize
    }
}

struct Digit {
    kind: Kind,
    arcs: [Arc; 2],
    /// What one piece of this kind adds to a stock.
    unit: Stock,
    /// In `Stock::fields`: the bits of this digit, and their value when no piece is down.
    mask: u64,
    all: u64,
}

pub(super) struct Stocks {
    digits: Vec<Digit>,
    full: Stock,
}

/// The near sides of the vertical and the horizontal axis.
pub(super) const NEAR: [usize; 2] = [TOP, LEFT];

/// For each axis, the number of inner pieces with each arc.
pub(super) fn arc_counts(heap: &Heap) -> [[u32; 4]; 2] {
    let mut counts = [[0; 4]; 2];
    for (kind, count) in heap.classes().filter(|(kind, _)| kind.flats() == 0) {
        counts.iter_mut().zip(arcs_of(kind)).for_each(|(counts, arc)| counts[arc] += count);
    }
    counts
}

/// The vertical and the horizontal arc of a piece.
fn arcs_of(kind: Kind) -> [Arc; 2] {
    [(TOP, BOTTOM), (LEFT, RIGHT)].map(|(near, far)| Arc::from(kind.bit(near) + 2 * kind.bit(far)))
}

impl Stocks {
    /// `None` if there are too many to number. Each field is less than twice its digit's range, so
    /// the fields fit whenever the indices do.
    pub(super) fn new(heap: &Heap) -> Option<Stocks> {
        let mut inner: Vec<_> = heap.classes().filter(|(kind, _)| kind.flats() == 0).collect();
        // Few pieces in the low digits keep most neighbours of a stock near it in memory.
        inner.sort_by_key(|&(_, count)| count);
        let (mut digits, mut unit, mut fields) = (Vec::new(), Stock { index: 1, fields: 1 }, 0);
        for (kind, count) in inner {
            let (index, range) =
                (unit.index.checked_mul(count + 1)?, (count + 1).next_power_of_two());
            let [mask, all] = [range - 1, count].map(|amount| u64::from(amount) * unit.fields);
            digits.push(Digit { kind, arcs: arcs_of(kind), unit, mask, all });
            fields += all;
            unit = Stock { index, fields: unit.fields * u64::from(range) };
        }
        Some(Stocks { digits, full: Stock { index: unit.index - 1, fields } })
    }

    pub(super) fn len(&self) -> usize {
        self.full.index() + 1
    }

    pub(super) fn full(&self) -> Stock {
        self.full
    }

    pub(super) fn kind(&self, digit: usize) -> Kind {
        self.digits[digit].kind
    }

    /// For each digit.
    #[inline]
    pub(super) fn arcs(&self) -> impl Iterator<Item = [Arc; 2]> {
        self.digits.iter().map(|digit| digit.arcs)
    }

    #[inline]
    pub(super) fn with_one_more(&self, stock: Stock, digit: usize) -> Option<Stock> {
        let Digit { unit, mask, all, .. } = self.digits[digit];
        (stock.fields & mask != all)
            .then(|| Stock { index: stock.index + unit.index, fields: stock.fields + unit.fields })
    }

    #[inline]
    pub(super) fn with_one_less(&self, stock: Stock, digit: usize) -> Option<Stock> {
        let Digit { unit, mask, .. } = self.digits[digit];
        (stock.fields & mask != 0)
            .then(|| Stock { index: stock.index - unit.index, fields: stock.fields - unit.fields })
    }
}
