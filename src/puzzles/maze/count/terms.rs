//! The counts of paths by length.

/// All paths between two cells have one parity, so only every second length is stored. Where
/// lengths are not told apart, the only one is zero.
pub(crate) type Terms = crate::base::number::terms::Terms<u32, 2>;
