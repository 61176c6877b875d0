//! What a complete search needs to know about the order in which pieces are laid.

use dashu_int::UBig;

use crate::Stop;
use crate::base::budget::Ticker;
use crate::puzzles::jigsaw::reduce::kind::Kind;

/// The joints of a piece, as in [`Kind::bits`].
pub(super) type JointPattern = u8;
/// A set of patterns.
pub(super) type JointPatterns = u16;
/// Two partial assemblies with one key can be finished in the same ways.
pub(super) type StateKey = [u64; 3];

/// For each side and joint, the patterns that have it.
pub(super) const WITH_JOINT: [[JointPatterns; 2]; 4] =
    [[0x5555, 0xaaaa], [0x3333, 0xcccc], [0x0f0f, 0xf0f0], [0x00ff, 0xff00]];

#[inline]
pub(super) fn members(mut patterns: JointPatterns) -> impl Iterator<Item = JointPattern> {
    std::iter::from_fn(move || {
        let pattern = (patterns != 0).then(|| patterns.trailing_zeros() as JointPattern)?;
        patterns &= patterns - 1;
        Some(pattern)
    })
}

/// A partial assembly. Where a method takes a `step`, just that many pieces are down, and a leaf is
/// where all `steps` are. A leaf may leave the border open, and each arrangement is then one
/// *completion* of one leaf.
pub(super) trait SearchTree: Send {
    /// The nanoseconds to lay a piece and lift it again.
    const WORK_PER_NODE: u64;

    fn steps(&self) -> usize;

    /// The pieces at hand that fit the next place.
    fn options(&mut self, step: usize, ticker: &mut Ticker) -> Result<JointPatterns, Stop>;

    /// The pieces still at hand for an option.
    fn pieces_left(&self, step: usize, pattern: JointPattern) -> u32;

    fn place(&mut self, step: usize, pattern: JointPattern);

    /// Undoes `place` with the same arguments.
    fn lift(&mut self, step: usize, pattern: JointPattern);

    /// `None` where states are too large to remember, or not worth it.
    fn key(&self, step: usize) -> Option<StateKey>;

    /// The options that `arrangement` takes.
    fn path_to(&self, arrangement: &[Kind]) -> Vec<JointPattern>;

    /// Writes one completion of the leaf that `path` has led to.
    fn lay(&self, path: impl Iterator<Item = JointPattern>, completion: UBig, out: &mut [Kind]);

    /// The number of arrangements at the leaf where the tree stands.
    fn completions(&self) -> UBig {
        UBig::ONE
    }

    /// Multiplies by the factor of `completions` that is settled at this step. Keys leave it out.
    fn weigh(&self, _step: usize, _count: &mut UBig) {}

    /// The size of the tables that grow as the tree is explored.
    fn grown_bytes(&self) -> u64 {
        0
    }
}
