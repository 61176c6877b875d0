//! The board's count of each class against the goal, before and after a proposed move.

use super::board::{FittedBoard, Place};
use super::goal::{Classes, Goal, PerClass, each_of};
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::kind::CLASSES;

pub(super) struct Ledger {
    /// Pieces on the board less pieces wanted.
    pub(super) surplus: PerClass<i32>,
    /// The same if the proposed move were made.
    pub(super) trial: PerClass<i32>,
    /// The classes whose two figures may differ.
    pub(super) touched: Classes,
    /// The sum of the positive surpluses.
    pub(super) distance: u32,
    in_surplus: Classes,
    present: Classes,
}

impl Ledger {
    pub(super) fn new(board: &FittedBoard, goal: &Goal) -> Ledger {
        let mut ledger = Ledger {
            surplus: [0; CLASSES],
            trial: goal.wanted.map(|wanted| -wanted),
            touched: !0,
            distance: 0,
            in_surplus: 0,
            present: 0,
        };
        for &kind in goal.members.iter().flatten() {
            ledger.trial[goal.class(kind)] += board.places_of(kind).len() as i32;
        }
        ledger.commit(goal);
        ledger
    }

    #[inline]
    pub(super) fn add(&mut self, class: usize, pieces: i32) {
        self.trial[class] += pieces;
        self.touched |= 1 << class;
    }

    #[inline]
    pub(super) fn commit(&mut self, goal: &Goal) {
        for class in each_of(std::mem::take(&mut self.touched)) {
            let surplus = self.trial[class];
            self.distance += surplus.max(0) as u32;
            self.distance -= self.surplus[class].max(0) as u32;
            self.surplus[class] = surplus;
            let noted = |set: Classes, holds| set & !(1 << class) | Classes::from(holds) << class;
            self.in_surplus = noted(self.in_surplus, surplus > 0);
            self.present = noted(self.present, surplus + goal.wanted[class] > 0);
        }
    }

    #[inline]
    pub(super) fn roll_back(&mut self) {
        for class in each_of(std::mem::take(&mut self.touched)) {
            self.trial[class] = self.surplus[class];
        }
    }

    /// A random place that holds one of the classes `among`, which include those of the border.
    /// Every class is as likely as another, however rare, but half the picks go to surplus ones.
    #[inline]
    pub(super) fn pick(
        &self,
        among: Classes,
        board: &FittedBoard,
        goal: &Goal,
        rng: &mut Rng,
    ) -> Place {
        let favoured = among & self.in_surplus;
        let classes =
            if favoured != 0 && rng.below(2) == 0 { favoured } else { among & self.present };
        let class = each_of(classes).nth(rng.below(classes.count_ones() as usize)).unwrap_or(0);
        let mut rank = rng.below((self.surplus[class] + goal.wanted[class]) as usize);
        for &kind in &goal.members[class] {
            let places = board.places_of(kind);
            match places.get(rank) {
                Some(&place) => return place,
                None => rank -= places.len(),
            }
        }
        unreachable!("the ledger counts the places of each class")
    }
}
