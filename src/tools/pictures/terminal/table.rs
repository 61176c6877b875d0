//! A board as a table: a line for each row, with names or numbers beside and above it.

use std::io;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::pen::{Ink, Pen, digits};
use crate::Cell;
use crate::base::name::{clipped, delimited, widest};

/// Longer names of rows are cut short.
const WIDEST_ROW_NAME: usize = 24;
/// Columns with a longer name are numbered, and a key gives their names.
const WIDEST_COLUMN_NAME: usize = 14;
/// The width to which a key is wrapped in a file or pipe.
const WIDEST_KEY: usize = 100;
/// Where the columns are too narrow for their numbers, every so many have one.
const RULER_STEP: usize = 10;

pub(super) struct Table<'a> {
    rows: usize,
    columns: usize,
    row_names: Option<&'a [String]>,
    column_names: Option<&'a [String]>,
    /// Whether the names of the columns stand above them, and not in a key.
    has_named_heads: bool,
    gutter: usize,
    /// The width of a column, with the space that parts it from the next.
    pub pitch: usize,
    /// The width at hand.
    room: usize,
}

impl<'a> Table<'a> {
    /// A table with numbered columns, for a screen that is `room` wide.
    pub fn new(
        (rows, columns): (usize, usize),
        [row_names, column_names]: [Option<&'a [String]>; 2],
        pitch: usize,
        room: usize,
    ) -> Table<'a> {
        let gutter = row_names.map_or(digits(rows), |names| widest(names, WIDEST_ROW_NAME));
        Table {
            rows,
            columns,
            row_names,
            column_names,
            has_named_heads: false,
            gutter,
            pitch,
            room,
        }
    }

    /// The same, widened so that the names stand above the columns, unless some name is too long.
    pub fn with_named_heads(&self) -> Option<Table<'a>> {
        let widest = widest(self.column_names?, 2 * WIDEST_COLUMN_NAME);
        let pitch = self.pitch.max(widest + 1);
        (widest <= WIDEST_COLUMN_NAME).then_some(Table { has_named_heads: true, pitch, ..*self })
    }

    /// How many columns the screen has room for.
    fn columns_in_room(&self) -> usize {
        self.room.saturating_sub(self.gutter + 1) / self.pitch
    }

    pub fn fits(&self) -> bool {
        self.columns <= self.columns_in_room()
    }

    /// Writes the table in blocks of as many columns as fit, and then any key. `field` gives each
    /// cell's text, which `align` pads like the heads.
    pub fn write(
        &self,
        pen: &mut Pen<'_>,
        align: Align,
        field: &dyn Fn(Cell) -> (String, Ink),
    ) -> io::Result<()> {
        let blocks = self.columns.div_ceil(self.columns_in_room().max(1)).max(1);
        let block = self.columns.div_ceil(blocks).max(1);
        for first in (0..self.columns).step_by(block) {
            if first > 0 {
                pen.end_line()?;
            }
            let columns = first..self.columns.min(first + block);
            self.write_heads(pen, align, columns.clone())?;
            for row in 0..self.rows {
                let label = match self.row_names {
                    Some(names) => {
                        Align::Left.pad(&clipped(&names[row], WIDEST_ROW_NAME), self.gutter)
                    }
                    None => format!("{:1$}", row + 1, self.gutter),
                };
                pen.put(
                    &(label + " "),
                    if self.row_names.is_some() { Ink::Plain } else { Ink::Faint },
                );
                for column in columns.clone() {
                    let (text, ink) = field(Cell::new(row, column));
                    pen.put(&align.pad(&text, self.pitch), ink);
                }
                pen.end_line()?;
            }
        }
        self.write_key(pen)
    }

    fn write_heads(
        &self,
        pen: &mut Pen<'_>,
        align: Align,
        columns: Range<usize>,
    ) -> io::Result<()> {
        pen.put(&" ".repeat(self.gutter + 1), Ink::Plain);
        let names = self.column_names.filter(|_| self.has_named_heads);
        for column in columns {
            let number = (column + 1).to_string();
            if let Some(names) = names {
                pen.put(&align.pad(&clipped(&names[column], self.pitch), self.pitch), Ink::Plain);
            } else if digits(self.columns) < self.pitch {
                pen.put(&align.pad(&number, self.pitch), Ink::Faint);
            } else if column.is_multiple_of(RULER_STEP) {
                pen.put(&Align::Left.pad(&number, RULER_STEP * self.pitch), Ink::Faint);
            }
        }
        pen.end_line()
    }

    fn write_key(&self, pen: &mut Pen<'_>) -> io::Result<()> {
        let Some(names) = self.column_names.filter(|_| !self.has_named_heads) else {
            return Ok(());
        };
        const TITLE: &str = "Columns:";
        pen.put(TITLE, Ink::Faint);
        let mut used = TITLE.len();
        for (number, name) in (1..).zip(names) {
            let (mark, name) = (format!(" {number} "), delimited(name));
            let width = mark.len() + name.width() + 1;
            if used + width > self.room.min(WIDEST_KEY) {
                pen.end_line()?;
                used = 0;
            }
            used += width;
            pen.put(&mark, Ink::Faint);
            pen.put(&format!("{name}{}", if number < names.len() { ',' } else { '.' }), Ink::Plain);
        }
        pen.end_line()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Middle,
    Right,
}

impl Align {
    /// `text` with spaces around it, to fill so many columns of a terminal.
    fn pad(self, text: &str, width: usize) -> String {
        let spare = width.saturating_sub(text.width());
        let before = match self {
            Align::Left => 0,
            Align::Middle => spare.saturating_sub(1) / 2,
            Align::Right => spare,
        };
        [&" ".repeat(before), text, &" ".repeat(spare - before)].concat()
    }
}
