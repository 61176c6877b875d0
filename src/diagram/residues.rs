//! The polynomial of a diagram's lengths at eight points, each modulo its own prime.
//!
//! Idea: an arc of length `l` has the weight `x^l`, so a path has `x` to its length, and a state
//! needs one value however many lengths it has. The cost is a vector multiplication for each arc.

use rustc_hash::FxHashMap;

use super::crossing::{Direction, Run};
use super::evaluate::Evaluator;
use super::layers::Diagram;
use super::model::CHOICES;
use super::values::{Layout, ValueKind};
use crate::Stop;
use crate::base::budget::Meter;
use crate::base::number::lanes::{Arithmetic, Factor, Lanes, Moduli};
use crate::base::vector::Vector;

struct Residues {
    moduli: Moduli,
    x: Lanes,
    /// `x` to each length that has occurred.
    powers: FxHashMap<u32, Factor>,
    weights: [Factor; CHOICES],
}

impl ValueKind for Residues {
    type Word = Lanes;
    type Format = ();
    const LAYOUT: Layout = Layout::WordByState;
    const FIRST_FORMAT: () = ();

    fn words((): (), values: usize) -> usize {
        values
    }

    fn set_one(words: &mut [Lanes], place: usize) {
        words[place] = Lanes::ONE;
    }

    fn weigh(&mut self, lengths: &[u32; CHOICES]) {
        let Residues { moduli, x, powers, weights } = self;
        for (weight, &length) in weights.iter_mut().zip(lengths) {
            let power = || moduli.factor(moduli.power(*x, length));
            *weight = *powers.entry(length).or_insert_with(power);
        }
    }

    #[inline(always)]
    fn add(&self, vector: impl Vector, (): (), sums: &mut [Lanes], terms: &[Lanes], run: Run) {
        let moduli = self.moduli.held_in(vector);
        let term = moduli.scale(terms[run.term], &self.weights[usize::from(run.choice)]);
        sums[run.sum] = moduli.add(sums[run.sum], term);
    }
}

impl Diagram {
    /// The sum of `x` to the length of each path, for a diagram that was built for all lengths.
    pub(crate) fn polynomial_at(
        &self,
        x: Lanes,
        moduli: Moduli,
        meter: &Meter,
    ) -> Result<Lanes, Stop> {
        let weights = [moduli.factor(Lanes::ONE); CHOICES];
        let residues = Residues { moduli, x, powers: FxHashMap::default(), weights };
        Ok(Evaluator::new(self, residues, meter).run(Direction::Backward)?.words()[0])
    }
}
