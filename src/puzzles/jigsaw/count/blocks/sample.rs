//! A uniform sample from the stored layers. It picks a last state in proportion to its assemblies,
//! goes back to each source in proportion to its count, and ends with a uniform way to lay the
//! border for the four words that it has met.

use super::layer::{Layer, LayerRules, StockBlock};
use super::table::BlockTable;
use crate::Stop;
use crate::base::random::Rng;
use crate::puzzles::jigsaw::border::strip::ROOTS;
use crate::puzzles::jigsaw::reduce::arrangement::ArrangementSampler;
use crate::puzzles::jigsaw::reduce::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP};

/// A block, and the numbers of a vertical and a horizontal word in it.
type State<'a> = (&'a StockBlock, [usize; 2]);

impl ArrangementSampler for BlockTable {
    fn draw(&mut self, rng: &mut Rng, out: &mut [Kind]) -> Result<(), Stop> {
        self.sample(rng, out).ok_or_else(|| Stop::bug("a sample found no way back"))
    }
}

impl BlockTable {
    /// `None` only if the layers do not add up.
    fn sample(&self, rng: &mut Rng, out: &mut [Kind]) -> Option<()> {
        let rules = self.rules.as_ref()?;
        let [down, across] = &rules.axes;
        let rank = rng.below_big(self.running_totals.last()?);
        let cell = self.running_totals.partition_point(|sum| *sum <= rank);
        let last = [cell / across.last_words.len(), cell % across.last_words.len()];

        let mut state = (self.layers.last()?.blocks.first()?, last);
        for (step, layers) in self.layers.windows(2).enumerate().rev() {
            let (kind, source) = go_back(rules, &layers[0], &layers[1], state, rng)?;
            let (row, col) = (step / self.border.cols, step % self.border.cols);
            self.view.write(out, row + 1, col + 1, kind);
            state = source;
        }

        let (_, first) = state;
        let words = [
            (TOP, down.first_words[first[0]].0, self.border.cols),
            (RIGHT, across.last_words[last[1]].0, self.border.rows),
            (BOTTOM, down.last_words[last[0]].0, self.border.cols),
            (LEFT, across.first_words[first[1]].0, self.border.rows),
        ];
        let nodes = words.map(|(side, word, length)| {
            let joints = (0..length).map(|position| (word >> position & 1) as u8);
            joints.fold(ROOTS[side], |node, joint| self.border.strips.child(node, joint))
        });
        self.border.lay(nodes, rng.below_big(&self.border.ways(nodes)), self.view, out);
        Some(())
    }
}

/// A piece that leads to a state of the `later` layer, and the state that it leads from.
fn go_back<'a>(
    rules: &LayerRules,
    earlier: &'a Layer,
    later: &Layer,
    (block, words): State,
    rng: &mut Rng,
) -> Option<(Kind, State<'a>)> {
    let mut rank = rng.below_big(&later.count(rules, block, words));
    for (digit, arcs) in rules.stocks.arcs().enumerate() {
        let Some(source) = rules.source(earlier, block.stock, digit) else { continue };
        let word_before = |axis: usize| {
            let pairs = rules.axes[axis].pairs(source.groups[axis], arcs[axis]);
            let [from, _] = pairs.iter().find(|[_, to]| usize::from(*to) == words[axis])?;
            Some(usize::from(*from))
        };
        let (Some(down), Some(across)) = (word_before(0), word_before(1)) else { continue };
        let count = earlier.count(rules, source, [down, across]);
        if rank < count {
            return Some((rules.stocks.kind(digit), (source, [down, across])));
        }
        rank -= count;
    }
    None
}
