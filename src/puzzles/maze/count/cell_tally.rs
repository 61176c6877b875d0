//! The paths through each cell of a maze, collected piece by piece. Cells with equal counts, as
//! along a corridor, share one number.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use crate::base::budget::{Charge, Meter};
use crate::engine::Odds;
use crate::puzzles::maze::reduce::part::MazePart;
use crate::{Cell, Stop};

const WORK_PER_CELL: u64 = 30;

pub(super) struct CellTally {
    /// Each distinct count, with its index.
    classes: FxHashMap<UBig, usize>,
    cells: Vec<(Cell, usize)>,
    /// The cells at which pieces begin, to which each of several branches may add.
    entries: FxHashMap<Cell, UBig>,
    bytes: usize,
    charge: Charge,
}

impl CellTally {
    pub(super) fn new(meter: &Meter) -> Result<CellTally, Stop> {
        let (classes, cells, entries) = Default::default();
        Ok(CellTally { classes, cells, entries, bytes: 0, charge: meter.charge(0)? })
    }

    /// Adds `factor` times the `uses` of each cell of a part, but for its exit.
    pub(super) fn add_piece<'a>(
        &mut self,
        part: &MazePart,
        uses: impl Fn(u32) -> &'a UBig,
        factor: &UBig,
        meter: &Meter,
    ) -> Result<(), Stop> {
        self.add_entry(part.cell(part.entry), &(uses(part.entry) * factor))?;
        self.claim(2 * part.len() * size_of::<(Cell, usize)>())?;
        let (mut last, mut ticker) = (None, meter.ticker());
        for cell in (0..part.len() as u32).filter(|&cell| cell != part.entry && cell != part.exit) {
            let count = uses(cell);
            ticker
                .tick(WORK_PER_CELL + (count.as_words().len() * factor.as_words().len()) as u64)?;
            let class = match last {
                Some((known, class)) if known == count => class,
                _ => self.class(count * factor)?,
            };
            last = Some((count, class));
            self.cells.push((part.cell(cell), class));
        }
        Ok(())
    }

    pub(super) fn add_entry(&mut self, cell: Cell, count: &UBig) -> Result<(), Stop> {
        self.claim(2 * size_of::<(Cell, UBig)>() + size_of_val(count.as_words()))?;
        *self.entries.entry(cell).or_default() += count;
        Ok(())
    }

    fn class(&mut self, count: UBig) -> Result<usize, Stop> {
        let (next, digits) = (self.classes.len(), size_of_val(count.as_words()));
        let class = *self.classes.entry(count).or_insert(next);
        if class == next {
            self.claim(2 * size_of::<(UBig, usize)>() + digits)?;
        }
        Ok(class)
    }

    fn claim(&mut self, more_bytes: usize) -> Result<(), Stop> {
        self.bytes = self.bytes.saturating_add(more_bytes);
        self.charge.resize(self.bytes)
    }

    pub(super) fn into_odds(mut self, size: (usize, usize), total: UBig) -> Odds {
        for (cell, count) in self.entries {
            let next = self.classes.len();
            self.cells.push((cell, *self.classes.entry(count).or_insert(next)));
        }
        let mut counts = vec![UBig::ZERO; self.classes.len()];
        self.classes.into_iter().for_each(|(count, class)| counts[class] = count);
        Odds::from_classes(size, total, counts, self.cells)
    }
}
