//! The weight of the paths through each arc, for all arcs from one pass in each direction.
//!
//! Idea: the paths through an arc are the ways to reach it times the ways to complete it. A forward
//! pass that starts from a weight for each total length gives the first factor, and the layers of a
//! backward pass, in reverse from [`Checkpoints`], the second. The caller labels the arcs, and gets a
//! sum for each label.
//!
//! Sound because a path crosses each layer by exactly one arc. The cost is two or three passes, and
//! a product of two counts for each labelled arc and length.

use std::ops::Range;

use dashu_int::UBig;

use super::checkpoints::{Checkpoints, affordable_slots};
use super::counts::{DIGIT_BITS, ExactCounts};
use super::crossing::{Crossing, Direction, Run};
use super::evaluate::Evaluator;
use super::layers::Diagram;
use super::values::{JOBS_WORTH_THREADS, ValueKind, Values};
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Table};

/// Beyond this, touching fresh memory for every layer takes longer than computing each twice.
const MOST_BYTES_TO_KEEP_ALL: f64 = (32 << 20) as f64;
/// Each pass works on two layers, and may hold a third while its numbers grow.
const WORKING_LAYERS: f64 = 6.0;
/// The products of a layer are shared out among threads from this many on.
const PRODUCTS_WORTH_THREADS: usize = 1 << 17;
const WORK_PER_ARC: u64 = 5;
const WORK_PER_SUM: u64 = 100;
const UNLABELLED: u32 = u32::MAX;

/// What the arcs of a diagram stand for.
pub(crate) trait Labelling {
    /// Labels are below this.
    fn labels(&self) -> usize;

    /// The label that the root is taken to be entered by.
    fn root(&self) -> u32 {
        0
    }

    /// The label of an arc, or `None` if it is of no interest. `entered_by` is the label of some arc
    /// into the state that it leaves, if any has one.
    fn label(&self, entered_by: u32, choice: u8) -> Option<u32>;

    /// Takes the weight of the paths that leave layer `depth` by an arc with this label.
    fn credit(&mut self, depth: usize, label: u32, weight: UBig) -> Result<(), Stop>;
}

impl Diagram {
    /// Credits every label, where a path has the `weight` of its length. Returns what
    /// [`counts`](Diagram::counts) does.
    pub(crate) fn marginals(
        &self,
        weight: impl Fn(u32) -> UBig,
        labelling: &mut impl Labelling,
        meter: &Meter,
    ) -> Result<Vec<(u32, UBig)>, Stop> {
        let weights: Vec<UBig> = self.root_lengths().map(weight).collect();
        let mut reaching = Values::from_numbers(&weights, meter)?;
        let mut completions = Replay::new(self, reaching.digits(), meter)?;
        let root = completions.next_layer()?;
        let counts = self.root_lengths().zip((0..).map(|place| root.get(place))).collect();
        drop(root);

        let mut labels = ArcLabels::new(labelling, meter)?;
        let mut forward = Evaluator::new(self, ExactCounts, meter);
        for depth in 0..self.depth() {
            meter.progress("odds", Some(depth as f64 / self.depth() as f64));
            let completing = completions.next_layer()?;
            labels.advance(self, depth, labelling, meter)?;
            let crossing = Crossing::new(self, depth, Direction::Backward, meter)?;
            let products =
                Products { crossing, labels: &labels, factors: [&reaching, &completing] };
            products.add_up(meter, |label, sum| labelling.credit(depth, label, sum))?;
            completions.evaluator.recycle(completing);

            let crossing = Crossing::new(self, depth, Direction::Forward, meter)?;
            let next = forward.step(&mut reaching, &crossing)?;
            forward.recycle(std::mem::replace(&mut reaching, next));
        }
        Ok(counts)
    }
}

/// The layers of the backward pass, from the root down.
struct Replay<'a> {
    diagram: &'a Diagram,
    checkpoints: Checkpoints<Values<ExactCounts>>,
    evaluator: Evaluator<'a, ExactCounts>,
    meter: &'a Meter,
}

impl<'a> Replay<'a> {
    /// Leaves room for a forward pass that starts from numbers of `weight_digits`.
    fn new(diagram: &'a Diagram, weight_digits: usize, meter: &'a Meter) -> Result<Self, Stop> {
        let (mut bits, mut all_bytes, mut most_bytes, mut most_places) = (0.0, 0.0, 0f64, 0f64);
        let bytes = |places: f64, digits: f64| places * digits * size_of::<u64>() as f64;
        let digits = |bits: f64| (bits / DIGIT_BITS as f64).floor() + 1.0;
        for layer in diagram.layers.iter().rev() {
            bits += libm::log2(layer.arcs.most as f64);
            let places = layer.start(layer.states()) as f64;
            all_bytes += bytes(places, digits(bits));
            most_bytes = most_bytes.max(bytes(places, digits(bits)));
            most_places = most_places.max(places);
        }
        let reserved = WORKING_LAYERS * bytes(most_places, digits(bits) + weight_digits as f64);
        let (layers, keeps_all) = (diagram.layers.len(), all_bytes <= MOST_BYTES_TO_KEEP_ALL);
        let slots = affordable_slots(layers, keeps_all, most_bytes, reserved, meter);
        let evaluator = Evaluator::new(diagram, ExactCounts, meter);
        let checkpoints = Checkpoints::new(evaluator.ones(diagram.depth())?, layers, slots);
        Ok(Replay { diagram, checkpoints, evaluator, meter })
    }

    fn next_layer(&mut self) -> Result<Values<ExactCounts>, Stop> {
        let Replay { diagram, checkpoints, evaluator, meter } = self;
        let crossing = |step: usize| {
            Crossing::new(diagram, diagram.depth() - 1 - step, Direction::Backward, meter)
        };
        checkpoints.pop(|checkpoint, steps| {
            let mut values = evaluator.step(checkpoint, &crossing(steps.start)?)?;
            for step in steps.skip(1) {
                let above = evaluator.step(&mut values, &crossing(step)?)?;
                evaluator.recycle(std::mem::replace(&mut values, above));
            }
            Ok(values)
        })
    }
}

/// The labels of one layer's arcs.
struct ArcLabels {
    /// The labels that occur.
    present: Buffer<u32>,
    /// For each arc, an index into `present`.
    of_arcs: Buffer<u32>,
    /// For each label, its index in `present`.
    indices: Table<u32>,
    /// For each state of the next layer, the label of an arc into it.
    entered_by: Buffer<u32>,
}

impl ArcLabels {
    fn new(labelling: &impl Labelling, meter: &Meter) -> Result<ArcLabels, Stop> {
        let (mut indices, mut entered_by) = (meter.table(labelling.labels())?, meter.buffer());
        indices.fill(UNLABELLED);
        entered_by.push(labelling.root())?;
        Ok(ArcLabels { present: meter.buffer(), of_arcs: meter.buffer(), indices, entered_by })
    }

    /// Goes on to the arcs that leave layer `depth`.
    fn advance(
        &mut self,
        diagram: &Diagram,
        depth: usize,
        labelling: &impl Labelling,
        meter: &Meter,
    ) -> Result<(), Stop> {
        let (arcs, indices) = (&diagram.layers[depth].arcs, &mut self.indices[..]);
        self.present.iter().for_each(|&label| indices[label as usize] = UNLABELLED);
        self.present.clear();
        self.of_arcs.clear();
        self.of_arcs.resize(arcs.all.len(), UNLABELLED)?;
        let (mut next, mut ticker) = (meter.buffer(), meter.ticker());
        next.resize(diagram.layers[depth + 1].states(), UNLABELLED)?;
        for (state, &entered_by) in self.entered_by.iter().enumerate() {
            ticker.tick(WORK_PER_ARC)?;
            for (index, arc) in (arcs.starts[state] as usize..).zip(arcs.of(state)) {
                let Some(label) = labelling.label(entered_by, arc.choice()) else { continue };
                if indices[label as usize] == UNLABELLED {
                    indices[label as usize] = self.present.len() as u32;
                    self.present.push(label)?;
                }
                (self.of_arcs[index], next[arc.state()]) = (indices[label as usize], label);
            }
        }
        self.entered_by = next;
        Ok(())
    }
}

/// A sum of products of two words.
#[derive(Clone, Copy, Default)]
struct WideSum {
    low: u128,
    carries: u64,
}

impl WideSum {
    #[inline(always)]
    fn add(&mut self, term: u128) {
        let (low, has_carry) = self.low.overflowing_add(term);
        *self = WideSum { low, carries: self.carries + u64::from(has_carry) };
    }

    fn value(self) -> UBig {
        (UBig::from(self.carries) << u128::BITS as usize) + self.low
    }
}

/// The ways to reach each arc of a layer, times the ways to complete it.
struct Products<'a> {
    /// Backwards, so its sums are the places that are reached and its terms those that complete.
    crossing: Crossing<'a>,
    labels: &'a ArcLabels,
    factors: [&'a Values<ExactCounts>; 2],
}

impl Products<'_> {
    /// The digits of a product, before any carry.
    fn columns(&self) -> usize {
        self.factors[0].digits() + self.factors[1].digits() - 1
    }

    fn add_up(
        &self,
        meter: &Meter,
        mut credit: impl FnMut(u32, UBig) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (states, [reaching, completing]) = (self.crossing.to.states(), self.factors);
        let products = ExactCounts::words(reaching.format, reaching.count) * completing.digits();
        let jobs = if products < PRODUCTS_WORTH_THREADS { 1 } else { 2 * JOBS_WORTH_THREADS };
        let share = states.div_ceil(jobs).max(1);
        let ranges = (0..states).step_by(share).map(|first| first..states.min(first + share));
        let sums = meter.map(ranges.collect(), |states| self.of_states(states, meter))?;

        let (columns, mut ticker) = (self.columns(), meter.ticker());
        for (index, &label) in self.labels.present.iter().enumerate() {
            let mut total = UBig::ZERO;
            for column in (index * columns..(index + 1) * columns).rev() {
                ticker.tick(WORK_PER_SUM)?;
                let mut sum = WideSum::default();
                for job in &sums {
                    sum.add(job[column].low);
                    sum.carries += job[column].carries;
                }
                total = (total << DIGIT_BITS) + sum.value();
            }
            credit(label, total)?;
        }
        Ok(())
    }

    /// The columns of each label's sum over the arcs that leave some `states`.
    fn of_states(&self, states: Range<usize>, meter: &Meter) -> Result<Buffer<WideSum>, Stop> {
        let (arcs, columns) = (self.crossing.arcs(), self.columns());
        let (mut sums, mut ticker) = (meter.buffer(), meter.ticker());
        sums.resize(self.labels.present.len() * columns, WideSum::default())?;
        let factors = self.factors.map(|values| (values.words(), values.digits()));
        for state in states {
            for (index, arc) in (arcs.starts[state] as usize..).zip(arcs.of(state).chunks(1)) {
                let label = self.labels.of_arcs[index];
                if label == UNLABELLED {
                    continue;
                }
                for run in self.crossing.runs(state, arc) {
                    ticker.tick(WORK_PER_ARC + (run.count * factors[0].1 * factors[1].1) as u64)?;
                    add_products(&mut sums[label as usize * columns..][..columns], factors, run);
                }
            }
        }
        Ok(sums)
    }
}

/// Each factor is a layer's words, with the number of digits in a count.
#[inline(always)]
fn add_products(columns: &mut [WideSum], factors: [(&[u64], usize); 2], run: Run) {
    let [(left, left_digits), (right, right_digits)] = factors;
    let left = &left[run.sum * left_digits..][..run.count * left_digits];
    let right = &right[run.term * right_digits..][..run.count * right_digits];
    for i in 0..left_digits {
        for (j, column) in columns[i..][..right_digits].iter_mut().enumerate() {
            let (mut sum, mut a, mut b) = (*column, i, j);
            while a < left.len() && b < right.len() {
                sum.add(u128::from(left[a]) * u128::from(right[b]));
                (a, b) = (a + left_digits, b + right_digits);
            }
            *column = sum;
        }
    }
}
