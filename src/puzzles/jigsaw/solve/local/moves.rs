//! The changes that the search tries. Each flips inside edges, on both of the pieces that share
//! them, so neighbours always fit. A move is only written down here; the board changes if it is
//! accepted.

use super::board::{FittedBoard, Place};
use super::goal::{Classes, Goal, each_of};
use super::ledger::Ledger;
use super::sides::{NORTH, SOUTH, Sides, WEST, along_strip, clockwise, flipped, opposite};
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::kind::Kind;

/// The most cells that one move changes, give or take two. It bounds the time between polls.
pub(super) const LONGEST_MOVE: usize = 1 << 20;

/// One in 2^k chains from inside may reach this many cells times 4^k. So short and long ones
/// are both tried, whether chains die out or spread.
const SHORTEST_REACH: usize = 16;

/// A chain may lay a class until its surplus is this fraction of what is wanted.
const SLACK_DIVISOR: i32 = 4;

/// The most rows and columns of a short offset, which is meant to be a period of the textures.
const SHORT_OFFSETS: [usize; 8] = [1, 1, 1, 2, 2, 2, 4, 6];
/// A shift is given up once it has more cells than a boundary of its extent would have.
const THICKEST_SHIFT: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// One edge. It is all that a loose heap needs.
    Flip,
    /// A few consecutive edges along a border strip, which leaves the inside alone.
    StripRun,
    /// An ejection chain: one piece changes, and each neighbour that then no longer fits becomes a
    /// kind that the heap has. It spreads in two directions only, which are *downstream*.
    Chain,
    /// A chain from the upstream border, for heaps whose border determines their inside.
    BorderChain,
    /// Copies a connected part of the difference between the board and a translate of it. Each
    /// piece keeps its kind or takes that of its source, so a boundary of any shape between any
    /// textures moves as a whole.
    Shift,
}

/// A place and the kind that it is to hold. A move names no place twice.
pub(super) type Change = (Place, Kind);

pub(super) struct Proposer<'a> {
    pub(super) board: &'a FittedBoard,
    pub(super) goal: &'a Goal,
    pub(super) ledger: &'a mut Ledger,
    pub(super) changes: &'a mut Vec<Change>,
    /// For each place, the sides that a shift has flipped so far. All 0 between moves.
    pub(super) marks: &'a mut [Sides],
    pub(super) rng: &'a mut Rng,
}

impl Proposer<'_> {
    /// Writes a random move into `changes` and the ledger's trial, starting from a piece of the
    /// classes `among`. False if it could not be completed, and must be rolled back.
    #[inline]
    pub(super) fn propose(&mut self, sort: Move, among: Classes) -> bool {
        self.changes.clear();
        let side = 1 << self.rng.below(4);
        let start = match sort {
            Move::BorderChain => self.upstream_border(side),
            _ => self.ledger.pick(among, self.board, self.goal, self.rng),
        };
        match sort {
            Move::Flip => self.run(start, side, 1),
            Move::StripRun => {
                let edges = 1 + self.geometric(6);
                along_strip(self.board.at(start)) & side != 0 && self.run(start, side, edges)
            }
            Move::Chain => {
                let reach = SHORTEST_REACH << (2 * self.geometric(8));
                self.chain(start, side, reach.min(LONGEST_MOVE))
            }
            Move::BorderChain => self.chain(start, side, LONGEST_MOVE),
            Move::Shift => self.shift(start),
        }
    }

    /// The number of heads before the first tail, up to `most`.
    fn geometric(&mut self, most: u32) -> u32 {
        self.rng.bits().trailing_zeros().min(most)
    }

    /// Flips up to `edges` edges in a straight line.
    fn run(&mut self, start: Place, side: Sides, edges: u32) -> bool {
        let (mut place, mut behind) = (start, 0);
        for _ in 0..edges {
            if self.board.at(place).flats() & side != 0 {
                break;
            }
            self.flip(place, behind | side);
            (place, behind) = (self.board.beyond(place, side), opposite(side));
        }
        self.flip(place, behind);
        behind != 0
    }

    fn flip(&mut self, place: Place, sides: Sides) {
        let old = self.board.at(place);
        let new = flipped(old, sides);
        self.ledger.add(self.goal.class(old), -1);
        self.ledger.add(self.goal.class(new), 1);
        self.changes.push((place, new));
    }

    /// A short offset moves a boundary sideways. A long one, along a row, a column or a diagonal,
    /// slides a step in the boundary to where another can cancel it.
    fn offset(&mut self) -> [isize; 2] {
        let (furthest, times) = if self.rng.below(2) == 0 {
            (SHORT_OFFSETS[self.rng.below(SHORT_OFFSETS.len())], 1)
        } else {
            let length = self.board.rows.max(self.board.columns);
            let scale = 2 << self.rng.below(length.ilog2().max(1) as usize);
            (1, self.rng.between(1, scale) as isize)
        };
        [(); 2].map(|()| (self.rng.between(0, 2 * furthest) as isize - furthest as isize) * times)
    }

    /// Spreads across each joint that differs from its source. `changes` doubles as the queue.
    fn shift(&mut self, start: Place) -> bool {
        let (board, offset) = (self.board, self.offset());
        // The piece that was picked is either overwritten or copied.
        let start = match self.rng.below(2) {
            0 => start,
            _ => board
                .translated(board.coordinates(start), offset.map(|step| -step))
                .unwrap_or(start),
        };
        let origin = board.coordinates(start);
        self.changes.push((start, board.at(start)));
        let (mut settled, mut radius, mut is_thin) = (0, 0, true);
        while settled < self.changes.len() && is_thin {
            let (place, kind) = self.changes[settled];
            settled += 1;
            let at = board.coordinates(place);
            radius = radius.max(at[0].abs_diff(origin[0])).max(at[1].abs_diff(origin[1]));
            is_thin = settled <= (THICKEST_SHIFT * (radius + 1)).min(LONGEST_MOVE);
            let Some(source) = board.translated(at, offset).map(|place| board.at(place)) else {
                continue;
            };
            let differing = (kind.bits() ^ source.bits()) & !(kind.flats() | source.flats());
            let fresh = differing & !self.marks[place as usize];
            self.marks[place as usize] |= fresh;
            for side in each_of(fresh.into()).map(|side| 1 << side) {
                let next = board.beyond(place, side);
                if self.marks[next as usize] == 0 {
                    self.changes.push((next, board.at(next)));
                }
                self.marks[next as usize] |= opposite(side);
            }
        }
        for (place, kind) in self.changes.iter_mut() {
            self.ledger.add(self.goal.class(*kind), -1);
            *kind = flipped(*kind, std::mem::take(&mut self.marks[*place as usize]));
            self.ledger.add(self.goal.class(*kind), 1);
        }
        is_thin && self.changes.len() > 1
    }

    /// A place on one of the two borders from which a chain towards `side` and the next side
    /// flows. Every scale of distance from the downstream end is as likely, as the chains that
    /// start near it are the short ones.
    fn upstream_border(&mut self, side: Sides) -> Place {
        let ways = [side, clockwise(side)];
        let along = self.rng.below(2);
        let (mut row, mut column) = (0, 0);
        for (index, way) in ways.into_iter().enumerate() {
            let (coordinate, length) = if way & (NORTH | SOUTH) != 0 {
                (&mut row, self.board.rows)
            } else {
                (&mut column, self.board.columns)
            };
            let from_end = if index == along {
                let scale = self.rng.below(length.ilog2().max(1) as usize);
                self.rng.below(length >> scale)
            } else {
                length - 1
            };
            *coordinate = if way & (NORTH | WEST) != 0 { from_end } else { length - 1 - from_end };
        }
        (row * self.board.columns + column) as Place
    }

    /// The first of `choices` of sides whose flip makes `kind` one that the heap can spare.
    #[inline]
    fn first_affordable<const N: usize>(&self, kind: Kind, choices: [Sides; N]) -> Option<Sides> {
        choices.into_iter().find(|&sides| {
            sides & kind.flats() == 0 && {
                let class = self.goal.class(flipped(kind, sides));
                self.ledger.trial[class] < self.goal.wanted[class] / SLACK_DIVISOR
            }
        })
    }

    /// `changes` doubles as the queue. It takes the cells a diagonal at a time and in order along
    /// each, so a cell's two upstream neighbours are settled before it, and one right after the
    /// other. A cell that no flip can mend is left as it is, for later moves.
    fn chain(&mut self, start: Place, first: Sides, reach: usize) -> bool {
        let second = clockwise(first);
        let both = first | second;
        let origin = self.board.at(start);
        let mut openings = [first, second, both];
        openings.rotate_left(self.rng.below(3));
        let any_opening = || openings.into_iter().find(|sides| sides & origin.flats() == 0);
        let Some(opening) = self.first_affordable(origin, openings).or_else(any_opening) else {
            return false;
        };
        let mut coins = self.rng.bits();
        self.changes.push((start, origin));
        for settled in 0..reach {
            let Some(&(place, disturbed)) = self.changes.get(settled) else { return true };
            self.ledger.add(self.goal.class(self.board.at(place)), -1);
            coins = coins.rotate_left(1);
            let one = if coins & 1 == 0 { first } else { second };
            let mend = || self.first_affordable(disturbed, [0, one, both ^ one, both]).unwrap_or(0);
            let onward = if settled == 0 { opening } else { mend() };
            let new = flipped(disturbed, onward);
            self.ledger.add(self.goal.class(new), 1);
            self.changes[settled].1 = new;
            for side in [first, second].into_iter().filter(|side| onward & side != 0) {
                self.disturb(self.board.beyond(place, side), opposite(side));
            }
            if self.changes.len() > reach {
                break;
            }
        }
        false
    }

    #[inline]
    fn disturb(&mut self, place: Place, side: Sides) {
        match self.changes.last_mut() {
            Some((last, kind)) if *last == place => *kind = flipped(*kind, side),
            _ => self.changes.push((place, flipped(self.board.at(place), side))),
        }
    }
}
