//! Which reduction a board gets: the first of peeling, splitting by its maximum matchings, splitting
//! into connected components, and turning to its holes where those split.

use super::peel::{Peeling, peel};
use super::tree::{Core, Reduction, Tree};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::terms::Sizes;
use crate::graph::bipartite::{Matching, Subgraph, connected_components, dulmage_mendelsohn};
use crate::puzzles::rooks::subboard::Subboard;

/// Counting on the holes needs all smaller sizes too. Where one permanent could count the board, that
/// only pays if the holes' largest component is this many lines shorter than the permanent.
const LINES_WORTH_A_POLYNOMIAL: usize = 8;
const LARGEST_FEASIBLE_PERMANENT: usize = 56;

/// Whether a board is counted so quickly that reducing it cannot pay.
type IsTrivial = fn(&Subboard, Sizes) -> bool;

pub(in crate::puzzles::rooks) fn reduce(
    board: Subboard,
    sizes: Sizes,
    is_trivial: IsTrivial,
    meter: &Meter,
) -> Result<Tree, Stop> {
    let mut builder = TreeBuilder { tree: Tree::default(), pending: Vec::new(), is_trivial, meter };
    builder.defer(board, sizes)?;
    builder.finish()
}

/// Reduces the board's complement instead, whether or not that pays.
pub(in crate::puzzles::rooks) fn reduce_holes(
    board: &Subboard,
    sizes: Sizes,
    is_trivial: IsTrivial,
    meter: &Meter,
) -> Result<Tree, Stop> {
    let mut builder = TreeBuilder { tree: Tree::default(), pending: Vec::new(), is_trivial, meter };
    let root = builder.tree.push(Reduction::Impossible, sizes, board.origin.clone(), meter)?;
    builder.tree.nodes[root].reduction = builder.defer_holes(board.complement(meter)?, sizes)?;
    builder.finish()
}

struct TreeBuilder<'a> {
    tree: Tree,
    /// The nodes whose reduction is still to be found, with their boards.
    pending: Vec<(usize, Subboard)>,
    is_trivial: IsTrivial,
    meter: &'a Meter,
}

impl TreeBuilder<'_> {
    /// Adds a node for the board, to be reduced later, and returns its index.
    fn defer(&mut self, board: Subboard, sizes: Sizes) -> Result<usize, Stop> {
        let sizes = sizes.at_most(board.shorter_side());
        let index =
            self.tree.push(Reduction::Impossible, sizes, board.origin.clone(), self.meter)?;
        self.pending.push((index, board));
        Ok(index)
    }

    fn finish(mut self) -> Result<Tree, Stop> {
        while let Some((index, board)) = self.pending.pop() {
            self.meter.poll()?;
            self.tree.nodes[index].reduction = self.reduce(board, self.tree.nodes[index].sizes)?;
        }
        Ok(self.tree)
    }

    fn reduce(&mut self, board: Subboard, sizes: Sizes) -> Result<Reduction, Stop> {
        if sizes.is_empty() {
            return Ok(Reduction::Impossible);
        }
        if !(self.is_trivial)(&board, sizes) {
            for rule in [Self::peel, Self::split_by_matching, Self::split, Self::split_holes] {
                if let Some(reduction) = rule(self, &board, sizes)? {
                    return Ok(reduction);
                }
            }
        }
        self.tree.cores.push(Core { board, sizes });
        Ok(Reduction::Core(self.tree.cores.len() - 1))
    }

    fn peel(&mut self, board: &Subboard, sizes: Sizes) -> Result<Option<Reduction>, Stop> {
        let Peeling { rest, rest_is_full, full_lines, peeled } = peel(board);
        let (rows, columns) = (rest.rows.len(), rest.columns.len());
        if !rest_is_full && (rows, columns) == (board.rows(), board.columns()) {
            return Ok(None);
        }
        let mut sizes = sizes.helped_by(full_lines.len()).at_most(rest.shorter_side());
        sizes.is_summed &= full_lines.is_empty();
        let rest = if rest_is_full {
            let rectangle = Reduction::Rectangle { rows, columns };
            self.tree.push(rectangle, sizes, board.origin.select(&rest), self.meter)?
        } else {
            self.defer(board.select(&rest, self.meter)?, sizes)?
        };
        Ok(Some(Reduction::Peeled { rest, full_lines, peeled }))
    }

    /// Applies where the fewest pieces wanted are at least the most that fit.
    fn split_by_matching(
        &mut self,
        board: &Subboard,
        sizes: Sizes,
    ) -> Result<Option<Reduction>, Stop> {
        if sizes.low == 0 {
            return Ok(None);
        }
        let matching = Matching::up_to(sizes.low + 1, &board.by_row, self.meter)?;
        if matching.size != sizes.low {
            return Ok((matching.size < sizes.low).then_some(Reduction::Impossible));
        }
        let parts = dulmage_mendelsohn(&board.by_row, &board.by_column, &matching, self.meter)?;
        self.defer_parts(board, &parts, Sizes::only(sizes.low))
    }

    fn split(&mut self, board: &Subboard, sizes: Sizes) -> Result<Option<Reduction>, Stop> {
        let parts = connected_components(&board.by_row, &board.by_column, self.meter)?;
        self.defer_parts(board, &parts, sizes)
    }

    fn split_holes(&mut self, board: &Subboard, sizes: Sizes) -> Result<Option<Reduction>, Stop> {
        let holes = board.complement(self.meter)?;
        let parts = connected_components(&holes.by_row, &holes.by_column, self.meter)?;
        let largest = parts.iter().map(Subgraph::shorter_side).max().unwrap_or(0);
        let permanent_is_cheaper = board.rows() + board.columns() - sizes.low
            < (largest + LINES_WORTH_A_POLYNOMIAL).min(LARGEST_FEASIBLE_PERMANENT);
        (parts.len() > 1 && !permanent_is_cheaper)
            .then(|| self.defer_holes(holes, sizes))
            .transpose()
    }

    fn defer_parts(
        &mut self,
        board: &Subboard,
        parts: &[Subgraph],
        sizes: Sizes,
    ) -> Result<Option<Reduction>, Stop> {
        if parts.len() == 1 {
            return Ok(None);
        }
        let room: usize = parts.iter().map(Subgraph::shorter_side).sum();
        let first = self.tree.nodes.len();
        for part in parts {
            self.defer(
                board.select(part, self.meter)?,
                sizes.helped_by(room - part.shorter_side()),
            )?;
        }
        Ok(Some(Reduction::Product(first..self.tree.nodes.len())))
    }

    fn defer_holes(&mut self, holes: Subboard, sizes: Sizes) -> Result<Reduction, Stop> {
        let shape = (holes.rows(), holes.columns());
        Ok(Reduction::Complement { holes: self.defer(holes, sizes.and_below())?, shape })
    }
}
