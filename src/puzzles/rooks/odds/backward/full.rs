//! The steps where every line gets a piece. A state has one value, and vectors span its moduli.

use bytemuck::fill_zeroes;

use super::steps::{Steps, WORK_PER_RESIDUE, WideSums};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::vector::{by_lane, vectorised};
use crate::puzzles::rooks::count::frontier::FullLayers;
use crate::puzzles::rooks::count::residues::Modulus;
use crate::puzzles::rooks::layers::{Layers, Run};

const NANOSECONDS_PER_STEP: f64 = 100.0;
const NANOSECONDS_PER_ARC: f64 = 2.5;
const NANOSECONDS_PER_RESIDUE: f64 = 0.1;

impl<const LANES: usize> Steps<LANES> for FullLayers {
    fn slot_length(&self) -> f64 {
        self.longest()
    }

    fn nanoseconds(&self, step: usize) -> f64 {
        let per_arc = NANOSECONDS_PER_ARC + NANOSECONDS_PER_RESIDUE * LANES as f64;
        NANOSECONDS_PER_STEP + per_arc * self.work(step).arcs
    }

    fn write_only_state(slot: &mut [u32], values: &[[u32; LANES]]) {
        slot[..LANES].copy_from_slice(&values[0]);
    }

    fn forward(
        &self,
        step: usize,
        moduli: [Modulus; LANES],
        old: &[u32],
        new: &mut [u32],
        meter: &Meter,
    ) -> Result<(), Stop> {
        let (old, new) = (old.as_chunks().0, new.as_chunks_mut().0);
        vectorised!(_ => step_forward(self, step, moduli, old, new, meter))
    }

    fn back(
        &self,
        step: usize,
        moduli: [Modulus; LANES],
        known: [&[u32]; 2],
        before: &mut [u32],
        meter: &Meter,
    ) -> Result<Vec<[u64; LANES]>, Stop> {
        let known = known.map(|slot| slot.as_chunks().0);
        let before = &mut before.as_chunks_mut().0[..self.states(step) as usize];
        let sums = vectorised!(_ => step_back(self, step, moduli, known, before, meter))?;
        Ok(sums.iter().map(|sum| by_lane(|lane| sum.residue(lane, moduli[lane]))).collect())
    }
}

#[inline(always)]
fn step_forward<const LANES: usize>(
    layers: &FullLayers,
    step: usize,
    moduli: [Modulus; LANES],
    old: &[[u32; LANES]],
    new: &mut [[u32; LANES]],
    meter: &Meter,
) -> Result<(), Stop> {
    let mut ticker = meter.ticker();
    for states in layers.stretches(step + 1) {
        ticker.tick((states.len() * LANES * WORK_PER_RESIDUE) as u64)?;
        fill_zeroes(&mut new[states.clone()]);
        layers.runs(
            step,
            states.clone(),
            #[inline(always)]
            |Run { to, from, .. }| add(&mut new[to], old[from]),
        );
        reduce(&mut new[states], moduli);
    }
    Ok(())
}

#[inline(always)]
fn step_back<const LANES: usize>(
    layers: &FullLayers,
    step: usize,
    moduli: [Modulus; LANES],
    [forward, after]: [&[[u32; LANES]]; 2],
    before: &mut [[u32; LANES]],
    meter: &Meter,
) -> Result<Vec<WideSums<LANES>>, Stop> {
    let (mut sums, mut ticker) = (vec![WideSums::ZERO; layers.cells(step).len()], meter.ticker());
    fill_zeroes(before);
    for states in layers.stretches(step + 1) {
        ticker.tick((states.len() * LANES * WORK_PER_RESIDUE) as u64)?;
        layers.runs(
            step,
            states,
            #[inline(always)]
            |Run { to, from, label, .. }| {
                let onward = after[to];
                add(&mut before[from], onward);
                if let Some(label) = label {
                    let ways = forward[from];
                    let products = by_lane(|lane| u64::from(ways[lane]) * u64::from(onward[lane]));
                    sums[label] = sums[label].plus(products);
                }
            },
        );
    }
    reduce(before, moduli);
    Ok(sums)
}

#[inline(always)]
fn add<const LANES: usize>(sum: &mut [u32; LANES], term: [u32; LANES]) {
    let old = *sum;
    *sum = by_lane(|lane| old[lane].wrapping_add(term[lane]));
}

#[inline(always)]
fn reduce<const LANES: usize>(values: &mut [[u32; LANES]], moduli: [Modulus; LANES]) {
    for value in values {
        let old = *value;
        *value = by_lane(|lane| moduli[lane].reduce(old[lane]));
    }
}
