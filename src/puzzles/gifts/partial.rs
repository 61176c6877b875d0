//! A draw in which some gifts are made and others are ruled out, and what follows from that.
//!
//! The gifts so far form paths, and under no-mutual also cycles. Making a gift rules out the one
//! that would close too short a cycle, so every way of giving on keeps the rule.

use super::connectivity::take_reached;
use super::model::{Block, bytes_of_grid, induced};
use crate::base::bitset::BitSet;
use crate::base::budget::{Buffer, Charge, Meter, Ticker};
use crate::base::grid::BitGrid;
use crate::graph::bipartite::{Matching, dulmage_mendelsohn};
use crate::{GiftRule, Stop};

/// One round of [`Partial::propagate`], for each path and for each arc between paths.
const WORK_PER_PATH: u64 = 250;
const WORK_PER_ARC: u64 = 6;

#[derive(Clone, Copy)]
enum Change {
    Gift { giver: u32 },
    Ban { giver: u32, receiver: u32 },
}

pub(super) struct Partial {
    rule: GiftRule,
    /// Holds only between those who have yet to give and those who have yet to receive.
    allowed: BitGrid,
    /// Those who have yet to give, who are the paths' last people, and their number.
    givers: BitSet,
    paths: usize,
    /// Those who have yet to receive.
    receivers: BitSet,
    receiver_of: Vec<usize>,
    /// A path's first person by its last, and its last by its first.
    first_of: Vec<usize>,
    last_of: Vec<usize>,
    trail: Buffer<Change>,
    meter: Meter,
    _charge: Charge,
}

impl Partial {
    pub(super) fn new(block: &Block, meter: &Meter) -> Result<Partial, Stop> {
        let people = block.people();
        Ok(Partial {
            // Propagation takes two more grids.
            _charge: meter.charge(3 * bytes_of_grid(people))?,
            rule: block.rule,
            allowed: block.gifts.clone(),
            givers: BitSet::full(people),
            paths: people,
            receivers: BitSet::full(people),
            receiver_of: (0..people).collect(),
            first_of: (0..people).collect(),
            last_of: (0..people).collect(),
            trail: meter.buffer(),
            meter: meter.clone(),
        })
    }

    pub(super) fn allowed(&self) -> &BitGrid {
        &self.allowed
    }

    /// The number of gifts that are still to be made.
    pub(super) fn missing(&self) -> usize {
        self.paths
    }

    /// Each path's last and first person.
    pub(super) fn paths(&self) -> Vec<(usize, usize)> {
        self.givers.iter().map(|last| (last, self.first_of[last])).collect()
    }

    /// The gifts so far.
    pub(super) fn gifts(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let gifts = self.receiver_of.iter().copied().enumerate();
        gifts.filter(|&(giver, _)| !self.givers.contains(giver))
    }

    /// The draw, once no gift is missing.
    pub(super) fn draw(&self) -> &[usize] {
        &self.receiver_of
    }

    /// Whether somebody who has yet to give may make this gift.
    pub(super) fn may_give(&self, giver: usize, receiver: usize) -> bool {
        self.receivers.contains(receiver) && self.allowed.get(giver, receiver)
    }

    /// Of those who have yet to give, one with the fewest choices, and the number of those.
    pub(super) fn most_constrained(&self) -> Option<(usize, usize)> {
        let mut best = None;
        for giver in self.givers.iter() {
            let choices = self.receivers.count_among(self.allowed.row(giver));
            if best.is_none_or(|(_, fewest)| choices < fewest) {
                best = Some((giver, choices));
            }
        }
        best
    }

    /// The work of [`most_constrained`](Partial::most_constrained) and of one gift.
    pub(super) fn work_per_gift(&self) -> u64 {
        30 + (self.paths * (3 + 2 * self.allowed.words_per_row())) as u64
    }

    pub(super) fn choice(&self, giver: usize, index: usize) -> Option<usize> {
        self.receivers.nth_among(self.allowed.row(giver), index)
    }

    pub(super) fn give(&mut self, giver: usize, receiver: usize) -> Result<(), Stop> {
        self.trail.push(Change::Gift { giver: giver as u32 })?;
        self.givers.remove(giver);
        self.receivers.remove(receiver);
        self.receiver_of[giver] = receiver;
        self.paths -= 1;
        let (first, last) = (self.first_of[giver], self.last_of[receiver]);
        (self.first_of[last], self.last_of[first]) = (first, last);
        match self.rule {
            GiftRule::NoMutual => self.ban(receiver, giver),
            GiftRule::OneChain if self.paths > 1 => self.ban(last, first),
            GiftRule::OneChain => Ok(()),
        }
    }

    pub(super) fn ban(&mut self, giver: usize, receiver: usize) -> Result<(), Stop> {
        if self.allowed.get(giver, receiver) {
            self.trail.push(Change::Ban { giver: giver as u32, receiver: receiver as u32 })?;
            self.allowed.set(giver, receiver, false);
        }
        Ok(())
    }

    /// A point to which [`undo`](Partial::undo) can return. That of a new draw is 0.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo(&mut self, mark: usize) {
        for &change in self.trail[mark..].iter().rev() {
            match change {
                Change::Ban { giver, receiver } => {
                    self.allowed.set(giver as usize, receiver as usize, true);
                }
                Change::Gift { giver } => {
                    let (giver, receiver) = (giver as usize, self.receiver_of[giver as usize]);
                    let (first, last) = (self.first_of[giver], self.last_of[receiver]);
                    (self.first_of[last], self.last_of[first]) = (receiver, giver);
                    self.givers.insert(giver);
                    self.receivers.insert(receiver);
                    self.paths += 1;
                }
            }
        }
        self.trail.truncate(mark);
    }

    /// Rules out the gifts that lie in no cycle cover and makes those that lie in all, until
    /// nothing more follows. False if that shows that the draw cannot be completed.
    pub(super) fn propagate(&mut self, ticker: &mut Ticker) -> Result<bool, Stop> {
        while self.paths > 0 {
            let Some(forced) = self.ban_unmatchable(ticker)? else { return Ok(false) };
            if forced.is_empty() {
                return Ok(self.rule != GiftRule::OneChain || self.is_connected()?);
            }
            for (giver, receiver) in forced {
                if !self.may_give(giver, receiver) {
                    return Ok(false);
                }
                self.give(giver, receiver)?;
            }
        }
        Ok(true)
    }

    /// Rules out the gifts that lie in no perfect matching of givers with receivers, and lists those
    /// that lie in all (Régin). `None` if there is no such matching.
    pub(super) fn ban_unmatchable(
        &mut self,
        ticker: &mut Ticker,
    ) -> Result<Option<Vec<(usize, usize)>>, Stop> {
        let paths = self.paths();
        let arcs = induced(&self.allowed, &paths, &self.meter)?;
        ticker
            .tick(WORK_PER_PATH * paths.len() as u64 + WORK_PER_ARC * arcs.count_ones() as u64)?;
        let matching = Matching::up_to(paths.len(), &arcs, &self.meter)?;
        if matching.size < paths.len() {
            return Ok(None);
        }
        let (mut forced, mut outside) = (Vec::new(), BitSet::full(paths.len()));
        for part in dulmage_mendelsohn(&arcs, &arcs.transposed(), &matching, &self.meter)? {
            part.columns.iter().for_each(|&column| outside.remove(column));
            for &row in &part.rows {
                ticker.tick(arcs.words_per_row() as u64)?;
                let mut unmatchable = outside.among(arcs.row(row));
                unmatchable.try_for_each(|column| self.ban(paths[row].0, paths[column].1))?;
            }
            part.columns.iter().for_each(|&column| outside.insert(column));
            if let (&[row], &[column]) = (&part.rows[..], &part.columns[..]) {
                forced.push((paths[row].0, paths[column].1));
            }
        }
        Ok(Some(forced))
    }

    /// Every arc lies on a cycle by now, so one path reaches all the others if any does.
    fn is_connected(&self) -> Result<bool, Stop> {
        let arcs = induced(&self.allowed, &self.paths(), &self.meter)?;
        Ok(take_reached(&arcs, 0, &mut BitSet::full(self.paths)).len() == self.paths)
    }
}
