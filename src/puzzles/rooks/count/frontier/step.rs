//! The steps of a frontier method, and the states that each one links.

use std::sync::Arc;

use super::graph::Graph;

/// One step for each line, in the order in which they are taken.
pub(in crate::puzzles::rooks::count) type Sweep = Arc<[LineStep]>;

/// Taking one line. A state has a bit for each line of the frontier, set if that has a piece. The
/// taken line's bit is squeezed out, and lines that join the frontier get the highest bits.
#[derive(Clone, Copy, Debug)]
pub(in crate::puzzles::rooks::count) struct LineStep {
    pub(super) is_row: bool,
    /// The line's bit before the step, or 0 if it was not on the frontier.
    pub(super) own: u64,
    /// The bits, before the step, of the lines that it crosses.
    pub(super) crossed: u64,
    /// The number of lines that stay on the frontier.
    pub(super) staying: usize,
    /// The width of the frontier after the step, and which of its bits are rows.
    pub(super) width: usize,
    pub(super) rows: u64,
}

/// The states before a step that lead to a given state after it.
pub(super) struct Sources {
    /// The state in which the taken line has no piece yet, and the others are as they will be.
    pub(super) base: u64,
    /// Whether the line gets a piece in a line that joins. Then `base` is the only source.
    /// Otherwise `base` is the source for leaving the line empty...
    pub(super) uses_joining_line: bool,
    /// ...and flipping any one of these bits gives a source for its having a piece.
    pub(super) flips: u64,
}

impl LineStep {
    /// Shows `settled` each line with the frontier before its step, followed by the joining lines.
    pub(super) fn list(
        graph: &Graph,
        order: &[u32],
        mut settled: impl FnMut(u32, &[u32]),
    ) -> Vec<LineStep> {
        let (mut frontier, mut is_taken) = (Vec::new(), vec![false; graph.len()]);
        let is_row = |line: u32| (line as usize) < graph.rows;
        let step = |&line: &u32| {
            let bit =
                |other: u32| frontier.iter().position(|&l| l == other).map_or(0, |at| 1u64 << at);
            is_taken[line as usize] = true;
            let later = graph.crossing(line).iter().filter(|&&other| !is_taken[other as usize]);
            let (own, crossed) = (bit(line), later.clone().map(|&other| bit(other)).sum());
            let joining: Vec<u32> = later.copied().filter(|&other| bit(other) == 0).collect();
            frontier.extend(&joining);
            settled(line, &frontier);
            frontier.retain(|&other| other != line);
            let staying = frontier.len() - joining.len();
            let rows = frontier.iter().rev().fold(0, |bits, &l| bits << 1 | u64::from(is_row(l)));
            LineStep { is_row: is_row(line), own, crossed, staying, width: frontier.len(), rows }
        };
        order.iter().map(step).collect()
    }

    /// `None` if the state cannot arise, as it has pieces in two of the joining lines.
    #[inline(always)]
    pub(super) fn sources(&self, state: u64) -> Option<Sources> {
        let (joining, staying) = (state >> self.staying, state & !(u64::MAX << self.staying));
        let base = staying + (staying & self.own.wrapping_neg());
        let flips = if joining == 0 { self.own | base & self.crossed } else { 0 };
        (joining & joining.wrapping_sub(1) == 0).then_some(Sources {
            base,
            uses_joining_line: joining != 0,
            flips,
        })
    }

    pub(super) fn most_sources(&self) -> usize {
        (self.own | self.crossed).count_ones() as usize + 1
    }

    /// The sources of a state on average, counting an impossible state as half a source.
    pub(super) fn mean_sources(&self) -> f64 {
        let joining = self.width - self.staying;
        let without_joining =
            1.0 + f64::from(self.own.count_ones()) + f64::from(self.crossed.count_ones()) / 2.0;
        0.5 + (without_joining + joining as f64) / (1u64 << joining) as f64
    }
}

pub(super) fn describe(steps: &[LineStep]) -> String {
    let widest = steps.iter().map(|step| step.width).max().unwrap_or(0);
    let states: f64 = steps.iter().map(|step| (1u64 << step.width) as f64).sum();
    format!("{} steps, width {widest} and {states:.0} subsets in all", steps.len())
}
