//! Eight lanes of 32 bits, for kernels that are written once and run on any processor.
//!
//! A kernel is always inlined, and [`vectorised`] picks its instructions at run time. It is generic
//! over [`Vector`], or is a plain loop that the compiler vectorises. Holding an `Avx2` proves that
//! the processor has those instructions; [`Portable`] is its twin in plain Rust.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod choice;
mod doubles;
mod lanes;
mod portable;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::{Avx2, registers};
#[cfg(target_arch = "x86_64")]
pub(crate) use avx512::Avx512;
pub(crate) use doubles::Doubles;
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

/// Like [`vectorised`], for a kernel that is written for any number of lanes.
macro_rules! widest {
    ($vector:pat => $kernel:expr) => {{
        #[cfg_attr(not(target_arch = "x86_64"), allow(unused_labels))]
        'widest: {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx512) = $crate::base::vector::Avx512::detect() {
                break 'widest avx512.run(
                    #[inline(always)]
                    || {
                        let $vector = avx512;
                        $kernel
                    },
                );
            }
            $crate::base::vector::vectorised!($vector => $kernel)
        }
    }};
}
pub(crate) use widest;

/// Runs `test` once for each instruction set that the processor has, with this thread's kernels
/// held to it.
#[cfg(test)]
pub(crate) fn on_every_instruction_set(mut test: impl FnMut()) {
    #[cfg(target_arch = "x86_64")]
    {
        use choice::{InstructionSet, WIDEST_ALLOWED};
        let narrower = [
            Avx2::detect().map(|_| InstructionSet::Portable),
            Avx512::detect().map(|_| InstructionSet::Avx2),
        ];
        for set in narrower.into_iter().flatten() {
            let before = WIDEST_ALLOWED.replace(set);
            println!("with {set:?}");
            test();
            WIDEST_ALLOWED.set(before);
        }
    }
    test();
}
