//! A heap of pieces, its text, and an assembly of it.

pub(super) mod shape;

use std::fmt;

use crate::InvalidPuzzle;
use crate::base::grid;
use crate::base::reason::quoted;
use shape::Shape;

/// Can the pieces fill a rectangle, with flats on the border only and each jut in a cavity?
///
/// In counts, lists and samples, pieces of one shape are interchangeable. A jigsaw prints as one
/// case of a judge file.
///
/// ```
/// use gridwit::{Budget, Jigsaw, Puzzle};
///
/// let jigsaw = Jigsaw::new(2, 2, ["FOOF", "OFFI", "FFII", "IOFF"])?;
/// let budget = Budget::new();
/// let answer = jigsaw.solve(&budget)?;
/// assert_eq!(answer.solution().unwrap().pieces(), [0, 2, 3, 1]);
///
/// assert_eq!(jigsaw.count(&budget)?, 1);
/// assert_eq!(jigsaw.with_turning(true).count(&budget)?, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Jigsaw {
    /// Both at least 1, and their product is the number of pieces.
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) pieces: Vec<Shape>,
    pub(crate) turning: bool,
}

impl Jigsaw {
    /// A heap of `rows * columns` pieces. Each is four letters for its top, right, bottom and left:
    /// `F` flat, `O` jut, `I` cavity.
    pub fn new(
        rows: usize,
        columns: usize,
        pieces: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Jigsaw, InvalidPuzzle> {
        grid::check_size(rows, columns)?;
        let places = rows * columns;
        if places == 0 {
            return Err(InvalidPuzzle("a jigsaw has at least one row and one column".to_owned()));
        }
        let mut shapes = Vec::new();
        for (number, text) in (1..=places + 1).zip(pieces) {
            let text = text.as_ref();
            let foreign = || {
                InvalidPuzzle(format!(
                    "piece {number} is {}; expected four of the letters F, O and I",
                    quoted(text)
                ))
            };
            shapes.push(Shape::from_letters(text.as_bytes()).ok_or_else(foreign)?);
        }
        if shapes.len() != places {
            let found =
                if shapes.len() > places { "more".to_owned() } else { shapes.len().to_string() };
            return Err(InvalidPuzzle(format!(
                "a {rows} x {columns} jigsaw has {places} pieces, not {found}"
            )));
        }
        Ok(Jigsaw { rows, columns, pieces: shapes, turning: false })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Each piece's four letters, in the order given.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = String> + '_ {
        self.pieces.iter().map(Shape::to_string)
    }

    /// Whether pieces may be turned.
    pub fn is_turning(&self) -> bool {
        self.turning
    }

    /// The same heap, with pieces that may or may not be given quarter turns. Assemblies that
    /// differ by turning the whole board are distinct.
    #[must_use]
    pub fn with_turning(self, turning: bool) -> Jigsaw {
        Jigsaw { turning, ..self }
    }
}

impl fmt::Display for Jigsaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.rows, self.columns)?;
        self.pieces.iter().try_for_each(|piece| writeln!(f, "{piece}"))?;
        writeln!(f)
    }
}

/// Which piece lies where. It is only a claim until it is checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Assembly {
    pub(crate) pieces: Vec<usize>,
    pub(crate) turns: Option<Vec<u8>>,
}

impl Assembly {
    /// The assembly with these pieces, numbered from 0, row by row and unturned.
    pub fn new(pieces: Vec<usize>) -> Assembly {
        Assembly { pieces, turns: None }
    }

    /// The same with clockwise quarter turns, from 0 to 3, for each place.
    #[must_use]
    pub fn with_turns(self, turns: Vec<u8>) -> Assembly {
        Assembly { turns: Some(turns), ..self }
    }

    /// The piece at each place, row by row.
    pub fn pieces(&self) -> &[usize] {
        &self.pieces
    }

    /// The clockwise quarter turns at each place; present in every solution of a turning jigsaw.
    pub fn turns(&self) -> Option<&[u8]> {
        self.turns.as_deref()
    }
}
