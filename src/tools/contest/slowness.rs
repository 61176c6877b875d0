//! Which missing pruning would make a search slow on an input.

use std::cmp::Reverse;

use crate::tools::generate::effort;
use crate::tools::pruning::Pruning;
use crate::{Case, PuzzleKind};

/// A program may lack these and still be the textbook method.
pub(super) const OPTIONAL: [Pruning; 2] = [Pruning::CellCount, Pruning::RowsLeft];

/// A case exposes a pruning if the search without it takes at least `FEWEST_STEPS`, and at least
/// `LEAST_FACTOR` times the steps of the search with it.
const FEWEST_STEPS: u64 = 20_000;
const LEAST_FACTOR: u64 = 5;
const MOST_STEPS: u64 = 3_000_000;

pub(super) fn prunings(puzzle: PuzzleKind) -> &'static [Pruning] {
    use Pruning::*;
    match puzzle {
        PuzzleKind::Jigsaw => &[SideCounts, IdenticalPieces, FirstSolution],
        PuzzleKind::Maze => &[Parity, CellCount, Distance, FirstSolution],
        PuzzleKind::Rooks => &[RowOrder, RowsLeft],
    }
}

/// The textbook method's steps with `pruning` and without it, each up to `cap`.
pub(super) fn effect(pruning: Pruning, case: &Case, cap: u64) -> [u64; 2] {
    let mut lacking: Vec<Pruning> =
        OPTIONAL.into_iter().filter(|&other| other != pruning).collect();
    let with = effort::steps(case, &lacking, cap);
    lacking.push(pruning);
    [with, effort::steps(case, &lacking, cap)]
}

/// Those of `cases` that a search without any pruning answers at once.
pub(super) fn easy_among(cases: &[Case]) -> Vec<Case> {
    const EASY_STEPS: u64 = 3000;
    let is_easy =
        |case: &&Case| effort::steps(case, prunings(case.kind()), EASY_STEPS) < EASY_STEPS;
    cases.iter().filter(is_easy).cloned().collect()
}

/// Those of `suspects` that save much on `cases`, by falling saving. Ties go to the first.
pub(super) fn exposed(suspects: &[Pruning], cases: &[Case]) -> Vec<Pruning> {
    let cap = (MOST_STEPS / cases.len().max(1) as u64).max(FEWEST_STEPS * LEAST_FACTOR);
    let saving = |pruning| {
        let effects = cases.iter().map(|case| effect(pruning, case, cap));
        let is_large =
            |&[with, without]: &[u64; 2]| without >= FEWEST_STEPS.max(with * LEAST_FACTOR);
        effects.filter(is_large).map(|[with, without]| without - with).sum::<u64>()
    };
    let mut savings = Vec::from_iter(suspects.iter().map(|&pruning| (saving(pruning), pruning)));
    savings.sort_by_key(|&(steps, _)| Reverse(steps));
    savings.into_iter().filter(|&(steps, _)| steps > 0).map(|(_, pruning)| pruning).collect()
}

/// The name in JSON of a program's lack of `pruning`.
pub(super) fn name(pruning: Pruning) -> &'static str {
    match pruning {
        Pruning::FirstSolution => "no-stop-at-first-solution",
        Pruning::Parity => "no-parity",
        Pruning::Distance => "no-distance",
        Pruning::CellCount => "no-cell-count",
        Pruning::RowOrder => "no-row-order",
        Pruning::RowsLeft => "no-rows-left",
        Pruning::SideCounts => "no-side-counts",
        Pruning::IdenticalPieces => "no-skipping-of-identical-pieces",
    }
}

pub(super) fn advice(pruning: Pruning) -> &'static str {
    match pruning {
        Pruning::FirstSolution => "stopping at the first solution. One is enough for a YES.",
        Pruning::Parity => {
            "parity. Every step changes colour on a chessboard, so answer NO at once if T and the \
             distance from S to D differ by an odd number."
        }
        Pruning::Distance => {
            "distance. Go back as soon as the door is further away than the steps that are left."
        }
        Pruning::CellCount => {
            "counting cells. T steps need T + 1 cells, so answer NO at once if there are fewer."
        }
        Pruning::RowOrder => {
            "row order. Place each piece below the one before, so that a placement is reached once \
             and not in all k! orders."
        }
        Pruning::RowsLeft => "rows left. Go back as soon as fewer rows than pieces are left.",
        Pruning::SideCounts => {
            "side counts. Answer NO at once unless the flats match the border, and juts balance \
             cavities both across and down."
        }
        Pruning::IdenticalPieces => {
            "identical pieces. If a piece fails at a place, so does every piece with the same four \
             sides: try only one of them."
        }
    }
}
