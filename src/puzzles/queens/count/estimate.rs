//! The time of a count, by [Knuth's estimator](crate::engine::tree_size) on its search tree.
//!
//! The split into shares depends on these estimates. If they change, shares from earlier versions
//! no longer merge with new ones.

use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::base::number::sizes::Sizes;
use crate::base::random::Rng;
use crate::engine::tree_size::{self, SampledTree, Thinning};
use crate::puzzles::queens::line_counts::LineCounter;
use crate::puzzles::queens::model::{QueenBoard, Square, partition};
use crate::puzzles::queens::search::QUEENS_BY_FORMULA;

/// Sampling may take this fraction of the time at stake, and at most `MOST_WORK`.
const EFFORT: f64 = 0.02;
const MOST_WORK: f64 = 3e7;
/// The nodes kept on each level in the first sample, and the factor from one sample to the next.
const FIRST_WIDTH: usize = 4;
const WIDENING: usize = 4;
/// On larger boards, in squares times queens, even one sample takes too long.
const LARGEST_SAMPLED: usize = 1 << 18;
/// The time to visit one free square on such a board.
const UNSAMPLED_SQUARE_NANOSECONDS: f64 = 14.0;

/// The shape of a method's search tree, and what a node of it costs.
pub(super) struct CostModel {
    /// For the node itself.
    pub(super) node_nanoseconds: f64,
    /// For each free square.
    pub(super) square_nanoseconds: f64,
    /// For each row with a free square.
    pub(super) row_nanoseconds: f64,
    /// For each row that could hold the topmost of the queens to come.
    pub(super) candidate_row_nanoseconds: f64,
    /// How many last queens are counted without nodes of their own.
    pub(super) queens_not_placed: usize,
    /// Whether it branches on the line with the fewest squares where that must get a queen.
    /// Otherwise it branches on the topmost queen.
    pub(super) branches_on_scarcest_line: bool,
}

/// For one thread and no symmetry; the same on every platform. The squares must come row by row.
///
/// `at_stake` gives the time that depends on an estimate, which bounds the effort to refine it.
pub(super) fn nanoseconds(
    board: &QueenBoard,
    sizes: Sizes,
    model: &CostModel,
    at_stake: impl Fn(f64) -> f64,
    meter: &Meter,
) -> Result<f64, Stop> {
    if board.squares.len().saturating_mul(sizes.high) > LARGEST_SAMPLED {
        return Ok(by_formula(board, sizes));
    }
    let (line_counter, ticker) = (LineCounter::new(board.shape, meter)?, meter.ticker());
    let mut tree = QueenTree { board, sizes, model, line_counter, ticker };
    let (mut width, mut rng) = (FIRST_WIDTH, Rng::new(0));
    loop {
        let bytes_per_square = 2 * size_of::<Square>() + size_of::<(usize, NextQueen)>();
        let _charge = meter.charge(width * board.squares.len() * bytes_per_square)?;
        let root = board.squares.to_vec();
        let estimate = tree_size::estimate(&mut tree, root, sizes.high, width, &mut rng)?.cost;
        let next_work = (tree.ticker.work() * WIDENING as u64) as f64;
        if next_work >= (EFFORT * at_stake(estimate)).min(MOST_WORK)
            || sizes.high <= QUEENS_BY_FORMULA
        {
            return Ok(estimate);
        }
        width *= WIDENING;
    }
}

/// A rough time for a board too large to sample: the squares visited on the widest level of the
/// tree, if each queen attacked only its row and its column.
fn by_formula(board: &QueenBoard, sizes: Sizes) -> f64 {
    let (rows, columns) = (board.shape.rows as f64, board.shape.columns as f64);
    let squares =
        |placed: f64| board.squares.len() as f64 * (1.0 - placed / rows) * (1.0 - placed / columns);
    let (mut nodes, mut most_visits) = (1.0, squares(0.0));
    for placed in (0..sizes.high.saturating_sub(QUEENS_BY_FORMULA)).map(|placed| placed as f64) {
        let rows_open = ((rows - sizes.low as f64 + 1.0) / (rows - placed)).min(1.0);
        nodes *= squares(placed) * (1.0 / (rows - placed)).max(rows_open / (placed + 1.0));
        most_visits = most_visits.max(nodes * squares(placed + 1.0));
    }
    most_visits * UNSAMPLED_SQUARE_NANOSECONDS
}

struct QueenTree<'a> {
    board: &'a QueenBoard,
    sizes: Sizes,
    model: &'a CostModel,
    line_counter: LineCounter,
    ticker: Ticker,
}

#[derive(Clone, Copy)]
struct NextQueen {
    queen: Square,
    /// Whether all further queens must stand below it.
    is_topmost: bool,
}

impl SampledTree for QueenTree<'_> {
    /// The free squares.
    type Node = Vec<Square>;
    type Edge = NextQueen;
    const THINNING: Thinning = Thinning::Uniform;

    fn expand(
        &mut self,
        free: &Vec<Square>,
        placed: usize,
        mut add: impl FnMut(NextQueen),
    ) -> Result<f64, Stop> {
        self.ticker.tick(100)?;
        let (model, needed) = (self.model, self.sizes.low.saturating_sub(placed).max(1));
        let rows = free.chunk_by(|a, b| a.row == b.row);
        let row_count = rows.clone().count();
        let candidate_rows = (row_count + 1).saturating_sub(needed);
        match self.line_counter.summarise(free, &mut self.ticker)?.branch(needed) {
            Some(_) if placed + model.queens_not_placed >= self.sizes.high => {}
            Some(branch) if model.branches_on_scarcest_line && !branch.may_stay_empty => {
                let line =
                    free.iter().filter(|&&square| self.board.shape.is_on(square, branch.line));
                line.for_each(|&queen| add(NextQueen { queen, is_topmost: false }));
            }
            Some(_) => {
                let squares = rows.take(candidate_rows).flatten();
                squares.for_each(|&queen| add(NextQueen { queen, is_topmost: true }));
            }
            None => {}
        }
        Ok(model.node_nanoseconds
            + model.square_nanoseconds * free.len() as f64
            + model.row_nanoseconds * row_count as f64
            + model.candidate_row_nanoseconds * candidate_rows as f64)
    }

    fn child(&mut self, free: &Vec<Square>, edge: NextQueen) -> Result<Vec<Square>, Stop> {
        let (NextQueen { queen, is_topmost }, mut free) = (edge, free.clone());
        let stays = |square| !queen.attacks(square) && (!is_topmost || square > queen);
        let length = partition(&mut free, &mut self.ticker, stays)?;
        free.truncate(length);
        Ok(free)
    }
}
