//! What the stepped search needs to know of a puzzle.

use crate::tools::pictures::{Progress, Region};
use crate::tools::pruning::Pruning;

/// How the search judges a node on entering it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The search goes on from here.
    Open,
    Solved,
    /// A rule of the puzzle ends this branch.
    Failed,
    Pruned(Pruning),
}

/// A puzzle with some choices made. At each node the choices are numbered from 0.
pub(super) trait PartialSolution {
    /// Whether the search goes on after a solution, to count them all.
    fn counts_all(&self) -> bool {
        false
    }
    /// The number of choices at a node, allowed or not.
    fn choices(&self) -> usize;
    fn allows(&self, choice: usize) -> bool;
    fn enter(&mut self, choice: usize);
    /// Takes back the last choice.
    fn leave(&mut self);
    fn verdict(&self, prunings: &[Pruning]) -> Verdict;
    /// The choices made, as a picture shows them.
    fn progress(&self, verdict: Verdict) -> Progress;
    /// Where the last choice was made, or the search starts.
    fn last_region(&self) -> Option<Region>;
    /// The last choice as a sentence, or the start.
    fn describe_choice(&self) -> String;
    /// Where a choice at this node is made, and a sentence on taking it back.
    fn describe_withdrawal(&self, choice: usize) -> (Region, String);
    /// The verdict on this node as a sentence. An open node is described only if no choice fits.
    fn describe_verdict(&self, verdict: Verdict) -> String;
}
