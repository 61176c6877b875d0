//! The wording of the proofs.

use super::Proof;
use super::cover::LineCover;
use crate::Reason;
use crate::base::reason::counted;

/// A message names this many lines at most. The evidence has them all.
const MOST_LINES_NAMED: usize = 8;

impl From<Proof> for Reason {
    fn from(proof: Proof) -> Reason {
        match proof {
            Proof::Rooks(proof) => proof.into(),
            Proof::DiagonalCover { cover, k } => diagonal_cover(cover, k),
            Proof::Exhausted => Reason::exhausted(),
        }
    }
}

/// The cover has a line: a board without usable cells gets the rooks' proof.
fn diagonal_cover(cover: LineCover, k: usize) -> Reason {
    let LineCover { rows, columns, falling, rising } = cover;
    let lines = rows.len() + columns.len() + falling.len() + rising.len();
    let mut names: Vec<String> = (rows.iter().map(|row| format!("row {}", row + 1)))
        .chain(columns.iter().map(|column| format!("column {}", column + 1)))
        .chain(falling.iter().map(|cell| format!("the diagonal down to the right from {cell}")))
        .chain(rising.iter().map(|cell| format!("the diagonal down to the left from {cell}")))
        .take(MOST_LINES_NAMED)
        .collect();
    if lines > names.len() {
        names.push(format!("and {} more", lines - names.len()));
    }
    let message = format!(
        "{} can cover every usable cell ({}); a line holds one queen at most, and k is {k}",
        counted(lines, "line"),
        names.join("; "),
    );
    let reason = Reason::new("diagonal-cover", message).with("rows", rows).with("columns", columns);
    let reason = reason.with("diagonals_down_right", falling).with("diagonals_down_left", rising);
    reason.with("most", lines)
}
