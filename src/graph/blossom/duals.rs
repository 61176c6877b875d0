//! The certificate of a matching bound, and its check, which shares nothing with the search.

use super::weighted::{NONE, WeightedGraph};
use crate::Stop;
use crate::base::budget::Ticker;

/// Dual values are in units of `1 / SCALE` of a weight, which keeps every one of them whole.
pub(crate) const SCALE: i64 = 4;

const WORK_PER_EDGE: u64 = 5;

/// A set of vertices of odd size. A matching has at most `size / 2` edges inside it.
#[derive(Clone, Copy, Debug)]
pub(super) struct OddSet {
    pub value: i64,
    /// The next larger set, which is listed earlier, or `NONE`.
    pub parent: u32,
}

/// Values on vertices and on nested odd sets, such that no edge weighs more than the values of
/// its two ends and of the sets that hold both.
#[derive(Clone, Debug)]
pub(crate) struct Duals {
    pub(super) vertex_values: Vec<i64>,
    /// For each vertex, the smallest set that holds it, or `NONE`.
    pub(super) innermost: Vec<u32>,
    pub(super) sets: Vec<OddSet>,
}

impl Duals {
    /// A weight that no perfect matching of `graph` exceeds, or `None` if these values prove nothing.
    pub fn bound(&self, graph: &WeightedGraph, ticker: &mut Ticker) -> Result<Option<i64>, Stop> {
        let well_formed = |(index, set): (usize, &OddSet)| {
            set.value >= 0 && (set.parent == NONE || (set.parent as usize) < index)
        };
        if !self.sets.iter().enumerate().all(well_formed) {
            return Ok(None);
        }
        let enclosing = self.enclosing_values();
        for edge in &graph.edges {
            ticker.tick(WORK_PER_EDGE)?;
            let [a, b] = edge.ends.map(|end| end as usize);
            let shared = self.smallest_common_set(self.innermost[a], self.innermost[b]);
            let on_sets = enclosing.get(shared as usize).copied().unwrap_or(0);
            if self.vertex_values[a] + self.vertex_values[b] + on_sets
                < i64::from(edge.weight) * SCALE
            {
                return Ok(None);
            }
        }
        let on_vertices: i64 = self.vertex_values.iter().sum();
        let on_sets: i64 =
            self.sets.iter().zip(self.sizes()).map(|(set, size)| set.value * (size / 2)).sum();
        Ok(Some((on_vertices + on_sets).div_euclid(SCALE)))
    }

    /// Each vertex's value plus half that of every set that holds it. No edge outweighs its ends.
    pub fn spread_over_vertices(&self) -> impl Iterator<Item = i64> {
        let enclosing = self.enclosing_values();
        let share = move |set: u32| enclosing.get(set as usize).map_or(0, |value| value / 2);
        self.vertex_values.iter().zip(&self.innermost).map(move |(value, &set)| value + share(set))
    }

    /// For each set, the sum of its value and those of the sets around it.
    fn enclosing_values(&self) -> Vec<i64> {
        let mut sums: Vec<i64> = Vec::with_capacity(self.sets.len());
        for set in &self.sets {
            sums.push(set.value + sums.get(set.parent as usize).copied().unwrap_or(0));
        }
        sums
    }

    fn sizes(&self) -> Vec<i64> {
        let mut sizes = vec![0; self.sets.len()];
        for &set in self.innermost.iter().filter(|&&set| set != NONE) {
            sizes[set as usize] += 1;
        }
        for (index, set) in self.sets.iter().enumerate().rev() {
            if set.parent != NONE {
                sizes[set.parent as usize] += sizes[index];
            }
        }
        sizes
    }

    fn smallest_common_set(&self, mut a: u32, mut b: u32) -> u32 {
        while a != b {
            if a == NONE || b == NONE {
                return NONE;
            }
            let later = if a > b { &mut a } else { &mut b };
            *later = self.sets[*later as usize].parent;
        }
        a
    }
}
