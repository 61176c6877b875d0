//! The solvers for boards with weights. `solve`, `list` and `check` see only which cells are usable,
//! so those are the questions of the board without weights.

use super::placed::{self, Completed, Rest};
use super::rooks::weighted::{self, Weighted};
use crate::engine::{Empty, Estimation, Forecast, Odds, Planner, Question, Solver};
use crate::{Cell, Rooks, Stop};

type BoardSolver = Solver<Rooks, Vec<Cell>>;

/// For rooks, which without weights would go to `plain`.
pub(super) const fn solver(plain: &BoardSolver) -> BoardSolver {
    Solver {
        methods: weighted::method_names,
        count: |puzzle, question, planner| {
            let count = on_rest(puzzle, question, |rest| weighted::count(rest, question, planner))?;
            count.map_or_else(|| Weighted::new(puzzle, &[])?.without_placements(question), Ok)
        },
        share: |puzzle, question, part, planner| {
            Weighted::new(puzzle, &[])?.require_whole()?;
            on_rest(puzzle, question, |rest| weighted::share(rest, question, part, planner))
                .map(Option::flatten)
        },
        sample: |puzzle, rng, planner| {
            Weighted::new(puzzle, &[])?.require_positive()?;
            let rest =
                on_rest(puzzle, Question::Count, |rest| weighted::sample(rest, rng, planner))?;
            Ok(rest.map_or(Box::new(Empty), |rest| Completed::boxed(rest, &puzzle.placed)))
        },
        odds: |puzzle, planner| {
            Weighted::new(puzzle, &[])?.require_positive()?;
            let odds = on_rest(puzzle, Question::Count, |rest| weighted::odds(rest, planner))?;
            Ok(odds.unwrap_or_else(|| Odds::none((puzzle.rows(), puzzle.columns()))))
        },
        estimation: Estimation { factors: None, forecast: Some(forecast) },
        ..*plain
    }
}

fn forecast(puzzle: &Rooks, samples: f64, planner: &Planner) -> Result<Forecast, Stop> {
    let board = Weighted::new(puzzle, &[])?;
    board.require_positive()?;
    match puzzle.placed[..] {
        [] => weighted::forecast(board, samples, planner),
        _ => placed::forecast(puzzle, samples, planner),
    }
}

/// For queens and gift draws, which have no method for weights.
pub(super) const fn refusing(plain: &BoardSolver) -> BoardSolver {
    Solver {
        count: |puzzle, _, _| Err(refusal(puzzle)),
        share: |puzzle, _, _, _| Err(refusal(puzzle)),
        sample: |puzzle, _, _| Err(refusal(puzzle)),
        odds: |puzzle, _| Err(refusal(puzzle)),
        estimation: Estimation::EXACT,
        ..*plain
    }
}

fn refusal(puzzle: &Rooks) -> Stop {
    let what = if puzzle.gift_rule.is_some() { "a rule for gifts" } else { "queens" };
    Stop::unsupported(format!(
        "weights do not go with {what}; --pattern makes every entry but 0 a usable cell without a weight"
    ))
}

/// Asks about what the placed pieces leave of the board. `None` if they belong to no solution.
fn on_rest<T>(
    puzzle: &Rooks,
    question: Question,
    ask: impl FnOnce(Weighted<'_>) -> Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    if puzzle.placed.is_empty() {
        return ask(Weighted::new(puzzle, &[])?).map(Some);
    }
    let rest = Rest::of(puzzle, question).ok();
    rest.map(|Rest { board, removed }| ask(Weighted::new(&board, removed)?)).transpose()
}
