//! The time of a count, by Knuth's method: follow random paths down the search tree, and let each
//! node stand for as many as there were choices on the way to it.

use super::board::{Board, Square, partition};
use super::census::Census;
use super::count::Sizes;
use crate::Stop;
use crate::budget::{Meter, Ticker};
use crate::random::Rng;

const SEARCH_NODE_NANOSECONDS: f64 = 40.0;
const SEARCH_SQUARE_NANOSECONDS: f64 = 10.0;
const ROWS_NODE_NANOSECONDS: f64 = 1.0;
const ROWS_LOOKAHEAD_NANOSECONDS: f64 = 0.15;
const ROWS_TARGET_NANOSECONDS: f64 = 0.5;
/// Probing ends when it has taken this part of the time that it predicts, or this much work.
const EFFORT: f64 = 0.003;
const MOST_WORK: u64 = 3_000_000;
/// On larger boards, in squares times queens, even one probe takes too long.
const LARGEST_PROBED: usize = 1 << 22;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Rows,
    Search,
}

/// For one thread and no symmetry. The same on every platform. The squares must be in order.
pub(super) fn nanoseconds(
    board: &Board,
    sizes: Sizes,
    method: Method,
    effort_divisor: f64,
    meter: &Meter,
) -> Result<f64, Stop> {
    if board.squares.len().saturating_mul(sizes.most) > LARGEST_PROBED {
        return Ok(by_formula(board, sizes));
    }
    let (census, ticker) = (Census::new(board.shape, meter)?, meter.ticker());
    let _charge = meter.charge(size_of_val(&board.squares[..]))?;
    let mut prober = Prober { board, sizes, method, census, ticker, rng: Rng::new(0) };
    let (mut sum, mut probes) = (0.0, 0.0);
    loop {
        sum += prober.probe()?;
        probes += 1.0;
        let work = prober.ticker.work();
        if work as f64 >= EFFORT * sum / probes / effort_divisor || work >= MOST_WORK {
            return Ok(sum / probes);
        }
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

impl Prober<'_> {
    fn probe(&mut self) -> Result<f64, Stop> {
        let (shape, ticker) = (self.board.shape, &mut self.ticker);
        let mut free: Vec<Square> = self.board.squares.to_vec();
        let (mut nodes, mut nanoseconds) = (1.0, 0.0);
        ticker.tick(100)?;
        for placed in 0..self.sizes.most {
            let needed = self.sizes.least.saturating_sub(placed).max(1);
            let rows = || free.chunk_by(|a, b| a.row == b.row);
            let row_count = rows().count();
            let targets = (row_count + 1).saturating_sub(needed);
            let to_place = self.sizes.most - placed;
            nanoseconds += nodes
                * match self.method {
                    Method::Search => {
                        SEARCH_NODE_NANOSECONDS + SEARCH_SQUARE_NANOSECONDS * free.len() as f64
                    }
                    Method::Rows => {
                        ROWS_NODE_NANOSECONDS
                            + ROWS_LOOKAHEAD_NANOSECONDS * row_count as f64
                            + ROWS_TARGET_NANOSECONDS * targets as f64
                    }
                };
            let counted_at_once = if self.method == Method::Search { 2 } else { 1 };
            let branch = self.census.take(&free, ticker)?.branch(needed);
            let Some(branch) = branch.filter(|_| to_place > counted_at_once) else { break };
            // Skipping a line is no choice of its own here: the next queen is the topmost to come.
            let takes_line = self.method == Method::Search && !branch.may_stay_empty;
            let choices: Vec<Square> = if takes_line {
                free.iter().copied().filter(|&square| shape.is_on(square, branch.line)).collect()
            } else {
                rows().take(targets).flatten().copied().collect()
            };
            nodes *= choices.len() as f64;
            let queen = choices[self.rng.below(choices.len())];
            let stays = |square: Square| !queen.attacks(square) && (takes_line || square > queen);
            let kept = partition(&mut free, ticker, stays)?;
            free.truncate(kept);
        }
        Ok(nanoseconds)
    }
}
