//! The time of a count, from a random sample of each level of its search tree. A node of the sample
//! stands for all those that were left out in its favour, as in Knuth's estimate from one path.

use super::board::{Board, Square, partition};
use super::census::Census;
use super::count::Sizes;
use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::base::random::Rng;

const SEARCH_NODE_NANOSECONDS: f64 = 40.0;
const SEARCH_SQUARE_NANOSECONDS: f64 = 14.0;
const ROWS_NODE_NANOSECONDS: f64 = 1.0;
const ROWS_LOOKAHEAD_NANOSECONDS: f64 = 0.15;
const ROWS_TARGET_NANOSECONDS: f64 = 0.5;
/// The sample widens as long as it takes under this part of the time at stake, and this much work.
const EFFORT: f64 = 0.02;
const MOST_WORK: f64 = 3e7;
const FIRST_WIDTH: usize = 4;
const WIDENING: usize = 4;
/// On larger boards, in squares times queens, even one probe takes too long.
const LARGEST_PROBED: usize = 1 << 18;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Rows,
    Search,
}

/// For one thread and no symmetry; the same on every platform. The squares must be in order.
///
/// `worth` gives the time that is at stake if the estimate is right, which bounds the effort.
pub(super) fn nanoseconds(
    board: &Board,
    sizes: Sizes,
    method: Method,
    worth: impl Fn(f64) -> f64,
    meter: &Meter,
) -> Result<f64, Stop> {
    if board.squares.len().saturating_mul(sizes.most) > LARGEST_PROBED {
        return Ok(by_formula(board, sizes));
    }
    let (census, ticker) = (Census::new(board.shape, meter)?, meter.ticker());
    let mut prober = Prober { board, sizes, method, census, ticker, rng: Rng::new(0) };
    let mut width = FIRST_WIDTH;
    loop {
        let bytes = width * board.squares.len() * (2 * size_of::<Square>() + size_of::<Child>());
        let _charge = meter.charge(bytes)?;
        let estimate = prober.probe(width)?;
        let next_work = (prober.ticker.work() * WIDENING as u64) as f64;
        if next_work >= (EFFORT * worth(estimate)).min(MOST_WORK) || sizes.most <= 2 {
            return Ok(estimate);
        }
        width *= WIDENING;
    }
}

/// Counts the placements of all but two queens as if each took only its row and its column.
fn by_formula(board: &Board, sizes: Sizes) -> f64 {
    let (rows, columns) = (board.shape.rows as f64, board.shape.columns as f64);
    let squares =
        |placed: f64| board.squares.len() as f64 * (1.0 - placed / rows) * (1.0 - placed / columns);
    let (mut nodes, mut most_time) = (1.0, squares(0.0));
    for placed in (0..sizes.most.saturating_sub(2)).map(|placed| placed as f64) {
        let rows_open = ((rows - sizes.least as f64 + 1.0) / (rows - placed)).min(1.0);
        nodes *= squares(placed) * (1.0 / (rows - placed)).max(rows_open / (placed + 1.0));
        most_time = most_time.max(nodes * squares(placed + 1.0));
    }
    most_time * SEARCH_SQUARE_NANOSECONDS
}

struct Prober<'a> {
    board: &'a Board,
    sizes: Sizes,
    method: Method,
    census: Census,
    ticker: Ticker,
    rng: Rng,
}

/// A child in the search tree: the index of its parent, its queen, and whether that is the topmost
/// of the queens to come, rather than the one of a line that must have one.
type Child = (usize, Square, bool);

impl Prober<'_> {
    /// Goes down the tree with `width` nodes of each level.
    fn probe(&mut self, width: usize) -> Result<f64, Stop> {
        let mut level: Vec<Vec<Square>> = vec![self.board.squares.to_vec()];
        let (mut weight, mut nanoseconds) = (1.0, 0.0);
        let mut children: Vec<Child> = Vec::new();
        for placed in 0..self.sizes.most {
            children.clear();
            for (parent, free) in level.iter().enumerate() {
                nanoseconds += weight * self.visit(parent, free, placed, &mut children)?;
            }
            let kept = children.len().min(width);
            if kept == 0 {
                break;
            }
            weight *= children.len() as f64 / kept as f64;
            let mut next_level = Vec::new();
            for _ in 0..kept {
                let (parent, queen, is_topmost) =
                    children.swap_remove(self.rng.below(children.len()));
                let mut free = level[parent].clone();
                let stays = |square| !queen.attacks(square) && (!is_topmost || square > queen);
                let length = partition(&mut free, &mut self.ticker, stays)?;
                free.truncate(length);
                next_level.push(free);
            }
            level = next_level;
        }
        Ok(nanoseconds)
    }

    /// Lists the children of a node, and gives the time that the node itself takes.
    fn visit(
        &mut self,
        parent: usize,
        free: &[Square],
        placed: usize,
        children: &mut Vec<Child>,
    ) -> Result<f64, Stop> {
        self.ticker.tick(100)?;
        let needed = self.sizes.least.saturating_sub(placed).max(1);
        let rows = free.chunk_by(|a, b| a.row == b.row);
        let row_count = rows.clone().count();
        let first_rows = (row_count + 1).saturating_sub(needed);
        let (counted_at_once, nanoseconds) = match self.method {
            Method::Search => {
                (2, SEARCH_NODE_NANOSECONDS + SEARCH_SQUARE_NANOSECONDS * free.len() as f64)
            }
            Method::Rows => (
                1,
                ROWS_NODE_NANOSECONDS
                    + ROWS_LOOKAHEAD_NANOSECONDS * row_count as f64
                    + ROWS_TARGET_NANOSECONDS * first_rows as f64,
            ),
        };
        match self.census.take(free, &mut self.ticker)?.branch(needed) {
            Some(_) if placed + counted_at_once >= self.sizes.most => {}
            Some(branch) if self.method == Method::Search && !branch.may_stay_empty => {
                let line =
                    free.iter().filter(|&&square| self.board.shape.is_on(square, branch.line));
                children.extend(line.map(|&queen| (parent, queen, false)));
            }
            Some(_) => {
                children.extend(rows.take(first_rows).flatten().map(|&queen| (parent, queen, true)))
            }
            None => {}
        }
        Ok(nanoseconds)
    }
}
