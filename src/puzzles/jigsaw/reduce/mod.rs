//! From numbered pieces to the count of each kind, which is all that the methods see, and back.
//!
//! A [`heap`] counts the pieces by [`kind`], and a [`view`] mirrors it. A method gives an
//! [`arrangement`] of kinds, which [`numbering`] turns into an assembly of the user's pieces.

pub(super) mod arrangement;
pub(super) mod heap;
pub(super) mod kind;
pub(super) mod numbering;
pub(super) mod view;
