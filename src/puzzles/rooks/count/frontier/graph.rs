//! A sparse board as a graph: lines are its vertices, rows first, and usable cells its edges.

use crate::Stop;
use crate::base::budget::{Buffer, Meter, Ticker};
use crate::puzzles::rooks::board::Board;

pub(super) struct Graph {
    /// The shorter side of the board counts as the rows.
    pub(super) rows: usize,
    /// Where each line's part of `crossing` starts, and where the last one ends.
    starts: Vec<u32>,
    crossing: Buffer<u32>,
}

impl Graph {
    pub(super) fn new(board: &Board, meter: &Meter) -> Result<Graph, Stop> {
        let [wide, tall] = board.wide_and_tall();
        let mut graph = Graph { rows: wide.rows(), starts: vec![0], crossing: meter.buffer() };
        graph.crossing.reserve(2 * wide.count_ones())?;
        let mut ticker = meter.ticker();
        for (grid, first_crossing) in [(wide, wide.rows()), (tall, 0)] {
            for line in 0..grid.rows() {
                ticker.tick(grid.columns() as u64)?;
                for other in grid.ones_in_row(line) {
                    graph.crossing.push((first_crossing + other) as u32)?;
                }
                graph.starts.push(graph.crossing.len() as u32);
            }
        }
        Ok(graph)
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The lines that cross `line` at a usable cell.
    #[inline]
    pub(super) fn crossing(&self, line: u32) -> &[u32] {
        &self.crossing[self.starts[line as usize] as usize..self.starts[line as usize + 1] as usize]
    }

    /// The last line that a breadth-first search reaches. On a band, that is one of its ends.
    pub(super) fn farthest_from(&self, start: u32, ticker: &mut Ticker) -> Result<u32, Stop> {
        let (mut queue, mut is_queued) = (vec![start], vec![false; self.len()]);
        is_queued[start as usize] = true;
        let mut done = 0;
        while let Some(&line) = queue.get(done) {
            let crossing = self.crossing(line).iter();
            ticker.tick(10 + 2 * crossing.len() as u64)?;
            queue.extend(
                crossing.filter(|&&other| !std::mem::replace(&mut is_queued[other as usize], true)),
            );
            done += 1;
        }
        Ok(queue[done - 1])
    }

    /// The order that passes through the same frontiers backwards: lines leave as they joined.
    pub(super) fn reversed(&self, order: &[u32]) -> Vec<u32> {
        let mut has_joined = vec![false; self.len()];
        let touched = order.iter().flat_map(|line| self.crossing(*line).iter().chain([line]));
        let joining =
            touched.filter(|&&line| !std::mem::replace(&mut has_joined[line as usize], true));
        let mut reversed: Vec<u32> = joining.copied().collect();
        reversed.reverse();
        reversed
    }
}
