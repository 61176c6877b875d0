//! Sets of sides of a piece, as masks in the layout of a kind's bits.

use crate::puzzles::jigsaw::reduce::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP};

pub(super) type Sides = u8;

pub(super) const NORTH: Sides = 1 << TOP;
pub(super) const EAST: Sides = 1 << RIGHT;
pub(super) const SOUTH: Sides = 1 << BOTTOM;
pub(super) const WEST: Sides = 1 << LEFT;
pub(super) const ALL: Sides = NORTH | EAST | SOUTH | WEST;

#[inline]
pub(super) fn opposite(sides: Sides) -> Sides {
    (sides << 2 | sides >> 2) & ALL
}

#[inline]
pub(super) fn clockwise(sides: Sides) -> Sides {
    (sides << 1 | sides >> 3) & ALL
}

/// The sides that meet another piece of the same border strip.
#[inline]
pub(super) fn along_strip(kind: Kind) -> Sides {
    let beside_flat = clockwise(kind.flats());
    (beside_flat | opposite(beside_flat)) & !kind.flats()
}

/// The kind with juts and cavities exchanged on `sides`, none of which is flat.
#[inline]
pub(super) fn flipped(kind: Kind, sides: Sides) -> Kind {
    Kind::from_index(kind.index() ^ usize::from(sides))
}
