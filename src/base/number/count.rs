//! The public faces of big integers.

use std::fmt;

use dashu_int::UBig;

/// An exact number of solutions, of any size. It prints in decimal.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) UBig);

impl Count {
    /// Whether there are no solutions.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// The count as a machine integer, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The count in base 256, least significant byte first: the way into any big-integer library.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into_vec()
    }
}

impl From<u64> for Count {
    fn from(value: u64) -> Count {
        Count(value.into())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u128() == Some(u128::from(*other))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The number of solutions of each size: steps in a maze, pieces on a board.
///
/// It prints as `size:count` pairs, ascending, with zeros left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counts(Vec<(usize, Count)>);

impl Counts {
    /// From `(size, count)` pairs in ascending order of size.
    pub(crate) fn from_terms(terms: impl IntoIterator<Item = (usize, UBig)>) -> Counts {
        let nonzero = terms.into_iter().filter(|(_, count)| !count.is_zero());
        Counts(nonzero.map(|(size, count)| (size, Count(count))).collect())
    }

    /// From a polynomial whose coefficient of `x^size` is the count of that size.
    #[cfg(test)]
    pub(crate) fn from_polynomial(coefficients: impl IntoIterator<Item = UBig>) -> Counts {
        Counts::from_terms(coefficients.into_iter().enumerate())
    }

    /// The sizes that have a solution, ascending, each with its count.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, &Count)> + ExactSizeIterator {
        self.0.iter().map(|(size, count)| (*size, count))
    }

    /// The count of one size.
    pub fn get(&self, size: usize) -> Count {
        let found = self.0.binary_search_by_key(&size, |term| term.0);
        found.map_or_else(|_| Count::default(), |index| self.0[index].1.clone())
    }

    /// The sum over all sizes.
    pub fn total(&self) -> Count {
        Count(self.0.iter().map(|(_, count)| &count.0).sum())
    }

    /// Whether no size has a solution.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (size, count)) in self.iter().enumerate() {
            write!(f, "{}{size}:{count}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}
