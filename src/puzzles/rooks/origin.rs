//! The map from a board that reductions made back to the user's board.

use std::fmt;

use crate::graph::bipartite::Subgraph;

/// A description names this many stretches of rows, and of columns, at most.
const MOST_STRETCHES_NAMED: usize = 6;

/// Where a board's cells come from. The default stands for the user's board itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    /// The user's line for each row and each column. `None` if they are all there, in order.
    pub(super) lines: Option<Subgraph>,
    /// Whether the rows are the user's columns, and the columns the user's rows.
    pub(super) is_transposed: bool,
    /// Whether the usable cells are the user's holes.
    pub(super) is_complement: bool,
}

impl Origin {
    /// The origin of the board that keeps only the given rows and columns, in that order.
    pub(super) fn select(&self, kept: &Subgraph) -> Origin {
        let pick = |lines: &[usize], kept: &[usize]| kept.iter().map(|&at| lines[at]).collect();
        let lines = match &self.lines {
            None => kept.clone(),
            Some(Subgraph { rows, columns }) => {
                Subgraph { rows: pick(rows, &kept.rows), columns: pick(columns, &kept.columns) }
            }
        };
        Origin { lines: Some(lines), ..*self }
    }

    pub(super) fn bytes(&self) -> usize {
        let lines = self.lines.as_ref().map_or(0, |lines| lines.rows.len() + lines.columns.len());
        lines * size_of::<usize>()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_complement { "the holes of " } else { "" })?;
        let Some(Subgraph { rows, columns }) = &self.lines else { return f.write_str("the board") };
        let (rows, columns) = if self.is_transposed { (columns, rows) } else { (rows, columns) };
        write!(f, "rows {} and columns {}", stretches(rows), stretches(columns))
    }
}

/// "{1-4, 7, 9-12}", counted from 1.
fn stretches(lines: &[usize]) -> String {
    let mut lines = lines.to_vec();
    lines.sort_unstable();
    let name = |stretch: &[usize]| match stretch.len() {
        1 => format!("{}", stretch[0] + 1),
        length => format!("{}-{}", stretch[0] + 1, stretch[0] + length),
    };
    let mut stretches = lines.chunk_by(|a, b| a + 1 == *b);
    let mut names: Vec<_> = stretches.by_ref().take(MOST_STRETCHES_NAMED).map(name).collect();
    names.extend(stretches.next().map(|_| "...".to_owned()));
    format!("{{{}}}", names.join(", "))
}
