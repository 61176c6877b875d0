//! The textbook search, and attempts by hand.

use gridwit::unstable::pictures::{Move, Picture, Progress, Region};
use gridwit::unstable::textbook::{AttemptStatus, Pruning, SteppedSearch, judge_attempt};
use gridwit::{Case, Cell};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::showing::figures;

/// Work is steps times the choices at a node. One call does a few hundredths of a second of it, so
/// that pausing is prompt.
const WORK_A_CALL: u64 = 4_000_000;
/// A search that needs more than about a second is measured only so far.
const WORK_TO_MEASURE: u64 = 100_000_000;

fn steps_within(work: u64, search: &SteppedSearch) -> u64 {
    (work / search.breadth() as u64).max(1)
}

/// Moves by up to so many steps, backwards if `by` is negative.
pub fn step(case: &Case, search: &mut SteppedSearch, by: i32, stops_at_solution: bool) -> Value {
    let step = if by < 0 { SteppedSearch::step_back } else { SteppedSearch::step };
    for _ in 0..steps_within(WORK_A_CALL, search).min(by.unsigned_abs().into()) {
        if !step(search) || stops_at_solution && search.is_at_solution() {
            break;
        }
    }
    let frame = search.frame();
    json!({
        "event": frame.event,
        "story": frame.story,
        "steps": search.steps(),
        "nodes": search.nodes(),
        "solutions": search.solutions(),
        "finished": search.is_finished(),
        "figures": figures(case, &Picture::partial(case, &frame.progress)),
    })
}

/// The nodes of a whole search, or of as much as the work allows.
pub fn measure(case: &Case, prunings: &[Pruning]) -> Value {
    let mut search = SteppedSearch::new(case, prunings);
    let finished = search.run(steps_within(WORK_TO_MEASURE, &search));
    json!({ "nodes": search.nodes(), "finished": finished })
}

#[derive(Deserialize)]
pub struct HandMove {
    row: usize,
    column: usize,
    piece: usize,
    turns: u8,
}

/// A last move that breaks a rule is not drawn, but crossed out.
pub fn attempt(case: &Case, moves: &[HandMove], held: Option<(usize, u8)>) -> Value {
    let to_move = |&HandMove { row, column, piece, turns }: &HandMove| Move {
        cell: Cell::new(row, column),
        piece,
        turns,
    };
    let mut moves: Vec<Move> = moves.iter().map(to_move).collect();
    let verdict = judge_attempt(case, &moves);
    let (broken, fault) = match &verdict {
        AttemptStatus::Broken(rule) => {
            (Some(rule), moves.pop().map(|last| Region::Cell(last.cell)))
        }
        AttemptStatus::Unfinished | AttemptStatus::Solved => (None, None),
    };
    let progress = Progress { moves, fault, held, ..Progress::default() };
    json!({
        "solved": verdict == AttemptStatus::Solved,
        "broken": broken,
        "figures": figures(case, &Picture::partial(case, &progress)),
    })
}
