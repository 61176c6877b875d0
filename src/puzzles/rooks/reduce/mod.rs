//! Reductions, applied again and again until only cores without structure are left.
//!
//! A board is peeled, split into blocks, or exchanged for its complement if that splits. None of
//! this depends on the order of rows and columns. The result is a tree whose leaves go to the
//! counting methods. It is built and evaluated by loops, since it can be as deep as the board is
//! long. Every node knows which sizes its parent needs, so a single k never pays for the others.

pub(super) mod formulas;
mod peel;

use std::ops::Range;

use dashu_int::UBig;

use super::board::Board;
use super::count::{small_k, word};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::terms::{Sizes, Terms};
use crate::base::reason::counted;
use crate::graph::bipartite::{Matching, Subgraph, connected_components, dulmage_mendelsohn};

/// What a verification calls the two formulas.
const PEELING: &str = "peeling";
pub(super) const COMPLEMENT: &str = "complement";

/// A complement needs all smaller sizes too. On a board within reach of a permanent, that only pays
/// if the complement's largest block is this many lines shorter.
const LINES_WORTH_A_POLYNOMIAL: usize = 8;
const REACH_OF_A_PERMANENT: usize = 56;

/// A part of a board that only a counting method can do.
pub(super) struct Core {
    pub(super) board: Board,
    /// Not empty, and not above the shorter side.
    pub(super) sizes: Sizes,
}

/// How the counts of a board follow from those of its cores.
pub(super) struct Tree {
    /// Children come after their parent.
    nodes: Vec<(Node, Sizes)>,
    pub(super) cores: Vec<Core>,
}

enum Node {
    Impossible,
    Core(usize),
    Rectangle { rows: usize, columns: usize },
    Peeled { core: usize, full_lines: Vec<usize> },
    Blocks(Range<usize>),
    Complement { holes: usize, shape: (usize, usize) },
}

impl Tree {
    /// The board as one core.
    pub(super) fn whole(core: Core) -> Tree {
        Tree { nodes: vec![(Node::Core(0), core.sizes)], cores: vec![core] }
    }

    pub(super) fn reduce(board: Board, sizes: Sizes, meter: &Meter) -> Result<Tree, Stop> {
        let mut builder = Builder::new(meter);
        builder.defer(board, sizes);
        builder.finish()
    }

    /// Reduces the board's complement instead, whether or not that pays.
    pub(super) fn reduce_holes(board: &Board, sizes: Sizes, meter: &Meter) -> Result<Tree, Stop> {
        let mut builder = Builder::new(meter);
        builder.tree.nodes.push((Node::Impossible, sizes));
        builder.tree.nodes[0].0 = builder.exchange(board, board.complement(meter)?, sizes);
        builder.finish()
    }

    /// The board's counts from those of the cores. They are linear in each core's counts, so where
    /// one core gives a share under a `modulus`, the result is a share too.
    pub(super) fn evaluate(
        &self,
        mut of_cores: Vec<Terms>,
        modulus: Option<&UBig>,
        meter: &Meter,
    ) -> Result<Terms, Stop> {
        use std::mem::take;
        let mut results = vec![Terms::default(); self.nodes.len()];
        for (index, &(ref node, sizes)) in self.nodes.iter().enumerate().rev() {
            results[index] = match *node {
                Node::Impossible => Terms::default(),
                Node::Core(core) => take(&mut of_cores[core]),
                Node::Rectangle { rows, columns } => {
                    meter.record(PEELING);
                    formulas::rectangle(rows, columns, sizes, meter)?
                }
                Node::Peeled { core, ref full_lines } => {
                    formulas::add_full_lines(take(&mut results[core]), full_lines, sizes, meter)?
                }
                Node::Blocks(ref blocks) => {
                    let blocks = results[blocks.clone()].iter_mut().map(take).collect();
                    Terms::product(blocks, sizes, meter)?
                }
                Node::Complement { holes, shape } => {
                    meter.record(COMPLEMENT);
                    let holes = take(&mut results[holes]);
                    formulas::from_complement(&holes, shape, sizes, modulus, meter)?
                }
            };
        }
        Ok(results.swap_remove(0))
    }
}

struct Builder<'a> {
    tree: Tree,
    /// Nodes that are still to be looked at, with their boards.
    pending: Vec<(usize, Board)>,
    meter: &'a Meter,
}

impl<'a> Builder<'a> {
    fn new(meter: &'a Meter) -> Builder<'a> {
        Builder { tree: Tree { nodes: Vec::new(), cores: Vec::new() }, pending: Vec::new(), meter }
    }

    fn defer(&mut self, board: Board, sizes: Sizes) -> usize {
        let index = self.tree.nodes.len();
        self.tree.nodes.push((Node::Impossible, sizes.at_most(board.shorter_side())));
        self.pending.push((index, board));
        index
    }

    fn finish(mut self) -> Result<Tree, Stop> {
        while let Some((index, board)) = self.pending.pop() {
            self.meter.poll()?;
            self.tree.nodes[index].0 = self.reduce(board, self.tree.nodes[index].1)?;
        }
        Ok(self.tree)
    }

    fn reduce(&mut self, board: Board, sizes: Sizes) -> Result<Node, Stop> {
        if sizes.is_empty() {
            return Ok(Node::Impossible);
        }
        if sizes.high > small_k::LARGEST && !word::fits(&board.by_row) {
            for reduction in [Self::peel, Self::match_up, Self::split, Self::split_holes] {
                if let Some(node) = reduction(self, &board, sizes)? {
                    return Ok(node);
                }
            }
        }
        self.tree.cores.push(Core { board, sizes });
        Ok(Node::Core(self.tree.cores.len() - 1))
    }

    fn peel(&mut self, board: &Board, sizes: Sizes) -> Result<Option<Node>, Stop> {
        let peel::Peeling { core, core_is_full, full_lines } = peel::peel(board);
        let (rows, columns) = (core.rows.len(), core.columns.len());
        if !core_is_full && (rows, columns) == (board.rows(), board.columns()) {
            return Ok(None);
        }
        self.explain(board, || {
            let kind = if core_is_full { "a full " } else { "" };
            format!("peeling off empty and full lines leaves {kind}{rows} x {columns}")
        });
        let mut sizes = sizes.helped_by(full_lines.len()).at_most(core.shorter_side());
        sizes.is_summed &= full_lines.is_empty();
        let core = if core_is_full {
            self.tree.nodes.push((Node::Rectangle { rows, columns }, sizes));
            self.tree.nodes.len() - 1
        } else {
            self.defer(Board::select(&board.by_row, &core.rows, &core.columns, self.meter)?, sizes)
        };
        Ok(Some(Node::Peeled { core, full_lines }))
    }

    /// Uses the most pieces that fit, where no fewer are wanted.
    fn match_up(&mut self, board: &Board, sizes: Sizes) -> Result<Option<Node>, Stop> {
        if sizes.low == 0 {
            return Ok(None);
        }
        let matching = Matching::up_to(sizes.low + 1, &board.by_row, self.meter)?;
        if matching.size < sizes.low {
            self.explain(board, || format!("at most {} fit", counted(matching.size, "piece")));
            return Ok(Some(Node::Impossible));
        }
        if matching.size > sizes.low {
            return Ok(None);
        }
        let blocks = dulmage_mendelsohn(&board.by_row, &board.by_column, &matching, self.meter)?;
        self.defer_blocks(board, &blocks, Sizes::only(sizes.low), "its largest placements stay in")
    }

    fn split(&mut self, board: &Board, sizes: Sizes) -> Result<Option<Node>, Stop> {
        self.defer_blocks(
            board,
            &connected_components(&board.by_row, &board.by_column, self.meter)?,
            sizes,
            "it falls into",
        )
    }

    fn defer_blocks(
        &mut self,
        board: &Board,
        blocks: &[Subgraph],
        sizes: Sizes,
        why: &str,
    ) -> Result<Option<Node>, Stop> {
        if blocks.len() == 1 {
            return Ok(None);
        }
        self.explain(board, || format!("{why} {} independent blocks", blocks.len()));
        let room: usize = blocks.iter().map(Subgraph::shorter_side).sum();
        let first = self.tree.nodes.len();
        for block in blocks {
            let part = Board::select(&board.by_row, &block.rows, &block.columns, self.meter)?;
            self.defer(part, sizes.helped_by(room - block.shorter_side()));
        }
        Ok(Some(Node::Blocks(first..self.tree.nodes.len())))
    }

    fn split_holes(&mut self, board: &Board, sizes: Sizes) -> Result<Option<Node>, Stop> {
        let holes = board.complement(self.meter)?;
        let blocks = connected_components(&holes.by_row, &holes.by_column, self.meter)?;
        let largest = blocks.iter().map(Subgraph::shorter_side).max().unwrap_or(0);
        let permanent_is_cheaper = board.rows() + board.columns() - sizes.low
            < (largest + LINES_WORTH_A_POLYNOMIAL).min(REACH_OF_A_PERMANENT);
        Ok((blocks.len() > 1 && !permanent_is_cheaper).then(|| self.exchange(board, holes, sizes)))
    }

    fn exchange(&mut self, board: &Board, holes: Board, sizes: Sizes) -> Node {
        self.explain(board, || "counting on its holes, by inclusion and exclusion".to_owned());
        let shape = (board.rows(), board.columns());
        Node::Complement { holes: self.defer(holes, sizes.and_below()), shape }
    }

    fn explain(&self, board: &Board, what: impl FnOnce() -> String) {
        self.meter.explain(|| format!("a {} board: {}", board.shape(), what()));
    }
}
