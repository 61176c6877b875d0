//! Samples in proportion to weight.
//!
//! The samplers take weights that are doubles, and treat those as exact. A longer whole number is
//! rounded up for them, and a sample is then kept with the chance that its true weight has of the
//! rounded one. That is 1 but for some 2^-52 for each piece.

use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use super::question::Weighted;
use crate::base::random::Rng;
use crate::engine::{BoxedStream, Forecast, Planner, Stream};
use crate::puzzles::rooks::sample::{self, sample_board};
use crate::puzzles::rooks::weights::Weights;
use crate::{Cell, Stop, Weight};

const DIGITS: usize = f64::MANTISSA_DIGITS as usize;
/// Whole weights are scaled alike into the doubles between 2 to the minus this and to this.
const MOST_EXPONENT: usize = 1000;

/// The weights are positive. The samples lack the placed pieces.
pub(crate) fn sample(
    Weighted { usable, k, weights, .. }: Weighted<'_>,
    mut rng: Rng,
    planner: &Planner,
) -> Result<BoxedStream<Vec<Cell>>, Stop> {
    let samples = sample_board(usable, k, Some(&doubles(weights)?), rng.fork(), planner)?;
    Ok(match bits(weights).max().unwrap_or(0) {
        ..=DIGITS => samples,
        _ => Box::new(Corrected { samples, weights: weights.clone(), rng, kept: Vec::new() }),
    })
}

/// What is known before so many `samples` are drawn. The weights are positive.
pub(crate) fn forecast(
    Weighted { usable, k, weights, .. }: Weighted<'_>,
    samples: f64,
    planner: &Planner,
) -> Result<Forecast, Stop> {
    sample::forecast(usable, k, Some(&doubles(weights)?), samples, planner)
}

/// The lengths of the weights, if they are whole.
fn bits(weights: &Weights) -> impl Iterator<Item = usize> {
    weights.values().filter_map(|weight| Some(weight.as_whole()?.bit_len()))
}

/// The weights as the samplers take them.
fn doubles(weights: &Weights) -> Result<sample::Weights, Stop> {
    let scale = bits(weights).max().unwrap_or(0).saturating_sub(MOST_EXPONENT);
    if bits(weights).any(|bits| scale > bits + MOST_EXPONENT) {
        return Err(Stop::unsupported("to be sampled, no weight may be 1e600 times another"));
    }
    let double = |weight: &Weight| match weight.as_whole() {
        Some(whole) => {
            let (leading, dropped) = rounded_up(&whole.unsigned_abs());
            libm::scalbn(leading.to_f64().value(), (dropped as i64 - scale as i64) as i32)
        }
        None => weight.parts()[0],
    };
    let entries: Vec<_> = weights.entries.iter().map(|(cell, w)| (*cell, double(w))).collect();
    // A sampler may look up an unusable cell, but never places a piece there.
    Ok(Arc::new(move |cell| {
        entries.binary_search_by_key(&cell, |entry| entry.0).map_or(1.0, |at| entries[at].1)
    }))
}

/// The leading digits of a double that is at least `whole`, and the number of digits after them.
fn rounded_up(whole: &UBig) -> (UBig, usize) {
    let dropped = whole.bit_len().saturating_sub(DIGITS);
    (((whole - 1u8) >> dropped) + 1u8, dropped)
}

struct Corrected {
    samples: BoxedStream<Vec<Cell>>,
    weights: Weights,
    rng: Rng,
    kept: Vec<Cell>,
}

impl Stream<Vec<Cell>> for Corrected {
    fn advance(&mut self) -> Result<Option<&Vec<Cell>>, Stop> {
        while let Some(pieces) = self.samples.advance()? {
            let mut wholes = pieces.iter().filter_map(|&cell| self.weights.of(cell).as_whole());
            let is_kept = wholes.all(|whole| {
                let whole = whole.unsigned_abs();
                let (leading, dropped) = rounded_up(&whole);
                self.rng.below_big(&(leading << dropped)) < whole
            });
            if is_kept {
                self.kept.clone_from(pieces);
                return Ok(Some(&self.kept));
            }
        }
        Ok(None)
    }
}
