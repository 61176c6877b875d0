//! A tree of reductions in its smallest steps: one full line, or one product of two, at a time.
//!
//! Odds need every step's own counts, and the user's lines that it adds. A side is 0 for
//! rows and 1 for columns.

use std::collections::VecDeque;

use super::formulas;
use super::peel::PeeledLine;
use super::tree::{Node, Reduction, Tree};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::grid::BitGrid;
use crate::base::number::terms::{Sizes, Terms};
use crate::graph::bipartite::Subgraph;

pub(in crate::puzzles::rooks) struct Part {
    pub(in crate::puzzles::rooks) build: Build,
    /// The numbers of rows and of columns.
    pub(in crate::puzzles::rooks) shape: [usize; 2],
    /// The sizes that the larger parts need. None is above the shorter side.
    pub(in crate::puzzles::rooks) sizes: Sizes,
    /// Whether the part's cells are the user's holes.
    pub(in crate::puzzles::rooks) is_of_holes: bool,
}

/// How a part is built from earlier ones, which are given by their index.
pub(in crate::puzzles::rooks) enum Build {
    Core(Subgraph),
    Rectangle(Subgraph),
    FullLine { inner: usize, side: usize, line: usize },
    EmptyLines { inner: usize, side: usize, lines: Vec<usize> },
    Product([usize; 2]),
    Complement(usize),
}

impl Part {
    pub(in crate::puzzles::rooks) fn children(&self) -> &[usize] {
        match &self.build {
            Build::Core(_) | Build::Rectangle(_) => &[],
            Build::FullLine { inner, .. }
            | Build::EmptyLines { inner, .. }
            | Build::Complement(inner) => std::slice::from_ref(inner),
            Build::Product(factors) => factors,
        }
    }

    /// Whether the user's placements can use the cells that lie in no child and no core.
    pub(in crate::puzzles::rooks) fn joins_at_usable_cells(&self) -> bool {
        match self.build {
            Build::Rectangle(_) | Build::FullLine { .. } => !self.is_of_holes,
            Build::EmptyLines { .. } | Build::Product(_) => self.is_of_holes,
            Build::Core(_) | Build::Complement(_) => false,
        }
    }

    /// The part's counts, from those of the `earlier` parts.
    pub(in crate::puzzles::rooks) fn counts(
        &self,
        earlier: &[Terms],
        of_core: impl FnOnce(&Subgraph) -> Result<Terms, Stop>,
        meter: &Meter,
    ) -> Result<Terms, Stop> {
        let Part { shape, sizes, .. } = *self;
        match self.build {
            Build::Core(ref lines) => of_core(lines),
            Build::Rectangle(_) => formulas::rectangle(shape[0], shape[1], sizes, meter),
            Build::FullLine { inner, side, .. } => {
                Ok(formulas::with_full_line(&earlier[inner], shape[1 - side], sizes))
            }
            Build::EmptyLines { inner, .. } => Ok(earlier[inner].clone()),
            Build::Product([first, second]) => earlier[first].times(&earlier[second], sizes, meter),
            Build::Complement(holes) => {
                formulas::from_complement(&earlier[holes], shape.into(), sizes, None, meter)
            }
        }
    }
}

impl Tree {
    /// The parts of the user's board, each after its children, so the whole board is the last. There
    /// are none if the reductions show that no wanted size fits. The tree must not be transposed.
    pub(in crate::puzzles::rooks) fn parts(&self, usable: &BitGrid) -> Vec<Part> {
        let is_impossible =
            |node: &Node| node.sizes.is_empty() || matches!(node.reduction, Reduction::Impossible);
        if self.nodes.iter().any(is_impossible) {
            return Vec::new();
        }
        let (mut parts, mut part_of) = (Vec::new(), vec![0; self.nodes.len()]);
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let lines = node.origin.lines.clone().unwrap_or_else(|| Subgraph {
                rows: (0..usable.rows()).collect(),
                columns: (0..usable.columns()).collect(),
            });
            let shape = [lines.rows.len(), lines.columns.len()];
            part_of[index] = match node.reduction {
                Reduction::Peeled { rest, ref peeled, .. } => {
                    add_lines(&mut parts, node, part_of[rest], peeled, &lines)
                }
                Reduction::Product(ref factors) => {
                    add_products(&mut parts, node, &part_of[factors.clone()])
                }
                Reduction::Complement { holes: child, .. } => {
                    add(&mut parts, node, Build::Complement(part_of[child]), shape, 0)
                }
                Reduction::Rectangle { .. } => {
                    add(&mut parts, node, Build::Rectangle(lines), shape, 0)
                }
                _ => add(&mut parts, node, Build::Core(lines), shape, 0),
            };
        }
        parts
    }
}

/// Adds a part of `node`, beside which the rest of the node can hold up to `others` pieces.
fn add(
    parts: &mut Vec<Part>,
    node: &Node,
    build: Build,
    shape: [usize; 2],
    others: usize,
) -> usize {
    let sizes = node.sizes.helped_by(others).at_most(shape[0].min(shape[1]));
    parts.push(Part { build, shape, sizes, is_of_holes: node.origin.is_complement });
    parts.len() - 1
}

fn add_lines(
    parts: &mut Vec<Part>,
    node: &Node,
    mut inner: usize,
    peeled: &[PeeledLine],
    lines: &Subgraph,
) -> usize {
    let users_line = |peeled: &PeeledLine| [&lines.rows, &lines.columns][peeled.side][peeled.line];
    let mut full_lines = peeled.iter().filter(|line| line.is_full).count();
    for run in peeled.chunk_by(|a, b| a.side == b.side && !a.is_full && !b.is_full) {
        let (side, mut shape) = (run[0].side, parts[inner].shape);
        shape[side] += run.len();
        let build = if run[0].is_full {
            full_lines -= 1;
            Build::FullLine { inner, side, line: users_line(&run[0]) }
        } else {
            Build::EmptyLines { inner, side, lines: run.iter().map(users_line).collect() }
        };
        inner = add(parts, node, build, shape, full_lines);
    }
    inner
}

/// Multiplies the factors as a balanced tree.
fn add_products(parts: &mut Vec<Part>, node: &Node, factors: &[usize]) -> usize {
    let mut queue: VecDeque<_> = factors.iter().map(|&at| (at, parts[at].sizes.high)).collect();
    let room: usize = queue.iter().map(|&(_, most)| most).sum();
    loop {
        let (first, in_first) = queue.pop_front().unwrap_or_default();
        let Some((second, in_second)) = queue.pop_front() else { return first };
        let shape = [0, 1].map(|side| parts[first].shape[side] + parts[second].shape[side]);
        let most = in_first + in_second;
        queue.push_back((
            add(parts, node, Build::Product([first, second]), shape, room - most),
            most,
        ));
    }
}
