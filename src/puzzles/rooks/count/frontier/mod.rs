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
mod layers;
mod order;
mod ranking;
pub(super) mod step;

use std::cell::OnceCell;
use std::sync::Arc;

use super::counter::{Counters, Subject};
use super::residues::ByResidues;
use crate::Stop;
use crate::base::number::terms::Sizes;
use crate::engine::{Planning, Variant};
use crate::puzzles::rooks::subboard::Subboard;
use full::Full;
pub(in crate::puzzles::rooks) use full::NAME as FULL_NAME;
use graded::Graded;
pub(in crate::puzzles::rooks) use graded::NAME as GRADED_NAME;
use graph::Graph;
use layers::LabelledSweep;
pub(in crate::puzzles::rooks) use layers::{FullLayers, GradedLayers};
use step::{LineStep, Sweep};

const NANOSECONDS_TO_PLAN_A_CELL: f64 = 100.0;
/// With more cells, lines cross some 16 others on average, and the graph alone takes over 128 MiB.
const MOST_CELLS: usize = 1 << 24;

/// Rough costs of one subset of the frontier under one modulus, by which the search knows what a
/// better order is worth: with every line filled, for a sum over all sizes, and with grades.
const NANOSECONDS_PER_FULL_STATE: f64 = 0.3;
const NANOSECONDS_PER_SUMMED_STATE: f64 = 1.0;
const NANOSECONDS_PER_GRADED_STATE: f64 = 6.0;
const NANOSECONDS_PER_GRADE: f64 = 0.15;
const BITS_PER_MODULUS: usize = 28;

pub(super) fn plan_graded<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Counters<'a>, Stop> {
    let Some(steps) = sweep(subject, planning)? else { return Ok(Vec::new()) };
    let (sizes, bits, variant) = (subject.sizes, subject.bits(), planning.variant);
    Ok(vec![if sizes.is_summed {
        ByResidues::boxed(Graded::<true>::new(steps, sizes), bits, variant)
    } else {
        ByResidues::boxed(Graded::<false>::new(steps, sizes), bits, variant)
    }])
}

pub(super) fn plan_full<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Counters<'a>, Stop> {
    let steps = if fills_every_line(subject) { sweep(subject, planning)? } else { None };
    let Some(steps) = steps else { return Ok(Vec::new()) };
    Ok(vec![
        ByResidues::boxed(Full::<1>::new(steps.clone()), subject.bits(), planning.variant),
        ByResidues::boxed(Full::<4>::new(steps), subject.bits(), planning.variant),
    ])
}

fn fills_every_line(Subject { board, sizes, .. }: &Subject) -> bool {
    sizes.low == board.rows() && sizes.low == board.columns()
}

/// The steps of a narrow enough order. Both methods use one search.
fn sweep(subject: &Subject, planning: Planning<'_>) -> Result<Option<Sweep>, Stop> {
    if let Some(known) = subject.sweep.get() {
        return Ok(known.clone());
    }
    let found = search(subject, planning)?
        .map(|(graph, order)| LineStep::list(&graph, &order, |_, _| {}).into());
    Ok(subject.sweep.get_or_init(|| found).clone())
}

/// One search for an order, for both kinds of layers of one board and one range of sizes.
#[derive(Default)]
pub(in crate::puzzles::rooks) struct SharedSweep(OnceCell<Option<Arc<LabelledSweep>>>);

impl SharedSweep {
    pub(in crate::puzzles::rooks) fn graded(
        &self,
        board: &Subboard,
        sizes: Sizes,
        planning: Planning<'_>,
    ) -> Result<Option<GradedLayers>, Stop> {
        let sweep = self.get(&Subject::new(board, sizes), planning)?;
        Ok(sweep.map(|sweep| GradedLayers::new(sweep, sizes)))
    }

    pub(in crate::puzzles::rooks) fn full(
        &self,
        board: &Subboard,
        sizes: Sizes,
        planning: Planning<'_>,
    ) -> Result<Option<FullLayers>, Stop> {
        let subject = Subject::new(board, sizes);
        let sweep = if fills_every_line(&subject) { self.get(&subject, planning)? } else { None };
        Ok(sweep.and_then(FullLayers::new))
    }

    fn get(
        &self,
        subject: &Subject,
        planning: Planning<'_>,
    ) -> Result<Option<Arc<LabelledSweep>>, Stop> {
        if let Some(known) = self.0.get() {
            return Ok(known.clone());
        }
        let label = |(graph, order): (Graph, Vec<u32>)| {
            LabelledSweep::new(subject.board, &graph, &order, planning.meter).map(Arc::new)
        };
        let found = search(subject, planning)?.map(label).transpose()?;
        Ok(self.0.get_or_init(|| found).clone())
    }
}

fn search(subject: &Subject, planning: Planning<'_>) -> Result<Option<(Graph, Vec<u32>)>, Stop> {
    let (Subject { board, sizes, .. }, Planning { meter, rival, variant }) = (subject, planning);
    // Each step brings in at most as many cells as the frontier is wide.
    let (cells, lines) = (board.by_row.count_ones(), board.rows() + board.columns());
    let is_too_dense = cells > MOST_CELLS.min(order::WIDEST * lines);
    // A verification wants a second method even where that is not the quickest.
    let cannot_pay =
        (cells + lines) as f64 * NANOSECONDS_TO_PLAN_A_CELL > rival && variant == Variant::Usual;
    if board.shorter_side() == 0 || is_too_dense || cannot_pay {
        return Ok(None);
    }
    let graph = Graph::new(board, meter)?;
    let per_state_and_modulus = match sizes.high.min(graph.rows - sizes.low) {
        _ if fills_every_line(subject) => NANOSECONDS_PER_FULL_STATE,
        _ if sizes.is_summed => NANOSECONDS_PER_SUMMED_STATE,
        grades => NANOSECONDS_PER_GRADED_STATE + NANOSECONDS_PER_GRADE * grades as f64,
    };
    let per_state = (1 + subject.bits() / BITS_PER_MODULUS) as f64 * per_state_and_modulus;
    let order = order::search(&graph, per_state, rival, variant, meter)?;
    Ok(order.map(|order| (graph, order)))
}
