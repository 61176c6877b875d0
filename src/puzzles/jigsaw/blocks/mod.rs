//! Counts the assemblies of a loose heap by dynamic programming on dense blocks.
//!
//! Idea: lay the inside row by row. The state is the stock of pieces left, the open joint of each
//! column and the open joint of each row; those start as words of the top and left strips and end
//! as words of the bottom and right ones. The stock fixes how many ones each word has, which leaves
//! few words. And a piece acts on the two words separately. So the counts for one stock are a small
//! matrix, and a piece adds a sub-matrix of one to the next, with no hashing and no keys.
//!
//! Sound because each assembly is one path through the states, weighted by the ways to lay its four
//! strips. The cost is the number of stocks times the size of a block: for 8 x 8 and every kind
//! present, some tens of millions times some tens. A sample goes back through the stored layers.

mod axis;
mod cost;
mod layer;
mod sample;
mod stocks;

pub(super) use cost::cost;

use dashu_int::UBig;

use super::border::Border;
use super::counting::Census;
use super::heap::Heap;
use super::kind::{Kind, LEFT, TOP, opposite};
use super::strip::{ROOTS, Strips};
use super::view::View;
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::base::random::Rng;
use axis::Axis;
use layer::{Layer, Rules};
use stocks::{Stocks, arcs_of};

/// The near sides of the vertical and the horizontal axis.
const NEAR: [usize; 2] = [TOP, LEFT];

pub(super) struct Blocks {
    border: Border,
    view: View,
    /// `None` if one axis alone shows that there is no assembly.
    rules: Option<Rules>,
    /// The last layer, and for sampling all those before it.
    layers: Vec<Layer>,
    for_sampling: bool,
    /// For sampling: the running totals of the last block's counts, weighted by the far strips.
    running_totals: Buffer<UBig>,
    meter: Meter,
}

/// For each axis, the number of inner pieces with each arc.
fn arc_counts(heap: &Heap) -> [[u32; 4]; 2] {
    let mut counts = [[0; 4]; 2];
    for (kind, count) in heap.classes().filter(|(kind, _)| kind.flats() == 0) {
        counts.iter_mut().zip(arcs_of(kind)).for_each(|(counts, arc)| counts[arc] += count);
    }
    counts
}

impl Blocks {
    /// The heap has passed the cheap proofs and has a cost.
    pub(super) fn new(
        heap: &Heap,
        view: View,
        for_sampling: bool,
        meter: &Meter,
    ) -> Result<Blocks, Stop> {
        let heap = view.heap(heap);
        let mut border = Border::new(&heap, meter)?;
        let (rows, cols) = (border.rows, border.cols);
        let mut axis = |axis: usize| {
            let lines: Vec<_> =
                (0..rows * cols).map(|step| [step % cols, step / cols][axis]).collect();
            let mut words =
                |side: usize| all_words(&mut border.strips, side, [cols, rows][axis], meter);
            let (near, far) = (words(NEAR[axis])?, words(opposite(NEAR[axis]))?);
            Axis::new(arc_counts(&heap)[axis], &lines, &near, &far, meter)
        };
        let rules = match (axis(0)?, axis(1)?) {
            (Some(down), Some(across)) => {
                let stocks =
                    Stocks::new(&heap).ok_or_else(|| Stop::bug("too many stocks to number"))?;
                Some(Rules { axes: [down, across], numbers: meter.table(stocks.len())?, stocks })
            }
            _ => None,
        };
        let (layers, running_totals) = (Vec::new(), meter.buffer());
        Ok(Blocks {
            border,
            view,
            rules,
            layers,
            for_sampling,
            running_totals,
            meter: meter.clone(),
        })
    }
}

impl Census for Blocks {
    fn count(&mut self, _work: u64) -> Result<Option<UBig>, Stop> {
        let Some(rules) = &mut self.rules else { return Ok(Some(UBig::ZERO)) };
        let steps = self.border.rows * self.border.cols;
        let mut layer = Layer::first(rules, &self.meter)?;
        let (mut blocks, mut counts) = (0, 0);
        for step in 0..steps {
            self.meter.progress("counting assemblies", Some(step as f64 / steps as f64));
            let next = layer.next(rules, &self.meter)?;
            (blocks, counts) = (blocks + next.blocks.len() as u64, counts + next.len() as u64);
            let previous = std::mem::replace(&mut layer, next);
            self.layers.extend(self.for_sampling.then_some(previous));
        }
        self.meter.explain(|| format!("{blocks} blocks held {counts} counts"));

        let mut total = UBig::ZERO;
        let Some(block) = layer.blocks.first() else { return Ok(Some(total)) };
        for (down, (_, bottom_ways)) in rules.axes[0].last_words.iter().enumerate() {
            self.meter.poll()?;
            for (across, (_, right_ways)) in rules.axes[1].last_words.iter().enumerate() {
                total += layer.count(rules, block, [down, across]) * (bottom_ways * right_ways);
                if self.for_sampling {
                    self.running_totals.push(total.clone())?;
                }
            }
        }
        self.layers.push(layer);
        Ok(Some(total))
    }

    fn draw(&mut self, rng: &mut Rng, out: &mut [Kind]) -> Result<(), Stop> {
        self.sample(rng, out).ok_or_else(|| Stop::bug("a sample found no way back"))
    }
}

/// Every word of a strip, with its first joint lowest, and its ways. Ascending.
fn all_words(
    strips: &mut Strips,
    side: usize,
    length: usize,
    meter: &Meter,
) -> Result<Vec<(u32, u64)>, Stop> {
    let (mut prefixes, mut ticker) = (vec![(0, ROOTS[side])], meter.ticker());
    for position in 0..length {
        let mut longer = Vec::new();
        for joint in 0..2 {
            for &(word, node) in &prefixes {
                if strips.next_joints(node, &mut ticker)? >> joint & 1 == 1 {
                    longer.push((word | u32::from(joint) << position, strips.child(node, joint)));
                }
            }
        }
        prefixes = longer;
    }
    Ok(prefixes.into_iter().map(|(word, node)| (word, strips.ways(node))).collect())
}
