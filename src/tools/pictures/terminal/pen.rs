//! Writing lines of coloured text, and measuring them.

use std::io::{self, Write};

pub(super) fn fits((height, width): (usize, usize), (lines, columns): (usize, usize)) -> bool {
    height <= lines && width <= columns
}

pub(super) fn digits(number: usize) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// The role of some text, which decides its colour.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ink {
    #[default]
    Plain,
    Faint,
    Solution,
    Landmark,
    Evidence,
    /// Odds, from 0 for the lowest to 9.
    Heat(u8),
    Certain,
}

/// Ever deeper blue, behind text of a fixed colour.
const HEAT: [&str; 10] = [
    "\x1b[0;38;5;16;48;5;231m",
    "\x1b[0;38;5;16;48;5;195m",
    "\x1b[0;38;5;16;48;5;159m",
    "\x1b[0;38;5;16;48;5;153m",
    "\x1b[0;38;5;16;48;5;117m",
    "\x1b[0;38;5;16;48;5;111m",
    "\x1b[0;38;5;16;48;5;75m",
    "\x1b[0;38;5;16;48;5;69m",
    "\x1b[0;38;5;16;48;5;33m",
    "\x1b[0;38;5;231;48;5;27m",
];

impl Ink {
    /// But for odds, the terminal's own palette, which suits its background.
    fn escape(self) -> &'static str {
        match self {
            Ink::Plain => "\x1b[0m",
            Ink::Faint => "\x1b[0;2m",
            Ink::Solution => "\x1b[0;1;36m",
            Ink::Landmark => "\x1b[0;1;32m",
            Ink::Evidence => "\x1b[0;1;31m",
            Ink::Heat(level) => HEAT[usize::from(level)],
            Ink::Certain => "\x1b[0;1;38;5;231;48;5;28m",
        }
    }
}

/// Gathers a line of text, with an escape sequence wherever the colour changes.
pub(super) struct Pen<'a> {
    pub(super) out: &'a mut dyn Write,
    pub(super) line: Vec<u8>,
    pub(super) colour: bool,
    pub(super) ink: Ink,
}

impl Pen<'_> {
    #[inline]
    fn set_ink(&mut self, ink: Ink) {
        if self.colour && ink != self.ink {
            self.ink = ink;
            self.line.extend_from_slice(ink.escape().as_bytes());
        }
    }

    #[inline]
    pub(super) fn put(&mut self, text: &str, ink: Ink) {
        self.set_ink(ink);
        self.line.extend_from_slice(text.as_bytes());
    }

    pub(super) fn end_line(&mut self) -> io::Result<()> {
        self.line.truncate(self.line.trim_ascii_end().len());
        self.put("\n", Ink::Plain);
        let written = self.out.write_all(&self.line);
        self.line.clear();
        written
    }
}
