//! A rooks board whose rows or columns have names, as a table.

use std::io;

use super::dense;
use super::pen::{Ink, Pen, digits};
use super::table::{Align, Table};
use crate::tools::pictures::scene::RooksScene;

/// Writes the board if it fits in so many lines and columns, and says whether it did.
pub(super) fn write(
    scene: &RooksScene<'_>,
    (height, width): (usize, usize),
    pen: &mut Pen<'_>,
) -> io::Result<bool> {
    let rooks = scene.rooks;
    if rooks.rows() >= height {
        return Ok(false);
    }
    let (size, names) =
        ((rooks.rows(), rooks.columns()), [rooks.row_names(), rooks.column_names()]);
    let table = |pitch| Table::new(size, names, pitch, width);
    let tables = [table(3).with_named_heads(), Some(table(digits(size.1) + 1)), Some(table(2))];
    let Some(table) = tables.into_iter().flatten().find(Table::fits) else { return Ok(false) };
    let tiles = dense::rooks(scene);
    table.write(pen, Align::Middle, &|cell| match tiles.get(cell) {
        (dense::ROW_LINE, _) => ("═".repeat(table.pitch), Ink::Evidence),
        (glyph, ink) => (glyph.trim_end().to_owned(), ink),
    })?;
    Ok(true)
}
