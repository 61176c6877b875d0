//! `--format svg`: one sheet of pictures for all the cases.

use gridwit::unstable::pictures::{Picture, SvgSheet};

use crate::console::Console;
use crate::exit::Failure;
use crate::options::Solving;
use crate::output::Output;
use crate::session::{Job, for_each_case};

/// Prints the sheet to which `add` has added each case.
pub fn print_sheet(
    solving: &Solving,
    console: &Console,
    mut add: impl FnMut(&mut SvgSheet, &Job<'_>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut sheet = SvgSheet::default();
    let mut is_empty = true;
    let outcome = for_each_case(solving, Output::Text, console, |job| {
        add(&mut sheet, job)?;
        if !Picture::blank(job.case).fits_svg() {
            job.remark("warning", "the board is too large for SVG, so its picture is left out");
        }
        is_empty = false;
        Ok(())
    });
    // As in the other formats, the cases before a bad one are printed.
    if outcome.is_ok() || !is_empty {
        console.print(sheet.to_svg())?;
    }
    outcome
}
