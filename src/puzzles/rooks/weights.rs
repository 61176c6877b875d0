//! The weights of a board's usable cells.

use std::hash::{Hash, Hasher};

use crate::{Cell, InvalidPuzzle, Weight};

/// The kinds of number, each of which includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Whole,
    Real,
    Complex,
}

impl Kind {
    fn of(weight: &Weight) -> Kind {
        match weight {
            Weight::Whole(_) => Kind::Whole,
            Weight::Real(_) => Kind::Real,
            Weight::Complex(..) => Kind::Complex,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights {
    pub(crate) kind: Kind,
    /// In reading order. Each weight is of that kind, finite and not zero, and no part is `-0.0`.
    pub(crate) entries: Vec<(Cell, Weight)>,
    /// Whether the doubles were rounded from decimal numbers, and so are not exact themselves.
    pub(crate) is_from_text: bool,
}

impl Weights {
    /// From entries in any order. Zeros are dropped, and the others become of their widest kind.
    pub(super) fn new(mut entries: Vec<(Cell, Weight)>) -> Result<Weights, InvalidPuzzle> {
        entries.sort_unstable_by_key(|entry| entry.0);
        if let Some(pair) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(InvalidPuzzle(format!("{} is given two weights", pair[0].0)));
        }
        let kind = entries.iter().map(|(_, weight)| Kind::of(weight)).max().unwrap_or(Kind::Whole);
        for (cell, weight) in entries.iter_mut().filter(|_| kind != Kind::Whole) {
            let [real, imaginary] = weight.parts().map(|part| part + 0.0);
            if !(real.is_finite() && imaginary.is_finite()) {
                return Err(InvalidPuzzle(match weight {
                    Weight::Whole(_) => format!(
                        "the weight at {cell} is beyond a double's range, and not all weights are whole numbers"
                    ),
                    _ => format!("the weight at {cell} is {weight}; expected a finite number"),
                }));
            }
            *weight = if kind == Kind::Real { real.into() } else { (real, imaginary).into() };
        }
        entries.retain(|(_, weight)| weight.parts() != [0.0; 2]);
        Ok(Weights { kind, entries, is_from_text: false })
    }

    /// The place of a usable cell among the entries.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        self.entries.partition_point(|entry| entry.0 < cell)
    }

    /// The weight of a usable cell.
    pub(crate) fn of(&self, cell: Cell) -> &Weight {
        &self.entries[self.index(cell)].1
    }

    pub(crate) fn values(&self) -> impl ExactSizeIterator<Item = &Weight> + Clone {
        self.entries.iter().map(|entry| &entry.1)
    }
}

impl Eq for Weights {}

impl Hash for Weights {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.values().for_each(|weight| Bits::of(weight).hash(state));
    }
}

/// A weight in a form that can be hashed and sorted.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Bits<'a> {
    Whole(&'a crate::Integer),
    Doubles([u64; 2]),
}

impl Bits<'_> {
    pub(super) fn of(weight: &Weight) -> Bits<'_> {
        match weight {
            Weight::Whole(whole) => Bits::Whole(whole),
            _ => Bits::Doubles(weight.parts().map(f64::to_bits)),
        }
    }
}
