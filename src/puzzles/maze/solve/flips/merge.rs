//! Turns a path with cycles beside it into one path of nearly the same total length.
//!
//! The path and the cycles are the *components*. Flipping a face on which several components each
//! have one stretch joins them all. Joins that lose no length come first, while flips that keep the
//! length move the unused cells about to make more of them possible. Flips beside a cycle that is
//! left may split a component, and so open a free join. Then ever costlier joins are taken, and any cycle that is left is dropped.

use super::faces::{Dart, Faces};
use super::route::FlipRoute;
use crate::Stop;
use crate::base::budget::Ticker;
use crate::base::random::Rng;

/// Passes over the faces in which a join may cost nothing.
const FREE_PASSES: usize = 8;
/// Shaking ends after this many rounds in a row that leave no fewer cycles.
const IDLE_SHAKES: usize = 4;
/// What a join may cost in each further pass.
const LOSSES: [i64; 10] = [2, 2, 2, 2, 4, 4, 8, 16, 64, i64::MAX];
const WORK_PER_FACE: u64 = 2;
const WORK_PER_STEP: u64 = 10;
const WORK_PER_CORNER: u64 = 5;

/// Which cells are on the same path or cycle. The path is component 0.
struct Components {
    of_cell: Vec<u32>,
    /// A union-find forest, whose roots are the least component of their set.
    parents: Vec<u32>,
    /// About how many cells each root has.
    sizes: Vec<i64>,
    cycles: usize,
    /// The faces that were seen to have all their cells on the path, and so join nothing.
    is_settled: Vec<bool>,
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
            is_settled: vec![false; route.faces.len()],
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
        let mut unmerged = self.cycles();
        let (mut fewest, mut idle) = (unmerged.len(), 0);
        while !unmerged.is_empty() && idle < IDLE_SHAKES {
            ticker.tick(2 * self.steps() as u64 * WORK_PER_STEP)?;
            let flipped = self.shake(&unmerged, &mut components, rng);
            components = Components::new(self, &self.cycles());
            // The flips may be undone only after every other join has had its chance.
            for is_barred in [true, false] {
                flipped.iter().for_each(|&face| components.is_settled[face] = is_barred);
                self.join_pass(&mut components, 0, rng, ticker)?;
            }
            unmerged = self.cycles();
            idle = if unmerged.len() < fewest { 0 } else { idle + 1 };
            fewest = fewest.min(unmerged.len());
        }
        LOSSES
            .into_iter()
            .try_for_each(|loss| self.join_pass(&mut components, loss, rng, ticker))?;
        self.follow(&self.path(), ticker)?;
        Ok(CoverCycles { original, unmerged })
    }

    /// Flips some faces near where `cycles` touch other components, at no loss, and returns them.
    fn shake(
        &mut self,
        cycles: &[Vec<u32>],
        components: &mut Components,
        rng: &mut Rng,
    ) -> Vec<usize> {
        let mut faces = Vec::new();
        for &cell in cycles.iter().flatten() {
            for other in self.part.neighbours_of(cell) {
                if components.root(other as usize) != components.root(cell as usize) {
                    let near = self.part.neighbours_of(other);
                    faces.extend(
                        near.flat_map(|near| self.faces.beside[near as usize])
                            .map(|face| face as usize),
                    );
                }
            }
        }
        faces.sort_unstable();
        faces.dedup();
        rng.shuffle(&mut faces);
        faces.retain(|&face| {
            let contact = self.contacts[face];
            let takes_part = |(dart, back): (Dart, usize)| {
                let exits = self.exits[dart.cell()];
                exits == 0 || exits & (1 << back | 1 << dart.direction()) != 0
            };
            let flips = contact.used_steps > 0
                && contact.gain() == 0
                && self.faces.corners(face).all(takes_part)
                && rng.percent(50);
            if flips {
                self.flip(face);
            }
            flips
        });
        faces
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
                _ => loss <= allowed_loss && !components.is_settled[face],
            };
            if !wanted {
                continue;
            }
            ticker.tick(contact.size as u64 * WORK_PER_CORNER)?;
            if components.gather(self, face, &mut met) {
                let saved: i64 =
                    met[1..].iter().map(|&component| components.sizes[component as usize]).sum();
                if loss <= saved {
                    ticker.tick(self.flip(face))?;
                    components.join(self, face, &met);
                }
            } else {
                let is_full = contact.stretches + contact.used_steps == contact.size;
                components.is_settled[face] =
                    is_full && met.len() == contact.stretches as usize && met.last() == Some(&0);
            }
        }
        Ok(())
    }
}
