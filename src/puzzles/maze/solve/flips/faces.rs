//! The faces of a block, each a cycle of cells.

use crate::Stop;
use crate::base::budget::Ticker;
use crate::puzzles::maze::reduce::part::{MazePart, NONE, opposite};

/// A directed edge: a cell and the direction of a step out of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Dart(u32);

impl Dart {
    fn new(cell: usize, direction: usize) -> Dart {
        Dart((cell * 4 + direction) as u32)
    }

    #[inline]
    pub fn cell(self) -> usize {
        self.0 as usize / 4
    }

    #[inline]
    pub fn direction(self) -> usize {
        self.0 as usize % 4
    }
}

pub(super) struct Faces {
    /// Face `f` is `darts[starts[f]..starts[f + 1]]`.
    starts: Vec<u32>,
    darts: Vec<Dart>,
    /// The face on the right of each step, or [`Faces::NOWHERE`] where there is no such step.
    /// These are also the faces that a cell lies on.
    pub beside: Vec<[u32; 4]>,
}

impl Faces {
    /// An empty face, which spares the inner loops a test for missing neighbours.
    pub const NOWHERE: u32 = 0;

    pub fn new(part: &MazePart, ticker: &mut Ticker) -> Result<Faces, Stop> {
        const WORK_PER_CELL: u64 = 30;
        let mut faces = Faces {
            starts: vec![0, 0],
            darts: Vec::with_capacity(4 * part.len()),
            beside: vec![[Faces::NOWHERE; 4]; part.len()],
        };
        if part.is_corridor() {
            return Ok(faces);
        }
        for (cell, neighbours) in part.neighbours.iter().enumerate() {
            ticker.tick(WORK_PER_CELL)?;
            for (direction, &neighbour) in neighbours.iter().enumerate() {
                if neighbour != NONE && faces.beside[cell][direction] == Faces::NOWHERE {
                    faces.trace(part, cell, direction);
                }
            }
        }
        Ok(faces)
    }

    /// Walks round a face by always turning as far right as possible.
    fn trace(&mut self, part: &MazePart, mut cell: usize, mut direction: usize) {
        let face = self.len() as u32;
        while self.beside[cell][direction] != face {
            self.beside[cell][direction] = face;
            self.darts.push(Dart::new(cell, direction));
            cell = part.neighbours[cell][direction] as usize;
            direction = (direction + 1) % 4;
            while part.neighbours[cell][direction] == NONE {
                direction = (direction + 3) % 4;
            }
        }
        self.starts.push(self.darts.len() as u32);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The steps round a face, in order.
    #[inline]
    pub fn rim(&self, face: usize) -> &[Dart] {
        &self.darts[self.starts[face] as usize..self.starts[face + 1] as usize]
    }

    /// Each step round a face, with the direction back to the cell before it.
    #[inline]
    pub fn corners(&self, face: usize) -> impl Iterator<Item = (Dart, usize)> + '_ {
        let rim = self.rim(face);
        let mut arrival = rim.last().map_or(0, |dart| dart.direction());
        rim.iter()
            .map(move |&dart| (dart, opposite(std::mem::replace(&mut arrival, dart.direction()))))
    }

    /// The mean number of steps round a face, rounded down.
    pub fn mean_size(&self) -> usize {
        self.darts.len() / (self.len() - 1).max(1)
    }
}
