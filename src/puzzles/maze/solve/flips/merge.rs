//! Turns a path with cycles beside it into one path of nearly the same total length.
//!
//! Flipping a face on which several different pieces each have one stretch joins them all. Joins
//! that lose nothing come first, while level flips move the unused cells about to make more of them
//! possible. Then ever dearer joins are taken, and any cycle that is left is dropped.

use super::faces::Faces;
use super::route::Route;
use crate::Stop;
use crate::base::budget::Ticker;
use crate::base::random::Rng;

/// Passes over the faces in which a join may cost nothing.
const FREE_PASSES: usize = 16;
/// What a join may cost in each further pass.
const LOSSES: [i64; 10] = [2, 2, 2, 2, 4, 4, 8, 16, 64, i64::MAX];
const WORK_PER_FACE: u64 = 20;

/// Which cells are on the same path or cycle. The path is piece 0.
struct Pieces {
    of_cell: Vec<u32>,
    /// A union-find forest, whose roots are the least piece of their set.
    parents: Vec<u32>,
    /// About how many cells each root has.
    sizes: Vec<i64>,
    cycles: usize,
}

impl Pieces {
    fn new(route: &Route, cycles: &[Vec<u32>]) -> Pieces {
        let mut of_cell = vec![0; route.part.len()];
        let mut sizes = vec![route.steps() as i64];
        for (piece, cycle) in (1..).zip(cycles) {
            cycle.iter().for_each(|&cell| of_cell[cell as usize] = piece);
            sizes.push(cycle.len() as i64);
        }
        Pieces { of_cell, parents: (0..sizes.len() as u32).collect(), sizes, cycles: cycles.len() }
    }

    fn root(&mut self, cell: usize) -> u32 {
        let mut piece = self.of_cell[cell] as usize;
        while self.parents[piece] as usize != piece {
            self.parents[piece] = self.parents[self.parents[piece] as usize];
            piece = self.parents[piece] as usize;
        }
        piece as u32
    }

    /// Lists the pieces on a face in ascending order, and tells whether a flip would join them.
    fn gather(&mut self, route: &Route, face: usize, met: &mut Vec<u32>) -> bool {
        met.clear();
        for (dart, back) in route.faces.corners(face) {
            let exits = route.exits[dart.cell()];
            if exits != 0 && exits >> back & 1 == 0 {
                if exits >> dart.direction() & 1 == 0 {
                    return false;
                }
                met.push(self.root(dart.cell()));
            }
        }
        met.sort_unstable();
        met.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// Records the flip of a face that met the given pieces.
    fn join(&mut self, route: &Route, face: usize, met: &[u32]) {
        for &piece in &met[1..] {
            self.parents[piece as usize] = met[0];
            self.sizes[met[0] as usize] += self.sizes[piece as usize];
            self.cycles -= 1;
        }
        route.faces.rim(face).iter().for_each(|dart| self.of_cell[dart.cell()] = met[0]);
    }
}

/// Cycles that a merge met, each as its cells.
pub(crate) struct Cycles {
    /// Those of the cover itself.
    pub original: Vec<Vec<u32>>,
    /// Those that were left when nothing more could be joined for free.
    pub stubborn: Vec<Vec<u32>>,
}

impl Route<'_> {
    /// Replaces the route by one made from `cover`: the steps of a path and of disjoint cycles.
    pub fn merge(
        &mut self,
        cover: impl Iterator<Item = [u32; 2]>,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<Cycles, Stop> {
        self.load(cover, ticker)?;
        let original = self.cycles();
        let mut pieces = Pieces::new(self, &original);
        (0..FREE_PASSES).try_for_each(|_| self.join_pass(&mut pieces, 0, rng, ticker))?;
        let stubborn = self.cycles();
        LOSSES.into_iter().try_for_each(|loss| self.join_pass(&mut pieces, loss, rng, ticker))?;
        self.follow(&self.path(), ticker)?;
        Ok(Cycles { original, stubborn })
    }

    fn cycles(&self) -> Vec<Vec<u32>> {
        let mut is_left: Vec<bool> = self.exits.iter().map(|&exits| exits != 0).collect();
        self.cells_from(self.part.entry).for_each(|cell| is_left[cell as usize] = false);
        let mut cycles = Vec::new();
        for first in 0..self.part.len() {
            if is_left[first] {
                let cycle = self.cells_from(first as u32);
                cycles.push(cycle.inspect(|&cell| is_left[cell as usize] = false).collect());
            }
        }
        cycles
    }

    fn join_pass(
        &mut self,
        pieces: &mut Pieces,
        allowed_loss: i64,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let mut met = Vec::new();
        for face in Faces::NOWHERE as usize + 1..self.faces.len() {
            if pieces.cycles == 0 {
                break;
            }
            ticker.tick(WORK_PER_FACE)?;
            let tally = self.tallies[face];
            let loss = -tally.gain();
            let wanted = match tally.stretches {
                0 => false,
                1 => loss < 0 || loss == 0 && rng.percent(50),
                _ => loss <= allowed_loss,
            };
            if wanted && pieces.gather(self, face, &mut met) {
                let saved: i64 = met[1..].iter().map(|&piece| pieces.sizes[piece as usize]).sum();
                if loss <= saved {
                    ticker.tick(self.flip(face))?;
                    pieces.join(self, face, &met);
                }
            }
        }
        Ok(())
    }
}
