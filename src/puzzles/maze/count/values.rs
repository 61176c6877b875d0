//! Exact counts along a [`Diagram`], in numbers of several words.
//!
//! Idea: the ways to complete a state by each length are the sums of its children's, so a layer is
//! nothing but additions of runs of numbers. Each word holds 52 bits of a number and has 12 to spare,
//! so the words add independently, as vectors, and carries are only passed on every dozen layers.
//! Numbers grow by a word when they need to, so no bound on the count is involved.
//!
//! Sound because `load` bounds how many tidy words have been added into any one word, and carries
//! are passed on before it could overflow. The cost is an addition for each arc, length and word.

use dashu_int::UBig;

use super::terms::Terms;
use crate::Stop;
use crate::base::budget::{Meter, Table};
use crate::base::vector::vectorised;
use crate::puzzles::maze::sweep::Diagram;
use crate::puzzles::maze::sweep::diagram::Layer;

pub(super) const DIGIT_BITS: usize = 52;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;
/// One short of what fits, which leaves room for a carry.
const MOST_LOAD: usize = (1 << (u64::BITS as usize - DIGIT_BITS)) - 1;
/// The words of one job. They are cleared and then added to while they are still in the cache.
const WORDS_PER_JOB: usize = 1 << 14;
/// Layers of fewer jobs are not worth waking a thread for.
const JOBS_WORTH_THREADS: usize = 8;

/// The counts of one layer.
pub(crate) struct Values {
    /// May be longer than needed.
    words: Table<u64>,
    count: usize,
    digits: usize,
    load: usize,
}

impl Values {
    /// The last layer, in which a complete path counts once.
    pub(crate) fn last(meter: &Meter) -> Result<Values, Stop> {
        let mut words = meter.table(1)?;
        words[0] = 1;
        Ok(Values { words, count: 1, digits: 1, load: 1 })
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    pub(crate) fn get(&self, place: usize) -> UBig {
        let digits = self.words[place * self.digits..][..self.digits].iter().rev();
        digits.fold(UBig::ZERO, |number, &digit| (number << DIGIT_BITS) + digit)
    }

    /// The counts of a diagram's paths, given the values of its first layer.
    pub(crate) fn at_root(&self, diagram: &Diagram) -> Terms {
        Terms::from_pairs(diagram.root_lengths().zip((0..).map(|place| self.get(place))))
    }

    /// The values of layer `depth`, given those of the next one.
    ///
    /// The table in `spare` is taken if it is large enough.
    pub(crate) fn above(
        &self,
        diagram: &Diagram,
        depth: usize,
        spare: Option<Table<u64>>,
        meter: &Meter,
    ) -> Result<Values, Stop> {
        let (layer, digits) = (&diagram.layers[depth], self.digits);
        let needed = layer.values().saturating_mul(digits);
        let mut words = table(spare, needed, meter)?;
        let (mut jobs, mut rest, mut first) = (Vec::new(), &mut words[..needed], 0);
        for end in 1..=layer.states() {
            let length = (layer.start(end) - layer.start(first)) * digits;
            if length >= WORDS_PER_JOB || end == layer.states() {
                let (sums, later) = rest.split_at_mut(length);
                jobs.push((first..end, sums));
                (rest, first) = (later, end);
            }
        }
        let (layers, below) = ([layer, &diagram.layers[depth + 1]], &self.words[..]);
        run(
            jobs,
            meter,
            |(states, sums)| vectorised!(_ => add_children(diagram, layers, states, digits, below, sums)),
        )?;

        Ok(Values { words, count: layer.values(), digits, load: self.load * layer.most_arcs })
    }

    /// Makes sure that the layer above can add these values up. `spare` is as in `above`, and gets
    /// the old table if a new one is needed.
    pub(crate) fn make_room(
        &mut self,
        above: &Layer,
        spare: &mut Option<Table<u64>>,
        meter: &Meter,
    ) -> Result<(), Stop> {
        if self.load * above.most_arcs > MOST_LOAD && self.pass_carries(meter)? > DIGIT_MASK {
            let wider = table(spare.take(), self.count.saturating_mul(self.digits + 1), meter)?;
            *spare = Some(self.widen(wider, meter)?);
        }
        Ok(())
    }

    /// Brings all but the top word of each number below `2^52`, and gives the union of the top words.
    fn pass_carries(&mut self, meter: &Meter) -> Result<u64, Stop> {
        let digits = self.digits;
        let numbers_per_job = WORDS_PER_JOB.div_ceil(digits);
        let words = &mut self.words[..self.count * digits];
        let tops = run(words.chunks_mut(numbers_per_job * digits).collect(), meter, |job| {
            let carry_through = |tops, number: &mut [u64]| {
                for digit in 1..digits {
                    number[digit] += number[digit - 1] >> DIGIT_BITS;
                    number[digit - 1] &= DIGIT_MASK;
                }
                tops | number[digits - 1]
            };
            job.chunks_exact_mut(digits).fold(0, carry_through)
        })?;
        self.load = 1;
        Ok(tops.into_iter().fold(0, |union, top| union | top))
    }

    /// Moves the numbers to `wider`, with one more digit each, and gives up the old table.
    fn widen(&mut self, mut wider: Table<u64>, meter: &Meter) -> Result<Table<u64>, Stop> {
        let digits = self.digits;
        let numbers_per_job = WORDS_PER_JOB.div_ceil(digits);
        let words = &self.words[..self.count * digits];
        let jobs = wider.chunks_mut(numbers_per_job * (digits + 1));
        run(jobs.zip(words.chunks(numbers_per_job * digits)).collect(), meter, |(new, old)| {
            for (new, old) in new.chunks_exact_mut(digits + 1).zip(old.chunks_exact(digits)) {
                new.iter_mut().zip(old).for_each(|(new, old)| *new = old & DIGIT_MASK);
                new[digits] = old[digits - 1] >> DIGIT_BITS;
            }
        })?;
        self.digits += 1;
        Ok(std::mem::replace(&mut self.words, wider))
    }
}

fn table(spare: Option<Table<u64>>, needed: usize, meter: &Meter) -> Result<Table<u64>, Stop> {
    spare.filter(|spare| spare.len() >= needed).map_or_else(|| meter.table(needed), Ok)
}

/// The counts of a diagram's paths, keeping two layers at a time.
pub(super) fn count(diagram: &Diagram, meter: &Meter) -> Result<Terms, Stop> {
    const GROWTH: usize = 8;
    let most_values = diagram.layers.iter().map(Layer::values).max().unwrap_or(0);
    let (mut values, mut spare) = (Values::last(meter)?, None::<Table<u64>>);
    for depth in (0..diagram.depth()).rev() {
        meter.progress("adding counts", Some(1.0 - depth as f64 / diagram.depth() as f64));
        values.make_room(&diagram.layers[depth], &mut spare, meter)?;
        let needed = diagram.layers[depth].values();
        spare = spare.filter(|spare| spare.len() >= needed.saturating_mul(values.digits));
        if spare.is_none() {
            // Fresh memory is slow to touch, so leave room for the layers to come.
            let ample = needed.saturating_mul(GROWTH).min(most_values);
            let ample = ample.saturating_mul(values.digits + 1 + values.digits / GROWTH);
            let is_modest = meter.affords((GROWTH * size_of::<u64>()) as f64 * ample as f64);
            spare = is_modest.then(|| meter.table(ample)).transpose()?;
        }
        let above = values.above(diagram, depth, spare, meter)?;
        spare = Some(std::mem::replace(&mut values, above).words);
    }
    drop(spare);
    let _counts = meter.charge(values.count * values.digits * size_of::<u64>())?;
    Ok(values.at_root(diagram))
}

fn run<I: Send, T: Send>(
    jobs: Vec<I>,
    meter: &Meter,
    job: impl Fn(I) -> T + Sync,
) -> Result<Vec<T>, Stop> {
    let polled = |item| meter.poll().map(|()| job(item));
    if jobs.len() < JOBS_WORTH_THREADS {
        return jobs.into_iter().map(polled).collect();
    }
    meter.map(jobs, polled)
}

#[inline(always)]
fn add_children(
    diagram: &Diagram,
    layers: [&Layer; 2],
    states: std::ops::Range<usize>,
    digits: usize,
    below: &[u64],
    sums: &mut [u64],
) {
    sums.fill(0);
    let base = layers[0].start(states.start);
    for state in states {
        for run in diagram.overlaps(layers, state) {
            let length = run.count * digits;
            let sums = &mut sums[(run.parent - base) * digits..][..length];
            for (sum, term) in sums.iter_mut().zip(&below[run.child * digits..][..length]) {
                *sum += term;
            }
        }
    }
}
