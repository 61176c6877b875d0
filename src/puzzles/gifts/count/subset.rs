//! Counting over the subsets of people, after Bellman, Held and Karp.
//!
//! Idea: write each cycle from its highest person, its *head*, and the cycles in the order of their
//! heads. A prefix of that text is some closed cycles and a path from a head h. How it can go on
//! depends only on h, on the set S of the others in it, who are all below h, and on the path's end.
//! So the prefixes are counted for each such state. Only paths of two gifts or more are stored, and
//! only those may close, so no cycle is shorter than three. For one chain the only head is the last.
//!
//! Sound because each draw has one such text. The count is a polynomial in the board's cells, and a
//! gift's uses are the derivative by its cell, so a backward pass gives them all. Arithmetic wraps
//! around, which changes no result, as Bregman's bound shows that the count fits the word.
//!
//! Cost: n 2^(n-2) states for one chain and twice that for no-mutual, and n / 2 additions for each.

use std::num::Wrapping;
use std::ops::{Add, AddAssign, BitAnd, Mul, Not, SubAssign};

use bytemuck::Pod;
use dashu_int::UBig;

use super::counter::{Counter, Goal, Planned, Ranking, Uses};
use crate::base::budget::{Meter, Table};
use crate::base::grid::{BitGrid, ones};
use crate::engine::{Cost, Planning, Variant};
use crate::puzzles::gifts::model::{Block, Draw, degrees};
use crate::{GiftRule, Stop};

pub(super) const NAME: &str = "subset";

/// The factorial of this fits 128 bits, and no memory holds a larger table.
const MOST_PEOPLE: usize = 32;
/// One state of the forward pass, for each person and each 64 bits of a word.
const NANOSECONDS_PER_TERM: f64 = 0.7;
/// The time of both passes, in forward passes.
const PASSES_FOR_USES: f64 = 3.0;
/// Entries between two ends' parts of a table, whose starts would otherwise share a set of the cache.
const PADDING: usize = 24;

pub(super) fn plan<'a>(
    block: &'a Block,
    goal: Goal,
    planning: Planning<'_>,
) -> Result<Planned<'a>, Stop> {
    let people = block.people();
    let is_wide = people > 20 && bregman_bits(&block.gifts) > 63.9;
    let words = if is_wide { 2.0 } else { 1.0 };
    let heads = if block.rule == GiftRule::OneChain { 1.0 } else { 2.0 };
    let states = heads * people as f64 * libm::exp2(people as f64 - 2.0);
    let passes = if goal == Goal::Uses { PASSES_FOR_USES } else { 1.0 };
    let cost = Cost {
        nanoseconds: passes * states * people as f64 * words * NANOSECONDS_PER_TERM,
        bytes: states * words * size_of::<u64>() as f64,
    };
    // A second count goes the other way round every cycle, and numbers the people backwards.
    let is_reversed = goal == Goal::Count && planning.variant == Variant::Alternative;
    Ok((people <= MOST_PEOPLE).then(|| (cost, counter(block, is_wide, is_reversed))))
}

pub(in crate::puzzles::gifts) fn counter(
    block: &Block,
    is_wide: bool,
    is_reversed: bool,
) -> Box<dyn Counter> {
    match is_wide {
        true => Box::new(Graph::<Wrapping<u128>>::new(block, is_reversed)),
        false => Box::new(Graph::<Wrapping<u64>>::new(block, is_reversed)),
    }
}

/// The logarithm of Bregman's bound on the number of cycle covers.
fn bregman_bits(gifts: &BitGrid) -> f64 {
    let of_row = |cells: usize| libm::lgamma(cells as f64 + 1.0) / cells.max(1) as f64;
    degrees(gifts).map(of_row).sum::<f64>() / std::f64::consts::LN_2
}

trait Word:
    Pod
    + Send
    + Ord
    + Add<Output = Self>
    + AddAssign
    + SubAssign
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + Not<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;

    fn to_big(self) -> UBig;
    fn from_big(number: UBig) -> Option<Self>;
}

macro_rules! words {
    ($($integer:ty),*) => {$(
        impl Word for Wrapping<$integer> {
            const ZERO: Self = Wrapping(0);
            const ONE: Self = Wrapping(1);

            fn to_big(self) -> UBig {
                self.0.into()
            }

            fn from_big(number: UBig) -> Option<Self> {
                number.try_into().ok().map(Wrapping)
            }
        }
    )*};
}

words!(u64, u128);

type Line<W> = [W; MOST_PEOPLE];

#[derive(Clone)]
struct Graph<W> {
    rule: GiftRule,
    /// By giver and receiver: all ones if the gift is allowed, and otherwise zero.
    masks: Vec<Line<W>>,
}

impl<W: Word> Graph<W> {
    fn new(block: &Block, is_reversed: bool) -> Graph<W> {
        let (last, mut masks) = (block.people() - 1, vec![[W::ZERO; MOST_PEOPLE]; block.people()]);
        for (from, to) in block.arcs() {
            let (from, to) = if is_reversed { (last - to, last - from) } else { (from, to) };
            masks[from][to] = !W::ZERO;
        }
        Graph { rule: block.rule, masks }
    }
}

impl<W: Word> Counter for Graph<W> {
    fn count(&self, meter: &Meter) -> Result<UBig, Stop> {
        Ok(Prefixes::new(self.clone(), meter)?.count())
    }

    fn uses(&self, meter: &Meter) -> Result<Uses, Stop> {
        Prefixes::new(self.clone(), meter)?.into_uses(meter)
    }

    fn ranking(&self, meter: &Meter) -> Result<Box<dyn Ranking>, Stop> {
        Ok(Box::new(Prefixes::new(self.clone(), meter)?))
    }
}

/// A value for each set of people below `head`, and each member of it as the path's end.
struct Paths<W: Word> {
    head: usize,
    values: Table<W>,
}

/// Where the value of a set and an end lies. Each end's part is read in order as the sets ascend.
#[inline]
fn place(head: usize, set: usize, end: usize) -> usize {
    let below = (1 << end) - 1;
    end * ((1 << (head - 1)) + PADDING) + (set & below | set >> 1 & !below)
}

#[inline]
fn members(set: usize) -> impl Iterator<Item = usize> {
    ones(set as u64)
}

/// The value of a set of closed cycles. Under one chain only the empty set is stored.
#[inline]
fn at<W: Word>(values: &[W], set: usize) -> W {
    values.get(set).copied().unwrap_or(W::ZERO)
}

/// The result of the forward pass.
struct Prefixes<W: Word> {
    masks: Vec<Line<W>>,
    /// By head, ascending.
    paths: Vec<Paths<W>>,
    /// For each set without the last person, its covers by closed cycles.
    closed: Table<W>,
    count: W,
}

impl<W: Word> Prefixes<W> {
    fn new(Graph { rule, masks }: Graph<W>, meter: &Meter) -> Result<Prefixes<W>, Stop> {
        let (last, mut ticker) = (masks.len() - 1, meter.ticker());
        let (first, sets) = if rule == GiftRule::OneChain { (last, 1) } else { (2, 1 << last) };
        let (mut closed, mut paths, mut count) = (meter.table::<W>(sets)?, Vec::new(), W::ZERO);
        closed[0] = W::ONE;
        for head in first..=last {
            let mut table = meter.table(head.saturating_mul((1 << (head - 1)) + PADDING))?;
            let (values, closed, everybody) = (&mut *table, &mut *closed, (1usize << head) - 1);
            for set in 1..=everybody {
                ticker.tick((head * head / 2) as u64)?;
                if set.is_multiple_of(1 << 16) && head == last {
                    meter.progress(NAME, Some(set as f64 / everybody as f64));
                }
                let mut sums = [W::ZERO; MOST_PEOPLE];
                let mut closing = W::ZERO;
                for end in members(set) {
                    let long = values[place(head, set, end)];
                    let all = long + (at(closed, set ^ 1 << end) & masks[head][end]);
                    closing += long & masks[end][head];
                    for (sum, &mask) in sums[..head].iter_mut().zip(&masks[end]) {
                        *sum += all & mask;
                    }
                }
                for next in members(everybody ^ set) {
                    values[place(head, set | 1 << next, next)] = sums[next];
                }
                // The very last cycle to close is the last head's, with everybody.
                *closed.get_mut(set | 1 << head).unwrap_or(&mut count) = closing;
            }
            paths.push(Paths { head, values: table });
        }
        Ok(Prefixes { masks, paths, closed, count })
    }

    /// The backward pass, which overwrites each state's prefixes with its completions.
    fn into_uses(self, meter: &Meter) -> Result<Uses, Stop> {
        let Prefixes { masks, paths, closed, count } = self;
        let (people, closed, mut ticker) = (masks.len(), &*closed, meter.ticker());
        let mut after_closed = meter.table::<W>(closed.len())?;
        let mut uses = vec![[W::ZERO; MOST_PEOPLE]; people];
        for Paths { head, values: mut table } in paths.into_iter().rev() {
            let (values, after_closed) = (&mut *table, &mut *after_closed);
            let everybody = (1 << head) - 1;
            for set in (1..=everybody).rev() {
                ticker.tick((head * head) as u64)?;
                let is_complete = head + 1 == people && set == everybody;
                let closing = if is_complete { W::ONE } else { at(after_closed, set | 1 << head) };
                let (mut onward, mut nexts) = ([(0, W::ZERO); MOST_PEOPLE], 0);
                for next in members(everybody ^ set) {
                    onward[nexts] = (next, values[place(head, set | 1 << next, next)]);
                    nexts += 1;
                }
                for end in members(set) {
                    let long = &mut values[place(head, set, end)];
                    let short = at(closed, set ^ 1 << end) & masks[head][end];
                    let (all, mut going_on) = (*long + short, W::ZERO);
                    for &(next, completions) in &onward[..nexts] {
                        let completions = completions & masks[end][next];
                        going_on += completions;
                        uses[end][next] += all * completions;
                    }
                    let closing = closing & masks[end][head];
                    uses[end][head] += *long * closing;
                    uses[head][end] += short * going_on;
                    if let Some(after) = after_closed.get_mut(set ^ 1 << end) {
                        *after += going_on & masks[head][end];
                    }
                    *long = going_on + closing;
                }
            }
        }
        let gifts = (0..people).flat_map(|from| (0..people).map(move |to| (from, to)));
        Ok((count.to_big(), gifts.map(|(a, b)| ((a, b), uses[a][b].to_big())).collect()))
    }
}

impl<W: Word> Ranking for Prefixes<W> {
    fn count(&self) -> UBig {
        self.count.to_big()
    }

    /// Reads the text backwards, passing over the prefixes of lower ranks.
    fn unrank(&mut self, rank: UBig) -> Result<Draw, Stop> {
        let lost = || Stop::bug("a table lacks a draw that its counts promise");
        let mut rank = W::from_big(rank).ok_or_else(lost)?;
        let mut is_within = |prefixes: W| {
            let is_within = rank < prefixes;
            rank -= if is_within { W::ZERO } else { prefixes };
            is_within
        };
        let people = self.masks.len();
        let (mut draw, mut set) = (vec![0; people], usize::MAX >> (usize::BITS as usize - people));
        for &Paths { head, ref values } in self.paths.iter().rev() {
            if set >> head & 1 == 0 {
                continue;
            }
            set ^= 1 << head;
            let mut receiver = head;
            loop {
                let step = |giver: usize| {
                    let mask = self.masks[giver][receiver];
                    let short = at(&self.closed, set ^ 1 << giver) & self.masks[head][giver];
                    let is_second = receiver != head && is_within(short & mask);
                    let is_chosen = is_second || is_within(values[place(head, set, giver)] & mask);
                    is_chosen.then_some((giver, is_second))
                };
                let (giver, is_second) = members(set).find_map(step).ok_or_else(lost)?;
                (draw[giver], receiver, set) = (receiver, giver, set ^ 1 << giver);
                if is_second {
                    draw[head] = giver;
                    break;
                }
            }
        }
        Ok(draw)
    }
}
