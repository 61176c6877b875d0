//! A *texture* is a periodic cut of the whole plane.

use crate::base::random::Rng;
use crate::puzzles::jigsaw::solve::local::sides::{EAST, NORTH, SOUTH, Sides, WEST};

pub(super) const LONGEST_PERIOD: usize = 6;
pub(super) const PHASES: usize = LONGEST_PERIOD * LONGEST_PERIOD;

/// After so many rows and columns, all the textures of a mosaic repeat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Periods {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Periods {
    /// The number of a cell within its period.
    #[inline]
    pub(super) fn phase(self, row: usize, column: usize) -> usize {
        row % self.rows * self.columns + column % self.columns
    }

    pub(super) fn phases(self) -> usize {
        self.rows * self.columns
    }

    /// The least common multiple of the two.
    pub(super) fn common(self) -> usize {
        (1..self.columns)
            .map(|times| times * self.rows)
            .find(|length| length.is_multiple_of(self.columns))
            .unwrap_or(self.phases())
    }
}

/// For each phase, the sides whose joint is 1.
#[derive(Clone, Copy)]
pub(super) struct Texture(pub(super) [Sides; PHASES]);

impl Texture {
    pub(super) const BLANK: Texture = Texture([0; PHASES]);

    /// Moved by a few cells, or with some joints of a cell reversed. Half of the reversals repeat
    /// within the period, so that simple textures stay near each other.
    pub(super) fn mutated(mut self, periods: Periods, rng: &mut Rng) -> Texture {
        let Periods { rows, columns } = periods;
        let (row, column) = (rng.below(rows), rng.below(columns));
        if rng.below(5) == 0 {
            let old = self;
            for (y, x) in (0..rows).flat_map(|y| (0..columns).map(move |x| (y, x))) {
                self.0[y * columns + x] = old.0[periods.phase(y + row, x + column)];
            }
            return self;
        }
        let is_repeated = rng.below(2) == 0;
        let [tall, wide] = [rows, columns].map(|period| {
            let step = if is_repeated { rng.between(1, period) } else { period };
            if period.is_multiple_of(step) { step } else { 1 }
        });
        let sides = if rng.below(2) == 0 { 1 << rng.below(4) } else { rng.between(1, 15) as Sides };
        for y in (row..row + rows).step_by(tall) {
            for x in (column..column + columns).step_by(wide) {
                let neighbours = [
                    (NORTH, SOUTH, y + rows - 1, x),
                    (EAST, WEST, y, x + 1),
                    (SOUTH, NORTH, y + 1, x),
                    (WEST, EAST, y, x + columns - 1),
                ];
                for (side, facing, row, column) in neighbours {
                    if sides & side != 0 {
                        self.0[periods.phase(y, x)] ^= side;
                        self.0[periods.phase(row, column)] ^= facing;
                    }
                }
            }
        }
        self
    }
}
