//! Which instruction sets kernels may use: any that the processor has, up to a cap.

use std::ffi::OsStr;

const VARIABLE: &str = "GRIDWIT_INSTRUCTIONS";

/// By the width of their registers.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum InstructionSet {
    Portable,
    Neon,
    Avx2,
    Avx512,
}

impl InstructionSet {
    fn named(name: &OsStr) -> Option<InstructionSet> {
        match name.to_str()?.to_ascii_lowercase().as_str() {
            "portable" => Some(InstructionSet::Portable),
            "neon" => Some(InstructionSet::Neon),
            "avx2" => Some(InstructionSet::Avx2),
            "avx512" | "" => Some(InstructionSet::Avx512),
            _ => None,
        }
    }

    /// The environment is read once. A name that is not known caps nothing.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    #[inline]
    pub(super) fn is_allowed(self) -> bool {
        static CAP: std::sync::LazyLock<InstructionSet> =
            std::sync::LazyLock::new(|| cap().unwrap_or(InstructionSet::Avx512));
        #[cfg(test)]
        if self > THREAD_CAP.get() {
            return false;
        }
        self <= *CAP
    }
}

#[cfg(test)]
thread_local! {
    pub(super) static THREAD_CAP: std::cell::Cell<InstructionSet> =
        const { std::cell::Cell::new(InstructionSet::Avx512) };
}

fn cap() -> Result<InstructionSet, String> {
    let name = std::env::var_os(VARIABLE).unwrap_or_default();
    InstructionSet::named(&name)
        .ok_or_else(|| format!("{VARIABLE} is {name:?}; use avx512, avx2, neon or portable"))
}

/// Refuses a value of `GRIDWIT_INSTRUCTIONS` that names no instruction set.
pub fn check_instruction_cap() -> Result<(), String> {
    cap().map(drop)
}
