//! The operations on lanes of 32 bits.

use bytemuck::{Pod, cast};

/// The lanes that `vectorised!` gives on every processor, and the fewest that `widest!` gives.
pub(crate) const WIDTH: usize = 8;
/// The most lanes that `widest!` gives.
pub(crate) const MOST_WIDTH: usize = 16;

pub(super) type Array = [u32; WIDTH];

pub(crate) trait Vector: Copy {
    type Lanes: Pod;
    /// Which lanes to keep, in the form that [`Vector::compress`] takes.
    type Selection: Copy;
    /// The same processor's vectors of [`WIDTH`] lanes.
    type Narrow: Vector;
    const WIDTH: usize = size_of::<Self::Lanes>() / size_of::<u32>();

    fn narrow(self) -> Self::Narrow;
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
    fn top_bits(self, a: Self::Lanes) -> u32;
    /// For lanes of one bit each.
    fn place_of_bit(self, bit: Self::Lanes) -> Self::Lanes;
    /// Lane `i` of the result is lane `from[i]` of `a`, which must exist.
    fn permute(self, a: Self::Lanes, from: Self::Lanes) -> Self::Lanes;
    /// The lanes whose top bit is clear in `dropped`, and their number.
    fn select_without(self, dropped: Self::Lanes) -> (Self::Selection, usize);
    /// Brings the selected lanes to the front. The others hold anything.
    fn compress(self, a: Self::Lanes, selection: Self::Selection) -> Self::Lanes;

    #[inline(always)]
    fn lowest_bit(self, a: Self::Lanes) -> Self::Lanes {
        self.without(a, self.add(a, self.splat(u32::MAX)))
    }

    #[inline(always)]
    fn is_all_zero(self, a: Self::Lanes) -> bool {
        self.top_bits(self.is_zero(a)) == (1 << Self::WIDTH) - 1
    }

    /// Asks for the cache lines of `data` ahead of their use.
    #[inline(always)]
    fn prefetch<T>(self, _data: &T) {}

    /// Each lane's number.
    #[inline(always)]
    fn indices(self) -> Self::Lanes {
        self.read(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 0)
    }

    /// The number of bits in each lane. This default adds neighbouring bits, then pairs, and so on.
    #[inline(always)]
    fn count_ones(self, mut sums: Self::Lanes) -> Self::Lanes {
        for (places, mask) in [(1, 0x5555_5555), (2, 0x3333_3333), (4, 0x0f0f_0f0f)] {
            let upper = self.shift_right(sums, self.splat(places));
            sums = self.add(self.and(sums, self.splat(mask)), self.and(upper, self.splat(mask)));
        }
        sums = self.add(sums, self.shift_right(sums, self.splat(8)));
        self.and(self.add(sums, self.shift_right(sums, self.splat(16))), self.splat(0xff))
    }

    /// This and `write` use pointers, since builds that inline less leave a slice's copy as a call.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn read(self, from: &[u32], at: usize) -> Self::Lanes {
        const { assert!(size_of::<Self::Lanes>() == Self::WIDTH * size_of::<u32>()) };
        // SAFETY: the slice is as long as the lanes, for which any bits are valid.
        unsafe { from[at..at + Self::WIDTH].as_ptr().cast::<Self::Lanes>().read_unaligned() }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn write(self, lanes: Self::Lanes, to: &mut [u32], at: usize) {
        const { assert!(size_of::<Self::Lanes>() == Self::WIDTH * size_of::<u32>()) };
        // SAFETY: the slice is as long as the lanes, which have no padding.
        unsafe {
            to[at..at + Self::WIDTH].as_mut_ptr().cast::<Self::Lanes>().write_unaligned(lanes)
        }
    }
}

/// Defines methods by intrinsics that touch no memory, for a type that proves them to be there.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! by_intrinsics {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $kind:ty),*) -> $result:ty = $body:expr;)*) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            fn $name(self, $($argument: $kind),*) -> $result {
                // SAFETY: `self` proves that the processor has the instructions.
                unsafe { $body }
            }
        )*
    };
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(crate) use by_intrinsics;

/// [`Vector::select_without`] for eight lanes, as a permutation from a table.
#[inline(always)]
pub(super) fn select_by_table<V: Vector>(v: V, dropped: V::Lanes) -> (V::Lanes, usize) {
    let dropped = v.top_bits(dropped) as u8;
    (cast(PACKINGS.0[usize::from(dropped)]), dropped.count_zeros() as usize)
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
