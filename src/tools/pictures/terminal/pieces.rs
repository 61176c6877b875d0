//! Small jigsaws: each piece is an outline with its juts and cavities.

use super::canvas::{Canvas, Point, Stroke};
use super::pen::Ink;
use crate::puzzles::jigsaw::{Edge, Shape, Side};
use crate::tools::pictures::scene::{JigsawScene, Laid, Marks};

/// From corner to corner, in lines and columns.
const PIECE: Point = (4, 10);
/// In a heap, the room for a jut on either side of a piece.
const MARGIN: Point = (1, 1);
const HEAP_PITCH: Point = (PIECE.0 + 2 * MARGIN.0 + 1, PIECE.1 + 2 * MARGIN.1 + 2);

pub(super) fn assembly(scene: &JigsawScene<'_>, room: Point) -> Option<Canvas> {
    let (rows, columns) = (scene.jigsaw.rows, scene.jigsaw.columns);
    let size = (rows * PIECE.0 + 2 * MARGIN.0 + 1, columns * PIECE.1 + 2 * MARGIN.1 + 1);
    let mut canvas = Canvas::within(room, size)?;
    for (place, laid) in scene.places.iter().enumerate() {
        let Some(Laid { piece, shape, turns }) = *laid else { continue };
        let corner = (MARGIN.0 + place / columns * PIECE.0, MARGIN.1 + place % columns * PIECE.1);
        let label = match scene.jigsaw.turning {
            true => format!("{}/{turns}", piece + 1),
            false => (piece + 1).to_string(),
        };
        outline(&mut canvas, corner, shape, scene.marks_of(piece as usize), &label);
    }
    Some(canvas)
}

pub(super) fn heap(scene: &JigsawScene<'_>, room: Point) -> Option<Canvas> {
    let pieces = &scene.jigsaw.pieces;
    let columns = (room.1 / HEAP_PITCH.1).clamp(1, pieces.len());
    let rows = pieces.len().div_ceil(columns);
    let columns = pieces.len().div_ceil(rows);
    let mut canvas = Canvas::within(room, (rows * HEAP_PITCH.0, columns * HEAP_PITCH.1))?;
    for (piece, &shape) in pieces.iter().enumerate() {
        let corner =
            (MARGIN.0 + piece / columns * HEAP_PITCH.0, MARGIN.1 + piece % columns * HEAP_PITCH.1);
        outline(&mut canvas, corner, shape, scene.marks_of(piece), &(piece + 1).to_string());
    }
    Some(canvas)
}

fn outline(canvas: &mut Canvas, (top, left): Point, shape: Shape, marks: Marks, label: &str) {
    let (bottom, right) = (top + PIECE.0, left + PIECE.1);
    let (y, x) = (top.midpoint(bottom), left.midpoint(right));
    for side in Side::ALL {
        let (base, outward) = match side {
            Side::Top => (top, -1),
            Side::Right => (right, 1),
            Side::Bottom => (bottom, 1),
            Side::Left => (left, -1),
        };
        let tip = match shape.edge(side) {
            Edge::Flat => base,
            Edge::Jut => base.wrapping_add_signed(outward),
            Edge::Cavity => base.wrapping_add_signed(-outward),
        };
        let profile = |start: usize, middle: usize, half: usize, end: usize| {
            let (before, after) = (middle - half, middle + half);
            [(start, base), (before, base), (before, tip), (after, tip), (after, base), (end, base)]
        };
        let points = match side {
            Side::Top | Side::Bottom => profile(left, x, 2, right).map(|(x, y)| (y, x)),
            Side::Left | Side::Right => profile(top, y, 1, bottom),
        };
        match marks.has(side) {
            true => canvas.line(&points, Stroke::Double, Ink::Evidence),
            false => canvas.line(&points, Stroke::Round, Ink::Plain),
        }
    }
    canvas.centred((y, x), label, if marks.is_empty() { Ink::Solution } else { Ink::Evidence });
}
