//! The lines of prose above and below rows of characters or pieces.

use rustc_hash::FxHashSet;

use super::input::Input;
use crate::formats::text::{MOST_TITLE_LINES, plain};

/// The letters that mean something in some grid or heap.
const SYMBOLS: &str = "XSDEGRQFOI";

/// The filled lines from the first that is no title. In a grid of letters every line looks like
/// one, and then none is.
pub(super) fn skip_titles<'a>(
    input: &Input<'a>,
    warns: bool,
) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    let lines = input.filled_lines();
    let last =
        lines.clone().take(2 * MOST_TITLE_LINES).filter(|line| !is_prose(input, line, None)).last();
    let titles = lines
        .clone()
        .take(MOST_TITLE_LINES)
        .take_while(|line| last.is_some() && is_prose(input, line, last));
    if let (true, Some(first), Some(last)) = (warns, titles.clone().next(), titles.clone().last()) {
        input.warn_of_run(
            input.offset_of(first),
            input.offset_of(last),
            "skipped text above the board",
        );
    }
    lines.skip(titles.count())
}

/// Removes the prose that stands apart below `rows`, which are slices of the input, as a key does.
pub(super) fn remove_notes(input: &Input<'_>, rows: &mut Vec<&str>) {
    let Some(&first) = rows.first() else { return };
    let Some(last_row) = rows.iter().rposition(|row| !is_prose(input, row, Some(first))) else {
        return;
    };
    if let [row, note, ..] = rows[last_row..]
        && input.text[input.offset_of(row)..input.offset_of(note)].lines().count() > 1
    {
        let last = input.offset_of(rows[rows.len() - 1]);
        input.warn_of_run(input.offset_of(note), last, "skipped text below the board");
        rows.truncate(last_row + 1);
    }
}

/// Whether a line holds words, so that it is no row like `row`.
pub(super) fn is_prose(input: &Input<'_>, line: &str, row: Option<&str>) -> bool {
    /// Enough to tell, and a bound on the work for long rows.
    const MOST_CHARACTERS: usize = 400;
    let cells = |line: &str| -> Vec<char> {
        line.chars().take(MOST_CHARACTERS).map(plain).filter(|&c| c != ' ').collect()
    };
    let (line, row) = (cells(line), row.map(cells));
    let is_letter = |c: &&char| c.is_alphabetic() || **c == char::REPLACEMENT_CHARACTER;
    let is_foreign =
        |c: &&char| !SYMBOLS.contains(c.to_ascii_uppercase()) && !input.options.declares(**c);
    let letters = || line.iter().filter(is_letter);
    let foreign = letters().filter(is_foreign).count();
    let distinct = letters().collect::<FxHashSet<_>>().len();
    let is_mostly_letters = 2 * letters().count() > line.len();
    let is_date = line.iter().filter(|c| matches!(c, '2'..='9' | '-' | '/' | ':')).count() >= 4
        && line.iter().filter(|c| c.is_ascii_digit()).count() >= 6
        && line.iter().any(|c| matches!(c, '-' | '/' | ':'));
    let is_as_wide = row.as_ref().is_some_and(|row| row.len() == line.len());
    let declared = line.iter().filter(|&&c| input.options.declares(c)).count();
    if is_as_wide && 2 * declared >= line.len() {
        return false;
    }
    // As in "Grid": the letters of a jigsaw's sides beside those of a maze or of pieces.
    let is_side =
        |c: &&char| "FOI".contains(c.to_ascii_uppercase()) && !input.options.declares(**c);
    let is_mixed = (1..letters().count()).contains(&letters().filter(is_side).count())
        && letters().any(|c| c.is_lowercase())
        && letters().any(|c| c.is_uppercase());
    (foreign > 0 || is_mixed) && distinct > 1 && (is_mostly_letters || !is_as_wide && distinct > 2)
        || is_date && !is_as_wide
}
