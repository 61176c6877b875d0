//! The tests of a package.

use super::sources;
use crate::tools::contest::supply::{ANY_SIZE, MIXED, SMALL, StepLimits, Supply};
use crate::tools::generate::CaseKind;
use crate::tools::pruning::Pruning;
use crate::{Budget, Case, PuzzleKind, Reader, Stop};

/// The statements and the validators say so too.
pub(super) const MOST_CASES: usize = 1000;
/// Enough for the slow submissions to miss a limit of one second many times over.
const SLOW_CASES: usize = 600;
/// What the textbook method does in about a tenth of a second in C++.
const MODERATE: StepLimits = StepLimits { per_case: 200_000, per_file: 10_000_000 };
const FOR_LARGEST: StepLimits = StepLimits { per_case: 10_000_000, per_file: 30_000_000 };
const FOR_SOLVED_LATE: StepLimits = StepLimits { per_case: 20_000_000, per_file: 80_000_000 };

pub(super) fn sample(puzzle: PuzzleKind) -> Result<Vec<Case>, Stop> {
    Reader::new(sources::of(puzzle).sample.as_bytes()).collect::<Result<_, _>>().map_err(Stop::bug)
}

/// Named files. Those that expose wrong answers come before those that take time.
pub(super) fn secret(
    puzzle: PuzzleKind,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<(String, Vec<Case>)>, Stop> {
    use CaseKind::*;
    let supply = &mut Supply::new(puzzle, seed, budget);
    let load = Some(MODERATE);
    let mut tests = vec![
        ("mistakes", supply.exposing_all_mistakes()?),
        ("small", supply.cases(&MIXED, 1..=SMALL, MOST_CASES, load)?),
        ("random", supply.cases(&[Random], ANY_SIZE, 500, load)?),
        ("yes", supply.cases(&[Yes], ANY_SIZE, 200, load)?),
        ("no", supply.cases(&[No], ANY_SIZE, 200, load)?),
        ("unique", supply.cases(&[Unique], ANY_SIZE, 50, load)?),
        (
            "largest",
            supply.cases(&[Random, Yes, No, Hard], supply.largest(), 20, Some(FOR_LARGEST))?,
        ),
        ("extremes", supply.extremes()?),
    ];
    if puzzle != PuzzleKind::Rooks {
        tests.push(("solved-late", supply.solved_late(10, FOR_SOLVED_LATE)?));
    }
    let slow: &[(&str, Pruning, Option<StepLimits>)] = match puzzle {
        PuzzleKind::Jigsaw => &[
            ("identical-pieces", Pruning::IdenticalPieces, load),
            ("side-counts", Pruning::SideCounts, load),
        ],
        PuzzleKind::Maze => {
            &[("parity", Pruning::Parity, load), ("cell-count", Pruning::CellCount, None)]
        }
        PuzzleKind::Rooks => &[("row-order", Pruning::RowOrder, load)],
    };
    for &(name, pruning, load) in slow {
        tests.push((name, supply.slow_without(pruning, SLOW_CASES, load)?));
    }
    Ok((1..)
        .zip(tests)
        .map(|(number, (name, cases))| (format!("{number:02}-{name}"), cases))
        .collect())
}
