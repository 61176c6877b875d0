//! One drawing, and where its cells lie.

use super::canvas::{self, Canvas, Colour, Outline, Paint, Point};
use crate::Cell;
use crate::base::name::{clipped, widest};

/// A board with more cells is shown so small that numbers on it could not be read.
const MOST_CELLS_LABELLED: usize = 1600;
const NAME_SIZE: i64 = 18;
/// Longer names are cut short.
const LONGEST_NAME: usize = 28;
/// Of the type size. No font is at hand to measure, and names may be in capitals.
const LETTER_WIDTH_IN_PERCENT: i64 = 66;

/// Where the cells of a board, or the pieces of a heap, lie in a figure.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct FigureGrid {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// The top left corner of the first cell.
    pub origin: (i64, i64),
    /// The width and height of a cell.
    pub pitch: (i64, i64),
    /// The width and height of the figure.
    pub size: (i64, i64),
}

impl FigureGrid {
    /// `before` is the margin above and left of the cells, and `after` that on the other sides.
    pub(super) fn new(
        rows: usize,
        columns: usize,
        pitch: Point,
        before: i64,
        after: i64,
    ) -> FigureGrid {
        let extent = |cells: usize, pitch: i64| before + cells as i64 * pitch + after;
        let size = (extent(columns, pitch.0), extent(rows, pitch.1));
        FigureGrid { rows, columns, origin: (before, before), pitch, size }
    }

    pub(super) fn corner(&self, cell: Cell) -> Point {
        let (column, row) = (cell.column as i64, cell.row as i64);
        (self.origin.0 + column * self.pitch.0, self.origin.1 + row * self.pitch.1)
    }

    pub(super) fn middle(&self, cell: Cell) -> Point {
        let (x, y) = self.corner(cell);
        (x + self.pitch.0 / 2, y + self.pitch.1 / 2)
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.columns, index % self.columns)
    }

    /// The width and height of all the cells.
    pub(super) fn extent(&self) -> Point {
        (self.columns as i64 * self.pitch.0, self.rows as i64 * self.pitch.1)
    }

    pub(super) fn is_labelled(&self) -> bool {
        self.rows.max(1) * self.columns.max(1) <= MOST_CELLS_LABELLED
    }

    /// The lines between the cells.
    pub(super) fn rules(&self) -> Outline {
        let mut rules = Outline::default();
        for row in 1..self.rows {
            rules.line([0, self.columns].map(|column| self.corner(Cell::new(row, column))));
        }
        for column in 1..self.columns {
            rules.line([0, self.rows].map(|row| self.corner(Cell::new(row, column))));
        }
        rules
    }

    /// The same with wider margins where rows or columns have names.
    pub(super) fn with_room_for(self, names: [Option<&[String]>; 2]) -> FigureGrid {
        let [left, top] = names.map(|names| {
            let letters = names.map_or(0, |names| widest(names, LONGEST_NAME));
            letters as i64 * NAME_SIZE * LETTER_WIDTH_IN_PERCENT / 100
        });
        let widen = |(x, y): Point| (x + left, y + top);
        FigureGrid { origin: widen(self.origin), size: widen(self.size), ..self }
    }

    /// Names or numbers the rows and columns, as the messages do.
    pub(super) fn draw_rulers(&self, canvas: &mut Canvas, names: [Option<&[String]>; 2]) {
        const SIZE: i64 = 13;
        const GAP: i64 = 9;
        let (ink, muted) = (Paint::fill(Colour::INK), Paint::fill(Colour::MUTED));
        let ((left, top), [row_names, column_names]) = (self.origin, names);
        for row in 0..self.rows {
            let y = self.middle(Cell::new(row, 0)).1;
            if let Some(names) = row_names {
                canvas.before((left - GAP, y), NAME_SIZE, ink, &clipped(&names[row], LONGEST_NAME));
            } else if self.is_labelled() {
                canvas.label((left - SIZE - 1, y), SIZE, muted, &(row + 1).to_string());
            }
        }
        for column in 0..self.columns {
            let x = self.middle(Cell::new(0, column)).0;
            if let Some(names) = column_names {
                canvas.above(
                    (x, top - GAP),
                    NAME_SIZE,
                    ink,
                    &clipped(&names[column], LONGEST_NAME),
                );
            } else if self.is_labelled() {
                canvas.label((x, top - SIZE - 1), SIZE, muted, &(column + 1).to_string());
            }
        }
    }
}

/// One drawing: a board, or a heap of pieces.
pub struct Figure {
    /// `board` or `heap`.
    pub name: &'static str,
    /// Where its cells are.
    pub layout: FigureGrid,
    pub(super) canvas: Canvas,
}

impl Figure {
    /// The figure as an SVG element.
    pub fn to_svg(&self) -> String {
        canvas::document(self.layout.size, self.name, &self.canvas.markup)
    }
}
