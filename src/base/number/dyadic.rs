//! Doubles as whole numbers, so that exact methods can take them.

use dashu_int::IBig;

/// A double other than zero as an odd number times 2 to a power.
pub(crate) fn dyadic(double: f64) -> (i64, i64) {
    let (fraction, exponent) = libm::frexp(double);
    let integer = libm::scalbn(fraction, f64::MANTISSA_DIGITS as i32) as i64;
    let zeros = integer.trailing_zeros();
    (integer >> zeros, i64::from(exponent) - i64::from(f64::MANTISSA_DIGITS - zeros))
}

/// Whole numbers, and the power of 2 that turns them into the `doubles`, of which none is zero.
pub(crate) fn to_whole(doubles: impl Iterator<Item = f64>) -> (Vec<IBig>, i64) {
    let parts: Vec<_> = doubles.map(dyadic).collect();
    let unit = parts.iter().map(|&(_, exponent)| exponent).min().unwrap_or(0);
    let whole = |(odd, exponent): (i64, i64)| IBig::from(odd) << (exponent - unit) as usize;
    (parts.into_iter().map(whole).collect(), unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_rounded() {
        assert_eq!(to_whole([0.75, -6.0].into_iter()), (vec![3.into(), (-24).into()], -2));
        let (wholes, unit) = to_whole([5e-324, f64::MAX].into_iter());
        assert_eq!((wholes, unit), (vec![IBig::ONE, IBig::from((1u64 << 53) - 1) << 2045], -1074));
    }
}
