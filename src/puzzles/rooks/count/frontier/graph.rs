//! A sparse board as a graph: lines are its nodes, rows first, and usable cells its edges.

use crate::Stop;
use crate::base::budget::{Charge, Meter};
use crate::graph::adjacency::Adjacency;
use crate::puzzles::rooks::subboard::Subboard;

pub(super) struct Graph {
    /// The shorter side of the board counts as the rows.
    pub(super) rows: usize,
    pub(super) adjacency: Adjacency,
    _charge: Charge,
}

impl Graph {
    pub(super) fn new(board: &Subboard, meter: &Meter) -> Result<Graph, Stop> {
        let [wide, tall] = board.wide_and_tall();
        let (rows, edge_ends) = (wide.rows(), 2 * wide.count_ones());
        let charge = meter.charge(edge_ends * size_of::<u32>())?;
        let mut adjacency = Adjacency::with_capacity(rows + tall.rows(), edge_ends);
        let mut ticker = meter.ticker();
        for (grid, first_crossing) in [(wide, rows), (tall, 0)] {
            for line in 0..grid.rows() {
                ticker.tick(grid.columns() as u64)?;
                adjacency.push(grid.ones_in_row(line).map(|other| (first_crossing + other) as u32));
            }
        }
        Ok(Graph { rows, adjacency, _charge: charge })
    }

    pub(super) fn len(&self) -> usize {
        self.adjacency.nodes()
    }

    /// The lines that cross `line` at a usable cell.
    pub(super) fn crossing(&self, line: u32) -> &[u32] {
        self.adjacency.of(line)
    }
}
