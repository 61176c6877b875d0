//! The frontier method for any sizes: an entry holds a count for each grade, side by side.
//!
//! The grade of a partial placement is its number of taken rows with a piece, or of those without,
//! whichever needs fewer grades to reach the wanted sizes. Raising the grade is reading one place
//! to the left, so a step is nothing but vector additions. Entries lengthen as the rows go by.
//!
//! Where only the sum over all sizes is wanted there are no grades, and an entry holds its count
//! under several moduli instead.

use std::sync::Arc;

use super::step::{LineStep, describe};
use crate::Stop;
use crate::base::grid::ones;
use crate::base::number::terms::Sizes;
use crate::base::vector::{Vector, WIDTH, widest};
use crate::puzzles::rooks::count::residues::{Modular, Modulus, Pass, Reducer, fill_table};

pub(in crate::puzzles::rooks) const NAME: &str = "frontier";

const NANOSECONDS_PER_STEP: f64 = 30.0;
const NANOSECONDS_PER_STATE: f64 = 5.0;
/// For each vector of an entry: to reduce and store it, and to add one source to it.
const NANOSECONDS_PER_VECTOR: f64 = 0.6;
const NANOSECONDS_PER_SOURCE: f64 = 0.4;

/// Room before a table, so that its first entry can be read one place to the left too.
const MARGIN: usize = 2 * WIDTH;

pub(super) struct Graded<const IS_SUMMED: bool> {
    steps: Arc<[LineStep]>,
    /// The length of an entry in each step.
    strides: Vec<usize>,
    grades_empty_rows: bool,
    rows: usize,
    sizes: Sizes,
}

impl<const IS_SUMMED: bool> Graded<IS_SUMMED> {
    pub(super) fn new(steps: Arc<[LineStep]>, sizes: Sizes) -> Self {
        let sizes = if IS_SUMMED { Sizes::only(0) } else { sizes };
        let rows = steps.iter().filter(|step| step.is_row).count();
        let highest = sizes.high.min(rows - sizes.low);
        let stride = |taken: &mut usize, step: &LineStep| {
            *taken += usize::from(step.is_row);
            Some((highest.min(*taken) + 1).next_multiple_of(WIDTH))
        };
        let strides = steps.iter().scan(0, stride).collect();
        Graded { steps, strides, grades_empty_rows: highest < sizes.high, rows, sizes }
    }

    fn nanoseconds(&self, index: usize) -> f64 {
        let (step, vectors) = (&self.steps[index], (self.strides[index] / WIDTH) as f64);
        let per_vector = NANOSECONDS_PER_VECTOR + NANOSECONDS_PER_SOURCE * step.mean_sources();
        NANOSECONDS_PER_STEP
            + (1u64 << step.width) as f64 * (NANOSECONDS_PER_STATE + vectors * per_vector)
    }
}

impl<const IS_SUMMED: bool> Modular for Graded<IS_SUMMED> {
    const NAME: &'static str = NAME;
    const MODULI_PER_PASS: usize = if IS_SUMMED { WIDTH } else { 1 };

    fn sizes(&self) -> Sizes {
        self.sizes
    }

    fn terms_in_a_sum(&self) -> usize {
        self.steps.iter().map(LineStep::most_sources).max().unwrap_or(1)
    }

    fn table_length(&self) -> f64 {
        let length = |(step, &stride): (&LineStep, &usize)| {
            let width_before = step.staying + step.own.count_ones() as usize;
            (1u64 << step.width.max(width_before)) as f64 * stride as f64
        };
        2.0 * (MARGIN as f64 + self.steps.iter().zip(&self.strides).map(length).fold(0.0, f64::max))
    }

    fn nanoseconds_per_pass(&self) -> f64 {
        (0..self.steps.len()).map(|index| self.nanoseconds(index)).sum()
    }

    fn describe(&self) -> String {
        describe(&self.steps)
    }

    fn pass(&self, pass: &Pass, table: &mut [u32]) -> Result<Vec<Vec<u64>>, Stop> {
        let (mut old, mut new) = table.split_at_mut(table.len() / 2);
        let (mut states, mut stride) = (1, WIDTH);
        old[MARGIN..][..stride].fill(0);
        old[MARGIN..][..Self::MODULI_PER_PASS].fill(1);
        let moduli = pass.lanes();
        let (mut ticker, nanoseconds) = (pass.meter.ticker(), self.nanoseconds_per_pass());
        for (index, (step, &longer)) in self.steps.iter().zip(&self.strides).enumerate() {
            if longer > stride {
                let entries = &mut new[MARGIN..][..states * longer];
                fill_table(entries, longer, pass, &mut ticker, |first, entries| {
                    lengthen(&old[MARGIN + first * stride..], stride, entries, longer);
                })?;
                (old, new, stride) = (new, old, longer);
            }
            states = 1 << step.width;
            let raises = step.is_row && !IS_SUMMED;
            let kernel = StepKernel {
                step: *step,
                stride,
                raise_if_empty: usize::from(raises && self.grades_empty_rows),
                raise_if_filled: usize::from(raises && !self.grades_empty_rows),
                moduli: &moduli,
            };
            let entries = &mut new[MARGIN..][..states * stride];
            fill_table(entries, stride, pass, &mut ticker, |first, entries| {
                take_line(kernel, old, first, entries);
            })?;
            (old, new) = (new, old);
            pass.advance(self.nanoseconds(index) / nanoseconds);
        }
        if IS_SUMMED {
            let sums = &old[MARGIN..][..pass.moduli.len()];
            return Ok(sums.iter().map(|&sum| vec![u64::from(sum)]).collect());
        }
        let grade = |size| if self.grades_empty_rows { self.rows - size } else { size };
        Ok(vec![self.sizes.iter().map(|size| u64::from(old[MARGIN + grade(size)])).collect()])
    }
}

fn lengthen(old: &[u32], stride: usize, new: &mut [u32], longer: usize) {
    for (old, new) in old.chunks_exact(stride).zip(new.chunks_exact_mut(longer)) {
        new[..stride].copy_from_slice(old);
        new[stride..].fill(0);
    }
}

#[derive(Clone, Copy)]
struct StepKernel<'a> {
    step: LineStep,
    stride: usize,
    /// By how much the grade rises in the two cases: 0 or 1.
    raise_if_empty: usize,
    raise_if_filled: usize,
    moduli: &'a [Modulus; WIDTH],
}

/// Fills the entries of the states from `first` on.
fn take_line(kernel: StepKernel, old: &[u32], first: usize, entries: &mut [u32]) {
    widest!(v => take_line_with(v, kernel, old, first, entries));
}

#[inline(always)]
fn take_line_with<V: Vector>(
    v: V,
    kernel: StepKernel,
    old: &[u32],
    first: usize,
    entries: &mut [u32],
) {
    let StepKernel { step, stride, raise_if_empty, raise_if_filled, moduli } = kernel;
    let (reducer, narrow_reducer) = (Reducer::new(v, moduli), Reducer::new(v.narrow(), moduli));
    let mut starts = [0; super::order::WIDEST + 2];
    for (index, entry) in entries.chunks_exact_mut(stride).enumerate() {
        let Some(sources) = step.sources((first + index) as u64) else {
            entry.fill(0);
            continue;
        };
        let start = |state: u64| MARGIN + state as usize * stride;
        // Grade 0 of a raised source is the end of another entry, so it is summed apart.
        let (mut count, mut lowest) = (0, 0u32);
        let mut add_source = |start: usize, raise: usize| {
            starts[count] = start - raise;
            count += 1;
            lowest = lowest.wrapping_add(if raise == 0 { old[start] } else { 0 });
        };
        let raise = if sources.uses_joining_line { raise_if_filled } else { raise_if_empty };
        add_source(start(sources.base), raise);
        for bit in ones(sources.flips) {
            add_source(start(sources.base ^ 1 << bit), raise_if_filled);
        }

        let starts = &starts[..count];
        let mut done = add_up::<V, 8>(v, old, starts, entry, 0, reducer);
        done = add_up::<V, 4>(v, old, starts, entry, done, reducer);
        done = add_up::<V, 2>(v, old, starts, entry, done, reducer);
        done = add_up::<V, 1>(v, old, starts, entry, done, reducer);
        // An entry's length is the same on every processor, so it may end in half a vector.
        if V::WIDTH > WIDTH {
            add_up::<_, 1>(v.narrow(), old, starts, entry, done, narrow_reducer);
        }
        entry[0] = moduli[0].reduce(lowest);
    }
}

/// Sums the sources into `entry` from grade `done` on, `N` vectors at a time. Returns how far it got.
#[inline(always)]
fn add_up<V: Vector, const N: usize>(
    v: V,
    old: &[u32],
    starts: &[usize],
    entry: &mut [u32],
    mut done: usize,
    reducer: Reducer<V>,
) -> usize {
    while let Some(chunk) = entry.get_mut(done..done + N * V::WIDTH) {
        let mut sums = [v.splat(0); N];
        for start in starts {
            let terms = &old[start + done..][..N * V::WIDTH];
            for (at, sum) in sums.iter_mut().enumerate() {
                *sum = v.add(*sum, v.read(terms, at * V::WIDTH));
            }
        }
        for (at, &sum) in sums.iter().enumerate() {
            v.write(reducer.reduce(sum), chunk, at * V::WIDTH);
        }
        done += N * V::WIDTH;
    }
    done
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::budget::Meter;
    use crate::base::random::Rng;
    use crate::base::vector::same_on_every_instruction_set;
    use crate::engine::Variant;

    #[test]
    fn steps_are_the_same_on_every_instruction_set() {
        let mut rng = Rng::new(1);
        let step =
            LineStep { is_row: true, own: 0b100, crossed: 0b1011, staying: 3, width: 5, rows: 0 };
        for modulus in Modulus::choose(100, 5, Variant::Usual, &Meter::unlimited()).unwrap() {
            for stride in [1, 2, 3, 6, 15, 31].map(|vectors| vectors * WIDTH) {
                let kernel = StepKernel {
                    step,
                    stride,
                    raise_if_empty: 1,
                    raise_if_filled: 0,
                    moduli: &[modulus; WIDTH],
                };
                let old = (0..MARGIN + 16 * stride).map(|_| modulus.reduce(rng.bits() as u32));
                let old = Vec::from_iter(old);
                same_on_every_instruction_set(|| {
                    let mut new = vec![1; 32 * stride];
                    take_line(kernel, &old, 0, &mut new);
                    new
                });
            }
        }
    }
}
