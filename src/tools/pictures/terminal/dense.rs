//! Large boards, written a row at a time at two columns a cell.

use std::collections::BTreeMap;
use std::io;

use super::boards::heading;
use super::pen::{Ink, Pen, digits};
use crate::puzzles::jigsaw::{Edge, Side};
use crate::tools::pictures::Picture;
use crate::tools::pictures::scene::{JigsawScene, Laid, MazeScene, RooksScene, Scene};
use crate::{Cell, Piece};

/// Every so many columns have their number above them.
const RULER_STEP: usize = 10;
/// A heap is a table with this many shapes to a line, each as wide as this and its amount.
const SHAPES_A_LINE: usize = 3;
const SHAPE_WIDTH: usize = 18;
/// An unusable cell in a marked row.
pub(super) const ROW_LINE: &str = "══";

/// The lines and columns that [`write`] takes. The table of a heap is never long.
pub(super) fn extent(picture: &Picture<'_>) -> (usize, usize) {
    let (rows, columns) = picture.size();
    match &picture.scene {
        Scene::Jigsaw(scene) if scene.places.is_empty() => {
            (1, SHAPES_A_LINE * (digits(rows * columns) + SHAPE_WIDTH))
        }
        Scene::Jigsaw(scene) => (2 * rows, columns * (label_width(scene) + 1)),
        _ => (rows + 1, digits(rows) + 1 + 2 * columns),
    }
}

pub(super) fn write(picture: &Picture<'_>, pen: &mut Pen<'_>) -> io::Result<()> {
    match &picture.scene {
        Scene::Maze(scene) => maze(scene).write(pen),
        Scene::Rooks(scene) => rooks(scene).write(pen),
        Scene::Jigsaw(scene) if scene.places.is_empty() => heap(scene, pen),
        Scene::Jigsaw(scene) => assembly(scene, pen),
    }
}

/// A byte for each cell, which stands for its text and ink.
pub(super) struct Tiles {
    rows: usize,
    columns: usize,
    codes: Vec<u8>,
    glyphs: Vec<(&'static str, Ink)>,
}

impl Tiles {
    fn new(rows: usize, columns: usize, text: &'static str, ink: Ink) -> Tiles {
        Tiles { rows, columns, codes: vec![0; rows * columns], glyphs: vec![(text, ink)] }
    }

    fn code(&mut self, text: &'static str, ink: Ink) -> u8 {
        self.glyphs.push((text, ink));
        (self.glyphs.len() - 1) as u8
    }

    fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, text: &'static str, ink: Ink) {
        let code = self.code(text, ink);
        cells.into_iter().for_each(|cell| self.codes[cell.row * self.columns + cell.column] = code);
    }

    pub(super) fn get(&self, cell: Cell) -> (&'static str, Ink) {
        self.glyphs[usize::from(self.codes[cell.row * self.columns + cell.column])]
    }

    fn write(&self, pen: &mut Pen<'_>) -> io::Result<()> {
        let gutter = digits(self.rows);
        pen.put(&" ".repeat(gutter + 1), Ink::Faint);
        for column in (0..self.columns).step_by(RULER_STEP) {
            pen.put(&format!("{:<1$}", column + 1, 2 * RULER_STEP), Ink::Faint);
        }
        pen.end_line()?;
        for row in 0..self.rows {
            pen.put(&format!("{:gutter$} ", row + 1), Ink::Faint);
            for &code in &self.codes[row * self.columns..][..self.columns] {
                let (text, ink) = self.glyphs[usize::from(code)];
                pen.put(text, ink);
            }
            pen.end_line()?;
        }
        Ok(())
    }
}

fn ones(grid: &crate::base::grid::BitGrid) -> impl Iterator<Item = Cell> {
    (0..grid.rows()).flat_map(|row| grid.ones_in_row(row).map(move |column| Cell::new(row, column)))
}

fn maze(scene: &MazeScene<'_>) -> Tiles {
    let maze = scene.maze;
    let mut tiles = Tiles::new(maze.rows(), maze.columns(), "██", Ink::Plain);
    tiles.paint(ones(&maze.floor), "· ", Ink::Faint);
    tiles.paint(scene.shaded.iter().copied(), "░░", Ink::Evidence);
    tiles.paint(scene.marked.iter().copied(), "● ", Ink::Evidence);
    let ink = if scene.path_is_evidence { Ink::Evidence } else { Ink::Solution };
    let arrows = ["↑ ", "→ ", "↓ ", "← "].map(|arrow| tiles.code(arrow, ink));
    for pair in scene.path.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        tiles.codes[from.row * tiles.columns + from.column] = arrows[heading(from, to)];
    }
    for (cell, plain, shaded) in [(maze.start, "S ", "S░"), (maze.door, "D ", "D░")] {
        tiles.paint(
            [cell],
            if scene.shaded.contains(&cell) { shaded } else { plain },
            Ink::Landmark,
        );
    }
    tiles
}

pub(super) fn rooks(scene: &RooksScene<'_>) -> Tiles {
    let rooks = scene.rooks;
    let mut tiles = Tiles::new(rooks.rows(), rooks.columns(), "· ", Ink::Faint);
    tiles.paint(ones(&rooks.usable), "□ ", Ink::Plain);
    let codes = [ROW_LINE, "║ ", "╲ ", "╱ "].map(|text| tiles.code(text, Ink::Evidence));
    for line in &scene.lines {
        for cell in line.cells() {
            tiles.codes[cell.row * tiles.columns + cell.column] = codes[line.slant as usize];
        }
    }
    let covered = scene.lines.iter().flat_map(|line| line.cells());
    tiles.paint(covered.filter(|&cell| rooks.is_usable(cell)), "■ ", Ink::Evidence);
    let (added, placed) =
        if rooks.piece == Piece::Queen { ("♛ ", "♕ ") } else { ("♜ ", "♖ ") };
    tiles.paint(scene.added_pieces(), added, Ink::Solution);
    tiles.paint(rooks.placed.iter().copied(), placed, Ink::Plain);
    tiles
}

/// A number, then `/` and its turns if pieces turn, then room for `*` if any is marked.
fn label_width(scene: &JigsawScene<'_>) -> usize {
    digits(scene.places.len())
        + 2 * usize::from(scene.jigsaw.turning)
        + usize::from(!scene.marks.is_empty())
}

/// Piece numbers, with `<`, `>`, `^` and `v` between them for the way that each jut points.
fn assembly(scene: &JigsawScene<'_>, pen: &mut Pen<'_>) -> io::Result<()> {
    let (columns, width) = (scene.jigsaw.columns, label_width(scene));
    let joint = |laid: &Option<Laid>, side, [jut, cavity]: [u8; 2]| {
        [b' ', jut, cavity][laid.map_or(Edge::Flat, |laid| laid.shape.edge(side)) as usize]
    };
    for (row, places) in (1..).zip(scene.places.chunks(columns)) {
        pen.line.resize(columns * (width + 1), b' ');
        for (field, laid) in pen.line.chunks_exact_mut(width + 1).zip(places) {
            field[width] = joint(laid, Side::Right, *b"><");
            if let Some(laid) = laid {
                write_label(&mut field[..width], laid, scene);
            }
        }
        pen.end_line()?;
        if row < scene.jigsaw.rows {
            pen.line.resize(columns * (width + 1), b' ');
            for (field, laid) in pen.line.chunks_exact_mut(width + 1).zip(places) {
                field[width / 2] = joint(laid, Side::Bottom, *b"v^");
            }
            pen.end_line()?;
        }
    }
    Ok(())
}

#[inline]
fn write_label(field: &mut [u8], laid: &Laid, scene: &JigsawScene<'_>) {
    let mut end = field.len();
    let mut prepend = |text: &[u8]| {
        end -= text.len();
        field[end..][..text.len()].copy_from_slice(text);
    };
    if scene.jigsaw.turning {
        prepend(&[b'/', b'0' + laid.turns]);
    }
    prepend(itoa::Buffer::new().format(laid.piece + 1).as_bytes());
    if !scene.marks_of(laid.piece as usize).is_empty() {
        prepend(b"*");
    }
}

/// How many pieces there are of each shape, with marked sides in brackets.
fn heap(scene: &JigsawScene<'_>, pen: &mut Pen<'_>) -> io::Result<()> {
    let mut amounts = BTreeMap::new();
    for (piece, &shape) in scene.jigsaw.pieces.iter().enumerate() {
        *amounts.entry((shape, scene.marks_of(piece))).or_insert(0_usize) += 1;
    }
    let width = digits(amounts.values().copied().max().unwrap_or(0));
    for (written, (&(shape, marks), amount)) in (1..).zip(&amounts) {
        pen.put(&format!("{amount:width$} x "), Ink::Faint);
        for side in Side::ALL {
            let letter = shape.edge(side).letter();
            match marks.has(side) {
                true => pen.put(&format!("[{letter}]"), Ink::Evidence),
                false => pen.put(&format!(" {letter} "), Ink::Plain),
            }
        }
        pen.put("   ", Ink::Plain);
        if written % SHAPES_A_LINE == 0 || written == amounts.len() {
            pen.end_line()?;
        }
    }
    Ok(())
}
