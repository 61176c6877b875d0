//! The perfect matchings of a planar bipartite graph, counted by a determinant (Kasteleyn).
//!
//! Idea: under a Pfaffian [orientation](super::orientation), give an edge's weight a minus sign
//! where it points from its column to its row. All terms of the determinant then have one sign, so
//! it is the permanent. The matchings through an edge are its entry times its cofactor.
//!
//! Exact because the determinant is taken modulo primes whose product is over twice Hadamard's
//! bound. A set of matched pairs leaves the orientation Pfaffian, so with positive weights every
//! pivot is a ratio of two counts, and is 0 only modulo an unlucky prime.
//!
//! Cost: about n^1.5 multiplications for each of about n / 56 primes.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};

use super::elimination::Elimination;
use super::factors::{Factors, MOST_PIVOTS, Residues};
use super::orientation::reversed_edges;
use super::primes::{BITS_PER_PRIME, Primes};
use crate::Stop;
use crate::base::budget::{Meter, NANOSECONDS_WORTH_THREADS};
use crate::base::number::modular::{self, from_residues, multiply};

/// A multiplication and its addition to a sum of 128 bits.
const NANOSECONDS_PER_PRODUCT: f64 = 0.9;
/// The three reductions of a slot, and starting its loop.
const NANOSECONDS_PER_SLOT: f64 = 25.0;
/// Inverting a pivot, and reducing its row's weights.
const NANOSECONDS_PER_PIVOT: f64 = 250.0;
/// Finding a prime.
const NANOSECONDS_PER_PRIME: f64 = 15_000.0;
/// A multiplication with its own reduction, as in the dense determinant of the patches.
const NANOSECONDS_PER_REDUCTION: f64 = 5.0;
/// In Chinese remaindering: for each residue, and for each word that it is multiplied by.
const NANOSECONDS_PER_RESIDUE: f64 = 60.0;
const NANOSECONDS_PER_WORD: f64 = 1.0;
/// The factors and the inverse on their pattern take as long as this many factorisations.
const FACTORISATIONS_PER_INVERSE: f64 = 3.0;
/// Finding the embedding and the order of elimination.
const PLANNING_NANOSECONDS_PER_EDGE: f64 = 250.0;
const PLANNING_BYTES_PER_EDGE: usize = 200;

#[derive(Clone)]
pub(super) struct Edge {
    /// Its place in the list from which the whole graph was made.
    pub(super) index: usize,
    pub(super) row: usize,
    pub(super) column: usize,
    /// The absolute value of its weight.
    pub(super) magnitude: UBig,
    is_negative: bool,
    /// Whether it points from its column to its row.
    is_reversed: bool,
}

/// A planar bipartite graph that has a perfect matching, ready to be factored.
pub(crate) struct Kasteleyn {
    pub(super) edges: Vec<Edge>,
    pub(super) pattern: Elimination,
    pub(super) primes: Primes,
    /// Every count, and twice the size of a signed one, is below 2 to this power.
    pub(super) bits: usize,
    /// A matching weighs 2 to this power times the product of the weights that its edges hold.
    shift: usize,
    /// The pivots that cancelling weights turn into 0.
    patches: usize,
}

impl Kasteleyn {
    /// The graph of `order` rows and columns with these distinct `[row, column]` edges, each of
    /// weight 1. `None` if it is not planar or has no perfect matching.
    pub(crate) fn new(
        order: usize,
        edges: &[[usize; 2]],
        meter: &Meter,
    ) -> Result<Option<Kasteleyn>, Stop> {
        let _embedding = meter.charge(edges.len() * PLANNING_BYTES_PER_EDGE)?;
        let ends: Vec<_> =
            edges.iter().map(|&[row, column]| [row as u32, (order + column) as u32]).collect();
        let mut has_edge = vec![false; 2 * order];
        ends.iter().flatten().for_each(|&node| has_edge[node as usize] = true);
        if order > MOST_PIVOTS || has_edge.contains(&false) {
            return Ok(None);
        }
        let Some(is_reversed) = reversed_edges(2 * order, &ends)? else { return Ok(None) };
        let edge = |(index, &[row, column]): (usize, &[usize; 2])| Edge {
            index,
            row,
            column,
            magnitude: UBig::ONE,
            is_negative: false,
            is_reversed: is_reversed[index],
        };
        Kasteleyn::oriented(order, edges.iter().enumerate().map(edge).collect(), meter)
    }

    /// About the least time for planning and a count, from the graph's size alone. `None` if by
    /// Euler's formula no planar bipartite graph has so many edges.
    pub(crate) fn least_nanoseconds(order: usize, edges: usize) -> Option<f64> {
        let per_prime = NANOSECONDS_PER_PRIME + NANOSECONDS_PER_PIVOT * order as f64;
        let primes = 1 + order / 2 / BITS_PER_PRIME;
        (edges <= (4 * order).saturating_sub(4).max(1))
            .then_some(PLANNING_NANOSECONDS_PER_EDGE * edges as f64 + per_prime * primes as f64)
    }

    /// Gives each edge the weight that stands at its place in the list. None is 0.
    pub(crate) fn with_weights(
        mut self,
        weights: &[IBig],
        meter: &Meter,
    ) -> Result<Kasteleyn, Stop> {
        for (edge, weight) in self.edges.iter_mut().zip(weights) {
            (edge.magnitude, edge.is_negative) =
                (weight.unsigned_abs(), weight.sign() == Sign::Negative);
        }
        // Weights that were doubles have many factors of 2, which would only cost primes.
        let lines: [fn(&Edge) -> usize; 2] = [|edge| edge.row, |edge| edge.column];
        self.shift = lines.map(|line| self.divide_out_twos(line)).iter().sum();
        self.bits = hadamard_bits(self.pattern.pivots(), &self.edges);
        self.patches = 0;
        if self.edges.iter().any(|edge| edge.is_negative) {
            let prime = self.primes.enough_for(1, meter)?[0];
            self.patches = self.factors(prime, meter)?.patches();
        }
        Ok(self)
    }

    /// Divides each line's weights by their common power of 2, and adds up the exponents.
    fn divide_out_twos(&mut self, line: fn(&Edge) -> usize) -> usize {
        let mut twos = vec![usize::MAX; self.pattern.pivots()];
        for edge in &self.edges {
            twos[line(edge)] = twos[line(edge)].min(edge.magnitude.trailing_zeros().unwrap_or(0));
        }
        for edge in &mut self.edges {
            let twos = twos[line(edge)];
            edge.magnitude >>= twos;
        }
        twos.iter().sum()
    }

    /// Takes none of the usual primes.
    pub(crate) fn with_other_primes(self) -> Kasteleyn {
        Kasteleyn { primes: Primes::other(), ..self }
    }

    pub(super) fn oriented(
        order: usize,
        edges: Vec<Edge>,
        meter: &Meter,
    ) -> Result<Option<Kasteleyn>, Stop> {
        let pattern =
            Elimination::new(order, edges.iter().map(|edge| [edge.row, edge.column]), meter)?;
        let (primes, bits) = (Primes::usual(), hadamard_bits(order, &edges));
        Ok(pattern.map(|pattern| Kasteleyn { edges, pattern, primes, bits, shift: 0, patches: 0 }))
    }

    /// The number of primes that a count takes.
    pub(crate) fn moduli(&self) -> usize {
        self.bits.div_ceil(BITS_PER_PRIME)
    }

    /// The estimated time of [`count`](Self::count).
    pub(crate) fn nanoseconds(&self) -> f64 {
        let (slots, pivots) = (self.pattern.later.len() as f64, self.pattern.pivots() as f64);
        let patches = self.patches as f64;
        let per_prime = NANOSECONDS_PER_PRIME
            + NANOSECONDS_PER_PRODUCT * (self.pattern.products() + 2.0 * patches * slots)
            + NANOSECONDS_PER_SLOT * slots
            + NANOSECONDS_PER_PIVOT * pivots
            + NANOSECONDS_PER_REDUCTION * patches * (2.0 * pivots + patches * patches / 3.0);
        per_prime * self.moduli() as f64 + self.nanoseconds_to_rebuild(1)
    }

    /// The estimated time of [`uses`](Self::uses).
    pub(crate) fn nanoseconds_for_uses(&self) -> f64 {
        FACTORISATIONS_PER_INVERSE * self.nanoseconds()
            + self.nanoseconds_to_rebuild(self.edges.len())
    }

    /// For so many numbers from their residues.
    pub(super) fn nanoseconds_to_rebuild(&self, numbers: usize) -> f64 {
        let moduli = self.moduli() as f64;
        numbers as f64 * moduli * (NANOSECONDS_PER_RESIDUE + NANOSECONDS_PER_WORD * moduli)
    }

    /// The memory of one factorisation.
    pub(crate) fn bytes(&self) -> f64 {
        (self.pattern.later.len() * size_of::<[u64; 2]>() + self.patches.pow(2) * size_of::<u64>())
            as f64
    }

    /// The memory of the factors and the inverse, and of the uses as residues and as numbers.
    pub(crate) fn bytes_for_uses(&self) -> f64 {
        2.0 * self.bytes() + (self.edges.len() * (16 * self.moduli() + self.shift / 8)) as f64
    }

    /// The sum over all perfect matchings of the product of their weights.
    pub(crate) fn count(&self, meter: &Meter) -> Result<IBig, Stop> {
        let (count, modulus) = self.share(self.bits, |_| true, meter)?;
        let (count, modulus) = (IBig::from(count), IBig::from(modulus));
        Ok(if &count * 2u8 > modulus { count - modulus } else { count } << self.shift)
    }

    /// A number and a modulus of at least 2^`bits`. The number is the count of a graph without
    /// weights modulo the primes whose index `is_own`, and 0 modulo the others.
    pub(crate) fn share(
        &self,
        bits: usize,
        is_own: impl Fn(usize) -> bool + Sync,
        meter: &Meter,
    ) -> Result<(UBig, UBig), Stop> {
        let mut primes = self.primes.clone();
        let primes = primes.enough_for(bits, meter)?;
        let residues = self.map(primes.iter().copied().enumerate(), meter, |(index, prime)| {
            if is_own(index) { self.count_modulo(&self.factors(prime, meter)?) } else { Ok(0) }
        })?;
        let count = from_residues(primes, 1, |index, _| residues[index], meter)?.swap_remove(0);
        Ok((count, modular::product(primes)))
    }

    /// For each edge, that sum over the matchings that use it. All weights are positive.
    pub(crate) fn uses(&self, meter: &Meter) -> Result<Vec<UBig>, Stop> {
        let _residues = meter.charge(self.edges.len() * (8 * self.moduli() + self.shift / 8))?;
        let of_prime = |factors: &Factors| {
            let (count, mut inverse) = (self.count_modulo(factors)?, factors.inverse_on_pattern()?);
            let uses = |edge: &Edge| {
                let (row, column) = self.pivots_of(edge);
                let mirrored = *inverse.entry(&self.pattern, column, row);
                let share = multiply(edge.residue(factors.prime), mirrored, factors.prime);
                multiply(share, count, factors.prime)
            };
            Ok(self.edges.iter().map(uses).collect::<Vec<_>>())
        };
        let (primes, residues) =
            self.for_lucky_primes(&mut self.primes.clone(), self.bits, meter, of_prime)?;
        let uses = from_residues(&primes, self.edges.len(), |at, edge| residues[at][edge], meter)?;
        Ok(uses.into_iter().map(|uses| uses << self.shift).collect())
    }

    pub(super) fn pivots_of(&self, edge: &Edge) -> (usize, usize) {
        (self.pattern.pivot_of_row[edge.row], self.pattern.pivot_of_column[edge.column])
    }

    fn factors<'a>(&'a self, prime: u64, meter: &'a Meter) -> Result<Factors<'a>, Stop> {
        let mut matrix = Residues::zero(&self.pattern, meter)?;
        let mut ticker = meter.ticker();
        for edge in &self.edges {
            ticker.tick(30 + edge.magnitude.as_words().len() as u64)?;
            let (row, column) = self.pivots_of(edge);
            *matrix.entry(&self.pattern, row, column) = edge.residue(prime);
        }
        Factors::new(&self.pattern, matrix, prime, meter)
    }

    /// The determinant, with the sign that makes the matching on the diagonal count for its weight.
    pub(super) fn count_modulo(&self, factors: &Factors) -> Result<u64, Stop> {
        let is_on_diagonal = |edge: &&Edge| self.pivots_of(edge).0 == self.pivots_of(edge).1;
        let minus_signs =
            self.edges.iter().filter(is_on_diagonal).filter(|edge| edge.is_reversed).count();
        Ok(negated_if(minus_signs % 2 == 1, factors.determinant()?, factors.prime))
    }

    /// Runs `job` on the factors modulo primes that divide no pivot, until those multiply to at
    /// least 2^`bits`. All weights are positive.
    pub(super) fn for_lucky_primes<T: Send>(
        &self,
        primes: &mut Primes,
        bits: usize,
        meter: &Meter,
        job: impl Fn(&Factors) -> Result<T, Stop> + Sync,
    ) -> Result<(Vec<u64>, Vec<T>), Stop> {
        let run = |prime| {
            let factors = self.factors(prime, meter)?;
            (factors.patches() == 0).then(|| Ok((prime, job(&factors)?))).transpose()
        };
        let (mut tried, mut wanted, mut results) = (0, bits, Vec::new());
        let mut bits_so_far = 0;
        while bits_so_far < bits {
            let batch = &primes.enough_for(wanted, meter)?[tried..];
            tried += batch.len();
            for (&prime, result) in batch.iter().zip(self.map(batch.iter().copied(), meter, run)?) {
                *if result.is_some() { &mut bits_so_far } else { &mut wanted } +=
                    prime.ilog2() as usize;
                results.extend(result);
            }
        }
        Ok(results.into_iter().unzip())
    }

    /// Runs a job for each prime, on threads if that pays.
    fn map<I: Send, T: Send>(
        &self,
        items: impl Iterator<Item = I>,
        meter: &Meter,
        job: impl Fn(I) -> Result<T, Stop> + Send + Sync,
    ) -> Result<Vec<T>, Stop> {
        let polling = |item| meter.poll().and_then(|()| job(item));
        if self.nanoseconds() > NANOSECONDS_WORTH_THREADS {
            meter.map(items.collect(), polling)
        } else {
            items.map(polling).collect()
        }
    }
}

impl Edge {
    /// Its entry of the matrix.
    pub(super) fn residue(&self, prime: u64) -> u64 {
        negated_if(self.is_negative != self.is_reversed, &self.magnitude % prime, prime)
    }
}

fn negated_if(is_negated: bool, residue: u64, prime: u64) -> u64 {
    if is_negated && residue != 0 { prime - residue } else { residue }
}

/// The determinant is at most the product of the rows' lengths. One more bit is for its sign, and
/// half of one for the rounding of the logarithms.
fn hadamard_bits(order: usize, edges: &[Edge]) -> usize {
    let mut squares = vec![UBig::ZERO; order];
    edges.iter().for_each(|edge| squares[edge.row] += edge.magnitude.sqr());
    let (mut dropped, mut leading) = (0, 0.0);
    for square in squares {
        let excess = square.bit_len().saturating_sub(f64::MANTISSA_DIGITS as usize);
        dropped += excess;
        leading += libm::log2((square >> excess).to_f64().value());
    }
    (dropped + leading.ceil() as usize + 1).div_ceil(2) + 1
}
