//! What the search aims at: classes of interchangeable kinds, and how many of each are wanted.

use super::sides::{along_strip, flipped};
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::{CLASSES, KINDS, Kind};

pub(super) type PerClass<T> = [T; CLASSES];

/// A set of classes, a bit each.
pub(super) type Classes = u64;

pub(super) fn each_of(mut classes: Classes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let class = (classes != 0).then(|| classes.trailing_zeros() as usize % CLASSES);
        classes &= classes.wrapping_sub(1);
        class
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Assembly,
    /// There is no assembly, so keep the closest board, and stop if it is `enough` away.
    Nearest {
        enough: u32,
    },
}

impl Aim {
    /// The distance at which the search ends.
    pub(super) fn enough(self) -> u32 {
        match self {
            Aim::Assembly => 0,
            Aim::Nearest { enough } => enough,
        }
    }
}

pub(super) struct Goal {
    class_of: [u8; KINDS],
    /// The kinds of each class that have a place on the board.
    pub(super) members: Vec<Vec<Kind>>,
    /// Pieces that have no place on the board are in no class.
    pub(super) wanted: PerClass<i32>,
}

impl Goal {
    /// Met by the assemblies of the heap, and by nothing else.
    pub(super) fn exact(heap: &Heap) -> Goal {
        Goal::grouped(heap, |kind| kind)
    }

    /// Ignores how the border pieces meet each other: only their inward sides count.
    pub(super) fn relaxed(heap: &Heap) -> Goal {
        Goal::grouped(heap, |kind| flipped(kind, kind.bits() & along_strip(kind)))
    }

    fn grouped(heap: &Heap, simplified: impl Fn(Kind) -> Kind) -> Goal {
        let key = |kind: Kind| {
            let turns = std::iter::successors(Some(kind), |kind| Some(kind.turned()));
            let lies = turns.take(if heap.turn { 4 } else { 1 });
            lies.map(|kind| simplified(kind).index()).fold(KINDS, usize::min)
        };
        let mut goal = Goal { class_of: [0; KINDS], members: Vec::new(), wanted: [0; CLASSES] };
        let mut class_of_key = [None; KINDS];
        for kind in Kind::all().filter(|kind| heap.places(kind.flats()) > 0) {
            let class = *class_of_key[key(kind)].get_or_insert(goal.members.len());
            if class == goal.members.len() {
                goal.members.push(Vec::new());
            }
            goal.members[class].push(kind);
            goal.class_of[kind.index()] = class as u8;
        }
        for (kind, count) in heap.classes() {
            if let Some(class) = class_of_key[key(kind)] {
                goal.wanted[class] += count as i32;
            }
        }
        goal
    }

    #[inline]
    pub(super) fn class(&self, kind: Kind) -> usize {
        usize::from(self.class_of[kind.index()]) % CLASSES
    }

    pub(super) fn is_border(&self, class: usize) -> bool {
        self.members[class][0].flats() != 0
    }

    /// The logarithm of how much rarer a class is than the commonest of its region.
    pub(super) fn surprisal(&self, class: usize) -> f32 {
        let sides = |class: usize| self.members[class][0].flats().count_ones();
        let region = (0..self.members.len()).filter(|&other| sides(other) == sides(class));
        let commonest = region.map(|other| self.wanted[other]).fold(0, i32::max);
        libm::logf((commonest + 1) as f32 / (self.wanted[class] + 1) as f32)
    }
}
