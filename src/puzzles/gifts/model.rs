//! A board as a directed graph: a node for each person, and an arc for each gift that is allowed.
//!
//! A placement of rooks is then a *cycle cover*: cycles that hold everybody once.

use crate::base::budget::{Charge, Meter};
use crate::base::grid::BitGrid;
use crate::{Cell, GiftRule, Rooks, Stop};

/// For each person of a [`Block`], the one to whom they give.
pub(super) type Draw = Vec<usize>;

/// People who draw among themselves. A node may stand for a path of people whose gifts are forced,
/// which gives by its last person and receives by its first.
pub(super) struct Block {
    pub(super) rule: GiftRule,
    /// By giver and receiver. The diagonal is empty.
    pub(super) gifts: BitGrid,
    /// For each node, the board's row by which it gives, and the column by which it receives.
    ends: Vec<Cell>,
    _charge: Charge,
}

impl Block {
    /// All the people of a board, in the order of its rows.
    pub(super) fn whole(puzzle: &Rooks, meter: &Meter) -> Result<Block, Stop> {
        let rule = puzzle.gift_rule().ok_or_else(|| Stop::bug("a gift draw has no rule"))?;
        let columns = puzzle.own_columns(rule).map_err(|why| Stop::unsupported(why.to_string()))?;
        let ends: Vec<_> = columns.into_iter().enumerate().collect();
        Ok(Block {
            rule,
            _charge: meter.charge(bytes_of_grid(ends.len()))?,
            gifts: without_loops(induced(&puzzle.usable, &ends, meter)?),
            ends: ends.into_iter().map(|(row, column)| Cell::new(row, column)).collect(),
        })
    }

    /// The block of some `paths`, each given by its last and first person, with `allowed` gifts.
    pub(super) fn part(
        &self,
        allowed: &BitGrid,
        paths: &[(usize, usize)],
        meter: &Meter,
    ) -> Result<Block, Stop> {
        Ok(Block {
            rule: self.rule,
            _charge: meter.charge(bytes_of_grid(paths.len()))?,
            gifts: without_loops(induced(allowed, paths, meter)?),
            ends: paths.iter().map(|&(last, first)| self.cell(last, first)).collect(),
        })
    }

    pub(super) fn people(&self) -> usize {
        self.ends.len()
    }

    /// Where a gift lies on the board.
    #[inline]
    pub(super) fn cell(&self, giver: usize, receiver: usize) -> Cell {
        Cell::new(self.ends[giver].row, self.ends[receiver].column)
    }

    /// Writes the gifts of a draw into `cells`, which has an entry for each row of the board.
    #[inline]
    pub(super) fn write(&self, draw: &[usize], cells: &mut [Cell]) {
        for (giver, &receiver) in draw.iter().enumerate() {
            let cell = self.cell(giver, receiver);
            cells[cell.row] = cell;
        }
    }

    /// Every allowed gift, as its giver and its receiver.
    pub(super) fn arcs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let of = |giver| self.gifts.ones_in_row(giver).map(move |receiver| (giver, receiver));
        (0..self.people()).flat_map(of)
    }

    pub(super) fn describe(&self) -> String {
        format!("{} for {} people", self.rule.name(), self.people())
    }
}

pub(super) fn bytes_of_grid(people: usize) -> usize {
    people * people.div_ceil(64) * size_of::<u64>()
}

/// The square grid whose line i is the row `lines[i].0` and the column `lines[i].1` of `grid`.
pub(super) fn induced(
    grid: &BitGrid,
    lines: &[(usize, usize)],
    meter: &Meter,
) -> Result<BitGrid, Stop> {
    if lines.len() == grid.rows() && lines.iter().enumerate().all(|(i, &line)| line == (i, i)) {
        return Ok(grid.clone());
    }
    let mut place = vec![None; grid.columns()];
    lines.iter().enumerate().for_each(|(index, line)| place[line.1] = Some(index));
    let (mut part, mut ticker) = (BitGrid::new(lines.len(), lines.len()), meter.ticker());
    for (index, &(row, _)) in lines.iter().enumerate() {
        ticker.tick(grid.columns() as u64)?;
        let columns = grid.ones_in_row(row).filter_map(|column| place[column]);
        columns.for_each(|column| part.set(index, column, true));
    }
    Ok(part)
}

fn without_loops(mut grid: BitGrid) -> BitGrid {
    (0..grid.rows()).for_each(|node| grid.set(node, node, false));
    grid
}

/// For each row, its number of cells.
pub(super) fn degrees(grid: &BitGrid) -> impl Iterator<Item = usize> + '_ {
    (0..grid.rows()).map(|row| grid.row(row).iter().map(|word| word.count_ones() as usize).sum())
}

/// The same arcs, each in both directions.
pub(super) fn undirected(grid: &BitGrid) -> BitGrid {
    let turned = grid.transposed();
    let words = grid.words().iter().zip(turned.words()).map(|(one, other)| one | other);
    BitGrid::from_words(grid.rows(), grid.columns(), words.collect())
}
