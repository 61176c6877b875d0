//! The operations on eight lanes that kernels are written in.

use bytemuck::{Pod, cast};

pub(crate) const WIDTH: usize = 8;

pub(super) type Array = [u32; WIDTH];

pub(crate) trait Vector: Copy {
    type Lanes: Pod;

    fn splat(self, value: u32) -> Self::Lanes;
    fn or(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn and(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The bits of `a` that `b` lacks.
    fn without(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// Wraps round, as do `subtract` and `multiply`.
    fn add(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn subtract(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn multiply(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The upper halves of the products.
    fn multiply_high(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn min(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// Gives 0 from 32 places on, as does `shift_right`.
    fn shift_left(self, a: Self::Lanes, places: Self::Lanes) -> Self::Lanes;
    fn shift_right(self, a: Self::Lanes, places: Self::Lanes) -> Self::Lanes;
    /// All ones where true.
    fn is_zero(self, a: Self::Lanes) -> Self::Lanes;
    /// The top bit of each lane.
    fn top_bits(self, a: Self::Lanes) -> u8;
    /// Lane `i` of the result is lane `packing[i]` of `a`.
    fn pack(self, a: Self::Lanes, packing: Self::Lanes) -> Self::Lanes;

    #[inline(always)]
    fn lowest_bit(self, a: Self::Lanes) -> Self::Lanes {
        self.without(a, self.add(a, self.splat(u32::MAX)))
    }

    /// The packing that brings the lanes which are not `dropped` to the front, and their number.
    #[inline(always)]
    fn packing_without(self, dropped: Self::Lanes) -> (Self::Lanes, usize) {
        let dropped = self.top_bits(dropped);
        (cast(PACKINGS.0[usize::from(dropped)]), dropped.count_zeros() as usize)
    }

    #[inline(always)]
    fn read(self, from: &[u32], at: usize) -> Self::Lanes {
        cast::<Array, _>(*from[at..at + WIDTH].first_chunk().expect("a slice of that length"))
    }

    #[inline(always)]
    fn write(self, lanes: Self::Lanes, to: &mut [u32], at: usize) {
        *to[at..at + WIDTH].first_chunk_mut().expect("a slice of that length") =
            cast::<_, Array>(lanes);
    }
}

/// Like `std::array::from_fn`, but sure to be inlined, without which nothing is vectorised.
#[inline(always)]
pub(crate) fn by_lane<T: Pod, const N: usize>(value: impl Fn(usize) -> T) -> [T; N] {
    let (mut lanes, mut lane) = ([T::zeroed(); N], 0);
    while lane < N {
        lanes[lane] = value(lane);
        lane += 1;
    }
    lanes
}

#[repr(align(32))]
struct Packings([[u32; WIDTH]; 1 << WIDTH]);

static PACKINGS: Packings = {
    let mut packings = [[0; WIDTH]; 1 << WIDTH];
    let mut dropped = 0;
    while dropped < 1 << WIDTH {
        let (mut lane, mut kept) = (0, 0);
        while lane < WIDTH {
            if dropped >> lane & 1 == 0 {
                packings[dropped][kept] = lane as u32;
                kept += 1;
            }
            lane += 1;
        }
        dropped += 1;
    }
    Packings(packings)
};
