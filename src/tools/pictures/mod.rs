//! Pictures of a case, for the terminal and as SVG.
//!
//! A [`Picture`] decides what is shown: the board, a whole or partial solution, the evidence of a
//! NO, or odds. The two renderers only decide how, so they always mark the same things.

mod evidence;
mod heat;
mod picture;
mod scene;
mod sides;
mod svg;
mod terminal;
#[cfg(test)]
pub(crate) mod tests;

pub use heat::odds_heading;
pub use picture::{Picture, question_of};
pub use scene::{Move, Progress, Region};
pub use svg::{Figure, FigureGrid, SvgSheet, svg_of, svg_of_odds};
pub use terminal::Screen;
