//! Eight lanes of 32 bits, for kernels that are written once and run on any processor.
//!
//! A kernel is always inlined, and [`vectorised`] picks its instructions at run time. It is generic
//! over [`Vector`], or is a plain loop that the compiler vectorises. Holding an `Avx2` proves that
//! the processor has those instructions; [`Portable`] is its twin in plain Rust.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod lanes;
mod portable;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::{Avx2, registers};
pub(crate) use lanes::{Vector, WIDTH, by_lane};
pub(crate) use portable::Portable;

/// Evaluates `$kernel`, compiled for the fastest [`Vector`] at hand and with that bound to `$vector`.
macro_rules! vectorised {
    ($vector:pat => $kernel:expr) => {{
        #[cfg_attr(not(target_arch = "x86_64"), allow(unused_labels))]
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = $crate::base::vector::Avx2::detect() {
                break 'chosen avx2.run(
                    #[inline(always)]
                    || {
                        let $vector = avx2;
                        $kernel
                    },
                );
            }
            let $vector = $crate::base::vector::Portable;
            $kernel
        }
    }};
}
pub(crate) use vectorised;
