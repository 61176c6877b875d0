//! Mazes. Those with a path are built round it; those without are
//! [built to have none](pathless), or found by the solver.

mod decoys;
mod draws;
mod floor;
mod pathless;
mod reroute;
mod unique;
mod uniqueness;
mod walks;

pub(crate) use floor::PaddedFloor;
#[cfg(any(feature = "cli", test))]
pub(crate) use floor::distance_to_door;
pub(super) use unique::within_map;

use super::CaseKind;
use super::draft::{Draft, SOLVED_CELLS, WORK_PER_SOLVE};
use crate::{Maze, Puzzle, Stop};
use draws::{most_steps, open_board, scattered, two_cells};
use floor::passes_cheap_checks;

pub(super) fn attempt(kind: CaseKind, draft: &mut Draft<'_>) -> Result<Option<Maze>, Stop> {
    Ok(match kind {
        CaseKind::Random => Some(random(draft)),
        CaseKind::Yes => solvable(draft),
        CaseKind::No => unsolvable(draft)?,
        CaseKind::Hard => match draft.rng.below(3) {
            0 => pathless::wrong_parity(draft),
            1 => pathless::too_few_cells(draft),
            _ => pathless::too_few_of_a_colour(draft),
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
    let mut path = walks::random_path(&floor, steps, walks::Contact::Allowed, draft.rng);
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
    let build =
        if draft.rng.percent(50) { pathless::too_few_of_a_colour } else { pathless::small_room };
    Ok(build(draft).filter(passes_cheap_checks))
}
