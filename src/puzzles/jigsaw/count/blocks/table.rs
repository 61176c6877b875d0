//! The forward pass: one layer of counts for each inner piece.

use dashu_int::UBig;

use super::axis::WordAxis;
use super::layer::{Layer, LayerRules};
use super::stocks::{NEAR, Stocks, arc_counts};
use crate::Stop;
use crate::base::budget::{Buffer, Meter};
use crate::puzzles::jigsaw::border::Border;
use crate::puzzles::jigsaw::border::strip::{ROOTS, Strips};
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::opposite;
use crate::puzzles::jigsaw::reduce::view::View;

pub(super) struct BlockTable {
    pub(super) border: Border,
    pub(super) view: View,
    /// `None` if one axis alone shows that there is no assembly.
    pub(super) rules: Option<LayerRules>,
    /// The last layer, and for sampling all those before it.
    pub(super) layers: Vec<Layer>,
    /// For sampling: the running totals of the last block's counts, weighted by the far strips.
    pub(super) running_totals: Buffer<UBig>,
}

impl BlockTable {
    pub(super) fn new(heap: &Heap, view: View, meter: &Meter) -> Result<BlockTable, Stop> {
        let heap = view.heap(heap);
        let mut border = Border::new(&heap, meter)?;
        let (rows, cols) = (border.rows, border.cols);
        let mut axis = |axis: usize| {
            let lines: Vec<_> =
                (0..rows * cols).map(|step| [step % cols, step / cols][axis]).collect();
            let mut words =
                |side: usize| all_words(&mut border.strips, side, [cols, rows][axis], meter);
            let (near, far) = (words(NEAR[axis])?, words(opposite(NEAR[axis]))?);
            WordAxis::new(arc_counts(&heap)[axis], &lines, &near, &far, meter)
        };
        let rules = match (axis(0)?, axis(1)?) {
            (Some(down), Some(across)) => {
                let stocks =
                    Stocks::new(&heap).ok_or_else(|| Stop::bug("too many stocks to number"))?;
                Some(LayerRules {
                    axes: [down, across],
                    numbers: meter.table(stocks.len())?,
                    stocks,
                })
            }
            _ => None,
        };
        Ok(BlockTable { border, view, rules, layers: Vec::new(), running_totals: meter.buffer() })
    }

    /// Computes the layers, and gives the number of assemblies.
    pub(super) fn fill(&mut self, for_sampling: bool, meter: &Meter) -> Result<UBig, Stop> {
        let Some(rules) = &mut self.rules else { return Ok(UBig::ZERO) };
        let steps = self.border.rows * self.border.cols;
        let mut layer = Layer::first(rules, meter)?;
        let (mut blocks, mut counts) = (0, 0);
        for step in 0..steps {
            meter.progress("counting assemblies", Some(step as f64 / steps as f64));
            let next = layer.next(rules, meter)?;
            (blocks, counts) = (blocks + next.blocks.len() as u64, counts + next.len() as u64);
            let previous = std::mem::replace(&mut layer, next);
            self.layers.extend(for_sampling.then_some(previous));
        }
        meter.explain(|| format!("{blocks} blocks held {counts} counts"));

        let mut total = UBig::ZERO;
        let Some(block) = layer.blocks.first() else { return Ok(total) };
        for (down, (_, bottom_ways)) in rules.axes[0].last_words.iter().enumerate() {
            meter.poll()?;
            for (across, (_, right_ways)) in rules.axes[1].last_words.iter().enumerate() {
                total += layer.count(rules, block, [down, across]) * (bottom_ways * right_ways);
                if for_sampling {
                    self.running_totals.push(total.clone())?;
                }
            }
        }
        self.layers.push(layer);
        Ok(total)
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
