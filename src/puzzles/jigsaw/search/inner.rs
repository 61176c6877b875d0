//! The tree that lays only the inside, row by row, and leaves the border to its strips.
//!
//! Idea: many ways to lay a strip show the same word to the inside, and plain backtracking searches
//! the inside again for each. Here an outer side of an inner piece may take any joint that
//! continues some word of its strip, and a leaf stands for all the borders that show its four
//! words.
//!
//! A step costs a few masks on machine words. Below the first row, the future depends only on the
//! pieces left, the joints along the front, and the words begun on the left and right.

use dashu_int::UBig;

use super::runs;
use super::tree::{JointPattern, JointPatterns, SearchTree, StateKey, WITH_JOINT};
use crate::Stop;
use crate::base::budget::{Meter, Ticker};
use crate::puzzles::jigsaw::border::Border;
use crate::puzzles::jigsaw::border::strip::{Node, ROOTS};
use crate::puzzles::jigsaw::reduce::heap::Heap;
use crate::puzzles::jigsaw::reduce::kind::{BOTTOM, Kind, LEFT, RIGHT, TOP};
use crate::puzzles::jigsaw::reduce::view::View;

/// Within a row, states are remembered at every so many columns.
const KEY_STRIDE: usize = 4;
/// The bit of `InnerPlace::front` that holds the joint to the left of the next place.
const LINK: u32 = 63;

/// A place, and the state in which the search last reached it.
#[derive(Clone, Copy)]
struct InnerPlace {
    /// A bit for the lowest joint so far in each column, and the `LINK`.
    front: u64,
    /// The prefix of each strip's word that the pieces so far require.
    words: [Node; 4],
    row: u8,
    col: u8,
    /// The sides that face the border.
    outer: u8,
    has_key: bool,
}

pub(super) struct InnerTree {
    border: Border,
    view: View,
    /// One for each place, and one for the leaf.
    steps: Vec<InnerPlace>,
    counts: [u32; 16],
    at_hand: JointPatterns,
    /// The pieces laid, as a mixed-radix number with a digit for each pattern.
    used: u64,
    digit_values: [u64; 16],
}

impl InnerTree {
    pub(super) fn new(heap: &Heap, view: View, meter: &Meter) -> Result<InnerTree, Stop> {
        let heap = view.heap(heap);
        let border = Border::new(&heap, meter)?;
        let (rows, cols) = (border.rows, border.cols);
        let counts =
            std::array::from_fn(|pattern| heap.count(Kind::new(0, pattern as JointPattern)));
        let (mut stocks, mut digit_values, mut at_hand) = (1u64, [0; 16], 0);
        for (pattern, count) in counts.into_iter().enumerate() {
            digit_values[pattern] = stocks;
            stocks = stocks.saturating_mul(u64::from(count) + 1);
            at_hand |= JointPatterns::from(count > 0) << pattern;
        }
        let keys_fit = stocks < u64::MAX;

        let inside = Heap::empty(rows, cols, false);
        let step = |row: usize, col: usize| {
            // A key has no room for the words at the top and bottom while they are being laid.
            let is_between = row > 0 && (row + 1 < rows || row + 1 == rows && col == 0);
            InnerPlace {
                front: 0,
                words: ROOTS,
                row: row as u8,
                col: col as u8,
                outer: inside.flats_at(row, col),
                has_key: keys_fit && is_between && col.is_multiple_of(KEY_STRIDE),
            }
        };
        let mut steps = Vec::with_capacity(rows * cols + 1);
        for row in 0..rows {
            steps.extend((0..cols).map(|col| step(row, col)));
        }
        steps.push(step(rows, 0));
        Ok(InnerTree { border, view, steps, counts, at_hand, used: 0, digit_values })
    }

    /// The places of the steps on the whole board.
    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        let steps = self.steps[..self.steps()].iter();
        steps.map(|step| (usize::from(step.row) + 1, usize::from(step.col) + 1))
    }

    fn leaf_words(&self) -> [Node; 4] {
        self.steps[self.steps()].words
    }

    /// Whether the pieces at hand can still make the runs in the rows from `step` down.
    fn runs_can_fit(&self, step: &InnerPlace) -> bool {
        let rows = self.border.rows as u32 - u32::from(step.row);
        let ones_at_left = self.border.strips.ones_to_come(step.words[LEFT]);
        let ones_above = step.front.count_ones();
        runs::can_fit(&self.counts, [rows, self.border.cols as u32], [ones_at_left, ones_above])
    }
}

impl SearchTree for InnerTree {
    const WORK_PER_NODE: u64 = 20;

    #[inline]
    fn steps(&self) -> usize {
        self.steps.len() - 1
    }

    #[inline(always)]
    fn options(&mut self, step: usize, ticker: &mut Ticker) -> Result<JointPatterns, Stop> {
        let step = &self.steps[step];
        if step.col == 0 && step.row > 0 && !self.runs_can_fit(step) {
            return Ok(0);
        }
        let mut options = self.at_hand;
        for side in [TOP, RIGHT, BOTTOM, LEFT] {
            let [zeros, ones] = WITH_JOINT[side];
            if step.outer >> side & 1 == 1 {
                let joints = self.border.strips.next_joints(step.words[side], ticker)?;
                options &= [0, zeros, ones, zeros | ones][usize::from(joints & 3)];
            } else if side == TOP || side == LEFT {
                let bit = if side == TOP { u32::from(step.col) } else { LINK };
                options &= WITH_JOINT[side][(step.front >> bit & 1) as usize];
            }
        }
        Ok(options)
    }

    #[inline]
    fn pieces_left(&self, _step: usize, pattern: JointPattern) -> u32 {
        self.counts[usize::from(pattern & 15)]
    }

    #[inline(always)]
    fn place(&mut self, step: usize, pattern: JointPattern) {
        let (kind, index) = (Kind::new(0, pattern), usize::from(pattern & 15));
        self.counts[index] -= 1;
        self.at_hand ^= JointPatterns::from(self.counts[index] == 0) << index;
        self.used = self.used.wrapping_add(self.digit_values[index]);

        let InnerPlace { front, mut words, col, outer, .. } = self.steps[step];
        for side in [TOP, RIGHT, BOTTOM, LEFT] {
            if outer >> side & 1 == 1 {
                words[side] = self.border.strips.child(words[side], kind.bit(side));
            }
        }
        let link = kind.bit(RIGHT) & !(outer >> RIGHT);
        let next = &mut self.steps[step + 1];
        next.words = words;
        next.front = front & !(1 << col | 1 << LINK)
            | u64::from(kind.bit(BOTTOM)) << col
            | u64::from(link) << LINK;
    }

    #[inline]
    fn lift(&mut self, _step: usize, pattern: JointPattern) {
        let index = usize::from(pattern & 15);
        self.counts[index] += 1;
        self.at_hand |= 1 << index;
        self.used = self.used.wrapping_sub(self.digit_values[index]);
    }

    #[inline]
    fn key(&self, step: usize) -> Option<StateKey> {
        let InnerPlace { front, words, has_key, .. } = &self.steps[step];
        has_key.then(|| [self.used, *front, u64::from(words[LEFT]) << 32 | u64::from(words[RIGHT])])
    }

    fn path_to(&self, arrangement: &[Kind]) -> Vec<JointPattern> {
        self.places().map(|(row, col)| self.view.read(arrangement, row, col).bits()).collect()
    }

    fn lay(&self, path: impl Iterator<Item = JointPattern>, completion: UBig, out: &mut [Kind]) {
        for ((row, col), pattern) in self.places().zip(path) {
            self.view.write(out, row, col, Kind::new(0, pattern));
        }
        self.border.lay(self.leaf_words(), completion, self.view, out);
    }

    fn completions(&self) -> UBig {
        self.border.ways(self.leaf_words())
    }

    fn weigh(&self, step: usize, count: &mut UBig) {
        let ways = |side: usize| self.border.strips.ways(self.steps[step].words[side]);
        if step == self.border.cols {
            *count *= ways(TOP);
        }
        if step == self.steps() {
            *count *= u128::from(ways(LEFT)) * u128::from(ways(RIGHT));
            *count *= ways(BOTTOM);
        }
    }

    fn grown_bytes(&self) -> u64 {
        self.border.strips.bytes()
    }
}
