//! Counting on the holes: inclusion and exclusion turns their counts into the board's.
//!
//! Sound by [`formulas::from_complement`]. Cost: that of counting every size up to k on the holes,
//! which is less than the board's own where they are few or have more structure.

use dashu_int::UBig;

use super::counter::{Counter, ModularShare};
use super::{small_k, word};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::terms::{Sizes, Terms};
use crate::engine::{Cost, ShareIndex};
use crate::puzzles::rooks::reduce::{Core, Tree, formulas, reduce_holes};
use crate::puzzles::rooks::subboard::Subboard;

/// For each pair of a wanted size and a size on the holes.
const NANOSECONDS_PER_TERM: f64 = 50.0;

/// Whether a formula counts the board at once, so that neither reductions nor holes can pay.
pub(super) fn is_trivial(board: &Subboard, sizes: Sizes) -> bool {
    sizes.high <= small_k::LARGEST || word::fits(&board.by_row)
}

/// The reductions of a whole board's holes. Only a tree that formulas can finish counts as quick.
pub(super) fn plan_tree(
    board: &Subboard,
    sizes: Sizes,
    meter: &Meter,
) -> Result<(Cost, Tree), Stop> {
    let tree = reduce_holes(board, sizes, is_trivial, meter)?;
    let is_quick = tree.cores.iter().all(|core| core.sizes.high <= small_k::LARGEST);
    Ok((Cost { nanoseconds: if is_quick { 0.0 } else { f64::INFINITY }, bytes: 0.0 }, tree))
}

/// The holes of a core that is more than half full, with the sizes that are needed of them.
pub(super) fn of_dense(core: &Core, meter: &Meter) -> Result<Option<Core>, Stop> {
    let Core { board, sizes } = core;
    if 2 * board.by_row.count_ones() <= board.rows() * board.columns() || is_trivial(board, *sizes)
    {
        return Ok(None);
    }
    let mut holes = board.complement(meter)?;
    holes.trim(meter)?;
    Ok(Some(Core { sizes: sizes.and_below().at_most(holes.shorter_side()), board: holes }))
}

/// Counts a core by way of a counter for its holes.
pub(super) struct OnHoles<'a> {
    pub(super) counter: Box<dyn Counter + 'a>,
    pub(super) core: &'a Core,
}

impl OnHoles<'_> {
    fn invert(&self, holes: &Terms, modulus: Option<&UBig>, meter: &Meter) -> Result<Terms, Stop> {
        let Core { board, sizes } = self.core;
        formulas::from_complement(holes, (board.rows(), board.columns()), *sizes, modulus, meter)
    }
}

impl Counter for OnHoles<'_> {
    fn cost(&self) -> Cost {
        let terms = self.core.sizes.len() as f64 * self.core.board.shorter_side() as f64;
        let cost = self.counter.cost();
        Cost { nanoseconds: cost.nanoseconds + terms * NANOSECONDS_PER_TERM, ..cost }
    }

    fn count(&self, meter: &Meter) -> Result<Terms, Stop> {
        meter.explain(|| format!("{}: counting on its holes", self.core));
        self.invert(&self.counter.count(meter)?, None, meter)
    }

    fn most_shares(&self) -> Option<u64> {
        self.counter.most_shares()
    }

    fn share(
        &self,
        bits: usize,
        part: ShareIndex,
        meter: &Meter,
    ) -> Result<Option<ModularShare>, Stop> {
        let Some(share) = self.counter.share(bits, part, meter)? else { return Ok(None) };
        let terms = self.invert(&share.terms, Some(&share.modulus), meter)?;
        Ok(Some(ModularShare { plan: format!("{} on the holes", share.plan), terms, ..share }))
    }
}
