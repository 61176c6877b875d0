//! The first terms of a bipartite graph's matching polynomial, from its self-avoiding walks.
//!
//! Idea (Godsil's tree of walks): with M(G) the polynomial, R(G, v) = M(G) / M(G - v) satisfies
//! R(G, v) = 1 + x * sum over the edges vu of weight / R(G - v, u). Each step multiplies by x, so
//! k terms need only the walks of up to k edges. Deleting the rows one by one writes M(G) as a
//! product of such ratios. The matchings through an edge vu are M(G) / R(G, v) / R(G - v, u).
//!
//! Exact because a series that starts with 1 has an inverse over the integers. Cost: the number of
//! walks of k - 1 edges, at most n d^(k - 1) for degree d, so linear in the graph for fixed k and d.

mod walker;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::adjacency::{Adjacency, Port};
use crate::Stop;
use crate::base::budget::{Meter, NANOSECONDS_WORTH_THREADS};
use walker::{Coefficient, Walker};

/// The most edges of a matching, which bounds the depth of the recursion.
pub(crate) const MOST_EDGES: usize = 64;
/// The last step of a longest walk.
const NANOSECONDS_PER_LAST_STEP: f64 = 3.0;
/// Any other step, and each multiplication and addition after it.
const NANOSECONDS_PER_STEP: f64 = 20.0;
const NANOSECONDS_PER_PRODUCT: f64 = 1.5;
/// A multiplication and addition of big numbers, and each pair of their words.
const NANOSECONDS_PER_BIG_PRODUCT: f64 = 25.0;
const NANOSECONDS_PER_PAIR_OF_WORDS: f64 = 1.0;
/// Building the graph, and one round of counting its walks.
const PLANNING_NANOSECONDS_PER_EDGE: f64 = 40.0;
const PLANNING_NANOSECONDS_PER_EDGE_AND_ROUND: f64 = 5.0;
/// An edge's two ports, its weight, and its two counts of walks.
pub(crate) const BYTES_PER_EDGE: usize = 72;
/// Rows are handed to the threads in this many groups.
const GROUPS: usize = 64;

pub(crate) struct Walks {
    /// Rows come before columns.
    graph: Adjacency<Port>,
    rows: usize,
    weights: Vec<IBig>,
    /// No node's weights add up to 2 to this power, whatever their signs.
    bits_per_node: usize,
    most_edges: usize,
    /// For each length from 1, the walks from a row that never step straight back.
    walks: Vec<f64>,
}

impl Walks {
    /// For matchings of up to `most_edges` of these `[row, column]` edges, each with its weight.
    pub(crate) fn new(
        [rows, columns]: [usize; 2],
        edges: impl Iterator<Item = [usize; 2]>,
        weights: Vec<IBig>,
        most_edges: usize,
        meter: &Meter,
    ) -> Result<Walks, Stop> {
        let _graph = meter.charge(weights.len() * BYTES_PER_EDGE)?;
        let ends = edges.map(|[row, column]| [row as u32, (rows + column) as u32]);
        let graph = Adjacency::from_edges(rows + columns, Vec::from_iter(ends).into_iter());
        let weight = |port: &Port| (&weights[port.link as usize]).unsigned_abs();
        let bits = |node| graph.of(node).iter().map(weight).sum::<UBig>().bit_len();
        let bits_per_node = (0..graph.nodes() as u32).map(bits).max().unwrap_or(0);

        // For each edge, the walks that end with it at its row and at its column.
        let (mut ending, mut walks) = (vec![[0.0, 1.0]; weights.len()], Vec::new());
        for length in 1..most_edges {
            meter.poll()?;
            walks.push(ending.iter().flatten().sum());
            for node in if length % 2 == 1 { rows..graph.nodes() } else { 0..rows } {
                let ports = graph.of(node as u32);
                let arriving: f64 =
                    ports.iter().map(|port| ending[port.link as usize][length % 2]).sum();
                for port in ports {
                    let ending = &mut ending[port.link as usize];
                    ending[1 - length % 2] = arriving - std::mem::take(&mut ending[length % 2]);
                }
            }
        }
        Ok(Walks { graph, rows, weights, bits_per_node, most_edges, walks })
    }

    /// About the least time for planning and a count, from the graph's size alone. Uneven degrees
    /// only add to the walks.
    pub(crate) fn least_nanoseconds(lines: [usize; 2], edges: usize, most_edges: usize) -> f64 {
        let (edges, rounds) = (edges as f64, most_edges as f64);
        let [from_row, from_column] = lines.map(|lines| edges / lines.max(1) as f64 - 1.0);
        let growth = from_row.max(0.0) * from_column.max(0.0);
        let longest = (0..most_edges.saturating_sub(2) / 2).fold(edges, |walks, _| walks * growth);
        edges * (PLANNING_NANOSECONDS_PER_EDGE + PLANNING_NANOSECONDS_PER_EDGE_AND_ROUND * rounds)
            + NANOSECONDS_PER_LAST_STEP * longest / rounds.max(1.0)
    }

    /// The estimated time of [`matchings`](Self::matchings).
    pub(crate) fn nanoseconds(&self) -> f64 {
        // A walk avoids the rows before its first, so that must be the least of its rows.
        self.nanoseconds_of_walks(|length| 1.0 / (1 + length / 2) as f64)
            + (self.rows * self.most_edges.pow(2)) as f64 * self.nanoseconds_per_big_product()
    }

    /// The estimated time of [`uses`](Self::uses).
    pub(crate) fn nanoseconds_for_uses(&self) -> f64 {
        let products = (self.weights.len() + self.rows * self.most_edges) * self.most_edges;
        self.nanoseconds()
            + self.nanoseconds_of_walks(|_| 1.0)
            + products as f64 * 2.0 * self.nanoseconds_per_big_product()
    }

    fn nanoseconds_of_walks(&self, share_of_length: impl Fn(usize) -> f64) -> f64 {
        let per_product = match self.fits_i128() {
            true => NANOSECONDS_PER_PRODUCT,
            false => self.nanoseconds_per_big_product(),
        };
        let of_length = |(length, walks): (usize, &f64)| {
            let terms = (self.most_edges - length + 1) as f64;
            let step = if terms > 2.0 { NANOSECONDS_PER_STEP } else { NANOSECONDS_PER_LAST_STEP };
            walks * share_of_length(length) * (step + per_product * terms * (terms - 1.0) / 2.0)
        };
        let total: f64 = (1..).zip(&self.walks).map(of_length).sum();
        if total.is_nan() { f64::INFINITY } else { total }
    }

    fn nanoseconds_per_big_product(&self) -> f64 {
        // Most products are those of the first few terms.
        let words = (2 * self.bits_per_node / 64) as f64;
        NANOSECONDS_PER_BIG_PRODUCT + NANOSECONDS_PER_PAIR_OF_WORDS * words * words
    }

    /// Term j of a ratio or its inverse is a sum over closed walks of 2j steps in a tree. If no node's
    /// weights add up to more than s, that is at most (4s)^j, and so is each partial sum on the way.
    fn fits_i128(&self) -> bool {
        (self.bits_per_node + 2) * self.most_edges.max(1) < 120
    }

    fn narrow_weights(&self) -> Option<Vec<i128>> {
        let narrow = || self.weights.iter().map(|weight| weight.try_into().ok()).collect();
        self.fits_i128().then(narrow)?
    }

    /// For each size up to the most edges, the sum over the matchings of their weights' product.
    pub(crate) fn matchings(&self, meter: &Meter) -> Result<Vec<IBig>, Stop> {
        let _graph = meter.charge(self.weights.len() * BYTES_PER_EDGE)?;
        match self.narrow_weights() {
            Some(weights) => self.matchings_in(&weights, meter),
            None => self.matchings_in(&self.weights, meter),
        }
    }

    /// For each edge, that sum over the matchings that use it, each size times its factor. There
    /// are `factors` for all sizes from 0 to the most edges, at least 1.
    pub(crate) fn uses(&self, factors: &[IBig], meter: &Meter) -> Result<Vec<IBig>, Stop> {
        let matchings = self.matchings(meter)?;
        let longest = |terms: &[IBig]| terms.iter().map(BitTest::bit_len).max().unwrap_or(0);
        let bytes = 2 * BYTES_PER_EDGE + (longest(&matchings) + longest(factors)) / 8;
        let _uses = meter.charge(self.weights.len().saturating_mul(bytes))?;
        let by_group = match self.narrow_weights() {
            Some(weights) => self.uses_in(&weights, &matchings, factors, meter),
            None => self.uses_in(&self.weights, &matchings, factors, meter),
        };
        let mut uses = vec![IBig::ZERO; self.weights.len()];
        by_group?.into_iter().flatten().for_each(|(edge, value)| uses[edge as usize] = value);
        Ok(uses)
    }

    fn matchings_in<T: Coefficient>(
        &self,
        weights: &[T],
        meter: &Meter,
    ) -> Result<Vec<IBig>, Stop> {
        let (terms, groups) = (self.most_edges + 1, groups_for(self.nanoseconds()));
        let products = meter.map((0..groups).collect(), |group| {
            let mut walker = Walker::new(&self.graph, weights, meter);
            let (mut product, mut series) = (one(terms), vec![T::from(0); terms * terms]);
            for row in 0..self.rows as u32 {
                if row as usize % groups == group {
                    walker.ratio(row, terms, &mut series)?;
                    product = times(&product, &widened(&series[..terms]));
                }
                walker.delete(row)?;
            }
            Ok(product)
        })?;
        Ok(products.iter().fold(one(terms), |product, factor| times(&product, factor)))
    }

    fn uses_in<T: Coefficient>(
        &self,
        weights: &[T],
        matchings: &[IBig],
        factors: &[IBig],
        meter: &Meter,
    ) -> Result<Vec<Vec<(u32, IBig)>>, Stop> {
        // The edge itself takes the first power of x.
        let (terms, groups) = (self.most_edges, groups_for(self.nanoseconds_for_uses()));
        meter.map((0..groups).collect(), |group| {
            let mut walker = Walker::new(&self.graph, weights, meter);
            let (mut uses, mut series) = (Vec::new(), vec![T::from(0); terms * (terms + 1)]);
            for row in (group as u32..self.rows as u32).step_by(groups) {
                let (ports, mut ratio, mut quotients) =
                    (self.graph.of(row), one(terms), Vec::new());
                walker.delete(row)?;
                for &port in ports {
                    walker.quotient(port, terms, &mut series)?;
                    let quotient = widened(&series[..terms]);
                    ratio.iter_mut().skip(1).zip(&quotient).for_each(|(sum, term)| *sum += term);
                    quotients.push(quotient);
                }
                walker.restore(row);
                let without_row = over(matchings, &ratio);
                let factor = |power: usize| dot(&factors[power + 1..], &without_row);
                let factors: Vec<_> = (0..terms).map(factor).collect();
                let of_edge = quotients.iter().map(|quotient| dot(quotient, &factors));
                uses.extend(ports.iter().map(|port| port.link).zip(of_edge));
            }
            Ok(uses)
        })
    }
}

fn groups_for(nanoseconds: f64) -> usize {
    if nanoseconds > NANOSECONDS_WORTH_THREADS { GROUPS } else { 1 }
}

fn widened<T: Coefficient>(series: &[T]) -> Vec<IBig> {
    series.iter().cloned().map(Into::into).collect()
}

fn one(terms: usize) -> Vec<IBig> {
    (0..terms).map(|power| IBig::from(power == 0)).collect()
}

fn dot(a: &[IBig], b: &[IBig]) -> IBig {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn times(a: &[IBig], b: &[IBig]) -> Vec<IBig> {
    (0..a.len()).map(|power| (0..=power).map(|low| &a[low] * &b[power - low]).sum()).collect()
}

/// As many terms as the `divisor` has. It starts with 1.
fn over(dividend: &[IBig], divisor: &[IBig]) -> Vec<IBig> {
    let mut quotient: Vec<IBig> = Vec::new();
    for (power, term) in dividend[..divisor.len()].iter().enumerate() {
        let known: IBig = (0..power).map(|low| &quotient[low] * &divisor[power - low]).sum();
        quotient.push(term - known);
    }
    quotient
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Rng;

    #[test]
    fn terms_match_a_sum_over_all_sets_of_edges() {
        let mut rng = Rng::new(1);
        for trial in 0..200 {
            let cells = (0..4).flat_map(|row| (0..5).map(move |column| [row, column]));
            let edges: Vec<_> = cells.filter(|_| rng.percent(50)).take(10).collect();
            let scale = if trial % 2 == 0 { IBig::ONE } else { IBig::ONE << 70 };
            let weights: Vec<_> =
                edges.iter().map(|_| (IBig::from(rng.below(9)) - 3u8) * &scale).collect();
            let mut expected = vec![IBig::ZERO; rng.between(1, 6)];
            let factors: Vec<_> = expected.iter().map(|_| IBig::from(rng.below(7)) - 3u8).collect();
            let mut uses = vec![IBig::ZERO; edges.len()];
            for set in 0..1u64 << edges.len() {
                let chosen: Vec<_> = crate::base::grid::ones(set).collect();
                let lines = chosen
                    .iter()
                    .fold(0u32, |lines, &e| lines | 1 << edges[e][0] | 16 << edges[e][1]);
                if lines.count_ones() as usize == 2 * chosen.len() && chosen.len() < expected.len()
                {
                    let weight: IBig = chosen.iter().map(|&edge| &weights[edge]).product();
                    chosen.iter().for_each(|&edge| uses[edge] += &weight * &factors[chosen.len()]);
                    expected[chosen.len()] += weight;
                }
            }
            let (meter, most) = (Meter::unlimited(), expected.len() - 1);
            let walks = Walks::new([4, 5], edges.into_iter(), weights, most, &meter).unwrap();
            assert_eq!(walks.matchings(&meter).unwrap(), expected);
            if most > 0 {
                assert_eq!(walks.uses(&factors, &meter).unwrap(), uses);
            }
        }
    }
}
