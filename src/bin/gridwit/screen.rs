//! What standard output can show, and pictures written to it.

use std::io::{self, Write};

use ::console::{Term, colors_enabled};
use gridwit::unstable::pictures::{Picture, Screen};

use crate::console::Console;
use crate::exit::Failure;

pub fn detect() -> Screen {
    let terminal = Term::stdout();
    let size = terminal.is_term().then(|| terminal.size());
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    Screen {
        size: size.map(|(lines, columns)| (lines.into(), columns.into())),
        colour: !is_refused && colors_enabled(),
    }
}

pub fn show(picture: &Picture<'_>, screen: Screen, console: &Console) -> Result<(), Failure> {
    picture.write_text(screen, &mut Lines(console)).map_err(|_| Failure::Halted)
}

/// The console keeps the cause of a failed write, and decides when to flush.
struct Lines<'a>(&'a Console);

impl Write for Lines<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(|out| out.extend_from_slice(bytes)).map_err(|_| io::ErrorKind::Other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
