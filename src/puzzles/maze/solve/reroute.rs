//! Lengthens a path by leading it through unused cells, however far: ruin and recreate.
//!
//! Where walls are dense, a face is long and the path touches it in many places, so it cannot flip.
//! A pass walks along the path, releases a stretch of it, and searches depth-first from the start of
//! that stretch through it and the unused cells. Any cell of the search tree that lies beside the
//! path further on gives another path, and the longest is taken unless it is shorter than before.
//!
//! It only finds paths. A pass visits each cell at most once.

use crate::Stop;
use crate::base::budget::{Charge, Meter, Ticker};
use crate::base::random::Rng;
use crate::puzzles::maze::reduce::part::{MazePart, NONE};

const BYTES_PER_CELL: usize = 30;
const WORK_PER_VISIT: u64 = 60;
const WORK_PER_CELL: u64 = 2;
/// The position of a cell that the pass has put on the new path.
const BEHIND: u32 = 0;

pub(super) struct Rerouter<'a> {
    part: &'a MazePart,
    /// Each cell's position on the path as it was when the pass began, or [`NONE`].
    positions: Vec<u32>,
    /// The cell from which a search of this pass has reached each cell, or [`NONE`].
    parents: Vec<u32>,
    stack: Vec<u32>,
    _charge: Charge,
}

/// A way from the start of a search through `last` back onto the path.
#[derive(Clone, Copy)]
struct Bypass {
    last: u32,
    rejoins_at: usize,
    gain: usize,
}

impl<'a> Rerouter<'a> {
    pub fn new(part: &'a MazePart, meter: &Meter) -> Result<Rerouter<'a>, Stop> {
        let charge = meter.charge(part.len().saturating_mul(BYTES_PER_CELL))?;
        let (positions, parents) = (vec![NONE; part.len()], vec![NONE; part.len()]);
        Ok(Rerouter { part, positions, parents, stack: Vec::new(), _charge: charge })
    }

    /// Makes passes in both directions for about `work`. The path grows to `most` steps at most.
    pub fn lengthen(
        &mut self,
        path: &mut Vec<u32>,
        most: usize,
        work: u64,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let until = ticker.work().saturating_add(work);
        while ticker.work() < until && path.len() <= most {
            for _ in 0..2 {
                // Stretches of every order of size are tried equally often.
                let scale = 1 << rng.below(path.len().ilog2() as usize);
                *path = self.pass(path, scale, most + 1 - path.len(), rng, ticker)?;
                path.reverse();
            }
        }
        Ok(())
    }

    /// Releases stretches of fewer than `scale` cells, and gains at most `spare` steps.
    fn pass(
        &mut self,
        old: &[u32],
        scale: usize,
        mut spare: usize,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<Vec<u32>, Stop> {
        ticker.tick(self.part.len() as u64 * WORK_PER_CELL)?;
        self.positions.fill(NONE);
        self.parents.fill(NONE);
        (0..).zip(old).for_each(|(position, &cell)| self.positions[cell as usize] = position);
        let (mut new, mut copied) = (Vec::with_capacity(old.len()), 0);
        let mut start = rng.below(scale);
        while start + 1 < old.len() {
            let mut end = (start + 1 + rng.below(scale)).min(old.len() - 1);
            if let Some(bypass) = self.search(old[start], [start, end], spare, rng, ticker)? {
                (end, spare) = (bypass.rejoins_at, spare - bypass.gain);
                old[start + 1..end].iter().for_each(|&cell| self.positions[cell as usize] = NONE);
                new.extend(&old[copied..=start]);
                let (first, mut cell) = (new.len(), bypass.last);
                while cell != old[start] {
                    new.push(cell);
                    self.positions[cell as usize] = BEHIND;
                    cell = self.parents[cell as usize];
                }
                new[first..].reverse();
                copied = end;
            }
            start = end + rng.below(scale + 1);
        }
        new.extend(&old[copied..]);
        Ok(new)
    }

    /// The best bypass from `root`, at position `start`, to position `end` or a later one.
    fn search(
        &mut self,
        root: u32,
        [start, end]: [usize; 2],
        spare: usize,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<Option<Bypass>, Stop> {
        let Rerouter { part, positions, parents, stack, .. } = self;
        let mut best: Option<Bypass> = None;
        stack.push(root);
        while let Some(&cell) = stack.last() {
            let is_open = |&next: &u32| {
                let position = positions[next as usize];
                parents[next as usize] == NONE
                    && (position == NONE || (start + 1..end).contains(&(position as usize)))
            };
            // Warnsdorff's rule keeps the search along walls, where it cuts off the least.
            let mut bits = rng.bits();
            let rank = |&next: &u32| {
                bits >>= u8::BITS;
                (part.neighbours_of(next).filter(is_open).count(), bits as u8)
            };
            let Some(next) = part.neighbours_of(cell).filter(is_open).min_by_key(rank) else {
                stack.pop();
                continue;
            };
            ticker.tick(WORK_PER_VISIT)?;
            parents[next as usize] = cell;
            stack.push(next);
            for position in part.neighbours_of(next).map(|beside| positions[beside as usize]) {
                let rejoins_at = position as usize;
                if position != NONE
                    && rejoins_at >= end
                    && let Some(gain) = (start + stack.len()).checked_sub(rejoins_at)
                    && gain <= spare
                    && best.is_none_or(|best| gain > best.gain)
                {
                    best = Some(Bypass { last: next, rejoins_at, gain });
                }
            }
        }
        Ok(best)
    }
}
