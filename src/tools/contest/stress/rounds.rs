//! The files that a program is run on, in order.

use crate::tools::contest::supply::{ANY_SIZE, MIXED, SMALL, StepLimits, Supply};
use crate::tools::generate::CaseKind;
use crate::tools::pruning::Pruning;
use crate::{Case, PuzzleKind, Stop};

/// What the textbook method does in a fraction of a second, even in Python. Within this load a
/// time-out is the program's fault.
pub(super) const LIGHT: StepLimits = StepLimits { per_case: 50_000, per_file: 400_000 };
const TINY: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Round {
    /// One tiny case, for faults that any input shows.
    Single,
    Tiny,
    /// Small cases, with some that each known mistake gets wrong.
    Mistakes,
    Small,
    AnySize,
    Largest,
    SlowWithout(Pruning),
    /// This many cases of the largest size, whatever they cost.
    Heavy(&'static [CaseKind], usize),
    Extremes,
}

pub(super) fn plan(puzzle: PuzzleKind) -> Vec<Round> {
    use Round::*;
    let prunings: &[Pruning] = match puzzle {
        PuzzleKind::Jigsaw => &[Pruning::IdenticalPieces, Pruning::SideCounts],
        PuzzleKind::Maze => &[Pruning::Parity],
        PuzzleKind::Rooks => &[Pruning::RowOrder],
    };
    let mut plan = vec![Single, Tiny, Mistakes, Small, AnySize, AnySize, AnySize, Largest];
    plan.extend(prunings.iter().copied().map(SlowWithout));
    plan.extend([Heavy(&[CaseKind::Yes], 3), Heavy(&[CaseKind::Hard], 3), Heavy(&MIXED, 60)]);
    plan.push(Extremes);
    plan
}

impl Round {
    pub(super) fn is_heavy(self) -> bool {
        matches!(self, Round::Heavy(..) | Round::Extremes)
    }

    /// Whether it is meant to find wrong answers, and not slow searches.
    pub(super) fn is_for_answers(self) -> bool {
        !matches!(self, Round::SlowWithout(_) | Round::Heavy(..))
    }

    pub(super) fn cases(self, supply: &mut Supply) -> Result<Vec<Case>, Stop> {
        match self {
            Round::Single => supply.cases(&[CaseKind::Yes], 4..=4, 1, None),
            Round::Tiny => supply.cases(&MIXED, 1..=TINY, 200, None),
            Round::Mistakes => {
                Ok([supply.exposing_all_mistakes()?, supply.cases(&MIXED, 1..=SMALL, 300, None)?]
                    .concat())
            }
            Round::Small => supply.cases(&MIXED, 1..=SMALL, 500, Some(LIGHT)),
            Round::AnySize => supply.cases(&MIXED, ANY_SIZE, 250, Some(LIGHT)),
            Round::Largest => {
                let kinds = [CaseKind::Random, CaseKind::Yes, CaseKind::No, CaseKind::Unique];
                supply.cases(&kinds, supply.largest(), 40, Some(LIGHT))
            }
            Round::SlowWithout(pruning) => supply.slow_without(pruning, 250, Some(LIGHT)),
            Round::Heavy(kinds, number) => supply.cases(kinds, supply.largest(), number, None),
            Round::Extremes => supply.extremes(),
        }
    }
}
