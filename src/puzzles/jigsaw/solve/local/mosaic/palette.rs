//! The textures of which a heap holds the most, found greedily.
//!
//! Boundaries and flaws take few pieces, so the inner pieces of a mosaic are nearly a sum of
//! textures. The most plentiful texture is taken out, as far as the pieces go, and then the next.

use super::layout::MOST_TEXTURES;
use super::texture::{Periods, Texture};
use crate::base::random::Rng;
use crate::puzzles::jigsaw::reduce::kind::{CLASSES, Kind};
use crate::puzzles::jigsaw::solve::local::goal::{Classes, Goal, PerClass, each_of};
use crate::puzzles::jigsaw::solve::local::walk::is_accepted;

const STEPS_PER_PHASE: usize = 30;
const WORK_PER_STEP: usize = 8;
/// A texture that covers less than this share of the pieces ends the list.
const LEAST_SHARE: f32 = 0.01;
/// Of the logarithm of the scarcity.
const TEMPERATURE: f32 = 0.5;

pub(super) struct Palette {
    pub(super) periods: Periods,
    /// The most plentiful first. There are at least two, though the heap may lack the second.
    pub(super) textures: Vec<Texture>,
    /// The share of the inner pieces that they leave over.
    pub(super) uncovered: f32,
    pub(super) work: u64,
}

impl Palette {
    pub(super) fn new(goal: &Goal, periods: Periods, rng: &mut Rng) -> Palette {
        let mut left: PerClass<f32> = std::array::from_fn(|class| {
            let is_inner = class < goal.members.len() && !goal.is_border(class);
            if is_inner { goal.wanted[class] as f32 } else { 0.0 }
        });
        let total = left.iter().sum::<f32>().max(1.0);
        let mut palette = Palette { periods, textures: Vec::new(), uncovered: 1.0, work: 0 };
        while palette.textures.len() < MOST_TEXTURES {
            let texture = palette.most_plentiful(goal, &left, rng);
            let (uses, classes) = palette.uses(goal, texture);
            let times =
                each_of(classes).map(|class| left[class] / uses[class]).fold(total, f32::min);
            let share = times * periods.phases() as f32 / total;
            if share < LEAST_SHARE && palette.textures.len() >= 2 {
                break;
            }
            each_of(classes).for_each(|class| left[class] -= times * uses[class]);
            palette.uncovered -= share;
            palette.textures.push(texture);
        }
        palette
    }

    /// How often a period of the texture holds each class, and which classes it holds.
    fn uses(&self, goal: &Goal, texture: Texture) -> (PerClass<f32>, Classes) {
        let (mut uses, mut classes) = ([0.0; CLASSES], 0);
        for &sides in &texture.0[..self.periods.phases()] {
            let class = goal.class(Kind::new(0, sides));
            uses[class] += 1.0;
            classes |= 1 << class;
        }
        (uses, classes)
    }

    /// Anneals the *scarcity*, which is least for a texture in the proportions of what is left.
    fn most_plentiful(&mut self, goal: &Goal, left: &PerClass<f32>, rng: &mut Rng) -> Texture {
        let scored = |texture| {
            let (uses, classes) = self.uses(goal, texture);
            let of_class = |class: usize| uses[class] * uses[class] / (left[class].max(0.0) + 1.0);
            (libm::logf(each_of(classes).map(of_class).sum()), texture)
        };
        let steps = STEPS_PER_PHASE * self.periods.phases();
        let mut current = scored(Texture::BLANK);
        let mut best = current;
        for step in 0..steps {
            let next = scored(current.1.mutated(self.periods, rng));
            let temperature = TEMPERATURE * (steps - step) as f32 / steps as f32;
            if is_accepted((next.0 - current.0) / temperature, rng) {
                current = next;
            }
            if current.0 < best.0 {
                best = current;
            }
        }
        self.work += (steps * (WORK_PER_STEP + self.periods.phases() / 4)) as u64;
        best.1
    }
}
