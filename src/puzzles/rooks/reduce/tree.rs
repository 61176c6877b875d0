//! How the counts of a board follow from those of its cores.
//!
//! Every node knows which sizes its parent needs, so a single k never pays for the others, and where
//! it lies in the user's board. A tree can be as deep as the board is long, so nothing recurses.

use std::fmt;
use std::mem::take;
use std::ops::Range;

use dashu_int::UBig;

use super::formulas;
use super::peel::PeeledLine;
use crate::Stop;
use crate::base::budget::{Charge, Meter};
use crate::base::number::terms::{Sizes, Terms};
use crate::base::reason::counted;
use crate::engine::Planner;
use crate::puzzles::rooks::origin::Origin;
use crate::puzzles::rooks::subboard::Subboard;

/// What a verification calls the two formulas.
const PEELING: &str = "peeling";
pub(in crate::puzzles::rooks) const COMPLEMENT: &str = "complement";

/// A part of a board that is left to the counting methods.
pub(in crate::puzzles::rooks) struct Core {
    pub(in crate::puzzles::rooks) board: Subboard,
    /// Not empty, and not above the shorter side.
    pub(in crate::puzzles::rooks) sizes: Sizes,
}

impl fmt::Display for Core {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on a {} x {} board", self.sizes, self.board.rows(), self.board.columns())
    }
}

#[derive(Default)]
pub(in crate::puzzles::rooks) struct Tree {
    /// Children come after their parent.
    pub(super) nodes: Vec<Node>,
    pub(in crate::puzzles::rooks) cores: Vec<Core>,
}

pub(super) struct Node {
    pub(super) reduction: Reduction,
    pub(super) sizes: Sizes,
    pub(super) origin: Origin,
    _charge: Charge,
}

/// What a node's counts follow from. A child is given by its index among the nodes.
pub(super) enum Reduction {
    /// None of the wanted sizes fits.
    Impossible,
    /// An index among the cores.
    Core(usize),
    Rectangle {
        rows: usize,
        columns: usize,
    },
    Peeled {
        rest: usize,
        full_lines: Vec<usize>,
        peeled: Vec<PeeledLine>,
    },
    Product(Range<usize>),
    Complement {
        holes: usize,
        shape: (usize, usize),
    },
}

impl Tree {
    /// The board as one core.
    pub(in crate::puzzles::rooks) fn unreduced(core: Core, meter: &Meter) -> Result<Tree, Stop> {
        let mut tree = Tree::default();
        tree.push(Reduction::Core(0), core.sizes, core.board.origin.clone(), meter)?;
        tree.cores.push(core);
        Ok(tree)
    }

    /// Adds a node and returns its index.
    pub(super) fn push(
        &mut self,
        reduction: Reduction,
        sizes: Sizes,
        origin: Origin,
        meter: &Meter,
    ) -> Result<usize, Stop> {
        let _charge = meter.charge(origin.bytes())?;
        self.nodes.push(Node { reduction, sizes, origin, _charge });
        Ok(self.nodes.len() - 1)
    }

    /// Tells what became of each part of the user's board.
    pub(in crate::puzzles::rooks) fn explain(&self, meter: &Meter) {
        for Node { reduction, origin, .. } in &self.nodes {
            meter.explain(|| {
                let outcome = match reduction {
                    Reduction::Impossible => "that many pieces do not fit".to_owned(),
                    Reduction::Core(core) => format!("a core, {}", self.cores[*core]),
                    Reduction::Rectangle { rows, columns } => {
                        format!("a full {rows} x {columns} rectangle")
                    }
                    Reduction::Peeled { full_lines, .. } => {
                        format!(
                            "peeling off empty lines and {}",
                            counted(full_lines.len(), "full line")
                        )
                    }
                    Reduction::Product(parts) => format!("{} independent parts", parts.len()),
                    Reduction::Complement { .. } => {
                        format!("inclusion and exclusion: running {COMPLEMENT}")
                    }
                };
                format!("{origin}: {outcome}")
            });
        }
    }

    /// The board's counts from those of the cores. They are linear in each core's counts, so where
    /// one core gives a share under a `modulus`, the result is a share too.
    pub(in crate::puzzles::rooks) fn evaluate(
        &self,
        mut of_cores: Vec<Terms>,
        modulus: Option<&UBig>,
        planner: &Planner,
    ) -> Result<Terms, Stop> {
        let mut results = vec![Terms::default(); self.nodes.len()];
        for (index, &Node { ref reduction, sizes, .. }) in self.nodes.iter().enumerate().rev() {
            results[index] = match *reduction {
                Reduction::Impossible => Terms::default(),
                Reduction::Core(core) => take(&mut of_cores[core]),
                Reduction::Rectangle { rows, columns } => {
                    planner.note_route(PEELING);
                    formulas::rectangle(rows, columns, sizes, planner)?
                }
                Reduction::Peeled { rest, ref full_lines, .. } => {
                    formulas::add_full_lines(take(&mut results[rest]), full_lines, sizes, planner)?
                }
                Reduction::Product(ref parts) => {
                    let parts = results[parts.clone()].iter_mut().map(take).collect();
                    Terms::product(parts, sizes, planner)?
                }
                Reduction::Complement { holes, shape } => {
                    planner.note_route(COMPLEMENT);
                    let holes = take(&mut results[holes]);
                    formulas::from_complement(&holes, shape, sizes, modulus, planner)?
                }
            };
        }
        Ok(results.swap_remove(0))
    }
}
