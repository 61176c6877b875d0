//! A piece as the solvers see it: where it belongs, and which way each of its joints points.
//!
//! A joint is one bit, which is 1 where the left or upper piece has the jut. So two neighbours fit
//! exactly if their facing sides have the same bit.

use std::fmt;

use crate::puzzles::jigsaw::model::shape::{Edge, Shape, Side};

pub(crate) const TOP: usize = 0;
pub(crate) const RIGHT: usize = 1;
pub(crate) const BOTTOM: usize = 2;
pub(crate) const LEFT: usize = 3;
pub(crate) const SIDE_NAMES: [&str; 4] = ["top", "right", "bottom", "left"];

/// The length of a table indexed by [`Kind::index`]. Only 81 of the indices are kinds.
pub(crate) const KINDS: usize = 256;

/// No board has places for more kinds: 16 inside, 8 for each strip and 4 for each corner.
pub(crate) const CLASSES: usize = 64;

/// A set of sides has bit `side` for each.
const ALL_SIDES: u8 = 0b1111;
/// On these sides a joint of 1 is a cavity.
const NEAR_SIDES: u8 = 1 << TOP | 1 << LEFT;

pub(crate) const fn opposite(side: usize) -> usize {
    side ^ 2
}

/// The flat sides in the high half and the joints in the low half, where a flat side has 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Kind(u8);

impl Kind {
    #[inline]
    pub(crate) const fn new(flats: u8, bits: u8) -> Kind {
        Kind(flats << 4 | bits & !flats & ALL_SIDES)
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Kind {
        Kind(index as u8)
    }

    const fn from_juts(flats: u8, juts: u8) -> Kind {
        Kind::new(flats, juts ^ NEAR_SIDES)
    }

    pub(crate) fn all() -> impl Iterator<Item = Kind> + Clone {
        (0..KINDS).map(Kind::from_index).filter(|kind| kind.flats() & kind.bits() == 0)
    }

    #[inline]
    pub(crate) fn of(shape: Shape) -> Kind {
        static BY_SHAPE: [Kind; 256] = {
            let mut kinds = [Kind(0); 256];
            let mut index = 0;
            while index < KINDS {
                let kind = Kind::new(index as u8 >> 4, index as u8);
                kinds[kind.shape().0 as usize] = kind;
                index += 1;
            }
            kinds
        };
        BY_SHAPE[usize::from(shape.0)]
    }

    pub(crate) const fn shape(self) -> Shape {
        Shape::new([self.edge(TOP), self.edge(RIGHT), self.edge(BOTTOM), self.edge(LEFT)])
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn flats(self) -> u8 {
        self.0 >> 4
    }

    #[inline]
    pub(crate) const fn bits(self) -> u8 {
        self.0 & ALL_SIDES
    }

    #[inline]
    pub(crate) const fn juts(self) -> u8 {
        (self.bits() ^ NEAR_SIDES) & !self.flats()
    }

    #[inline]
    pub(crate) const fn cavities(self) -> u8 {
        ALL_SIDES ^ self.flats() ^ self.juts()
    }

    #[inline]
    pub(crate) const fn bit(self, side: usize) -> u8 {
        self.0 >> side & 1
    }

    #[inline]
    pub(crate) const fn is_flat(self, side: usize) -> bool {
        self.flats() >> side & 1 == 1
    }

    #[inline]
    pub(crate) const fn edge(self, side: usize) -> Edge {
        if self.is_flat(side) {
            Edge::Flat
        } else if self.juts() >> side & 1 == 1 {
            Edge::Jut
        } else {
            Edge::Cavity
        }
    }

    /// After a clockwise quarter turn.
    #[inline]
    pub(crate) const fn turned(self) -> Kind {
        const fn turn(sides: u8) -> u8 {
            (sides << 1 | sides >> 3) & ALL_SIDES
        }
        Kind::from_juts(turn(self.flats()), turn(self.juts()))
    }

    /// With the edges of two sides exchanged.
    #[inline]
    pub(crate) fn swapped(self, a: usize, b: usize) -> Kind {
        let swap = |sides: u8| sides ^ (((sides >> a ^ sides >> b) & 1) * (1 << a | 1 << b));
        Kind::from_juts(swap(self.flats()), swap(self.juts()))
    }

    /// Mirrored in the main diagonal. Near sides stay near, so each joint keeps its bit.
    #[inline]
    pub(crate) const fn transposed(self) -> Kind {
        Kind(self.0.reverse_bits().rotate_left(4))
    }

    /// The least of the four turns, which stands for all of them.
    #[inline]
    pub(crate) fn class(self) -> Kind {
        static LEAST_TURNS: [Kind; KINDS] = {
            let mut classes = [Kind(u8::MAX); KINDS];
            let mut index = 0;
            while index < KINDS {
                let (mut kind, mut turns) = (Kind(index as u8), 0);
                while turns < Side::ALL.len() {
                    if kind.0 < classes[index].0 {
                        classes[index] = kind;
                    }
                    kind = kind.turned();
                    turns += 1;
                }
                index += 1;
            }
            classes
        };
        LEAST_TURNS[self.index()]
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape().fmt(f)
    }
}
