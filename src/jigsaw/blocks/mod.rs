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
mod layer;
mod stocks;

use dashu_int::UBig;

use super::border::Border;
use super::counting::Census;
use super::heap::Heap;
use super::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP, opposite};
use super::strip::{Node, ROOT, Strip};
use super::view::View;
use crate::Stop;
use crate::budget::{Buffer, Meter};
use crate::engine::Cost;
use crate::random::Rng;
use axis::{Axis, WORD_BITS};
use layer::{Layer, Rules};
use stocks::{Stocks, arcs_of};

const NANOSECONDS_PER_STOCK: f64 = 300.0;
const NANOSECONDS_PER_COUNT: f64 = 3.0;
const NANOSECONDS_PER_AXIS_STATE: f64 = 100.0;
const NANOSECONDS_TO_START: f64 = 30_000.0;
const BYTES_PER_BLOCK: f64 = 40.0;
/// About this share of all stocks is in the two largest layers.
const SHARE_IN_TWO_LAYERS: f64 = 0.2;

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
    /// `None` where the method does not apply.
    pub(super) fn cost(heap: &Heap, for_sampling: bool) -> Option<Cost> {
        let is_short = heap.rows.max(heap.cols) <= WORD_BITS + 2;
        let stocks =
            (Border::factors_out(heap) && is_short).then(|| Stocks::new(heap))??.len() as f64;
        let (mut block, mut axis_states) = (1.0, 0.0);
        for ((arcs, near), lines) in
            arc_counts(heap).into_iter().zip(NEAR).zip([heap.cols - 2, heap.rows - 2])
        {
            let ones =
                heap.count_where(|kind| kind.flats() == 1 << near && kind.bit(opposite(near)) == 1);
            let words = mean_words(lines as u32, ones as u32, arcs);
            block *= words;
            axis_states += words * arcs.iter().map(|&count| f64::from(count + 1)).product::<f64>();
        }
        let nanoseconds = NANOSECONDS_TO_START
            + axis_states * NANOSECONDS_PER_AXIS_STATE
            + stocks * (NANOSECONDS_PER_STOCK + block * NANOSECONDS_PER_COUNT);
        let share = if for_sampling { 1.0 } else { SHARE_IN_TWO_LAYERS };
        let word = size_of::<u32>() as f64;
        Some(Cost {
            nanoseconds,
            bytes: stocks * (word + share * (BYTES_PER_BLOCK + block * word)),
        })
    }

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
                |side: usize| all_words(&mut border.strips[side], [cols, rows][axis], meter);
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
        let lost = || Stop::bug("a sample found no way back through the layers");
        let (rules, total) =
            self.rules.as_ref().zip(self.running_totals.last()).ok_or_else(lost)?;
        let (steps, [down, across]) = (self.layers.len() - 1, &rules.axes);
        let rank = rng.below_big(total);
        let last = self.running_totals.partition_point(|sum| *sum <= rank);
        let mut states = [last / across.last_words.len(), last % across.last_words.len()];
        let mut words = [0; 4];
        (words[BOTTOM], words[RIGHT]) =
            (down.last_words[states[0]].0, across.last_words[states[1]].0);

        let mut block = &self.layers[steps].blocks[0];
        for (step, layer) in self.layers[..steps].iter().enumerate().rev() {
            let mut rank = rng.below_big(&self.layers[step + 1].count(rules, block, states));
            let mut sources = rules.stocks.arcs().enumerate().filter_map(|(digit, arcs)| {
                let from = rules.source(layer, block.stock, digit)?;
                let before = |axis: usize| {
                    let mut pairs = rules.axes[axis].pairs(from.groups[axis], arcs[axis]).iter();
                    pairs
                        .find(|pair| usize::from(pair[1]) == states[axis])
                        .map(|pair| usize::from(pair[0]))
                };
                Some((digit, from, [before(0)?, before(1)?]))
            });
            let chosen = sources.find(|&(_, from, before)| {
                let count = layer.count(rules, from, before);
                rank < count || {
                    rank -= count;
                    false
                }
            });
            drop(sources);
            let digit;
            (digit, block, states) = chosen.ok_or_else(lost)?;
            let (row, col) = (step / self.border.cols, step % self.border.cols);
            self.view.write(out, row + 1, col + 1, rules.stocks.kind(digit));
        }
        (words[TOP], words[LEFT]) =
            (down.first_words[states[0]].0, across.first_words[states[1]].0);

        let nodes = std::array::from_fn(|side| {
            let length = [self.border.cols, self.border.rows][side % 2];
            node_of(&self.border.strips[side], words[side], length)
        });
        self.border.lay(nodes, rng.below_big(&self.border.ways(nodes)), self.view, out);
        Ok(())
    }
}

/// Every word of a strip, with its first joint lowest, and its ways. Ascending.
fn all_words(strip: &mut Strip, length: usize, meter: &Meter) -> Result<Vec<(u32, u64)>, Stop> {
    let (mut prefixes, mut ticker) = (vec![(0, ROOT)], meter.ticker());
    for position in 0..length {
        let mut longer = Vec::new();
        for joint in 0..2 {
            for &(word, node) in &prefixes {
                if strip.next_joints(node, &mut ticker)? >> joint & 1 == 1 {
                    longer.push((word | u32::from(joint) << position, strip.child(node, joint)));
                }
            }
        }
        prefixes = longer;
    }
    Ok(prefixes.into_iter().map(|(word, node)| (word, strip.ways(node))).collect())
}

fn node_of(strip: &Strip, word: u32, length: usize) -> Node {
    (0..length).fold(ROOT, |node, position| strip.child(node, (word >> position & 1) as u8))
}

/// The mean number of words with the right number of ones, over how many switching pieces are down.
fn mean_words(lines: u32, ones_at_start: u32, [_, falls, rises, _]: [u32; 4]) -> f64 {
    let words =
        |ones: u32| (0..ones).fold(1.0, |ways, n| ways * f64::from(lines - n) / f64::from(n + 1));
    let ones = (0..=rises).flat_map(|risen| {
        (0..=falls).filter_map(move |fallen| (ones_at_start + risen).checked_sub(fallen))
    });
    let total: f64 = ones.filter(|&ones| ones <= lines).map(words).sum();
    total / f64::from((rises + 1) * (falls + 1))
}
