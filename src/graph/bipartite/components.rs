//! Connected components, and the Dulmage-Mendelsohn decomposition.
//!
//! Two maximum matchings differ by alternating cycles and by alternating paths that end at an
//! unmatched vertex. So an edge is only ever used if it lies in the part that unmatched rows reach,
//! in the part that unmatched columns reach, or within one strongly connected component of the rest.
//!
//! Cost: each search reads the grid's words a few times.

use super::matching::{Matching, UNMATCHED};
use crate::Stop;
use crate::base::bitset::BitSet;
use crate::base::budget::{Meter, Ticker};
use crate::base::grid::BitGrid;

/// Some rows and columns, which stand for the subgraph that they induce.
#[derive(Clone, Debug)]
pub(crate) struct Subgraph {
    pub(crate) rows: Vec<usize>,
    pub(crate) columns: Vec<usize>,
}

impl Subgraph {
    /// No matching is larger than this.
    pub(crate) fn shorter_side(&self) -> usize {
        self.rows.len().min(self.columns.len())
    }

    fn sorted(mut self) -> Subgraph {
        self.rows.sort_unstable();
        self.columns.sort_unstable();
        self
    }
}

/// The components that hold a row. `by_column` is the transpose of `by_row`.
pub(crate) fn connected_components(
    by_row: &BitGrid,
    by_column: &BitGrid,
    meter: &Meter,
) -> Result<Vec<Subgraph>, Stop> {
    let (mut new_rows, mut new_columns) =
        (BitSet::full(by_row.rows()), BitSet::full(by_row.columns()));
    let (mut parts, mut ticker) = (Vec::new(), meter.ticker());
    for start in 0..by_row.rows() {
        if !new_rows.contains(start) {
            continue;
        }
        new_rows.remove(start);
        let mut part = Subgraph { rows: vec![start], columns: Vec::new() };
        let mut rows_read = 0;
        while let Some(&row) = part.rows.get(rows_read) {
            rows_read += 1;
            let columns_read = part.columns.len();
            ticker.tick(by_row.words_per_row() as u64)?;
            new_columns.take_among(by_row.row(row), |column| part.columns.push(column));
            for &column in &part.columns[columns_read..] {
                ticker.tick(by_column.words_per_row() as u64)?;
                new_rows.take_among(by_column.row(column), |row| part.rows.push(row));
            }
        }
        parts.push(part.sorted());
    }
    Ok(parts)
}

/// The parts within which every maximum matching stays, matching the whole shorter side of each.
/// The graph has no isolated vertex, and `matching` is a maximum one.
pub(crate) fn dulmage_mendelsohn(
    by_row: &BitGrid,
    by_column: &BitGrid,
    matching: &Matching,
    meter: &Meter,
) -> Result<Vec<Subgraph>, Stop> {
    let mut forward = AlternatingSearch::new(by_row, &matching.row_of, meter);
    let mut backward = AlternatingSearch::new(by_column, &matching.column_of, meter);
    let with_partners = |vertices: &[usize], partner: &[usize]| -> Vec<usize> {
        vertices.iter().map(|&vertex| partner[vertex]).filter(|&other| other != UNMATCHED).collect()
    };
    let part_of_columns =
        |columns: Vec<usize>| Subgraph { rows: with_partners(&columns, &matching.row_of), columns };

    let rows = forward.reach_from_unmatched(&matching.column_of)?;
    let spare_rows = Subgraph { columns: with_partners(&rows, &matching.column_of), rows };
    let spare_columns = part_of_columns(backward.reach_from_unmatched(&matching.row_of)?);
    spare_rows.rows.iter().for_each(|&row| backward.unseen.remove(row));
    spare_columns.columns.iter().for_each(|&column| forward.unseen.remove(column));
    let mut parts = vec![spare_rows, spare_columns];

    // Kosaraju's algorithm: search forward, then backward in the reverse order of finishing.
    let mut finished = Vec::new();
    for column in 0..by_row.columns() {
        if forward.unseen.contains(column) {
            forward.unseen.remove(column);
            forward.reach(matching.row_of[column], &mut finished)?;
        }
    }
    for row in finished.into_iter().rev() {
        if backward.unseen.contains(row) {
            backward.unseen.remove(row);
            let mut columns = Vec::new();
            backward.reach(matching.column_of[row], &mut columns)?;
            parts.push(part_of_columns(columns));
        }
    }
    Ok(parts.into_iter().filter(|part| !part.rows.is_empty()).map(Subgraph::sorted).collect())
}

/// A depth-first search that steps from a vertex to a neighbour, and on to that one's partner.
struct AlternatingSearch<'a> {
    grid: &'a BitGrid,
    partner_of_neighbour: &'a [usize],
    /// The neighbours that were not stepped through yet.
    unseen: BitSet,
    ticker: Ticker,
}

impl<'a> AlternatingSearch<'a> {
    fn new(
        grid: &'a BitGrid,
        partner_of_neighbour: &'a [usize],
        meter: &Meter,
    ) -> AlternatingSearch<'a> {
        let unseen = BitSet::full(grid.columns());
        AlternatingSearch { grid, partner_of_neighbour, unseen, ticker: meter.ticker() }
    }

    /// The vertices that those without a partner reach, themselves included.
    fn reach_from_unmatched(&mut self, partner: &[usize]) -> Result<Vec<usize>, Stop> {
        let mut reached = Vec::new();
        for vertex in (0..partner.len()).filter(|&vertex| partner[vertex] == UNMATCHED) {
            self.reach(vertex, &mut reached)?;
        }
        Ok(reached)
    }

    /// Appends the vertices that `start` newly reaches, each once its search is finished.
    fn reach(&mut self, start: usize, finished: &mut Vec<usize>) -> Result<(), Stop> {
        let mut stack = vec![(start, 0)];
        while let Some((vertex, from)) = stack.pop() {
            self.ticker.tick(self.grid.words_per_row() as u64)?;
            if let Some(neighbour) = self.unseen.first_among(self.grid.row(vertex), from) {
                self.unseen.remove(neighbour);
                stack.extend([(vertex, neighbour), (self.partner_of_neighbour[neighbour], 0)]);
            } else {
                finished.push(vertex);
            }
        }
        Ok(())
    }
}
