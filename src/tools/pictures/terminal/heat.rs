//! Odds in the most detail that there is room for: percentages, a digit a cell, or their range.

use std::io;

use super::pen::{Ink, Pen};
use super::table::{Align, Table};
use crate::tools::pictures::Picture;
use crate::tools::pictures::heat::{Heat, Tone, precise_percent};
use crate::tools::pictures::scene::Scene;

/// The widths of " >99.9" and " >99".
const TENTHS_PITCH: usize = 6;
const WHOLE_PITCH: usize = 4;
/// Nobody reads more percentages than these in a file, and on a screen in several blocks.
const MOST_CELLS_IN_A_FILE: usize = 10_000;
const MOST_CELLS_IN_BLOCKS: usize = 2500;

/// `room` is the lines and columns at hand, or `None` in a file or pipe.
pub(super) fn write(
    picture: &Picture<'_>,
    heat: &Heat<'_>,
    room: Option<(usize, usize)>,
    pen: &mut Pen<'_>,
) -> io::Result<()> {
    let ((rows, columns), is_maze) = (picture.size(), matches!(picture.scene, Scene::Maze(_)));
    let (height, width) = room.unwrap_or((usize::MAX, usize::MAX));
    let table = |pitch| Table::new((rows, columns), picture.names(), pitch, width);

    let tenths = table(TENTHS_PITCH).with_named_heads().unwrap_or_else(|| table(TENTHS_PITCH));
    let is_readable = rows < height && rows * columns <= MOST_CELLS_IN_A_FILE;
    // A maze that is cut into blocks cannot be followed.
    let may_be_cut = !is_maze && rows * columns <= MOST_CELLS_IN_BLOCKS;
    let percentages = if is_readable && tenths.fits() || may_be_cut {
        Some((tenths, 1))
    } else {
        Some((table(WHOLE_PITCH), 0)).filter(|(table, _)| is_readable && is_maze && table.fits())
    };
    if let Some((table, decimals)) = percentages {
        return table.write(pen, Align::Right, &|cell| match heat.tone(cell) {
            Tone::Blocked if is_maze => ("█".repeat(table.pitch - 1), Ink::Faint),
            Tone::Blocked => ("·".to_owned(), Ink::Faint),
            tone => (heat.percent(cell, decimals), ink_of(tone)),
        });
    }

    let fits = |table: &Table<'_>| rows < height && table.fits() && (is_maze || room.is_some());
    let note = if let Some(table) = [table(2), table(1)].into_iter().find(fits) {
        table.write(pen, Align::Left, &|cell| match heat.tone(cell) {
            Tone::Blocked if is_maze => ("█".repeat(table.pitch), Ink::Faint),
            Tone::Blocked => ("·".to_owned(), Ink::Faint),
            Tone::Unused => ("-".to_owned(), ink_of(Tone::Unused)),
            Tone::Certain => ("*".to_owned(), ink_of(Tone::Certain)),
            tone @ Tone::Level(level) => (level.to_string(), ink_of(tone)),
        })?;
        let scale = heat.highest().map(|highest| {
            format!(" The digits 0 to 9 are tenths of {}%.", precise_percent(highest))
        });
        format!("* is always and - is never.{}", scale.unwrap_or_default())
    } else {
        format!("The {rows} x {columns} board is too large for a table.")
    };
    let advice = "For every cell's odds, use --format csv or json; for a heat map, svg.".to_owned();
    [note, advice].into_iter().chain(heat.range()).try_for_each(|line| writeln!(pen.out, "{line}"))
}

fn ink_of(tone: Tone) -> Ink {
    match tone {
        Tone::Blocked => Ink::Faint,
        Tone::Unused => Ink::Evidence,
        Tone::Level(level) => Ink::Heat(level),
        Tone::Certain => Ink::Certain,
    }
}
