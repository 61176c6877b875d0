//! A part of a maze: a region that every path enters at one cell and leaves at another.

use crate::base::budget::{Meter, Table};
use crate::{Cell, Stop};

/// Stands for a missing neighbour.
pub(crate) const NONE: u32 = u32::MAX;

/// Directions run clockwise, and index [`MazePart::neighbours`].
pub(crate) const UP: usize = 0;
pub(crate) const RIGHT: usize = 1;
pub(crate) const DOWN: usize = 2;
pub(crate) const LEFT: usize = 3;

#[inline]
pub(crate) const fn opposite(direction: usize) -> usize {
    direction ^ 2
}

/// Either a biconnected block, which stays connected without any one cell, or a corridor without a choice.
/// Its cells are known by their index in `cells`.
#[derive(Clone, Debug)]
pub(crate) struct MazePart {
    /// In row-major order.
    pub(crate) cells: Vec<Cell>,
    /// For each cell and direction, the neighbour in this part or [`NONE`].
    pub(crate) neighbours: Vec<[u32; 4]>,
    pub(crate) entry: u32,
    pub(crate) exit: u32,
}

impl MazePart {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub(crate) fn cell(&self, index: u32) -> Cell {
        self.cells[index as usize]
    }

    #[inline]
    pub(crate) fn neighbours_of(&self, index: u32) -> impl Iterator<Item = u32> + use<> {
        self.neighbours[index as usize].into_iter().filter(|&other| other != NONE)
    }

    #[inline]
    pub(crate) fn degree(&self, index: u32) -> usize {
        self.neighbours_of(index).count()
    }

    /// Whether the part has only one path.
    pub(crate) fn is_corridor(&self) -> bool {
        self.degree(self.entry) == 1
    }

    /// The direction of the step between two neighbours.
    #[inline]
    pub(crate) fn direction(&self, from: u32, to: u32) -> usize {
        self.neighbours[from as usize].iter().take_while(|&&other| other != to).count()
    }

    /// The number of steps from `source` to each cell.
    pub(crate) fn distances_from(&self, source: u32, meter: &Meter) -> Result<Table<u32>, Stop> {
        const WORK_PER_CELL: u64 = 15;
        let mut ticker = meter.ticker();
        let mut distances = meter.table::<u32>(self.len())?;
        let mut queue = meter.table::<u32>(self.len())?;
        let (distance, queue) = (&mut *distances, &mut *queue);
        distance.fill(NONE);
        (distance[source as usize], queue[0]) = (0, source);
        let mut reached = 1;
        for index in 0..self.len() {
            ticker.tick(WORK_PER_CELL)?;
            let cell = queue[index];
            for next in self.neighbours_of(cell) {
                if distance[next as usize] == NONE {
                    distance[next as usize] = distance[cell as usize] + 1;
                    queue[reached] = next;
                    reached += 1;
                }
            }
        }
        Ok(distances)
    }

    /// A shortest path from the entry to the exit.
    pub(crate) fn shortest_path(&self, meter: &Meter) -> Result<Vec<u32>, Stop> {
        let distance = self.distances_from(self.exit, meter)?;
        let nearer = |&cell: &u32| {
            self.neighbours_of(cell).find(|&next| distance[next as usize] < distance[cell as usize])
        };
        Ok(std::iter::successors(Some(self.entry), nearer).collect())
    }
}
