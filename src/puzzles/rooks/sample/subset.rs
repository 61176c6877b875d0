//! The tables of the subset and twins methods as layers, for a [walk](super::walk).
//!
//! Idea: a state says how many columns of each kind the later rows fill, and its value is the number
//! of ways in which the earlier rows can make up k pieces. A row that takes a kind with m empty
//! columns has m ways to do so, and which column it gets is drawn at the end.
//!
//! Cost: for each row, a table with the product of m + 1 over all kinds as its length.

use std::ops::Range;

use super::block::Block;
use super::sampling::{Sampling, Subject};
use super::walk::{self, Paths};
use crate::base::budget::{Buffer, Meter};
use crate::base::grid::ones;
use crate::base::number::terms::Sizes;
use crate::base::random::Rng;
use crate::engine::Planning;
use crate::puzzles::rooks::kinds::{Digits, Kinds};
use crate::puzzles::rooks::layers::{Layers, Run, Work};
use crate::{Cell, Stop};

/// Longer tables fit in no memory.
const MOST_STATES: f64 = (1u32 << 30) as f64;

/// Columns with weights are not alike.
pub(super) fn plan_twins<'a>(
    subject: &Subject<'a>,
    _: Planning<'_>,
) -> Result<Option<Sampling<'a>>, Stop> {
    let Block { board, k, weights, .. } = subject.block;
    Ok(if weights.is_none() { quickest(subject, Kinds::twins(board, *k)) } else { None })
}

pub(super) fn plan_subset<'a>(
    subject: &Subject<'a>,
    _: Planning<'_>,
) -> Result<Option<Sampling<'a>>, Stop> {
    Ok(quickest(subject, Kinds::singles(&subject.block.board, subject.block.k)))
}

fn quickest<'a>(subject: &Subject<'a>, directions: Vec<Kinds>) -> Option<Sampling<'a>> {
    let offer = |kinds| walk::offer(KindLayers::new(kinds, subject.block.k), subject.block);
    let offers =
        directions.into_iter().filter(|kinds| kinds.length() <= MOST_STATES).filter_map(offer);
    let time = |offer: &Sampling| offer.cost(subject.samples).nanoseconds;
    offers.min_by(|a, b| time(a).total_cmp(&time(b)))
}

/// Step `i` takes row `i`, and its labels are the kinds.
pub(super) struct KindLayers {
    kinds: Kinds,
    k: usize,
    states: u64,
    strides: Vec<usize>,
    /// For each size, the share of the states that are smaller.
    shares_below: Vec<f64>,
    /// Once prepared, each row's cell in the first column of each kind.
    cells: Option<Buffer<Option<Cell>>>,
}

impl KindLayers {
    pub(super) fn new(kinds: Kinds, k: usize) -> KindLayers {
        let sum = |below: &mut f64, share| Some(std::mem::replace(below, *below + share));
        let shares = kinds.shares_by_size().into_iter().chain(std::iter::repeat(0.0));
        let shares_below = shares.scan(0.0, sum).take(k + 2).collect();
        KindLayers {
            k,
            states: kinds.length() as u64,
            strides: kinds.strides(),
            shares_below,
            cells: None,
            kinds,
        }
    }

    /// The sizes of the states in a layer that lie on some path.
    fn live_sizes(&self, layer: usize) -> Sizes {
        Sizes::only(self.k).helped_by(layer).at_most(self.steps() - layer)
    }

    /// Visits some states, each with its digits.
    #[inline(always)]
    fn each_state(&self, states: Range<usize>, mut visit: impl FnMut(usize, &Digits)) {
        let mut digits = Digits::new(&self.kinds.radices, states.end - 1);
        for state in states.rev() {
            visit(state, &digits);
            digits.step_down();
        }
    }
}

impl Layers for KindLayers {
    fn prepare(&mut self, meter: &Meter) -> Result<(), Stop> {
        let mut cells = meter.buffer();
        for row in 0..self.steps() {
            self.kinds
                .columns
                .iter()
                .try_for_each(|kind| cells.push(Some(self.kinds.cell(row, kind[0]))))?;
        }
        self.cells = Some(cells);
        Ok(())
    }

    fn steps(&self) -> usize {
        self.kinds.rows.len()
    }

    fn states(&self, _layer: usize) -> u64 {
        self.states
    }

    fn cells(&self, step: usize) -> &[Option<Cell>] {
        let kinds = self.kinds.columns.len();
        self.cells.as_ref().map_or(&[], |cells| &cells[step * kinds..][..kinds])
    }

    fn most_arcs(&self) -> usize {
        self.kinds.columns.len() + 1
    }

    fn work(&self, step: usize) -> Work {
        let Sizes { low, high, .. } = self.live_sizes(step + 1);
        let live = (self.shares_below[high + 1] - self.shares_below[low]) * self.states as f64;
        let has_room = |kind: usize| 1.0 - 1.0 / self.kinds.radices[kind] as f64;
        let arcs = live * (1.0 + ones(self.kinds.rows[step]).map(has_room).sum::<f64>());
        Work { runs: arcs + self.states as f64, arcs }
    }

    fn describe(&self) -> String {
        self.kinds.describe()
    }

    #[inline(always)]
    fn runs(&self, step: usize, states: Range<usize>, mut visit: impl FnMut(Run)) {
        let (Kinds { columns, radices, rows, .. }, live) =
            (&self.kinds, self.live_sizes(step + 1).iter());
        self.each_state(
            states,
            #[inline(always)]
            |to, digits| {
                if live.contains(&digits.size) {
                    visit(Run { to, from: to, count: 1, label: None, ways: 1 });
                    for kind in
                        ones(rows[step]).filter(|&kind| digits.pieces[kind] + 1 < radices[kind])
                    {
                        let ways = columns[kind].len() - digits.pieces[kind];
                        visit(Run {
                            to,
                            from: to + self.strides[kind],
                            count: 1,
                            label: Some(kind),
                            ways,
                        });
                    }
                }
            },
        );
    }
}

impl Paths for KindLayers {
    fn ends(&self, states: Range<usize>, mut visit: impl FnMut(usize)) {
        self.each_state(states, |state, digits| {
            if digits.size == self.k {
                visit(state);
            }
        });
    }

    fn spread(&self, pieces: &mut [Cell], rng: &mut Rng) {
        for kind in self.kinds.columns.iter().filter(|kind| kind.len() > 1) {
            let mut empty = kind.clone();
            for piece in &mut *pieces {
                let Cell { row, column } = self.kinds.cell(piece.row, piece.column);
                if column == kind[0] {
                    *piece = self.kinds.cell(row, empty.swap_remove(rng.below(empty.len())));
                }
            }
        }
    }
}
