//! The order of the dense sweep's steps, and their weights in one pass.

use std::ops::Range;

use super::kernel::{Crossing, MOST_GROUP_COLUMNS};
use super::layout::RowLayout;
use crate::base::budget::{Buffer, Meter};
use crate::base::number::lanes::{Factor, Lanes, Moduli, Residues};
use crate::puzzles::maze::count::interpolation::Points;
use crate::{Cell, Stop};

/// The steps that are taken on a group before the next group is fetched.
const STEPS_PER_GROUP: usize = 7;
const WORK_PER_POWER: u64 = 100;

/// One visit to all the blocks.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    /// The current cell as it begins.
    pub(super) cell: Cell,
    /// The steps that it takes along the row. With none, it makes the cell a terminal.
    pub(super) steps: u8,
    /// The terminals that have been swept once it ends.
    pub(super) phase: u8,
}

impl Stage {
    pub(super) fn all(layout: &RowLayout, meter: &Meter) -> Result<Buffer<Stage>, Stop> {
        let RowLayout { columns, terminals, .. } = *layout;
        let stride = if columns <= MOST_GROUP_COLUMNS { columns } else { STEPS_PER_GROUP };
        let (mut stages, mut phase) = (meter.buffer(), 0);
        for row in 0..layout.rows() {
            let mut column = 0;
            while column < columns {
                let mut end = column + stride;
                end = if end + 1 >= columns { columns } else { end };
                if let Some(next) = terminals.get(phase).filter(|next| next.cell.row == row) {
                    end = end.min(next.cell.column);
                }
                phase += usize::from(end == column);
                let (cell, steps) = (Cell::new(row, column), (end - column) as u8);
                stages.push(Stage { cell, steps, phase: phase as u8 })?;
                column = end;
            }
        }
        Ok(stages)
    }

    pub(super) fn is_terminal(self) -> bool {
        self.steps == 0
    }

    /// The columns whose ends it may change.
    pub(super) fn touched(self, layout: &RowLayout) -> Range<usize> {
        self.cell.column..layout.columns.min(self.cell.column + usize::from(self.steps) + 1)
    }
}

/// The powers of `x^2` by which the steps of one pass multiply.
pub(super) struct Weights<R = Lanes> {
    pub(super) moduli: Moduli<R>,
    are_trivial: bool,
    rising: Vec<Factor<R>>,
    falling: Vec<Factor<R>>,
    /// Takes away the factor of `x^(row + column)` that each terminal leaves in a complete path.
    pub(super) correction: R,
}

impl<R: Residues> Weights<R> {
    /// For a pass in each part of `R`. The last one fills the parts that are left over.
    pub(super) fn new(layout: &RowLayout, passes: &[Points], meter: &Meter) -> Result<Self, Stop> {
        let pass = |part: usize| passes[part.min(passes.len() - 1)];
        let moduli = Moduli(R::from_parts(|part| pass(part).moduli.0));
        let (x, count) = (R::from_parts(|part| pass(part).x), layout.rows() + layout.columns);
        let powers = |base: R| {
            let next = |&power: &R| Some(moduli.multiply(power, base));
            let (mut factors, mut ticker) = (Vec::with_capacity(count), meter.ticker());
            for power in std::iter::successors(Some(R::from_fn(|_| 1)), next).take(count) {
                ticker.tick(WORK_PER_POWER)?;
                factors.push(moduli.factor(power));
            }
            Ok::<_, Stop>(factors)
        };
        let square = moduli.multiply(x, x);
        let surplus = layout.terminals.iter().map(|t| (t.cell.row + t.cell.column) as u32).sum();
        Ok(Weights {
            moduli,
            are_trivial: passes.iter().all(Points::are_trivial),
            rising: powers(square)?,
            falling: powers(moduli.inverse(square))?,
            correction: moduli.power(moduli.inverse(x), surplus),
        })
    }

    /// For an end that runs into the terminal on `cell`.
    pub(super) fn absorbing(&self, cell: Cell) -> &Factor<R> {
        &self.rising[cell.row + cell.column]
    }

    pub(super) fn crossings(&self, layout: &RowLayout, stage: Stage) -> Vec<Crossing<R>> {
        let (Cell { row, column: first }, Weights { rising, falling, .. }) = (stage.cell, self);
        let crossing = |column: usize| Crossing {
            can_go_right: layout.right[row] >> column & 1 == 1,
            can_go_down: layout.down[row] >> column & 1 == 1,
            factors: (!self.are_trivial)
                .then(|| [falling[row + column], rising[row + column + 1], rising[1]]),
        };
        (first..first + usize::from(stage.steps)).map(crossing).collect()
    }
}
