//! The wording of the proofs.

use super::Proof;
use super::cover::LineCover;
use crate::Reason;
use crate::base::reason::counted;
use crate::puzzles::rooks::names::{Names, cell_name};

/// A message names this many lines at most. The evidence has them all.
const MOST_LINES_NAMED: usize = 8;

impl From<Proof> for Reason {
    fn from(proof: Proof) -> Reason {
        match proof {
            Proof::Rooks(proof) => proof.into(),
            Proof::DiagonalCover { cover, k, names } => diagonal_cover(cover, k, names.as_deref()),
            Proof::Exhausted => Reason::exhausted(),
        }
    }
}

/// The cover has a line: a board without usable cells gets the rooks' proof.
fn diagonal_cover(cover: LineCover, k: usize, names: Option<&Names>) -> Reason {
    let LineCover { rows, columns, falling, rising } = cover;
    let lines = rows.len() + columns.len() + falling.len() + rising.len();
    let unnamed = Names::default();
    let labels = names.unwrap_or(&unnamed);
    let diagonal =
        |way, &top| format!("the diagonal down to the {way} from {}", cell_name(names, top));
    let mut names: Vec<String> = (rows.iter().map(|&row| format!("row {}", labels.row(row))))
        .chain(columns.iter().map(|&column| format!("column {}", labels.column(column))))
        .chain(falling.iter().map(|top| diagonal("right", top)))
        .chain(rising.iter().map(|top| diagonal("left", top)))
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
