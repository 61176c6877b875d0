//! What a sentence calls people, who go by their rows.

use crate::Rooks;
use crate::base::name::{delimited, listed};

/// A message names this many people at most. The evidence has them all.
pub(super) const MOST_NAMED: usize = 12;

/// A name, or without any "person 3".
pub(super) fn name(puzzle: &Rooks, person: usize) -> String {
    // Names for the columns alone are paired with the rows by position.
    match puzzle.row_names().or(puzzle.column_names()) {
        Some(names) => delimited(&names[person]).into_owned(),
        None => format!("person {}", person + 1),
    }
}

/// "Ada, Ben and Cy", or without names "people 1, 2 and 3".
pub(super) fn names(puzzle: &Rooks, people: &[usize]) -> String {
    if puzzle.names.is_some() || people.len() == 1 {
        return listed(people.iter().map(|&one| name(puzzle, one)), people.len(), MOST_NAMED);
    }
    let numbers = people.iter().map(|one| (one + 1).to_string());
    format!("people {}", listed(numbers, people.len(), MOST_NAMED))
}
