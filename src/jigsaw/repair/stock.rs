//! What a heap has against what every assembly must have, and the lower bound that follows.
//!
//! An assembly has as many pieces for each region (inside, a strip, a corner) as it has places.
//! And sides that meet fall in the same *group*: those along one strip, or those of one direction
//! between the strips. So within each group juts balance cavities, as they do in any sum of groups
//! with signs. One replacement can shift such a sum only so far, which bounds their number from
//! below. There are at most six groups, and every choice of signs is tried.

use crate::jigsaw::heap::Heap;
use crate::jigsaw::kind::Kind;

/// Regions are named by their flats.
pub(super) const REGIONS: usize = 16;
/// For each direction, one for each way that the two sides across it can be flat.
const GROUPS: usize = 8;
/// No replacement shifts a sum further: four juts become four cavities.
const LARGEST_SHIFT: usize = 8;

/// Juts less cavities in each group.
type Balance = [i8; GROUPS];

/// A class of pieces that has a place on the board.
pub(super) struct Item {
    pub(super) kind: Kind,
    pub(super) count: u32,
    pub(super) region: usize,
    balance: Balance,
}

impl Item {
    /// The balance in one word. The wrapping sum over an assembly is zero.
    pub(super) fn fingerprint(&self) -> u64 {
        let append = |word: u64, &net: &i8| (word << u8::BITS).wrapping_add_signed(net.into());
        self.balance.iter().fold(0, append)
    }
}

pub(super) struct Stock {
    /// Every class that has a place, the scarcest first.
    pub(super) items: Vec<Item>,
    /// For each region, its places less the pieces that suit it.
    pub(super) vacancies: [i64; REGIONS],
}

impl Stock {
    pub(super) fn of(heap: &Heap) -> Stock {
        let placeable = Kind::all().filter(|kind| heap.places(kind.flats()) > 0);
        let mut kinds: Vec<Kind> = placeable.map(|kind| heap.class(kind)).collect();
        kinds.sort_by_key(|&kind| (heap.count(kind), kind.index()));
        kinds.dedup();
        let item = |kind: Kind| Item {
            kind,
            count: heap.count(kind),
            region: region(kind.flats(), heap.turn),
            balance: balance(kind, heap.turn),
        };
        let items: Vec<Item> = kinds.into_iter().map(item).collect();
        let mut vacancies = [0; REGIONS];
        for flats in 0..REGIONS as u8 {
            vacancies[region(flats, heap.turn)] += heap.places(flats) as i64;
        }
        items.iter().for_each(|item| vacancies[item.region] -= i64::from(item.count));
        Stock { items, vacancies }
    }

    /// No repair replaces fewer pieces.
    pub(super) fn fewest_replacements(&self) -> u32 {
        let mut signings = vec![[0; GROUPS]];
        for group in (0..GROUPS).filter(|&group| self.items.iter().any(|it| it.balance[group] != 0))
        {
            let signed = |mut signs: Balance| {
                [-1, 0, 1].map(move |sign| {
                    signs[group] = sign;
                    signs
                })
            };
            signings = signings.into_iter().flat_map(signed).collect();
        }
        signings.iter().map(|signs| self.fewest_to_cancel(signs)).max().unwrap_or(0) as u32
    }

    /// The fewest replacements that fill each region and bring the signed sum down to zero.
    fn fewest_to_cancel(&self, signs: &Balance) -> i64 {
        let value = |item: &Item| -> i64 {
            item.balance.iter().zip(signs).map(|(net, sign)| i64::from(net * sign)).sum()
        };
        let mut lowest = [0; REGIONS];
        self.items
            .iter()
            .for_each(|item| lowest[item.region] = value(item).min(lowest[item.region]));
        // By how far the sum falls if a piece gives way to the lowest of its region.
        let mut by_shift = [[0; LARGEST_SHIFT + 1]; REGIONS];
        let mut sum = 0;
        for item in &self.items {
            let (value, count) = (value(item), i64::from(item.count));
            by_shift[item.region][(value - lowest[item.region]) as usize] += count;
            sum += value * count;
        }
        // Filling the regions is compulsory. At best the highest pieces go and the lowest come.
        let mut replaced = 0;
        for (region, &vacancies) in self.vacancies.iter().enumerate() {
            replaced += vacancies.max(0);
            sum += vacancies * lowest[region];
            let mut excess = (-vacancies).max(0);
            for (shift, pieces) in by_shift[region].iter_mut().enumerate().rev() {
                let gone = excess.min(*pieces);
                (excess, *pieces, sum) = (excess - gone, *pieces - gone, sum - gone * shift as i64);
            }
        }
        for shift in (1..=LARGEST_SHIFT).rev() {
            let needed = (sum.max(0) as u64).div_ceil(shift as u64) as i64;
            let gone = needed.min(by_shift.iter().map(|pieces| pieces[shift]).sum());
            replaced += gone;
            sum -= gone * shift as i64;
        }
        replaced
    }
}

fn region(flats: u8, turn: bool) -> usize {
    // Flats are the high half of a kind, so the least turn has the least flats.
    usize::from(if turn { Kind::new(flats, 0).class().flats() } else { flats })
}

/// Pieces that turn keep only two groups apart: sides beside a flat, and the others.
fn balance(kind: Kind, turn: bool) -> Balance {
    let mut balance = [0; GROUPS];
    for side in (0..4).filter(|&side| !kind.is_flat(side)) {
        let direction = side % 2;
        let [near, far] =
            [1 - direction, 3 - direction].map(|across| usize::from(kind.is_flat(across)));
        let group = if turn { near | far } else { direction << 2 | far << 1 | near };
        balance[group] += if kind.juts() >> side & 1 == 1 { 1 } else { -1 };
    }
    balance
}
