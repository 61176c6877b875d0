//! Turns a path with cycles beside it into one path of nearly the same total length.
//!
//! Flipping a face on which several different pieces each have one stretch joins them all. Joins
//! that lose nothing come first, while level flips move the unused cells about to make more of them
//! possible. Then ever dearer joins are taken, and any cycle that is left is dropped.

use super::faces::Faces;
use super::route::Route;
use crate::Stop;
use crate::budget::Ticker;
use crate::maze::part::NONE;
use crate::random::Rng;

/// Passes over the faces for each loss that a join may cost.
const SCHEDULE: [(usize, i64); 7] =
    [(24, 0), (8, 2), (4, 4), (2, 8), (2, 16), (1, 64), (1, i64::MAX)];
const WORK_PER_FACE: u64 = 20;

/// Which cells are on the same path or cycle. The path is piece 0.
struct Pieces {
    of_cell: Vec<u32>,
    /// A union-find forest, whose roots are the least piece of their set.
    parents: Vec<u32>,
    /// The number of cells that each root had at the outset.
    sizes: Vec<i64>,
    cycles: usize,
}

impl Pieces {
    fn new(route: &Route) -> Pieces {
        let mut of_cell = vec![NONE; route.part.len()];
        let mut sizes = Vec::new();
        for first in std::iter::once(route.part.entry).chain(0..route.part.len() as u32) {
            if route.exits[first as usize] != 0 && of_cell[first as usize] == NONE {
                let piece = sizes.len() as u32;
                let cells = route.cells_from(first).inspect(|&cell| of_cell[cell as usize] = piece);
                sizes.push(cells.count() as i64);
            }
        }
        Pieces {
            of_cell,
            parents: (0..sizes.len() as u32).collect(),
            cycles: sizes.len() - 1,
            sizes,
        }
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

impl Route<'_> {
    /// Replaces the route by one made from `cover`: the steps of a path and of disjoint cycles.
    pub fn merge(
        &mut self,
        cover: impl Iterator<Item = [u32; 2]>,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        self.load(cover, ticker)?;
        let mut pieces = Pieces::new(self);
        let mut met = Vec::new();
        for allowed_loss in
            SCHEDULE.into_iter().flat_map(|(passes, loss)| std::iter::repeat_n(loss, passes))
        {
            for face in Faces::NOWHERE as usize + 1..self.faces.len() {
                if pieces.cycles == 0 {
                    return Ok(());
                }
                ticker.tick(WORK_PER_FACE)?;
                let tally = self.tallies[face];
                let loss = -tally.gain();
                let wanted = match tally.stretches {
                    0 => false,
                    1 => loss < 0 || loss == 0 && rng.bits() % 2 == 0,
                    _ => loss <= allowed_loss,
                };
                if wanted && pieces.gather(self, face, &mut met) {
                    let saved: i64 =
                        met[1..].iter().map(|&piece| pieces.sizes[piece as usize]).sum();
                    if loss <= saved {
                        ticker.tick(self.flip(face))?;
                        pieces.join(self, face, &met);
                    }
                }
            }
        }
        self.follow(&self.path(), ticker)
    }
}
