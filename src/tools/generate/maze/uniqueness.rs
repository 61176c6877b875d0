//! Proofs that no other path has the same length and the same ends as a given one.

use super::PaddedFloor;
use super::floor::UNREACHED;
use crate::Stop;
use crate::base::budget::Ticker;

const WORK_PER_CELL: u64 = 8;
/// A longer path is only proved rigid by [`contacts_nest`], and not by search.
const MOST_SEARCHED_STEPS: usize = 64;
const WORK_PER_SHORT_PATH: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Paths {
    None,
    One,
    Several,
    /// The search ran out of work.
    Unknown,
}

/// Whether `path` is proved *rigid*: the only Hamiltonian path of its own cells between its ends.
pub(super) fn is_rigid(
    board: &PaddedFloor,
    path: &[usize],
    ticker: &mut Ticker,
) -> Result<bool, Stop> {
    ticker.tick(board.open.len() as u64 + 2 * WORK_PER_CELL * path.len() as u64)?;
    let steps = path.len() - 1;
    Ok(contacts_nest(board, path)
        || steps <= MOST_SEARCHED_STEPS
            && count(
                &board.with_only(path),
                [path[0], path[steps]],
                steps,
                WORK_PER_SHORT_PATH,
                ticker,
            )? == Paths::One)
}

/// Each place's index on `path`, or [`UNREACHED`].
pub(super) fn indices(board: &PaddedFloor, path: &[usize]) -> Vec<u32> {
    let mut indices = vec![UNREACHED; board.open.len()];
    (0..).zip(path).for_each(|(index, &place)| indices[place] = index);
    indices
}

/// Where the path runs beside itself, a walker can skip the stretch in between. If no two such
/// stretches overlap, unless one holds the other, nothing leads back to a skipped cell.
fn contacts_nest(board: &PaddedFloor, path: &[usize]) -> bool {
    let indices = indices(board, path);
    let mut outside_any_stretch: Vec<u32> = Vec::new();
    for (index, &place) in (0..).zip(path) {
        let mut beside = board.neighbours(place).map(|next| indices[next]);
        beside.sort_unstable();
        for &earlier in beside.iter().rev().filter(|&&other| other < index) {
            while outside_any_stretch.pop_if(|last| *last > earlier).is_some() {}
            if outside_any_stretch.last() != Some(&earlier) {
                return false;
            }
        }
        outside_any_stretch.push(index);
    }
    true
}

/// Counts the paths of `steps` steps up to two, by exhaustive search within `most_work`. At each
/// fork it drops the ways from which the door is too far or too few cells are left.
pub(super) fn count(
    board: &PaddedFloor,
    [start, door]: [usize; 2],
    steps: usize,
    most_work: u64,
    ticker: &mut Ticker,
) -> Result<Paths, Stop> {
    let last_work = ticker.work() + most_work;
    ticker.tick(WORK_PER_CELL * board.open.len() as u64)?;
    let mut free = without_dead_ends(board, [start, door]);
    let (mut distances, mut reached) = (vec![UNREACHED; free.open.len()], Vec::new());
    let (mut path, mut found) = (Vec::new(), Paths::None);
    // Places still to be entered, each with the steps that lead to it.
    let mut pending = vec![(start, 0)];
    while let Some((here, taken)) = pending.pop() {
        path.drain(taken..).for_each(|place| free.open[place] = true);
        if here == door || taken == steps {
            match found {
                _ if here != door || taken != steps => {}
                Paths::None => found = Paths::One,
                _ => return Ok(Paths::Several),
            }
            continue;
        }
        free.open[here] = false;
        path.push(here);
        let is_fork = free.open_neighbours(here).count() > 1;
        if is_fork {
            free.flood(door, &mut distances, &mut reached);
        }
        let left = steps - taken;
        let is_open =
            |&next: &usize| !is_fork || (distances[next] as usize) < left && reached.len() >= left;
        pending.extend(free.open_neighbours(here).filter(is_open).map(|next| (next, taken + 1)));
        ticker.tick(WORK_PER_CELL * if is_fork { reached.len() as u64 } else { 2 })?;
        if ticker.work() > last_work {
            return Ok(Paths::Unknown);
        }
    }
    Ok(found)
}

fn without_dead_ends(board: &PaddedFloor, ends: [usize; 2]) -> PaddedFloor {
    let mut trimmed = board.clone();
    for mut place in board.open_places() {
        while trimmed.open[place]
            && !ends.contains(&place)
            && trimmed.open_neighbours(place).count() < 2
        {
            trimmed.open[place] = false;
            place = trimmed.open_neighbours(place).next().unwrap_or(place);
        }
    }
    trimmed
}
