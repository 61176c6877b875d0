//! What standard output can show, and pictures written to it.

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
    console.stream(|out| picture.write_text(screen, out))
}
