//! Every way to replace a few pieces, for proofs that fewer will not do.
//!
//! A *trade* takes some pieces out of the heap and puts as many others in. Only those that fill
//! each region and balance the sides are built, and only those that no cheap proof refutes are
//! searched. If the complete search refutes all trades of one size, no repair has that size.
//! Two pieces of a judge's board allow some thousands of balanced trades.

use super::inventory::{Inventory, REGIONS};
use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::engine::Planner;
use crate::puzzles::jigsaw::proof::refute;
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::Kind;
use crate::puzzles::jigsaw::solve::decide::{Decision, decide_within};
use crate::puzzles::jigsaw::solve::local::NANOSECONDS_PER_WORK;

/// Larger trades are too many to list.
pub(super) const LARGEST_TRADE: u32 = 4;

/// One pass of the cheap proofs, and how many items are skipped in one unit of work.
const WORK_PER_REFUTATION: u64 = 40;
const ITEMS_PER_WORK: u64 = 8;

/// The work that each trade gets at first, and the factor from round to round.
const FIRST_GRANT: u64 = 8192;
const FIRST_GRANT_PER_CELL: u64 = 16;
const GRANT_GROWTH: u64 = 4;
/// A search that ends in NO is reckoned to have used this fraction of its grant.
const REFUTED_DIVISOR: u64 = 16;

/// The kinds that go and those that come.
#[derive(Clone, Default)]
struct Trade {
    taken: Vec<Kind>,
    given: Vec<Kind>,
}

/// The trades of one size that no cheap proof refutes. Those that take out scarce pieces and put in
/// common ones come first, as pieces from another puzzle tend to stand out.
pub(super) struct Trades {
    /// The heap without the pieces that have no place on the board, which every trade replaces.
    base: Heap,
    trades: Vec<Trade>,
    is_complete: bool,
}

impl Trades {
    /// Lists at most `most` trades, in at most `work`. `size` is at least the inventory's lower
    /// bound.
    pub(super) fn list(
        heap: &Heap,
        inventory: &Inventory,
        size: u32,
        most: usize,
        work: u64,
        meter: &Meter,
    ) -> Result<Trades, Stop> {
        let mut base = heap.clone();
        let mut strays = 0;
        for (kind, count) in heap.classes() {
            if !inventory.items.iter().any(|item| item.kind == kind) {
                (0..count).for_each(|_| base.remove(kind));
                strays += count;
            }
        }
        let fingerprints: Vec<u64> =
            inventory.items.iter().map(|item| item.fingerprint()).collect();
        let of_items = inventory.items.iter().zip(&fingerprints);
        let imbalance = of_items.map(|(item, print)| print.wrapping_mul(item.count.into()));
        let mut lister = Lister {
            inventory,
            imbalance: imbalance.fold(0, u64::wrapping_add),
            fingerprints,
            heap: base.clone(),
            vacancies: inventory.vacancies,
            size: size as usize,
            trade: Trade::default(),
            found: Vec::new(),
            most,
            work,
            ticker: meter.ticker(),
        };
        let is_complete = lister.take(0, size - strays)?;
        Ok(Trades { base, trades: lister.found, is_complete })
    }

    /// Whether it is proved that no repair has this size.
    pub(super) fn are_refuted(&self) -> bool {
        self.is_complete && self.trades.is_empty()
    }

    /// Searches the trades in rounds of growing work, and drops those that are refuted.
    pub(super) fn search(
        &mut self,
        mut work: u64,
        planner: &Planner,
    ) -> Result<Option<Vec<Kind>>, Stop> {
        let mut grant = FIRST_GRANT + FIRST_GRANT_PER_CELL * self.base.cells() as u64;
        while !self.trades.is_empty() && work >= grant {
            for trade in std::mem::take(&mut self.trades) {
                if work < grant {
                    self.trades.push(trade);
                    continue;
                }
                planner.poll()?;
                let mut heap = self.base.clone();
                trade.taken.iter().for_each(|&kind| heap.remove(kind));
                trade.given.iter().for_each(|&kind| heap.add(kind));
                match decide_within(&heap, grant, planner)? {
                    Decision::Yes(kinds) => return Ok(Some(kinds)),
                    Decision::No(_) => work -= grant / REFUTED_DIVISOR,
                    Decision::Open => {
                        work -= grant;
                        self.trades.push(trade);
                    }
                }
            }
            grant = grant.saturating_mul(GRANT_GROWTH);
        }
        Ok(None)
    }
}

/// A depth-first listing. Its steps return false once a limit has cut it short.
struct Lister<'a> {
    inventory: &'a Inventory,
    fingerprints: Vec<u64>,
    /// These three follow `trade` as it is built.
    heap: Heap,
    vacancies: [i64; REGIONS],
    imbalance: u64,
    size: usize,
    trade: Trade,
    found: Vec<Trade>,
    most: usize,
    work: u64,
    ticker: Ticker,
}

impl Lister<'_> {
    fn spend(&mut self, work: u64) -> Result<bool, Stop> {
        self.ticker.tick(work * NANOSECONDS_PER_WORK)?;
        Ok(self.ticker.work() / NANOSECONDS_PER_WORK <= self.work)
    }

    /// Takes out `more` pieces, of the items from `first` on.
    fn take(&mut self, first: usize, more: u32) -> Result<bool, Stop> {
        let excess: i64 = self.vacancies.iter().map(|&vacancies| (-vacancies).max(0)).sum();
        if excess > i64::from(more) {
            return self.spend(1);
        }
        if more == 0 {
            return self.give(self.inventory.items.len());
        }
        for (index, item) in self.inventory.items.iter().enumerate().skip(first) {
            if self.heap.count(item.kind) == 0 {
                continue;
            }
            self.heap.remove(item.kind);
            self.trade.taken.push(item.kind);
            self.vacancies[item.region] += 1;
            self.imbalance = self.imbalance.wrapping_sub(self.fingerprints[index]);
            if !self.take(index, more - 1)? {
                return Ok(false);
            }
            self.imbalance = self.imbalance.wrapping_add(self.fingerprints[index]);
            self.vacancies[item.region] -= 1;
            self.trade.taken.pop();
            self.heap.add(item.kind);
        }
        Ok(true)
    }

    /// Fills the vacancies, with the items before `end`.
    fn give(&mut self, end: usize) -> Result<bool, Stop> {
        if self.trade.given.len() == self.size {
            if refute(&self.heap).is_none() {
                self.found.push(self.trade.clone());
            }
            return Ok(self.spend(WORK_PER_REFUTATION)? && self.found.len() < self.most);
        }
        let is_last = self.trade.given.len() + 1 == self.size;
        for (index, item) in self.inventory.items[..end].iter().enumerate().rev() {
            let imbalance = self.imbalance.wrapping_add(self.fingerprints[index]);
            // To put back a kind that was taken out would be a smaller trade.
            if is_last && imbalance != 0
                || self.vacancies[item.region] == 0
                || self.trade.taken.contains(&item.kind)
            {
                continue;
            }
            self.heap.add(item.kind);
            self.trade.given.push(item.kind);
            self.vacancies[item.region] -= 1;
            let before = std::mem::replace(&mut self.imbalance, imbalance);
            if !self.give(index + 1)? {
                return Ok(false);
            }
            self.imbalance = before;
            self.vacancies[item.region] += 1;
            self.trade.given.pop();
            self.heap.remove(item.kind);
        }
        self.spend(1 + end as u64 / ITEMS_PER_WORK)
    }
}
