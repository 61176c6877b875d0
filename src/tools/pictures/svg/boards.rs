//! Figures of a maze and of a rooks board.

use super::canvas::{Canvas, Colour, Outline, Paint, Point, Theme};
use super::{Figure, FigureGrid};
use crate::tools::pictures::scene::{MazeScene, RooksScene};
use crate::{Cell, Piece};

const CELL: i64 = 56;
const RULER: i64 = 24;
const MARGIN: i64 = 8;
/// A path on a board with more cells is a plain line, without step numbers.
const MOST_CELLS_NUMBERED: usize = 400;
/// About how many arrows such a line carries.
const ARROWS_ON_A_LINE: usize = 400;

/// The right half of each piece from top to bottom, about the middle of its cell.
const ROOK: &[Point] = &[
    (3, -19),
    (3, -14),
    (7, -14),
    (7, -19),
    (13, -19),
    (13, -9),
    (8, -5),
    (9, 9),
    (13, 12),
    (13, 14),
    (16, 14),
    (16, 19),
];
const QUEEN: &[Point] =
    &[(0, -21), (4, -3), (10, -17), (10, -1), (19, -11), (11, 10), (13, 14), (15, 14), (15, 19)];

/// An empty board, with the names or numbers of its rows and columns.
pub(super) fn board(
    (rows, columns): (usize, usize),
    names: [Option<&[String]>; 2],
    ground: Colour,
    theme: Theme,
) -> Figure {
    let layout = FigureGrid::new(rows, columns, (CELL, CELL), RULER, MARGIN).with_room_for(names);
    let mut canvas = Canvas::new(theme);
    canvas.rect(layout.origin, layout.extent(), 0, Paint::fill(ground));
    layout.draw_rulers(&mut canvas, names);
    Figure { name: "board", layout, canvas }
}

/// Draws the chosen cells as one shape for each row, with neighbours merged.
pub(super) fn fill(figure: &mut Figure, paint: Paint, is_chosen: impl Fn(Cell) -> bool) {
    let Figure { layout, canvas, .. } = figure;
    for row in 0..layout.rows {
        let (mut runs, mut start) = (Outline::default(), 0);
        for column in 0..=layout.columns {
            if column == layout.columns || !is_chosen(Cell::new(row, column)) {
                if column > start {
                    let width = (column - start) as i64 * CELL;
                    runs.rect(layout.corner(Cell::new(row, start)), (width, CELL));
                }
                start = column + 1;
            }
        }
        canvas.path(&runs, paint);
    }
}

pub(super) fn maze(scene: &MazeScene<'_>, theme: Theme) -> Figure {
    let maze = scene.maze;
    let mut figure = board((maze.rows(), maze.columns()), [None; 2], Colour::FLOOR, theme);
    let layout = figure.layout;
    let mut shaded = scene.shaded.clone();
    shaded.sort_unstable();
    fill(&mut figure, Paint::fill(Colour::SHADE), |cell| shaded.binary_search(&cell).is_ok());
    figure.canvas.path(&layout.rules(), Paint::line(Colour::RULE, 1));
    let wall = Paint::fill(Colour::WALL).outlined(Colour::WALL, 1);
    fill(&mut figure, wall, |cell| !maze.is_floor(cell));

    let canvas = &mut figure.canvas;
    canvas.rect(layout.origin, layout.extent(), 0, Paint::line(Colour::WALL, 3));
    for &cell in &scene.marked {
        canvas.circle(layout.middle(cell), 9, Paint::fill(Colour::EVIDENCE));
    }
    let colour = if scene.path_is_evidence { Colour::EVIDENCE } else { Colour::PATH };
    draw_path(canvas, &layout, &scene.path, colour);

    // On a large board the two ends grow, or they could not be found.
    let radius = 17.max(layout.rows.max(layout.columns) as i64 / 2).min(CELL / 2 + MARGIN);
    let (start, door) = (layout.middle(maze.start), layout.middle(maze.door));
    canvas.circle(start, radius + 1, Paint::fill(Colour::START));
    let square = (door.0 - radius, door.1 - radius);
    canvas.rect(square, (2 * radius, 2 * radius), 6, Paint::fill(Colour::DOOR));
    for (at, letter) in [(start, "S"), (door, "D")] {
        canvas.label(at, radius + 4, Paint::fill(Colour::PAPER).bold(), letter);
    }
    figure
}

fn draw_path(canvas: &mut Canvas, layout: &FigureGrid, path: &[Cell], colour: Colour) {
    /// A longer attribute is more than some XML parsers take.
    const STEPS_A_SHAPE: usize = 10_000;
    let is_numbered = layout.rows * layout.columns <= MOST_CELLS_NUMBERED;
    let points: Vec<Point> = path.iter().map(|&cell| layout.middle(cell)).collect();
    for first in (0..points.len().saturating_sub(1)).step_by(STEPS_A_SHAPE) {
        let mut line = Outline::default();
        line.line(points[first..].iter().take(STEPS_A_SHAPE + 1).copied());
        canvas.path(&line, Paint::line(colour, if is_numbered { 4 } else { 16 }));
    }
    let (size, spacing) =
        if is_numbered { (6, 1) } else { (22, 3 + points.len() / ARROWS_ON_A_LINE) };
    let mut arrows = Outline::default();
    for pair in points.windows(2).step_by(spacing) {
        let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
        let (x, y) = (x0.midpoint(x1), y0.midpoint(y1));
        let (dx, dy) = ((x1 - x0).signum() * size, (y1 - y0).signum() * size);
        arrows.polygon([(x + dx, y + dy), (x - dx - dy, y - dy + dx), (x - dx + dy, y - dy - dx)]);
    }
    canvas.path(&arrows, Paint::fill(colour).outlined(colour, 2));
    if is_numbered {
        for (step, &at) in points.iter().enumerate().skip(1) {
            canvas.circle(at, 14, Paint::fill(Colour::PAPER).outlined(colour, 3));
            let size = if step < 100 { 15 } else { 12 };
            canvas.label(at, size, Paint::fill(colour).bold(), &step.to_string());
        }
    }
}

pub(super) fn rooks(scene: &RooksScene<'_>, theme: Theme) -> Figure {
    let rooks = scene.rooks;
    let names = [rooks.row_names(), rooks.column_names()];
    let mut figure = board((rooks.rows(), rooks.columns()), names, Colour::HOLE, theme);
    let layout = figure.layout;
    let cells = (0..layout.rows * layout.columns).map(|index| layout.cell(index));
    if layout.is_labelled() {
        figure.canvas.path(&layout.rules(), Paint::line(Colour::RULE, 1));
        let (mut squares, mut crosses) = (Outline::default(), Outline::default());
        for cell in cells {
            match rooks.is_usable(cell) {
                true => squares.rect(layout.corner(cell), layout.pitch),
                false => crosses.cross(layout.middle(cell), 5),
            }
        }
        figure.canvas.path(&crosses, Paint::line(Colour::RULE, 2));
        figure.canvas.path(&squares, Paint::fill(Colour::SQUARE).outlined(Colour::WALL, 2));
    } else {
        fill(&mut figure, Paint::fill(Colour::SHADE), |cell| rooks.is_usable(cell));
    }

    let canvas = &mut figure.canvas;
    canvas.rect(layout.origin, layout.extent(), 0, Paint::line(Colour::WALL, 3));
    for line in &scene.lines {
        const OVERHANG: i64 = 16;
        let [(x0, y0), (x1, y1)] = [line.first, line.last()].map(|cell| layout.middle(cell));
        let (down, right) = line.slant.step();
        let (dx, dy) = (right as i64 * OVERHANG, down as i64 * OVERHANG);
        let mut stroke = Outline::default();
        stroke.line([(x0 - dx, y0 - dy), (x1 + dx, y1 + dy)]);
        canvas.path(&stroke, Paint::line(Colour::EVIDENCE, 11).translucent());
    }
    let half = if rooks.piece == Piece::Queen { QUEEN } else { ROOK };
    let added = scene.added_pieces().map(|cell| (cell, Colour::PATH));
    for (cell, colour) in added.chain(rooks.placed.iter().map(|&cell| (cell, Colour::WALL))) {
        let (x, y) = layout.middle(cell);
        let right = half.iter().map(|&(dx, dy)| (x + dx, y + dy));
        let left = half.iter().rev().map(|&(dx, dy)| (x - dx, y + dy));
        let mut piece = Outline::default();
        piece.polygon(right.chain(left));
        canvas.path(&piece, Paint::fill(colour).outlined(colour, 2));
    }
    figure
}
