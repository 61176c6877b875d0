//! The greedy start: one pass from a corner, drawing each piece in proportion to what is left.
//!
//! Drawing from what is left corrects its own errors, so a loose heap ends a few times the board's
//! side away from its goal. Where nothing left fits, a kind that the heap lacks is laid, and the
//! board still fits together. A heap that was cut by a rule fills well only from the corner where
//! the rule began. The cost is constant for each cell.

use super::board::FittedBoard;
use super::goal::Goal;
use super::sides::{EAST, NORTH, SOUTH, Sides, WEST, flipped, opposite};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::{KINDS, Kind};

/// For each corner, the way along a row and the way from row to row.
pub(super) const CORNERS: [(Sides, Sides); 4] =
    [(EAST, SOUTH), (WEST, NORTH), (EAST, NORTH), (WEST, SOUTH)];

/// Odds for each piece that is left, for a kind that has run out, and for one that never was there.
const ODDS_LEFT: u64 = 1 << 20;
const ODDS_USED_UP: u64 = 1 << 14;
const ODDS_FOREIGN: u64 = 1;
/// The factor for a choice after which some kind of the heap suits the next cell.
const ODDS_ONWARD: u64 = 1 << 8;

const NANOSECONDS_PER_CELL: u64 = 10;

/// Fills and indexes the board, and returns its distance from the goal.
pub(super) fn fill(
    board: &mut FittedBoard,
    heap: &Heap,
    goal: &Goal,
    corner: usize,
    rng: &mut Rng,
    meter: &Meter,
) -> Result<u32, Stop> {
    let (rows, columns) = (board.rows, board.columns);
    let (onward, downward) = CORNERS[corner];
    let choices = [0, onward, downward, onward | downward];
    let row_at = |step| if downward == SOUTH { step } else { rows - 1 - step };
    let column_at = |step| if onward == EAST { step } else { columns - 1 - step };

    // Indexed by a kind of which only the sides towards the filled cells are set.
    let mut can_continue = [false; KINDS];
    for &kind in goal.members.iter().flatten().filter(|&&kind| goal.wanted[goal.class(kind)] > 0) {
        can_continue[flipped(kind, kind.bits() & (onward | downward)).index()] = true;
    }
    let least_odds = goal.wanted.map(|wanted| if wanted > 0 { ODDS_USED_UP } else { ODDS_FOREIGN });
    let mut left = goal.wanted;

    board.cells.resize(rows * columns, Kind::new(0, 0))?;
    let mut from_above = meter.buffer::<Sides>();
    from_above.resize(columns, 0)?;
    let mut ticker = meter.ticker();
    for row in (0..rows).map(row_at) {
        let cells = &mut board.cells[row * columns..][..columns];
        let mut forced = Kind::new(heap.flats_at(row, column_at(0)), from_above[0]);
        for step in 0..columns {
            let next = (step + 1 < columns)
                .then(|| Kind::new(heap.flats_at(row, column_at(step + 1)), from_above[step + 1]));
            let next_after = |choice| next.map(|next| flipped(next, opposite(choice & onward)));
            let (mut total, mut running_odds) = (0, [0; 4]);
            for (choice, running) in choices.into_iter().zip(&mut running_odds) {
                if choice & forced.flats() == 0 {
                    let class = goal.class(flipped(forced, choice));
                    let odds = left[class].max(0) as u64 * ODDS_LEFT + least_odds[class];
                    let is_open = next_after(choice).is_none_or(|next| can_continue[next.index()]);
                    total += if is_open { odds * ODDS_ONWARD } else { odds };
                }
                *running = total;
            }
            let drawn = ((u128::from(rng.bits()) * u128::from(total)) >> u64::BITS) as u64;
            let choice = choices[running_odds.iter().filter(|&&odds| odds <= drawn).count()];
            let kind = flipped(forced, choice);
            cells[column_at(step)] = kind;
            left[goal.class(kind)] -= 1;
            from_above[step] = opposite(choice & downward);
            forced = next_after(choice).unwrap_or(forced);
        }
        ticker.tick(columns as u64 * NANOSECONDS_PER_CELL)?;
    }
    board.index(meter)?;
    Ok(left.iter().map(|&left| (-left).max(0) as u32).sum())
}
