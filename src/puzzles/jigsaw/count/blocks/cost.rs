//! What the dense count will cost, from the counts of kinds alone. It ignores the states that turn
//! out to be dead, so it errs on the high side.

use super::axis::WORD_BITS;
use super::stocks::{NEAR, Stocks, arc_counts};
use crate::engine::Cost;
use crate::puzzles::jigsaw::border::Border;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::{Kind, opposite};

/// To find and index the block of one stock, to sum one of its counts, and to link one state of an
/// axis to its successors.
const NANOSECONDS_PER_STOCK: f64 = 300.0;
const NANOSECONDS_PER_COUNT: f64 = 3.0;
const NANOSECONDS_PER_AXIS_STATE: f64 = 100.0;
const NANOSECONDS_TO_START: f64 = 30_000.0;
/// A block's header, beside its counts.
const BYTES_PER_BLOCK: f64 = 40.0;
/// The size of a count, and of a stock's entry in the index.
const BYTES_PER_WORD: f64 = 4.0;
/// About this share of all stocks is in the two largest layers.
const SHARE_IN_TWO_LAYERS: f64 = 0.2;

/// `None` where the method does not apply.
pub(crate) fn cost(heap: &Heap, for_sampling: bool) -> Option<Cost> {
    if !Border::factors_out(heap) || heap.rows.max(heap.cols) - 2 > WORD_BITS {
        return None;
    }
    let stocks = Stocks::new(heap)?.len() as f64;
    let (mut block, mut axis_states) = (1.0, 0.0);
    for (axis, arcs) in arc_counts(heap).into_iter().enumerate() {
        let (near, lines) = (NEAR[axis], [heap.cols, heap.rows][axis] - 2);
        let shows_one = |kind: Kind| kind.flats() == 1 << near && kind.bit(opposite(near)) == 1;
        let words = mean_words(lines as u32, heap.count_where(shows_one) as u32, arcs);
        block *= words;
        axis_states += words * arcs.iter().map(|&count| f64::from(count + 1)).product::<f64>();
    }
    let nanoseconds = NANOSECONDS_TO_START
        + axis_states * NANOSECONDS_PER_AXIS_STATE
        + stocks * (NANOSECONDS_PER_STOCK + block * NANOSECONDS_PER_COUNT);
    let share = if for_sampling { 1.0 } else { SHARE_IN_TWO_LAYERS };
    let bytes = stocks * (BYTES_PER_WORD + share * (BYTES_PER_BLOCK + block * BYTES_PER_WORD));
    Some(Cost { nanoseconds, bytes })
}

/// The mean number of words with the right number of ones, over how many switching pieces are down.
fn mean_words(lines: u32, ones_at_start: u32, [_, falls, rises, _]: [u32; 4]) -> f64 {
    let words =
        |ones: u32| (0..ones).fold(1.0, |ways, n| ways * f64::from(lines - n) / f64::from(n + 1));
    let ones = (0..=rises).flat_map(|risen| {
        (0..=falls).filter_map(move |fallen| (ones_at_start + risen).checked_sub(fallen))
    });
    let total: f64 = ones.filter(|&ones| ones <= lines).map(words).sum();
    total / f64::from((rises + 1) * (falls + 1))
}
