//! Vector lanes, for kernels that are written once and run on any processor.
//!
//! A kernel is always inlined, and [`widest`] picks its instructions at run time. It is generic over
//! [`Vector`] or [`Doubles`], or is a plain loop that the compiler vectorises. Holding an `Avx512`,
//! an `Avx2` or a `Neon` proves that the processor has those instructions; [`Portable`] is their
//! twin in plain Rust. The number of lanes must never reach a plan, a cost or an exact result.
//!
//! Two libraries were tried on the queens' kernel. `fearless_simd` 1.4 came within 5% of this layer
//! with AVX-512, but took 1.3 times as long with AVX2; it also leaves shifts by 32 or more to the
//! platform. `pulp` 0.22 has no portable `compress`, and without one took over three times as long.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod choice;
mod doubles;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(test)]
mod tests;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
#[cfg(target_arch = "x86_64")]
pub(crate) use avx512::{Avx512, Register};
pub use choice::check_instruction_cap;
pub(crate) use doubles::Doubles;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(crate) use lanes::by_intrinsics;
pub(crate) use lanes::{MOST_WIDTH, Vector, WIDTH, by_lane};
#[cfg(target_arch = "aarch64")]
pub(crate) use neon::Neon;
pub(crate) use portable::Portable;
#[cfg(test)]
pub(crate) use tests::{on_every_instruction_set, same_on_every_instruction_set};

/// Evaluates `$kernel`, compiled for the widest vectors at hand and with those bound to `$vector`.
macro_rules! widest {
    ($vector:pat => $kernel:expr) => {
        $crate::base::vector::first_of!(
            ["x86_64" Avx512, "x86_64" Avx2, "aarch64" Neon] $vector => $kernel
        )
    };
}
pub(crate) use widest;

/// Like [`widest`], but with [`WIDTH`] lanes on every processor: for a kernel whose values are no
/// longer than that.
macro_rules! vectorised {
    ($vector:pat => $kernel:expr) => {
        $crate::base::vector::first_of!(["x86_64" Avx2, "aarch64" Neon] $vector => $kernel)
    };
}
pub(crate) use vectorised;

/// Runs a kernel with the first of some instruction sets that is there, or else in plain Rust.
macro_rules! first_of {
    ([$($architecture:literal $set:ident),*] $vector:pat => $kernel:expr) => {{
        #[allow(unused_labels)]
        'chosen: {
            $(
                #[cfg(target_arch = $architecture)]
                if let Some(proof) = $crate::base::vector::$set::detect() {
                    break 'chosen proof.run(
                        #[inline(always)]
                        || {
                            let $vector = proof;
                            $kernel
                        },
                    );
                }
            )*
            let $vector = $crate::base::vector::Portable;
            $kernel
        }
    }};
}
pub(crate) use first_of;
