//! A heap's pieces by region and by balance, compared with what every assembly must have.
//!
//! An assembly has as many pieces for each region (inside, a strip, a corner) as it has places.
//! And sides that meet fall in the same *group*: those along one strip, or those of one direction
//! between the strips. So within each group juts balance cavities.

use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::Kind;

/// Regions are named by their flats.
pub(super) const REGIONS: usize = 16;
/// For each direction, one for each way that the two sides across it can be flat.
pub(super) const GROUPS: usize = 8;

/// Juts less cavities in each group.
pub(super) type Balance = [i8; GROUPS];

/// A class of pieces that has a place on the board.
pub(super) struct Item {
    pub(super) kind: Kind,
    pub(super) count: u32,
    pub(super) region: usize,
    pub(super) balance: Balance,
}

impl Item {
    /// The balance in one word. The wrapping sum over an assembly is zero.
    pub(super) fn fingerprint(&self) -> u64 {
        let append = |word: u64, &net: &i8| (word << u8::BITS).wrapping_add_signed(net.into());
        self.balance.iter().fold(0, append)
    }
}

pub(super) struct Inventory {
    /// Every class that has a place, the scarcest first.
    pub(super) items: Vec<Item>,
    /// For each region, its places less the pieces that suit it.
    pub(super) vacancies: [i64; REGIONS],
}

impl Inventory {
    pub(super) fn of(heap: &Heap) -> Inventory {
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
        Inventory { items, vacancies }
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
