//! What the page shows of a case, and the files that it offers.

use gridwit::unstable::asking::{lost_in_judge_file, puzzle_of};
use gridwit::unstable::links::write_link;
use gridwit::unstable::pictures::{Picture, SvgSheet, question_of};
use gridwit::unstable::report::{CsvTable, LineWriter, Record, Topic};
use gridwit::unstable::textbook::Pruning;
use gridwit::{Case, GiftRule};
use serde_json::{Value, json};

use crate::Fallible;

/// With more cells or pieces than these, the picture would make the page sluggish.
const MOST_CELLS: usize = 70_000;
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

/// The figures with their notes, and the picture as the command would save it.
pub fn drawing(case: &Case, picture: &Picture<'_>, heading: &str, answer: &str) -> Value {
    let svg = is_drawn(case).then(|| {
        let mut sheet = SvgSheet::default();
        sheet.add(picture, heading, answer);
        sheet.to_svg()
    });
    let notes = if is_drawn(case) { picture.figure_notes() } else { Vec::new() };
    json!({ "figures": figures(case, picture), "notes": notes, "svg": svg })
}

/// The table that the command prints with `--format csv`.
pub fn csv(case: &Case, topic: Topic, record: Record<'_>) -> Fallible<String> {
    let mut text = Vec::new();
    CsvTable::new(topic, false).write(case, &record.about(case, 1, None), &mut text)?;
    Ok(String::from_utf8(text)?)
}

/// What can be said without solving.
pub fn describe(case: &Case) -> Value {
    let has_names = LineWriter::new(case).has_names();
    let takes_rules = matches!(case, Case::Rooks(board)
        if !board.has_weights() && board.clone().with_gift_rule(GiftRule::OneChain).is_ok());
    json!({
        "question": question_of(case),
        "link": write_link(case).filter(|link| link.len() <= LONGEST_LINK && !has_names),
        "takesRules": takes_rules,
        "prunings": lost_in_judge_file(case).is_none().then(|| Pruning::of(case)),
        "figures": figures(case, &Picture::blank(case)),
    })
}
