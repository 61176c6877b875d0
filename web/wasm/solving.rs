//! The questions about one case that may take any time.

use gridwit::unstable::asking::{Question, Solution, Tally, puzzle_of};
use gridwit::unstable::gifts::is_gift_draw;
use gridwit::unstable::pictures::{Picture, odds_heading, question_of};
use gridwit::unstable::report::{OddsTable, Record, Topic};
use gridwit::{Answer, Budget, Case};
use serde_json::{Value, json};

use crate::Fallible;
use crate::showing::{csv, drawing};
use crate::writing::gifts;

pub fn solve(case: &Case) -> Fallible<Value> {
    let answer = puzzle_of(case).any_solve(&Budget::new())?;
    let (picture, words) = match &answer {
        Answer::Yes(solution) => (Picture::solved(case, solution), "YES".to_owned()),
        Answer::No(reason) => (Picture::refuted(case, reason), format!("NO: {reason}")),
        _ => return Err("the answer is of an unknown kind".into()),
    };
    Ok(json!({
        "reason": answer.reason().map(|reason| reason.message()),
        "drawing": drawing(case, &picture, &question_of(case), &words),
    }))
}

/// The number of solutions, or their total weight.
pub fn count(case: &Case) -> Fallible<Value> {
    Ok(json!(puzzle_of(case).tally(Question::Count, &Budget::new())?.to_string()))
}

/// The count for every T or k that has a solution.
pub fn chart(case: &Case) -> Fallible<Value> {
    let Tally::BySize(counts) = puzzle_of(case).tally(Question::All, &Budget::new())? else {
        return Err("this puzzle has no sizes".into());
    };
    Ok(counts.iter().map(|(size, count)| json!([size, count.to_string()])).collect())
}

/// As [`solve`] if there is no solution.
pub fn odds(case: &Case) -> Fallible<Value> {
    let odds: &dyn OddsTable = &puzzle_of(case).any_odds(&Budget::new())?;
    if !odds.is_solvable() {
        return solve(case);
    }
    let heading = odds_heading(case, odds);
    Ok(json!({
        "reason": null,
        "drawing": drawing(case, &Picture::odds(case, odds), &heading, ""),
        "heading": heading,
        "csv": csv(case, Topic::Odds, Record::odds(odds))?,
    }))
}

/// The solution that `gridwit sample --seed` gives first. As [`solve`] if there is none.
pub fn sample(case: &Case, seed: u64) -> Fallible<Value> {
    let mut samples = puzzle_of(case).stream(Some(seed), &Budget::new());
    let Some(solution) = samples.advance()? else { return solve(case) };
    let pieces = match (case, &solution) {
        (Case::Rooks(_), Solution::Cells(cells)) => &cells[..],
        _ => &[],
    };
    let table = match case {
        Case::Rooks(board) if is_gift_draw(board) || board.gift_rule().is_some() => {
            gifts(board, pieces)?
        }
        _ => csv(case, Topic::Solutions, Record::solved(&solution))?,
    };
    Ok(json!({
        "reason": null,
        "drawing": drawing(case, &Picture::solved(case, &solution), &question_of(case), ""),
        "pieces": Vec::from_iter(pieces.iter().map(|cell| [cell.row, cell.column])),
        "csv": table,
    }))
}
