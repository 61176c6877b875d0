//! The sweep by rows in dense arrays, for open ground.
//!
//! Idea: where nearly every frontier state occurs, none needs a hash table or even a name. A state
//! is the set of columns that hold a loose end and the pattern in which those are linked. The set
//! picks a block and the pattern's rank a place in it, which is a minimal perfect hash. A step
//! changes two columns, so it updates three blocks in place, mostly by adding whole blocks. Several
//! steps are taken on a group of blocks while it is in the cache, and groups go to threads. A
//! missing step only skips work, so walls and terminals may be anywhere.
//!
//! The transitions are those of any frontier sweep. A value is eight residues of the polynomial of
//! the lengths, so a pass over `w` columns takes about `3^w / w` additions for each cell. Where
//! memory allows, one sweep takes two passes.
//! Updating in place under a perfect hash follows Iwashita, Nakazawa, Kawahara, Uno and Minato's
//! GGCount.
//!
//! The odds come from a second sweep backwards ([`absences`]), and samples from walks that a
//! backward sweep guides ([`sampler`]).

mod absences;
mod adjoint;
mod bounds;
mod kernel;
mod layout;
mod patterns;
mod sampler;
mod snapshot;
mod stages;
mod states;
mod sweep;
#[cfg(test)]
mod tests;
mod transitions;
mod walks;

use std::sync::{Mutex, PoisonError};

use dashu_int::UBig;
use dashu_int::ops::BitTest;
pub(super) use layout::RowLayout;
pub(super) use sampler::DenseSampler;
pub(super) use sweep::DenseSweep;

use super::interpolation::{
    Interpolation, WeightedSums, bound_in_bits, passes_needed, points_needed,
};
use super::query::{BlockQuery, Planned, PlannedCount};
use super::terms::Terms;
use super::uses::{BlockUses, UsesJob, UsesQuery};
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::base::random::Rng;
use crate::engine::{Cost, Planning, Variant};
use crate::{Cell, Stop};

/// Setting up one row in one pass.
const NANOSECONDS_PER_ROW: f64 = 1500.0;
/// Building the pattern tables costs about this many passes.
const SETUP_PASSES: f64 = 1.0;
/// The total that precedes the counts by length, which is small beside them.
const TOTAL_PASSES: f64 = 1.0;
/// A pass for the odds costs about this many of a count.
const PASSES_PER_ODDS_PASS: f64 = 5.0;

/// The alternative variant turns the block another way and takes other primes.
pub(super) fn plan<'a>(query: BlockQuery<'a>, planning: Planning) -> Planned<PlannedCount<'a>> {
    let Planning { meter, variant, .. } = planning;
    let Some(layout) = RowLayout::of(query.part, variant, meter)? else { return Ok(None) };
    let cost = Cost { nanoseconds: nanoseconds(query, &layout, 0, 1.0), bytes: layout.bytes() };
    let job = move |meter: &Meter| count(query, &DenseSweep::new(&layout, meter)?, variant);
    Ok(Some((cost, Box::new(job))))
}

pub(super) fn plan_uses<'a>(query: UsesQuery<'a>, planning: Planning) -> Planned<UsesJob<'a>> {
    let layout = RowLayout::of(query.block.part, Variant::Usual, planning.meter)?;
    let Some(layout) = layout else { return Ok(None) };
    let cost = Cost {
        nanoseconds: nanoseconds(query.block, &layout, query.weight_bits(), PASSES_PER_ODDS_PASS),
        bytes: absences::least_bytes(&layout),
    };
    Ok(Some((cost, Box::new(move |meter| uses(query, &DenseSweep::new(&layout, meter)?)))))
}

pub(super) fn plan_sampler(query: BlockQuery, planning: Planning) -> Planned<RowLayout> {
    let layout = RowLayout::of(query.part, Variant::Usual, planning.meter)?;
    Ok(layout.filter(|layout| layout.rows() <= sampler::MOST_CELLS / layout.columns).map(
        |layout| {
            let nanoseconds =
                nanoseconds(query, &layout, 0, 1.0) + sampler::nanoseconds(&layout, query.wanted);
            (Cost { nanoseconds, bytes: layout.bytes() }, layout)
        },
    ))
}

/// The counts of a block, and its sampler.
pub(super) fn sampler(
    query: BlockQuery,
    layout: RowLayout,
    rng: Rng,
    meter: &Meter,
) -> Result<(Terms, DenseSampler), Stop> {
    let sweep = DenseSweep::new(&layout, meter)?;
    let (terms, tables) = (count(query, &sweep, Variant::Usual)?, sweep.tables);
    Ok((terms, DenseSampler::new(layout, tables, query.wanted, rng, meter)?))
}

/// For numbers that have `more_bits` than the counts, in passes that are `slowdown` times dearer.
fn nanoseconds(query: BlockQuery, layout: &RowLayout, more_bits: usize, slowdown: f64) -> f64 {
    let passes = if query.wanted.is_summed {
        slowdown * passes_needed(1, bound_in_bits(query.part) + more_bits)
    } else {
        let points = points_needed(query.span, query.wanted);
        TOTAL_PASSES + slowdown * passes_needed(points, query.likely_bits() as usize + more_bits)
    };
    let pass = layout.nanoseconds_per_pass() + layout.rows() as f64 * NANOSECONDS_PER_ROW;
    (passes + SETUP_PASSES) * pass
}

/// The total comes first, since it is the tightest bound on the counts by length.
fn count(query: BlockQuery, sweep: &DenseSweep, variant: Variant) -> Result<Terms, Stop> {
    let total = total(query, sweep, variant)?;
    if query.wanted.is_summed {
        return Ok(Terms::from_pairs([(0, total)]));
    }
    let terms = counts(&interpolation(query, total.bit_len(), variant, sweep.meter)?, sweep)?;
    if query.wanted == query.span && terms.total() != total {
        return Err(Stop::bug("the counts by length do not add up to the total"));
    }
    Ok(terms)
}

fn total(query: BlockQuery, sweep: &DenseSweep, variant: Variant) -> Result<UBig, Stop> {
    let (query, bits) = (BlockQuery { wanted: Sizes::TOTAL, ..query }, bound_in_bits(query.part));
    Ok(counts(&interpolation(query, bits, variant, sweep.meter)?, sweep)?.total())
}

fn counts(plan: &Interpolation, sweep: &DenseSweep) -> Result<Terms, Stop> {
    let passes = plan.points(0..plan.passes(), sweep.meter)?;
    plan.terms(0..plan.passes(), &sweep.evaluate(&passes)?, sweep.meter)
}

/// The evaluations for numbers of at most `2^bits`.
fn interpolation(
    query: BlockQuery,
    bits: usize,
    variant: Variant,
    meter: &Meter,
) -> Result<Interpolation, Stop> {
    let BlockQuery { span, wanted, .. } = query;
    let [span, wanted] = if wanted.is_summed { [Sizes::only(0); 2] } else { [span, wanted] };
    let plan = Interpolation::new(span, wanted, bits, variant, meter)?;
    meter.explain(|| format!("{} evaluations for counts of {bits} bits", plan.evaluations()));
    Ok(plan)
}

/// The paths that use a cell are all but those that leave it out.
fn uses(query: UsesQuery, sweep: &DenseSweep) -> Result<BlockUses, Stop> {
    let (UsesQuery { block, weights }, DenseSweep { layout, meter, .. }) = (query, sweep);
    let bits = match block.wanted.is_summed {
        true => bound_in_bits(block.part),
        false => total(block, sweep, Variant::Usual)?.bit_len(),
    };
    let plan = interpolation(block, bits + query.weight_bits(), Variant::Usual, meter)?;
    let sums = Mutex::new(WeightedSums::new(&plan, weights, block.part.len(), meter)?);
    let totals = sweep.absences(&plan.points(0..plan.passes(), meter)?, |pass, absences| {
        let of_cell = |&cell: &Cell| {
            let Cell { row, column } = layout.place(cell);
            absences[row * layout.columns + column]
        };
        absences::lock(&sums).add(pass as u64, block.part.cells.iter().map(of_cell));
        meter.poll()
    })?;
    let terms = plan.terms(0..plan.passes(), &totals, meter)?;
    let all = terms.weighted_total(weights);
    let mut by_cell = sums.into_inner().unwrap_or_else(PoisonError::into_inner).finish(meter)?;
    for sum in &mut by_cell {
        if *sum > all {
            return Err(Stop::bug("more paths leave a cell out than there are"));
        }
        *sum = &all - &*sum;
    }
    Ok(BlockUses { terms, by_cell })
}
