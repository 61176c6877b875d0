//! `--format svg` and `html`: one sheet of pictures for all the cases.

use gridwit::unstable::pictures::{Picture, SvgSheet};

use crate::console::Console;
use crate::exit::Failure;
use crate::options::Solving;
use crate::output::{Output, PictureFormat};
use crate::session::{Job, for_each_case};

/// Prints the sheet to which `add` has added each case.
pub fn print_sheet(
    format: PictureFormat,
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
        console.print(if format == PictureFormat::Html {
            sheet.to_html()
        } else {
            sheet.to_svg()
        })?;
    }
    if format == PictureFormat::Svg && sheet.is_longer_than_a_page() {
        console
            .say("note: this is one long sheet; --format html breaks it into pages for printing");
    }
    outcome
}
