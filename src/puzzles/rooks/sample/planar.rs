//! Full placements on a planar board, drawn through the inverse of
//! [Kasteleyn's matrix](crate::graph::planar). Weights are scaled to whole numbers, which is exact.
//!
//! Cost: a few counts for each sample.

use super::block::Block;
use super::sampling::{Sampling, Subject};
use crate::base::budget::Meter;
use crate::base::number::dyadic;
use crate::base::number::terms::Sizes;
use crate::base::random::Rng;
use crate::engine::{Cost, Planning, Stream};
use crate::graph::planar::Kasteleyn;
use crate::puzzles::rooks::count::planar;
pub(super) use crate::puzzles::rooks::count::planar::NAME;
use crate::{Cell, Stop};

pub(super) fn plan<'a>(
    subject: &Subject<'a>,
    planning: Planning<'_>,
) -> Result<Option<Sampling<'a>>, Stop> {
    let Block { board, k, weights, .. } = subject.block;
    let for_one = Planning { rival: planning.rival / subject.samples, ..planning };
    let Some(mut graph) = planar::graph(board, Sizes::only(*k), for_one)? else { return Ok(None) };
    let cells: Vec<Cell> = board.cells().collect();
    if let Some(weight) = weights {
        let (wholes, _) = dyadic::to_whole(cells.iter().map(|&cell| weight(cell)));
        graph = graph.with_weights(&wholes, planning.meter)?;
    }
    Ok(Some(Sampling {
        setup: Cost { nanoseconds: 0.0, bytes: graph.bytes_per_sample() },
        nanoseconds_each: graph.nanoseconds_per_sample(),
        start: Box::new(|rng, planner| {
            let meter = Meter::clone(planner);
            Ok(Box::new(Tilings { graph, cells, rng, meter, pieces: Vec::new() }))
        }),
    }))
}

struct Tilings {
    graph: Kasteleyn,
    /// The cell of each of the graph's edges.
    cells: Vec<Cell>,
    rng: Rng,
    meter: Meter,
    pieces: Vec<Cell>,
}

impl Stream<Vec<Cell>> for Tilings {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        let edges = self.graph.sample(&mut self.rng, &self.meter)?;
        self.pieces = edges.into_iter().map(|edge| self.cells[edge]).collect();
        Ok(Some(&self.pieces))
    }
}
