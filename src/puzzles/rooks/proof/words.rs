//! A proof in words, with its evidence.

use super::Proof;
use crate::Reason;
use crate::base::reason::counted;
use crate::graph::bipartite::Cover;

/// A message names this many lines of each direction at most. The evidence has them all.
const MOST_LINES_NAMED: usize = 12;

impl From<Proof> for Reason {
    fn from(proof: Proof) -> Reason {
        match proof {
            Proof::Cover { cover, k } => too_few_lines(cover, k),
        }
    }
}

fn too_few_lines(cover: Cover, k: usize) -> Reason {
    let lines = cover.size();
    let named = [name_lines("row", &cover.rows), name_lines("column", &cover.columns)];
    let named: Vec<_> = named.into_iter().flatten().collect();
    let message = if named.is_empty() {
        format!("there is no usable cell for {}", counted(k, "piece"))
    } else {
        format!(
            "every usable cell lies in {}; a row or column holds one piece at most, so there is \
             no room for more than {}, and k is {k}",
            named.join(" or in "),
            counted(lines, "piece"),
        )
    };
    let reason = Reason::new("cover", message).with("rows", cover.rows);
    reason.with("columns", cover.columns).with("most", lines)
}

/// "row 3", "rows 1, 2 and 5" or "rows 1, 2, ... and 40 more".
fn name_lines(noun: &str, lines: &[usize]) -> Option<String> {
    let mut names: Vec<_> =
        lines.iter().take(MOST_LINES_NAMED).map(|line| (line + 1).to_string()).collect();
    if lines.len() > names.len() {
        names.push(format!("{} more", lines.len() - names.len()));
    }
    let last = names.pop()?;
    Some(if names.is_empty() {
        format!("{noun} {last}")
    } else {
        format!("{noun}s {} and {last}", names.join(", "))
    })
}
