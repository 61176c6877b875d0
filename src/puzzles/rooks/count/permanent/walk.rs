//! The depth-first walk over the subsets of the high rows.
//!
//! Each node keeps the positions of a block that no column has killed so far. A column is applied
//! as soon as its last high row is decided, and a node with no position left is not entered. Between
//! its two children a node toggles its row and never restores it, as in a Gray code: the columns
//! applied so far do not meet the rows below.

use dashu_int::IBig;

use super::batch::TermBatch;
use super::block::BLOCK;
use super::kernel::Kernel;
use super::tables::{Factors, Positions, Sieve, Tables};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::vector::{by_lane, widest};

pub(super) type Tops<'a> = &'a mut dyn Iterator<Item = u64>;

/// Adds up the terms of some subtrees, each named by the bits of its top `depth` rows.
pub(super) fn sum_subtrees(
    tables: &Tables,
    depth: usize,
    tops: Tops,
    meter: &Meter,
) -> Result<IBig, Stop> {
    widest!(kernel => sum_with(kernel, tables, depth, tops, meter))
}

/// Gives the usual layouts loops of a fixed length.
#[inline(always)]
fn sum_with<K: Kernel>(
    kernel: K,
    tables: &Tables,
    depth: usize,
    tops: Tops,
    meter: &Meter,
) -> Result<IBig, Stop> {
    match &tables.layout.groups[..] {
        [group] if group[..] == [2] => sum::<K, 2>(kernel, tables, depth, tops, meter),
        [group] if group[..] == [3] => sum::<K, 3>(kernel, tables, depth, tops, meter),
        _ => sum::<K, 0>(kernel, tables, depth, tops, meter),
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct RowChoice {
    pub(super) is_taken: bool,
    pub(super) is_second: bool,
}

#[inline(always)]
fn sum<K: Kernel, const VECTORS: usize>(
    kernel: K,
    tables: &Tables,
    split_depth: usize,
    tops: Tops,
    meter: &Meter,
) -> Result<IBig, Stop> {
    let vectors = if VECTORS > 0 { VECTORS } else { tables.layout.vectors };
    let (high_rows, spared) = (&tables.high_rows[..], &tables.spared[..]);
    let leaf_depth = tables.levels.len() - 1;
    let mut batch = TermBatch::new(kernel, tables, meter)?;
    let mut ticker = meter.ticker();
    let mut inherited = meter.buffer();
    inherited.resize(leaf_depth + 1, tables.positions)?;
    let inherited = &mut inherited[..];
    let mut choices = vec![RowChoice::default(); leaf_depth];
    let mut factors = tables.start.clone();
    let factors = &mut factors[..vectors];
    let mut is_negative = tables.start_is_negative;

    for top in tops {
        for (row, choice) in choices[..split_depth].iter_mut().enumerate() {
            if choice.is_taken != (top >> row & 1 == 1) {
                toggle(choice, &high_rows[row * vectors..][..vectors], factors);
                is_negative ^= true;
            }
        }
        let mut depth = 0;
        loop {
            ticker.tick(10 * vectors as u64)?;
            let level = &tables.levels[depth];
            if !has_zero(&level.settled, factors) {
                let alive = sieve(kernel, &inherited[depth], &level.sieves, factors, spared);
                if depth == leaf_depth {
                    if batch.push(factors, is_negative, &alive) {
                        batch.flush::<VECTORS>(&mut ticker)?;
                    }
                } else if !is_empty(kernel, &alive) {
                    choices[depth].is_second = false;
                    depth += 1;
                    inherited[depth] = alive;
                    continue;
                }
            }
            while depth > split_depth && choices[depth - 1].is_second {
                depth -= 1;
            }
            if depth <= split_depth {
                break;
            }
            let row = depth - 1;
            choices[row].is_second = true;
            toggle(&mut choices[row], &high_rows[row * vectors..][..vectors], factors);
            is_negative ^= true;
        }
    }
    batch.flush::<VECTORS>(&mut ticker)?;
    Ok(batch.finish())
}

#[inline(always)]
pub(super) fn toggle(choice: &mut RowChoice, row: &[Factors], factors: &mut [Factors]) {
    choice.is_taken ^= true;
    let sign = 2 * i16::from(choice.is_taken) - 1;
    for vector in 0..factors.len() {
        let (before, cells) = (factors[vector], row[vector]);
        factors[vector] = by_lane(|lane| before[lane] + sign * cells[lane]);
    }
}

#[inline(always)]
pub(super) fn factor_at(factors: &[Factors], place: u32) -> i16 {
    factors.as_flattened()[place as usize]
}

#[inline(always)]
fn has_zero(places: &[u32], factors: &[Factors]) -> bool {
    let mut has_zero = false;
    for &place in places {
        has_zero |= factor_at(factors, place) == 0;
    }
    has_zero
}

/// The positions at which one column's factor is not zero.
#[inline(always)]
pub(super) fn spared_by<'a>(
    sieve: &Sieve,
    factors: &[Factors],
    spared: &'a [Positions],
) -> &'a Positions {
    // A positive factor wraps round to a sum that is out of reach too.
    let factor = factor_at(factors, sieve.place);
    let fatal_sum = (factor.wrapping_neg() as u16).min(sieve.out_of_reach);
    &spared[sieve.first_set as usize + usize::from(fatal_sum)]
}

/// The positions that some columns spare.
#[inline(always)]
fn sieve<K: Kernel>(
    kernel: K,
    inherited: &Positions,
    sieves: &[Sieve],
    factors: &[Factors],
    spared: &[Positions],
) -> Positions {
    let mut alive = *inherited;
    for sieve in sieves {
        alive = alive.and(kernel, spared_by(sieve, factors, spared));
    }
    alive
}

#[inline(always)]
pub(super) fn is_empty<K: Kernel>(kernel: K, positions: &Positions) -> bool {
    let mut any = kernel.splat(0);
    for vector in 0..BLOCK / 32 / K::WIDTH {
        any = kernel.or(any, positions.vector(kernel, vector));
    }
    kernel.is_all_zero(any)
}
