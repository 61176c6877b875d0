//! Turns a path with cycles beside it into one path of nearly the same total length.
//!
//! The path and the cycles are the *components*. Flipping a face on which several components each
//! have one stretch joins them all. Joins that lose no length come first, while flips that keep the
//! length move the unused cells about to make more of them possible. Then ever costlier joins are
//! taken, and any cycle that is left is dropped.

use super::faces::Faces;
use super::route::FlipRoute;
use crate::Stop;
use crate::base::budget::Ticker;
use crate::base::random::Rng;

/// Passes over the faces in which a join may cost nothing.
const FREE_PASSES: usize = 16;
/// What a join may cost in each further pass.
const LOSSES: [i64; 10] = [2, 2, 2, 2, 4, 4, 8, 16, 64, i64::MAX];
const WORK_PER_FACE: u64 = 20;

/// Which cells are on the same path or cycle. The path is component 0.
struct Components {
    of_cell: Vec<u32>,
    /// A union-find forest, whose roots are the least component of their set.
    parents: Vec<u32>,
    /// About how many cells each root has.
    sizes: Vec<i64>,
    cycles: usize,
}

impl Components {
    fn new(route: &FlipRoute, cycles: &[Vec<u32>]) -> Components {
        let mut of_cell = vec![0; route.part.len()];
        let mut sizes = vec![route.steps() as i64];
        for (component, cycle) in (1..).zip(cycles) {
            cycle.iter().for_each(|&cell| of_cell[cell as usize] = component);
            sizes.push(cycle.len() as i64);
        }
        Components {
            of_cell,
            parents: (0..sizes.len() as u32).collect(),
            sizes,
            cycles: cycles.len(),
        }
    }

    fn root(&mut self, cell: usize) -> u32 {
        let mut component = self.of_cell[cell] as usize;
        while self.parents[component] as usize != component {
            self.parents[component] = self.parents[self.parents[component] as usize];
            component = self.parents[component] as usize;
        }
        component as u32
    }

    /// Lists the components on a face in ascending order, and tells whether a flip would join them.
    fn gather(&mut self, route: &FlipRoute, face: usize, met: &mut Vec<u32>) -> bool {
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

    /// Records the flip of a face that met the given components.
    fn join(&mut self, route: &FlipRoute, face: usize, met: &[u32]) {
        for &component in &met[1..] {
            self.parents[component as usize] = met[0];
            self.sizes[met[0] as usize] += self.sizes[component as usize];
            self.cycles -= 1;
        }
        route.faces.rim(face).iter().for_each(|dart| self.of_cell[dart.cell()] = met[0]);
    }
}

/// The cycles that a merge met, each as its cells.
pub(crate) struct CoverCycles {
    /// Those of the cover itself.
    pub original: Vec<Vec<u32>>,
    /// Those that were left when nothing more could be joined for free.
    pub unmerged: Vec<Vec<u32>>,
}

impl FlipRoute<'_> {
    /// Replaces the route by one made from `cover`: the steps of a path and of disjoint cycles.
    pub fn merge(
        &mut self,
        cover: impl Iterator<Item = [u32; 2]>,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<CoverCycles, Stop> {
        self.load(cover, ticker)?;
        let original = self.cycles();
        let mut components = Components::new(self, &original);
        (0..FREE_PASSES).try_for_each(|_| self.join_pass(&mut components, 0, rng, ticker))?;
        let unmerged = self.cycles();
        LOSSES
            .into_iter()
            .try_for_each(|loss| self.join_pass(&mut components, loss, rng, ticker))?;
        self.follow(&self.path(), ticker)?;
        Ok(CoverCycles { original, unmerged })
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
        components: &mut Components,
        allowed_loss: i64,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let mut met = Vec::new();
        for face in Faces::NOWHERE as usize + 1..self.faces.len() {
            if components.cycles == 0 {
                break;
            }
            ticker.tick(WORK_PER_FACE)?;
            let contact = self.contacts[face];
            let loss = -contact.gain();
            let wanted = match contact.stretches {
                0 => false,
                1 => loss < 0 || loss == 0 && rng.percent(50),
                _ => loss <= allowed_loss,
            };
            if wanted && components.gather(self, face, &mut met) {
                let saved: i64 =
                    met[1..].iter().map(|&component| components.sizes[component as usize]).sum();
                if loss <= saved {
                    ticker.tick(self.flip(face))?;
                    components.join(self, face, &met);
                }
            }
        }
        Ok(())
    }
}
