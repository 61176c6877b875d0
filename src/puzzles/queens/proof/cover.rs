//! Looks for fewer than k lines that cover every usable square.
//!
//! Idea: the lines of any two directions are the two sides of a bipartite graph whose edges are the
//! squares, and a maximum matching gives its smallest cover (Kőnig's theorem). Sound because a line
//! holds one queen at most. Cost: five matchings.

use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::graph::bipartite::Matching;
use crate::puzzles::queens::model::{BoardShape, QueenBoard};
use crate::{Cell, Stop};

/// Every pair but rows with columns, which is the rooks' proof.
const PAIRS_OF_DIRECTIONS: [(usize, usize); 5] = [(2, 3), (0, 2), (0, 3), (1, 2), (1, 3)];
/// The grid of two directions can be far larger than a thin board. Past this size it is not tried.
const LARGEST_GRID: usize = 1 << 28;

/// Lines of the board. A diagonal is given as its topmost cell.
#[derive(Default)]
pub(crate) struct LineCover {
    pub(super) rows: Vec<usize>,
    pub(super) columns: Vec<usize>,
    pub(super) falling: Vec<Cell>,
    pub(super) rising: Vec<Cell>,
}

impl LineCover {
    fn new(shape: BoardShape, lines: &[usize]) -> LineCover {
        let (starts, width) = (shape.starts(), shape.columns);
        let mut cover = LineCover::default();
        for &line in lines {
            let direction = starts.partition_point(|&start| start <= line) - 1;
            match (direction, line - starts[direction]) {
                (0, row) => cover.rows.push(row),
                (1, column) => cover.columns.push(column),
                (2, n) => {
                    cover.falling.push(Cell::new(n.saturating_sub(width), width.saturating_sub(n)))
                }
                (_, n) => {
                    cover.rising.push(Cell::new(n.saturating_sub(width - 1), n.min(width - 1)))
                }
            }
        }
        cover
    }
}

pub(super) fn with_fewer_lines_than(
    k: usize,
    board: &QueenBoard,
    meter: &Meter,
) -> Result<Option<LineCover>, Stop> {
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
            return checked(board, k, lines.collect(), meter).map(Some);
        }
    }
    Ok(None)
}

/// Checks the lines against the board itself, without trusting the matching.
fn checked(
    board: &QueenBoard,
    k: usize,
    mut lines: Vec<usize>,
    meter: &Meter,
) -> Result<LineCover, Stop> {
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
    Ok(LineCover::new(board.shape, &lines))
}
