//! Mazes with exactly one path of T steps.
//!
//! Walls can block every other path, except one through the very same cells. So this first finds a
//! [rigid](uniqueness::is_rigid) path, which has no such twin, and then opens [decoys] round it.

use super::decoys::{self, Purpose};
use super::draws::{ends_for, open_board};
use super::floor::{PaddedFloor, distance_to_door, passes_cheap_checks};
use super::reroute;
use super::uniqueness::{self, Paths};
use super::walks::{self, Contact};
use crate::base::reason::counted;
use crate::tools::generate::draft::{Draft, SOLVED_CELLS};
use crate::{Answer, Maze, Puzzle, Stop};

/// The fewest steps of a path that is not a shortest one.
const SHORTEST_DETOUR: usize = 3;
/// A board of at most this width counts as a narrow strip.
const WIDEST_STRIP: usize = 3;
const ATTEMPTS_ON_A_MAP: usize = 12;
const WORK_ON_A_MAP: u64 = 1_500_000_000;
/// How many of a small map's paths are looked through when the local search has failed.
const MOST_LISTED_PATHS: usize = 100_000;

pub(super) fn attempt(draft: &mut Draft<'_>) -> Result<Option<Maze>, Stop> {
    let floor = open_board(draft);
    let Some(path) = rigid_path(&floor, draft)? else { return Ok(None) };
    let steps = path.len() - 1;
    let allows_detour =
        draft.rows.min(draft.columns) > 1 && draft.fixed.is_none_or(|_| steps >= SHORTEST_DETOUR);
    if allows_detour && floor.cell(path[0]).distance(floor.cell(path[steps])) == steps {
        return Ok(None);
    }
    let maze = decoys::surround(&floor, &path, Purpose::Puzzle, draft)?.maze_of_path(&path);
    Ok((!allows_detour || distance_to_door(&maze) < steps).then_some(maze))
}

fn rigid_path(floor: &PaddedFloor, draft: &mut Draft<'_>) -> Result<Option<Vec<usize>>, Stop> {
    let cells = draft.cells();
    let steps = draft.fixed.unwrap_or_else(|| usual_steps(cells, draft));
    if steps >= cells {
        return Ok(None);
    }
    let is_short = cells.min(steps) <= SOLVED_CELLS;
    let contact =
        if is_short && draft.rng.percent(50) { Contact::Allowed } else { Contact::Avoided };
    let path = if !is_short && draft.rows.min(draft.columns) <= WIDEST_STRIP {
        let plain = walks::random_path(floor, steps - 2, contact, draft.rng);
        with_u_turn(floor, plain, draft)?
    } else {
        walks::random_path(floor, steps, contact, draft.rng)
    };
    let is_long_enough = path.len() > steps || draft.fixed.is_none() && !is_short;
    if is_long_enough && uniqueness::is_rigid(floor, &path, draft.ticker)? {
        return Ok(Some(path));
    }
    if let Some((start, door)) = ends_for(steps, draft.rows, draft.columns, draft.rng)
        && let Some(path) =
            reroute::lengthen(floor, [start, door].map(|end| floor.place(end)), steps, draft)?
        && path.len() > steps
    {
        return Ok(Some(path));
    }
    Ok(walks::stretch(&walks::serpentine(floor, 2), steps, draft.rng).filter(|_| !is_short))
}

/// `path` with one step replaced by three round a square, if it stays rigid. That step is then a
/// shortcut, for which a narrow strip has no other room.
fn with_u_turn(
    floor: &PaddedFloor,
    path: Vec<usize>,
    draft: &mut Draft<'_>,
) -> Result<Vec<usize>, Stop> {
    const DRAWS: usize = 200;
    let on_path = floor.with_only(&path);
    for _ in 0..DRAWS {
        let (index, way) = (draft.rng.between(1, path.len() - 1), draft.rng.below(4));
        let beside = [path[index - 1], path[index]].map(|place| floor.neighbours(place)[way]);
        if beside.iter().all(|&place| floor.open[place] && !on_path.open[place]) {
            let longer = [&path[..index], &beside, &path[index..]].concat();
            if uniqueness::is_rigid(floor, &longer, draft.ticker)? {
                return Ok(longer);
            }
        }
    }
    Ok(path)
}

/// About half of the floor: enough to wind, and leaving enough for decoys.
fn usual_steps(cells: usize, draft: &mut Draft<'_>) -> usize {
    draft.rng.between(cells * 2 / 5, cells * 3 / 5).max(SHORTEST_DETOUR).min(cells - 1)
}

/// `map` with walls added, or a refusal.
pub(in crate::tools::generate) fn within_map(
    map: &Maze,
    draft: &mut Draft<'_>,
) -> Result<Maze, Stop> {
    let floor = PaddedFloor::of(map);
    let ends = [map.start, map.door].map(|end| floor.place(end));
    let (distance, cells) = (distance_to_door(map), map.floor.count_ones());
    let steps = draft.fixed.unwrap_or_else(|| {
        let usual = usual_steps(cells, draft).max(distance.min(cells) + 2);
        usual + (usual + distance % 2) % 2
    });
    let map = &map.clone().with_steps(steps);
    refuse_if_pathless(map, distance, draft)?;
    if uniqueness::count(&floor, ends, steps, decoys::WORK_PER_SEARCH, draft.ticker)? == Paths::One
    {
        return Ok(map.clone());
    }

    let mut plain = None;
    let last_work = draft.ticker.work() + WORK_ON_A_MAP;
    for _ in 0..ATTEMPTS_ON_A_MAP {
        if let Some(path) = reroute::lengthen(&floor, ends, steps, draft)?
            && (path.len() > steps || draft.fixed.is_none())
        {
            let maze =
                decoys::surround(&floor, &path, Purpose::KeepMap, draft)?.maze_of_path(&path);
            if steps == distance || distance_to_door(&maze) < maze.steps {
                return Ok(maze);
            }
            plain = Some(maze);
        }
        if draft.ticker.work() > last_work {
            break;
        }
    }
    if plain.is_none()
        && let Some(path) = listed_rigid_path(map, &floor, draft)?
    {
        plain = Some(decoys::surround(&floor, &path, Purpose::KeepMap, draft)?.maze_of_path(&path));
    }
    plain.ok_or_else(|| {
        let steps = counted(steps, "step");
        Stop::unsupported(format!(
            "found no walls that leave the map exactly one path of {steps}; try another T"
        ))
    })
}

/// Walls cannot give a map a path. The solver is asked only where it answers at once.
fn refuse_if_pathless(map: &Maze, distance: usize, draft: &Draft<'_>) -> Result<(), Stop> {
    let is_worth_asking = match draft.fixed {
        Some(_) => draft.cells() <= SOLVED_CELLS || !passes_cheap_checks(map),
        None => distance > map.steps,
    };
    if is_worth_asking && let Answer::No(reason) = map.solve(draft.budget)? {
        return Err(Stop::unsupported(format!("the map has no path to keep: {reason}")));
    }
    Ok(())
}

fn listed_rigid_path(
    map: &Maze,
    floor: &PaddedFloor,
    draft: &mut Draft<'_>,
) -> Result<Option<Vec<usize>>, Stop> {
    if draft.cells() > SOLVED_CELLS {
        return Ok(None);
    }
    for cells in map.solutions(draft.budget).take(MOST_LISTED_PATHS) {
        let path: Vec<usize> = cells?.into_iter().map(|cell| floor.place(cell)).collect();
        if uniqueness::is_rigid(floor, &path, draft.ticker)? {
            return Ok(Some(path));
        }
    }
    Ok(None)
}
