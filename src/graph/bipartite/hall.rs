//! A small Hall violator: rows that have too few columns between them.
//!
//! Idea: if no augmenting path starts at an unmatched row, the rows that its search reached have
//! one column too few, and without any one of them the rest can be matched. So each failed search
//! gives a minimal violator. Which one depends on the matching, and finding the smallest is NP-hard,
//! so matchings are grown in several orders: the rows with the fewest columns first, then at random.
//!
//! Cost: one search, which reads the grid once at most, and a fixed allowance of work for the rest.

use super::matching::UNMATCHED;
use crate::Stop;
use crate::base::bitset::BitSet;
use crate::base::budget::{Meter, Ticker};
use crate::base::grid::BitGrid;
use crate::base::random::Rng;

/// The nanoseconds spent on looking for a smaller violator than the first.
const ALLOWANCE: u64 = 5_000_000;
/// The most orders in which a matching is grown.
const MOST_ORDERS: usize = 64;

/// Rows, ascending, that outnumber their columns by `excess`, as no part of them does.
///
/// `row_of` gives each column's row in a maximum matching that misses `excess` rows or more.
pub(crate) fn hall_violator(
    grid: &BitGrid,
    row_of: &[usize],
    excess: usize,
    meter: &Meter,
) -> Result<Vec<usize>, Stop> {
    let _charge = meter.charge((4 * grid.rows() + grid.columns()) * size_of::<usize>())?;
    let degree = |row| grid.row(row).iter().map(|word| word.count_ones() as usize).sum();
    let degrees: Vec<usize> = (0..grid.rows()).map(degree).collect();
    let mut missed = BitSet::full(grid.rows());
    row_of.iter().filter(|&&row| row != UNMATCHED).for_each(|&row| missed.remove(row));
    let mut missed: Vec<usize> = missed.iter().collect();
    missed.sort_by_key(|&row| degrees[row]);

    let mut search = CrowdSearch { grid, row_of: row_of.to_vec(), ticker: meter.ticker() };
    let grown = || Stop::bug("a maximum matching could be augmented");
    let mut best = search.augment(&missed[..excess])?.ok_or_else(grown)?;
    if excess == 1 {
        search.improve(&mut best, &missed[1..], &degrees)?;
    }
    best.sort_unstable();
    Ok(best)
}

struct CrowdSearch<'a> {
    grid: &'a BitGrid,
    row_of: Vec<usize>,
    ticker: Ticker,
}

impl CrowdSearch<'_> {
    /// Replaces `best` by any smaller violator that is found within the allowance.
    fn improve(
        &mut self,
        best: &mut Vec<usize>,
        missed: &[usize],
        degrees: &[usize],
    ) -> Result<(), Stop> {
        let (limit, mut rng) = (self.ticker.work() + ALLOWANCE, Rng::new(0));
        let mut order = missed.to_vec();
        for round in 0..=MOST_ORDERS {
            for &row in &order {
                if self.ticker.work() > limit {
                    return Ok(());
                }
                if let Some(rows) = self.augment(&[row])?.filter(|rows| rows.len() < best.len()) {
                    *best = rows;
                }
            }
            // Each row of a violator has fewer columns than the violator has rows.
            order = (0..degrees.len()).filter(|&row| degrees[row] + 1 < best.len()).collect();
            match round {
                _ if order.is_empty() => break,
                0 => order.sort_by_key(|&row| degrees[row]),
                _ => rng.shuffle(&mut order),
            }
            self.row_of.fill(UNMATCHED);
            self.ticker.tick((degrees.len() + self.row_of.len()) as u64)?;
        }
        Ok(())
    }

    /// Matches one of the unmatched rows `starts`, or else gives all the rows that it reached.
    fn augment(&mut self, starts: &[usize]) -> Result<Option<Vec<usize>>, Stop> {
        let mut unseen = BitSet::full(self.grid.columns());
        // Each row, with the index of the row that it was reached from and the column between them.
        let mut reached: Vec<_> = starts.iter().map(|&row| (row, None)).collect();
        let mut index = 0;
        while let Some(&(row, _)) = reached.get(index) {
            let (before, mut free) = (reached.len(), None);
            unseen.take_among(self.grid.row(row), |column| match self.row_of[column] {
                UNMATCHED => free = Some((index, column)),
                next => reached.push((next, Some((index, column)))),
            });
            let work = 2 * self.grid.words_per_row() + 4 * (reached.len() - before) + 20;
            self.ticker.tick(work as u64)?;
            if free.is_some() {
                while let Some((index, column)) = free {
                    (self.row_of[column], free) = reached[index];
                }
                return Ok(None);
            }
            index += 1;
        }
        Ok(Some(reached.into_iter().map(|(row, _)| row).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::ones;
    use crate::graph::bipartite::Matching;

    #[test]
    fn violators_are_minimal_and_on_small_boards_the_smallest() {
        let (mut rng, meter, mut tried) = (Rng::new(1), Meter::unlimited(), 0);
        for _ in 0..400 {
            let (rows, columns) = (rng.between(1, 8), rng.between(1, 8));
            let grid = BitGrid::from_fn(rows, columns, |_, _| rng.percent(40));
            let matching = Matching::up_to(rows, &grid, &meter).unwrap();
            for excess in 1..=rows - matching.size {
                let violates = |&set: &u64| {
                    let columns = ones(set).fold(0, |all, row| all | grid.row(row)[0]);
                    set.count_ones() >= columns.count_ones() + excess as u32
                };
                let found = hall_violator(&grid, &matching.row_of, excess, &meter).unwrap();
                let found: u64 = found.iter().map(|row| 1 << row).sum();
                assert!(violates(&found));
                let mut others = (1..1 << rows).filter(violates).filter(|&set| set != found);
                let is_better = |set: u64| match excess {
                    1 => set.count_ones() < found.count_ones(),
                    _ => set & !found == 0,
                };
                assert!(!others.any(is_better), "{grid:?}");
                tried += 1;
            }
        }
        assert!(tried > 300);
    }
}
