//! The four edges of a piece, in a byte.

use std::fmt;

/// In the order of a piece's letters, which is clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Side {
    pub(crate) const ALL: [Side; 4] = [Side::Top, Side::Right, Side::Bottom, Side::Left];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Edge {
    Flat,
    Jut,
    Cavity,
}

impl Edge {
    #[inline]
    pub(crate) const fn from_letter(letter: u8) -> Option<Edge> {
        match letter.to_ascii_uppercase() {
            b'F' => Some(Edge::Flat),
            b'O' => Some(Edge::Jut),
            b'I' => Some(Edge::Cavity),
            _ => None,
        }
    }

    /// The edge that fits against this one. A flat lies against the border.
    #[inline]
    pub(crate) fn mate(self) -> Edge {
        match self {
            Edge::Flat => Edge::Flat,
            Edge::Jut => Edge::Cavity,
            Edge::Cavity => Edge::Jut,
        }
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Edge::Flat => 'F',
            Edge::Jut => 'O',
            Edge::Cavity => 'I',
        }
    }
}

/// Two bits an edge, with the top lowest: 0 flat, 1 jut, 2 cavity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape(pub(crate) u8);

impl Shape {
    #[inline]
    pub(crate) const fn new([top, right, bottom, left]: [Edge; 4]) -> Shape {
        Shape(top as u8 | (right as u8) << 2 | (bottom as u8) << 4 | (left as u8) << 6)
    }

    #[inline]
    pub(crate) fn from_letters(letters: &[u8]) -> Option<Shape> {
        // A table, since the letters of a heap are too random for a branch predictor.
        const FOREIGN: u16 = 1 << 8;
        const CODES: [u16; 256] = {
            let mut codes = [FOREIGN; 256];
            let mut letter = 0;
            while letter < 256 {
                if let Some(edge) = Edge::from_letter(letter as u8) {
                    codes[letter] = edge as u16;
                }
                letter += 1;
            }
            codes
        };
        let &[top, right, bottom, left] = letters else { return None };
        let code = |letter: u8| CODES[usize::from(letter)];
        let codes = code(top) | code(right) << 2 | code(bottom) << 4 | code(left) << 6;
        u8::try_from(codes).ok().map(Shape)
    }

    #[inline]
    pub(crate) const fn edge(self, side: Side) -> Edge {
        match self.0 >> (2 * side as u8) & 3 {
            0 => Edge::Flat,
            1 => Edge::Jut,
            _ => Edge::Cavity,
        }
    }

    /// After clockwise quarter turns: one turn brings the left edge to the top.
    #[inline]
    pub(crate) const fn turned(self, quarter_turns: u8) -> Shape {
        Shape(self.0.rotate_left(2 * quarter_turns as u32))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Side::ALL.iter().try_for_each(|&side| fmt::Write::write_char(f, self.edge(side).letter()))
    }
}
