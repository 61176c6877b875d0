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

use super::counting::Census;
use super::heap::Heap;
use super::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP};
use super::view::View;
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::random::Rng;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Card {
    Carry,
    EndOfRun,
}

/// One assembly of a line, seen as a column, that can step through all the others.
pub(super) struct Line {
    heap: Heap,
    view: View,
    /// The joints that can lie below the top piece, and which of them does.
    starts: Vec<u8>,
    start: usize,
    /// For each pool, its carrying pieces and the ends of all its runs but the last.
    pools: [Vec<Card>; 2],
    meter: Meter,
}

impl Line {
    pub(super) fn applies(heap: &Heap) -> bool {
        heap.rows == 1 || heap.cols == 1
    }

    /// The heap has passed the cheap proofs, and the view is tall.
    pub(super) fn new(heap: &Heap, view: View, meter: &Meter) -> Line {
        let heap = view.heap(heap);
        let top_piece = |joint: u8| Kind::new(heap.flats_at(0, 0), joint << BOTTOM);
        let can_start =
            |&joint: &u8| top_piece(joint).bit(BOTTOM) == joint && heap.count(top_piece(joint)) > 0;
        let starts: Vec<u8> = (0..2).filter(can_start).collect();

        let middle = |above: u8, below: u8| {
            heap.count(Kind::new(1 << LEFT | 1 << RIGHT, above << TOP | below << BOTTOM)) as usize
        };
        let pool = |carriers: usize, runs: usize| {
            [vec![Card::Carry; carriers], vec![Card::EndOfRun; runs.saturating_sub(1)]].concat()
        };
        let pools = if heap.turn {
            [pool(middle(0, 0), 1 + middle(0, 1) + middle(1, 0)), Vec::new()]
        } else {
            let runs = |joint| middle(1 - joint, joint) + usize::from(starts.contains(&joint));
            [0, 1].map(|joint| pool(middle(joint, joint), runs(joint)))
        };
        Line { heap, view, starts, start: 0, pools, meter: meter.clone() }
    }

    pub(super) fn lay(&self, out: &mut [Kind]) {
        let mut pools = self.pools.each_ref().map(|pool| pool.iter());
        let mut joint = self.starts[self.start];
        for row in 0..self.heap.rows {
            let above = joint;
            let pool = &mut pools[if self.heap.turn { 0 } else { usize::from(joint) }];
            if row > 0 && pool.next() != Some(&Card::Carry) {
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

impl Census for Line {
    fn count(&mut self, _work: u64) -> Result<Option<UBig>, Stop> {
        let mut count = UBig::from(self.starts.len());
        for pool in &self.pools {
            let carriers = pool.iter().filter(|&&card| card == Card::Carry).count();
            count *= binomial(pool.len(), carriers, &self.meter)?;
        }
        Ok(Some(count))
    }

    fn draw(&mut self, rng: &mut Rng, out: &mut [Kind]) -> Result<(), Stop> {
        self.meter.poll()?;
        self.start = rng.below(self.starts.len());
        self.pools.iter_mut().for_each(|pool| rng.shuffle(pool));
        self.lay(out);
        Ok(())
    }
}

/// Goes to the next order, or from the last back to the first, which gives false.
fn next_permutation(cards: &mut [Card]) -> bool {
    let Some(rise) = cards.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        cards.reverse();
        return false;
    };
    cards.swap(rise, rise + 1);
    cards[rise + 1..].sort_unstable();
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
