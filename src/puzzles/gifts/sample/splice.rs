//! Turning a cycle cover into a draw, so that one chain needs far fewer than n / e covers.
//!
//! Idea: choose a set of m *hubs*, and let each give to anybody to whom one of them may. Take a cycle
//! cover of that wider board. If each cycle holds a hub, cut the cycles after every hub, and join
//! the m paths in a uniform cyclic order. Keep the ring if the hubs' gifts are allowed after all.
//!
//! Sound because the hubs can exchange receivers freely on the wider board. So each ring comes from
//! exactly m! covers, and from each with a chance of 1 in (m - 1)!, which is m times one cover's
//! chance whatever the ring. Under no-mutual there are no hubs, and a cover is kept as it is or not.
//!
//! Cost: the attempts fall m times, and rise by the gifts that were added. A family adds none, so
//! the gain is at least the largest family. With h scattered holes in each row it is n / (e h).

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::grid::BitGrid;
use crate::base::random::Rng;
use crate::puzzles::gifts::model::{Block, Draw, degrees};
use crate::{Cell, GiftRule};

/// Hubs are grown from so many people at most.
const MOST_SEEDS: usize = 16;
/// Added gifts can make far more covers than their number suggests, so they must promise this gain.
const GAIN_WORTH_ADDED_GIFTS: f64 = 1.5;

#[derive(Clone)]
pub(in crate::puzzles::gifts) struct Splice {
    block: Arc<Block>,
    hubs: Vec<usize>,
    is_hub: Vec<bool>,
    /// For each hub, the first person of the path that ends with it.
    first_of: Vec<usize>,
    is_seen: Vec<bool>,
    pub(in crate::puzzles::gifts) draw: Draw,
}

impl Splice {
    /// The choices of hubs that are worth a pilot, the most promising first.
    pub(in crate::puzzles::gifts) fn candidates(block: &Arc<Block>) -> Vec<Splice> {
        if block.rule == GiftRule::NoMutual {
            return vec![Splice::new(block, Vec::new())];
        }
        let (gifts, people) = (&block.gifts, block.people());
        let mut families = FxHashMap::<&[u64], Vec<usize>>::default();
        (0..people).for_each(|person| families.entry(gifts.row(person)).or_default().push(person));
        let family = families.into_values().max_by_key(|family| (family.len(), family[0]));
        let family = family.unwrap_or_default();
        let cells = Vec::from_iter(degrees(gifts));
        let seeds = (0..people).step_by(people.div_ceil(MOST_SEEDS));
        let grown = seeds.map(|seed| grown_from(seed, gifts, &cells));
        let grown = grown.max_by(|a, b| a.0.total_cmp(&b.0));
        let grown = grown.filter(|(gain, _)| *gain >= GAIN_WORTH_ADDED_GIFTS * family.len() as f64);
        let choices = grown.map(|(_, hubs)| hubs).into_iter().chain([family]);
        choices.map(|hubs| Splice::new(block, hubs)).collect()
    }

    pub(in crate::puzzles::gifts) fn new(block: &Arc<Block>, hubs: Vec<usize>) -> Splice {
        let people = block.people();
        let mut is_hub = vec![false; people];
        hubs.iter().for_each(|&hub| is_hub[hub] = true);
        let (first_of, is_seen, draw) = (vec![0; people], vec![false; people], vec![0; people]);
        Splice { block: block.clone(), hubs, is_hub, first_of, is_seen, draw }
    }

    /// How many times a draw is as likely as one cover.
    pub(in crate::puzzles::gifts) fn gain(&self) -> f64 {
        self.hubs.len().max(1) as f64
    }

    /// The board whose covers are to be drawn.
    pub(in crate::puzzles::gifts) fn widened(&self) -> BitGrid {
        let mut gifts = self.block.gifts.clone();
        let mut union = vec![0; gifts.words_per_row()];
        self.hubs.iter().for_each(|&hub| unite(&mut union, gifts.row(hub)));
        self.hubs.iter().for_each(|&hub| gifts.row_mut(hub).copy_from_slice(&union));
        gifts
    }

    /// Sets [`draw`](Splice::draw) from a cover, and gives its number of faults: 0 if it is kept.
    pub(in crate::puzzles::gifts) fn apply(&mut self, cover: &[Cell], rng: &mut Rng) -> usize {
        let Splice { block, hubs, is_hub, first_of, is_seen, draw } = self;
        cover.iter().for_each(|gift| draw[gift.row] = gift.column);
        if block.rule == GiftRule::NoMutual {
            return (0..draw.len()).filter(|&one| draw[draw[one]] == one).count() / 2;
        }
        is_seen.copy_from_slice(is_hub);
        let mut walk = |mut one: usize| {
            let is_new = !is_seen[one];
            while !std::mem::replace(&mut is_seen[one], true) {
                one = draw[one];
            }
            (is_new, one)
        };
        hubs.iter().for_each(|&hub| first_of[walk(draw[hub]).1] = draw[hub]);
        let missed = (0..is_hub.len()).filter(|&one| walk(one).0).count();
        rng.shuffle(hubs);
        for (&hub, &next) in hubs.iter().zip(hubs.iter().cycle().skip(1)) {
            draw[hub] = first_of[next];
        }
        missed + hubs.iter().filter(|&&hub| !block.gifts.get(hub, draw[hub])).count()
    }
}

fn unite(union: &mut [u64], row: &[u64]) {
    union.iter_mut().zip(row).for_each(|(union, word)| *union |= word);
}

/// The best hubs among the people most like `seed`, and their gain if all gifts were equally likely.
fn grown_from(seed: usize, gifts: &BitGrid, cells: &[usize]) -> (f64, Vec<usize>) {
    let distance = |other: usize| -> u32 {
        gifts.row(seed).iter().zip(gifts.row(other)).map(|(a, b)| (a ^ b).count_ones()).sum()
    };
    let mut hubs = Vec::from_iter(0..gifts.rows());
    hubs.sort_by_cached_key(|&other| distance(other));
    let (mut union, mut log_cells, mut best) = (vec![0; gifts.words_per_row()], 0.0, (0.0, 1));
    for (index, &hub) in hubs.iter().enumerate() {
        unite(&mut union, gifts.row(hub));
        log_cells += libm::log(cells[hub] as f64);
        let (size, wide) =
            ((index + 1) as f64, union.iter().map(|word| word.count_ones()).sum::<u32>());
        let log_gain = libm::log(size) + log_cells - size * libm::log(wide.into());
        if log_gain > best.0 {
            best = (log_gain, index + 1);
        }
    }
    hubs.truncate(best.1);
    (libm::exp(best.0), hubs)
}
