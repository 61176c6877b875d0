//! The search for the fewest replacements, from both ends.
//!
//! From below, a bound is raised past each size whose every trade is refuted. From above, local
//! search lays the board that is closest to the heap. Where the two meet, the number is least. All
//! work is bounded, except that the heap itself is decided, and on a judge's board so are the
//! trades of one and two pieces.

use super::bound::LowerBound;
use super::inventory::Inventory;
use super::trades::{LARGEST_TRADE, Trades};
use crate::Stop;
use crate::base::reason::counted;
use crate::engine::Planner;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::Kind;
use crate::puzzles::jigsaw::solve::decide::{Decision, decide_within};
use crate::puzzles::jigsaw::solve::local::approximate;

/// On boards with sides up to this, trades up to that size are settled whatever it takes.
const JUDGE_SIDE: usize = 6;
const ALWAYS_SETTLED: u32 = 2;

/// The limits on listing the trades of one size, on a larger board.
const LISTING_WORK: u64 = 500_000;
const MOST_TRADES: usize = 4096;

/// What is known so far.
#[derive(Default)]
pub(super) struct Fewest {
    /// The best full board.
    pub(super) kinds: Option<Vec<Kind>>,
    /// The number of replacements that no repair can go below.
    pub(super) bound: u32,
}

/// Leaves a board in `known`, unless it is stopped before it has one.
pub(super) fn search(heap: &Heap, known: &mut Fewest, planner: &Planner) -> Result<(), Stop> {
    let Fewest { kinds: best, bound } = known;
    let inventory = Inventory::of(heap);
    *bound = LowerBound::of(&inventory).fewest();
    planner.explain(|| format!("repair: the counts of sides call for {}", replacements(*bound)));
    if *bound == 0 {
        match decide_within(heap, u64::MAX, planner)? {
            Decision::Yes(kinds) => {
                *best = Some(kinds);
                return Ok(());
            }
            Decision::No(_) => *bound = 1,
            Decision::Open => return Err(Stop::bug("a search without a limit gave up")),
        }
    }
    let list = |size, most, work| Trades::list(heap, &inventory, size, most, work, planner);
    let note_refuted = |size| {
        planner.explain(|| format!("repair: every choice of {} fails", replacements(size)));
    };

    planner.progress("repair", None);
    let is_small = heap.rows.max(heap.cols) <= JUDGE_SIDE;
    while *bound <= LARGEST_TRADE {
        if is_small && *bound <= ALWAYS_SETTLED {
            let mut trades = list(*bound, usize::MAX, u64::MAX)?;
            if let Some(kinds) = trades.search(u64::MAX, planner)? {
                *best = Some(kinds);
                return Ok(());
            } else if !trades.are_refuted() {
                break;
            }
        } else if !list(*bound, 1, LISTING_WORK)?.are_refuted() {
            break;
        }
        note_refuted(*bound);
        *bound += 1;
    }

    let work = search_work(heap);
    let distance = approximate(heap, *bound, work, best, planner)?;
    planner.explain(|| format!("repair: local search needs {}", replacements(distance)));
    let sizes = *bound..distance.min(LARGEST_TRADE + 1);
    for size in sizes.clone() {
        let mut trades = list(size, MOST_TRADES, LISTING_WORK)?;
        if let Some(kinds) = trades.search(work / sizes.len() as u64, planner)? {
            *best = Some(kinds);
            return Ok(());
        } else if size == *bound && trades.are_refuted() {
            note_refuted(*bound);
            *bound += 1;
        }
    }
    Ok(())
}

/// Milliseconds for a small board, half a second from 30 x 30, and then in step with the area.
fn search_work(heap: &Heap) -> u64 {
    const LEAST: u64 = 300_000;
    const PER_SQUARED_CELL: u64 = 64;
    const PLATEAU: u64 = 50_000_000;
    const PER_CELL: u64 = 100;
    let cells = heap.cells() as u64;
    LEAST + (PER_SQUARED_CELL * cells * cells).min(PLATEAU) + PER_CELL * cells
}

fn replacements(amount: u32) -> String {
    counted(amount as usize, "replacement")
}
