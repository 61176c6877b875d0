//! A board and its text.

use std::fmt;
use std::sync::Arc;

use super::gift_rule::{GiftRule, columns_by_name};
use super::names::{self, Names};
use super::weights::{Kind, Weights};
use crate::base::grid::{self, BitGrid};
use crate::{Cell, InvalidPuzzle, Weight};

/// How the pieces attack. An unusable cell shields nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// Along rows and columns.
    #[default]
    Rook,
    /// Along diagonals too.
    Queen,
}

/// In how many ways can k identical pieces stand on the usable cells, none attacking another?
///
/// A solution lists the pieces' cells, sorted by row. A board prints as one case of a judge file.
/// Such a file cannot hold [placed](Rooks::with_placed) pieces, which print as `R` or `Q`, or
/// [weights](Rooks::from_matrix), which do not print.
///
/// ```
/// use gridwit::{Budget, Puzzle, Rooks};
///
/// let budget = Budget::new();
/// let board = Rooks::new(["#..", ".##", "..."], 2)?;
/// assert_eq!(board.count(&budget)?, 2);
/// assert_eq!(board.count_all(&budget)?.to_string(), "0:1 1:3 2:2");
///
/// // The permutations of 20 things that leave none in its place.
/// let derangements = Rooks::from_fn(20, 20, 20, |cell| cell.row != cell.column)?;
/// assert_eq!(derangements.count(&budget)?, 895_014_631_192_902_121);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rooks {
    /// May have no rows or no columns.
    pub(crate) usable: BitGrid,
    /// Any number at all: arithmetic on it must not overflow.
    pub(crate) k: usize,
    pub(crate) piece: Piece,
    /// Usable cells in reading order, each once. Their pieces may attack each other.
    pub(crate) placed: Vec<Cell>,
    pub(crate) gift_rule: Option<GiftRule>,
    pub(crate) names: Option<Arc<Names>>,
    /// For every usable cell at least. `None` if they would all be 1.
    pub(crate) weights: Option<Arc<Weights>>,
}

impl Rooks {
    /// A board for `k` rooks from rows of `#` (usable) and `.` (not). It need not be square.
    pub fn new(
        rows: impl IntoIterator<Item: AsRef<str>>,
        k: usize,
    ) -> Result<Rooks, InvalidPuzzle> {
        let usable = grid::from_text(rows, "# or .", |_, mark| {
            matches!(mark, '#' | '.').then_some(mark == '#')
        })?;
        Ok(Rooks::from_grid(usable, k))
    }

    /// A board for `k` rooks whose usable cells are those that `is_usable` accepts.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        k: usize,
        mut is_usable: impl FnMut(Cell) -> bool,
    ) -> Result<Rooks, InvalidPuzzle> {
        grid::check_size(rows, columns)?;
        let usable =
            BitGrid::from_fn(rows, columns, |row, column| is_usable(Cell::new(row, column)));
        Ok(Rooks::from_grid(usable, k))
    }

    /// A board for `k` rooks with a weight for every cell, row by row. A zero is an unusable cell.
    ///
    /// A placement weighs the product of its cells. [`total_weight`](Rooks::total_weight) adds those
    /// up, odds and samples go in proportion to them, and the questions that give a
    /// [`Count`](crate::Count) are refused. A board of only 0 and 1 has no weights. If any weight is
    /// real or complex, all become so. NaN and infinity are refused.
    ///
    /// ```
    /// use gridwit::{Budget, Rooks};
    ///
    /// let budget = Budget::new();
    /// let whole = Rooks::from_matrix(2, 2, 2, [2, 1, 3, -5])?.total_weight(&budget)?;
    /// assert_eq!(whole.to_string(), "-7");
    /// let real = Rooks::from_matrix(2, 2, 2, [0.5, 0.25, 1.5, 2.0])?.total_weight(&budget)?;
    /// assert_eq!(real.to_string(), "1.375");
    /// assert!(real.error() < 1e-14);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_matrix(
        rows: usize,
        columns: usize,
        k: usize,
        weights: impl IntoIterator<Item: Into<Weight>>,
    ) -> Result<Rooks, InvalidPuzzle> {
        grid::check_size(rows, columns)?;
        let (mut weights, mut entries) = (weights.into_iter(), Vec::new());
        let miscounted = || {
            InvalidPuzzle(format!("a {rows} x {columns} board needs {} weights", rows * columns))
        };
        entries.reserve(weights.size_hint().0.min(rows * columns).min(1 << 12));
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |at| (row, at))) {
            let weight = weights.next().ok_or_else(miscounted)?.into();
            if weight.parts() != [0.0; 2] {
                entries.push((Cell::new(row, column), weight));
            }
        }
        weights.next().map_or(Ok(()), |_| Err(miscounted()))?;
        Rooks::from_entries(rows, columns, k, entries)
    }

    /// As [`from_matrix`](Rooks::from_matrix), from some cells with their weights, in any order.
    /// The other cells are unusable. No cell may be given twice.
    pub fn from_entries<W: Into<Weight>>(
        rows: usize,
        columns: usize,
        k: usize,
        entries: impl IntoIterator<Item = (Cell, W)>,
    ) -> Result<Rooks, InvalidPuzzle> {
        grid::check_size(rows, columns)?;
        let entries: Vec<_> = entries.into_iter().map(|(cell, w)| (cell, w.into())).collect();
        if let Some((cell, _)) = entries.iter().find(|(c, _)| c.row >= rows || c.column >= columns)
        {
            return Err(InvalidPuzzle(format!("{cell} lies outside the {rows} x {columns} board")));
        }
        let (weights, mut usable) = (Weights::new(entries)?, BitGrid::new(rows, columns));
        weights.entries.iter().for_each(|(cell, _)| usable.set(cell.row, cell.column, true));
        let is_plain = weights.values().all(|weight| weight.parts() == [1.0, 0.0]);
        Ok(Rooks { weights: (!is_plain).then(|| Arc::new(weights)), ..Rooks::from_grid(usable, k) })
    }

    /// Notes that the weights were read from decimal numbers of up to 15 significant digits.
    pub(crate) fn read_from_text(mut self) -> Rooks {
        if let Some(weights) = self.weights.as_mut().map(Arc::make_mut) {
            weights.is_from_text = weights.kind != Kind::Whole;
        }
        self
    }

    pub(crate) fn from_grid(usable: BitGrid, k: usize) -> Rooks {
        let (gift_rule, names, weights) = (None, None, None);
        Rooks { usable, k, piece: Piece::Rook, placed: Vec::new(), gift_rule, names, weights }
    }

    /// Whether some usable cell weighs other than 1.
    pub fn has_weights(&self) -> bool {
        self.weights.is_some()
    }

    /// Each usable cell in reading order with its weight, or nothing if the board has no weights.
    pub fn weights(&self) -> impl Iterator<Item = (Cell, &Weight)> {
        let entries = self.weights.iter().flat_map(|weights| &weights.entries);
        entries.map(|(cell, weight)| (*cell, weight))
    }

    /// The same usable cells, each of weight 1.
    #[must_use]
    pub fn without_weights(self) -> Rooks {
        Rooks { weights: None, ..self }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.usable.rows()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.usable.columns()
    }

    /// The number of pieces in a solution.
    pub fn k(&self) -> usize {
        self.k
    }

    /// The kind of piece.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// The cells on which a piece stands already, in reading order.
    pub fn placed(&self) -> &[Cell] {
        &self.placed
    }

    /// Whether a piece may stand on the cell.
    pub fn is_usable(&self, cell: Cell) -> bool {
        self.usable.get(cell.row, cell.column)
    }

    /// The names of the rows, if they have any.
    pub fn row_names(&self) -> Option<&[String]> {
        self.names.as_ref()?.rows.as_deref()
    }

    /// The names of the columns, if they have any.
    pub fn column_names(&self) -> Option<&[String]> {
        self.names.as_ref()?.columns.as_deref()
    }

    /// The same board with names for its rows, its columns or both, which reasons then use.
    /// Each row needs a name that no other row has, and so does each column.
    pub fn with_names(
        self,
        rows: Option<Vec<String>>,
        columns: Option<Vec<String>>,
    ) -> Result<Rooks, InvalidPuzzle> {
        rows.iter().try_for_each(|rows| names::validate(rows, self.rows(), "row"))?;
        columns.iter().try_for_each(|list| names::validate(list, self.columns(), "column"))?;
        let is_named = rows.is_some() || columns.is_some();
        let names = is_named.then(|| Arc::new(Names { rows, columns, is_gift_draw: false }));
        Rooks { names, ..self }.suiting_its_gift_rule()
    }

    /// The rule for gifts, if there is one.
    pub fn gift_rule(&self) -> Option<GiftRule> {
        self.gift_rule
    }

    /// The same board under a rule for gifts, in place of any earlier one. A piece then says that
    /// its row gives to its column.
    ///
    /// The board must be square, with a rook in every row. A row and a column are one person if
    /// they have the same name, or, unless both rows and columns have names, the same position. If
    /// k or the piece is changed afterwards, each question ends with
    /// [`StopKind::Unsupported`](crate::StopKind::Unsupported).
    ///
    /// ```
    /// use gridwit::{Budget, GiftRule, Puzzle, Rooks};
    ///
    /// let six = Rooks::from_fn(6, 6, 6, |_| true)?;
    /// assert_eq!(six.clone().with_gift_rule(GiftRule::NoMutual)?.count(&Budget::new())?, 160);
    /// assert_eq!(six.with_gift_rule(GiftRule::OneChain)?.count(&Budget::new())?, 120);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_gift_rule(self, rule: GiftRule) -> Result<Rooks, InvalidPuzzle> {
        Rooks { gift_rule: Some(rule), ..self }.suiting_its_gift_rule()
    }

    fn suiting_its_gift_rule(self) -> Result<Rooks, InvalidPuzzle> {
        self.gift_rule.map(|rule| self.own_columns(rule)).transpose()?;
        Ok(self)
    }

    /// For each row, the column that is the same person, if the board suits the `rule`.
    pub(crate) fn own_columns(&self, rule: GiftRule) -> Result<Vec<usize>, InvalidPuzzle> {
        let (people, columns, k) = (self.rows(), self.columns(), self.k);
        let need = if people != columns || people == 0 {
            format!(
                "a square board, with a row and a column for each person, not {people} x {columns}"
            )
        } else if self.piece != Piece::Rook {
            "rooks, not queens".to_owned()
        } else if k != people {
            format!("a gift from everybody, so k must be {people}, not {k}")
        } else {
            return match self.row_names().zip(self.column_names()) {
                Some((rows, columns)) => columns_by_name(rows, columns, rule),
                None => Ok((0..people).collect()),
            };
        };
        Err(InvalidPuzzle(format!("the rule {} needs {need}", rule.name())))
    }

    /// The same board with another number of pieces.
    #[must_use]
    pub fn with_k(self, k: usize) -> Rooks {
        Rooks { k, ..self }
    }

    /// The same board with pieces that stand already, in place of any earlier ones. They count
    /// toward k, and every solution holds them. Each cell must be usable, and named once.
    ///
    /// Pieces that attack each other, or more than k of them, leave the board without a solution.
    ///
    /// ```
    /// use gridwit::{Budget, Cell, Piece, Puzzle, Rooks};
    ///
    /// let queens = Rooks::from_fn(8, 8, 8, |_| true)?.with_piece(Piece::Queen);
    /// assert_eq!(queens.with_placed([Cell::new(0, 0)])?.count(&Budget::new())?, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_placed(
        self,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<Rooks, InvalidPuzzle> {
        let mut placed: Vec<Cell> = cells.into_iter().collect();
        placed.sort_unstable();
        if let Some(cell) = placed.iter().find(|&&cell| !self.is_usable(cell)) {
            return Err(InvalidPuzzle(format!(
                "a piece is placed at {cell}, which is no usable cell"
            )));
        }
        if let Some(pair) = placed.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(InvalidPuzzle(format!("two pieces are placed at {}", pair[0])));
        }
        Ok(Rooks { placed, ..self })
    }

    /// The same board with another kind of piece.
    #[must_use]
    pub fn with_piece(self, piece: Piece) -> Rooks {
        Rooks { piece, ..self }
    }
}

/// The same named board, of which reasons say that rows give and columns receive.
#[must_use]
pub fn into_gift_draw(mut rooks: Rooks) -> Rooks {
    if let Some(names) = &mut rooks.names {
        Arc::make_mut(names).is_gift_draw = true;
    }
    rooks
}

/// Whether the board was made from a list of people.
pub fn is_gift_draw(rooks: &Rooks) -> bool {
    rooks.names.as_ref().is_some_and(|names| names.is_gift_draw)
}

impl fmt::Display for Rooks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows() != self.columns() {
            write!(f, "{} ", self.rows())?;
        }
        writeln!(f, "{} {}", self.columns(), self.k)?;
        grid::write_text(f, &self.usable, |cell| match self.piece {
            _ if !self.is_usable(cell) => '.',
            _ if self.placed.binary_search(&cell).is_err() => '#',
            Piece::Rook => 'R',
            Piece::Queen => 'Q',
        })
    }
}
