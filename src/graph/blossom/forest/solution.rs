//! Reads the matching and its dual solution out of the nested blossoms, and leaves them as they are.

use std::iter::repeat_n;

use super::Matcher;
use crate::Stop;
use crate::base::budget::Ticker;
use crate::graph::blossom::duals::{Duals, OddSet};
use crate::graph::blossom::nesting::place_in;
use crate::graph::blossom::weighted::{NONE, WeightedGraph};

const WORK_PER_BLOSSOM: u64 = 5;

impl Matcher {
    pub fn graph(&self) -> &WeightedGraph {
        &self.graph
    }

    /// For each edge, whether it is matched. The last solve must have found a perfect matching.
    pub fn matched(&self, ticker: &mut Ticker) -> Result<Vec<bool>, Stop> {
        let mut is_matched = vec![false; self.graph.edges.len()];
        let mut pending = Vec::new();
        for outermost in self.outermost_blossoms() {
            pending.push((outermost, self.mate(outermost)));
            while let Some((blossom, mate)) = pending.pop() {
                ticker.tick(WORK_PER_BLOSSOM)?;
                is_matched[mate.edge() as usize] = true;
                // On the way out from the matched vertex, the other children pair off.
                let mut base = self.graph.tail(mate);
                while base != blossom {
                    let cycle = self.nesting.children(self.nesting.parent(base));
                    let place = place_in(cycle, base);
                    for first in (place + 1..place + cycle.len()).step_by(2) {
                        let [(near, dart), (far, _)] =
                            [first, first + 1].map(|index| cycle[index % cycle.len()]);
                        pending.extend([(near, dart), (far, dart.reversed())]);
                    }
                    base = self.nesting.parent(base);
                }
            }
        }
        Ok(is_matched)
    }

    /// The dual values, which bound every perfect matching however the last solve ended.
    pub fn duals(&self, ticker: &mut Ticker) -> Result<Duals, Stop> {
        let values = (0..self.graph.vertices).map(|vertex| self.nesting.vertex_value(vertex));
        let mut duals = Duals {
            vertex_values: ticker.gather(values)?,
            innermost: ticker.gather(repeat_n(NONE, self.graph.vertices as usize))?,
            sets: Vec::new(),
        };
        let nested = self.outermost_blossoms().filter(|&blossom| !self.nesting.is_vertex(blossom));
        let mut pending: Vec<_> = nested.map(|blossom| (blossom, NONE)).collect();
        while let Some((blossom, mut set)) = pending.pop() {
            ticker.tick(WORK_PER_BLOSSOM)?;
            if self.nesting.is_vertex(blossom) {
                duals.innermost[blossom as usize] = set;
                continue;
            }
            let value = self.nesting.blossom_value(blossom);
            if value != 0 {
                duals.sets.push(OddSet { value, parent: set });
                set = duals.sets.len() as u32 - 1;
            }
            pending.extend(self.nesting.children(blossom).iter().map(|&(child, _)| (child, set)));
        }
        Ok(duals)
    }

    fn outermost_blossoms(&self) -> impl Iterator<Item = u32> {
        (0..self.graph.vertices).filter_map(|vertex| {
            let blossom = self.nesting.outermost(vertex);
            (self.nesting.first_vertex(blossom) == vertex).then_some(blossom)
        })
    }
}
