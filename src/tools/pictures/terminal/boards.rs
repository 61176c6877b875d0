//! Small mazes and rooks boards, spaced out: a gap between any two cells holds an arrow or a line.

use std::collections::BTreeMap;

use super::canvas::{Canvas, Point, Stroke};
use super::pen::{Ink, digits};
use crate::tools::pictures::scene::{Line, MazeScene, RooksScene, Slant};
use crate::{Cell, Piece};

/// From one cell to the next, in lines and columns.
const PITCH: Point = (2, 4);

/// A framed canvas with numbered rows and columns.
struct BoardCanvas {
    canvas: Canvas,
    /// The middle of the first cell.
    origin: Point,
    cells: Vec<Cell>,
}

impl BoardCanvas {
    fn within(room: Point, rows: usize, columns: usize) -> Option<BoardCanvas> {
        let (top, left) = (1, digits(rows) + 1);
        let (bottom, right) = (top + PITCH.0 * rows.max(1), left + PITCH.1 * columns.max(1));
        let mut canvas = Canvas::within(room, (bottom + 1, right + 1))?;
        let frame = [(top, left), (top, right), (bottom, right), (bottom, left), (top, left)];
        canvas.line(&frame, Stroke::Square, Ink::Faint);
        let cells = (0..rows * columns).map(|i| Cell::new(i / columns, i % columns)).collect();
        let mut board = BoardCanvas { canvas, origin: (top + 1, left + 2), cells };
        for row in 0..rows {
            let y = board.middle(Cell::new(row, 0)).0;
            board.canvas.text((y, 0), &format!("{:1$}", row + 1, left - 1), Ink::Faint);
        }
        for column in 0..columns {
            let x = board.middle(Cell::new(0, column)).1;
            board.canvas.centred((0, x), &(column + 1).to_string(), Ink::Faint);
        }
        Some(board)
    }

    fn middle(&self, cell: Cell) -> Point {
        (self.origin.0 + PITCH.0 * cell.row, self.origin.1 + PITCH.1 * cell.column)
    }

    fn put(&mut self, cell: Cell, text: &str, ink: Ink) {
        self.canvas.centred(self.middle(cell), text, ink);
    }

    fn put_between(&mut self, from: Cell, to: Cell, text: &str, ink: Ink) {
        let (from, to) = (self.middle(from), self.middle(to));
        self.canvas.centred((from.0.midpoint(to.0), from.1.midpoint(to.1)), text, ink);
    }
}

pub(super) fn maze(scene: &MazeScene<'_>, room: Point) -> Option<Canvas> {
    let maze = scene.maze;
    let mut board = BoardCanvas::within(room, maze.rows(), maze.columns())?;
    let is_wall =
        |cell: Cell| cell.row < maze.rows() && cell.column < maze.columns() && !maze.is_floor(cell);
    for cell in std::mem::take(&mut board.cells) {
        if is_wall(cell) {
            board.put(cell, "███", Ink::Plain);
            let [right, below, across] = [(0, 1), (1, 0), (1, 1)]
                .map(|(down, right)| Cell::new(cell.row + down, cell.column + right));
            let gaps = [
                (right, "█", is_wall(right)),
                (below, "███", is_wall(below)),
                (across, "█", [right, below, across].into_iter().all(is_wall)),
            ];
            for (other, fill, _) in gaps.into_iter().filter(|gap| gap.2) {
                board.put_between(cell, other, fill, Ink::Plain);
            }
        } else if !scene.path.contains(&cell) {
            board.put(cell, "·", Ink::Faint);
        }
    }
    scene.shaded.iter().for_each(|&cell| board.put(cell, "░░░", Ink::Evidence));
    scene.marked.iter().for_each(|&cell| board.put(cell, "●", Ink::Evidence));
    let ink = if scene.path_is_evidence { Ink::Evidence } else { Ink::Solution };
    for pair in scene.path.windows(2) {
        let ends = [board.middle(pair[0]), board.middle(pair[1])];
        board.canvas.line(&ends, Stroke::Round, ink);
        board.put_between(pair[0], pair[1], ["↑", "→", "↓", "←"][heading(pair[0], pair[1])], ink);
    }
    board.put(maze.start, "S", Ink::Landmark);
    board.put(maze.door, "D", Ink::Landmark);
    Some(board.canvas)
}

/// Up, right, down or left, as 0 to 3.
#[inline]
pub(super) fn heading(from: Cell, to: Cell) -> usize {
    let is_horizontal = from.row == to.row;
    let is_onward = to > from;
    2 * usize::from(is_horizontal != is_onward) + usize::from(is_horizontal)
}

pub(super) fn rooks(scene: &RooksScene<'_>, room: Point) -> Option<Canvas> {
    let rooks = scene.rooks;
    let mut board = BoardCanvas::within(room, rooks.rows(), rooks.columns())?;
    let cells = std::mem::take(&mut board.cells);
    draw_lines(&mut board, &scene.lines);
    let covered: Vec<Cell> = scene.lines.iter().flat_map(|line| line.cells()).collect();
    for cell in cells {
        if rooks.is_usable(cell) {
            board.put(cell, "□", Ink::Plain);
        } else if !covered.contains(&cell) {
            board.put(cell, "·", Ink::Faint);
        }
    }
    let (added, placed) =
        if rooks.piece == Piece::Queen { ("[♛]", "(♕)") } else { ("[♜]", "(♖)") };
    scene.added_pieces().for_each(|cell| board.put(cell, added, Ink::Solution));
    rooks.placed.iter().for_each(|&cell| board.put(cell, placed, Ink::Plain));
    Some(board.canvas)
}

fn draw_lines(board: &mut BoardCanvas, lines: &[Line]) {
    // Diagonals are characters, so where two cross, one must not simply cover the other.
    let mut diagonals = BTreeMap::new();
    for &line in lines {
        let ((top, start), (bottom, end)) = (board.middle(line.first), board.middle(line.last()));
        let glyph = ["═", "║", "╲", "╱"][line.slant as usize];
        match line.slant {
            _ if line.steps == 0 => board.put(line.first, &glyph.repeat(3), Ink::Evidence),
            Slant::Horizontal => {
                let ends = [(top, start - 1), (bottom, end + 1)];
                board.canvas.line(&ends, Stroke::Double, Ink::Evidence);
            }
            Slant::Vertical => {
                board.canvas.line(&[(top, start), (bottom, end)], Stroke::Double, Ink::Evidence);
            }
            Slant::Falling | Slant::Rising => {
                let sideways = line.slant.step().1 * (PITCH.1 / PITCH.0) as isize;
                for (down, y) in (0..).zip(top..=bottom) {
                    let at = (y, start.wrapping_add_signed(down * sideways));
                    diagonals.entry(at).and_modify(|drawn| *drawn = "╳").or_insert(glyph);
                }
            }
        }
    }
    diagonals.into_iter().for_each(|(at, glyph)| board.canvas.text(at, glyph, Ink::Evidence));
}
