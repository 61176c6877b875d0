//! Boards of one row or one column, in closed form.
//!
//! A middle piece either *carries* its joint through or *switches* it. The switching pieces must
//! alternate, so they cut the line into a fixed sequence of runs, and an assembly is just a way to
//! share the carrying pieces out among the runs of their joint: a binomial coefficient for each
//! joint. Pieces that may be turned carry either joint, so all runs share one pool of them, and
//! either end piece can come first.
//!
//! The cheap proofs refute every line without an assembly. Each assembly takes linear time.

use dashu_int::UBig;

use super::reduce::arrangement::{ArrangementSampler, Counted};
use super::reduce::heap::Heap;
use super::reduce::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP};
use super::reduce::view::View;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::random::Rng;

/// Stars and bars: each order of the tokens is one way to share the carriers among the runs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Token {
    Carry,
    EndOfRun,
}

/// One assembly of a line, seen as a column, that can step through all the others.
pub(super) struct LineAssembly {
    heap: Heap,
    view: View,
    /// The joints that can lie below the top piece, and which of them does.
    starts: Vec<u8>,
    start: usize,
    /// For each pool, its carrying pieces and the ends of all its runs but the last.
    pools: [Vec<Token>; 2],
    meter: Meter,
}

impl LineAssembly {
    pub(super) fn applies(heap: &Heap) -> bool {
        heap.rows == 1 || heap.cols == 1
    }

    /// The heap has passed the cheap proofs, and the view is tall.
    pub(super) fn new(heap: &Heap, view: View, meter: &Meter) -> LineAssembly {
        let heap = view.heap(heap);
        let top_piece = |joint: u8| Kind::new(heap.flats_at(0, 0), joint << BOTTOM);
        let can_start =
            |&joint: &u8| top_piece(joint).bit(BOTTOM) == joint && heap.count(top_piece(joint)) > 0;
        let starts: Vec<u8> = (0..2).filter(can_start).collect();

        let middle = |above: u8, below: u8| {
            heap.count(Kind::new(1 << LEFT | 1 << RIGHT, above << TOP | below << BOTTOM)) as usize
        };
        let pool = |carriers: usize, runs: usize| {
            [vec![Token::Carry; carriers], vec![Token::EndOfRun; runs.saturating_sub(1)]].concat()
        };
        let pools = if heap.turn {
            [pool(middle(0, 0), 1 + middle(0, 1) + middle(1, 0)), Vec::new()]
        } else {
            let runs = |joint| middle(1 - joint, joint) + usize::from(starts.contains(&joint));
            [0, 1].map(|joint| pool(middle(joint, joint), runs(joint)))
        };
        LineAssembly { heap, view, starts, start: 0, pools, meter: meter.clone() }
    }

    pub(super) fn lay(&self, out: &mut [Kind]) {
        let mut pools = self.pools.each_ref().map(|pool| pool.iter());
        let mut joint = self.starts[self.start];
        for row in 0..self.heap.rows {
            let above = joint;
            let pool = &mut pools[if self.heap.turn { 0 } else { usize::from(joint) }];
            if row > 0 && pool.next() != Some(&Token::Carry) {
                joint ^= 1;
            }
            let kind = Kind::new(self.heap.flats_at(row, 0), above << TOP | joint << BOTTOM);
            self.view.write(out, row, 0, kind);
        }
    }

    /// Goes on to the next assembly, if there is one.
    pub(super) fn step(&mut self) -> bool {
        self.pools.iter_mut().any(|pool| next_permutation(pool)) || {
            self.start += 1;
            self.start < self.starts.len()
        }
    }
}

pub(super) fn count(
    heap: &Heap,
    view: View,
    _for_sampling: bool,
    meter: &Meter,
) -> Result<Counted, Stop> {
    let line = LineAssembly::new(heap, view, meter);
    let mut count = UBig::from(line.starts.len());
    for pool in &line.pools {
        let carriers = pool.iter().filter(|&&token| token == Token::Carry).count();
        count *= binomial(pool.len(), carriers, meter)?;
    }
    Ok(Counted { count, sampler: Box::new(line) })
}

impl ArrangementSampler for LineAssembly {
    fn draw(&mut self, rng: &mut Rng, out: &mut [Kind]) -> Result<(), Stop> {
        self.meter.poll()?;
        self.start = rng.below(self.starts.len());
        self.pools.iter_mut().for_each(|pool| rng.shuffle(pool));
        self.lay(out);
        Ok(())
    }
}

/// Goes to the next order, or from the last back to the first, which gives false.
fn next_permutation(tokens: &mut [Token]) -> bool {
    let Some(rise) = tokens.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        tokens.reverse();
        return false;
    };
    tokens.swap(rise, rise + 1);
    tokens[rise + 1..].sort_unstable();
    true
}

/// The product of its prime powers, by Legendre's formula, multiplied in pairs of like size.
fn binomial(all: usize, chosen: usize, meter: &Meter) -> Result<UBig, Stop> {
    let (mut is_composite, mut factors) = (vec![false; all + 1], Vec::new());
    for prime in 2..=all {
        if is_composite[prime] {
            continue;
        }
        (prime..=all).step_by(prime).for_each(|multiple| is_composite[multiple] = true);
        let in_factorial = |n: usize| -> usize {
            std::iter::successors(Some(n / prime), |&rest| (rest > 0).then_some(rest / prime)).sum()
        };
        let exponent = in_factorial(all) - in_factorial(chosen) - in_factorial(all - chosen);
        factors.push(UBig::from(prime).pow(exponent));
    }
    while factors.len() > 1 {
        meter.poll()?;
        factors = factors.chunks(2).map(|pair| pair.iter().product()).collect();
    }
    Ok(factors.pop().unwrap_or(UBig::ONE))
}
