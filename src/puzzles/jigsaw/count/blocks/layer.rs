//! The counts after some number of inner pieces, and the step to the next such layer.

use dashu_int::UBig;

use super::axis::WordAxis;
use super::stocks::{Stock, Stocks};
use crate::Stop;
use crate::base::budget::{Buffer, Meter, Table};
use crate::base::grid::ones;

/// A count is kept in limbs of this many bits, so that four of them and a carry fit in a word.
const LIMB_BITS: usize = 29;
const BLOCKS_PER_JOB: usize = 1 << 10;
/// Fewer counts than this are not worth the start of threads.
const COUNTS_FOR_THREADS: usize = 1 << 20;
/// Nanoseconds, for polling: to visit one block, and to move its header.
const WORK_PER_BLOCK: u64 = 150;
const WORK_PER_MOVE: u64 = 10;

/// The counts for one stock: a matrix by the vertical word and the horizontal word.
#[derive(Clone, Copy)]
pub(super) struct StockBlock {
    pub(super) stock: Stock,
    /// The group of each word in its axis.
    pub(super) groups: [u32; 2],
    start: usize,
}

pub(super) struct Layer {
    /// Ascending by stock.
    pub(super) blocks: Buffer<StockBlock>,
    /// Whether a block has any count above zero.
    alive: Table<u8>,
    /// A table for each limb, the lowest first. The step is linear, so it treats them one by one.
    limbs: Vec<Table<u32>>,
}

/// What all layers share.
pub(super) struct LayerRules {
    /// The vertical one and the horizontal one.
    pub(super) axes: [WordAxis; 2],
    pub(super) stocks: Stocks,
    /// For each stock that has a block, its number in its layer, from 1.
    pub(super) numbers: Table<u32>,
}

impl LayerRules {
    /// The block in `layer` from which a piece of the given digit leads to `stock`.
    #[inline]
    pub(super) fn source<'a>(
        &self,
        layer: &'a Layer,
        stock: Stock,
        digit: usize,
    ) -> Option<&'a StockBlock> {
        let before = self.stocks.with_one_more(stock, digit)?;
        let number = self.numbers[before.index()].checked_sub(1)? as usize;
        (layer.alive[number] != 0).then(|| &layer.blocks[number])
    }

    #[inline]
    fn shape(&self, groups: [u32; 2]) -> [usize; 2] {
        [self.axes[0].size(groups[0]), self.axes[1].size(groups[1])]
    }
}

impl Layer {
    /// Before any inner piece is down: the ways to lay the top and the left strip.
    pub(super) fn first(rules: &mut LayerRules, meter: &Meter) -> Result<Layer, Stop> {
        let block = StockBlock { stock: rules.stocks.full(), groups: [0, 0], start: 0 };
        rules.numbers[block.stock.index()] = 1;
        let [top, left] = rules.axes.each_ref().map(|axis| &axis.first_words);
        let mut limb = meter.table::<u32>(top.len() * left.len())?;
        for (row, (_, top_ways)) in limb.chunks_mut(left.len()).zip(top) {
            // A strip has fewer joints than half a limb has bits.
            row.iter_mut()
                .zip(left)
                .for_each(|(count, (_, ways))| *count = (top_ways * ways) as u32);
        }
        let mut layer = Layer { blocks: meter.buffer(), alive: meter.table(1)?, limbs: vec![limb] };
        layer.blocks.push(block)?;
        layer.alive[0] = 1;
        Ok(layer)
    }

    pub(super) fn len(&self) -> usize {
        self.limbs[0].len()
    }

    /// The count for a vertical and a horizontal word, each by its number in its group.
    pub(super) fn count(
        &self,
        rules: &LayerRules,
        block: &StockBlock,
        [down, across]: [usize; 2],
    ) -> UBig {
        let index = block.start + down * rules.shape(block.groups)[1] + across;
        self.limbs.iter().rev().fold(UBig::ZERO, |high, limb| (high << LIMB_BITS) + limb[index])
    }

    pub(super) fn next(&self, rules: &mut LayerRules, meter: &Meter) -> Result<Layer, Stop> {
        let (blocks, length) = self.next_blocks(rules, meter)?;
        let mut next = Layer { alive: meter.table(blocks.len())?, blocks, limbs: Vec::new() };
        let mut bits_used = 0;
        for source in &self.limbs {
            let mut limb = meter.table(length)?;
            bits_used |=
                self.fill(rules, source, &next.blocks, &mut limb, &mut next.alive, meter)?;
            next.limbs.push(limb);
        }
        if bits_used >> LIMB_BITS != 0 {
            next.carry(meter)?;
        }
        Ok(next)
    }

    /// The blocks that one more piece can lead to, and the number of their counts.
    fn next_blocks(
        &self,
        rules: &mut LayerRules,
        meter: &Meter,
    ) -> Result<(Buffer<StockBlock>, usize), Stop> {
        let (mut found, mut ticker) = (meter.buffer::<StockBlock>(), meter.ticker());
        let mut seen = meter.table::<u64>(rules.stocks.len().div_ceil(64))?;
        let seen = &mut *seen;
        for (block, _) in
            self.blocks.iter().zip(self.alive.iter()).filter(|(_, alive)| **alive != 0)
        {
            ticker.tick(WORK_PER_BLOCK)?;
            for (digit, arcs) in rules.stocks.arcs().enumerate() {
                let target = |axis: usize| rules.axes[axis].target(block.groups[axis], arcs[axis]);
                if let Some(stock) = rules.stocks.with_one_less(block.stock, digit)
                    && let (word, bit) = (&mut seen[stock.index() / 64], 1 << (stock.index() % 64))
                    && *word & bit == 0
                    && let (Some(down), Some(across)) = (target(0), target(1))
                {
                    *word |= bit;
                    found.push(StockBlock { stock, groups: [down, across], start: 0 })?;
                }
            }
        }

        // In order of stock, each source of a block is next to that of the block before.
        let mut number = 0;
        for (word, &bits) in seen.iter().enumerate() {
            ticker.tick(1 + u64::from(bits.count_ones()))?;
            for bit in ones(bits) {
                number += 1;
                rules.numbers[64 * word + bit] = number;
            }
        }
        let mut blocks = meter.buffer();
        blocks.reserve(found.len())?;
        for chunk in found.chunks(BLOCKS_PER_JOB) {
            ticker.tick(WORK_PER_MOVE * chunk.len() as u64)?;
            blocks.extend_from_slice(chunk)?;
        }
        for block in found.iter() {
            ticker.tick(WORK_PER_MOVE)?;
            blocks[rules.numbers[block.stock.index()] as usize - 1] = *block;
        }
        let mut length = 0usize;
        for block in blocks.iter_mut() {
            ticker.tick(WORK_PER_MOVE)?;
            block.start = length;
            length = length.saturating_add(rules.shape(block.groups).iter().product());
        }
        Ok((blocks, length))
    }

    /// Computes one limb of the next layer, and gives the bits that any of its words has set.
    fn fill(
        &self,
        rules: &LayerRules,
        source: &[u32],
        blocks: &[StockBlock],
        mut limb: &mut [u32],
        alive: &mut [u8],
        meter: &Meter,
    ) -> Result<u32, Stop> {
        let use_threads = limb.len() >= COUNTS_FOR_THREADS;
        let mut jobs = Vec::new();
        for (blocks, alive) in
            blocks.chunks(BLOCKS_PER_JOB).zip(alive.chunks_mut(BLOCKS_PER_JOB)).rev()
        {
            let (rest, counts) = limb.split_at_mut(blocks[0].start);
            jobs.push((blocks, alive, counts));
            limb = rest;
        }
        let job = |(blocks, alive, counts): (&[StockBlock], &mut [u8], &mut [u32])| {
            let (mut ticker, mut bits_used) = (meter.ticker(), 0);
            for (block, alive) in blocks.iter().zip(alive) {
                let size: usize = rules.shape(block.groups).iter().product();
                let counts = &mut counts[block.start - blocks[0].start..][..size];
                ticker.tick(WORK_PER_BLOCK + 2 * size as u64)?;
                self.gather(rules, source, block, counts);
                let bits = counts.iter().fold(0, |bits, count| bits | count);
                *alive |= u8::from(bits != 0);
                bits_used |= bits;
            }
            Ok(bits_used)
        };
        meter.poll()?;
        let bits =
            if use_threads { meter.map(jobs, job) } else { jobs.into_iter().map(job).collect() };
        Ok(bits?.into_iter().fold(0, |all, bits| all | bits))
    }

    /// Adds up what leads to one block of the next layer.
    #[inline]
    fn gather(&self, rules: &LayerRules, source: &[u32], block: &StockBlock, counts: &mut [u32]) {
        let width = rules.shape(block.groups)[1];
        for (digit, arcs) in rules.stocks.arcs().enumerate() {
            let Some(from) = rules.source(self, block.stock, digit) else { continue };
            let from_width = rules.shape(from.groups)[1];
            let across = rules.axes[1].pairs(from.groups[1], arcs[1]);
            for &[from_row, row] in rules.axes[0].pairs(from.groups[0], arcs[0]) {
                let from_row = &source[from.start + usize::from(from_row) * from_width..];
                let row = &mut counts[usize::from(row) * width..];
                for &[from_col, col] in across {
                    row[usize::from(col)] += from_row[usize::from(from_col)];
                }
            }
        }
    }

    /// Brings every limb back within its bits.
    fn carry(&mut self, meter: &Meter) -> Result<(), Stop> {
        let (mut top, mut ticker, mut top_is_used) =
            (meter.table(self.len())?, meter.ticker(), false);
        for (index, top) in top.iter_mut().enumerate() {
            ticker.tick(self.limbs.len() as u64)?;
            *top = self.limbs.iter_mut().fold(0, |carry, limb| {
                let sum = limb[index] + carry;
                limb[index] = sum % (1 << LIMB_BITS);
                sum >> LIMB_BITS
            });
            top_is_used |= *top != 0;
        }
        self.limbs.extend(top_is_used.then_some(top));
        Ok(())
    }
}
