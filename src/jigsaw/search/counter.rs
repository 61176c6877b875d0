//! Counts the arrangements of a tree, depth first, and remembers the count below each state.
//!
//! A sample goes down from the root and takes each option in proportion to the count below it, so
//! it is exactly uniform. The first count costs a visit to each state. After it, every large
//! subtree is in the memo, and a sample costs little more than its path.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::memo::Memo;
use super::{Key, Pattern, Patterns, Tree, WORK_PER_NODE, members};
use crate::Stop;
use crate::budget::{Buffer, Charge, Meter, Ticker};
use crate::jigsaw::counting::Census;
use crate::jigsaw::kind::Kind;
use crate::random::Rng;

/// A smaller subtree is counted again as quickly as it is stored.
const NODES_WORTH_REMEMBERING: u64 = 6;
/// A value in the memo from here on is no count, but tells where in `large_counts` that is.
const LARGE: u64 = 1 << 63;
const SHARDS: usize = 256;

struct Frame {
    untried: Patterns,
    chosen: Pattern,
    /// The number of the node.
    entered: u64,
    sum: UBig,
}

pub(super) struct Counter<T> {
    tree: T,
    frames: Buffer<Frame>,
    nodes: u64,
    memo: Box<Memo<u64, SHARDS>>,
    large_counts: Buffer<UBig>,
    large_bytes: usize,
    large_charge: Charge,
    ticker: Ticker,
    meter: Meter,
}

impl<T: Tree> Counter<T> {
    pub(super) fn new(tree: T, meter: &Meter) -> Result<Counter<T>, Stop> {
        Ok(Counter {
            tree,
            frames: meter.buffer(),
            nodes: 0,
            memo: Box::new(Memo::new(meter)?),
            large_counts: meter.buffer(),
            large_bytes: 0,
            large_charge: meter.charge(0)?,
            ticker: meter.ticker(),
            meter: meter.clone(),
        })
    }

    /// The arrangements below the state at which the tree stands, `start` steps down. After a pause,
    /// which gives `None`, the same call goes on.
    fn count_below(&mut self, start: usize, work: u64) -> Result<Option<UBig>, Stop> {
        let pause = self.ticker.work().saturating_add(work);
        if self.frames.is_empty() {
            self.enter(start)?;
        }
        while self.ticker.work() < pause {
            let depth = start + self.frames.len() - 1;
            let frame = &mut self.frames[depth - start];
            if let Some(pattern) = members(frame.untried).next() {
                frame.untried &= !(1 << pattern);
                frame.chosen = pattern;
                self.tree.place(depth, pattern);
                self.enter(depth + 1)?;
                continue;
            }
            let (entered, mut count) = (frame.entered, std::mem::take(&mut frame.sum));
            self.frames.truncate(depth - start);
            if self.nodes - entered >= NODES_WORTH_REMEMBERING
                && let Some(key) = self.tree.key(depth)
            {
                self.remember(key, &count)?;
            }
            if !count.is_zero() {
                self.tree.weigh(depth, &mut count);
            }
            let Some(parent) = self.frames.last_mut() else { return Ok(Some(count)) };
            self.tree.lift(depth - 1, parent.chosen);
            if !count.is_zero() {
                parent.sum += count;
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn enter(&mut self, depth: usize) -> Result<(), Stop> {
        self.nodes += 1;
        self.ticker.tick(WORK_PER_NODE)?;
        let mut frame = Frame { untried: 0, chosen: 0, entered: self.nodes, sum: UBig::ZERO };
        if depth == self.tree.steps() {
            frame.sum = UBig::ONE;
        } else {
            frame.untried = self.tree.options(depth, &mut self.ticker)?;
        }
        if frame.untried != 0
            && let Some(known) = self.tree.key(depth).and_then(|key| self.memo.get(key))
        {
            frame.untried = 0;
            frame.sum = match known.checked_sub(LARGE) {
                Some(index) => self.large_counts[index as usize].clone(),
                None => known.into(),
            };
        }
        self.frames.push(frame)
    }

    fn remember(&mut self, key: Key, count: &UBig) -> Result<(), Stop> {
        if let Ok(small @ ..LARGE) = u64::try_from(count) {
            return self.memo.insert(key, small);
        }
        self.large_bytes += count.bit_len() / 8 + size_of::<UBig>();
        self.large_charge.resize(self.large_bytes)?;
        self.large_counts.push(count.clone())?;
        self.memo.insert(key, LARGE + self.large_counts.len() as u64 - 1)
    }

    /// One of the options, in proportion to the arrangements below it.
    fn choose(&mut self, step: usize, rng: &mut Rng) -> Result<Pattern, Stop> {
        let options = self.tree.options(step, &mut self.ticker)?;
        if options.is_power_of_two() {
            return Ok(options.trailing_zeros() as Pattern);
        }
        let (mut total, mut running_totals) = (UBig::ZERO, Vec::new());
        for pattern in members(options) {
            self.tree.place(step, pattern);
            total += self.count_below(step + 1, u64::MAX)?.unwrap_or_default();
            self.tree.lift(step, pattern);
            running_totals.push((pattern, total.clone()));
        }
        let rank = rng.below_big(&total);
        Ok(running_totals[running_totals.partition_point(|(_, sum)| *sum <= rank)].0)
    }
}

impl<T: Tree> Census for Counter<T> {
    fn count(&mut self, work: u64) -> Result<Option<UBig>, Stop> {
        self.meter.progress("counting assemblies", None);
        let count = self.count_below(0, work)?;
        let (nodes, states) = (self.nodes, self.memo.len());
        let report = || format!("{nodes} pieces were laid and {states} states remembered");
        Ok(count.inspect(|_| self.meter.explain(report)))
    }

    fn draw(&mut self, rng: &mut Rng, out: &mut [Kind]) -> Result<(), Stop> {
        let mut path = self.meter.buffer();
        for step in 0..self.tree.steps() {
            self.ticker.tick(WORK_PER_NODE)?;
            path.push(self.choose(step, rng)?)?;
            self.tree.place(step, path[step]);
        }
        self.tree.lay(path.iter().copied(), rng.below_big(&self.tree.variants()), out);
        path.iter().enumerate().rev().for_each(|(step, &pattern)| self.tree.lift(step, pattern));
        Ok(())
    }
}
