//! Pictures as SVG: figures of a board or a heap, and sheets of them with their answers.

mod boards;
mod canvas;
mod pieces;
mod sheet;

pub use sheet::Sheet;

use super::scene::Scene;
use super::{Picture, question_of};
use crate::puzzles::any::Solution;
use crate::{Case, Cell};
use canvas::{Canvas, Colour, Outline, Paint, Point, Theme};

/// Beyond these a file would be too large for any viewer.
const MOST_CELLS: usize = 1 << 22;
const MOST_PIECES: usize = 1 << 16;
/// A board with more cells is shown so small that numbers on it could not be read.
const MOST_CELLS_LABELLED: usize = 1600;

/// A whole SVG file that shows a case, with a solution if one is given.
pub fn svg_of(case: &Case, solution: Option<&Solution<'_>>) -> String {
    let picture = match solution {
        Some(solution) => Picture::solved(case, solution),
        None => Picture::blank(case),
    };
    let mut sheet = Sheet::default();
    sheet.add(&picture, &question_of(case), "");
    sheet.to_svg()
}

/// Where the cells of a board, or the pieces of a heap, lie in a figure.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Layout {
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

impl Layout {
    fn new(rows: usize, columns: usize, pitch: Point, before: i64, after: i64) -> Layout {
        let extent = |cells: usize, pitch: i64| before + cells as i64 * pitch + after;
        let size = (extent(columns, pitch.0), extent(rows, pitch.1));
        Layout { rows, columns, origin: (before, before), pitch, size }
    }

    fn corner(&self, cell: Cell) -> Point {
        let (column, row) = (cell.column as i64, cell.row as i64);
        (self.origin.0 + column * self.pitch.0, self.origin.1 + row * self.pitch.1)
    }

    fn middle(&self, cell: Cell) -> Point {
        let (x, y) = self.corner(cell);
        (x + self.pitch.0 / 2, y + self.pitch.1 / 2)
    }

    fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.columns, index % self.columns)
    }

    /// The width and height of all the cells.
    fn extent(&self) -> Point {
        (self.columns as i64 * self.pitch.0, self.rows as i64 * self.pitch.1)
    }

    fn is_labelled(&self) -> bool {
        self.rows.max(1) * self.columns.max(1) <= MOST_CELLS_LABELLED
    }

    /// The lines between the cells.
    fn rules(&self) -> Outline {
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
    fn draw_rulers(&self, canvas: &mut Canvas) {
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
    pub layout: Layout,
    canvas: Canvas,
}

impl Figure {
    /// The figure as an SVG element.
    pub fn to_svg(&self) -> String {
        canvas::document(self.layout.size, self.name, &self.canvas.markup)
    }

    fn draw_fault(&mut self, cell: Cell) {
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

impl Picture<'_> {
    /// Whether the board is small enough for SVG.
    pub fn fits_svg(&self) -> bool {
        let (rows, columns) = self.size();
        let most = if matches!(self.scene, Scene::Jigsaw(_)) { MOST_PIECES } else { MOST_CELLS };
        rows * columns <= most
    }

    /// The figures for a web page, which gives their colours as CSS variables.
    pub fn page_figures(&self) -> Vec<Figure> {
        self.figures(Theme::Page)
    }

    /// Their layouts depend on the case alone, so a worksheet and its key match.
    fn figures(&self, theme: Theme) -> Vec<Figure> {
        let mut figures = match &self.scene {
            _ if !self.fits_svg() => Vec::new(),
            Scene::Maze(scene) => vec![boards::maze(scene, theme)],
            Scene::Rooks(scene) => vec![boards::rooks(scene, theme)],
            Scene::Jigsaw(scene) => vec![pieces::heap(scene, theme), pieces::frame(scene, theme)],
        };
        if let Some((board, cell)) = figures.last_mut().zip(self.fault) {
            board.draw_fault(cell);
        }
        figures
    }
}
