//! A stored backward pass, from which single paths are read.
//!
//! Idea: go down from the root, and at each state let the values of the layer below say which arc
//! to take. That needs the values of every layer. Where those are large, only *checkpoints* are
//! kept, one in the square root of the number of layers. The layers between are then evaluated
//! again, once for a whole batch of paths, at the cost of one more pass.

use super::crossing::{Crossing, Direction};
use super::evaluate::Evaluator;
use super::layers::Diagram;
use super::values::{ValueKind, Values};
use crate::Stop;
use crate::base::budget::Meter;

/// Taking one path down by one layer.
const WORK_PER_CHOICE: u64 = 100;

/// A diagram with the ways to complete its states, by length.
pub(crate) struct Completions<K: ValueKind> {
    diagram: Diagram,
    kind: K,
    /// Depths with their values, from the last layer up to the root, both of which are there.
    kept: Vec<(usize, Values<K>)>,
    meter: Meter,
}

/// A path on its way down.
struct Descent<T> {
    state: usize,
    length_to_go: u32,
    guide: T,
    choices: Vec<u8>,
}

impl<K: ValueKind + Clone> Completions<K> {
    /// Keeps every layer if together they take at most `most_bytes`, and otherwise checkpoints.
    pub(crate) fn new(
        diagram: Diagram,
        kind: K,
        most_bytes: usize,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let (last, interval) = (diagram.depth(), diagram.layers.len().isqrt());
        let mut evaluator = Evaluator::new(&diagram, kind.clone(), meter);
        let (mut kept, mut values, mut bytes) = (Vec::new(), evaluator.ones(last)?, 0usize);
        for depth in (0..last).rev() {
            evaluator.report_progress(last - depth);
            let crossing = Crossing::new(&diagram, depth, Direction::Backward, meter)?;
            let above = evaluator.step(&mut values, &crossing)?;
            kept.push((depth + 1, std::mem::replace(&mut values, above)));
            bytes = bytes.saturating_add(size_of_val(&values.words[..]));
            if bytes > most_bytes {
                kept.retain(|(depth, _)| depth.is_multiple_of(interval) || *depth == last);
            }
        }
        kept.push((0, values));
        Ok(Completions { diagram, kind, kept, meter: meter.clone() })
    }

    pub(crate) fn diagram(&self) -> &Diagram {
        &self.diagram
    }

    pub(super) fn root(&self) -> &Values<K> {
        &self.kept[self.kept.len() - 1].1
    }

    /// If not, a batch of paths costs little more than one.
    pub(crate) fn keeps_every_layer(&self) -> bool {
        self.kept.len() == self.diagram.layers.len()
    }

    /// The choices of a path for each pair of a length and a guide. At each state the path follows
    /// the first arc that it `takes`, given its guide, the values below and the arc's place in them.
    pub(super) fn descend<T>(
        &self,
        paths: impl IntoIterator<Item = (u32, T)>,
        takes: impl Fn(&mut T, &Values<K>, usize) -> bool,
    ) -> Result<Vec<Vec<u8>>, Stop> {
        let start =
            |(length_to_go, guide)| Descent { state: 0, length_to_go, guide, choices: Vec::new() };
        let mut descents: Vec<_> = paths.into_iter().map(start).collect();
        let mut evaluator = Evaluator::new(&self.diagram, self.kind.clone(), &self.meter);
        let mut ticker = self.meter.ticker();
        for pair in self.kept.windows(2).rev() {
            let [(bottom, checkpoint), (top, _)] = pair else { continue };
            let mut between: Vec<Values<K>> = Vec::new();
            for depth in (top + 1..*bottom).rev() {
                let crossing =
                    Crossing::new(&self.diagram, depth, Direction::Backward, &self.meter)?;
                if let Some(below) = between.last_mut() {
                    evaluator.make_room(below, &crossing)?;
                }
                between.push(evaluator.cross(between.last().unwrap_or(checkpoint), &crossing)?);
            }
            for (depth, below) in (*top..).zip(between.iter().rev().chain([checkpoint])) {
                for descent in &mut descents {
                    ticker.tick(WORK_PER_CHOICE)?;
                    self.choose(depth, descent, |guide, place| takes(guide, below, place))?;
                }
            }
        }
        Ok(descents.into_iter().map(|descent| descent.choices).collect())
    }

    fn choose<T>(
        &self,
        depth: usize,
        descent: &mut Descent<T>,
        takes: impl Fn(&mut T, usize) -> bool,
    ) -> Result<(), Stop> {
        let layer = &self.diagram.layers[depth];
        for &arc in layer.arcs.of(descent.state) {
            let Some(rest) = descent.length_to_go.checked_sub(layer.length(arc)) else { continue };
            let place = self.diagram.place(depth + 1, arc.state(), rest);
            if place.is_some_and(|place| takes(&mut descent.guide, place)) {
                (descent.state, descent.length_to_go) = (arc.state(), rest);
                descent.choices.push(arc.choice());
                return Ok(());
            }
        }
        Err(Stop::bug("a diagram lacks a path that its values promise"))
    }
}
