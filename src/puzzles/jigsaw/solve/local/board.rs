//! A full board on which all neighbours fit, whether or not the heap has its pieces.

use super::sides::{ALL, EAST, NORTH, SOUTH, Sides, WEST};
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::puzzles::jigsaw::reduce::kind::{KINDS, Kind};

/// A cell's number, row by row.
pub(super) type Place = u32;

pub(super) struct FittedBoard {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// After writing to these directly, call [`FittedBoard::index`].
    pub(super) cells: Buffer<Kind>,
    /// Where each kind lies, so that a rare one is picked as quickly as a common one.
    places: Vec<Buffer<Place>>,
    /// Each cell's position in its kind's list of places.
    slots: Buffer<u32>,
    /// The wrapping offset to the neighbour, for each single side.
    steps: [Place; ALL as usize + 1],
}

impl FittedBoard {
    /// Takes no large memory until cells are added.
    pub(super) fn new(rows: usize, columns: usize, meter: &Meter) -> FittedBoard {
        let mut steps = [0; ALL as usize + 1];
        let width = columns as Place;
        for (side, step) in [(NORTH, width.wrapping_neg()), (EAST, 1), (SOUTH, width), (WEST, !0)] {
            steps[usize::from(side)] = step;
        }
        let (cells, slots) = (meter.buffer(), meter.buffer());
        FittedBoard { rows, columns, cells, places: Vec::new(), slots, steps }
    }

    pub(super) fn index(&mut self, meter: &Meter) -> Result<(), Stop> {
        const CELLS_PER_POLL: usize = 1 << 16;
        self.places.resize_with(KINDS, || meter.buffer());
        self.places.iter_mut().for_each(Buffer::clear);
        self.slots.clear();
        self.slots.reserve(self.cells.len())?;
        for chunk in self.cells.chunks(CELLS_PER_POLL) {
            for kind in chunk {
                let places = &mut self.places[kind.index()];
                let slot = places.len() as u32;
                places.push(self.slots.len() as Place)?;
                self.slots.push(slot)?;
            }
            meter.poll()?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn at(&self, place: Place) -> Kind {
        self.cells[place as usize]
    }

    /// The row and the column.
    #[inline]
    pub(super) fn coordinates(&self, place: Place) -> [usize; 2] {
        let width = self.columns as Place;
        [(place / width) as usize, (place % width) as usize]
    }

    /// The place so many rows and columns further on, if it is on the board.
    #[inline]
    pub(super) fn translated(&self, from: [usize; 2], offset: [isize; 2]) -> Option<Place> {
        let [row, column] = [0, 1].map(|axis| from[axis].wrapping_add_signed(offset[axis]));
        (row < self.rows && column < self.columns).then(|| (row * self.columns + column) as Place)
    }

    /// The neighbour beyond one side, which is not flat.
    #[inline]
    pub(super) fn beyond(&self, place: Place, side: Sides) -> Place {
        place.wrapping_add(self.steps[usize::from(side & ALL)])
    }

    #[inline]
    pub(super) fn places_of(&self, kind: Kind) -> &[Place] {
        &self.places[kind.index()]
    }

    #[inline]
    pub(super) fn set(&mut self, place: Place, kind: Kind) -> Result<(), Stop> {
        let old = std::mem::replace(&mut self.cells[place as usize], kind);
        let slot = self.slots[place as usize];
        let places = &mut self.places[old.index()];
        if let Some(last) = places.pop().filter(|&last| last != place) {
            places[slot as usize] = last;
            self.slots[last as usize] = slot;
        }
        let places = &mut self.places[kind.index()];
        self.slots[place as usize] = places.len() as u32;
        places.push(place)
    }
}
