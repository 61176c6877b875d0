//! The operations on lanes of doubles, as many as a register holds.

use bytemuck::Pod;

pub(crate) trait Doubles: Copy {
    type Lanes: Pod;
    const WIDTH: usize = size_of::<Self::Lanes>() / size_of::<f64>();

    fn splat(self, value: f64) -> Self::Lanes;
    fn add(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn subtract(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn multiply(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn abs(self, a: Self::Lanes) -> Self::Lanes;
    /// `c + a * b`. Whether the product is rounded depends on the instruction set.
    fn add_product(self, c: Self::Lanes, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// `c - a * b`, likewise.
    fn subtract_product(self, c: Self::Lanes, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;

    /// `a * b - c * d`, exactly, for whole numbers up to `2^53` where `a * b` is below `2^104` and
    /// the result below `2^52`.
    #[inline(always)]
    fn difference_of_products(self, ab: [Self::Lanes; 2], cd: [Self::Lanes; 2]) -> Self::Lanes {
        fused_difference_of_products(self, ab, cd)
    }
}

/// Needs a `subtract_product` that rounds only once.
#[inline(always)]
pub(super) fn fused_difference_of_products<V: Doubles>(
    v: V,
    [a, b]: [V::Lanes; 2],
    [c, d]: [V::Lanes; 2],
) -> V::Lanes {
    let rounded = v.multiply(a, b);
    let excess = v.subtract_product(rounded, a, b);
    v.subtract(v.subtract_product(rounded, c, d), excess)
}
