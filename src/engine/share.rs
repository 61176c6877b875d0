//! Shares of a count, which separate machines can compute.
//!
//! Every split is additive: for each size, the count is the sum of the shares' terms, reduced by
//! the modulus if there is one, and then divided by the divisor. A split by modulus fits this too,
//! with each residue multiplied by its unit of the Chinese remainder basis.

use dashu_int::{IBig, UBig};

use crate::base::number::modular;

/// Share `index` (from 0) of `of`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShareIndex {
    pub(crate) index: u64,
    pub(crate) of: u64,
}

impl ShareIndex {
    /// The only share of a count that is not split.
    pub(crate) const WHOLE: ShareIndex = ShareIndex { index: 0, of: 1 };

    /// This share's even portion of the jobs `0..jobs`. It may be empty.
    pub(crate) fn portion(self, jobs: u64) -> std::ops::Range<u64> {
        let boundary = |index| (u128::from(jobs) * u128::from(index) / u128::from(self.of)) as u64;
        boundary(self.index)..boundary(self.index + 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    /// Everything that the split depends on, such as the method, order, offsets and moduli. It is
    /// the same in every share, and only its hash is stored.
    pub(crate) plan: String,
    pub(crate) modulus: Option<UBig>,
    pub(crate) divisor: UBig,
    /// `(size, term)`, ascending. A question with a single count uses size 0.
    pub(crate) terms: Vec<(usize, IBig)>,
}

impl Share {
    /// The count of each size that all the shares of one plan add up to, or `None` if they do not
    /// add up to natural numbers.
    pub(crate) fn merge(shares: &[Share]) -> Option<Vec<(usize, UBig)>> {
        let natural = |(size, total): (usize, IBig)| Some((size, total.try_into().ok()?));
        Share::merge_signed(shares)?.into_iter().map(natural).collect()
    }

    /// The same for total weights. Those can be negative, so their shares have no modulus.
    pub(crate) fn merge_signed(shares: &[Share]) -> Option<Vec<(usize, IBig)>> {
        let can_divide =
            |share: &&Share| !share.divisor.is_zero() && share.modulus != Some(UBig::ZERO);
        let Share { modulus, divisor, .. } = shares.first().filter(can_divide)?;
        let mut sums = std::collections::BTreeMap::<usize, IBig>::new();
        for (size, term) in shares.iter().flat_map(|share| &share.terms) {
            *sums.entry(*size).or_default() += term;
        }
        let finish = |(size, sum): (usize, IBig)| {
            let sum = match modulus {
                Some(modulus) => modular::natural(sum, Some(modulus))?.into(),
                None => sum,
            };
            (&sum % divisor).is_zero().then(|| (size, sum / divisor))
        };
        sums.into_iter().map(finish).collect()
    }
}
