//! Local search among cycle covers, which extends Karp's patching to sparse graphs.
//!
//! Idea: start from any cycle cover. A move gives somebody another receiver, and repairs the cover
//! along a shortest alternating path. If that path has one arc, two givers exchange receivers, which
//! joins their cycles. A move that leaves more *faults*, which are the cycles beyond the first or the
//! mutual pairs, is mostly taken back.
//!
//! It proves nothing, and only finds draws. Cost: a move reads the grid's words once at most, and a
//! dense block needs about one move for each fault.

use crate::base::bitset::BitSet;
use crate::base::budget::{Meter, Ticker};
use crate::base::random::Rng;
use crate::graph::bipartite::Matching;
use crate::puzzles::gifts::model::{Block, Draw};
use crate::{GiftRule, Stop};

const WORK_PER_PERSON: u64 = 4;
const WORK_PER_VISIT: u64 = 15;
/// So many percent of the moves start in a faulty cycle. The others stir the rest of the cover.
const AIMED_PERCENT: usize = 50;
/// A move that adds one fault is kept once in so many times for each person.
const UPHILL_RARITY: usize = 1;

pub(super) struct Patching<'a> {
    block: &'a Block,
    receiver_of: Draw,
    giver_of: Vec<usize>,
    faults: usize,
    /// The people of the mutual pairs, or of the shortest cycle.
    faulty: Vec<usize>,
    /// For each receiver that the search for a path has reached, the giver who would take them over.
    taker_of: Vec<usize>,
    rng: Rng,
    ticker: Ticker,
}

impl<'a> Patching<'a> {
    pub(super) fn new(block: &'a Block, meter: &Meter) -> Result<Patching<'a>, Stop> {
        let cover = Matching::up_to(block.people(), &block.gifts, meter)?;
        if cover.size < block.people() {
            return Err(Stop::bug("a block has no cycle cover"));
        }
        let (faults, faulty) = faults(block.rule, &cover.column_of);
        Ok(Patching {
            block,
            receiver_of: cover.column_of,
            giver_of: cover.row_of,
            faults,
            faulty,
            taker_of: vec![0; block.people()],
            rng: Rng::new(0x9a7c),
            ticker: meter.ticker(),
        })
    }

    /// Moves until it has a draw, or until all its work so far reaches `until`.
    pub(super) fn run(&mut self, until: u64) -> Result<Option<Draw>, Stop> {
        let people = self.block.people();
        while self.faults > 0 && self.ticker.work() < until {
            self.ticker.tick(WORK_PER_PERSON * people as u64)?;
            let giver = match self.rng.percent(AIMED_PERCENT) {
                true => self.faulty[self.rng.below(self.faulty.len())],
                false => self.rng.below(people),
            };
            let before = self.reassign(giver)?;
            let (faults, faulty) = faults(self.block.rule, &self.receiver_of);
            if (self.faults..faults).all(|_| self.rng.below(UPHILL_RARITY * people) == 0) {
                (self.faults, self.faulty) = (faults, faulty);
            } else {
                before.into_iter().for_each(|(giver, receiver)| self.link(giver, receiver));
            }
        }
        Ok((self.faults == 0).then(|| self.receiver_of.clone()))
    }

    fn link(&mut self, giver: usize, receiver: usize) {
        (self.receiver_of[giver], self.giver_of[receiver]) = (receiver, giver);
    }

    /// Gives `first` a random other receiver, if there is one, and lists the gifts that this ends.
    fn reassign(&mut self, first: usize) -> Result<Vec<(usize, usize)>, Stop> {
        let (gifts, freed) = (&self.block.gifts, self.receiver_of[first]);
        let mut unseen = BitSet::full(gifts.rows());
        unseen.remove(freed);
        let choice = self.rng.below(unseen.count_among(gifts.row(first)).max(1));
        let Some(wanted) = unseen.nth_among(gifts.row(first), choice) else {
            return Ok(Vec::new());
        };
        unseen.remove(wanted);
        self.taker_of[wanted] = first;
        // A breadth-first search for a giver who has lost their receiver and can take the freed one.
        let (mut reached, mut read) = (vec![wanted], 0);
        while let Some(&taken) = reached.get(read) {
            let (loser, known) = (self.giver_of[taken], reached.len());
            if gifts.get(loser, freed) {
                return Ok(self.shift(loser, first));
            }
            unseen.take_among(gifts.row(loser), |receiver| {
                self.taker_of[receiver] = loser;
                reached.push(receiver);
            });
            self.rng.shuffle(&mut reached[known..]);
            self.ticker.tick(WORK_PER_VISIT * (1 + reached.len() - known) as u64)?;
            read += 1;
        }
        Ok(Vec::new())
    }

    /// Passes the receivers along the path from `last` back to `first`.
    fn shift(&mut self, last: usize, first: usize) -> Vec<(usize, usize)> {
        let (mut giver, mut receiver, mut ended) = (last, self.receiver_of[first], Vec::new());
        loop {
            let former = self.receiver_of[giver];
            ended.push((giver, former));
            self.link(giver, receiver);
            if giver == first {
                return ended;
            }
            (giver, receiver) = (self.taker_of[former], former);
        }
    }
}

/// The number of faults of a cycle cover, and the people at whom to aim.
fn faults(rule: GiftRule, receiver_of: &[usize]) -> (usize, Vec<usize>) {
    let people = 0..receiver_of.len();
    if rule == GiftRule::NoMutual {
        let paired = Vec::from_iter(people.filter(|&one| receiver_of[receiver_of[one]] == one));
        return (paired.len() / 2, paired);
    }
    let (mut is_seen, mut order) = (vec![false; people.len()], Vec::with_capacity(people.len()));
    let (mut cycles, mut shortest) = (0, people.clone());
    for mut one in people {
        let start = order.len();
        while !std::mem::replace(&mut is_seen[one], true) {
            order.push(one);
            one = receiver_of[one];
        }
        if order.len() > start {
            cycles += 1;
            shortest = std::cmp::min_by_key(shortest, start..order.len(), |cycle| cycle.len());
        }
    }
    (cycles - 1, order[shortest].to_vec())
}
