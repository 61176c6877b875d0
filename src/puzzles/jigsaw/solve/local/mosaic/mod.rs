//! A *mosaic* is a board made of zones, each cut with one of a few periodic textures.
//!
//! Small moves do not lead from disorder to such a board, as it needs the same order over large
//! areas. But its cells fall into few *sites*, whose cells hold the same kind whatever the textures
//! are. So the count of each kind is a short sum, and annealing can fit the textures and their
//! zones to a heap at a cost that does not depend on the size of the board. Only finding the sites
//! and laying the board take a pass over the cells.
//!
//! A joint follows the texture of the cell above it or to its left, so neighbours always fit.

mod annealing;
mod designer;
mod palette;
mod partition;
#[cfg(test)]
mod tests;
mod texture;

use super::sides::{EAST, NORTH, SOUTH, WEST};
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::Kind;
pub(super) use designer::Designer;
use partition::{Partition, Site};
use texture::{Periods, Texture};

const MOST_TEXTURES: usize = 4;

#[derive(Clone)]
pub(super) struct Mosaic {
    partition: Partition,
    periods: Periods,
    textures: Vec<Texture>,
    /// Which texture each zone has.
    labels: Vec<u8>,
    /// How far its counts are from the heap's, by the annealing's measure.
    misfit: f32,
}

impl Mosaic {
    #[inline]
    fn labels_of(&self, site: Site) -> [usize; 3] {
        site.zones.map(|zone| usize::from(self.labels[usize::from(zone)]))
    }

    /// The kind at a site whose zones have these labels.
    #[inline]
    fn kind(&self, labels: [usize; 3], site: Site) -> Kind {
        let [own, above, left] =
            labels.map(|label| self.textures[label].0[usize::from(site.phase)]);
        Kind::new(site.flats, own & (EAST | SOUTH) | above & NORTH | left & WEST)
    }

    /// Writes the whole board, row by row.
    pub(super) fn lay(
        &self,
        heap: &Heap,
        cells: &mut Buffer<Kind>,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let [mut above, mut here] = [meter.buffer(), meter.buffer()];
        above.resize(heap.cols, 0)?;
        here.resize(heap.cols, 0)?;
        cells.resize(heap.cells(), Kind::default())?;
        let mut ticker = meter.ticker();
        for (row, cells) in cells.chunks_mut(heap.cols).enumerate() {
            self.partition.zones_of_row(heap, row, &mut here);
            let first = self.periods.phase(row, 0) as u8;
            let phases = (first..first + self.periods.columns as u8).cycle();
            for ((column, cell), phase) in cells.iter_mut().enumerate().zip(phases) {
                let zones = [here[column], above[column], here[column.saturating_sub(1)]];
                let site = Site { zones, phase, flats: heap.flats_at(row, column) };
                *cell = self.kind(self.labels_of(site), site);
            }
            ticker.tick(4 * heap.cols as u64)?;
            std::mem::swap(&mut above, &mut here);
        }
        Ok(())
    }
}
