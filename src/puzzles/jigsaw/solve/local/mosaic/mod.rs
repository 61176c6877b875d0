//! A *mosaic* is a board made of zones, each cut with one of a few periodic textures.
//!
//! Small moves do not lead from disorder to such a board, as it needs the same order over large
//! areas. But its cells fall into few *sites*, whose cells hold the same kind whatever the textures
//! are. So the count of each kind is a short sum, and annealing can fit the textures and their
//! zones to a heap at a cost that does not depend on the size of the board. Only finding the sites
//! and laying the board take a pass over the cells.
//!
//! A joint follows the texture of the cell above it or to its left, so neighbours always fit.

mod annealing;
mod designer;
mod layout;
mod palette;
mod partition;
#[cfg(test)]
mod tests;
mod texture;

pub(super) use designer::Designer;
