//! Which instruction sets kernels may use: any that the processor has, unless a test narrows that.

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum InstructionSet {
    #[cfg(test)]
    Portable,
    Avx2,
    Avx512,
}

#[cfg(test)]
thread_local! {
    pub(super) static WIDEST_ALLOWED: std::cell::Cell<InstructionSet> =
        const { std::cell::Cell::new(InstructionSet::Avx512) };
}

#[cfg(test)]
pub(super) fn is_allowed(set: InstructionSet) -> bool {
    set <= WIDEST_ALLOWED.get()
}

#[cfg(not(test))]
#[inline(always)]
pub(super) fn is_allowed(_: InstructionSet) -> bool {
    true
}
