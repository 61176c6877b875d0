//! One drawing, and where its cells lie.

use super::canvas::{self, Canvas, Colour, Outline, Paint, Point};
use crate::Cell;

/// A board with more cells is shown so small that numbers on it could not be read.
const MOST_CELLS_LABELLED: usize = 1600;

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

    /// Numbers the rows and columns, as the messages do.
    pub(super) fn draw_rulers(&self, canvas: &mut Canvas) {
        const SIZE: i64 = 13;
        if !self.is_labelled() {
            return;
        }
        let paint = Paint::fill(Colour::MUTED);
        for row in 0..self.rows {
            let at = (self.origin.0 - SIZE - 1, self.middle(Cell::new(row, 0)).1);
            canvas.label(at, SIZE, paint, &(row + 1).to_string());
        }
        for column in 0..self.columns {
            let at = (self.middle(Cell::new(0, column)).0, self.origin.1 - SIZE - 1);
            canvas.label(at, SIZE, paint, &(column + 1).to_string());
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

    pub(super) fn draw_fault(&mut self, cell: Cell) {
        const BADGE: i64 = 11;
        let (corner, pitch) = (self.layout.corner(cell), self.layout.pitch);
        self.canvas.rect(corner, pitch, 4, Paint::line(Colour::EVIDENCE, 4));
        let badge = (corner.0 + pitch.0 - BADGE / 2, corner.1 + BADGE / 2);
        self.canvas.circle(badge, BADGE, Paint::fill(Colour::EVIDENCE).outlined(Colour::PAPER, 2));
        let mut cross = Outline::default();
        cross.cross(badge, 4);
        self.canvas.path(&cross, Paint::line(Colour::PAPER, 3));
    }
}
