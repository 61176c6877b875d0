//! Pictures of a case, for the terminal and as SVG.
//!
//! A [`Picture`] decides what is shown: the board, a whole or partial solution, the evidence of a
//! NO. The two renderers only decide how, so they always mark the same things.

mod evidence;
mod picture;
mod scene;
mod sides;
mod svg;
mod terminal;
#[cfg(test)]
pub(crate) mod tests;

pub use picture::{Picture, question_of};
pub use scene::Move;
pub use svg::{Figure, FigureGrid, Sheet, svg_of};
pub use terminal::Screen;
