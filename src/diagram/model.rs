//! What a problem must provide to be made into a diagram.

use crate::base::number::sizes::Sizes;

/// A layer tells this many choices apart.
pub(crate) const CHOICES: usize = 16;

/// A sequence of choices, one for each layer, that makes each solution in exactly one way. Each
/// choice adds a *length*, and solutions are told apart by their total length.
pub(crate) trait Model: Sync {
    fn layers(&self) -> usize;

    fn root(&self) -> u128;

    /// The length that each choice of a layer adds.
    fn lengths(&self, layer: usize) -> [u32; CHOICES];

    /// False only if `state`, reached by lengths within `so_far`, cannot make a `wanted` total.
    fn is_promising(
        &self,
        layer: usize,
        state: u128,
        so_far: Sizes<u32>,
        wanted: Sizes<u32>,
    ) -> bool;

    /// Emits each next state with its choice. After the last layer only one state may be left,
    /// which stands for a complete solution.
    fn successors(&self, layer: usize, state: u128, emit: impl FnMut(u128, u8));
}
