//! A part with its corridors contracted: the nodes are its junctions and terminals.
//!
//! A path that enters a corridor must follow it to its end, so the paths of the part and of the
//! network correspond one to one.

use super::graph::{Graph, Link};
use super::order::Hints;
use crate::Stop;
use crate::base::budget::{Charge, Meter};
use crate::puzzles::maze::reduce::part::{MazePart, NONE};

const WORK_PER_CELL: u64 = 30;
const BYTES_PER_CELL: usize = 80;

/// A method that takes a `part` must be given the one that the network was made from.
pub(crate) struct Network {
    pub(crate) graph: Graph,
    /// Each node's cell, ascending.
    cells: Vec<u32>,
    /// Each link's first cell after `ends[0]`.
    departures: Vec<u32>,
    _charge: Charge,
}

impl Network {
    pub(crate) fn of(part: &MazePart, meter: &Meter) -> Result<Network, Stop> {
        let charge = meter.charge(part.len().saturating_mul(BYTES_PER_CELL))?;
        let mut ticker = meter.ticker();
        let (mut nodes, mut cells) = (vec![NONE; part.len()], Vec::new());
        for cell in 0..part.len() as u32 {
            ticker.tick(WORK_PER_CELL)?;
            if is_node(part, cell) {
                nodes[cell as usize] = cells.len() as u32;
                cells.push(cell);
            }
        }
        let (mut links, mut departures) = (Vec::new(), Vec::new());
        for (node, &cell) in (0..).zip(&cells) {
            for departure in part.neighbours_of(cell) {
                let (mut length, mut end) = (0, cell);
                for next in corridor(part, cell, departure) {
                    ticker.tick(WORK_PER_CELL)?;
                    (length, end) = (length + 1, next);
                }
                if end > cell {
                    links.push(Link { ends: [node, nodes[end as usize]], length });
                    departures.push(departure);
                }
            }
        }
        let [entry, exit] = [part.entry, part.exit].map(|cell| nodes[cell as usize]);
        let graph = Graph::new(cells.len(), links, entry, exit);
        Ok(Network { graph, cells, departures, _charge: charge })
    }

    /// A node's index among the cells of the part.
    pub(crate) fn cell(&self, node: u32) -> u32 {
        self.cells[node as usize]
    }

    /// The cells of a link, from `ends[0]` to `ends[1]`.
    pub(crate) fn walk<'a>(
        &self,
        part: &'a MazePart,
        link: u32,
    ) -> impl Iterator<Item = u32> + use<'a> {
        let first = self.cell(self.graph.links()[link as usize].ends[0]);
        std::iter::once(first).chain(corridor(part, first, self.departures[link as usize]))
    }

    /// The cells from the entry to the exit along the links of a path, given in any order.
    pub(crate) fn path(&self, part: &MazePart, links: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let mut cells = vec![part.entry];
        for port in self.graph.in_order(links) {
            cells.pop();
            let start = cells.len();
            cells.extend(self.walk(part, port.link));
            if port.neighbour == self.graph.links()[port.link as usize].ends[0] {
                cells[start..].reverse();
            }
        }
        cells
    }

    /// Sweeps by rows and by columns, along the longer side first. They start in different corners,
    /// so that with their reverses there is a sweep from each corner.
    pub(crate) fn hints(&self, part: &MazePart) -> Hints {
        let place = |node: u32| part.cell(self.cell(node));
        let by_rows: Vec<u32> = (0..self.graph.nodes() as u32).collect();
        let columns = || part.cells.iter().map(|cell| cell.column);
        let (left, right) = (columns().fold(usize::MAX, usize::min), columns().fold(0, usize::max));
        // A counting sort, which fills each column from its end and so runs up it.
        let mut ends = vec![0u32; right + 1 - left];
        by_rows.iter().for_each(|&node| ends[place(node).column - left] += 1);
        (1..ends.len()).for_each(|column| ends[column] += ends[column - 1]);
        let mut by_columns = vec![0; by_rows.len()];
        for &node in &by_rows {
            let end = &mut ends[place(node).column - left];
            *end -= 1;
            by_columns[*end as usize] = node;
        }
        let is_tall = part.cells[part.len() - 1].row - part.cells[0].row >= right - left;
        let guides = if is_tall { [by_rows, by_columns] } else { [by_columns, by_rows] };

        // A terminal with no cell of the part beyond it in some direction is on the outer face.
        let is_inland = |&terminal: &u32| {
            let here = place(terminal);
            let in_line =
                part.cells.iter().filter(|c| c.row == here.row || c.column == here.column);
            let side =
                |cell: &crate::Cell| 2 * u8::from(cell.row == here.row) + u8::from(*cell > here);
            let sides = in_line.filter(|&&cell| cell != here).fold(0, |set, c| set | 1 << side(c));
            sides == 0b1111
        };
        let inland = [self.graph.entry, self.graph.exit].into_iter().filter(is_inland).collect();
        Hints { guides, inland }
    }
}

fn is_node(part: &MazePart, cell: u32) -> bool {
    part.degree(cell) != 2 || cell == part.entry || cell == part.exit
}

/// The cells from `first`, a neighbour of `from`, up to and including the next node.
fn corridor(part: &MazePart, from: u32, first: u32) -> impl Iterator<Item = u32> {
    let onward = move |&(previous, cell): &(u32, u32)| {
        let next = part.neighbours_of(cell).find(|&next| next != previous)?;
        (!is_node(part, cell)).then_some((cell, next))
    };
    std::iter::successors(Some((from, first)), onward).map(|(_, cell)| cell)
}
