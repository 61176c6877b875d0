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
//! the lengths, so a pass over `w` columns takes about `3^w / w` additions for each cell.
//! Updating in place under a perfect hash follows Iwashita, Nakazawa, Kawahara, Uno and Minato's
//! GGCount.

mod kernel;
mod layout;
mod patterns;
mod states;
mod sweep;
#[cfg(test)]
mod tests;

use dashu_int::ops::BitTest;
pub(super) use layout::RowLayout;
pub(super) use sweep::DenseSweep;

use super::interpolation::{Interpolation, bound_in_bits, passes_needed, points_needed};
use super::query::{BlockQuery, Job, Planned};
use super::terms::Terms;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::sizes::Sizes;
use crate::engine::{Cost, Planning, Variant};

/// Setting up one row in one pass.
const NANOSECONDS_PER_ROW: f64 = 1500.0;
/// Building the pattern tables costs about this many passes.
const SETUP_PASSES: f64 = 1.0;
/// The total that precedes the counts by length, which is small beside them.
const TOTAL_PASSES: f64 = 1.0;

/// The alternative variant turns the block another way and takes other primes.
pub(super) fn plan<'a>(query: BlockQuery<'a>, planning: Planning) -> Planned<Job<'a>> {
    let Planning { meter, variant, .. } = planning;
    let Some(layout) = RowLayout::of(query.part, variant, meter)? else { return Ok(None) };
    Ok(Some((cost(query, &layout), Box::new(move |meter| count(query, &layout, variant, meter)))))
}

fn cost(query: BlockQuery, layout: &RowLayout) -> Cost {
    let passes = if query.wanted.is_summed {
        passes_needed(1, bound_in_bits(query.part))
    } else {
        let points = points_needed(query.span, query.wanted);
        TOTAL_PASSES + passes_needed(points, query.likely_bits() as usize)
    };
    let pass = layout.nanoseconds_per_pass() + layout.rows() as f64 * NANOSECONDS_PER_ROW;
    Cost { nanoseconds: (passes + SETUP_PASSES) * pass, bytes: layout.bytes() }
}

/// The total comes first, since it is the tightest bound on the counts by length.
fn count(
    query: BlockQuery,
    layout: &RowLayout,
    variant: Variant,
    meter: &Meter,
) -> Result<Terms, Stop> {
    let (BlockQuery { part, span, wanted, .. }, sweep) = (query, DenseSweep::new(layout, meter)?);
    let interpolate = |span: Sizes<u32>, wanted: Sizes<u32>, bits: usize| {
        let plan = Interpolation::new(span, wanted, bits, variant, meter)?;
        meter.explain(|| format!("{} evaluations for counts of {bits} bits", plan.evaluations()));
        let passes = plan.points(0..plan.passes(), meter)?;
        plan.terms(0..plan.passes(), &sweep.evaluate(&passes)?, meter)
    };
    let total = interpolate(Sizes::only(0), Sizes::only(0), bound_in_bits(part))?;
    if wanted.is_summed {
        return Ok(total);
    }
    let total = total.total();
    let terms = interpolate(span, wanted, total.bit_len())?;
    if wanted == span && terms.total() != total {
        return Err(Stop::bug("the counts by length do not add up to the total"));
    }
    Ok(terms)
}
