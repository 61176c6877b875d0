//! Mazes. Those with a path are built round it; those without come from a [trap](traps).

mod board;
mod decoys;
mod reroute;
mod rivals;
mod traps;
mod unique;
mod walks;

pub(crate) use board::{Board, distance_to_door};
pub(super) use unique::within_map;

use super::{CaseKind, Draft, SOLVED_CELLS, WORK_PER_SOLVE, limits};
use crate::base::random::Rng;
use crate::{Cell, Maze, Puzzle, PuzzleKind, Stop};
use board::UNREACHED;

const MOST_WALL_PERCENT: usize = 35;

pub(super) fn attempt(kind: CaseKind, draft: &mut Draft<'_>) -> Result<Option<Maze>, Stop> {
    Ok(match kind {
        CaseKind::Random => Some(random(draft)),
        CaseKind::Yes => solvable(draft),
        CaseKind::No => unsolvable(draft)?,
        CaseKind::Hard => match draft.rng.below(3) {
            0 => traps::wrong_parity(draft),
            1 => traps::too_few_cells(draft),
            _ => traps::too_few_of_a_colour(draft),
        },
        CaseKind::Unique => unique::attempt(draft)?,
    })
}

/// Most values of T are in reach and have the right parity, or nearly every answer would be NO.
fn random(draft: &mut Draft<'_>) -> Maze {
    let (start, door) = two_cells(draft.rows, draft.columns, draft.rng);
    let board = scattered(draft);
    let steps = draft.fixed.unwrap_or_else(|| {
        let distance = start.distance(door);
        let spare = board.open_places().count().saturating_sub(distance);
        match draft.rng.below(10) {
            0 => draft.rng.between(1, most_steps(draft)),
            1 | 2 => draft.rng.between(1, draft.cells()),
            _ => distance + 2 * draft.rng.below(spare / 2 + 1),
        }
    });
    board.maze(start, door, steps)
}

fn solvable(draft: &mut Draft<'_>) -> Option<Maze> {
    let cells = draft.cells();
    let steps = draft.fixed.unwrap_or_else(|| draft.rng.between(1, cells - 1));
    if steps >= cells {
        return None;
    }
    let mut board = scattered(draft);
    let floor = open_board(draft);
    let mut path = walks::wander(&floor, steps, walks::Contact::Allowed, draft.rng);
    if path.len() <= steps {
        path = walks::stretch(&walks::through_every_cell(&floor, draft.rng), steps, draft.rng)?;
    }
    path.iter().for_each(|&place| board.open[place] = true);
    Some(board.maze_of_path(&path))
}

fn unsolvable(draft: &mut Draft<'_>) -> Result<Option<Maze>, Stop> {
    if draft.cells() <= SOLVED_CELLS && draft.rng.percent(90) {
        let maze = random(draft);
        if !passes_cheap_checks(&maze) {
            return Ok(None);
        }
        draft.ticker.tick(WORK_PER_SOLVE)?;
        return Ok((!maze.is_solvable(draft.budget)?).then_some(maze));
    }
    let trap = if draft.rng.percent(50) { traps::too_few_of_a_colour } else { traps::small_room };
    Ok(trap(draft).filter(passes_cheap_checks))
}

/// Whether the door is in reach, the parity fits, and the start is joined to more cells than T.
fn passes_cheap_checks(maze: &Maze) -> bool {
    let board = Board::of(maze);
    let distances = board.distances(board.place(maze.start));
    let reached = distances.iter().filter(|&&distance| distance != UNREACHED).count();
    maze.parity_fits()
        && maze.steps < reached
        && distances[board.place(maze.door)] as usize <= maze.steps
}

/// The greatest T that is drawn.
fn most_steps(draft: &Draft<'_>) -> usize {
    if limits::allows_size(PuzzleKind::Maze, draft.rows, draft.columns) {
        *limits::STEPS.end()
    } else {
        draft.cells() + draft.cells() / 3 + 1
    }
}

fn open_board(draft: &Draft<'_>) -> Board {
    Board::from_fn(draft.rows, draft.columns, |_| true)
}

fn scattered(draft: &mut Draft<'_>) -> Board {
    let walls = draft.rng.between(0, MOST_WALL_PERCENT);
    Board::from_fn(draft.rows, draft.columns, |_| !draft.rng.percent(walls))
}

/// Two different cells of a board that has them.
fn two_cells(rows: usize, columns: usize, rng: &mut Rng) -> (Cell, Cell) {
    let cells = rows * columns;
    let first = rng.below(cells);
    let second = (first + rng.between(1, cells - 1)) % cells;
    (Cell::new(first / columns, first % columns), Cell::new(second / columns, second % columns))
}

/// Two cells whose distance has the parity of `steps`, if a few draws find them.
fn ends_for(steps: usize, rows: usize, columns: usize, rng: &mut Rng) -> Option<(Cell, Cell)> {
    const DRAWS: usize = 16;
    let mut pairs = (0..DRAWS).map(|_| two_cells(rows, columns, rng));
    pairs.find(|(start, door)| start.distance(*door) % 2 == steps % 2)
}
