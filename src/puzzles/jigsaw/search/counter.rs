//! Counts the arrangements of a tree, depth first, and remembers the count below each state.
//!
//! A sample goes down from the root and takes each option in proportion to the count below it, so
//! it is exactly uniform. The first count costs a visit to each state. After it, every large
//! subtree is in the memo, and a sample costs little more than its path.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::memo::Memo;
use super::tree::{JointPattern, JointPatterns, SearchTree, StateKey, members};
use crate::Stop;
use crate::base::budget::{Buffer, Charge, Meter, Ticker};
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::arrangement::ArrangementSampler;
use crate::puzzles::jigsaw::reduce::kind::Kind;

/// A subtree that takes fewer nodes to count again is not worth its place in the memo.
const NODES_WORTH_REMEMBERING: u64 = 8;
/// A value in the memo from here on is `LARGE` plus an index into `large_counts`.
const LARGE: u64 = 1 << 63;
const SHARDS: usize = 256;

/// A count that can pause, whatever its tree.
pub(crate) trait TreeCounter: ArrangementSampler {
    /// Goes on counting, and may pause after `work` nanoseconds. Not called again after the count.
    fn count(&mut self, work: u64) -> Result<Option<UBig>, Stop>;
}

#[derive(Clone, Default)]
struct Frame {
    untried: JointPatterns,
    chosen: JointPattern,
    /// `MemoCounter::unremembered` when the frame was entered.
    entered: u64,
    /// Zero while the frame is not in use.
    sum: UBig,
}

/// What is known about the subtree below a state before it is entered.
enum Subtree {
    Dead,
    Counted(UBig),
    Open(JointPatterns),
}

pub(super) struct MemoCounter<T> {
    tree: T,
    /// By depth.
    frames: Buffer<Frame>,
    /// The depth at which a count has paused.
    paused_at: Option<usize>,
    nodes: u64,
    /// Like `nodes`, but without those below a remembered state.
    unremembered: u64,
    memo: Box<Memo<u64, SHARDS>>,
    large_counts: Buffer<UBig>,
    large_bytes: usize,
    large_charge: Charge,
    ticker: Ticker,
    meter: Meter,
}

impl<T: SearchTree> MemoCounter<T> {
    pub(super) fn new(tree: T, meter: &Meter) -> Result<MemoCounter<T>, Stop> {
        Ok(MemoCounter {
            tree,
            frames: meter.buffer(),
            paused_at: None,
            nodes: 0,
            unremembered: 0,
            memo: Box::new(Memo::new(meter)?),
            large_counts: meter.buffer(),
            large_bytes: 0,
            large_charge: meter.charge(0)?,
            ticker: meter.ticker(),
            meter: meter.clone(),
        })
    }

    /// The arrangements below the state at which the tree stands, `start` steps down. After a
    /// pause, which gives `None`, the same call goes on.
    fn count_below(&mut self, start: usize, work: u64) -> Result<Option<UBig>, Stop> {
        let pause = self.ticker.work().saturating_add(work);
        let mut depth = match self.paused_at.take() {
            Some(depth) => depth,
            None => match self.look(start)? {
                Subtree::Dead => return Ok(Some(UBig::ZERO)),
                Subtree::Counted(count) => return Ok(Some(self.weighed(start, count))),
                Subtree::Open(options) => self.enter(start, options)?,
            },
        };
        while self.ticker.work() < pause {
            let frame = &mut self.frames[depth];
            if let Some(pattern) = members(frame.untried).next() {
                frame.untried &= !(1 << pattern);
                frame.chosen = pattern;
                self.tree.place(depth, pattern);
                match self.look(depth + 1)? {
                    Subtree::Dead => self.tree.lift(depth, pattern),
                    Subtree::Counted(count) => self.add_child(depth, count),
                    Subtree::Open(options) => depth = self.enter(depth + 1, options)?,
                }
                continue;
            }
            let (entered, count) = (frame.entered, std::mem::take(&mut frame.sum));
            if self.unremembered - entered >= NODES_WORTH_REMEMBERING
                && let Some(key) = self.tree.key(depth)
            {
                self.remember(key, &count)?;
                self.unremembered = entered;
            }
            if depth == start {
                return Ok(Some(self.weighed(start, count)));
            }
            depth -= 1;
            self.add_child(depth, count);
        }
        self.paused_at = Some(depth);
        Ok(None)
    }

    #[inline(always)]
    fn look(&mut self, depth: usize) -> Result<Subtree, Stop> {
        self.nodes += 1;
        self.unremembered += 1;
        self.ticker.tick(T::WORK_PER_NODE)?;
        if depth == self.tree.steps() {
            return Ok(Subtree::Counted(UBig::ONE));
        }
        let options = self.tree.options(depth, &mut self.ticker)?;
        if options == 0 {
            return Ok(Subtree::Dead);
        }
        Ok(match self.tree.key(depth).and_then(|key| self.memo.get(key)) {
            None => Subtree::Open(options),
            Some(0) => Subtree::Dead,
            Some(small @ ..LARGE) => Subtree::Counted(small.into()),
            Some(large) => Subtree::Counted(self.large_counts[(large - LARGE) as usize].clone()),
        })
    }

    #[inline(always)]
    fn enter(&mut self, depth: usize, options: JointPatterns) -> Result<usize, Stop> {
        if depth >= self.frames.len() {
            self.frames.resize(depth + 1, Frame::default())?;
        }
        let frame = &mut self.frames[depth];
        (frame.untried, frame.entered) = (options, self.unremembered);
        Ok(depth)
    }

    /// Adds the count below the piece that was laid at `depth`, and lifts that piece.
    #[inline(always)]
    fn add_child(&mut self, depth: usize, count: UBig) {
        if !count.is_zero() {
            let count = self.weighed(depth + 1, count);
            self.frames[depth].sum += count;
        }
        self.tree.lift(depth, self.frames[depth].chosen);
    }

    fn weighed(&self, depth: usize, mut count: UBig) -> UBig {
        self.tree.weigh(depth, &mut count);
        count
    }

    fn remember(&mut self, key: StateKey, count: &UBig) -> Result<(), Stop> {
        if let Ok(small @ ..LARGE) = u64::try_from(count) {
            return self.memo.insert(key, small);
        }
        self.large_bytes += count.bit_len() / 8 + size_of::<UBig>();
        self.large_charge.resize(self.large_bytes)?;
        self.large_counts.push(count.clone())?;
        self.memo.insert(key, LARGE + self.large_counts.len() as u64 - 1)
    }

    /// One of the options, in proportion to the arrangements below it.
    fn choose(&mut self, step: usize, rng: &mut Rng) -> Result<JointPattern, Stop> {
        let options = self.tree.options(step, &mut self.ticker)?;
        if options.is_power_of_two() {
            return Ok(options.trailing_zeros() as JointPattern);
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

impl<T: SearchTree> TreeCounter for MemoCounter<T> {
    fn count(&mut self, work: u64) -> Result<Option<UBig>, Stop> {
        self.meter.progress("counting assemblies", None);
        let count = self.count_below(0, work)?;
        let (nodes, states) = (self.nodes, self.memo.len());
        let report = || format!("{nodes} pieces were laid and {states} states remembered");
        Ok(count.inspect(|_| self.meter.explain(report)))
    }
}

impl<T: SearchTree> ArrangementSampler for MemoCounter<T> {
    fn draw(&mut self, rng: &mut Rng, out: &mut [Kind]) -> Result<(), Stop> {
        let mut path = self.meter.buffer();
        for step in 0..self.tree.steps() {
            self.ticker.tick(T::WORK_PER_NODE)?;
            path.push(self.choose(step, rng)?)?;
            self.tree.place(step, path[step]);
        }
        self.tree.lay(path.iter().copied(), rng.below_big(&self.tree.completions()), out);
        path.iter().enumerate().rev().for_each(|(step, &pattern)| self.tree.lift(step, pattern));
        Ok(())
    }
}
