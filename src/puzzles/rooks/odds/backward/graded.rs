//! The steps for any sizes. A pass takes one modulus, and vectors span a state's grades.
//!
//! A state's *entry* is its values and then at least one zero, up to a whole number of vectors. An
//! arc adds an entry that is shifted by one place at most, so a value only ever meets a value or
//! one of those zeros. Whatever lands on the zeros is masked off.

use bytemuck::{cast, fill_zeroes};

use super::steps::{Steps, WORK_PER_RESIDUE, WideSums};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::vector::{Vector, WIDTH, by_lane, vectorised};
use crate::puzzles::rooks::count::frontier::GradedLayers;
use crate::puzzles::rooks::count::residues::Modulus;
use crate::puzzles::rooks::layers::Layers;

/// Room at both ends of a layer, as an entry of the next may be shifted, and a vector longer.
const MARGIN: usize = 2 * WIDTH;

const NANOSECONDS_PER_STEP: f64 = 100.0;
const NANOSECONDS_PER_STATE: f64 = 5.0;
/// For each vector of an entry: to reduce and store it, and to add one source to it.
const NANOSECONDS_PER_VECTOR: f64 = 0.6;
const NANOSECONDS_PER_SOURCE: f64 = 0.4;

/// The length of an entry of so many values.
fn stride(values: usize) -> usize {
    (values + 1).next_multiple_of(WIDTH)
}

/// All ones for each value of an entry, and then zeros.
fn mask(values: usize) -> Vec<u32> {
    (0..stride(values)).map(|place| if place < values { u32::MAX } else { 0 }).collect()
}

impl Steps<1> for GradedLayers {
    fn slot_length(&self) -> f64 {
        let length = |layer| self.states(layer) as f64 * stride(self.span(layer)) as f64;
        (0..=self.steps()).map(length).fold(0.0, f64::max) + 2.0 * MARGIN as f64
    }

    fn nanoseconds(&self, step: usize) -> f64 {
        let (states, vectors) = (self.states(step + 1) as f64, stride(self.span(step + 1)) / WIDTH);
        let per_vector =
            NANOSECONDS_PER_VECTOR * states + NANOSECONDS_PER_SOURCE * self.work(step).runs;
        NANOSECONDS_PER_STEP + NANOSECONDS_PER_STATE * states + vectors as f64 * per_vector
    }

    fn write_only_state(slot: &mut [u32], values: &[[u32; 1]]) {
        slot[..MARGIN + stride(values.len())].fill(0);
        slot[MARGIN..][..values.len()].copy_from_slice(values.as_flattened());
    }

    fn forward(
        &self,
        step: usize,
        [modulus]: [Modulus; 1],
        old: &[u32],
        new: &mut [u32],
        meter: &Meter,
    ) -> Result<(), Stop> {
        vectorised!(v => step_forward(v, self, step, modulus, old, new, meter))
    }

    fn back(
        &self,
        step: usize,
        [modulus]: [Modulus; 1],
        known: [&[u32]; 2],
        before: &mut [u32],
        meter: &Meter,
    ) -> Result<Vec<[u64; 1]>, Stop> {
        let sums = vectorised!(v => step_back(v, self, step, modulus, known, before, meter))?;
        let total = |sum: &WideSums<_>| [(0..WIDTH / 2).map(|at| sum.residue(at, modulus)).sum()];
        Ok(sums.iter().map(total).collect())
    }
}

#[inline(always)]
fn step_forward(
    v: impl Vector,
    layers: &GradedLayers,
    step: usize,
    modulus: Modulus,
    old: &[u32],
    new: &mut [u32],
    meter: &Meter,
) -> Result<(), Stop> {
    let (old_stride, mask) = (stride(layers.span(step)), &mask(layers.span(step + 1))[..]);
    let (mut starts, mut ticker) = (vec![0; u64::BITS as usize + 2], meter.ticker());
    new[..MARGIN].fill(0);
    for state in 0..layers.states(step + 1) as usize {
        ticker.tick((mask.len() * WORK_PER_RESIDUE) as u64)?;
        let mut count = 0;
        layers.sources(
            step,
            state,
            #[inline(always)]
            |source, _, shift| {
                starts[count] = (MARGIN + source * old_stride).wrapping_add_signed(shift);
                count += 1;
            },
        );
        let entry = &mut new[MARGIN + state * mask.len()..][..mask.len()];
        let sum = Sum { old, starts: &starts[..count], mask, modulus };
        let done = sum.write::<4>(v, entry, 0);
        let done = sum.write::<2>(v, entry, done);
        sum.write::<1>(v, entry, done);
    }
    Ok(())
}

/// The sum of the shifted entries that begin at `starts`.
struct Sum<'a> {
    old: &'a [u32],
    starts: &'a [usize],
    mask: &'a [u32],
    modulus: Modulus,
}

impl Sum<'_> {
    /// Writes `entry` from place `done` on, `N` vectors at a time. Returns how far it got.
    #[inline(always)]
    fn write<const N: usize>(&self, v: impl Vector, entry: &mut [u32], mut done: usize) -> usize {
        while let Some(part) = entry.get_mut(done..done + N * WIDTH) {
            let mut sums = [[0; WIDTH]; N];
            for &start in self.starts {
                let terms = vectors(&self.old[start + done..], N);
                for at in 0..N {
                    sums[at] = plus(v, sums[at], terms[at]);
                }
            }
            let (part, mask) = (part.as_chunks_mut().0, vectors(&self.mask[done..], N));
            for at in 0..N {
                part[at] = reduced(sums[at], self.modulus, mask[at]);
            }
            done += N * WIDTH;
        }
        done
    }
}

#[inline(always)]
fn step_back(
    v: impl Vector,
    layers: &GradedLayers,
    step: usize,
    modulus: Modulus,
    [forward, after]: [&[u32]; 2],
    before: &mut [u32],
    meter: &Meter,
) -> Result<Vec<WideSums<{ WIDTH / 2 }>>, Stop> {
    let (mask, length) = (mask(layers.span(step)), stride(layers.span(step + 1)) / WIDTH);
    let (old_stride, states) = (mask.len(), layers.states(step) as usize);
    let (mut sums, mut ticker) = (vec![WideSums::ZERO; layers.cells(step).len()], meter.ticker());
    fill_zeroes(&mut before[MARGIN..][..states * old_stride]);
    for state in 0..layers.states(step + 1) as usize {
        ticker.tick((length * WIDTH * WORK_PER_RESIDUE) as u64)?;
        let onward = vectors(&after[MARGIN + state * length * WIDTH..], length);
        layers.sources(
            step,
            state,
            #[inline(always)]
            |source, label, shift| {
                let start = (MARGIN + source * old_stride).wrapping_add_signed(shift);
                let entry = &mut before[start..].as_chunks_mut().0[..length];
                let Some(label) = label else {
                    for at in 0..length {
                        entry[at] = plus(v, entry[at], onward[at]);
                    }
                    return;
                };
                let (ways, mut sum) = (vectors(&forward[start..], length), sums[label]);
                for at in 0..length {
                    entry[at] = plus(v, entry[at], onward[at]);
                    sum = sum.plus(paired_products(ways[at], onward[at]));
                }
                sums[label] = sum;
            },
        );
    }
    let mask = mask.as_chunks().0;
    for state in 0..states {
        let entry = &mut before[MARGIN + state * old_stride..].as_chunks_mut().0[..mask.len()];
        for at in 0..mask.len() {
            entry[at] = reduced(entry[at], modulus, mask[at]);
        }
    }
    Ok(sums)
}

#[inline(always)]
fn vectors(values: &[u32], count: usize) -> &[[u32; WIDTH]] {
    &values.as_chunks().0[..count]
}

/// With a plain loop here, the compiler would vectorise across the vectors of an entry.
#[inline(always)]
fn plus(v: impl Vector, a: [u32; WIDTH], b: [u32; WIDTH]) -> [u32; WIDTH] {
    cast(v.add(cast(a), cast(b)))
}

#[inline(always)]
fn reduced(sums: [u32; WIDTH], modulus: Modulus, mask: [u32; WIDTH]) -> [u32; WIDTH] {
    by_lane(|lane| modulus.reduce(sums[lane]) & mask[lane])
}

/// The products, added up two by two. A residue is below 2^31, so they fit, unless the modulus is
/// 2^32, under which they may wrap.
#[inline(always)]
fn paired_products(a: [u32; WIDTH], b: [u32; WIDTH]) -> [u64; WIDTH / 2] {
    const LOWER: u64 = u32::MAX as u64;
    let [a, b]: [[u64; WIDTH / 2]; 2] = [cast(a), cast(b)];
    by_lane(|at| ((a[at] & LOWER) * (b[at] & LOWER)).wrapping_add((a[at] >> 32) * (b[at] >> 32)))
}
