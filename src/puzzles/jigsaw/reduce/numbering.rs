//! The step from an arrangement of kinds to numbered pieces.
//!
//! Equal pieces are assigned in their input order, each with the fewest turns that make it fit.

use super::arrangement::arrange;
use super::heap::Heap;
use super::kind::{KINDS, Kind};
use crate::Stop;
use crate::base::budget::{Charge, Meter, Table};
use crate::engine::{BoxedStream, Stream};
use crate::puzzles::jigsaw::model::shape::Shape;
use crate::puzzles::jigsaw::model::{Assembly, Jigsaw};

/// Pieces between two polls.
const BATCH: usize = 1 << 16;

/// The assembly of `jigsaw` that shows `arrangement`.
pub(crate) fn number(
    jigsaw: &Jigsaw,
    arrangement: &[Kind],
    meter: &Meter,
) -> Result<Assembly, Stop> {
    let mut numbering = Numbering::new(jigsaw, &Heap::of(jigsaw), meter)?;
    numbering.number(arrangement)?;
    Ok(numbering.assembly)
}

/// Numbers any number of arrangements of one jigsaw without allocating.
struct Numbering {
    /// The piece numbers, sorted by class.
    sorted: Table<u32>,
    /// Beside each of those its shape, if pieces may be turned.
    shapes: Table<u8>,
    /// Where each class starts and ends in `sorted`.
    starts: [u32; KINDS],
    ends: [u32; KINDS],
    assembly: Assembly,
    _charge: Charge,
    meter: Meter,
}

impl Numbering {
    fn new(jigsaw: &Jigsaw, heap: &Heap, meter: &Meter) -> Result<Numbering, Stop> {
        let cells = heap.cells();
        let turned_cells = if heap.turn { cells } else { 0 };
        let (mut starts, mut filled) = ([0; KINDS], 0);
        for (class, count) in heap.classes() {
            starts[class.index()] = filled;
            filled += count;
        }
        let mut ends = starts;
        let (mut sorted, mut shapes) = (meter.table(cells)?, meter.table(turned_cells)?);
        for (piece, &shape) in jigsaw.pieces.iter().enumerate() {
            if (piece + 1) % BATCH == 0 {
                meter.poll()?;
            }
            let end = &mut ends[heap.class(Kind::of(shape)).index()];
            sorted[*end as usize] = piece as u32;
            if heap.turn {
                shapes[*end as usize] = shape.0;
            }
            *end += 1;
        }

        let bytes = cells * size_of::<usize>() + turned_cells;
        let _charge = meter.charge(bytes)?;
        let refused = |()| meter.out_of_memory(bytes as f64);
        let pieces = bytemuck::try_zeroed_vec(cells).map_err(refused)?;
        let turns =
            heap.turn.then(|| bytemuck::try_zeroed_vec(cells)).transpose().map_err(refused)?;
        let assembly = Assembly { pieces, turns };
        Ok(Numbering { sorted, shapes, starts, ends, assembly, _charge, meter: meter.clone() })
    }

    fn number(&mut self, arrangement: &[Kind]) -> Result<&Assembly, Stop> {
        let (sorted, shapes) = (&*self.sorted, &*self.shapes);
        let Assembly { pieces, turns } = &mut self.assembly;
        let mut next = self.starts;
        for (place, (&kind, piece)) in arrangement.iter().zip(pieces).enumerate() {
            if (place + 1) % BATCH == 0 {
                self.meter.poll()?;
            }
            let class = if turns.is_some() { kind.class() } else { kind }.index();
            if next[class] == self.ends[class] {
                return Err(Stop::bug(format_args!("an arrangement has too many pieces {kind}")));
            }
            let dealt = next[class] as usize;
            next[class] += 1;
            *piece = sorted[dealt] as usize;
            if let Some(turns) = turns {
                let fits = |&quarters: &u8| Kind::of(Shape(shapes[dealt]).turned(quarters)) == kind;
                turns[place] = (0..4).find(fits).unwrap_or(0);
            }
        }
        Ok(&self.assembly)
    }
}

struct Numbered<F> {
    next: F,
    arrangement: Vec<Kind>,
    numbering: Numbering,
}

impl<F: FnMut(&mut [Kind]) -> Result<bool, Stop> + Send> Stream<Assembly> for Numbered<F> {
    fn advance(&mut self) -> Result<Option<&Assembly>, Stop> {
        (self.next)(&mut self.arrangement)?
            .then(|| self.numbering.number(&self.arrangement))
            .transpose()
    }
}

/// The assemblies of the arrangements that `next` writes, until that gives false.
pub(crate) fn numbered(
    jigsaw: &Jigsaw,
    heap: &Heap,
    meter: &Meter,
    next: impl FnMut(&mut [Kind]) -> Result<bool, Stop> + Send + 'static,
) -> Result<BoxedStream<Assembly>, Stop> {
    let numbering = Numbering::new(jigsaw, heap, meter)?;
    Ok(Box::new(Numbered { next, arrangement: arrange(heap, meter, |_| {})?, numbering }))
}
