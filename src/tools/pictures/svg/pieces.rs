//! Figures of a jigsaw: the heap, and the frame with whatever lies in it. Both have one scale, so
//! pieces cut from a worksheet fit its frame.

use super::canvas::{Canvas, Colour, Outline, Paint, Point, Theme};
use super::{Figure, FigureGrid};
use crate::Jigsaw;
use crate::puzzles::jigsaw::{Edge, Shape, Side};
use crate::tools::pictures::scene::{JigsawScene, Laid, Marks};

/// Pieces are 3 wide and 4 high, and square if they may be turned.
const UPRIGHT: Point = (60, 80);
const SQUARE: Point = (68, 68);
/// The room for a jut.
const MARGIN: i64 = 18;
const RULER: i64 = 24;

/// A jut as four cubic curves, along its side from the middle and outward. It is its own mirror
/// image, so the cavity of the neighbour is the same line.
const JUT_START: Point = (-10, 0);
const JUT: [[Point; 3]; 4] = [
    [(-4, 0), (-3, 2), (-5, 5)],
    [(-9, 10), (-6, 14), (0, 14)],
    [(6, 14), (9, 10), (5, 5)],
    [(3, 2), (4, 0), (10, 0)],
];

fn piece_size(jigsaw: &Jigsaw) -> Point {
    if jigsaw.turning { SQUARE } else { UPRIGHT }
}

pub(super) fn heap(scene: &JigsawScene<'_>, theme: Theme) -> Figure {
    let (jigsaw, size) = (scene.jigsaw, piece_size(scene.jigsaw));
    // As many columns as the frame has, unless the heap would then be far from square.
    let square = (jigsaw.pieces.len() - 1).isqrt() + 1;
    let columns = jigsaw.columns.clamp(square, 2 * square);
    let pitch = (size.0 + 2 * MARGIN, size.1 + 2 * MARGIN);
    let layout = FigureGrid::new(jigsaw.pieces.len().div_ceil(columns), columns, pitch, 4, 4);
    let mut is_taken = vec![false; jigsaw.pieces.len()];
    for laid in scene.places.iter().flatten().filter(|_| scene.in_progress) {
        is_taken[laid.piece as usize] = true;
    }
    let mut canvas = Canvas::new(theme);
    for (piece, &shape) in jigsaw.pieces.iter().enumerate() {
        let turns = scene.held.filter(|held| held.0 == piece).map_or(0, |held| held.1 % 4);
        let (middle, shape) = (layout.middle(layout.cell(piece)), shape.turned(turns));
        let outline = PieceOutline { middle, size, shape };
        if is_taken[piece] {
            canvas.path(&outline.whole(), Paint::line(Colour::RULE, 2).dashed());
            canvas.label(outline.middle, 15, Paint::fill(Colour::MUTED), &(piece + 1).to_string());
        } else {
            outline.draw(&mut canvas, scene, piece, turns);
            outline.draw_marks(&mut canvas, scene.marks_of(piece));
        }
    }
    Figure { name: "heap", layout, canvas }
}

pub(super) fn frame(scene: &JigsawScene<'_>, theme: Theme) -> Figure {
    let size = piece_size(scene.jigsaw);
    let layout = FigureGrid::new(scene.jigsaw.rows, scene.jigsaw.columns, size, RULER, MARGIN);
    let mut canvas = Canvas::new(theme);
    layout.draw_rulers(&mut canvas, [None; 2]);
    canvas.rect(layout.origin, layout.extent(), 0, Paint::fill(Colour::HOLE));
    canvas.path(&layout.rules(), Paint::line(Colour::RULE, 2).dashed());
    canvas.rect(layout.origin, layout.extent(), 0, Paint::line(Colour::WALL, 3));
    let pieces = scene.places.iter().enumerate().filter_map(|(place, &laid)| {
        let Laid { piece, shape, turns } = laid?;
        let middle = layout.middle(layout.cell(place));
        Some((PieceOutline { middle, size, shape }, piece as usize, turns))
    });
    for (outline, piece, turns) in pieces.clone() {
        outline.draw(&mut canvas, scene, piece, turns);
    }
    for (outline, piece, _) in pieces {
        outline.draw_marks(&mut canvas, scene.marks_of(piece));
    }
    Figure { name: "board", layout, canvas }
}

struct PieceOutline {
    middle: Point,
    size: Point,
    shape: Shape,
}

impl PieceOutline {
    fn draw(&self, canvas: &mut Canvas, scene: &JigsawScene<'_>, piece: usize, turns: u8) {
        // Where some pieces are marked, a colour for each piece would distract from the marks.
        let colour = match scene.marks_of(piece).is_empty() {
            _ if scene.marks.is_empty() => Colour::PIECES[piece % Colour::PIECES.len()],
            true => Colour::FLOOR,
            false => Colour::SQUARE,
        };
        canvas.path(&self.whole(), Paint::fill(colour).outlined(Colour::INK, 2));
        let ((x, y), number) = (self.middle, (piece + 1).to_string());
        let (size, ink) = ((54 / number.len() as i64).min(19) - 1, Paint::fill(Colour::INK));
        if turns == 0 {
            canvas.label((x, y), size, ink.bold(), &number);
        } else {
            canvas.label((x, y - 6), size, ink.bold(), &number);
            canvas.label((x, y + 10), 11, ink, &format!("{}°", 90 * u32::from(turns)));
        }
    }

    fn draw_marks(&self, canvas: &mut Canvas, marks: Marks) {
        let mut marked = Outline::default();
        for side in Side::ALL.into_iter().filter(|&side| marks.has(side)) {
            marked.command('M', [self.first_corner(side)]);
            self.trace(&mut marked, side);
        }
        canvas.path(&marked, Paint::line(Colour::EVIDENCE, 5));
    }

    fn whole(&self) -> Outline {
        let mut outline = Outline::default();
        outline.command('M', [self.first_corner(Side::Top)]);
        Side::ALL.into_iter().for_each(|side| self.trace(&mut outline, side));
        outline.close();
        outline
    }

    /// Where a side starts, going clockwise.
    fn first_corner(&self, side: Side) -> Point {
        let (right, down) = [(-1, -1), (1, -1), (1, 1), (-1, 1)][side as usize];
        (self.middle.0 + right * self.size.0 / 2, self.middle.1 + down * self.size.1 / 2)
    }

    /// Continues `outline` clockwise along a side.
    fn trace(&self, outline: &mut Outline, side: Side) {
        let from = self.first_corner(side);
        let to = self.first_corner(Side::ALL[(side as usize + 1) % 4]);
        let edge = self.shape.edge(side);
        if edge != Edge::Flat {
            let (x, y) = (from.0.midpoint(to.0), from.1.midpoint(to.1));
            let (dx, dy) = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
            let sign = if edge == Edge::Jut { 1 } else { -1 };
            let place = |(along, out): Point| {
                (x + along * dx + sign * out * dy, y + along * dy - sign * out * dx)
            };
            outline.command('L', [place(JUT_START)]);
            outline.command('C', JUT.into_iter().flatten().map(place));
        }
        outline.command('L', [to]);
    }
}
