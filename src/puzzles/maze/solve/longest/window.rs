//! Reroutes a path within a small window as well as can be, and leaves the rest of it alone: a
//! large neighbourhood search.
//!
//! Each excursion of the path out of the window becomes one link, too long to be left out. What
//! remains is a small graph for the [pruned sweep](super::pruned). Ties are broken at random, so
//! unused cells drift until a later window can pick them up.

use std::ops::Range;

use super::incumbent::Incumbent;
use super::prices::Prices;
use super::pruned::{PrunedSweeper, SweepTask};
use crate::base::budget::{Meter, Ticker};
use crate::base::random::Rng;
use crate::graph::adjacency::Port;
use crate::puzzles::maze::reduce::part::NONE;
use crate::puzzles::maze::sweep::{self, Graph, Link};
use crate::{Cell, Stop};

/// Longer than all the real links of a maze together.
const EXCURSION_LENGTH: u32 = 1 << 27;
const BALANCING_PASSES: usize = 3;
const WORK_PER_NODE: u64 = 400;

/// Windows are this many times as long as they are wide, and are swept lengthwise.
const ASPECT: usize = 2;
const FIRST_WIDTH: usize = 7;
const FIRST_BEAM_WIDTH: usize = 64;

struct Window {
    rows: Range<usize>,
    columns: Range<usize>,
}

/// The graph of a window. Its first links are real ones, and the others are excursions.
struct WindowGraph {
    graph: Graph,
    prices: Prices,
    /// The node of the whole graph that each node stands for, in the order of the sweep.
    nodes: Vec<u32>,
    /// The positions on the incumbent between which each excursion runs.
    excursions: Vec<[usize; 2]>,
    /// The positions of the first and the last visit to the window.
    span: [usize; 2],
    /// The length of the incumbent in this graph.
    length: u64,
}

/// Lays windows over a graph again and again, larger ones when the smaller stop helping.
pub(super) struct WindowSearch {
    /// Each node's cell, in row-major order.
    cells: Vec<Cell>,
    extent: Window,
    /// Each node's number in the present window, or [`NONE`].
    numbers: Vec<u32>,
    width: usize,
    beam_width: usize,
    /// The windows that are left of the present pass.
    pending: Vec<Window>,
    passes: usize,
    pass_has_gained: bool,
    sweeper: PrunedSweeper,
    meter: Meter,
}

impl WindowSearch {
    pub fn new(cells: Vec<Cell>, meter: &Meter) -> WindowSearch {
        let span = |axis: fn(Cell) -> usize| {
            let values = || cells.iter().map(|&cell| axis(cell));
            values().min().unwrap_or(0)..values().max().unwrap_or(0) + 1
        };
        WindowSearch {
            extent: Window { rows: span(|cell| cell.row), columns: span(|cell| cell.column) },
            numbers: vec![NONE; cells.len()],
            cells,
            width: FIRST_WIDTH,
            beam_width: FIRST_BEAM_WIDTH,
            pending: Vec::new(),
            passes: 0,
            pass_has_gained: true,
            sweeper: PrunedSweeper::new(meter),
            meter: meter.clone(),
        }
    }

    /// Reroutes the incumbent in the next window.
    pub fn improve(
        &mut self,
        (graph, prices): (&Graph, &Prices),
        incumbent: &mut Incumbent,
        rng: &mut Rng,
        ticker: &mut Ticker,
    ) -> Result<(), Stop> {
        let Some(window) = self.pending.pop() else {
            self.lay_out_pass(rng);
            return ticker.tick(self.pending.len() as u64 + 1);
        };
        let nodes = self.nodes_in(&window);
        ticker.tick((nodes.len() as u64 + 1) * WORK_PER_NODE)?;
        (0..).zip(&nodes).for_each(|(number, &node)| self.numbers[node as usize] = number);
        let local = self.cut_out(graph, prices, incumbent, &nodes);
        nodes.iter().for_each(|&node| self.numbers[node as usize] = NONE);
        let Some(local) = local else { return Ok(()) };
        let order: Vec<u32> = (0..nodes.len() as u32).collect();
        let Some(steps) = sweep::schedule(&local.graph, &order, &self.meter)? else {
            return Ok(());
        };
        let WindowGraph { graph, prices, length: least_length, .. } = &local;
        let task = SweepTask {
            graph,
            steps: &steps,
            prices,
            least_length: *least_length,
            beam_width: self.beam_width,
        };
        if let Some(links) = self.sweeper.run(&task, rng, ticker)?.links {
            ticker.tick(2 * incumbent.nodes().len() as u64)?;
            self.pass_has_gained |= local.paste(links, incumbent) > 0;
        }
        Ok(())
    }

    /// Tiles the graph with windows at a random offset. Passes alternate between wide and tall.
    fn lay_out_pass(&mut self, rng: &mut Rng) {
        self.passes += 1;
        if !std::mem::take(&mut self.pass_has_gained) {
            // Once the windows outgrow a frontier, they start small again but keep more states.
            self.width += 1;
            if self.width > sweep::MAX_WIDTH * 2 / 3 {
                (self.width, self.beam_width) =
                    (FIRST_WIDTH + 2, self.beam_width.saturating_mul(2));
            }
            self.beam_width = self.beam_width.saturating_add(self.beam_width / 8);
        }
        let mut sides = [self.width, self.width * ASPECT];
        sides.rotate_left(self.passes % 2);
        let mut slices = |extent: &Range<usize>, side: usize| -> Vec<Range<usize>> {
            let ends = (extent.start + 1 + rng.below(side)..extent.end + side).step_by(side);
            // The outermost windows are moved inwards rather than cut short.
            let ends = ends.map(|end| end.min(extent.end).max(extent.start + side));
            ends.map(|end| end - side..end).collect()
        };
        let (row_ranges, column_ranges) =
            (slices(&self.extent.rows, sides[0]), slices(&self.extent.columns, sides[1]));
        for rows in row_ranges {
            let window =
                |columns: &Range<usize>| Window { rows: rows.clone(), columns: columns.clone() };
            self.pending.extend(column_ranges.iter().map(window));
        }
    }

    /// The nodes of a window, in an order that sweeps it lengthwise.
    fn nodes_in(&self, window: &Window) -> Vec<u32> {
        let mut nodes = Vec::new();
        for row in window.rows.clone() {
            let [first, end] = [window.columns.start, window.columns.end]
                .map(|column| self.cells.partition_point(|&cell| cell < Cell::new(row, column)));
            nodes.extend(first as u32..end as u32);
        }
        if window.columns.len() > window.rows.len() {
            nodes.sort_by_key(|&node| self.cells[node as usize].column);
        }
        nodes
    }

    /// `None` if the incumbent does not pass through the window.
    fn cut_out(
        &self,
        graph: &Graph,
        prices: &Prices,
        incumbent: &Incumbent,
        nodes: &[u32],
    ) -> Option<WindowGraph> {
        let mut visits: Vec<usize> =
            nodes.iter().filter_map(|&node| incumbent.position(node)).collect();
        visits.sort_unstable();
        let [first, .., last] = visits[..] else { return None };
        let number_at = |position: usize| self.numbers[incumbent.nodes()[position] as usize];

        let (mut links, mut tilts) = (Vec::new(), Vec::new());
        for &node in nodes {
            for port in graph.ports(node) {
                let link = graph.links()[port.link as usize];
                if link.ends[0] == node && self.numbers[port.neighbour as usize] != NONE {
                    links.push(Link {
                        ends: link.ends.map(|end| self.numbers[end as usize]),
                        ..link
                    });
                    tilts.push(prices.tilt(port.link));
                }
            }
        }
        let (mut excursions, mut length) = (Vec::new(), 0);
        for pair in visits.windows(2) {
            if pair[1] == pair[0] + 1 {
                length +=
                    u64::from(graph.links()[incumbent.link_after(graph, pair[0]) as usize].length);
            } else {
                links.push(Link {
                    ends: [number_at(pair[0]), number_at(pair[1])],
                    length: EXCURSION_LENGTH,
                });
                excursions.push([pair[0], pair[1]]);
                length += u64::from(EXCURSION_LENGTH);
            }
        }
        tilts.resize(links.len(), 0);
        let graph = Graph::new(nodes.len(), links, number_at(first), number_at(last));
        let mut prices = Prices::new(tilts);
        prices.balance(&graph, BALANCING_PASSES);
        Some(WindowGraph {
            graph,
            prices,
            nodes: nodes.to_vec(),
            excursions,
            span: [first, last],
            length,
        })
    }
}

impl WindowGraph {
    /// Puts a path through the window into the incumbent, and returns the gain.
    fn paste(&self, links: Vec<u32>, incumbent: &mut Incumbent) -> usize {
        let real_links = self.graph.links().len() - self.excursions.len();
        let mut stretch = vec![incumbent.nodes()[self.span[0]]];
        let mut length = 0;
        for Port { link, neighbour } in self.graph.in_order(links) {
            let node = self.nodes[neighbour as usize];
            length += u64::from(self.graph.links()[link as usize].length);
            if let Some(excursion) = (link as usize).checked_sub(real_links) {
                let [from, to] = self.excursions[excursion];
                let outside = &incumbent.nodes()[from + 1..to];
                if incumbent.nodes()[to] == node {
                    stretch.extend(outside);
                } else {
                    stretch.extend(outside.iter().rev());
                }
            }
            stretch.push(node);
        }
        let gain = (length - self.length) as usize;
        incumbent.splice(self.span, stretch, gain);
        gain
    }
}
