//! A route: a path through a part, stored so that whether a face can flip is known in constant time.

use super::faces::Faces;
use crate::Stop;
use crate::base::budget::{Charge, Meter, Ticker};
use crate::base::grid::ones;
use crate::puzzles::maze::reduce::part::{MazePart, opposite};

/// The faces, their contacts and the queue of a greedy pass.
const BYTES_PER_CELL: usize = 60;
/// The fixed overhead, which matters in a chain of very many small parts.
const BYTES_PER_ROUTE: usize = 600;
const WORK_PER_STEP: u64 = 10;

/// How the route meets a face.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// The face's used cells less its used steps, which is the number of separate stretches.
    pub stretches: i32,
    pub used_steps: i32,
    pub size: i32,
}

impl Contact {
    #[inline]
    pub fn can_flip(self) -> bool {
        (self.stretches == 1) & (self.used_steps > 0)
    }

    /// How much longer a flip makes the route.
    #[inline]
    pub fn gain(self) -> i64 {
        i64::from(self.size - 2 * self.used_steps)
    }
}

pub(crate) struct FlipRoute<'a> {
    pub(super) part: &'a MazePart,
    pub(super) faces: Faces,
    /// For each cell, a bit for each direction in which the route leaves it.
    pub(super) exits: Vec<u8>,
    pub(super) contacts: Vec<Contact>,
    steps: usize,
    _charge: Charge,
}

impl<'a> FlipRoute<'a> {
    /// Starts from a path that leads from the part's entry to its exit.
    pub fn new(part: &'a MazePart, path: &[u32], meter: &Meter) -> Result<FlipRoute<'a>, Stop> {
        let charge = meter
            .charge(part.len().saturating_mul(BYTES_PER_CELL).saturating_add(BYTES_PER_ROUTE))?;
        let mut ticker = meter.ticker();
        let faces = Faces::new(part, &mut ticker)?;
        let mut route = FlipRoute {
            part,
            faces,
            exits: Vec::new(),
            contacts: Vec::new(),
            steps: 0,
            _charge: charge,
        };
        route.follow(path, &mut ticker)?;
        Ok(route)
    }

    #[inline]
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Replaces the route by another path.
    pub fn follow(&mut self, path: &[u32], ticker: &mut Ticker) -> Result<(), Stop> {
        self.load(path.windows(2).map(|pair| [pair[0], pair[1]]), ticker)
    }

    /// Replaces the route by the given steps, which may form cycles beside the path.
    pub(super) fn load(
        &mut self,
        steps: impl Iterator<Item = [u32; 2]>,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let size = |face| self.faces.rim(face).len() as i32;
        let untouched = |face| Contact { stretches: 0, used_steps: 0, size: size(face) };
        self.contacts.clear();
        self.contacts.extend((0..self.faces.len()).map(untouched));
        self.exits.clear();
        self.exits.resize(self.part.len(), 0);
        self.steps = 0;
        for [from, to] in steps {
            ticker.tick(2 * WORK_PER_STEP)?;
            let direction = self.part.direction(from, to);
            for (cell, direction) in
                [(from as usize, direction), (to as usize, opposite(direction))]
            {
                let faces = self.faces.beside[cell];
                if self.exits[cell] == 0 {
                    faces.into_iter().for_each(|face| self.contacts[face as usize].stretches += 1);
                }
                self.exits[cell] |= 1 << direction;
                let contact = &mut self.contacts[faces[direction] as usize];
                contact.used_steps += 1;
                contact.stretches -= 1;
            }
            self.steps += 1;
        }
        Ok(())
    }

    /// The cells from the entry to the exit.
    pub fn path(&self) -> Vec<u32> {
        self.cells_from(self.part.entry).collect()
    }

    /// The path that begins at `first`, or the cycle through it.
    pub(super) fn cells_from(&self, first: u32) -> impl Iterator<Item = u32> + '_ {
        let mut way_back = 0;
        std::iter::successors(Some(first), move |&cell| {
            let direction = ones(u64::from(self.exits[cell as usize] & !way_back)).next()?;
            way_back = 1 << opposite(direction);
            Some(self.part.neighbours[cell as usize][direction]).filter(|&next| next != first)
        })
    }

    /// Swaps the used and unused steps of a face, on which every used cell has a used step.
    /// Returns the work done.
    #[inline]
    pub(super) fn flip(&mut self, face: usize) -> u64 {
        let before = self.contacts[face];
        for (dart, back) in self.faces.corners(face) {
            let exits = &mut self.exits[dart.cell()];
            let came_in = i32::from(*exits >> back & 1);
            let goes_on = i32::from(*exits >> dart.direction() & 1);
            *exits ^= 1 << back | 1 << dart.direction();
            let faces = self.faces.beside[dart.cell()];
            for face in faces {
                self.contacts[face as usize].stretches += 1 - came_in - goes_on;
            }
            let across = &mut self.contacts[faces[back] as usize];
            across.used_steps += 1 - 2 * came_in;
            across.stretches -= 1 - 2 * came_in;
        }
        self.contacts[face] = Contact { used_steps: before.size - before.used_steps, ..before };
        self.steps = self.steps.wrapping_add_signed(before.gain() as isize);
        before.size as u64 * WORK_PER_STEP
    }
}
