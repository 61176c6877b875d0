//! The answer, the counts and the pictures of one case.

use gridwit::unstable::asking::{Question, Tally, puzzle_of};
use gridwit::unstable::links::write_link;
use gridwit::unstable::pictures::{Picture, SvgSheet, question_of};
use gridwit::unstable::textbook::Pruning;
use gridwit::{Answer, Budget, Case};
use serde_json::{Value, json};

use crate::Reply;

/// With more cells or pieces than these, the picture would make the page sluggish.
const MOST_CELLS: usize = 40_000;
const MOST_PIECES: usize = 2_500;
/// Browsers differ in how long an address may be, but all take this much.
const LONGEST_LINK: usize = 60_000;

fn is_drawn(case: &Case) -> bool {
    let (rows, columns) = puzzle_of(case).size();
    rows * columns <= if matches!(case, Case::Jigsaw(_)) { MOST_PIECES } else { MOST_CELLS }
}

/// The figures of a picture; none if it is too large.
pub fn figures(case: &Case, picture: &Picture<'_>) -> Value {
    let figures = if is_drawn(case) { picture.page_figures() } else { Vec::new() };
    figures
        .iter()
        .map(|figure| json!({ "name": figure.name, "layout": figure.layout, "svg": figure.to_svg() }))
        .collect()
}

/// What can be said without solving.
pub fn describe(case: &Case) -> Value {
    json!({
        "question": question_of(case),
        "link": write_link(case).filter(|link| link.len() <= LONGEST_LINK),
        "prunings": Pruning::of(case),
        "figures": figures(case, &Picture::blank(case)),
    })
}

pub fn solve(case: &Case) -> Reply {
    let answer = puzzle_of(case).any_solve(&Budget::new())?;
    let (picture, words) = match &answer {
        Answer::Yes(solution) => (Picture::solved(case, solution), "YES".to_owned()),
        Answer::No(reason) => (Picture::refuted(case, reason), format!("NO: {reason}")),
        _ => return Err("the answer is of an unknown kind".into()),
    };
    let file = is_drawn(case).then(|| {
        let mut sheet = SvgSheet::default();
        sheet.add(&picture, &question_of(case), &words);
        sheet.to_svg()
    });
    Ok(json!({
        "reason": answer.reason().map(|reason| reason.message()),
        "legend": picture.legend().filter(|_| is_drawn(case)),
        "figures": figures(case, &picture),
        "file": file,
    }))
}

pub fn count(case: &Case) -> Reply {
    Ok(json!(puzzle_of(case).tally(Question::Count, &Budget::new())?.to_string()))
}

/// The count for every T or k that has a solution.
pub fn chart(case: &Case) -> Reply {
    let Tally::BySize(counts) = puzzle_of(case).tally(Question::All, &Budget::new())? else {
        return Err("this puzzle has no sizes".into());
    };
    Ok(counts.iter().map(|(size, count)| json!([size, count.to_string()])).collect())
}
