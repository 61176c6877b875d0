//! Opens as much floor as it can, to mislead, round a [rigid](uniqueness::is_rigid) path,
//! which stays the only one of its length.
//!
//! Dead ends add no path at all. Shortcuts that skip separate stretches add only shorter ones. Both
//! take linear time. Any other wall is opened only if an exhaustive search then finds no second
//! path.

use super::PaddedFloor;
use super::floor::UNREACHED;
use super::uniqueness::{self, Paths};
use crate::Stop;
use crate::tools::generate::draft::Draft;

/// On larger boards the exhaustive search can afford to test few walls, so shortcuts are cut first.
const MOST_CELLS_WITHOUT_SHORTCUTS: usize = 900;
/// The most steps that a shortcut skips. Skipped stretches may not overlap, so one long shortcut
/// would exclude many short ones.
const LONGEST_SKIP: u32 = 100;
pub(super) const WORK_PER_SEARCH: u64 = 20_000_000;
const WORK_FOR_ALL_SEARCHES: u64 = 400_000_000;
const WORK_PER_CELL: u64 = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Walls that change nothing are left standing, to mislead.
    Puzzle,
    /// The map's floor is kept wherever it can be.
    KeepMap,
}

/// How an open cell is joined to the path.
#[derive(Clone, Copy, Default)]
struct Attachment {
    /// The index of the path's cell at which the branch starts.
    anchor: u32,
    /// The steps from there.
    depth: u32,
    /// The place of the branch's first cell, or the cell's own if it is on the path.
    branch: u32,
}

/// `board` starts as the path alone, and gains cells of `map`.
struct DecoyBuilder<'a> {
    map: &'a PaddedFloor,
    path: &'a [usize],
    board: PaddedFloor,
    attachments: Vec<Attachment>,
    /// By the place of its first cell, whether a branch is part of a shortcut.
    in_shortcut: Vec<bool>,
}

/// A board that holds `path` and is open only where `map` is.
pub(super) fn surround(
    map: &PaddedFloor,
    path: &[usize],
    purpose: Purpose,
    draft: &mut Draft<'_>,
) -> Result<PaddedFloor, Stop> {
    let places = map.open.len();
    let (attachments, in_shortcut) = (vec![Attachment::default(); places], vec![false; places]);
    let mut builder =
        DecoyBuilder { map, path, board: map.with_only(path), attachments, in_shortcut };
    builder.grow_dead_ends(draft)?;
    let mut walls: Vec<usize> =
        map.open_places().filter(|&place| !builder.board.open[place]).collect();
    draft.rng.shuffle(&mut walls);
    if draft.cells() > MOST_CELLS_WITHOUT_SHORTCUTS {
        builder.cut_shortcuts(&walls, draft)?;
    }
    if purpose == Purpose::KeepMap {
        builder.open_harmless(&walls);
    }
    builder.open_by_search(&walls, draft)?;
    Ok(builder.board)
}

impl DecoyBuilder<'_> {
    fn grow_dead_ends(&mut self, draft: &mut Draft<'_>) -> Result<(), Stop> {
        for (anchor, &place) in (0..).zip(self.path) {
            self.attachments[place] = Attachment { anchor, depth: 0, branch: place as u32 };
        }
        let mut growing = self.path.to_vec();
        draft.rng.shuffle(&mut growing);
        while let Some(&here) = growing.last() {
            draft.ticker.tick(WORK_PER_CELL)?;
            let mut ways = self.map.neighbours(here);
            draft.rng.shuffle(&mut ways);
            let extends_dead_end = |&next: &usize| {
                self.map.open[next]
                    && !self.board.open[next]
                    && self.board.open_neighbours(next).count() == 1
            };
            let Some(next) = ways.into_iter().find(extends_dead_end) else {
                growing.pop();
                continue;
            };
            let Attachment { anchor, depth, branch } = self.attachments[here];
            let branch = if depth == 0 { next as u32 } else { branch };
            self.attachments[next] = Attachment { anchor, depth: depth + 1, branch };
            self.board.open[next] = true;
            growing.push(next);
        }
        Ok(())
    }

    /// By index, whether the step from that cell can be skipped where the path runs beside itself.
    fn skippable_steps(&self) -> Vec<bool> {
        let indices = uniqueness::indices(self.map, self.path);
        let mut skippable_until = 0;
        let is_skippable = |(index, &place): (u32, &usize)| {
            let beside = self.map.neighbours(place).map(|next| indices[next]);
            let later = beside.into_iter().filter(|&other| other != UNREACHED && other > index + 1);
            skippable_until = later.fold(skippable_until, u32::max);
            index < skippable_until
        };
        (0..).zip(self.path).map(is_skippable).collect()
    }

    fn cut_shortcuts(&mut self, walls: &[usize], draft: &mut Draft<'_>) -> Result<(), Stop> {
        let mut skippable = self.skippable_steps();
        for &wall in walls {
            draft.ticker.tick(WORK_PER_CELL)?;
            let sides: Vec<Attachment> =
                self.board.open_neighbours(wall).map(|next| self.attachments[next]).collect();
            let [one, other] = sides[..] else { continue };
            let skipped = one.anchor.abs_diff(other.anchor);
            let stretch =
                &mut skippable[one.anchor.min(other.anchor) as usize..][..skipped as usize];
            if (one.depth + other.depth + 3..=LONGEST_SKIP).contains(&skipped)
                && !stretch.contains(&true)
                && sides.iter().all(|side| !self.in_shortcut[side.branch as usize])
            {
                stretch.fill(true);
                self.board.open[wall] = true;
                self.attachments[wall] = Attachment { branch: wall as u32, ..one };
                for place in [wall, one.branch as usize, other.branch as usize] {
                    self.in_shortcut[place] = true;
                }
            }
        }
        Ok(())
    }

    /// Gives a designer's map back the cells that no path could use: those beside one dead-end
    /// branch only, and those that stay cut off.
    fn open_harmless(&mut self, walls: &[usize]) {
        for &wall in walls {
            let mut sides = self.board.open_neighbours(wall).map(|next| self.attachments[next]);
            let Some(attachment) = sides.next().filter(|attachment| attachment.depth > 0) else {
                continue;
            };
            let is_dead_end = !self.in_shortcut[attachment.branch as usize];
            let is_harmless = is_dead_end && sides.all(|other| other.branch == attachment.branch);
            drop(sides);
            if is_harmless {
                (self.board.open[wall], self.attachments[wall]) = (true, attachment);
            }
        }
        let is_cut_off = |&wall: &usize| self.board.open_neighbours(wall).next().is_none();
        let cut_off: Vec<usize> = walls.iter().copied().filter(is_cut_off).collect();
        cut_off.into_iter().for_each(|place| self.board.open[place] = true);
    }

    fn open_by_search(&mut self, walls: &[usize], draft: &mut Draft<'_>) -> Result<(), Stop> {
        let steps = self.path.len() - 1;
        let ends = [self.path[0], self.path[steps]];
        let last_work = draft.ticker.work() + WORK_FOR_ALL_SEARCHES;
        for &wall in walls {
            if !self.board.open[wall] && draft.ticker.work() < last_work {
                self.board.open[wall] = true;
                let paths =
                    uniqueness::count(&self.board, ends, steps, WORK_PER_SEARCH, draft.ticker)?;
                self.board.open[wall] = paths == Paths::One;
            }
        }
        Ok(())
    }
}
