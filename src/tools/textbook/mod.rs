//! The backtracking search of the textbooks, one step at a time, forwards and backwards.
//!
//! It is here to be watched, not to be fast: none of the solvers uses it. Its whole state is the
//! list of choices made plus a cursor among the next ones. A step back is a step of the same
//! depth-first traversal with the choices in reverse order, so it needs no history, and memory is
//! linear in the board. A step costs at most a pass over the choices at one node.

mod by_hand;
mod jigsaw;
mod maze;
mod partial;
mod rooks;
#[cfg(test)]
mod tests;

pub use super::pruning::Pruning;
pub use by_hand::{AttemptStatus, judge_attempt};

use crate::Case;
use crate::puzzles::case::lost_in_judge_file;
use crate::tools::pictures::Progress;
use partial::{PartialSolution, Verdict};

/// What the last step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    /// It entered a node from which the search goes on.
    Advanced,
    /// It entered a node that is a solution.
    Solved,
    /// It entered a node from which the rules allow no way on.
    Stuck,
    /// It entered a node that a pruning cut off.
    Pruned,
    /// It took back a choice.
    Backtracked,
}

/// The state of a search after a step, for display.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// What the last step did.
    pub event: Event,
    /// The same in words.
    pub story: String,
    /// The same as a picture.
    pub progress: Progress,
}

/// A search that can be paused anywhere and run in either direction.
pub struct SteppedSearch {
    partial: Box<dyn PartialSolution>,
    prunings: Vec<Pruning>,
    /// The choices made.
    trail: Vec<usize>,
    verdict: Verdict,
    /// The choices below this have been dealt with at the current node.
    cursor: usize,
    steps: u64,
    nodes: u64,
    solutions: u64,
}

impl SteppedSearch {
    /// A search at its root. Prunings that [`Pruning::of`] does not list are ignored.
    ///
    /// # Panics
    /// If the case asks more than a judge file can, as the textbook searches know only those.
    pub fn new(case: &Case, prunings: &[Pruning]) -> SteppedSearch {
        assert_eq!(lost_in_judge_file(case), None, "the search would answer another question");
        let partial: Box<dyn PartialSolution> = match case {
            Case::Maze(maze) => Box::new(maze::PartialPath::new(maze)),
            Case::Rooks(rooks) => Box::new(rooks::PartialPlacement::new(rooks)),
            Case::Jigsaw(jigsaw) => Box::new(jigsaw::PartialAssembly::new(jigsaw, prunings)),
        };
        let verdict = partial.verdict(prunings);
        let (prunings, solutions) = (prunings.to_vec(), u64::from(verdict == Verdict::Solved));
        SteppedSearch {
            partial,
            prunings,
            trail: Vec::new(),
            verdict,
            cursor: 0,
            steps: 0,
            nodes: 1,
            solutions,
        }
    }

    /// The steps taken: one for each choice made, and one for each taken back.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The nodes entered so far, which are the calls of a recursive program.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The solutions met so far. Only on a rooks board does the search go on after the first.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// The most choices at a node, to which the cost of a step is proportional.
    pub fn breadth(&self) -> usize {
        self.partial.choices()
    }

    /// Whether no step is left.
    pub fn is_finished(&self) -> bool {
        self.has_stopped_at_solution() || (self.trail.is_empty() && self.next_choice().is_none())
    }

    /// Takes one step, unless the search is finished.
    pub fn step(&mut self) -> bool {
        if self.has_stopped_at_solution() {
            return false;
        }
        if let Some(choice) = self.next_choice() {
            self.descend(choice);
            self.cursor = 0;
            self.nodes += 1;
            self.solutions += u64::from(self.verdict == Verdict::Solved);
        } else {
            let Some(choice) = self.ascend() else { return false };
            self.cursor = choice + 1;
        }
        self.steps += 1;
        true
    }

    /// Undoes one step, unless the search is at its start.
    pub fn step_back(&mut self) -> bool {
        if let Some(choice) = self.previous_choice() {
            self.descend(choice);
            self.cursor = self.partial.choices();
        } else {
            let was_solved = self.verdict == Verdict::Solved;
            let Some(choice) = self.ascend() else { return false };
            self.cursor = choice;
            self.nodes -= 1;
            self.solutions -= u64::from(was_solved);
        }
        self.steps -= 1;
        true
    }

    /// Takes up to `most` steps, and says whether the search is finished.
    pub fn run(&mut self, most: u64) -> bool {
        (0..most).any(|_| !self.step()) || self.is_finished()
    }

    /// What there is to see now.
    pub fn frame(&self) -> Frame {
        let mut progress = self.partial.progress(self.verdict);
        let goes_on = self.next_choice().is_some();
        if let Some(choice) = self.previous_choice() {
            let (region, withdrawal) = self.partial.describe_withdrawal(choice);
            let outlook = match goes_on {
                true => "There is another choice to try here.",
                false => "Every choice here has been tried.",
            };
            progress.taken_back = Some(region);
            let story = format!("{withdrawal} {outlook}");
            return Frame { event: Event::Backtracked, story, progress };
        }
        let event = match self.verdict {
            Verdict::Solved => Event::Solved,
            Verdict::Pruned(_) => Event::Pruned,
            _ if goes_on => Event::Advanced,
            _ => Event::Stuck,
        };
        let mut story = self.partial.describe_choice();
        if event != Event::Advanced {
            story = format!("{story} {}", self.partial.describe_verdict(self.verdict));
        }
        if matches!(event, Event::Stuck | Event::Pruned) {
            progress.fault = self.partial.last_region();
        }
        Frame { event, story, progress }
    }

    /// Whether the last step entered a solution.
    pub fn is_at_solution(&self) -> bool {
        self.verdict == Verdict::Solved
    }

    fn has_stopped_at_solution(&self) -> bool {
        self.is_at_solution() && !self.partial.counts_all()
    }

    fn open_choices(&self) -> usize {
        if self.verdict == Verdict::Open { self.partial.choices() } else { 0 }
    }

    fn next_choice(&self) -> Option<usize> {
        (self.cursor..self.open_choices()).find(|&choice| self.partial.allows(choice))
    }

    fn previous_choice(&self) -> Option<usize> {
        (0..self.cursor.min(self.open_choices())).rfind(|&choice| self.partial.allows(choice))
    }

    fn descend(&mut self, choice: usize) {
        self.trail.push(choice);
        self.partial.enter(choice);
        self.verdict = self.partial.verdict(&self.prunings);
    }

    /// Gives the choice that was taken back.
    fn ascend(&mut self) -> Option<usize> {
        let choice = self.trail.pop()?;
        self.partial.leave();
        self.verdict = Verdict::Open;
        Some(choice)
    }
}
