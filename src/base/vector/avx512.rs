//! The lanes as AVX-512 registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable};

use super::avx2::Avx2;
use super::choice::{InstructionSet, is_allowed};
use super::doubles::doubles_by_intrinsics;

/// Proof that the processor has the parts of AVX-512 that came with Skylake, and all of [`Avx2`].
#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    #[inline]
    pub(crate) fn detect() -> Option<Avx512> {
        let is_there = is_allowed(InstructionSet::Avx512)
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && Avx2::detect().is_some();
        is_there.then_some(Avx512(()))
    }

    /// Compiles `kernel`, as far as it is inlined, with these instructions.
    #[inline]
    pub(crate) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
        fn enabled<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        // SAFETY: only `detect` makes an `Avx512`, and it has found these features.
        unsafe { enabled(kernel) }
    }
}

/// A register as plain data.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Register<T>(T);

// SAFETY: it is 64 bytes with no padding, and any bits are valid.
unsafe impl Zeroable for Register<__m512d> {}
// SAFETY: as above.
unsafe impl Pod for Register<__m512d> {}

doubles_by_intrinsics! {
    Avx512, Register<__m512d>,
    splat(value: f64) => Register(_mm512_set1_pd(value));
    add(a: Register<__m512d>, b: Register<__m512d>) => Register(_mm512_add_pd(a.0, b.0));
    subtract(a: Register<__m512d>, b: Register<__m512d>) => Register(_mm512_sub_pd(a.0, b.0));
    multiply(a: Register<__m512d>, b: Register<__m512d>) => Register(_mm512_mul_pd(a.0, b.0));
    abs(a: Register<__m512d>) => Register(_mm512_abs_pd(a.0));
    add_product(c: Register<__m512d>, a: Register<__m512d>, b: Register<__m512d>) => Register(_mm512_fmadd_pd(a.0, b.0, c.0));
    subtract_product(c: Register<__m512d>, a: Register<__m512d>, b: Register<__m512d>) => Register(_mm512_fnmadd_pd(a.0, b.0, c.0));
}
