//! A perfect matching of a planar bipartite graph, drawn in proportion to its weight.
//!
//! Idea (Wilson 1997): match the rows of a separator one by one, and go on in the pieces that are
//! left. The matchings through each edge of a row follow from the inverse of Kasteleyn's matrix,
//! and each choice changes the few entries that the separator needs by a step of elimination.
//!
//! Exact because each choice draws an integer below an exact count. Cost: a few counts.

use dashu_int::ops::BitTest;

use super::factors::{Factors, subtract, wide};
use super::kasteleyn::{Edge, Kasteleyn};
use super::primes::Primes;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::modular::{from_residues, inverse, multiply};
use crate::base::random::Rng;
use crate::graph::adjacency::{Adjacency, Port};

/// A larger separator is matched in several rounds, as a round's work grows with the cube of this.
const MOST_ROWS_A_ROUND: usize = 128;
/// What a sample costs beside a count: this many counts, and this much for each row.
const COUNTS_PER_SAMPLE: f64 = 5.0;
const NANOSECONDS_PER_ROW: f64 = 5_000.0;
/// Counted work for changing an entry of the inverse.
const WORK_PER_ENTRY: usize = 5;

impl Kasteleyn {
    pub(crate) fn nanoseconds_per_sample(&self) -> f64 {
        COUNTS_PER_SAMPLE * self.nanoseconds() + NANOSECONDS_PER_ROW * self.pattern.pivots() as f64
    }

    /// The memory of the factors, and of the entries of the inverse that a round keeps.
    pub(crate) fn bytes_per_sample(&self) -> f64 {
        let rows = self.pattern.pivots().isqrt().min(MOST_ROWS_A_ROUND);
        2.0 * self.bytes() + (2 * rows * rows * self.moduli() * size_of::<u64>()) as f64
    }

    /// The places of the matching's edges in the list. All weights are positive.
    pub(crate) fn sample(&self, rng: &mut Rng, meter: &Meter) -> Result<Vec<usize>, Stop> {
        let (mut matched, mut primes) = (Vec::new(), self.primes.clone());
        let mut pending = components(self.pattern.pivots(), &self.edges, self.bits);
        while let Some(Component { order, edges, bits }) = pending.pop() {
            if let [only] = &edges[..] {
                matched.push(only.index);
                continue;
            }
            let graph = Kasteleyn::oriented(order, edges, meter)?;
            let graph = graph.ok_or_else(|| Stop::bug("a drawn edge left no perfect matching"))?;
            let (chosen, bits) =
                graph.match_rows(&separator(order, &graph.edges), bits, &mut primes, rng, meter)?;
            let mut is_matched = vec![[false; 2]; order];
            for edge in chosen {
                (is_matched[edge.row][0], is_matched[edge.column][1]) = (true, true);
                matched.push(edge.index);
            }
            let mut rest = graph.edges;
            rest.retain(|edge| !is_matched[edge.row][0] && !is_matched[edge.column][1]);
            pending.extend(components(order, &rest, bits));
        }
        Ok(matched)
    }

    /// Draws an edge for each of `rows`, or at least for the first. The count has at most `bits`
    /// bits, and the same is returned for the rest of the graph.
    fn match_rows(
        &self,
        rows: &[usize],
        bits: usize,
        primes: &mut Primes,
        rng: &mut Rng,
        meter: &Meter,
    ) -> Result<(Vec<&Edge>, usize), Stop> {
        // The block of the inverse has a line for each of the rows, and a place for each of their edges.
        let of_row = |&row: &usize| self.edges.iter().filter(|edge| edge.row == row).collect();
        let choices: Vec<Vec<&Edge>> = rows.iter().map(of_row).collect();
        let mut columns: Vec<usize> = choices.iter().flatten().map(|edge| edge.column).collect();
        columns.sort_unstable();
        columns.dedup();
        let place = |edge: &Edge| columns.partition_point(|&column| column < edge.column);

        let bits = bits.min(self.bits);
        let _blocks = meter.charge(rows.len() * columns.len() * (bits / 7 + size_of::<u64>()))?;
        let of_prime = |factors: &Factors| {
            let line = |&row: &usize| {
                let line = factors.inverse_column(self.pattern.pivot_of_row[row])?;
                let entry = |&column: &usize| line[self.pattern.pivot_of_column[column]];
                Ok(columns.iter().map(entry).collect())
            };
            let block: Vec<Vec<u64>> = rows.iter().map(line).collect::<Result<_, Stop>>()?;
            Ok((self.count_modulo(factors)?, block))
        };
        let (primes, mut blocks) = self.for_lucky_primes(primes, bits, meter, of_prime)?;
        let mut count =
            from_residues(&primes, 1, |index, _| blocks[index].0, meter)?.swap_remove(0);

        let (mut chosen, mut ticker) = (Vec::new(), meter.ticker());
        for (line, edges) in choices.iter().enumerate() {
            let through = |index: usize, edge: usize| {
                let (prime, edge) = (primes[index], edges[edge]);
                let share =
                    multiply(edge.residue(prime), blocks[index].1[line][place(edge)], prime);
                multiply(share, &count % prime, prime)
            };
            let mut rank = rng.below_big(&count);
            let mut counts = edges.iter().zip(from_residues(&primes, edges.len(), through, meter)?);
            let drawn = counts.find(|(_, count)| {
                let is_within = rank < *count;
                if !is_within {
                    rank -= count;
                }
                is_within
            });
            let (&edge, through) =
                drawn.ok_or_else(|| Stop::bug("a row's counts do not add up"))?;
            count = through / &edge.magnitude;
            chosen.push(edge);
            for ((_, block), &prime) in blocks.iter_mut().zip(&primes) {
                ticker.tick((WORK_PER_ENTRY * (rows.len() - line) * columns.len()) as u64)?;
                if !condition(&mut block[line..], place(edge), prime) {
                    return Ok((chosen, count.bit_len()));
                }
            }
        }
        Ok((chosen, count.bit_len()))
    }
}

/// Turns a block of the inverse into that of the graph without the first line's row and the column
/// at `place`. False if the prime divides the pivot, so that the next round must take others.
fn condition(block: &mut [Vec<u64>], place: usize, prime: u64) -> bool {
    let [first, rest @ ..] = block else { return true };
    let scale = inverse(first[place], prime);
    for line in rest {
        let factor = multiply(line[place], scale, prime);
        for (entry, &other) in line.iter_mut().zip(&*first) {
            *entry = subtract(*entry, wide(factor, other), prime);
        }
    }
    first[place] != 0
}

/// A connected part, with rows and columns numbered afresh, whose count has at most `bits` bits.
struct Component {
    order: usize,
    edges: Vec<Edge>,
    bits: usize,
}

/// Rows are the even nodes and columns the odd.
fn adjacency(order: usize, edges: &[Edge]) -> Adjacency<Port> {
    let ends = |edge: &Edge| [2 * edge.row as u32, 2 * edge.column as u32 + 1];
    Adjacency::from_edges(2 * order, edges.iter().map(ends))
}

const UNSEEN: usize = usize::MAX;

/// The nodes that `start` reaches, in breadth-first order, with their distances filled in.
fn breadth_first(graph: &Adjacency<Port>, start: u32, distances: &mut [usize]) -> Vec<u32> {
    let (mut queue, mut done) = (vec![start], 0);
    distances[start as usize] = 0;
    while let Some(&node) = queue.get(done) {
        for &Port { neighbour, .. } in graph.of(node) {
            if distances[neighbour as usize] == UNSEEN {
                distances[neighbour as usize] = distances[node as usize] + 1;
                queue.push(neighbour);
            }
        }
        done += 1;
    }
    queue
}

fn components(order: usize, edges: &[Edge], bits: usize) -> Vec<Component> {
    let graph = adjacency(order, edges);
    let (mut distances, mut numbers) = (vec![UNSEEN; 2 * order], vec![0; 2 * order]);
    let component = |edge: &Edge| {
        let start = 2 * edge.row;
        let nodes = (distances[start] == UNSEEN)
            .then(|| breadth_first(&graph, start as u32, &mut distances))?;
        let mut taken = [0; 2];
        for node in nodes.iter().map(|&node| node as usize) {
            numbers[node] = taken[node % 2];
            taken[node % 2] += 1;
        }
        let renumbered = |port: &Port| {
            let mut edge = edges[port.link as usize].clone();
            (edge.row, edge.column) = (numbers[2 * edge.row], numbers[2 * edge.column + 1]);
            edge
        };
        let ports = nodes.iter().filter(|&node| node % 2 == 0).flat_map(|&row| graph.of(row));
        Some(Component { order: taken[0], edges: ports.map(renumbered).collect(), bits })
    };
    edges.iter().filter_map(component).collect()
}

/// The rows of the middle layer of a breadth-first search from a far node of a connected graph.
fn separator(order: usize, edges: &[Edge]) -> Vec<usize> {
    let graph = adjacency(order, edges);
    let far = breadth_first(&graph, 0, &mut vec![UNSEEN; 2 * order])[2 * order - 1];
    let mut distances = vec![UNSEEN; 2 * order];
    let mut rows = breadth_first(&graph, far, &mut distances);
    rows.retain(|node| node % 2 == 0);
    let middle = distances[rows[order / 2] as usize];
    let layer = rows.iter().filter(|&&row| distances[row as usize] == middle);
    layer.take(MOST_ROWS_A_ROUND).map(|&row| row as usize / 2).collect()
}
