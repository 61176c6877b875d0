//! The reductions that hold with weights.
//!
//! Empty lines, the cells that no placement uses, and independent parts depend only on which cells
//! are usable. A full line peels off if its cells weigh the same, since the weight of its piece is
//! then the same whichever lines the other pieces have left it.

use super::series::Series;
use super::subject::{Core, locate};
use super::value::Amount;
use crate::base::budget::Meter;
use crate::base::number::terms::Sizes;
use crate::base::reason::counted;
use crate::graph::bipartite::{Matching, Subgraph, connected_components, dulmage_mendelsohn};
use crate::puzzles::rooks::reduce::peel::{PeeledLine, peel};
use crate::puzzles::rooks::subboard::Subboard;
use crate::puzzles::rooks::weights::Weights;
use crate::{Cell, Stop};

/// A board as independent cores, and full lines around them.
pub(super) struct Reduction {
    pub(super) cores: Vec<Core>,
    /// The length of each line and the weight of its cells, from the cores outwards.
    full_lines: Vec<(usize, Amount)>,
    sizes: Sizes,
}

impl Reduction {
    /// The board as one core.
    pub(super) fn none(core: Core) -> Reduction {
        Reduction { sizes: core.sizes, cores: vec![core], full_lines: Vec::new() }
    }

    /// Each of the `sizes` has a placement.
    pub(super) fn new(
        board: &Subboard,
        weights: &Weights,
        sizes: Sizes,
        meter: &Meter,
    ) -> Result<Reduction, Stop> {
        let (rest, full_lines) = peel_uniform(board, weights, meter)?;
        if !full_lines.is_empty() {
            meter.explain(|| format!("peeling off {}", counted(full_lines.len(), "full line")));
        }
        let rest = board.select(&rest, meter)?;
        let cores = split(rest, weights, sizes.helped_by(full_lines.len()), meter)?;
        Ok(Reduction { cores, full_lines, sizes })
    }

    /// The board's totals from those of the cores. They are linear in those of each core.
    pub(super) fn evaluate(
        &self,
        mut of_core: impl FnMut(usize, &Core) -> Result<Vec<Amount>, Stop>,
        meter: &Meter,
    ) -> Result<Series, Stop> {
        let in_cores: usize = self.cores.iter().map(|core| core.sizes.high).sum();
        let (mut totals, mut room) = (Series::one(meter)?, in_cores + self.full_lines.len());
        for (index, core) in self.cores.iter().enumerate() {
            room -= core.sizes.high;
            let factor = Series::new(core.sizes.low, of_core(index, core)?, meter)?;
            totals = totals.times(&factor, self.sizes.helped_by(room), meter)?;
        }
        for (length, weight) in &self.full_lines {
            room -= 1;
            totals = totals.with_full_line(*length, weight, self.sizes.helped_by(room), meter)?;
        }
        Ok(totals)
    }
}

/// Peels the board as one without weights, up to the first full line whose weights differ.
fn peel_uniform(
    board: &Subboard,
    weights: &Weights,
    meter: &Meter,
) -> Result<(Subgraph, Vec<(usize, Amount)>), Stop> {
    let mut is_left = [vec![true; board.rows()], vec![true; board.columns()]];
    let mut full_lines = Vec::new();
    for PeeledLine { side, line, is_full } in peel(board).peeled.into_iter().rev() {
        if is_full {
            meter.poll()?;
            let crossing = || (0..is_left[1 - side].len()).filter(|&at| is_left[1 - side][at]);
            let cell = |at| if side == 0 { Cell::new(line, at) } else { Cell::new(at, line) };
            let mut along = crossing().map(|at| weights.of(locate(board, cell(at))));
            let Some(weight) = along.next().filter(|&first| along.all(|w| w == first)) else {
                break;
            };
            full_lines.push((crossing().count(), weight.into()));
        }
        is_left[side][line] = false;
    }
    full_lines.reverse();
    let [rows, columns] = is_left.map(|left| (0..left.len()).filter(|&at| left[at]).collect());
    Ok((Subgraph { rows, columns }, full_lines))
}

/// The independent cores of a board on which the least of the `sizes` has a placement. If that is
/// the most that fit, each core has a piece in every line of its shorter side.
pub(super) fn split(
    mut board: Subboard,
    weights: &Weights,
    sizes: Sizes,
    meter: &Meter,
) -> Result<Vec<Core>, Stop> {
    board.trim(meter)?;
    let matching = Matching::up_to(sizes.low + 1, &board.by_row, meter)?;
    let is_maximum = matching.size == sizes.low;
    let blocks = if is_maximum {
        let blocks = dulmage_mendelsohn(&board.by_row, &board.by_column, &matching, meter)?;
        blocks.iter().map(|block| board.select(block, meter)).collect::<Result<_, _>>()?
    } else {
        vec![board]
    };
    let mut parts = Vec::new();
    for block in blocks {
        meter.poll()?;
        match &connected_components(&block.by_row, &block.by_column, meter)?[..] {
            [_] => parts.push(block),
            several => {
                for component in several {
                    parts.push(block.select(component, meter)?);
                }
            }
        }
    }
    let room: usize = parts.iter().map(Subboard::shorter_side).sum();
    if parts.len() > 1 {
        meter.explain(|| format!("the board falls into {} independent parts", parts.len()));
    }
    let core = |part: Subboard| {
        let own = part.shorter_side();
        let sizes =
            if is_maximum { Sizes::only(own) } else { sizes.helped_by(room - own).at_most(own) };
        Core::new(part, weights, sizes, meter)
    };
    parts.into_iter().map(core).collect()
}
