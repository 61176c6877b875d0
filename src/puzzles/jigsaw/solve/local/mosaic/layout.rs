//! One mosaic: its zones and textures, and the board that they make.

use super::partition::{Partition, Site};
use super::texture::{Periods, Texture};
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::Kind;
use crate::puzzles::jigsaw::solve::local::sides::{EAST, NORTH, SOUTH, WEST};

pub(super) const MOST_TEXTURES: usize = 4;

#[derive(Clone)]
pub(crate) struct Mosaic {
    pub(super) partition: Partition,
    pub(super) periods: Periods,
    pub(super) textures: Vec<Texture>,
    /// Which texture each zone has.
    pub(super) labels: Vec<u8>,
    /// How far its counts are from the heap's, by the annealing's measure.
    pub(super) misfit: f32,
}

impl Mosaic {
    #[inline]
    pub(super) fn labels_of(&self, site: Site) -> [usize; 3] {
        site.zones.map(|zone| usize::from(self.labels[usize::from(zone)]))
    }

    /// The kind at a site whose zones have these labels.
    #[inline]
    pub(super) fn kind(&self, labels: [usize; 3], site: Site) -> Kind {
        let [own, above, left] =
            labels.map(|label| self.textures[label].0[usize::from(site.phase)]);
        Kind::new(site.flats, own & (EAST | SOUTH) | above & NORTH | left & WEST)
    }

    /// Writes the whole board, row by row.
    pub(crate) fn lay(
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
