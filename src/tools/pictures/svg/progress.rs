//! The marks of a search or an attempt, drawn over its board.

use super::canvas::{Colour, Outline, Paint, Point};
use super::{Figure, FigureGrid};
use crate::Cell;
use crate::tools::pictures::{Progress, Region};

pub(super) fn draw(figure: &mut Figure, progress: &Progress) {
    const INSET: i64 = 8;
    let Figure { layout, canvas, .. } = figure;
    let bounds = |region: Option<Region>| bounds(layout, region?);
    let strike = |((x, y), (width, height)): (Point, Point)| {
        let mut line = Outline::default();
        line.line([(x + INSET, y + height / 2), (x + width - INSET, y + height / 2)]);
        line
    };
    for row in progress.empty_rows.iter().filter_map(|&row| bounds(Some(Region::Row(row)))) {
        canvas.rect(row.0, row.1, 0, Paint::fill(Colour::PAPER).veiling());
        canvas.path(&strike(row), Paint::line(Colour::MUTED, 4));
    }
    if let Some((corner, size)) = bounds(progress.current_row.map(Region::Row)) {
        canvas.rect(corner, size, 4, Paint::line(Colour::PATH, 5));
    }
    if let Some(((x, y), (width, height))) = bounds(progress.taken_back) {
        let (corner, size) = ((x + INSET, y + INSET), (width - 2 * INSET, height - 2 * INSET));
        canvas.rect(corner, size, 8, Paint::line(Colour::PATH, 3).dashed());
    }
    if let Some((corner, size)) = bounds(progress.fault) {
        const BADGE: i64 = 11;
        canvas.rect(corner, size, 4, Paint::line(Colour::EVIDENCE, 4));
        let badge = (corner.0 + size.0 - BADGE / 2, corner.1 + BADGE / 2);
        canvas.circle(badge, BADGE, Paint::fill(Colour::EVIDENCE).outlined(Colour::PAPER, 2));
        let mut cross = Outline::default();
        cross.cross(badge, 4);
        canvas.path(&cross, Paint::line(Colour::PAPER, 3));
    }
}

/// The corner and the size of a region, if it is on the board.
fn bounds(layout: &FigureGrid, region: Region) -> Option<(Point, Point)> {
    let (first, width) = match region {
        Region::Cell(cell) => (cell, layout.pitch.0),
        Region::Row(row) => (Cell::new(row, 0), layout.extent().0),
    };
    (first.row < layout.rows && first.column < layout.columns)
        .then(|| (layout.corner(first), (width, layout.pitch.1)))
}
