//! The surviving terms of many blocks, multiplied out together so that loops are long.
//!
//! A term's number is `slot * BLOCK + position`. Blocks with a negative sign take the odd slots, so
//! a term is negative if just one of its slot and position is odd.

use dashu_int::IBig;

use super::block::BLOCK;
use super::kernel::{FULL_WORDS, Kernel, MOST_WORDS, Words};
use super::lanes::PARTS;
use super::tables::{Factors, LowSums, Positions, Tables};
use super::total::{CHUNK, NARROW, Total};
use crate::Stop;
use crate::base::budget::{Meter, Table, Ticker};

const SLOTS: usize = 128;

pub(super) struct TermBatch<'a, K> {
    kernel: K,
    tables: &'a Tables,
    /// For each slot, the factors of its block without the low rows.
    high_factors: Vec<Factors>,
    next_slot: usize,
    words: Box<Words>,
    terms: Table<u32>,
    total: Total,
}

impl<'a, K: Kernel> TermBatch<'a, K> {
    pub(super) fn new(kernel: K, tables: &'a Tables, meter: &Meter) -> Result<Self, Stop> {
        Ok(TermBatch {
            kernel,
            tables,
            high_factors: vec![Factors::default(); SLOTS * tables.layout.vectors],
            next_slot: 0,
            words: Box::new(Words { bits: [0; MOST_WORDS], firsts: [0; MOST_WORDS], length: 0 }),
            terms: meter.table(MOST_WORDS * 32)?,
            total: Total::default(),
        })
    }

    /// Takes in a block. Returns whether the batch must now be flushed.
    #[inline(always)]
    pub(super) fn push(&mut self, high: &[Factors], is_negative: bool, alive: &Positions) -> bool {
        let slot = self.next_slot + usize::from((self.next_slot % 2 == 1) != is_negative);
        self.next_slot = slot + 1;
        self.high_factors[slot * high.len()..][..high.len()].copy_from_slice(high);
        self.kernel.gather(alive, (slot * BLOCK) as u32, &mut self.words);
        self.next_slot + 2 > SLOTS || self.words.length > FULL_WORDS
    }

    /// `VECTORS` is the number of vectors if they form one stack, and otherwise 0.
    #[inline(always)]
    pub(super) fn flush<const VECTORS: usize>(&mut self, ticker: &mut Ticker) -> Result<(), Stop> {
        let (kernel, layout) = (self.kernel, &self.tables.layout);
        let found = kernel.unpack(&mut self.words, &mut self.terms);
        self.next_slot = 0;
        let vectors = if VECTORS > 0 { VECTORS } else { layout.vectors };
        let high = &self.high_factors[..SLOTS * vectors];
        let low = &self.tables.low_sums[..BLOCK * vectors];
        let mut parts = [[0; PARTS]; CHUNK];
        let mut long_term = Vec::new();
        for terms in self.terms[..found].chunks(CHUNK) {
            if VECTORS == 0 && layout.groups.len() > 1 {
                for &number in terms {
                    ticker.tick(50 * vectors as u64)?;
                    let mut term = Term::new(number, high, low, vectors);
                    long_term.clear();
                    for stacks in &layout.groups {
                        long_term.push(kernel.store(term.next_group(kernel, stacks)));
                    }
                    self.total.add_long(&long_term);
                }
                continue;
            }
            if VECTORS > 0
                && let Ok(chunk) = terms.try_into()
                && let Some(sum) = kernel.sum_if_narrow::<VECTORS>(chunk, high, low)
            {
                self.total.add_sum(sum);
                continue;
            }
            let stacks = if VECTORS > 0 { &[VECTORS] } else { &layout.groups[0][..] };
            let mut seen = kernel.load([0; PARTS]);
            for index in 0..terms.len().min(CHUNK) {
                let product =
                    Term::new(terms[index], high, low, vectors).next_group(kernel, stacks);
                seen = kernel.widen(seen, product);
                parts[index] = kernel.store(product);
            }
            let [a, b, c, d] = kernel.store(seen);
            if (0..2 * NARROW).contains(&(a | b | c | d)) {
                self.total.add_narrow(&parts[..terms.len()]);
            } else {
                self.total.add_wide(&parts[..terms.len()]);
            }
        }
        ticker.tick((found * vectors) as u64)
    }

    pub(super) fn finish(self) -> IBig {
        self.total.finish()
    }
}

/// The factors of a term that have not been multiplied yet.
struct Term<'a> {
    high: &'a [Factors],
    low: &'a [LowSums],
    is_negative: bool,
}

impl<'a> Term<'a> {
    #[inline(always)]
    fn new(number: u32, high: &'a [Factors], low: &'a [LowSums], vectors: usize) -> Term<'a> {
        let (slot, position) = (number as usize / BLOCK % SLOTS, number as usize % BLOCK);
        Term {
            high: &high[slot * vectors..][..vectors],
            low: &low[position * vectors..][..vectors],
            is_negative: (slot ^ position) % 2 == 1,
        }
    }

    #[inline(always)]
    fn next_group<K: Kernel>(&mut self, kernel: K, stacks: &[usize]) -> K::Parts {
        let first = self.next_stack(kernel, stacks[0]);
        let mut group = kernel.pair_stack(kernel.signed(first, self.is_negative));
        self.is_negative = false;
        for &vectors in &stacks[1..] {
            group = kernel.group(group, kernel.pair_stack(self.next_stack(kernel, vectors)));
        }
        kernel.pair_group(group)
    }

    #[inline(always)]
    fn next_stack<K: Kernel>(&mut self, kernel: K, vectors: usize) -> K::Stack {
        let mut stack = kernel.factors(&self.high[0], &self.low[0]);
        for vector in 1..vectors {
            stack = kernel.stack(stack, kernel.factors(&self.high[vector], &self.low[vector]));
        }
        (self.high, self.low) = (&self.high[vectors..], &self.low[vectors..]);
        stack
    }
}
