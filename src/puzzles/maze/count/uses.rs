//! What a method is asked for the odds of one block, and what it answers.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::query::BlockQuery;
use super::terms::Terms;
use crate::Stop;
use crate::base::budget::{Charge, Meter};

/// Odds that are planned and ready to be found.
pub(super) type UsesJob<'a> = Box<dyn FnOnce(&Meter) -> Result<BlockUses, Stop> + 'a>;

/// A block in which each path has a weight that depends on its length.
#[derive(Clone, Copy)]
pub(super) struct UsesQuery<'a> {
    pub(super) block: BlockQuery<'a>,
    /// Only wanted lengths have a weight. Where lengths are summed, it is that of zero.
    pub(super) weights: &'a Terms,
}

impl UsesQuery<'_> {
    /// No weight exceeds two to this power.
    pub(super) fn weight_bits(self) -> usize {
        self.weights.iter().map(|(_, weight)| (weight - 1u8).bit_len()).fold(0, usize::max)
    }
}

pub(crate) struct BlockUses {
    /// The number of paths of each wanted length.
    pub(crate) terms: Terms,
    /// For each cell of the part, the weight of the paths that use it.
    pub(crate) by_cell: Vec<UBig>,
}

/// A sum for each cell or link of a block, charged as it grows.
pub(super) struct Sums {
    pub(super) values: Vec<UBig>,
    /// The most words of any term so far.
    words: usize,
    charge: Charge,
}

impl Sums {
    pub(super) fn new(count: usize, meter: &Meter) -> Result<Sums, Stop> {
        let charge = meter.charge(count.saturating_mul(size_of::<UBig>()))?;
        Ok(Sums { values: vec![UBig::ZERO; count], words: 0, charge })
    }

    pub(super) fn add(&mut self, index: u32, term: &UBig) -> Result<(), Stop> {
        if term.as_words().len() > self.words {
            self.words = term.as_words().len();
            let bytes = size_of::<UBig>() + size_of_val(term.as_words());
            self.charge.resize(self.values.len().saturating_mul(bytes))?;
        }
        self.values[index as usize] += term;
        Ok(())
    }
}
