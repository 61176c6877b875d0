//! A reason why k queens do not fit: fewer than k lines cover every usable square.
//!
//! Any two directions make a rooks puzzle, whose maximum matching gives their smallest cover. Rows
//! with columns are the rooks' own case, which the caller tries.

use super::board::{Board, Square};
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::reason::counted;
use crate::graph::bipartite::Matching;
use crate::{Reason, Stop};

const PAIRS_OF_DIRECTIONS: [(usize, usize); 5] = [(2, 3), (0, 2), (0, 3), (1, 2), (1, 3)];
/// The grid of two directions can be far larger than a thin board, and is then not tried.
const LARGEST_GRID: usize = 1 << 28;
/// A message names this many lines at most. The evidence has them all.
const MOST_LINES_NAMED: usize = 8;

pub(super) fn too_few_lines(
    board: &Board,
    k: usize,
    meter: &Meter,
) -> Result<Option<Reason>, Stop> {
    let (starts, mut ticker) = (board.shape.starts(), meter.ticker());
    for (first, second) in PAIRS_OF_DIRECTIONS {
        let (rows, columns) =
            (starts[first + 1] - starts[first], starts[second + 1] - starts[second]);
        if rows.saturating_mul(columns) > LARGEST_GRID {
            continue;
        }
        let _charge = meter.charge(rows * columns.div_ceil(64) * size_of::<u64>())?;
        let mut grid = BitGrid::new(rows, columns);
        for &square in board.squares.iter() {
            ticker.tick(5)?;
            let lines = board.shape.lines(square);
            grid.set(lines[first] - starts[first], lines[second] - starts[second], true);
        }
        let matching = Matching::up_to(k, &grid, meter)?;
        if matching.size < k {
            let cover = matching.cover(&grid, meter)?;
            let firsts = cover.rows.iter().map(|line| starts[first] + line);
            let lines = firsts.chain(cover.columns.iter().map(|line| starts[second] + line));
            return explain(board, k, lines.collect(), meter).map(Some);
        }
    }
    Ok(None)
}

/// Checks a cover and puts it into words. A diagonal is named by its topmost square.
fn explain(board: &Board, k: usize, mut lines: Vec<usize>, meter: &Meter) -> Result<Reason, Stop> {
    lines.sort_unstable();
    let mut ticker = meter.ticker();
    let mut is_proof = lines.len() < k;
    for &square in board.squares.iter() {
        ticker.tick(20)?;
        is_proof &= board.shape.lines(square).iter().any(|line| lines.binary_search(line).is_ok());
    }
    if !is_proof {
        return Err(Stop::bug("the lines that should prove a NO failed their check"));
    }
    let (starts, width) = (board.shape.starts(), board.shape.columns);
    let of = |direction: usize| {
        let range = starts[direction]..starts[direction + 1];
        lines
            .iter()
            .filter(move |line| range.contains(line))
            .map(move |line| line - starts[direction])
    };
    let (rows, columns): (Vec<usize>, Vec<usize>) = (of(0).collect(), of(1).collect());
    let falling =
        of(2).map(|line| Square::new(line.saturating_sub(width), width.saturating_sub(line)));
    let rising = of(3).map(|line| Square::new(line.saturating_sub(width - 1), line.min(width - 1)));
    let falling: Vec<_> = falling.map(Square::cell).collect();
    let rising: Vec<_> = rising.map(Square::cell).collect();

    let mut names: Vec<String> = (rows.iter().map(|row| format!("row {}", row + 1)))
        .chain(columns.iter().map(|column| format!("column {}", column + 1)))
        .chain(falling.iter().map(|cell| format!("the diagonal down to the right from {cell}")))
        .chain(rising.iter().map(|cell| format!("the diagonal down to the left from {cell}")))
        .take(MOST_LINES_NAMED)
        .collect();
    if lines.len() > names.len() {
        names.push(format!("and {} more", lines.len() - names.len()));
    }
    let message = if lines.is_empty() {
        format!("there is no usable cell for {}", counted(k, "queen"))
    } else {
        format!(
            "{} can cover every usable cell ({}); a line holds one queen at most, and k is {k}",
            counted(lines.len(), "line"),
            names.join("; "),
        )
    };
    let reason = Reason::new("diagonal-cover", message).with("rows", rows).with("columns", columns);
    let reason = reason.with("diagonals_down_right", falling).with("diagonals_down_left", rising);
    Ok(reason.with("most", lines.len()))
}
