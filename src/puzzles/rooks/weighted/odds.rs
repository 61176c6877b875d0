//! Odds in proportion to weight.
//!
//! The board's total is linear in each core's totals. The coefficients are the totals of the other
//! cores, and they weigh the core's uses of each size.

use dashu_int::UBig;

use super::choice;
use super::question::Weighted;
use super::reduce::split;
use super::series::Series;
use super::subject::{Core, Goal, locate};
use super::total::of_core;
use super::value::Amount;
use crate::base::budget::Meter;
use crate::base::number::terms::Sizes;
use crate::engine::{Odds, Planner, Question};
use crate::puzzles::rooks::subboard::Subboard;
use crate::puzzles::rooks::weights::Kind;
use crate::{Cell, Stop};

/// Rounded odds are refused if one may be off by more than this.
const MOST_ERROR: f64 = 1e-6;

/// The weights are positive.
pub(crate) fn odds(puzzle: Weighted<'_>, planner: &Planner) -> Result<Odds, Stop> {
    let Weighted { usable, k, weights, .. } = puzzle;
    let shape = (usable.rows(), usable.columns());
    let Some(sizes) = puzzle.sizes(Question::Count, planner)? else { return Ok(Odds::none(shape)) };
    let cores = match k {
        0 => Vec::new(),
        _ => split(Subboard::whole(usable, planner)?, weights, sizes, planner)?,
    };
    let parts: Vec<_> =
        cores.iter().map(|core| Part::new(core, planner)).collect::<Result<_, _>>()?;

    // The totals of the cores from each one on, the last first.
    let mut later = vec![Series::new(0, vec![puzzle.placed_weight()], planner)?];
    let all_room: usize = cores.iter().map(|core| core.sizes.high).sum();
    let mut room = all_room;
    for (done, Part { core, totals, .. }) in parts.iter().rev().enumerate() {
        room -= core.sizes.high;
        later.push(later[done].times(totals, sizes.helped_by(room), planner)?);
    }
    let total = later.pop().map_or(Amount::ZERO, |all| all.get(k).clone());
    let cells: usize = cores.iter().map(|core| core.weights.entries.len()).sum();
    let _charge = planner.charge(cells.saturating_mul(2 * total.bytes()))?;

    let (mut earlier, mut room, mut uses) = (Series::one(planner)?, all_room, Vec::new());
    for (part, later) in parts.iter().zip(later.into_iter().rev()) {
        let core = part.core;
        let factors: Vec<_> =
            core.sizes.iter().map(|own| earlier.product_at(&later, k - own)).collect();
        let is_certain = core.weights.entries.len() == 1 && core.sizes == Sizes::only(1);
        let cells = core.board.cells().map(|cell| locate(&core.board, cell));
        uses.extend(
            cells.zip(part.uses(&factors, planner)?).map(|(c, uses)| (c, uses, is_certain)),
        );
        room -= core.sizes.high;
        earlier = earlier.times(&part.totals, sizes.helped_by(room), planner)?;
    }
    let odds = match weights.kind {
        Kind::Whole => exact(shape, total, uses)?,
        _ => rounded(shape, &total, uses, planner)?,
    };
    Ok(odds.with_certain(puzzle.placed))
}

struct Part<'a> {
    core: &'a Core,
    totals: Series,
    /// Those of a core with only one size, which need not wait for the other cores.
    uses: Option<Vec<Amount>>,
}

impl<'a> Part<'a> {
    fn new(core: &'a Core, planner: &Planner) -> Result<Part<'a>, Stop> {
        let Sizes { low, high, .. } = core.sizes;
        let uses = (low == high).then(|| uses(core, &[Amount::ONE], planner)).transpose()?;
        let totals = match &uses {
            // Each placement is among the uses of each of its cells.
            Some(uses) => vec![uses.iter().fold(Amount::ZERO, Amount::plus).over(&high.into())],
            None => of_core(core, planner)?,
        };
        Ok(Part { core, totals: Series::new(low, totals, planner)?, uses })
    }

    /// With a factor for each size.
    fn uses(&self, factors: &[Amount], planner: &Planner) -> Result<Vec<Amount>, Stop> {
        let Some(known) = &self.uses else { return uses(self.core, factors, planner) };
        known.iter().map(|uses| planner.poll().map(|()| uses.times(&factors[0]))).collect()
    }
}

fn uses(core: &Core, factors: &[Amount], planner: &Planner) -> Result<Vec<Amount>, Stop> {
    if let (1, [.., factor]) = (core.sizes.high, factors) {
        return Ok(core.weights.values().map(|weight| factor.times(&weight.into())).collect());
    }
    choice::run(core, Goal::Uses(factors), planner)
}

/// Each cell with its uses, and whether every placement has it.
type Uses = Vec<(Cell, Amount, bool)>;

fn exact(shape: (usize, usize), total: Amount, uses: Uses) -> Result<Odds, Stop> {
    let natural = |amount| match amount {
        Amount::Whole(whole) => UBig::try_from(whole).ok(),
        Amount::Rounded(_) => None,
    };
    let uses: Option<Vec<_>> =
        uses.into_iter().map(|(cell, uses, _)| Some((cell, natural(uses)?))).collect();
    let (total, uses) =
        natural(total).zip(uses).ok_or_else(|| Stop::bug("odds are not natural"))?;
    Ok(Odds::from_counts(shape, total, uses))
}

fn rounded(shape: (usize, usize), total: &Amount, uses: Uses, meter: &Meter) -> Result<Odds, Stop> {
    let (total, mut worst) = (total.to_ball(), total.relative_error());
    let share = |(cell, uses, is_certain): (Cell, Amount, bool)| {
        let (share, error) = uses.to_ball().ratio(total);
        worst = worst.max(error);
        (cell, share, is_certain)
    };
    let shares: Vec<_> = uses.into_iter().map(share).collect();
    meter.explain(|| format!("rounding has moved no odds by more than {:.0e}", 3.0 * worst));
    if worst > MOST_ERROR {
        return Err(Stop::unsupported(
            "the weights differ so widely that rounding spoils the odds; give whole numbers, or choose another --method",
        ));
    }
    Ok(Odds::from_shares(shape, shares))
}
