//! The recursion over the self-avoiding walks from one node.

use std::ops::{AddAssign, Mul, SubAssign};

use dashu_int::IBig;

use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::graph::adjacency::{Adjacency, Port};

pub(super) trait Coefficient:
    Clone + From<i8> + Into<IBig> + AddAssign + SubAssign + for<'a> Mul<&'a Self, Output = Self> + Sync
{
    /// The counted work of a product with this.
    fn work(&self) -> usize;
}

impl Coefficient for i128 {
    fn work(&self) -> usize {
        1
    }
}

impl Coefficient for IBig {
    fn work(&self) -> usize {
        25 + self.as_sign_words().1.len().pow(2)
    }
}

pub(super) struct Walker<'a, T> {
    graph: &'a Adjacency<Port>,
    weights: &'a [T],
    /// The earlier rows, and the nodes of the walk so far.
    is_deleted: Vec<bool>,
    /// For each node, the weight of its edges to nodes that are not deleted. It saves a last step.
    free_weights: Vec<T>,
    ticker: Ticker,
}

impl<'a, T: Coefficient> Walker<'a, T> {
    pub(super) fn new(graph: &'a Adjacency<Port>, weights: &'a [T], meter: &Meter) -> Self {
        let (is_deleted, free_weights) =
            (vec![true; graph.nodes()], vec![T::from(0); graph.nodes()]);
        let mut walker =
            Walker { graph, weights, is_deleted, free_weights, ticker: meter.ticker() };
        (0..graph.nodes() as u32).for_each(|node| walker.restore(node));
        walker
    }

    pub(super) fn delete(&mut self, node: u32) -> Result<(), Stop> {
        self.is_deleted[node as usize] = true;
        for &Port { link, neighbour } in self.graph.of(node) {
            self.free_weights[neighbour as usize] -= self.weights[link as usize].clone();
        }
        self.ticker.tick(4 * self.graph.of(node).len() as u64)
    }

    pub(super) fn restore(&mut self, node: u32) {
        self.is_deleted[node as usize] = false;
        for &Port { link, neighbour } in self.graph.of(node) {
            self.free_weights[neighbour as usize] += self.weights[link as usize].clone();
        }
    }

    /// Writes so many `terms` of R(G, `node`) to the start of `series`, and works in the rest.
    pub(super) fn ratio(&mut self, node: u32, terms: usize, series: &mut [T]) -> Result<(), Stop> {
        let ((ratio, rest), ports) = (series.split_at_mut(terms), self.graph.of(node));
        let free_weight = &self.free_weights[node as usize];
        self.ticker.tick(((1 + ports.len()) * terms * terms * free_weight.work()) as u64)?;
        ratio.fill(T::from(0));
        ratio[0] = T::from(1);
        match terms {
            1 => {}
            2 => ratio[1] = free_weight.clone(),
            3 => {
                ratio[1] = free_weight.clone();
                for port in ports.iter().filter(|port| !self.is_deleted[port.neighbour as usize]) {
                    let weight = &self.weights[port.link as usize];
                    let mut onward = self.free_weights[port.neighbour as usize].clone();
                    onward -= weight.clone();
                    ratio[2] -= onward * weight;
                }
            }
            _ => {
                self.delete(node)?;
                for &port in ports {
                    if !self.is_deleted[port.neighbour as usize] {
                        self.quotient(port, terms - 1, rest)?;
                        ratio[1..].iter_mut().zip(&*rest).for_each(|(sum, t)| *sum += t.clone());
                    }
                }
                self.restore(node);
            }
        }
        Ok(())
    }

    /// The same for an edge's weight over the ratio of the node to which it leads.
    #[inline]
    pub(super) fn quotient(
        &mut self,
        port: Port,
        terms: usize,
        series: &mut [T],
    ) -> Result<(), Stop> {
        let (quotient, divisor) = series.split_at_mut(terms);
        self.ratio(port.neighbour, terms, divisor)?;
        quotient[0] = self.weights[port.link as usize].clone();
        for power in 1..terms {
            let mut term = T::from(0);
            for lower in 0..power {
                term -= quotient[lower].clone() * &divisor[power - lower];
            }
            quotient[power] = term;
        }
        Ok(())
    }
}
