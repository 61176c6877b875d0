//! Pictures as SVG: figures of a board or a heap, and sheets of them with their answers.

mod boards;
mod canvas;
mod figure;
mod heat;
mod pieces;
mod progress;
mod render;
mod sheet;

pub use figure::{Figure, FigureGrid};
pub use sheet::SvgSheet;

use super::{Picture, odds_heading, question_of};
use crate::Case;
use crate::formats::report::OddsTable;
use crate::puzzles::any::Solution;

/// A whole SVG file that shows a case, with a solution if one is given.
pub fn svg_of(case: &Case, solution: Option<&Solution<'_>>) -> String {
    let picture = match solution {
        Some(solution) => Picture::solved(case, solution),
        None => Picture::blank(case),
    };
    let mut sheet = SvgSheet::default();
    sheet.add(&picture, &question_of(case), "");
    sheet.to_svg()
}

/// A whole SVG file with the heat map of a case's odds.
pub fn svg_of_odds(case: &Case, odds: &dyn OddsTable) -> String {
    let mut sheet = SvgSheet::default();
    sheet.add(&Picture::odds(case, odds), &odds_heading(case, odds), "");
    sheet.to_svg()
}
