//! Finds a [rigid](uniqueness::is_rigid) path of a given length between two cells of a map.
//!
//! It starts from a shortest path, and keeps replacing a random stretch by another way round. This
//! is a local search of bounded work: where it fails, such a path may still exist.

use super::floor::UNREACHED;
use super::walks::Contact;
use super::{PaddedFloor, uniqueness};
use crate::Stop;
use crate::base::random::Rng;
use crate::tools::generate::draft::Draft;

const MOVES_PER_STEP: usize = 100;
const MOST_WORK: u64 = 300_000_000;
/// The search for a detour enters this many cells for each step that the detour may have.
const VISITS_PER_STEP: usize = 8;
/// After this many moves for each step, the path may also run beside itself, or get shorter.
const STRICT_MOVES_PER_STEP: usize = 8;
const WORK_PER_VISIT: u64 = 40;

/// The longest path found of at most `steps` steps. `None` if the door is further than that.
pub(super) fn lengthen(
    map: &PaddedFloor,
    ends: [usize; 2],
    steps: usize,
    draft: &mut Draft<'_>,
) -> Result<Option<Vec<usize>>, Stop> {
    let Some(mut path) = shortest(map, ends, draft.rng).filter(|path| path.len() - 1 <= steps)
    else {
        return Ok(None);
    };
    let mut longest = path.clone();
    let mut on_path = map.with_only(&path);
    let last_work = draft.ticker.work() + MOST_WORK;
    for moves in 0..steps.saturating_mul(MOVES_PER_STEP) {
        if longest.len() > steps || draft.ticker.work() > last_work {
            break;
        }
        let rng = &mut *draft.rng;
        let span = any_scale(path.len() - 1, rng);
        let first = rng.below(path.len() - span);
        let old = first + 1..first + span;
        let most_steps = span + (2 * any_scale(steps, rng)).min(steps + 1 - path.len());
        // Paths that keep apart from themselves make better puzzles, but cannot fill a board.
        let is_relaxed = moves > steps * STRICT_MOVES_PER_STEP && rng.percent(50);
        let contact = if is_relaxed { Contact::Allowed } else { Contact::Avoided };

        path[old.clone()].iter().for_each(|&place| on_path.open[place] = false);
        let gap = [path[first], path[first + span]];
        let (new, visits) = detour(map, &mut on_path, gap, most_steps, contact, rng);
        // A loss of a few steps now and then gets the search out of a local optimum.
        let tolerated_loss =
            if is_relaxed && rng.percent(10) { 2 * any_scale(span, rng) } else { 0 };
        draft.ticker.tick(WORK_PER_VISIT * (visits + span) as u64)?;
        let mut placed = old.clone();
        if let Some(new) =
            new.filter(|new| new.len() + tolerated_loss >= old.len() && *new != path[old.clone()])
        {
            let changed = [&path[..old.start], &new, &path[old.end..]].concat();
            if uniqueness::is_rigid(map, &changed, draft.ticker)? {
                (path, placed) = (changed, old.start..old.start + new.len());
            }
        }
        path[placed].iter().for_each(|&place| on_path.open[place] = true);
        if path.len() > longest.len() {
            longest.clone_from(&path);
        }
    }
    Ok(Some(longest))
}

/// From 1 to `most`, with every order of magnitude about equally likely.
fn any_scale(most: usize, rng: &mut Rng) -> usize {
    let bits = rng.between(1, most.ilog2() as usize + 1);
    rng.between(1, most.min(1 << bits))
}

fn shortest(map: &PaddedFloor, [start, door]: [usize; 2], rng: &mut Rng) -> Option<Vec<usize>> {
    let distances = map.distances(door);
    let closer = |&here: &usize| {
        let mut ways = map.neighbours(here);
        rng.shuffle(&mut ways);
        ways.into_iter().find(|&next| distances[next] < distances[here])
    };
    (distances[start] != UNREACHED).then(|| std::iter::successors(Some(start), closer).collect())
}

/// The inner cells of a random way across `gap` that avoids the rest of the path, and the number of
/// cells that the search entered. `on_path` is left as it was.
fn detour(
    map: &PaddedFloor,
    on_path: &mut PaddedFloor,
    [from, to]: [usize; 2],
    most_steps: usize,
    contact: Contact,
    rng: &mut Rng,
) -> (Option<Vec<usize>>, usize) {
    let mut way: Vec<usize> = Vec::new();
    let mut pending = vec![(from, 0_usize)];
    let (mut visits, mut arrived) = (0, false);
    while let Some((here, taken)) = pending.pop().filter(|_| visits < VISITS_PER_STEP * most_steps)
    {
        way.drain(taken.saturating_sub(1)..).for_each(|place| on_path.open[place] = false);
        if here == to {
            arrived = true;
            break;
        }
        if taken > 0 {
            on_path.open[here] = true;
            way.push(here);
        }
        visits += 1;
        let mut ways = map.neighbours(here);
        rng.shuffle(&mut ways);
        let must_arrive = contact == Contact::Avoided && ways.contains(&to);
        let may_enter = |&next: &usize| {
            map.open[next]
                && !on_path.open[next]
                && !must_arrive
                && taken + map.cell(next).distance(map.cell(to)) < most_steps
                && (contact == Contact::Allowed
                    || on_path.open_neighbours(next).all(|other| other == here || other == to))
        };
        let entered = ways.into_iter().filter(|next| *next == to || may_enter(next));
        pending.extend(entered.map(|next| (next, taken + 1)));
    }
    way.iter().for_each(|&place| on_path.open[place] = false);
    (arrived.then_some(way), visits)
}
