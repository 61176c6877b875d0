//! Banded, planar and sparse boards: dynamic programming along a narrow frontier.
//!
//! Idea: take the rows and columns one by one, in any mixed order. When a line is taken, it is
//! settled whether it has a piece and where. The frontier is the lines that are not taken yet but
//! cross a taken one at a usable cell. The future depends only on which of those already have a
//! piece, so partial placements that agree in this are counted together.
//!
//! Every placement is built in exactly one way, each piece at the earlier of its two lines. Counts
//! are exact by [residues](super::residues). Cost: each step fills a flat table with an entry for
//! every subset of the frontier, so the [order](order) decides it.

mod full;
mod graded;
mod graph;
mod order;

use std::sync::Arc;

use super::residues::{ByResidues, Pass};
use super::{Offers, bound};
use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::base::number::terms::Sizes;
use crate::puzzles::rooks::board::Board;
use full::Full;
use graded::Graded;
use graph::Graph;

pub(in crate::puzzles::rooks) const NAME: &str = "frontier";
pub(in crate::puzzles::rooks) const FULL_NAME: &str = "frontier-full";

const NANOSECONDS_TO_PLAN_A_CELL: f64 = 100.0;
/// With more cells, lines cross some 16 others on average, and the graph alone takes over 128 MiB.
const MOST_CELLS: usize = 1 << 24;

/// The frontier methods, if an order is found. Another method would take `rival` nanoseconds.
pub(super) fn offers(
    board: &Board,
    sizes: Sizes,
    rival: f64,
    meter: &Meter,
) -> Result<Offers<'static>, Stop> {
    let mut offers: Offers = Vec::new();
    // Each step brings in at most as many cells as the frontier is wide.
    let (cells, lines) = (board.by_row.count_ones(), board.rows() + board.columns());
    let costs_more_than_it_saves = (cells + lines) as f64 * NANOSECONDS_TO_PLAN_A_CELL > rival;
    let is_too_dense = cells > MOST_CELLS.min(order::WIDEST * lines);
    if is_too_dense || costs_more_than_it_saves && !meter.is_recount() {
        return Ok(offers);
    }
    let (graph, bits) = (Graph::new(board, meter)?, bound::bits(board, sizes));
    let is_full = sizes.low == board.rows() && sizes.low == board.columns();
    // Roughly, for the search to know what a better order is worth.
    let per_state_and_modulus = match sizes.high.min(graph.rows - sizes.low) {
        _ if is_full => 0.3,
        _ if sizes.is_summed => 1.0,
        grades => 6.0 + 0.15 * grades as f64,
    };
    let per_state = (1 + bits / 28) as f64 * per_state_and_modulus;
    let Some(order) = order::search(
        &graph,
        per_state,
        rival,
        crate::engine::Planner::of(meter).variant(),
        meter,
    )?
    else {
        return Ok(offers);
    };

    let steps: Arc<[Step]> = Step::list(&graph, &order).into();
    if is_full {
        offers.push(Box::new(ByResidues { method: Full::<1>::new(steps.clone()), bits }));
        offers.push(Box::new(ByResidues { method: Full::<4>::new(steps.clone()), bits }));
    }
    if sizes.is_summed {
        offers.push(Box::new(ByResidues { method: Graded::<true>::new(steps, sizes), bits }));
    } else {
        offers.push(Box::new(ByResidues { method: Graded::<false>::new(steps, sizes), bits }));
    }
    Ok(offers)
}

/// Taking one line. A state has a bit for each line of the frontier, set if that has a piece. The
/// taken line's bit is squeezed out, and lines that join the frontier get the highest bits.
#[derive(Clone, Copy, Debug)]
struct Step {
    is_row: bool,
    /// The line's bit before the step, or 0 if it was not on the frontier.
    own: u64,
    /// The bits, before the step, of the lines that it crosses.
    crossed: u64,
    /// The number of lines that stay on the frontier.
    staying: usize,
    /// The width of the frontier after the step, and which of its bits are rows.
    width: usize,
    rows: u64,
}

/// The states before a step that lead to a given state after it.
struct Sources {
    /// The state in which the taken line has no piece yet, and the others are as they will be.
    base: u64,
    /// Whether the line gets a piece in a line that joins. Then `base` is the only source.
    /// Otherwise `base` is the source for leaving the line empty...
    uses_joining_line: bool,
    /// ...and flipping any one of these bits gives a source for its having a piece.
    flips: u64,
}

impl Step {
    fn list(graph: &Graph, order: &[u32]) -> Vec<Step> {
        let (mut frontier, mut is_taken) = (Vec::new(), vec![false; graph.len()]);
        let is_row = |line: u32| (line as usize) < graph.rows;
        let step = |&line: &u32| {
            let bit =
                |other: u32| frontier.iter().position(|&l| l == other).map_or(0, |at| 1u64 << at);
            is_taken[line as usize] = true;
            let later = graph.crossing(line).iter().filter(|&&other| !is_taken[other as usize]);
            let (own, crossed) = (bit(line), later.clone().map(|&other| bit(other)).sum());
            let joining: Vec<u32> = later.copied().filter(|&other| bit(other) == 0).collect();
            frontier.retain(|&other| other != line);
            let staying = frontier.len();
            frontier.extend(joining);
            let rows = frontier.iter().rev().fold(0, |bits, &l| bits << 1 | u64::from(is_row(l)));
            Step { is_row: is_row(line), own, crossed, staying, width: frontier.len(), rows }
        };
        order.iter().map(step).collect()
    }

    /// `None` if the state cannot arise, as it has pieces in two of the joining lines.
    #[inline(always)]
    fn sources(&self, state: u64) -> Option<Sources> {
        let (joining, staying) = (state >> self.staying, state & !(u64::MAX << self.staying));
        let base = staying + (staying & self.own.wrapping_neg());
        let flips = if joining == 0 { self.own | base & self.crossed } else { 0 };
        (joining & joining.wrapping_sub(1) == 0).then_some(Sources {
            base,
            uses_joining_line: joining != 0,
            flips,
        })
    }

    fn most_sources(&self) -> usize {
        (self.own | self.crossed).count_ones() as usize + 1
    }

    /// The sources of a state on average, counting an impossible state as half a source.
    fn mean_sources(&self) -> f64 {
        let joining = self.width - self.staying;
        let without_joining =
            1.0 + f64::from(self.own.count_ones()) + f64::from(self.crossed.count_ones()) / 2.0;
        0.5 + (without_joining + joining as f64) / (1u64 << joining) as f64
    }
}

fn describe(steps: &[Step]) -> String {
    let widest = steps.iter().map(|step| step.width).max().unwrap_or(0);
    let states: f64 = steps.iter().map(|step| (1u64 << step.width) as f64).sum();
    format!("{} steps, width {widest} and {states:.0} subsets in all", steps.len())
}

/// Runs `fill` over a table of entries of `stride` numbers, on threads if it is large. `fill` gets
/// the index of the first entry of its stretch.
fn fill_table(
    table: &mut [u32],
    stride: usize,
    pass: &Pass,
    ticker: &mut Ticker,
    fill: impl Fn(usize, &mut [u32]) + Sync,
) -> Result<(), Stop> {
    const JOB: usize = 1 << 16;
    const JOBS_WORTH_THREADS: usize = 8;
    if table.len() < JOB * JOBS_WORTH_THREADS {
        fill(0, table);
        return ticker.tick(table.len() as u64 + 50);
    }
    let entries = JOB.div_ceil(stride);
    let jobs = table.chunks_mut(entries * stride).enumerate().collect();
    let job = |(index, stretch): (usize, &mut [u32])| {
        fill(index * entries, stretch);
        pass.meter.poll()
    };
    pass.meter.map(jobs, job).map(drop)
}
