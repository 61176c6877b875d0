//! A board's components, each with the numbers of queens that it may have to hold.

use super::job::MOST_SQUARES_TO_CUT;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::puzzles::queens::line_counts::LineCounter;
use crate::puzzles::queens::model::{QueenBoard, Square};
use crate::puzzles::queens::reduce;

pub(super) struct Part {
    /// Where its top left lies on the whole board.
    pub(super) corner: Square,
    pub(super) board: QueenBoard,
    pub(super) sizes: Sizes,
}

/// The parts from the smallest to the largest, and those of the `sizes` that they may have room for
/// together. `None` if there is room for none of them.
pub(super) fn split(
    board: QueenBoard,
    sizes: Sizes,
    meter: &Meter,
) -> Result<Option<(Vec<Part>, Sizes)>, Stop> {
    // A board this large has a component that is out of reach, so the estimate should come at once.
    let is_vast = board.squares.len() > MOST_SQUARES_TO_CUT;
    let mut components =
        if is_vast { vec![(Square::default(), board)] } else { reduce::components(board, meter)? };
    components.sort_by_key(|(_, board)| board.squares.len());
    let mut ticker = meter.ticker();
    let capacities = components.iter().map(|(_, board)| {
        Ok(LineCounter::new(board.shape, meter)?.summarise(&board.squares, &mut ticker)?.capacity)
    });
    let capacities = capacities.collect::<Result<Vec<usize>, Stop>>()?;
    let total_capacity: usize = capacities.iter().sum();
    if total_capacity < sizes.low {
        return Ok(None);
    }
    if components.len() > 1 {
        meter.explain(|| format!("the queens fall into {} independent parts", components.len()));
    }
    let part = |((corner, board), capacity): (_, usize)| Part {
        corner,
        board,
        sizes: sizes.helped_by(total_capacity - capacity).at_most(capacity),
    };
    let parts = components.into_iter().zip(capacities).map(part).collect();
    Ok(Some((parts, sizes.at_most(total_capacity))))
}
