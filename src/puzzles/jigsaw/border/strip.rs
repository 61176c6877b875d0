//! The sides of the border, each as a tree of the words of joints that it can show to the inside.
//!
//! Idea: the corners are fixed, so a strip meets the rest of the board only through its inward
//! joints. A node of the tree stands for a prefix of such a word. It lists every stock of pieces
//! that can remain after it, with the number of ways to get there.
//!
//! A stock is kept only if its pieces still form an Eulerian trail, so every prefix in the tree
//! extends to a whole word. Nodes are made when first asked for, at the cost of sorting their
//! stocks.

use std::ops::Range;

use crate::base::budget::{Buffer, Meter, Ticker};
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::{BOTTOM, Kind, RIGHT, TOP, opposite};
use crate::{Stop, StopKind};

/// Up to this length a count of pieces fits in seven bits, and a count of ways in 64.
pub(crate) const LONGEST_STRIP: usize = 62;
const WORK_PER_STOCK: u64 = 25;

/// A prefix of a word of one strip.
pub(crate) type Node = u32;
/// By side: the empty prefix.
pub(crate) const ROOTS: [Node; 4] = [0, 1, 2, 3];
/// Room for the few words that a small board needs, so that its tables seldom grow.
const FIRST_CAPACITY: usize = 40;

/// A piece of the strip by its three joints.
#[derive(Clone, Copy)]
struct Tile {
    behind: u8,
    inward: u8,
    ahead: u8,
}

impl Tile {
    #[inline]
    fn kind(self, side: usize) -> Kind {
        let along = self.ahead << forward(side) | self.behind << opposite(forward(side));
        Kind::new(1 << side, along | self.inward << opposite(side))
    }
}

/// Strips are read rightward or downward.
fn forward(side: usize) -> usize {
    if side == TOP || side == BOTTOM { RIGHT } else { BOTTOM }
}

/// A byte for the count of each tile, and in the highest bit the joint that the next must meet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct StripStock(u64);

impl StripStock {
    const LINK: u32 = 63;

    fn unit(tile: Tile) -> u64 {
        1 << (8 * (4 * tile.behind + 2 * tile.ahead + tile.inward))
    }

    fn link(self) -> u8 {
        (self.0 >> StripStock::LINK) as u8
    }

    fn with_link(self, link: u8) -> StripStock {
        StripStock(self.0 & !(1 << StripStock::LINK) | u64::from(link) << StripStock::LINK)
    }

    fn has(self, tile: Tile) -> bool {
        self.0 & (0x7f * StripStock::unit(tile)) != 0
    }

    /// Balance holds throughout, so a trail can only fail to reach the loops at the other joint.
    fn is_trail(self) -> bool {
        let has_arc = |behind, ahead| (0..2).any(|inward| self.has(Tile { behind, inward, ahead }));
        let (here, there) = (self.link(), 1 - self.link());
        has_arc(here, there) || !has_arc(there, there)
    }

    fn after(self, inward: u8, ahead: u8) -> Option<StripStock> {
        let tile = Tile { behind: self.link(), inward, ahead };
        let rest =
            self.has(tile).then(|| StripStock(self.0 - StripStock::unit(tile)).with_link(ahead));
        rest.filter(|rest| rest.is_trail())
    }
}

struct Prefix {
    /// In `Strips::stocks`, ascending.
    stocks: Range<u32>,
    parent: Node,
    children: [Node; 2],
    /// Bit `joint` is set if that joint can follow. Empty until the children have been made.
    next_joints: u8,
    last_joint: u8,
    ones_to_come: u8,
}

/// The four trees share their tables.
pub(crate) struct Strips {
    prefixes: Buffer<Prefix>,
    stocks: Buffer<(StripStock, u64)>,
}

impl Strips {
    /// `corners` holds, by side, the piece before the strip. The heap has passed the cheap proofs.
    pub(crate) fn new(heap: &Heap, corners: [Kind; 4], meter: &Meter) -> Result<Strips, Stop> {
        let mut strips = Strips { prefixes: meter.buffer(), stocks: meter.buffer() };
        strips.prefixes.reserve(FIRST_CAPACITY)?;
        strips.stocks.reserve(FIRST_CAPACITY)?;
        for (side, corner) in corners.into_iter().enumerate() {
            let (mut counts, mut ones_to_come) = (0, 0);
            for joints in 0..8 {
                let tile = Tile { behind: joints >> 2, ahead: joints >> 1 & 1, inward: joints & 1 };
                let count = heap.count(tile.kind(side));
                counts += u64::from(count) * StripStock::unit(tile);
                ones_to_come += count as u8 * tile.inward;
            }
            strips.stocks.push((StripStock(counts).with_link(corner.bit(forward(side))), 1))?;
            strips.add_prefix(side, ROOTS[side], 0, ones_to_come)?;
        }
        Ok(strips)
    }

    /// The set of joints that can follow a proper prefix.
    #[inline]
    pub(crate) fn next_joints(&mut self, node: Node, ticker: &mut Ticker) -> Result<u8, Stop> {
        match self.prefixes[node as usize].next_joints {
            0 => self.expand(node, ticker),
            joints => Ok(joints),
        }
    }

    /// `joint` is among the `next_joints` of `node`.
    #[inline]
    pub(crate) fn child(&self, node: Node, joint: u8) -> Node {
        self.prefixes[node as usize].children[usize::from(joint)]
    }

    #[inline]
    pub(crate) fn ones_to_come(&self, node: Node) -> u32 {
        self.prefixes[node as usize].ones_to_come.into()
    }

    /// The number of ways to lay the strip so that it shows a whole word.
    #[inline]
    pub(crate) fn ways(&self, word: Node) -> u64 {
        self.stocks_of(word)[0].1
    }

    pub(crate) fn bytes(&self) -> u64 {
        // By the sizes on 64-bit platforms, since plans must be the same everywhere.
        24 * self.prefixes.len() as u64 + 16 * self.stocks.len() as u64
    }

    fn stocks_of(&self, node: Node) -> &[(StripStock, u64)] {
        let Range { start, end } = self.prefixes[node as usize].stocks;
        &self.stocks[start as usize..end as usize]
    }

    #[inline(never)]
    fn expand(&mut self, node: Node, ticker: &mut Ticker) -> Result<u8, Stop> {
        let sources = self.prefixes[node as usize].stocks.clone();
        ticker.tick(WORK_PER_STOCK * 4 * sources.len() as u64)?;
        for inward in 0..2 {
            let start = self.stocks.len();
            for ahead in 0..2 {
                for source in sources.clone() {
                    let (stock, ways) = self.stocks[source as usize];
                    if let Some(rest) = stock.after(inward, ahead) {
                        self.stocks.push((rest, ways))?;
                    }
                }
            }
            if self.stocks.len() > start {
                self.merge_stocks_from(start);
                let ones_to_come = self.prefixes[node as usize].ones_to_come - inward;
                let child = self.add_prefix(start, node, inward, ones_to_come)?;
                let prefix = &mut self.prefixes[node as usize];
                prefix.children[usize::from(inward)] = child;
                prefix.next_joints |= 1 << inward;
            }
        }
        Ok(self.prefixes[node as usize].next_joints)
    }

    fn merge_stocks_from(&mut self, start: usize) {
        let stocks = &mut self.stocks[start..];
        stocks.sort_by_key(|entry| entry.0);
        let mut last = 0;
        for next in 1..stocks.len() {
            if stocks[next].0 == stocks[last].0 {
                stocks[last].1 += stocks[next].1;
            } else {
                last += 1;
                stocks[last] = stocks[next];
            }
        }
        self.stocks.truncate(start + last + 1);
    }

    /// Makes a node of the stocks from `start` on.
    fn add_prefix(
        &mut self,
        start: usize,
        parent: Node,
        last_joint: u8,
        ones_to_come: u8,
    ) -> Result<Node, Stop> {
        let full = |_| Stop::new(StopKind::MemoryLimit, "a border strip has too many states");
        let stocks = start as u32..u32::try_from(self.stocks.len()).map_err(full)?;
        let (children, next_joints) = ([0; 2], 0);
        self.prefixes.push(Prefix {
            stocks,
            parent,
            children,
            next_joints,
            last_joint,
            ones_to_come,
        })?;
        Ok(self.prefixes.len() as Node - 1)
    }

    /// The pieces of the way number `rank` to show a whole word, from the last to the first.
    pub(crate) fn pieces_backward(
        &self,
        side: usize,
        word: Node,
        mut rank: u64,
    ) -> impl Iterator<Item = Kind> {
        let (mut node, mut stock) = (word, self.stocks_of(word)[0].0);
        std::iter::from_fn(move || {
            let Prefix { parent, last_joint, .. } = self.prefixes[node as usize];
            let sources = (node != ROOTS[side]).then(|| self.stocks_of(parent))?;
            for behind in 0..2 {
                let tile = Tile { behind, inward: last_joint, ahead: stock.link() };
                let before = StripStock(stock.0 + StripStock::unit(tile)).with_link(behind);
                let found = sources.binary_search_by_key(&before, |entry| entry.0);
                let ways = found.map_or(0, |source| sources[source].1);
                if rank < ways {
                    (node, stock) = (parent, before);
                    return Some(tile.kind(side));
                }
                rank -= ways;
            }
            None
        })
    }
}
