//! The backtracking search of the textbooks, one step at a time, forwards and backwards.
//!
//! It is here to be watched, not to be fast: none of the solvers uses it. A search walks round
//! its tree, and its whole state is the list of choices made plus a cursor among the next ones.
//! That walk run in mirror image is its own undoing, so stepping back needs no history, and memory
//! is linear in the board. A step costs at most a pass over the choices at one node.

mod by_hand;
mod jigsaw;
mod maze;
mod rooks;
#[cfg(test)]
mod tests;

pub use by_hand::{Attempt, judge_attempt};

use crate::tools::pictures::Move;
use crate::{Case, Cell};

/// A way to give up early that never changes the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pruning {
    /// Maze: the steps left and the distance to the door must differ by an even number.
    Parity,
    /// Maze: the steps left must cover the distance to the door.
    Distance,
    /// Rooks: there must be a row left for each piece.
    RowsLeft,
    /// Jigsaw: flats must match the border, and juts the cavities.
    SideCounts,
    /// Jigsaw: of the pieces with one shape, only the first is tried in a place.
    IdenticalPieces,
}

impl Pruning {
    /// The prunings that apply to a case.
    pub fn of(case: &Case) -> &'static [Pruning] {
        match case {
            Case::Maze(_) => &[Pruning::Parity, Pruning::Distance],
            Case::Rooks(_) => &[Pruning::RowsLeft],
            Case::Jigsaw(_) => &[Pruning::SideCounts, Pruning::IdenticalPieces],
        }
    }
}

/// What the search makes of a node on entering it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Open,
    Solved,
    /// A rule of the puzzle ends this branch.
    Failed,
    Pruned(Pruning),
}

/// A puzzle with some choices made. At each node the choices are numbered from 0.
trait Model {
    /// Whether the search goes on after a solution, to count them all.
    fn counts_all(&self) -> bool {
        false
    }
    fn choices(&self) -> usize;
    fn allows(&self, choice: usize) -> bool;
    fn enter(&mut self, choice: usize);
    fn leave(&mut self);
    fn verdict(&self, prunings: &[Pruning]) -> Verdict;
    fn moves(&self) -> Vec<Move>;
    /// The cell of the last choice, if it has one.
    fn focus(&self) -> Option<Cell>;
    /// The last choice as a sentence, or the start.
    fn tell_choice(&self) -> String;
    /// The verdict on this node as a sentence. An open node is one without a next choice.
    fn tell_verdict(&self, verdict: Verdict) -> String;
}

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

/// A moment of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// What the last step did.
    pub event: Event,
    /// The same in words.
    pub story: String,
    /// The partial solution.
    pub moves: Vec<Move>,
    /// Where the branch ended, if it did.
    pub fault: Option<Cell>,
}

/// A search that can be paused anywhere and run in either direction.
pub struct Search {
    model: Box<dyn Model>,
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

impl Search {
    /// A search at its root. Prunings of other puzzles are ignored.
    pub fn new(case: &Case, prunings: &[Pruning]) -> Search {
        let model: Box<dyn Model> = match case {
            Case::Maze(maze) => Box::new(maze::Walk::new(maze)),
            Case::Rooks(rooks) => Box::new(rooks::Placing::new(rooks)),
            Case::Jigsaw(jigsaw) => Box::new(jigsaw::Filling::new(jigsaw)),
        };
        let verdict = model.verdict(prunings);
        let (prunings, solutions) = (prunings.to_vec(), u64::from(verdict == Verdict::Solved));
        Search {
            model,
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
        self.model.choices()
    }

    /// Whether no step is left.
    pub fn is_finished(&self) -> bool {
        self.is_content() || (self.trail.is_empty() && self.next_choice().is_none())
    }

    /// Takes one step, unless the search is finished.
    pub fn step(&mut self) -> bool {
        if self.is_content() {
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
            self.cursor = self.model.choices();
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
        let event = match self.verdict {
            Verdict::Solved => Event::Solved,
            Verdict::Pruned(_) => Event::Pruned,
            _ if self.previous_choice().is_some() => Event::Backtracked,
            _ if self.next_choice().is_some() => Event::Advanced,
            _ => Event::Stuck,
        };
        let story = match event {
            Event::Advanced => self.model.tell_choice(),
            Event::Backtracked if self.next_choice().is_some() => {
                "Take that back. There is another choice to try here.".to_owned()
            }
            Event::Backtracked => "Take that back. Every choice here has been tried.".to_owned(),
            _ => format!("{} {}", self.model.tell_choice(), self.model.tell_verdict(self.verdict)),
        };
        let fault = self.model.focus().filter(|_| matches!(event, Event::Stuck | Event::Pruned));
        Frame { event, story, moves: self.model.moves(), fault }
    }

    fn is_content(&self) -> bool {
        self.verdict == Verdict::Solved && !self.model.counts_all()
    }

    fn open_choices(&self) -> usize {
        if self.verdict == Verdict::Open { self.model.choices() } else { 0 }
    }

    fn next_choice(&self) -> Option<usize> {
        (self.cursor..self.open_choices()).find(|&choice| self.model.allows(choice))
    }

    fn previous_choice(&self) -> Option<usize> {
        (0..self.cursor.min(self.open_choices())).rfind(|&choice| self.model.allows(choice))
    }

    fn descend(&mut self, choice: usize) {
        self.trail.push(choice);
        self.model.enter(choice);
        self.verdict = self.model.verdict(&self.prunings);
    }

    /// Gives the choice that was taken back.
    fn ascend(&mut self) -> Option<usize> {
        let choice = self.trail.pop()?;
        self.model.leave();
        self.verdict = Verdict::Open;
        Some(choice)
    }
}
